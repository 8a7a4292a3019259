//! The board's dimensions, and the sets of cells that follow from them.
//!
//! Cells are numbered up each column from the left. Every column has a spare bit on top, which stops
//! lines and carries from running into the next.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use gamebench_core::Value;
use thiserror::Error;

use crate::{Bits, Wide};

pub(crate) const MAX_WIDTH: usize = 9;
pub(crate) const WIDTHS: RangeInclusive<u32> = 4..=MAX_WIDTH as u32;
pub(crate) const HEIGHTS: RangeInclusive<u32> = 4..=7;

/// A board's dimensions: [`Standard`], [`Largest`] or [`Custom`].
pub trait Size: Copy + Debug + Eq + Hash + Send + Sync + 'static {
    /// What holds a set of its cells.
    type Bits: Bits;
    /// The most bits that a set of its cells takes.
    const BITS: u32;
    /// The highest score.
    const MAX_SCORE: Value;

    /// The number of columns.
    fn width(self) -> u32;

    /// The number of rows.
    fn height(self) -> u32;

    /// The bottom row.
    fn bottom(self) -> Self::Bits;

    /// The first, third and every other odd row.
    fn odd_rows(self) -> Self::Bits;

    /// The columns from the centre outwards, then zeros.
    fn centre_first(self) -> [u8; MAX_WIDTH];
}

/// A size that the compiler knows, which makes its board faster.
macro_rules! fixed_size {
    ($(#[$doc:meta])* $name:ident: $bits:ty, $width:literal by $height:literal, $centre_first:expr) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl Size for $name {
            type Bits = $bits;
            const BITS: u32 = $width * ($height + 1);
            const MAX_SCORE: Value = ($width * $height + 1) / 2 - 3;

            #[inline(always)]
            fn width(self) -> u32 {
                $width
            }

            #[inline(always)]
            fn height(self) -> u32 {
                $height
            }

            #[inline(always)]
            fn bottom(self) -> $bits {
                Bits::from_low_bits(const { bottom($width, $height) })
            }

            #[inline(always)]
            fn odd_rows(self) -> $bits {
                Bits::from_low_bits(const { odd_rows($width, $height) })
            }

            #[inline(always)]
            fn centre_first(self) -> [u8; MAX_WIDTH] {
                $centre_first
            }
        }
    };
}

fixed_size! {
    /// Seven columns of six, the fastest board.
    Standard: u64, 7 by 6, [3, 2, 4, 1, 5, 0, 6, 0, 0]
}

fixed_size! {
    /// Nine columns of seven, the one board that takes more than 64 bits.
    Largest: Wide, 9 by 7, [4, 3, 5, 2, 6, 1, 7, 0, 8]
}

const fn bottom(width: u32, height: u32) -> u128 {
    ((1 << (width * (height + 1))) - 1) / ((2 << height) - 1)
}

const fn odd_rows(width: u32, height: u32) -> u128 {
    bottom(width, height) * (0b101_0101 & ((1 << height) - 1))
}

/// Any size from 4x4 up to, but not including, the [`Largest`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Custom {
    bottom: u64,
    odd_rows: u64,
    width: u8,
    height: u8,
    centre_first: [u8; MAX_WIDTH],
}

/// Why there is no board of some size.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum SizeError {
    /// The width or the height is out of range.
    #[error("a board is from 4x4 to 9x7")]
    OutOfRange,
    /// The board is 9x7, which has a type of its own.
    #[error("the size of the 9x7 board is `Largest`")]
    NeedsLargest,
}

impl Custom {
    /// The size with `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// If it is out of range, or 9x7.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
            return Err(SizeError::OutOfRange);
        }
        if width * (height + 1) > Self::BITS {
            return Err(SizeError::NeedsLargest);
        }
        let (bottom, odd_rows) = (bottom(width, height) as u64, odd_rows(width, height) as u64);
        let mut centre_first = [0; MAX_WIDTH];
        let columns = &mut centre_first[..width as usize];
        columns.iter_mut().zip(0..).for_each(|(column, index)| *column = index);
        columns.sort_by_key(|&column| (2 * u32::from(column)).abs_diff(width - 1));
        Ok(Self { bottom, odd_rows, width: width as u8, height: height as u8, centre_first })
    }
}

impl Size for Custom {
    type Bits = u64;
    const BITS: u32 = u64::BITS;
    const MAX_SCORE: Value = 25;

    #[inline(always)]
    fn width(self) -> u32 {
        self.width.into()
    }

    #[inline(always)]
    fn height(self) -> u32 {
        // The mask changes nothing, but tells the compiler that no shift can overflow.
        u32::from(self.height) & 7
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        self.bottom
    }

    #[inline(always)]
    fn odd_rows(self) -> u64 {
        self.odd_rows
    }

    #[inline(always)]
    fn centre_first(self) -> [u8; MAX_WIDTH] {
        self.centre_first
    }
}

/// What follows from a [`Size`].
pub(crate) trait Geometry: Size {
    /// The distance between neighbours in a row.
    #[inline(always)]
    fn stride(self) -> u32 {
        self.height() + 1
    }

    #[inline(always)]
    fn cell_count(self) -> i32 {
        (self.width() * self.height()) as i32
    }

    /// The spare bits above the columns.
    #[inline(always)]
    fn roof(self) -> Self::Bits {
        self.bottom() << self.height()
    }

    #[inline(always)]
    fn cells(self) -> Self::Bits {
        self.roof() - self.bottom()
    }

    #[inline(always)]
    fn cell(self, column: u32, row: u32) -> Self::Bits {
        Self::Bits::ONE << (column * self.stride() + row)
    }

    #[inline(always)]
    fn column(self, column: u32) -> Self::Bits {
        (self.cell(0, self.height()) - Self::Bits::ONE) << (column * self.stride())
    }

    /// The number of the column that holds `cell`.
    #[inline(always)]
    fn column_at(self, cell: Self::Bits) -> u32 {
        (self.roof() & (cell - Self::Bits::ONE)).count() as u32
    }

    /// The cells where the next stones would land.
    #[inline(always)]
    fn playable(self, filled: Self::Bits) -> Self::Bits {
        (filled + self.bottom()) & self.cells()
    }

    /// Each column up to and including its lowest cell of `marks`, or all of it if it has none.
    #[inline(always)]
    fn up_to(self, marks: Self::Bits) -> Self::Bits {
        let stops = marks | self.roof();
        (stops ^ (stops - self.bottom())) & self.cells()
    }

    /// The mirror image of a set, spare bits included.
    #[inline(always)]
    fn mirror(self, set: Self::Bits) -> Self::Bits {
        let first = self.cell(1, 0) - Self::Bits::ONE;
        let mut mirrored = Self::Bits::NONE;
        for column in 0..self.width() {
            mirrored = mirrored << self.stride() | set >> (column * self.stride()) & first;
        }
        mirrored
    }

    /// The score of winning with a move that is played after `plies` others.
    #[inline(always)]
    fn win_score(self, plies: i32) -> Value {
        (self.cell_count() + 1 - plies).max(0) >> 1
    }
}

impl<S: Size> Geometry for S {}
