//! The board's dimensions, and the sets of cells that follow from them.
//!
//! Cells are numbered up each column from the left. Every column has a spare bit on top, which stops
//! lines and carries from running into the next.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::RangeInclusive;

use gamebench_core::Value;
use thiserror::Error;

use crate::Bits;

pub(crate) const MAX_WIDTH: usize = 9;
pub(crate) const WIDTHS: RangeInclusive<u32> = 4..=MAX_WIDTH as u32;
pub(crate) const HEIGHTS: RangeInclusive<u32> = 4..=7;

/// A board's dimensions: [`Standard`] or [`Custom`].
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

/// Seven columns of six. The compiler knows them, which makes this the fastest board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standard;

impl Size for Standard {
    type Bits = u64;
    const BITS: u32 = 49;
    const MAX_SCORE: Value = 18;

    #[inline(always)]
    fn width(self) -> u32 {
        7
    }

    #[inline(always)]
    fn height(self) -> u32 {
        6
    }

    #[inline(always)]
    fn bottom(self) -> u64 {
        ((1 << Self::BITS) - 1) / 0b111_1111
    }

    #[inline(always)]
    fn odd_rows(self) -> u64 {
        self.bottom() * 0b01_0101
    }

    #[inline(always)]
    fn centre_first(self) -> [u8; MAX_WIDTH] {
        [3, 2, 4, 1, 5, 0, 6, 0, 0]
    }
}

/// Any size from 4x4 to 9x7. Only 9x7 needs `Custom<u128>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Custom<W = u64> {
    bottom: W,
    odd_rows: W,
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
    /// The board has too many cells for the integer type.
    #[error("this board needs Custom<u128>")]
    TooLargeForType,
}

impl<W: Bits> Custom<W> {
    /// The size with `width` columns and `height` rows.
    ///
    /// # Errors
    ///
    /// If it is out of range, or too large for `W`.
    pub fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        if !WIDTHS.contains(&width) || !HEIGHTS.contains(&height) {
            return Err(SizeError::OutOfRange);
        }
        if width * (height + 1) > W::USED {
            return Err(SizeError::TooLargeForType);
        }
        let bottom = (0..width).fold(W::NONE, |row, column| row | W::ONE << (column * (height + 1)));
        let odd_rows = (0..height).step_by(2).fold(W::NONE, |rows, row| rows | bottom << row);
        let mut centre_first = [0; MAX_WIDTH];
        let columns = &mut centre_first[..width as usize];
        columns.iter_mut().zip(0..).for_each(|(column, index)| *column = index);
        columns.sort_by_key(|&column| (2 * u32::from(column)).abs_diff(width - 1));
        Ok(Self { bottom, odd_rows, width: width as u8, height: height as u8, centre_first })
    }
}

impl<W: Bits> Size for Custom<W> {
    type Bits = W;
    const BITS: u32 = W::USED;
    const MAX_SCORE: Value = 29;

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
    fn bottom(self) -> W {
        self.bottom
    }

    #[inline(always)]
    fn odd_rows(self) -> W {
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
        let flip = |mirrored, column| mirrored << self.stride() | set >> (column * self.stride()) & first;
        (0..self.width()).fold(Self::Bits::NONE, flip)
    }

    /// The score of winning with a move that is played after `plies` others.
    #[inline(always)]
    fn win_score(self, plies: i32) -> Value {
        (self.cell_count() + 1 - plies).max(0) >> 1
    }
}

impl<S: Size> Geometry for S {}
