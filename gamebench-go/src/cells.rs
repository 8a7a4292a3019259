//! The numbering of points: row after row, inside a frame of edge cells.

use std::ops::{Index, IndexMut};

use gamebench_core::Player;
use gamebench_core::host::Point;

/// The number of a point or of a cell of the frame.
pub(crate) type Cell = usize;

/// A power of two, so that a mask stands in for the bounds check.
pub(crate) const CELLS: usize = 1024;

/// A cell of the frame, which stands for "no point".
pub(crate) const NOWHERE: Cell = 0;

/// What a cell holds. The edge has the bits of both colours.
pub(crate) type Colour = u8;
pub(crate) const EMPTY: Colour = 0;
pub(crate) const BLACK: Colour = 1;
pub(crate) const WHITE: Colour = 2;
pub(crate) const EDGE: Colour = 3;

#[inline(always)]
pub(crate) const fn other(colour: Colour) -> Colour {
    colour ^ EDGE
}

#[inline(always)]
pub(crate) const fn colour_of(player: Player) -> Colour {
    player.index() as Colour + BLACK
}

pub(crate) const fn player_of(colour: Colour) -> Option<Player> {
    match colour {
        BLACK => Some(Player::First),
        WHITE => Some(Player::Second),
        _ => None,
    }
}

/// A value for each cell.
#[derive(Clone)]
pub(crate) struct Cells<T>(pub [T; CELLS]);

impl<T: Copy> Cells<T> {
    pub const fn filled(value: T) -> Self {
        Self([value; CELLS])
    }
}

impl<T> Index<Cell> for Cells<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[cell % CELLS]
    }
}

impl<T> IndexMut<Cell> for Cells<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[cell % CELLS]
    }
}

/// A board's shape. One column of the frame serves as both the left and the right edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    stride: usize,
    height: usize,
}

impl Shape {
    pub fn new(width: u8, height: u8) -> Self {
        Self { stride: usize::from(width) + 1, height: height.into() }
    }

    pub fn width(self) -> usize {
        self.stride - 1
    }

    pub fn area(self) -> usize {
        self.width() * self.height
    }

    /// The number of cells, the frame included.
    pub fn cell_count(self) -> usize {
        (self.height + 2) * self.stride + 1
    }

    pub fn cell(self, point: Point) -> Option<Cell> {
        let (x, y) = (usize::from(point.x), usize::from(point.y));
        (x < self.width() && y < self.height).then_some((y + 1) * self.stride + x + 1)
    }

    /// The point of a cell that is on the board.
    pub fn point(self, cell: Cell) -> Point {
        Point { x: (cell % self.stride - 1) as u8, y: (cell / self.stride - 1) as u8 }
    }

    /// The cells of the board, from the top left.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (1..self.height + 1).flat_map(move |row| row * self.stride + 1..(row + 1) * self.stride)
    }

    /// The cells of the board's rows, each with the edge before it.
    #[inline]
    pub fn rows(self) -> std::ops::Range<Cell> {
        self.stride..(self.height + 1) * self.stride
    }

    /// North, west, east and south of a cell that is on the board.
    #[inline(always)]
    pub fn neighbours(self, cell: Cell) -> [Cell; 4] {
        [cell - self.stride, cell - 1, cell + 1, cell + self.stride]
    }

    /// The neighbours, and then north-west, north-east, south-west and south-east.
    #[inline(always)]
    pub fn ring(self, cell: Cell) -> [Cell; 8] {
        let [north, west, east, south] = self.neighbours(cell);
        [north, west, east, south, north - 1, north + 1, south - 1, south + 1]
    }
}
