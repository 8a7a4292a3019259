//! Life and death in a small part of the board, by exhaustive search. Neither side has ko threats.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::{Diagram, Set};
use crate::cells::{BLACK, Cell, Colour, EMPTY, WHITE, other};

/// A bit for each node of a fight: a point, or a whole large chain.
type Nodes = u64;

const MAX_NODES: usize = Nodes::BITS as usize;

/// So many captured stones leave room for two eyes, which decides the fight.
const LARGE_CHAIN: usize = 7;

/// The most empty points that both sides may play on.
const MAX_OPEN_POINTS: u32 = 13;

/// The most positions for one question, and the longest line.
const MAX_POSITIONS: usize = 20_000;
const MAX_PLIES: usize = 200;

/// The part of a diagram in which a fight takes place.
pub(super) struct Scene<'a> {
    pub diagram: &'a Diagram,
    /// Empty points, and the whole chains that can be captured.
    pub area: Set,
    /// By colour, the points on which a stone is safe, because it joins a wall outside the area.
    pub anchored: [Set; 2],
    /// Outside liberties of a chain beyond so many are taken as filled.
    pub liberty_limit: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Situation {
    stones: [Nodes; 2],
    ko: Nodes,
    mover: usize,
}

/// To capture `prey`, and not to lose `ward` before or after that. Each is one node, or `ward` none.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Goal {
    attacker: usize,
    prey: Nodes,
    ward: Nodes,
}

pub(super) struct Fight {
    /// The points of each node.
    points: Vec<Set>,
    neighbours: [Nodes; MAX_NODES],
    stones: [Nodes; 2],
    anchored: [Nodes; 2],
    large: Nodes,
    /// The nodes that are not outside liberties.
    inner: Nodes,
    /// Who may fill which outside liberties. Those of one chain are alike, and are filled in order.
    outside_liberties: Vec<(usize, Nodes)>,
    /// Whether the goal is reached. While a situation is being searched it is not, which ends cycles.
    known: FxHashMap<(Goal, Situation), bool>,
    positions_left: usize,
}

pub(super) fn index(colour: Colour) -> usize {
    usize::from(colour - BLACK)
}

fn each(mut nodes: Nodes) -> impl Iterator<Item = Nodes> {
    std::iter::from_fn(move || {
        let node = first(nodes);
        nodes ^= node;
        (node != 0).then_some(node)
    })
}

fn first(nodes: Nodes) -> Nodes {
    nodes & nodes.wrapping_neg()
}

impl Fight {
    /// `None` if the scene is too large to be searched.
    pub fn new(scene: &Scene<'_>) -> Option<Self> {
        let (diagram, shape) = (scene.diagram, scene.diagram.shape);
        let empty = scene.area.filter(|cell| diagram.colours[cell] == EMPTY);
        let stones = &scene.area - &empty;
        let chains: Vec<_> = stones.split(|seed| diagram.chains_at(seed.iter())).collect();
        let mut fight = Self {
            points: Vec::new(),
            neighbours: [0; MAX_NODES],
            stones: [0; 2],
            anchored: [0; 2],
            large: 0,
            inner: 0,
            outside_liberties: Vec::new(),
            known: FxHashMap::default(),
            positions_left: 0,
        };
        // A point along a wall can be no eye. If it links nothing either, it is at most a liberty.
        let plain = [BLACK, WHITE].map(|colour| {
            let along_wall = &scene.anchored[index(colour)] - &scene.anchored[index(other(colour))];
            (&empty & &along_wall).filter(|cell| {
                let around = scene.area.beside(&Set::of(shape, [cell]));
                let is_inert = |next| {
                    diagram.colours[next] == other(colour)
                        || (empty.contains(next) && along_wall.contains(next))
                };
                around.iter().all(is_inert) && chains.iter().filter(|chain| chain.meets(&around)).count() <= 1
            })
        });
        for cell in (&(&empty - &plain[0]) - &plain[1]).iter() {
            fight.inner |= fight.add_node(Set::of(shape, [cell]))?;
        }
        if fight.inner.count_ones() > MAX_OPEN_POINTS {
            return None;
        }
        for chain in &chains {
            let owner = index(diagram.colours[chain.iter().next()?]);
            if chain.len() >= LARGE_CHAIN {
                let node = fight.add_node(chain.clone())?;
                fight.large |= node;
                fight.stones[owner] |= node;
            } else {
                fight.stones[owner] |= fight.add_points(scene, chain.iter())?;
            }
            let liberties = plain[1 - owner].beside(chain);
            let liberties = fight.add_points(scene, liberties.iter().take(scene.liberty_limit))?;
            fight.outside_liberties.extend((liberties != 0).then_some((1 - owner, liberties)));
        }
        fight.inner |= fight.stones[0] | fight.stones[1];
        for node in 0..fight.points.len() {
            fight.neighbours[node] = fight.nodes_of(&scene.area.beside(&fight.points[node])) & !(1 << node);
        }
        fight.anchored = [0, 1].map(|side| fight.nodes_of(&scene.anchored[side]));
        Some(fight)
    }

    fn add_node(&mut self, points: Set) -> Option<Nodes> {
        self.points.push(points);
        Nodes::checked_shl(1, self.points.len() as u32 - 1)
    }

    fn add_points(&mut self, scene: &Scene<'_>, mut cells: impl Iterator<Item = Cell>) -> Option<Nodes> {
        cells.try_fold(0, |nodes, cell| Some(nodes | self.add_node(Set::of(scene.diagram.shape, [cell]))?))
    }

    fn nodes_of(&self, points: &Set) -> Nodes {
        self.points.iter().enumerate().map(|(node, own)| Nodes::from(own.meets(points)) << node).sum()
    }

    /// Whether the chain `prey` can be captured if `mover` plays first, at no cost to the attacker's
    /// chain `ward`. `None` if the answer takes too much of `budget`, a number of positions.
    pub fn can_capture(
        &mut self,
        prey: &Set,
        ward: Option<&Set>,
        mover: Colour,
        budget: &mut usize,
    ) -> Option<bool> {
        let (prey, ward) = (first(self.nodes_of(prey)), ward.map_or(0, |ward| first(self.nodes_of(ward))));
        let goal = Goal { attacker: usize::from(self.stones[0] & prey != 0), prey, ward };
        let allowance = MAX_POSITIONS.min(*budget);
        self.positions_left = allowance;
        let answer = self.reaches(goal, Situation { stones: self.stones, ko: 0, mover: index(mover) }, 0);
        *budget -= allowance - self.positions_left;
        if answer.is_none() {
            self.known.clear();
        }
        answer
    }

    fn reaches(&mut self, goal: Goal, now: Situation, plies: usize) -> Option<bool> {
        if let Some(&answer) = self.known.get(&(goal, now)) {
            return Some(answer);
        }
        self.positions_left = self.positions_left.checked_sub(1).filter(|_| plies < MAX_PLIES)?;
        self.known.insert((goal, now), false);
        let attacks = now.mover == goal.attacker;
        if self.is_safe(&now, goal) {
            return Some(false);
        }
        let mut answer = !attacks;
        for mv in self.moves(&now, attacks) {
            if let Some(next) = self.play(&now, mv)
                && self.reaches_after(goal, &now, next, plies + 1)? == attacks
            {
                answer = attacks;
                break;
            }
        }
        self.known.insert((goal, now), answer);
        Some(answer)
    }

    fn reaches_after(&mut self, goal: Goal, now: &Situation, next: Situation, plies: usize) -> Option<bool> {
        let captured = now.stones[next.mover] & !next.stones[next.mover];
        if captured & (self.large | goal.ward) != 0 {
            Some(now.mover == goal.attacker)
        } else if captured & goal.prey == 0 {
            self.reaches(goal, next, plies)
        } else if goal.ward != 0 {
            let revenge = Goal { attacker: next.mover, prey: goal.ward, ward: 0 };
            self.reaches(revenge, next, plies).map(|is_avenged| !is_avenged)
        } else {
            let stone = next.stones[now.mover] & !now.stones[now.mover];
            let (captor, border) = self.flood(stone, next.stones[now.mover]);
            let is_snapback = captor != stone
                && captor & self.anchored[now.mover] == 0
                && (border & self.empty(&next)).count_ones() == 1;
            Some(!is_snapback)
        }
    }

    fn empty(&self, now: &Situation) -> Nodes {
        Nodes::MAX >> (MAX_NODES - self.points.len()) & !(now.stones[0] | now.stones[1])
    }

    fn around(&self, node: Nodes) -> Nodes {
        self.neighbours[node.trailing_zeros() as usize % MAX_NODES]
    }

    /// The nodes of `within` that are connected to `seed`, and the others next to them.
    fn flood(&self, seed: Nodes, within: Nodes) -> (Nodes, Nodes) {
        let (mut done, mut reached) = (0, seed);
        while let node @ 1.. = first(reached & within & !done) {
            done |= node;
            reached |= self.around(node);
        }
        (done, reached & !done)
    }

    /// Whether the prey has joined a wall, or has two eyes that it need never defend, as Benson defines them.
    fn is_safe(&self, now: &Situation, goal: Goal) -> bool {
        let (own, empty) = (now.stones[1 - goal.attacker], self.empty(now));
        let (chain, border) = self.flood(goal.prey, own);
        let (mut unseen, mut eyes) = (border & empty & !self.anchored[goal.attacker], 0);
        while unseen != 0 {
            let (region, walls) = self.flood(first(unseen), !own);
            unseen &= !region;
            let flaws = region & (self.anchored[goal.attacker] | empty & !border) | walls & !chain;
            eyes += u8::from(flaws == 0);
        }
        eyes >= 2 || chain & self.anchored[1 - goal.attacker] != 0
    }

    /// The likely vital points first. 0 is the pass, which serves the attacker only to lift a ko ban.
    fn moves(&self, now: &Situation, attacks: bool) -> ArrayVec<Nodes, { MAX_NODES + 1 }> {
        let empty = self.empty(now);
        let mut moves: ArrayVec<_, _> = each(empty & self.inner & !now.ko).collect();
        let openness = |&node: &Nodes| (self.around(node) & empty & self.inner).count_ones();
        moves.sort_unstable_by_key(|node| (Reverse(openness(node)), *node));
        let (vital, count) = (moves.partition_point(|node| openness(node) >= 2), moves.len());
        let to_fill = self.outside_liberties.iter().filter(|&&(filler, _)| filler == now.mover);
        moves.extend(to_fill.map(|&(_, liberties)| first(liberties & empty)).filter(|&node| node != 0));
        moves.extend((!attacks || now.ko != 0).then_some(0));
        moves[vital..].rotate_left(count - vital);
        moves
    }

    /// `None` for a suicide.
    fn play(&self, now: &Situation, node: Nodes) -> Option<Situation> {
        let (own, theirs) = (now.mover, 1 - now.mover);
        let mut next = Situation { stones: now.stones, ko: 0, mover: theirs };
        if node == 0 {
            return Some(next);
        }
        next.stones[own] |= node;
        let (empty, mut captured) = (self.empty(&next), 0);
        for stone in each(self.around(node) & now.stones[theirs]) {
            let (chain, border) = self.flood(stone, now.stones[theirs]);
            if border & empty == 0 && chain & self.anchored[theirs] == 0 {
                captured |= chain;
            }
        }
        next.stones[theirs] ^= captured;
        let (chain, border) = self.flood(node, next.stones[own]);
        let (liberties, is_anchored) = (border & (empty | captured), chain & self.anchored[own] != 0);
        if chain == node && !is_anchored && liberties == captured && captured.count_ones() == 1 {
            next.ko = captured;
        }
        (liberties != 0 || is_anchored).then_some(next)
    }
}
