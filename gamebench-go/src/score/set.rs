//! Sets of cells, and how they hang together.

use std::ops::{BitAnd, BitOr, Sub};

use smallvec::{SmallVec, smallvec};

use crate::cells::{Cell, Shape};

/// Some of the points of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Set {
    shape: Shape,
    words: SmallVec<[u64; 7]>,
}

impl Set {
    pub fn of(shape: Shape, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut set = Self { shape, words: smallvec![0; shape.cell_count().div_ceil(64)] };
        set.extend(cells);
        set
    }

    pub fn none(shape: Shape) -> Self {
        Self::of(shape, [])
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.words[cell / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.words[cell / 64] |= 1 << (cell % 64);
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| index * 64 + rest.trailing_zeros() as usize)
        })
    }

    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
    }

    pub fn filter(&self, mut keeps: impl FnMut(Cell) -> bool) -> Self {
        Self::of(self.shape, self.iter().filter(|&cell| keeps(cell)))
    }

    /// How many neighbours of `cell` are in this set.
    pub fn degree(&self, cell: Cell) -> usize {
        self.shape.neighbours(cell).into_iter().filter(|&neighbour| self.contains(neighbour)).count()
    }

    /// The members that are next to one of `other`.
    pub fn beside(&self, other: &Self) -> Self {
        let neighbours = other.iter().flat_map(|cell| self.shape.neighbours(cell));
        Self::of(self.shape, neighbours.filter(|&cell| self.contains(cell)))
    }

    /// This set and all that it leads to by the steps that `may_step(from, to)` allows, which it is
    /// asked about nearest first. That must refuse the frame.
    pub fn spread(&self, mut may_step: impl FnMut(Cell, Cell) -> bool) -> Self {
        let mut reached = self.clone();
        let (mut open, mut done): (SmallVec<[Cell; 64]>, _) = (self.iter().collect(), 0);
        while let Some(&from) = open.get(done) {
            done += 1;
            for to in self.shape.neighbours(from) {
                if !reached.contains(to) && may_step(from, to) {
                    reached.insert(to);
                    open.push(to);
                }
            }
        }
        reached
    }

    /// The members that are connected to one of `seeds`.
    pub fn connected_to(&self, seeds: &Self) -> Self {
        (self & seeds).spread(|_, to| self.contains(to))
    }

    /// Splits this set into the parts that `grow` makes of one member each.
    pub fn split(&self, grow: impl Fn(Self) -> Self) -> impl Iterator<Item = Self> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            let seed = rest.iter().next()?;
            let part = &grow(Self::of(rest.shape, [seed])) & &rest;
            rest = &rest - &part;
            Some(part)
        })
    }

    /// The connected parts.
    pub fn pieces(&self) -> impl Iterator<Item = Self> {
        self.split(|seed| self.connected_to(&seed))
    }

    pub fn without(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self - &Self::of(self.shape, cells)
    }

    fn combine(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let mut result = self.clone();
        result.words.iter_mut().zip(&other.words).for_each(|(a, &b)| *a = operation(*a, b));
        result
    }
}

impl Extend<Cell> for Set {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl BitAnd for &Set {
    type Output = Set;

    fn bitand(self, other: Self) -> Set {
        self.combine(other, |a, b| a & b)
    }
}

impl BitOr for &Set {
    type Output = Set;

    fn bitor(self, other: Self) -> Set {
        self.combine(other, |a, b| a | b)
    }
}

impl Sub for &Set {
    type Output = Set;

    fn sub(self, other: Self) -> Set {
        self.combine(other, |a, b| a & !b)
    }
}
