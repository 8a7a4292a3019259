//! Finds the groups whose life can be read out. Playouts misjudge those that need exact play, such as
//! eye shapes and sekis, and misjudge them more the more outside liberties they have.

use std::cmp::Reverse;

use super::fight::{Fight, Scene, index};
use super::{Diagram, Set};
use crate::cells::{BLACK, Colour, EMPTY, WHITE, other};

/// The largest eye space that is read, with the stones inside it.
const MAX_EYE_SPACE: usize = 10;

/// A group is confined if it can reach at most so many points that touch no enemy.
const MAX_ROOM: usize = 8;

/// More outside liberties than this change nothing inside an eye space.
const TELLING_LIBERTIES: usize = 4;

/// A smaller chain that can be captured may be a sacrifice, or a ko.
const MIN_VICTIM: usize = 3;

/// The positions that one diagram may take.
const BUDGET: usize = 100_000;

/// What the playouts say, and reading relies on.
pub(super) struct Beliefs {
    /// The stones that are as good as never lost.
    pub strong: Set,
    /// The stones that are kept more often than not.
    pub viable: Set,
}

/// The stones whose fate is known.
pub(super) struct Reading<'a> {
    diagram: &'a Diagram,
    /// By colour.
    stones: [Set; 2],
    empty: Set,
    budget: usize,
    pub alive: Set,
    pub dead: Set,
    /// The other chains of the groups in `alive`.
    pub attached: Set,
}

impl<'a> Reading<'a> {
    /// Knows of no stone yet.
    pub fn new(diagram: &'a Diagram) -> Self {
        let none = Set::none(diagram.shape);
        Self {
            diagram,
            stones: [BLACK, WHITE].map(|colour| diagram.cells_of(colour)),
            empty: diagram.cells_of(EMPTY),
            budget: BUDGET,
            alive: none.clone(),
            dead: none.clone(),
            attached: none,
        }
    }

    /// Says whether there was time for every group.
    pub fn read(&mut self, beliefs: &Beliefs, has_time: &dyn Fn() -> bool) -> bool {
        let free = self.free_stones();
        let mut groups =
            [BLACK, WHITE].map(|colour| self.groups_with_eyes(colour, &(&free & &beliefs.strong))).concat();
        // The smallest first, so that no budget is spent on others before them.
        groups.sort_by_key(|(_, group)| (group & &self.empty).len());
        let had_time = groups.iter().all(|(colour, group)| {
            self.read_eyes(*colour, group);
            has_time()
        });
        let walls = &(&free | &self.alive) | &self.dead;
        had_time
            && self.enclosures(&walls).iter().all(|area| {
                self.read_enclosure(area, &walls, beliefs);
                has_time()
            })
    }

    fn colour_of(&self, chain: &Set) -> Colour {
        if chain.meets(&self.stones[0]) { BLACK } else { WHITE }
    }

    fn enemies_of(&self, chain: &Set) -> &Set {
        &self.stones[index(other(self.colour_of(chain)))]
    }

    /// The chains with a stone among `points`, the largest first.
    fn chains(&self, points: &Set) -> Vec<Set> {
        let stones = self.diagram.chains_at(points.iter());
        let mut chains: Vec<_> = stones.split(|seed| self.diagram.chains_at(seed.iter())).collect();
        chains.sort_by_key(|chain| Reverse(chain.len()));
        chains
    }

    /// The stones that are not confined.
    fn free_stones(&self) -> Set {
        let mut free = Set::none(self.diagram.shape);
        for (own, enemies) in [(&self.stones[0], &self.stones[1]), (&self.stones[1], &self.stones[0])] {
            let private = &self.empty - &self.empty.beside(enemies);
            for room in (own | &self.empty).pieces().filter(|room| (room & &private).len() > MAX_ROOM) {
                free.extend((&room & own).iter());
            }
        }
        free
    }

    /// Small eye spaces with the chains around them, except where those are `trusted` anyway.
    fn groups_with_eyes(&self, colour: Colour, trusted: &Set) -> Vec<(Colour, Set)> {
        let own = &self.stones[index(colour)];
        let (others, trusted) = (&self.empty | &self.stones[index(other(colour))], own & trusted);
        let is_eye = |space: &Set| space.len() <= MAX_EYE_SPACE && trusted.beside(space).is_empty();
        let mut points = own.clone();
        others.pieces().filter(is_eye).for_each(|space| points.extend(space.iter()));
        let has_both = |group: &Set| group.meets(own) && group.meets(&others);
        points.pieces().filter(has_both).map(|group| (colour, group)).collect()
    }

    /// The fight for `group`, its chains and eye spaces, if everything outside it is the opponent's.
    fn siege(&self, colour: Colour, group: &Set) -> Option<Fight> {
        let liberties = &self.empty.beside(&(group & &self.stones[index(colour)])) - group;
        let mut anchored = [Set::none(self.diagram.shape), Set::none(self.diagram.shape)];
        let area = group | &liberties;
        // A stone on the point of a captured chain joins what stood around that.
        let outside = &(&self.stones[index(other(colour))] - group) | &liberties;
        anchored[index(other(colour))] = &group.beside(&outside) | &liberties;
        Fight::new(&Scene { diagram: self.diagram, area, anchored, liberty_limit: TELLING_LIBERTIES })
    }

    /// Whether `stones` are one chain that can capture the invaders in `inside`, their eye spaces, and live by that alone.
    pub fn outlives_invaders(mut self, stones: &Set, inside: &Set) -> bool {
        let (colour, invaders) = (self.colour_of(stones), self.chains(inside));
        let [ward] = &self.chains(stones)[..] else { return false };
        let Some(mut fight) = self.siege(colour, &(stones | inside)) else { return false };
        invaders
            .iter()
            .all(|prey| fight.can_capture(prey, Some(ward), colour, &mut self.budget) == Some(true))
    }

    /// Tries to prove that `group` lives by its eye spaces.
    fn read_eyes(&mut self, colour: Colour, group: &Set) {
        let own = group & &self.stones[index(colour)];
        let Some(mut fight) = self.siege(colour, group) else { return };
        for chain in self.chains(&own) {
            if fight.can_capture(&chain, None, other(colour), &mut self.budget) == Some(false) {
                self.alive.extend(chain.iter());
            } else if !self.alive.meets(&own) {
                return;
            }
        }
        self.attached.extend((&own - &self.alive).iter());
        for invader in self.chains(&(group - &own)) {
            let around = own.beside(&(group - &own).connected_to(&invader));
            let ward = self.chains(&around).into_iter().next().filter(|_| (&around - &self.alive).is_empty());
            // An invader with an eye space of its own is a group, and gets the first move as one.
            let is_enclosed =
                |space: Set| own.beside(&space).is_empty() && !invader.beside(&space).is_empty();
            let mover = if (group & &self.empty).pieces().any(is_enclosed) { other(colour) } else { colour };
            match ward.and_then(|ward| fight.can_capture(&invader, Some(&ward), mover, &mut self.budget)) {
                Some(true) => self.dead.extend(invader.iter()),
                Some(false) => self.alive.extend(invader.iter()),
                None => {}
            }
        }
    }

    /// The confined chains that have to do with each other, and the points that they can reach.
    fn enclosures(&self, walls: &Set) -> Vec<Set> {
        let confined = self.stones.each_ref().map(|own| own - walls);
        let rooms = confined.each_ref().map(|own| (own | &self.empty).connected_to(own));
        (&rooms[0] | &rooms[1]).pieces().collect()
    }

    /// Reads the capturing race, seki or siege in `area`, if the walls around it hold.
    fn read_enclosure(&mut self, area: &Set, walls: &Set, beliefs: &Beliefs) {
        let walls = walls.beside(area);
        if !(&(&walls - &beliefs.viable) - &self.alive).is_empty() || walls.meets(&self.dead) {
            return;
        }
        let chains = self.chains(area);
        let anchored = self.stones.each_ref().map(|own| area.beside(&(own & &walls)));
        let wards: Vec<_> = chains.iter().map(|chain| self.ward_against(chain, area, &walls)).collect();
        let exposed = chains.iter().zip(&wards).filter(|(_, ward)| ward.is_none());
        let is_race =
            exposed.fold(EMPTY, |colours, (chain, _)| colours | self.colour_of(chain)) == BLACK | WHITE;
        let liberty_limit = if is_race { usize::MAX } else { TELLING_LIBERTIES };
        let scene = Scene { diagram: self.diagram, area: area.clone(), anchored, liberty_limit };
        let Some(mut fight) = Fight::new(&scene) else { return };
        for (chain, ward) in chains.iter().zip(&wards) {
            let (colour, lost) = (self.colour_of(chain), &self.dead & area);
            if lost.beside(chain).meets(self.enemies_of(chain)) {
                self.alive.extend(chain.iter());
                continue;
            }
            let mut is_captured = |mover| fight.can_capture(chain, ward.as_ref(), mover, &mut self.budget);
            match is_captured(colour) {
                Some(true) if chain.len() >= MIN_VICTIM || ward.is_some() || !lost.is_empty() => {
                    self.dead.extend(chain.iter());
                }
                // A besieged group that the opponent has passed up the chance to kill lives.
                Some(false) if (!is_race && ward.is_none()) || is_captured(other(colour)) == Some(false) => {
                    self.alive.extend(chain.iter());
                }
                None => return,
                _ => {}
            }
        }
    }

    /// If `chain` stands inside an eye space, the largest chain around it: the one that would have to
    /// survive capturing it.
    fn ward_against(&self, chain: &Set, area: &Set, walls: &Set) -> Option<Set> {
        let enemies = self.enemies_of(chain);
        let around = enemies.beside(&(area - enemies).connected_to(chain));
        if around.meets(walls) { None } else { self.chains(&around).into_iter().next() }
    }
}
