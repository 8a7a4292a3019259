//! The integer that holds a set of cells.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

mod sealed {
    pub trait Sealed {}
}

/// A set of cells: `u64`, or `u128` for the 9x7 board.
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
    /// The most bits that a board takes in this type.
    const USED: u32;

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

macro_rules! impl_bits {
    ($integer:ty, $used:expr) => {
        impl sealed::Sealed for $integer {}

        impl Bits for $integer {
            const NONE: Self = 0;
            const ONE: Self = 1;
            const USED: u32 = $used;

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
    };
}

impl_bits!(u64, 64);
impl_bits!(u128, 72);
