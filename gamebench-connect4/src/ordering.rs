//! Which move the solver should try first: a weighted sum of features.

use gamebench_core::Value;

use crate::lines::{for_sideways_steps, fours, holding_two, threats, touching};
use crate::size::Geometry;
use crate::{Bits, Connect4, Size};

/// The weights by which the solver orders moves. It is a [guide](crate::Connect4Guide) with other weights than
/// the usual ones, for whoever fits them.
///
/// The rows are for a mover who must lose slowly, hold or win at all, and win quickly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveOrder(pub [[i16; 15]; 3]);

impl MoveOrder {
    /// What `cargo run --release -p gamebench-connect4 --example fit -- order` prints.
    pub const FITTED: Self = Self([
        [84, 81, 18, 66, -152, 20, 64, -32, 43, 23, 2, 10, 25, 17, 17],
        [97, 80, 38, 97, -271, 31, 42, -19, 34, 26, -2, 22, 14, 9, 6],
        [51, 92, 24, 191, -347, 24, 28, -32, 33, 27, -4, 9, 5, 9, -2],
    ]);
}

/// What all the moves of a position are judged against.
pub(crate) struct MoveFeatures<S: Size> {
    board: Connect4<S>,
    own_threats: S::Bits,
    enemy_threats: S::Bits,
    /// The rows that the mover gets when the board fills up.
    timely_rows: S::Bits,
    weights: [i16; 15],
}

/// A move and what it leaves.
#[derive(Clone, Copy)]
pub(crate) struct Child<W> {
    pub cell: W,
    pub column: W,
    /// The mover's threats.
    pub threats: W,
    pub playable: W,
    /// The replies that do not lose at once.
    pub replies: W,
}

impl<S: Size> MoveFeatures<S> {
    #[inline(always)]
    pub fn new(board: &Connect4<S>, enemy_threats: S::Bits, target: Value, order: &MoveOrder) -> Self {
        let size = board.size;
        Self {
            board: *board,
            own_threats: threats(size, board.own, board.filled),
            enemy_threats,
            timely_rows: size.odd_rows() ^ size.cells().when(board.plies & 1 == 1),
            weights: order.0[usize::from(target >= 0) + usize::from(target > 1)],
        }
    }

    /// How promising a move is.
    #[inline(always)]
    pub fn promise(&self, after: Child<S::Bits>) -> i32 {
        let Child { cell, column, threats, playable, replies } = after;
        let (size, own, enemy) = (self.board.size, self.board.own, self.board.enemy());
        let any = |cells: S::Bits| i32::from(cells.any());
        // A threat directly above one of the enemy's is never reached.
        let useful = threats & !(self.enemy_threats << 1);
        let features = [
            any(threats & playable),
            (useful & playable << 1).count(),
            (useful & self.timely_rows).count(),
            // Two threats, one on the other, win by force.
            any(threats & threats >> 1 & size.up_to(self.enemy_threats)),
            // Playing under one's own threat lets the enemy block it.
            any(cell << 1 & self.own_threats),
            any(column & self.own_threats),
            any(cell << 1 & size.roof()),
            replies.count(),
            any(touching(cell, 1) & fours(size.cells() ^ enemy, 1) & touching(own, 1)),
        ];
        // The lines through the cell in all three directions share a word, a row apart, and so one count.
        let mut lines = [S::Bits::NONE; 6];
        let [started, paired, timely, enemy_paired, enemy_timely, above] = &mut lines;
        let (spare, other_rows) = (self.board.playable(), size.cells() ^ self.timely_rows);
        for_sideways_steps(
            size,
            #[inline(always)]
            |step| {
                let apart = size.stride() + 1 - step;
                let (through, open) = (touching(cell, step) << apart, fours(size.cells() ^ enemy, step));
                let add = |lines: &mut S::Bits, wanted: S::Bits| *lines = *lines | through & wanted << apart;
                add(started, open & touching(own, step));
                add(paired, open & holding_two(own, step));
                add(timely, fours((own | self.timely_rows | spare) & !enemy, step));
                add(enemy_paired, fours(size.cells() ^ own, step) & holding_two(enemy, step));
                add(enemy_timely, fours((enemy | other_rows | spare) & !own, step));
                add(above, open >> 1);
            },
        );
        let mut promise = 0;
        for (feature, &weight) in features.iter().zip(&self.weights) {
            promise += feature * i32::from(weight);
        }
        for (lines, &weight) in lines.iter().zip(&self.weights[features.len()..]) {
            promise += lines.count() * i32::from(weight);
        }
        promise
    }
}
