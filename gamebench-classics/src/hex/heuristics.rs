//! Distances from edge to edge.

use gamebench_core::cpu::Widest;
use gamebench_core::{Heuristic, Player, Value};

use super::{CELLS, Content, Hex, index, neighbours};

/// The heuristics of Hex: how much nearer Black's edges are to each other than White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Distance {
    /// Van Rijswijck's two-distance: each step takes the second best way, since the best gets blocked.
    TwoDistance,
    /// The stones that the shortest chain still needs.
    ShortestPath,
}

impl Heuristic<Hex> for Distance {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &Hex) -> Value {
        let ways = if *self == Self::TwoDistance { 2 } else { 1 };
        board.distance(Player::Second, ways) - board.distance(Player::First, ways)
    }
}

impl Hex {
    /// How far apart the edges of `player` are, if each cell must be reached in as many `ways`. It is a
    /// breadth-first search over the empty cells, in which the player's chains are free to cross.
    fn distance(&self, player: Player, ways: u8) -> Value {
        let [near_edge, far_edge] = self.edges(player);
        let (mut arrivals, mut seen_by) = ([0; CELLS], [0; CELLS]);
        let (mut queue, mut chain) = (Vec::with_capacity(CELLS), Vec::with_capacity(CELLS));
        let (mut done, mut total, mut missing) = (0, 0, ways);
        queue.push((near_edge, 0));
        while let Some(&(cell, distance)) = queue.get(done) {
            done += 1;
            // The near edge is as good as any number of ways, and what it reaches is never seen again.
            let (visitor, worth) = if cell == near_edge { (u16::MAX, ways) } else { (done as u16, 1) };
            (seen_by[index(cell)], arrivals[index(cell)]) = (u16::MAX, ways);
            chain.push(cell);
            while let Some(stone) = chain.pop() {
                for near in neighbours(stone) {
                    if seen_by[index(near)] >= visitor {
                        continue;
                    }
                    seen_by[index(near)] = visitor;
                    if self.content(near).owner() == Some(player) {
                        chain.push(near);
                    } else if self.content(near) == Content::Empty && arrivals[index(near)] < ways {
                        arrivals[index(near)] += worth;
                        queue.extend((arrivals[index(near)] == ways).then_some((near, distance + 1)));
                    }
                }
            }
            if seen_by[index(far_edge)] == visitor {
                (total, missing) = (total + distance, missing - 1);
                if missing == 0 {
                    break;
                }
            }
        }
        total + Value::from(missing) * 2 * Value::from(self.size)
    }
}
