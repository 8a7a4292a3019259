//! The rows, columns and diagonals of a board, each of which fits in one word.

use gamebench_core::host::Point;

use crate::SIZES;

pub(crate) const MAX_SIZE: usize = *SIZES.end() as usize;
pub(crate) const MAX_POINTS: usize = MAX_SIZE * MAX_SIZE;

/// Each of the four directions has 32 lines. Diagonals are numbered modulo 32, so two short ones
/// may share a word, far apart.
pub(crate) const LINES: usize = 128;

/// A row, a column or a diagonal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line(u32);

impl Line {
    #[inline(always)]
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The four lines through `point`, each with the bit that stands for it.
    #[inline(always)]
    pub const fn through(Point { x, y }: Point) -> [(Self, u32); 4] {
        let (x, y) = (x as u32, y as u32);
        let (x_bit, y_bit) = (1 << (x % 32), 1 << (y % 32));
        [
            (Self(y % 32), x_bit),
            (Self(32 + x % 32), y_bit),
            (Self(64 + x.wrapping_sub(y) % 32), x_bit),
            (Self(96 + x.wrapping_add(y) % 32), x_bit),
        ]
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % LINES
    }

    #[inline(always)]
    pub const fn direction(self) -> usize {
        self.index() / 32
    }

    /// The point that bit number `place` stands for.
    #[inline(always)]
    pub fn point(self, place: u32) -> Point {
        // Multipliers in place of a branch on the direction, which could not be predicted.
        const FACTORS: [[u32; 2]; 4] =
            [[1 << 16, 1], [1, 1 << 16], [31 << 16, 1 | 1 << 16], [1 << 16, 1 | 31 << 16]];
        let [of_line, of_place] = FACTORS[self.direction()];
        let both = self.0 * of_line + place * of_place;
        Point { x: (both % 32) as u8, y: ((both >> 16) % 32) as u8 }
    }

    /// The points that the bits of `mask` stand for.
    #[inline(always)]
    pub fn points(self, mask: u32) -> impl Iterator<Item = Point> {
        places(mask).map(move |place| self.point(place))
    }
}

/// The numbers of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn places(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let place = (mask != 0).then(|| mask.trailing_zeros());
        mask &= mask.wrapping_sub(1);
        place
    })
}

/// A number below [`MAX_POINTS`].
#[inline(always)]
pub(crate) const fn point_index(point: Point) -> usize {
    point.y as usize * MAX_SIZE + point.x as usize
}

/// The moves of a king from one point to the other.
#[inline]
pub(crate) fn distance(a: Point, b: Point) -> u8 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// [`Line::through`] a point, with each word once for each player, ready for vector code.
pub(crate) struct Crossing {
    pub lines: [Line; 4],
    /// The point's bit in each line.
    pub bits: [u32; 8],
    /// Each line's bit among those of its direction.
    pub line_bits: [u32; 8],
}

/// By [`point_index`].
pub(crate) static CROSSINGS: [Crossing; MAX_POINTS] = {
    let mut crossings =
        [const { Crossing { lines: [Line(0); 4], bits: [0; 8], line_bits: [0; 8] } }; MAX_POINTS];
    let mut step = 0;
    while step < 8 * MAX_POINTS {
        let (index, lane) = (step / 8, step % 8);
        let (line, bit) =
            Line::through(Point { x: (index % MAX_SIZE) as u8, y: (index / MAX_SIZE) as u8 })[lane / 2];
        crossings[index].lines[lane / 2] = line;
        crossings[index].bits[lane] = bit;
        crossings[index].line_bits[lane] = 1 << (line.0 % 32);
        step += 1;
    }
    crossings
};

/// For each size, the bits of each line that are on the board.
pub(crate) static INSIDE: [[u32; LINES]; MAX_SIZE + 1] = {
    let mut inside = [[0; LINES]; MAX_SIZE + 1];
    let mut size = 1;
    while size <= MAX_SIZE {
        let mut step = 0;
        while step < 4 * size * size {
            let point = Point { x: (step / 4 % size) as u8, y: (step / 4 / size) as u8 };
            let (line, bit) = Line::through(point)[step % 4];
            inside[size][line.index()] |= bit;
            step += 1;
        }
        size += 1;
    }
    inside
};
