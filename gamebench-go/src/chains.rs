//! Stones, their chains and their liberties: the one place where stones are placed and captured.

use std::hint::select_unpredictable;

use crate::cells::{CELLS, Cell, Cells, Colour, EDGE, EMPTY, NOWHERE, Shape, other};
use crate::liberties::Liberties;
use crate::ring::{Ring, Sides, each_side, sides};

/// The stones on a board.
///
/// A chain is named after one of its stones, its head. An empty point is a chain of its own, so that
/// it knows its liberties before a stone lands on it and no update has to ask what a neighbour is.
#[derive(Clone)]
pub(crate) struct Chains {
    pub shape: Shape,
    colour: Cells<Colour>,
    ring: Cells<Ring>,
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
            ring: Cells::filled(Ring::OFF_BOARD),
            head: own_number.clone(),
            next: own_number,
            size: Cells::filled(1),
            liberties: Cells::filled(Liberties::NONE),
        };
        for cell in shape.cells() {
            chains.colour[cell] = EMPTY;
            chains.flip_in_rings(cell, EDGE);
            chains.give_liberty(cell);
        }
        chains
    }

    #[inline(always)]
    pub fn colour(&self, cell: Cell) -> Colour {
        self.colour[cell]
    }

    #[inline(always)]
    pub fn ring(&self, cell: Cell) -> Ring {
        self.ring[cell]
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

    /// The neighbours of `cell` that are in atari. The bits of those that hold no stone mean nothing.
    #[inline(always)]
    pub fn ataris(&self, cell: Cell) -> Sides {
        let neighbours = self.shape.neighbours(cell);
        sides(
            #[inline(always)]
            |side| self.in_atari(neighbours[side]),
        )
    }

    /// Whether a stone on the empty `cell` would have no liberty even after its captures.
    #[inline(always)]
    pub fn is_suicide(&self, cell: Cell, colour: Colour) -> bool {
        self.ring[cell].empty() == 0 && self.breathing_sides(cell, colour) == 0
    }

    /// The chains that would give a stone on the empty `cell` a liberty, by joining it or by dying.
    #[inline(always)]
    pub fn breathing_sides(&self, cell: Cell, colour: Colour) -> Sides {
        let (ring, ataris) = (self.ring[cell], self.ataris(cell));
        ring.stones(colour) & !ataris | ring.stones(other(colour)) & ataris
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
        let enemies = self.ring[cell].stones(other(colour));
        let neighbours = self.shape.neighbours(cell);
        let taken = self.put(cell, colour) & enemies;
        if taken == 0 {
            return NOWHERE;
        }
        let (mut count, mut last) = (0, NOWHERE);
        for side in each_side(taken) {
            if self.colour[neighbours[side]] != EMPTY {
                last = neighbours[side];
                count += self.size(last);
                self.remove(last, &mut captured);
            }
        }
        let is_ko = (count == 1) & (self.size(cell) == 1) & (self.liberties(cell).contacts() == 1);
        select_unpredictable(is_ko, last, NOWHERE)
    }

    /// Puts a stone on the empty `cell` and captures nothing. Returns the sides on which it has taken
    /// a last liberty.
    #[inline(always)]
    pub fn put(&mut self, cell: Cell, colour: Colour) -> Sides {
        let neighbours = self.shape.neighbours(cell);
        let friends = self.ring[cell].stones(colour);
        let heads = neighbours.map(|neighbour| self.head(neighbour));
        let (mut head, mut stifled) = (cell, 0);
        for (side, neighbour) in heads.into_iter().enumerate() {
            self.liberties[neighbour] -= Liberties::at(cell);
            stifled |= Sides::from(self.liberties[neighbour] == Liberties::NONE) << side;
            head = select_unpredictable(friends >> side & 1 == 1, neighbour, head);
        }
        let others = friends & sides(|side| heads[side] != head);
        self.colour[cell] = colour;
        self.flip_in_rings(cell, colour);
        // Most stones join one chain or none, at random. The same steps serve both, without a branch.
        let own = self.liberties[cell].only_if(friends != 0);
        self.head[cell] = head as u16;
        self.liberties[head] += own;
        self.size[head] += u16::from(friends != 0);
        self.next[cell] = self.next[head];
        self.next[head] = cell as u16;
        for side in each_side(others) {
            let friend = self.head(neighbours[side]);
            if friend != head {
                head = self.merge(head, friend);
            }
        }
        stifled
    }

    /// Tells the eight points around `cell` that `colour` has come or gone there.
    #[inline(always)]
    fn flip_in_rings(&mut self, cell: Cell, colour: Colour) {
        const OPPOSITE: [u32; 8] = [3, 2, 1, 0, 7, 6, 5, 4];
        for (around, place) in self.shape.ring(cell).into_iter().zip(OPPOSITE) {
            self.ring[around].0 ^= Ring::unit(colour) << place;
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
        self.stones_mut(small, |chains, stone| chains.head[stone] = large as u16);
        (self.next[large], self.next[small]) = (self.next[small], self.next[large]);
        large
    }

    /// Takes the chain at `first` off the board, and tells `removed` of each stone.
    #[inline(always)]
    pub fn remove(&mut self, first: Cell, mut removed: impl FnMut(Cell)) {
        let colour = self.colour[first];
        // The head goes last: until then, the liberties that its stones give each other land on it.
        self.stones_mut(
            self.next[self.head(first)].into(),
            #[inline(always)]
            |chains, stone| {
                chains.colour[stone] = EMPTY;
                chains.head[stone] = stone as u16;
                chains.next[stone] = stone as u16;
                chains.size[stone] = 1;
                let (empty, neighbours) = (chains.ring[stone].empty(), chains.shape.neighbours(stone));
                let liberty = |side: usize| Liberties::at(neighbours[side]).only_if(empty >> side & 1 == 1);
                chains.liberties[stone] = liberty(0) + liberty(1) + liberty(2) + liberty(3);
                chains.flip_in_rings(stone, colour);
                chains.give_liberty(stone);
                removed(stone);
            },
        );
    }

    /// Calls `change` for each stone of a chain, beginning with `first`.
    #[inline(always)]
    fn stones_mut(&mut self, first: Cell, mut change: impl FnMut(&mut Self, Cell)) {
        let mut stone = first;
        loop {
            let next = self.next[stone].into();
            change(self, stone);
            if next == first {
                return;
            }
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

    /// Takes off a stone at the end of the chain at `head`, whose other stones stay together.
    fn lift_end(&mut self, cell: Cell, head: Cell) {
        let before = self.stones(head).find(|&stone| usize::from(self.next[stone]) == cell).unwrap_or(head);
        self.next[before] = self.next[cell];
        self.size[head] -= 1;
        let neighbours = self.shape.neighbours(cell);
        for side in each_side(self.ring[cell].empty()) {
            self.liberties[head] -= Liberties::at(neighbours[side]);
        }
        (self.head[cell], self.next[cell]) = (cell as u16, cell as u16);
        self.remove(cell, |_| ());
    }

    /// Takes one stone off the board, which may split its chain.
    pub fn lift(&mut self, cell: Cell) {
        let (colour, head) = (self.colour[cell], self.head(cell));
        if self.ring[cell].stones(colour).count_ones() == 1 && head != cell {
            return self.lift_end(cell, head);
        }
        let mut rest = arrayvec::ArrayVec::<u16, CELLS>::new();
        self.remove(cell, |stone| rest.push(stone as u16));
        for stone in rest.into_iter().map(Cell::from).filter(|&stone| stone != cell) {
            self.put(stone, colour);
        }
    }
}
