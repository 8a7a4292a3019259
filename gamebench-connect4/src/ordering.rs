//! Which move the solver should try first: a weighted sum of features.

use gamebench_core::Value;

use crate::lines::{for_sideways_steps, fours, holding_two, threats, touching};
use crate::size::Geometry;
use crate::{Bits, Connect4, Size};

/// For a mover who must lose slowly, hold or win at all, and win quickly. They were fitted by SPSA to
/// the solver's node counts on random positions, and follow the order of [`MoveFeatures::promise`].
const WEIGHTS: [[i32; 15]; 3] = [
    [76, 56, 39, 46, -137, 3, 47, -20, 31, 17, -1, 10, 19, 12, 10],
    [44, 48, 47, 56, -111, 11, 30, -9, 23, 12, -5, 13, 14, 8, 9],
    [2, 59, 24, 99, -185, 4, 19, -22, 24, 17, 3, 8, 5, 7, 0],
];

/// What all the moves of a position are judged against.
pub(crate) struct MoveFeatures<S: Size> {
    board: Connect4<S>,
    own_threats: S::Bits,
    enemy_threats: S::Bits,
    /// The rows that the mover gets when the board fills up.
    timely_rows: S::Bits,
    weights: &'static [i32; 15],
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
    pub fn new(board: &Connect4<S>, enemy_threats: S::Bits, target: Value) -> Self {
        let size = board.size;
        Self {
            board: *board,
            own_threats: threats(size, board.own, board.filled),
            enemy_threats,
            timely_rows: size.odd_rows() ^ size.cells().when(board.plies & 1 == 1),
            weights: &WEIGHTS[usize::from(target >= 0) + usize::from(target > 1)],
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
        let mut features = [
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
            0,
            0,
            0,
            0,
            0,
            0,
        ];
        let [.., started, paired, timely, enemy_paired, enemy_timely, above] = &mut features;
        let (spare, other_rows) = (self.board.playable(), size.cells() ^ self.timely_rows);
        for_sideways_steps(
            size,
            #[inline(always)]
            |step| {
                let (through, open) = (touching(cell, step), fours(size.cells() ^ enemy, step));
                *started += (through & open & touching(own, step)).count();
                *paired += (through & open & holding_two(own, step)).count();
                *timely += (through & fours((own | self.timely_rows | spare) & !enemy, step)).count();
                *enemy_paired +=
                    (through & fours(size.cells() ^ own, step) & holding_two(enemy, step)).count();
                *enemy_timely += (through & fours((enemy | other_rows | spare) & !own, step)).count();
                *above += (through << 1 & open).count();
            },
        );
        let mut promise = 0;
        for (feature, weight) in features.iter().zip(self.weights) {
            promise += feature * weight;
        }
        promise
    }
}
