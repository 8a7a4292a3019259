//! The moves of a Monte Carlo playout.

use gamebench_core::host::Point;
use gamebench_core::{Board, Rng};

use crate::Gomoku;
use crate::shapes::Shape;

/// After so many refused points the board is crowded, and listing its moves is cheap.
const TRIES: usize = 16;

impl Gomoku {
    /// A win, an answer to one, an open four, a capture, or else a random move beside an earlier one.
    #[inline]
    pub(crate) fn playout_move(&self, rng: &mut Rng) -> Option<Point> {
        let urgent = match self.is_five_pending() {
            true => self.answers_to_five().next(),
            false => self.winning_point(self.next).or_else(|| self.winning_point(self.next.opponent())),
        };
        let strong =
            [Shape::OpenFour, Shape::Capture].map(|shape| self.shapes.points(self.next, shape).next());
        let mut beside_a_move = || {
            let Point { x, y } = rng.choice(&self.history).map_or(self.rules.centre(), |&(point, _)| point);
            Point { x: (x + rng.u8(..3)).wrapping_sub(1), y: (y + rng.u8(..3)).wrapping_sub(1) }
        };
        let mut tries =
            urgent.into_iter().chain(strong.into_iter().flatten()).chain((0..TRIES).map(|_| beside_a_move()));
        tries.find(|&point| self.is_valid_move(point)).or_else(|| rng.choice(self.valid_moves()))
    }
}
