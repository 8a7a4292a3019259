//! The solver's hook: judges all the moves of a position at once, one in each lane of a vector.
//!
//! The loop over lanes has no branches and a fixed length, so the compiler turns it into whatever
//! vector instructions the solver was dispatched for.

use gamebench_core::Value;
use gamebench_core::guides::Candidate;

use crate::follow_up::{Sides, secured_score};
use crate::lines::{completions, safe_cells, threats};
use crate::ordering::{Child, MoveFeatures};
use crate::size::Geometry;
use crate::{Bits, Column, Connect4, Size};

/// The columns that are judged together. A ninth is judged on its own.
const LANES: usize = 8;

/// What is asked of each move.
#[derive(Clone, Copy)]
struct Question<W> {
    target: Value,
    /// The moves that do not lose at once.
    safe: W,
    enemy_threats: W,
}

/// What the lanes found out, for the mover.
struct Judgements<const N: usize> {
    /// A lower bound on each move's score.
    secured: [Value; N],
    promise: [i32; N],
    reply_count: [i32; N],
}

impl<const N: usize> Judgements<N> {
    const NONE: Self = Self { secured: [Value::MIN; N], promise: [0; N], reply_count: [0; N] };

    #[inline(always)]
    fn lane(&self, lane: usize) -> Option<(i32, i32)> {
        Some((*self.promise.get(lane)?, self.reply_count[lane]))
    }
}

impl<S: Size> Connect4<S> {
    /// Does the work of [`solver_moves`](gamebench_core::guides::SolverGuide::solver_moves).
    #[inline(always)]
    pub(crate) fn open_moves(&self, target: Value, add: &mut impl FnMut(Candidate<Column>)) -> Value {
        let size = self.size;
        let win_after = |plies: i32| size.win_score(self.plies + plies);
        if (completions(size, self.own) & self.playable()).any() {
            return win_after(0);
        }
        let enemy_threats = threats(size, self.enemy(), self.filled);
        let safe = safe_cells(self.playable(), enemy_threats);
        if !safe.any() {
            return -win_after(1);
        }
        if -win_after(3) >= target {
            return -win_after(3);
        }
        if win_after(2) < target {
            return win_after(2);
        }

        let question = Question { target, safe, enemy_threats };
        let judged = self.judge::<LANES>(0, question);
        let ninth =
            if size.width() as usize > LANES { self.judge(LANES, question) } else { Judgements::<1>::NONE };
        let mut secured = ninth.secured[0];
        for score in judged.secured {
            secured = secured.max(score);
        }
        if secured >= target {
            return secured;
        }
        // The lanes would have found a win in three plies.
        if win_after(4) < target {
            return win_after(4);
        }

        let key = self.enemy() + self.filled;
        let mirrored_key = size.mirror(key);
        let left_half = size.cell(size.width().div_ceil(2), 0) - S::Bits::ONE;
        let mut rest = if key == mirrored_key { safe & left_half } else { safe };
        while rest.any() {
            let cell = rest.first();
            rest = rest ^ cell;
            let column = size.column_at(cell);
            let mirrored_cell =
                cell >> (column * size.stride()) << ((size.width() - 1 - column) * size.stride());
            let (order, reply_count) = judged.lane(column as usize).or(ninth.lane(0)).unwrap_or_default();
            // A position with one reply is quicker to pass through than to look up.
            let key = (reply_count > 1).then_some((key + cell).min(mirrored_key + mirrored_cell).into());
            add(Candidate { mv: Column(column as u8), key, keeps_turn: false, order });
        }
        -win_after(1)
    }

    #[inline(always)]
    fn judge<const N: usize>(&self, first_column: usize, question: Question<S::Bits>) -> Judgements<N> {
        let mut columns = [S::Bits::NONE; N];
        for (lane, column) in columns.iter_mut().enumerate() {
            *column = self.size.column((first_column + lane) as u32);
        }
        if (self.size.cell_count() - self.plies) & 1 == 1 {
            self.judge_columns::<N, true>(&columns, question)
        } else {
            self.judge_columns::<N, false>(&columns, question)
        }
    }

    #[inline(always)]
    fn judge_columns<const N: usize, const LEAVES_EVEN: bool>(
        &self,
        columns: &[S::Bits; N],
        Question { target, safe, enemy_threats }: Question<S::Bits>,
    ) -> Judgements<N> {
        let size = self.size;
        let features = MoveFeatures::new(self, enemy_threats, target);
        let win = size.win_score(self.plies + 2);
        let mut judged = Judgements::NONE;
        for (lane, &column) in columns.iter().enumerate() {
            let cell = safe & column;
            let (own, filled) = (self.own | cell, self.filled | cell);
            let (threats, playable) = (threats(size, own, filled), size.playable(filled));
            let replies = safe_cells(playable, threats);
            let sides = Sides { leader: self.enemy(), follower: own, threats, playable };
            let secured = secured_score::<S, LEAVES_EVEN>(size, sides, target);
            let secured = if replies.any() { secured } else { win };
            judged.secured[lane] = if cell.any() { secured } else { Value::MIN };
            judged.promise[lane] = features.promise(Child { cell, column, threats, playable, replies });
            judged.reply_count[lane] = replies.count();
        }
        judged
    }
}
