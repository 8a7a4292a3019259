//! Sets of points, one word a row.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use gamebench_core::host::Point;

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

    /// Visits the points row by row. All must be on the board.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Point)) {
        // Three rows to a word, because the end of each word's loop is hard to predict.
        let mut words = [0_u64; MAX_SIZE.div_ceil(3)];
        let mut filled = 0;
        for (index, (word, rows)) in words.iter_mut().zip(self.0.chunks(3)).enumerate() {
            *word = rows.iter().rev().fold(0, |word, &row| word << MAX_SIZE | u64::from(row));
            filled |= u32::from(*word != 0) << index;
        }
        for index in places(filled) {
            let mut word = words[index as usize];
            while word != 0 {
                let Point { x, y } = POINTS_OF_WORD[word.trailing_zeros() as usize];
                visit(Point { x, y: y + 3 * index as u8 });
                word &= word - 1;
            }
        }
    }
}

static POINTS_OF_WORD: [Point; 64] = {
    let mut points = [Point { x: 0, y: 0 }; 64];
    let mut place = 0;
    while place < 64 {
        points[place] = Point { x: (place % MAX_SIZE) as u8, y: (place / MAX_SIZE) as u8 };
        place += 1;
    }
    points
};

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
