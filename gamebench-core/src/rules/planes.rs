//! A position as bit planes over a grid, and the symmetries of the rules.

use super::board::Board;
use super::layout::Layout;
use crate::player::Player;

/// A game that gives its position as bit planes, which is all that a learner needs to know of it.
///
/// Moves need no description: a move is the bits that it changes. The side to move is recorded too, so
/// passes and extra turns need no plane. [`check_planes`](crate::testkit::check_planes) checks an `impl`.
///
/// ```
/// use gamebench_core::rules::{BitPlanes, Layout, Planes, Symmetry};
/// use gamebench_core::{Board, MoveList, Player};
///
/// /// The players fill a board of 3 by 3, and whoever has the centre wins.
/// #[derive(Clone, Default)]
/// struct Centre([u16; 2]);
/// # impl Board for Centre {
/// #     type Move = u8;
/// #     fn next_player(&self) -> Player { Player::BOTH[(self.0[0] | self.0[1]).count_ones() as usize % 2] }
/// #     fn valid_moves(&self) -> MoveList<u8> { (0..9).filter(|c| (self.0[0] | self.0[1]) >> c & 1 == 0).collect() }
/// #     fn do_move(&mut self, cell: u8) { self.0[self.next_player().index()] |= 1 << cell }
/// #     fn undo_move(&mut self, cell: u8) { self.0 = self.0.map(|stones| stones & !(1 << cell)) }
/// #     fn is_end_position(&self) -> bool { self.0[0] | self.0[1] == 511 }
/// #     fn winner(&self) -> Option<Player> { self.is_end_position().then(|| Player::BOTH[usize::from(self.0[1] >> 4 & 1)]) }
/// # }
///
/// impl Planes for Centre {
///     fn layout(&self) -> Layout {
///         Layout::new(3, 3, 1).symmetric(&Symmetry::SQUARE).symmetric(&[Symmetry::SWAP_PLAYERS])
///     }
///     fn planes(&self, planes: &mut BitPlanes) {
///         for player in Player::BOTH {
///             planes.own(player, 0).set_bits(self.0[player.index()]);
///         }
///     }
/// }
///
/// gamebench_core::testkit::check_planes(&Centre::default());
/// ```
pub trait Planes: Board {
    /// The grid, the planes and the symmetries. They stay the same throughout a game.
    fn layout(&self) -> Layout;

    /// Sets the bits of this position in `planes`, which start empty.
    fn planes(&self, planes: &mut BitPlanes);

    /// A shortcut for a game whose moves or planes are slow to make. It turns `planes` from this position's
    /// into those after `mv`, and returns who moves then. With `None` it changes nothing, and `mv` is played.
    #[inline(always)]
    fn planes_after(&self, _mv: Self::Move, _planes: &mut BitPlanes) -> Option<Player> {
        None
    }

    /// Marks what follows from the position but is hard to see from near by, such as the cells that a player
    /// attacks. A network learns sooner with these, and pays for them at every node. They are the
    /// [`own`](BitPlanes::own) planes of `hints`, for as many kinds as [`Layout::with_hints`] has declared.
    #[inline(always)]
    fn hints(&self, _hints: &mut BitPlanes) {}
}

/// The planes of one position, for a game to fill.
pub struct BitPlanes<'a> {
    layout: &'a Layout,
    words: &'a mut [u64],
}

impl BitPlanes<'_> {
    /// The plane of `player`'s pieces of this kind.
    ///
    /// # Panics
    ///
    /// If the layout has no such kind.
    #[inline(always)]
    pub fn own(&mut self, player: Player, kind: usize) -> Plane<'_> {
        assert!(kind < self.layout.kinds(), "the layout has too few kinds of piece");
        self.plane(2 * kind + player.index())
    }

    /// One of the planes that belong to neither player.
    ///
    /// # Panics
    ///
    /// If the layout has no such plane.
    #[inline(always)]
    pub fn shared(&mut self, index: usize) -> Plane<'_> {
        let plane = 2 * self.layout.kinds() + index;
        assert!(plane < self.layout.planes(), "the layout has too few shared planes");
        self.plane(plane)
    }

    /// Records a count, such as the seeds in a pit, by setting the cell in the first `count` of `player`'s
    /// planes. Counts above the number of kinds look alike.
    #[inline(always)]
    pub fn count(&mut self, player: Player, x: usize, y: usize, count: usize) {
        for kind in 0..count.min(self.layout.kinds()) {
            self.own(player, kind).set(x, y);
        }
    }

    /// Sets or clears one of `player`'s flags.
    ///
    /// # Panics
    ///
    /// If the layout has no such flag.
    #[inline(always)]
    pub fn flag(&mut self, player: Player, flag: usize, is_set: bool) {
        assert!(flag < self.layout.flags(), "the layout has too few flags");
        let (word, place) = (&mut self.words[self.words.len() - 1], 2 + 2 * flag + player.index());
        *word = *word & !(1 << place) | u64::from(is_set) << place;
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    #[inline(always)]
    fn plane(&mut self, plane: usize) -> Plane<'_> {
        let length = self.layout.mask().len();
        Plane { layout: self.layout, words: &mut self.words[plane * length..][..length] }
    }
}

/// One bit for each cell. What lies outside the grid is ignored.
pub struct Plane<'a> {
    layout: &'a Layout,
    words: &'a mut [u64],
}

impl Plane<'_> {
    /// Sets the cell in column `x` and row `y`.
    #[inline(always)]
    pub fn set(&mut self, x: usize, y: usize) {
        if let Some(bit) = self.layout.bit(x, y) {
            self.words[bit / 64] |= 1 << (bit % 64);
        }
    }

    /// Clears that cell.
    #[inline(always)]
    pub fn clear(&mut self, x: usize, y: usize) {
        if let Some(bit) = self.layout.bit(x, y) {
            self.words[bit / 64] &= !(1 << (bit % 64));
        }
    }

    /// Replaces the first 128 bits with a bitboard, whose cells are [numbered](Layout::numbered) as the
    /// layout says.
    #[inline(always)]
    pub fn set_bits(&mut self, bits: impl Into<u128>) {
        let bits = bits.into();
        self.set_words(&[bits as u64, (bits >> 64) as u64]);
    }

    /// As [`set_bits`](Self::set_bits), for a bitboard of any length with its lowest word first.
    #[inline(always)]
    pub fn set_words(&mut self, words: &[u64]) {
        for ((word, new), mask) in self.words.iter_mut().zip(words).zip(self.layout.mask()) {
            *word = new & mask;
        }
    }
}

impl Layout {
    /// Replaces `words` with [those](Self::words) of `board`.
    #[inline(always)]
    pub fn encode(&self, board: &impl Planes, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.words(), 0);
        self.fill(board, words);
    }

    /// As [`encode`](Self::encode), for the hints. This must be the layout [of those](Self::of_hints).
    #[inline(always)]
    pub fn encode_hints(&self, board: &impl Planes, words: &mut Vec<u64>) {
        words.clear();
        words.resize(self.words(), 0);
        if self.kinds() > 0 {
            board.hints(&mut BitPlanes { layout: self, words });
        }
    }

    /// Replaces `words` with those of the position after each of `moves`, which must be legal. `before` holds those of
    /// `board`.
    pub fn encode_after<B: Planes>(
        &self,
        board: &B,
        before: &[u64],
        moves: &[B::Move],
        words: &mut Vec<u64>,
    ) {
        let (length, mut copy) = (self.words(), None);
        // A few long copies are much faster than one for each move.
        words.clear();
        words.extend_from_slice(before);
        while words.len() < length * moves.len() {
            words.extend_from_within(..words.len().min(length * moves.len() - words.len()));
        }
        words.truncate(length * moves.len());
        for (&mv, words) in moves.iter().zip(words.chunks_exact_mut(length)) {
            // A game that has left one move to us is likely to leave them all, so it is not asked again.
            if copy.is_none()
                && let Some(next) = board.planes_after(mv, &mut BitPlanes { layout: self, words })
            {
                words[length - 1] = words[length - 1] & !1 | next.index() as u64;
                continue;
            }
            words.fill(0);
            let board = copy.get_or_insert_with(|| board.clone());
            board.do_move(mv);
            self.fill(board, words);
            board.undo_move(mv);
        }
    }

    #[inline(always)]
    fn fill(&self, board: &impl Planes, words: &mut [u64]) {
        board.planes(&mut BitPlanes { layout: self, words });
        words[words.len() - 1] |= board.next_player().index() as u64;
    }
}
