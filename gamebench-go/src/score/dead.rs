//! Finds the dead stones: those that are read out as lost, that are lost in most playouts, or that the
//! players took to be lost.

use gamebench_core::host::Point;

use super::reading::{Beliefs, Reading};
use super::{Diagram, Set};
use crate::cells::{BLACK, Cell, Colour, EDGE, EMPTY, WHITE, other};
use crate::chains::Chains;
use crate::liberties::Liberties;
use crate::play::Ownership;

/// Playouts come in rounds of so many for each side to move, until no chain is in doubt.
const PAIRS_PER_ROUND: usize = 32;
const MAX_ROUNDS: usize = 10;

/// The standard errors by which a chain's hold must differ from even.
const CERTAINTY: f32 = 5.0;

/// A chain with a hold beyond this, either way, lives or dies wherever it stands.
const CLEAR: f32 = 0.4;

/// A chain with a hold beyond this is as good as never lost.
const STRONG: f32 = 0.9;

/// What playouts and reading have shown so far of a diagram that fits in [`Chains`].
pub(crate) struct Estimate<'a> {
    diagram: &'a Diagram,
    chains: Vec<Set>,
    pub ownership: Ownership,
    rounds: usize,
    reading: Reading<'a>,
}

impl<'a> Estimate<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        let stones = &diagram.cells_of(BLACK) | &diagram.cells_of(WHITE);
        let mut board = Chains::new(diagram.shape);
        for stone in stones.iter() {
            board.put(stone, diagram.colours[stone]);
        }
        // A diagram, unlike a game, may have stones without liberties.
        for stone in stones.iter() {
            if board.colour(stone) != EMPTY && board.liberties(stone) == Liberties::NONE {
                board.remove(stone, |_| ());
            }
        }
        let chains = stones.split(|seed| diagram.chains_at(seed.iter())).collect();
        Self { diagram, chains, ownership: Ownership::new(&board), rounds: 0, reading: Reading::new(diagram) }
    }

    /// Plays a round, or less of it than that. Says whether there was time for all of it.
    pub fn refine(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        self.rounds += 1;
        (0..PAIRS_PER_ROUND).all(|_| {
            self.ownership.sample_pair();
            has_time()
        })
    }

    /// Plays all the rounds that it needs, and reads out what it can. Says whether there was time for that.
    pub fn complete(&mut self, has_time: &dyn Fn() -> bool) -> bool {
        while self.rounds < MAX_ROUNDS && self.is_in_doubt() {
            if !self.refine(has_time) {
                return false;
            }
        }
        let stones = self.chains_below(f32::INFINITY);
        let [strong, viable] = [STRONG, 0.0].map(|limit| &stones - &self.chains_below(limit));
        self.reading.read(&Beliefs { strong, viable }, has_time)
    }

    fn is_in_doubt(&self) -> bool {
        let doubt = CERTAINTY / ((2 * PAIRS_PER_ROUND * self.rounds) as f32).sqrt();
        let is_contested = [BLACK, WHITE].iter().all(|colour| self.diagram.colours.contains(colour));
        is_contested && self.chains.iter().any(|chain| self.hold(chain).abs() <= doubt)
    }

    /// From -1, if these stones are always lost, to 1 if they are always kept.
    fn hold(&self, stones: &Set) -> f32 {
        let Reading { alive, dead, attached, .. } = &self.reading;
        let holds =
            stones.iter().map(|stone| match self.ownership.hold(stone, self.diagram.colours[stone]) {
                _ if alive.contains(stone) => 1.0,
                _ if dead.contains(stone) => -1.0,
                // It may have been lost only together with the group that lives.
                hold if attached.contains(stone) => hold.max(0.0),
                hold => hold,
            });
        holds.sum::<f32>() / stones.len().max(1) as f32
    }

    fn chains_below(&self, limit: f32) -> Set {
        let weak = self.chains.iter().filter(|chain| self.hold(chain) < limit);
        Set::of(self.diagram.shape, weak.flat_map(Set::iter))
    }

    pub fn dead(&self) -> Vec<Point> {
        let mut dead = self.chains_below(-CLEAR);
        for weak in [self.chains_below(0.0), self.chains_below(CLEAR)] {
            for colour in [BLACK, WHITE] {
                dead = &dead | &self.walled_in(colour, &weak, &dead);
            }
        }
        let living = self.chains.iter().filter(|chain| !chain.meets(&dead));
        let victims: Vec<_> = living.filter_map(|chain| bent_four_victims(self.diagram, chain)).collect();
        dead.extend(victims.iter().flat_map(Set::iter).filter(|&stone| !self.reading.alive.contains(stone)));
        self.diagram.points(&dead)
    }

    /// The `weak` stones of `colour` that are dead because of where they stand. Players who pass leave
    /// dead stones inside territory, and a weak stone in the open is only unsettled.
    fn walled_in(&self, colour: Colour, weak: &Set, dead: &Set) -> Set {
        let (own, enemies) = (self.diagram.cells_of(colour), &self.diagram.cells_of(other(colour)) - dead);
        let (weak, mut found) = (&own & weak, Set::none(self.diagram.shape));
        let strong = &(&own - &weak) - dead;
        for area in (&(&self.diagram.cells_of(EMPTY) | dead) | &weak).pieces() {
            let (invaders, wall) = (&area & &own, self.diagram.chains_at(enemies.beside(&area).iter()));
            let is_outnumbered = 2 * invaders.len() < wall.len();
            let is_lost = self.hold(&invaders) < self.hold(&wall).min(0.0) && invaders.len() < wall.len();
            if strong.beside(&area).is_empty() && (is_outnumbered || is_lost) {
                found = &found | &invaders;
            }
        }
        found
    }
}

/// The stones around `chain`, if it is three stones that can make a bent four in the corner at will.
/// That looks like seki to a playout, but its owner can remove all ko threats first and then kill.
fn bent_four_victims(diagram: &Diagram, chain: &Set) -> Option<Set> {
    let shape = diagram.shape;
    let edges =
        |cell: Cell| shape.neighbours(cell).into_iter().filter(|&next| diagram.colours[next] == EDGE).count();
    let corner = chain.iter().find(|&stone| edges(stone) == 2).filter(|_| chain.len() == 3)?;
    let empty = diagram.cells_of(EMPTY);
    let liberties = empty.beside(chain);
    let space = chain | &liberties;
    let around = diagram.cells_of(other(diagram.colours[corner])).beside(&space);
    let is_enclosed = empty.beside(&liberties).is_empty()
        && diagram.cells_of(diagram.colours[corner]).beside(&space) == *chain;
    let victims = diagram.chains_at(around.iter());
    // A chain with an eye elsewhere can approach, so the three would not have survived the playouts.
    (liberties.len() == 2 && is_enclosed && space.iter().all(|cell| edges(cell) > 0)).then_some(victims)
}
