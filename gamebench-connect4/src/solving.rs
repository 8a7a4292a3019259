//! The solver's hook: judges all the moves of a position at once, one in each lane of a vector.
//!
//! The loop over lanes has no branches and a fixed length, so the compiler turns it into whatever
//! vector instructions the solver was dispatched for.

use gamebench_core::{Candidate, Value};

use crate::follow_up::{Sides, secured_score};
use crate::lines::{completions, safe_cells, threats};
use crate::ordering::Backdrop;
use crate::size::Geometry;
use crate::{Bits, Column, Connect4, Size};

/// The columns that are judged together.
const LANES: usize = 8;

/// What the lanes found out, for the mover.
struct Judgements<const N: usize> {
    /// A lower bound on each move's score.
    secured: [i32; N],
    promise: [i32; N],
    is_forcing: [i32; N],
}

impl<const N: usize> Judgements<N> {
    #[inline(always)]
    fn lane(&self, lane: usize) -> Option<(i32, bool)> {
        Some((*self.promise.get(lane)?, self.is_forcing[lane] != 0))
    }
}

impl<S: Size> Connect4<S> {
    /// Does the work of [`Board::solver_moves`](gamebench_core::Board::solver_moves).
    #[inline(always)]
    pub(crate) fn open_moves(&self, target: Value, add: &mut impl FnMut(Candidate<Column>)) -> Value {
        let size = self.size;
        let score_after = |plies: i32| size.win_score(self.plies + plies);
        if (completions(size, self.own) & self.playable()).any() {
            return score_after(0);
        }
        let enemy_threats = threats(size, self.enemy(), self.filled);
        let safe = safe_cells(self.playable(), enemy_threats);
        if !safe.any() {
            return -score_after(1);
        }
        if -score_after(3) >= target {
            return -score_after(3);
        }
        if score_after(2) < target {
            return score_after(2);
        }

        let judged = self.judge::<LANES>(0, safe, enemy_threats, target);
        let ninth = (size.width() as usize > LANES)
            .then(|| self.judge::<1>(LANES as u32, safe, enemy_threats, target));
        let ninth = ninth.unwrap_or(Judgements { secured: [Value::MIN], promise: [0], is_forcing: [0] });
        let secured = judged.secured.into_iter().fold(ninth.secured[0], Value::max);
        if secured >= target {
            return secured;
        }
        if score_after(4) < target {
            return score_after(4);
        }

        let key = self.enemy() + self.filled;
        let mirrored_key = size.mirror(key);
        let mut rest = safe;
        if key == mirrored_key {
            rest = rest & (size.cell(size.width().div_ceil(2), 0) - S::Bits::ONE);
        }
        while rest.any() {
            let cell = rest.first();
            rest = rest ^ cell;
            let column = cell.first_index() / size.stride();
            let mirrored_cell =
                cell >> (column * size.stride()) << ((size.width() - 1 - column) * size.stride());
            let (order, is_forcing) = judged.lane(column as usize).or(ninth.lane(0)).unwrap_or_default();
            let key = (key + cell).min(mirrored_key + mirrored_cell).into();
            let key = (!is_forcing).then_some(key);
            add(Candidate { mv: Column(column as u8), key, keeps_turn: false, order });
        }
        -score_after(1)
    }

    #[inline(always)]
    fn judge<const N: usize>(
        &self,
        first: u32,
        safe: S::Bits,
        enemy_threats: S::Bits,
        target: Value,
    ) -> Judgements<N> {
        let mut cells = [S::Bits::NONE; N];
        for (lane, cell) in cells.iter_mut().enumerate() {
            *cell = safe & self.size.column(first + lane as u32);
        }
        if (self.size.cell_count() - self.plies) & 1 == 1 {
            self.judge_cells::<N, true>(&cells, enemy_threats, target)
        } else {
            self.judge_cells::<N, false>(&cells, enemy_threats, target)
        }
    }

    #[inline(always)]
    fn judge_cells<const N: usize, const LEAVES_EVEN: bool>(
        &self,
        cells: &[S::Bits; N],
        enemy_threats: S::Bits,
        target: Value,
    ) -> Judgements<N> {
        let size = self.size;
        let backdrop = Backdrop::new(self, enemy_threats);
        let win = size.win_score(self.plies + 2);
        let mut judged = Judgements { secured: [0; N], promise: [0; N], is_forcing: [0; N] };
        for lane in 0..N {
            let cell = cells[lane];
            let (own, filled) = (self.own | cell, self.filled | cell);
            let (threats, playable) = (threats(size, own, filled), size.playable(filled));
            let replies = safe_cells(playable, threats);
            let sides = Sides { leader: self.enemy(), follower: own, threats, playable };
            let secured = secured_score::<S, LEAVES_EVEN>(size, sides, target);
            let secured = if replies.any() { secured } else { win };
            judged.secured[lane] = if cell.any() { secured } else { Value::MIN };
            judged.promise[lane] = backdrop.promise(cell, threats, playable);
            judged.is_forcing[lane] = i32::from(replies == replies.first());
        }
        judged
    }
}
