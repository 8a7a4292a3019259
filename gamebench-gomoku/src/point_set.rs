//! Sets of points, one word a row.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use gamebench_core::Point;

use crate::geometry::{MAX_SIZE, places};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PointSet([u32; MAX_SIZE]);

impl PointSet {
    #[inline(always)]
    pub fn from_rows(row: impl Fn(usize) -> u32) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (y, bits) in rows.iter_mut().enumerate() {
            *bits = row(y);
        }
        Self(rows)
    }

    #[inline(always)]
    pub fn insert(&mut self, point: Point) {
        self.0[usize::from(point.y)] |= 1 << point.x;
    }

    #[inline(always)]
    pub fn contains(&self, point: Point) -> bool {
        self.0[usize::from(point.y)] >> point.x & 1 != 0
    }

    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|row| row.count_ones()).sum()
    }

    /// These points and their eight neighbours, some of which may lie right of or below the board.
    #[inline(always)]
    pub fn grown(&self) -> Self {
        let mut wide = [0; MAX_SIZE + 2];
        for (wide, row) in wide[1..].iter_mut().zip(self.0) {
            *wide = row | row << 1 | row >> 1;
        }
        Self::from_rows(|y| wide[y] | wide[y + 1] | wide[y + 2])
    }

    /// Visits the points row by row.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Point)) {
        let rows = (0..MAX_SIZE).fold(0, |rows, y| rows | u32::from(self.0[y] != 0) << y);
        for y in places(rows) {
            places(self.0[y as usize]).for_each(|x| visit(Point { x: x as u8, y: y as u8 }));
        }
    }
}

impl Extend<Point> for PointSet {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::default();
        set.extend(points);
        set
    }
}

impl BitOr for PointSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_rows(|y| self.0[y] | other.0[y])
    }
}

impl BitOrAssign for PointSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitAnd for PointSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_rows(|y| self.0[y] & other.0[y])
    }
}

impl Sub for PointSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::from_rows(|y| self.0[y] & !other.0[y])
    }
}
