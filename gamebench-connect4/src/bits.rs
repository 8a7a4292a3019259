//! The integer that holds a set of cells.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

mod sealed {
    pub trait Sealed {}
    impl Sealed for u64 {}
    impl Sealed for crate::Wide {}
}

/// A set of cells: `u64`, or [`Wide`](crate::Wide) for the 9x7 board.
pub trait Bits:
    sealed::Sealed
    + Copy
    + Debug
    + Ord
    + Hash
    + Send
    + Sync
    + Into<u128>
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    /// No cell.
    const NONE: Self;
    /// The first cell.
    const ONE: Self;

    /// The cells of `bits` that this type has room for.
    fn from_low_bits(bits: u128) -> Self;

    /// The number of cells.
    fn count(self) -> i32;

    /// The lowest cell's bit number.
    fn first_index(self) -> u32;

    /// The lowest cell alone.
    fn first(self) -> Self;

    /// Whether there is a cell.
    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    /// This set if `condition` holds, else the empty one.
    #[inline(always)]
    #[must_use]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

impl Bits for u64 {
    const NONE: Self = 0;
    const ONE: Self = 1;

    #[inline(always)]
    fn from_low_bits(bits: u128) -> Self {
        bits as Self
    }

    #[inline(always)]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }

    #[inline(always)]
    fn first_index(self) -> u32 {
        self.trailing_zeros()
    }

    #[inline(always)]
    fn first(self) -> Self {
        self & self.wrapping_neg()
    }
}
