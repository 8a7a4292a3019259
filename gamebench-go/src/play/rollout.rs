//! A game that is played out quickly and thrown away: no undo, no history and only simple ko.

use std::hint::{black_box, select_unpredictable};

use gamebench_core::Rng;

use crate::cells::{BLACK, Cell, Cells, Colour, EMPTY, NOWHERE, WHITE, other};
use crate::chains::Chains;

/// Where a game stands, apart from its stones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub colour: Colour,
    pub ko: Cell,
    /// The last stone played and the one before it, or [`NOWHERE`].
    pub recent: [Cell; 2],
}

#[derive(Clone)]
pub(super) struct Rollout {
    pub chains: Chains,
    /// The empty points come first, in any order.
    empties: Cells<u16>,
    pub empty_count: usize,
    pub turn: Turn,
    /// A stone that the last move captured, or [`NOWHERE`].
    pub captured: Cell,
    /// Black's stones less White's.
    pub stone_lead: i32,
}

/// 1 for Black, -1 for White and 0 for anything else.
#[inline(always)]
pub(super) fn sign(colour: Colour) -> i32 {
    i32::from(colour & BLACK) - i32::from(colour >> 1)
}

#[inline(always)]
pub(super) fn below(rng: &mut Rng, limit: usize) -> usize {
    ((u64::from(rng.u32(..)) * limit as u64) >> 32) as usize
}

impl Rollout {
    #[inline(always)]
    pub fn new(chains: &Chains, turn: Turn) -> Self {
        let (mut empties, mut empty_count, mut stone_lead) = (Cells::filled(0), 0, 0);
        for cell in 0..chains.shape.cell_count() {
            empties[empty_count] = cell as u16;
            empty_count += usize::from(chains.colour(cell) == EMPTY);
            stone_lead += sign(chains.colour(cell));
        }
        Self { chains: chains.clone(), empties, empty_count, turn, captured: NOWHERE, stone_lead }
    }

    /// Cuts short the games that cycle.
    #[inline(always)]
    pub fn move_limit(&self) -> usize {
        3 * self.chains.shape.area() + 10
    }

    /// Offers the empty points to `choose` in random order, until it makes something of one. It also
    /// gets the point's place in the list.
    #[inline(always)]
    pub fn sample<T>(
        &mut self,
        rng: &mut Rng,
        choose: impl Fn(&Self, Cell, usize) -> Option<T>,
    ) -> Option<T> {
        for last in (0..self.empty_count).rev() {
            let place = below(rng, last + 1);
            let cell = self.empties[place];
            if let Some(choice) = choose(self, cell.into(), place) {
                return Some(choice);
            }
            self.empties[place] = self.empties[last];
            self.empties[last] = cell;
        }
        None
    }

    #[inline(always)]
    pub fn is_legal(&self, cell: Cell) -> bool {
        cell != self.turn.ko && !self.chains.is_suicide(cell, self.turn.colour)
    }

    /// Whether `cell`, which has no empty neighbour, is legal and no eye. It is one test, not three,
    /// because each would be mispredicted; `black_box` keeps the compiler from splitting it again.
    #[inline(always)]
    fn may_fill(&self, cell: Cell) -> bool {
        let Turn { colour, ko, .. } = self.turn;
        let sides = self.chains.breathing_sides(cell, colour);
        let sides = select_unpredictable(self.chains.ring(cell).is_eye(colour), 0, sides);
        black_box(select_unpredictable(cell == ko, 0, sides)) != 0
    }

    /// Plays a legal stone.
    #[inline(always)]
    pub fn play(&mut self, cell: Cell) {
        const CHUNK: usize = 16;
        let is_here = |&listed: &u16| listed == cell as u16;
        let mut chunks = self.empties.0.as_chunks::<CHUNK>().0.iter();
        let chunk = chunks.position(|chunk| chunk.iter().fold(false, |any, listed| any | is_here(listed)));
        let first = chunk.unwrap_or_default() * CHUNK;
        let matches =
            (0..CHUNK).fold(0u32, |bits, i| bits | u32::from(is_here(&self.empties[first + i])) << i);
        self.play_listed(cell, first + matches.trailing_zeros() as usize);
    }

    #[inline(always)]
    fn play_listed(&mut self, cell: Cell, place: usize) {
        let Turn { colour, recent: [last, _], .. } = self.turn;
        let before = self.empty_count - 1;
        self.empties[place] = self.empties[before];
        let (mut count, mut captured) = (before, NOWHERE);
        let ko = self.chains.play(cell, colour, |stone| {
            self.empties[count] = stone as u16;
            count += 1;
            captured = stone;
        });
        self.stone_lead += sign(colour) * (1 + count - before) as i32;
        (self.empty_count, self.captured) = (count, captured);
        self.turn = Turn { colour: other(colour), ko, recent: [cell, last] };
    }

    #[inline(always)]
    pub fn pass(&mut self) {
        self.captured = NOWHERE;
        self.turn =
            Turn { colour: other(self.turn.colour), ko: NOWHERE, recent: [NOWHERE, self.turn.recent[0]] };
    }

    /// Calls `step`, which plays a stone and returns `true` or leaves it to pass, until both sides
    /// have passed. Returns the number of moves.
    #[inline(always)]
    pub fn finish(&mut self, mut step: impl FnMut(&mut Self) -> bool) -> usize {
        let mut has_passed = false;
        for moves in 1..self.move_limit() {
            if step(self) {
                has_passed = false;
            } else if has_passed {
                return moves;
            } else {
                has_passed = true;
                self.pass();
            }
        }
        self.move_limit()
    }

    /// Plays one of the legal stones that fill no eye of their own, each as likely as any other.
    #[inline(always)]
    pub fn play_uniformly(&mut self, rng: &mut Rng) -> bool {
        let choice = self.sample(
            rng,
            #[inline(always)]
            |rollout, cell, place| {
                (rollout.chains.ring(cell).empty() != 0 || rollout.may_fill(cell)).then_some((cell, place))
            },
        );
        let Some((cell, place)) = choice else { return false };
        self.play_listed(cell, place);
        true
    }

    /// Who has `cell` at the end: 1 for Black, -1 for White and 0 for neither.
    #[inline(always)]
    pub fn owner(&self, cell: Cell) -> i32 {
        match self.chains.colour(cell) {
            EMPTY => self.eye_owner(cell),
            stone @ (BLACK | WHITE) => sign(stone),
            _ => 0,
        }
    }

    #[inline(always)]
    fn eye_owner(&self, cell: Cell) -> i32 {
        let ring = self.chains.ring(cell);
        i32::from(ring.is_surrounded(BLACK)) - i32::from(ring.is_surrounded(WHITE))
    }

    /// Black's stones and eyes less White's.
    #[inline(always)]
    pub fn area_lead(&self) -> i32 {
        self.stone_lead
            + (0..self.empty_count).map(|place| self.eye_owner(self.empties[place].into())).sum::<i32>()
    }
}
