//! The solver's hook: judges all the moves of a position at once, one in each lane of a vector.
//!
//! The loop over lanes has no branches and a fixed length, so the compiler turns it into whatever
//! vector instructions the solver was dispatched for.

use gamebench_core::Value;
use gamebench_core::guides::Candidate;

use crate::follow_up::{Sides, secured_score};
use crate::lines::{completions, safe_cells, threats};
use crate::ordering::{Child, MoveFeatures, MoveOrder};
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
}

/// The moves in some columns, and what each leaves.
struct Lanes<W, const N: usize> {
    columns: [W; N],
    threats: [W; N],
    replies: [W; N],
    /// A lower bound on the best move's score.
    secured: Value,
}

impl<S: Size> Connect4<S> {
    /// Does the work of [`solver_moves`](gamebench_core::guides::SolverGuide::solver_moves).
    #[inline(always)]
    pub(crate) fn open_moves(
        &self,
        target: Value,
        order: &MoveOrder,
        add: &mut impl FnMut(Candidate<Column>),
    ) -> Value {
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

        let question = Question { target, safe };
        // A forced move needs neither a vector nor an order.
        if safe == safe.first() {
            let only = self.lanes([size.cells()], question);
            return self.settled(only.secured, target).unwrap_or_else(
                #[inline(always)]
                || {
                    self.list(
                        safe,
                        add,
                        #[inline(always)]
                        |_| (0, only.replies[0]),
                    )
                },
            );
        }
        let mut columns = [S::Bits::NONE; LANES];
        for (lane, column) in columns.iter_mut().enumerate() {
            *column = size.column(lane as u32);
        }
        let lanes = self.lanes(columns, question);
        let has_ninth = size.width() as usize > LANES && (safe & size.column(LANES as u32)).any();
        let ninth = has_ninth.then(
            #[inline(always)]
            || self.lanes([size.column(LANES as u32)], question),
        );
        let secured = lanes.secured.max(ninth.as_ref().map_or(Value::MIN, |ninth| ninth.secured));
        if let Some(verdict) = self.settled(secured, target) {
            return verdict;
        }
        let features = MoveFeatures::new(self, enemy_threats, target, order);
        let promises = self.promises(&lanes, safe, &features);
        let mut last = (0, S::Bits::NONE);
        if let Some(ninth) = &ninth {
            last = (self.promises(ninth, safe, &features)[0], ninth.replies[0]);
        }
        self.list(
            safe,
            add,
            #[inline(always)]
            |column| {
                if column < LANES { (promises[column], lanes.replies[column]) } else { last }
            },
        )
    }

    /// The verdict, if no move needs a search.
    #[inline(always)]
    fn settled(&self, secured: Value, target: Value) -> Option<Value> {
        // The lanes would have found a win in three plies.
        let best = self.size.win_score(self.plies + 4);
        if secured >= target { Some(secured) } else { (best < target).then_some(best) }
    }

    /// Adds the `safe` moves, and returns the verdict of the others. `judged` gives a column's order and replies.
    #[inline(always)]
    fn list(
        &self,
        safe: S::Bits,
        add: &mut impl FnMut(Candidate<Column>),
        judged: impl Fn(usize) -> (i32, S::Bits),
    ) -> Value {
        let (size, key) = (self.size, self.enemy() + self.filled);
        let mirrored_key = size.mirror(key);
        let left_half = size.cell(size.width().div_ceil(2), 0) - S::Bits::ONE;
        let mut rest = if key == mirrored_key { safe & left_half } else { safe };
        while rest.any() {
            let cell = rest.first();
            rest = rest ^ cell;
            let column = size.column_at(cell);
            let mirrored_cell =
                cell >> (column * size.stride()) << ((size.width() - 1 - column) * size.stride());
            let (order, replies) = judged(column as usize);
            // A position with one reply is quicker to pass through than to look up.
            let key =
                (replies != replies.first()).then_some((key + cell).min(mirrored_key + mirrored_cell).into());
            add(Candidate { mv: Column(column as u8), key, keeps_turn: false, order });
        }
        -size.win_score(self.plies + 1)
    }

    #[inline(always)]
    fn lanes<const N: usize>(&self, columns: [S::Bits; N], question: Question<S::Bits>) -> Lanes<S::Bits, N> {
        if (self.size.cell_count() - self.plies) & 1 == 1 {
            self.lanes_leaving::<N, true>(columns, question)
        } else {
            self.lanes_leaving::<N, false>(columns, question)
        }
    }

    #[inline(always)]
    fn lanes_leaving<const N: usize, const EVEN: bool>(
        &self,
        columns: [S::Bits; N],
        Question { target, safe }: Question<S::Bits>,
    ) -> Lanes<S::Bits, N> {
        let (size, none) = (self.size, [S::Bits::NONE; N]);
        let (win, mut scores) = (size.win_score(self.plies + 2), [0; N]);
        let mut lanes = Lanes { columns, threats: none, replies: none, secured: Value::MIN };
        for (lane, &column) in columns.iter().enumerate() {
            let cell = safe & column;
            let (own, filled) = (self.own | cell, self.filled | cell);
            let (threats, playable) = (threats(size, own, filled), size.playable(filled));
            let replies = safe_cells(playable, threats);
            let sides = Sides { leader: self.enemy(), follower: own, threats, playable };
            let secured = secured_score::<S, EVEN>(size, sides, target);
            let secured = if replies.any() { secured } else { win };
            scores[lane] = if cell.any() { secured } else { Value::MIN };
            (lanes.threats[lane], lanes.replies[lane]) = (threats, replies);
        }
        for score in scores {
            lanes.secured = lanes.secured.max(score);
        }
        lanes
    }

    #[inline(always)]
    fn promises<const N: usize>(
        &self,
        lanes: &Lanes<S::Bits, N>,
        safe: S::Bits,
        features: &MoveFeatures<S>,
    ) -> [i32; N] {
        let mut promises = [0; N];
        for (lane, promise) in promises.iter_mut().enumerate() {
            let (column, threats, replies) = (lanes.columns[lane], lanes.threats[lane], lanes.replies[lane]);
            let (cell, playable) = (safe & column, self.size.playable(self.filled | safe & column));
            *promise = features.promise(Child { cell, column, threats, playable, replies });
        }
        promises
    }
}
