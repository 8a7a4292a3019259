//! Stones, their chains and their liberties: the one place where stones are placed and captured.

use std::hint::select_unpredictable;

use crate::cells::{CELLS, Cell, Cells, Colour, EDGE, EMPTY, NOWHERE, Shape, other};
use crate::liberties::Liberties;

/// The stones on a board.
///
/// A chain is named after one of its stones, its head. An empty point is a chain of its own, so that
/// it knows its liberties before a stone lands on it and no update has to ask what a neighbour is.
#[derive(Clone)]
pub(crate) struct Chains {
    pub shape: Shape,
    colour: Cells<Colour>,
    head: Cells<u16>,
    /// Links each chain's stones in a ring.
    next: Cells<u16>,
    /// By head.
    size: Cells<u16>,
    /// By head.
    liberties: Cells<Liberties>,
}

impl Chains {
    /// An empty board, of a shape that has at most [`CELLS`] cells.
    pub fn new(shape: Shape) -> Self {
        debug_assert!(shape.cell_count() <= CELLS);
        let own_number = Cells(std::array::from_fn(|cell| cell as u16));
        let mut chains = Self {
            shape,
            colour: Cells::filled(EDGE),
            head: own_number.clone(),
            next: own_number,
            size: Cells::filled(1),
            liberties: Cells::filled(Liberties::NONE),
        };
        for cell in shape.cells() {
            chains.colour[cell] = EMPTY;
            chains.give_liberty(cell);
        }
        chains
    }

    #[inline(always)]
    pub fn colour(&self, cell: Cell) -> Colour {
        self.colour[cell]
    }

    #[inline(always)]
    pub fn head(&self, cell: Cell) -> Cell {
        self.head[cell].into()
    }

    /// The number of stones in the chain at `cell`.
    #[inline(always)]
    pub fn size(&self, cell: Cell) -> usize {
        self.size[self.head(cell)].into()
    }

    /// The liberties of the chain at `cell`, or the empty neighbours of an empty point.
    #[inline(always)]
    pub fn liberties(&self, cell: Cell) -> Liberties {
        self.liberties[self.head(cell)]
    }

    #[inline(always)]
    pub fn in_atari(&self, stone: Cell) -> bool {
        self.liberties(stone).at_most_one()
    }

    /// The stones of a chain, beginning with `first`.
    #[inline(always)]
    pub fn stones(&self, first: Cell) -> impl Iterator<Item = Cell> {
        let mut coming = first;
        std::iter::from_fn(move || {
            let stone = coming;
            let next = self.next[stone].into();
            coming = if next == first { NOWHERE } else { next };
            (stone != NOWHERE).then_some(stone)
        })
    }

    /// Whether a stone on the empty `cell` would have no liberty even after its captures.
    #[inline(always)]
    pub fn is_suicide(&self, cell: Cell, colour: Colour) -> bool {
        if self.liberties[cell] != Liberties::NONE {
            return false;
        }
        let mut breathes = false;
        for neighbour in self.shape.neighbours(cell) {
            breathes |= self.colour[neighbour] == colour ^ (EDGE * u8::from(self.in_atari(neighbour)));
        }
        !breathes
    }

    /// The heads of the chains that a stone on the empty `cell` would capture.
    #[inline]
    pub fn victims(&self, cell: Cell, colour: Colour) -> impl Iterator<Item = Cell> {
        let heads = self.shape.neighbours(cell).map(|neighbour| self.head(neighbour));
        let is_victim = move |head| self.colour[head] == other(colour) && self.in_atari(head);
        (0..4).filter(move |&i| is_victim(heads[i]) && !heads[..i].contains(&heads[i])).map(move |i| heads[i])
    }

    /// Plays a stone that is no suicide, and tells `captured` of each stone that it takes. Returns
    /// the point where a ko may not be retaken, or [`NOWHERE`].
    #[inline(always)]
    pub fn play(&mut self, cell: Cell, colour: Colour, mut captured: impl FnMut(Cell)) -> Cell {
        self.put(cell, colour);
        let neighbours = self.shape.neighbours(cell);
        let is_taken = |chains: &Self, neighbour| {
            (chains.colour[neighbour] == other(colour)) & (chains.liberties(neighbour) == Liberties::NONE)
        };
        if !neighbours.into_iter().fold(false, |any, neighbour| any | is_taken(self, neighbour)) {
            return NOWHERE;
        }
        let (mut count, mut last) = (0, NOWHERE);
        for neighbour in neighbours {
            if is_taken(self, neighbour) {
                count += self.size(neighbour);
                last = neighbour;
                self.remove(neighbour, &mut captured);
            }
        }
        let is_ko = (count == 1) & (self.size(cell) == 1) & (self.liberties(cell).contacts() == 1);
        select_unpredictable(is_ko, last, NOWHERE)
    }

    /// Puts a stone on the empty `cell` and captures nothing.
    #[inline(always)]
    pub fn put(&mut self, cell: Cell, colour: Colour) {
        let neighbours = self.shape.neighbours(cell);
        let heads = neighbours.map(|neighbour| self.head(neighbour));
        let friends = neighbours.map(|neighbour| self.colour[neighbour] == colour);
        let mut head = cell;
        for i in 0..4 {
            self.liberties[heads[i]] -= Liberties::at(cell);
            head = select_unpredictable(friends[i], heads[i], head);
        }
        // Most stones join one chain or none, at random. The same steps serve both, without a branch.
        let joins = head != cell;
        let own = self.liberties[cell].only_if(joins);
        self.colour[cell] = colour;
        self.head[cell] = head as u16;
        self.liberties[head] += own;
        self.size[head] += u16::from(joins);
        self.next[cell] = self.next[head];
        self.next[head] = cell as u16;
        if (0..4).fold(false, |any, i| any | (friends[i] & (heads[i] != head))) {
            for i in 0..3 {
                let friend = self.head(neighbours[i]);
                if friends[i] & (friend != head) {
                    head = self.merge(head, friend);
                }
            }
        }
    }

    /// Joins two chains, given by their heads, and returns the head of the whole.
    #[inline(always)]
    fn merge(&mut self, one: Cell, another: Cell) -> Cell {
        let (large, small) =
            select_unpredictable(self.size[one] >= self.size[another], (one, another), (another, one));
        let gained = self.liberties[small];
        self.liberties[large] += gained;
        self.size[large] += self.size[small];
        let mut stone = small;
        for _ in 0..self.size[small] {
            self.head[stone] = large as u16;
            stone = self.next[stone].into();
        }
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
        large
    }

    /// Takes the chain at `first` off the board, and tells `removed` of each stone.
    #[inline(always)]
    pub fn remove(&mut self, first: Cell, mut removed: impl FnMut(Cell)) {
        // The head goes last: until then, the liberties that its stones give each other land on it.
        let head = self.head(first);
        let mut stone = self.next[head].into();
        for _ in 0..self.size[head] {
            let next = self.next[stone].into();
            self.colour[stone] = EMPTY;
            self.head[stone] = stone as u16;
            self.next[stone] = stone as u16;
            self.size[stone] = 1;
            self.give_liberty(stone);
            let neighbours = self.shape.neighbours(stone).into_iter();
            self.liberties[stone] = neighbours.fold(Liberties::NONE, |sum, neighbour| {
                sum + Liberties::at(neighbour).only_if(self.colour[neighbour] == EMPTY)
            });
            removed(stone);
            stone = next;
        }
    }

    #[inline(always)]
    fn give_liberty(&mut self, cell: Cell) {
        for neighbour in self.shape.neighbours(cell) {
            let head = self.head(neighbour);
            self.liberties[head] += Liberties::at(cell);
        }
    }

    /// Takes one stone off the board, which may split its chain.
    pub fn lift(&mut self, cell: Cell) {
        let colour = self.colour[cell];
        let mut rest = arrayvec::ArrayVec::<u16, CELLS>::new();
        self.remove(cell, |stone| rest.push(stone as u16));
        for stone in rest.into_iter().map(Cell::from).filter(|&stone| stone != cell) {
            self.put(stone, colour);
        }
    }
}
