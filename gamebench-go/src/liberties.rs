//! A chain's liberties in one word.

use std::ops::{Add, AddAssign, Sub, SubAssign};

use crate::cells::{CELLS, Cell, Cells};

/// Liberties, each counted once for every stone that it touches: their number, the sum of their
/// cells and the sum of the squares. All are the same cell just when `number * squares == sum * sum`,
/// so atari is known without a list, and joining two chains is one addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Liberties(u64);

const SUM_SHIFT: u32 = 12;
const SQUARES_SHIFT: u32 = 33;

static SINGLE: Cells<u64> = {
    let mut table = [0; CELLS];
    let mut cell = 0;
    while cell < CELLS as u64 {
        table[cell as usize] = 1 | cell << SUM_SHIFT | (cell * cell) << SQUARES_SHIFT;
        cell += 1;
    }
    Cells(table)
};

impl Liberties {
    pub const NONE: Self = Self(0);

    /// One contact with `cell`.
    #[inline(always)]
    pub fn at(cell: Cell) -> Self {
        Self(SINGLE[cell])
    }

    /// These liberties if `condition` holds, and otherwise none.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }

    /// The contacts between stones and empty points: one to four times the true number.
    #[inline(always)]
    pub fn contacts(self) -> u32 {
        self.0 as u32 & ((1 << SUM_SHIFT) - 1)
    }

    #[inline(always)]
    fn sum(self) -> u64 {
        (self.0 & ((1 << SQUARES_SHIFT) - 1)) >> SUM_SHIFT
    }

    #[inline(always)]
    pub fn at_most_one(self) -> bool {
        u64::from(self.contacts()) * (self.0 >> SQUARES_SHIFT) == self.sum() * self.sum()
    }

    /// The liberty of a chain that has exactly one.
    #[inline(always)]
    pub fn only(self) -> Cell {
        (self.sum() as u32 / self.contacts().max(1)) as Cell
    }
}

// The frame is a chain whose liberties mean nothing and may wrap around.
impl Add for Liberties {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Liberties {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Liberties {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Liberties {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
