//! Arrays whose rows each fill whole vectors.

use std::ops::{Deref, DerefMut};

/// The numbers in a row.
pub const ROW: usize = 32;

const CACHE_LINE: usize = 64;

/// Rows that begin at a cache line, since a vector that straddles two takes twice as long.
#[derive(Debug)]
pub struct Rows<T> {
    numbers: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Rows<T> {
    pub fn zeros(count: usize) -> Self {
        let mut numbers = vec![T::default(); ROW * count + CACHE_LINE];
        let start = numbers.as_ptr().align_offset(CACHE_LINE).min(CACHE_LINE);
        numbers.truncate(start + ROW * count);
        Self { numbers, start }
    }

    pub fn of(numbers: impl ExactSizeIterator<Item = T>) -> Self {
        let mut rows = Self::zeros(numbers.len() / ROW);
        rows.as_flattened_mut().iter_mut().zip(numbers).for_each(|(place, number)| *place = number);
        rows
    }
}

impl<T: Copy + Default> Clone for Rows<T> {
    fn clone(&self) -> Self {
        Self::of(self.as_flattened().iter().copied())
    }
}

impl<T> Deref for Rows<T> {
    type Target = [[T; ROW]];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        self.numbers[self.start..].as_chunks().0
    }
}

impl<T> DerefMut for Rows<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.numbers[self.start..].as_chunks_mut().0
    }
}
