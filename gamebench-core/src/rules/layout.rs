//! The shape of a game's bit planes, and its symmetries.

use std::fmt;

use thiserror::Error;

use crate::player::Player;

/// The most cells that all planes may have together, and the most bits that they may spread over.
const MAX_CELLS: usize = 1 << 14;
const MAX_BITS: usize = 1 << 16;
/// Both players' flags share a word with the side to move.
const MAX_FLAGS: usize = 31;

/// A change of the position under which the rules stay the same. The start need not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    swaps_players: bool,
    /// This comes before the flips.
    transposes: bool,
    flips_y: bool,
    flips_x: bool,
}

impl Symmetry {
    /// No change.
    pub const IDENTITY: Self =
        Self { swaps_players: false, transposes: false, flips_y: false, flips_x: false };
    /// Left and right change places.
    pub const FLIP_X: Self = Self { flips_x: true, ..Self::IDENTITY };
    /// Top and bottom change places.
    pub const FLIP_Y: Self = Self { flips_y: true, ..Self::IDENTITY };
    /// Both flips, which turn the board by 180 degrees.
    pub const HALF_TURN: Self = Self::FLIP_X.then(Self::FLIP_Y);
    /// Rows and columns change places.
    pub const TRANSPOSE: Self = Self { transposes: true, ..Self::IDENTITY };
    /// The players exchange their planes, the turn and the result.
    pub const SWAP_PLAYERS: Self = Self { swaps_players: true, ..Self::IDENTITY };
    /// What generates all eight symmetries of a square.
    pub const SQUARE: [Self; 2] = [Self::FLIP_X, Self::TRANSPOSE];

    /// This change followed by `next`, as one: `FLIP_Y.then(SWAP_PLAYERS)` in chess.
    #[must_use]
    pub const fn then(self, next: Self) -> Self {
        let (x, y) =
            if next.transposes { (self.flips_y, self.flips_x) } else { (self.flips_x, self.flips_y) };
        Self {
            swaps_players: self.swaps_players ^ next.swaps_players,
            transposes: self.transposes ^ next.transposes,
            flips_y: y ^ next.flips_y,
            flips_x: x ^ next.flips_x,
        }
    }

    /// Whether the players change places.
    pub fn swaps_players(self) -> bool {
        self.swaps_players
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            (self.transposes, "TRANSPOSE"),
            (self.flips_x, "FLIP_X"),
            (self.flips_y, "FLIP_Y"),
            (self.swaps_players, "SWAP_PLAYERS"),
        ];
        let names: Vec<_> = parts.iter().filter(|part| part.0).map(|part| part.1).collect();
        f.pad(&if names.is_empty() { "IDENTITY".into() } else { names.join("+") })
    }
}

/// A cell of one plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature {
    /// `2 * kind + player.index()` for a player's plane. The shared planes follow those.
    pub plane: usize,
    /// The column.
    pub x: usize,
    /// The row.
    pub y: usize,
}

/// Why a [`Layout`] cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayoutError {
    /// It has no cell, or too many.
    #[error(
        "the planes must have 1 to {MAX_CELLS} cells in all, within {MAX_BITS} bits, and at most {MAX_FLAGS} flags"
    )]
    Size,
    /// Its numbering is ambiguous.
    #[error("two cells are both numbered {0}")]
    SharedBit(usize),
    /// A symmetry takes a cell off the grid.
    #[error("{0} does not map the grid onto itself")]
    Symmetry(Symmetry),
}

/// The grid that a game's [`Planes`](super::Planes) lie over, how many there are, and the symmetries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    width: usize,
    height: usize,
    kinds: usize,
    shared: usize,
    flags: usize,
    hints: usize,
    /// The bit of each cell, row by row.
    bits: Vec<Option<u16>>,
    /// The bits of a plane that stand for a cell, in at least one word.
    mask: Vec<u64>,
    symmetries: Vec<Symmetry>,
}

impl Layout {
    /// A grid on which each player has `kinds` of piece, with a plane for each. The cell in column `x` and
    /// row `y` is bit `width * y + x`.
    pub fn new(width: usize, height: usize, kinds: usize) -> Self {
        let (bits, mask, symmetries) = (Vec::new(), Vec::new(), vec![Symmetry::IDENTITY]);
        Self { width, height, kinds, shared: 0, flags: 0, hints: 0, bits, mask, symmetries }
            .numbered(|x, y| Some(width * y + x))
    }

    /// Adds planes that belong to neither player, such as the blocked cells.
    #[must_use]
    pub fn with_shared(self, planes: usize) -> Self {
        Self { shared: planes, ..self }
    }

    /// Gives each player up to 31 flags, for what lies on no cell: a right to castle, or pieces in hand.
    #[must_use]
    pub fn with_flags(self, flags: usize) -> Self {
        Self { flags, ..self }
    }

    /// Gives each player so many planes of [hints](super::Planes::hints).
    #[must_use]
    pub fn with_hints(self, kinds: usize) -> Self {
        Self { hints: kinds, ..self }
    }

    /// The layout of the hints: the same grid, with a kind for each hint and nothing else.
    #[must_use]
    pub fn of_hints(&self) -> Self {
        Self { kinds: self.hints, shared: 0, flags: 0, hints: 0, ..self.clone() }
    }

    /// Numbers the cells as the game's own bitboards do. `None` is a cell that is never used.
    #[must_use]
    pub fn numbered(mut self, bit: impl Fn(usize, usize) -> Option<usize>) -> Self {
        let cells = Some(self.width.saturating_mul(self.height)).filter(|&cells| cells <= MAX_CELLS);
        let number = |cell| bit(cell % self.width, cell / self.width).map(|bit| bit.min(MAX_BITS - 1) as u16);
        self.bits = (0..cells.unwrap_or(0)).map(number).collect();
        self.mask = vec![0; self.bits.iter().flatten().max().map_or(0, |&bit| usize::from(bit) / 64) + 1];
        self.bits.iter().flatten().for_each(|&bit| self.mask[usize::from(bit) / 64] |= 1 << (bit % 64));
        self
    }

    /// Adds symmetries, and with them all their combinations.
    #[must_use]
    pub fn symmetric(mut self, symmetries: &[Symmetry]) -> Self {
        self.symmetries.extend(symmetries);
        loop {
            let known = &self.symmetries;
            let mut all: Vec<_> = known.iter().flat_map(|a| known.iter().map(|&b| a.then(b))).collect();
            all.sort_unstable();
            all.dedup();
            if all == self.symmetries {
                return self;
            }
            self.symmetries = all;
        }
    }

    /// This layout, if it can be used.
    ///
    /// # Errors
    ///
    /// If it is empty or too large, two cells share a bit, or a symmetry does not fit the grid.
    pub fn check(self) -> Result<Self, LayoutError> {
        let planes = self.planes().saturating_add(self.hints.saturating_mul(2));
        let is_too_large = planes.saturating_mul(self.bits.len()) > MAX_CELLS
            || (planes * self.mask.len() + 1) * 64 > MAX_BITS
            || self.flags > MAX_FLAGS;
        if self.planes() == 0 || self.bits.is_empty() || is_too_large {
            return Err(LayoutError::Size);
        }
        let mut bits: Vec<_> = self.bits.iter().flatten().collect();
        bits.sort_unstable();
        if let Some(pair) = bits.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(LayoutError::SharedBit((*pair[0]).into()));
        }
        let fits = |symmetry: Symmetry| {
            (self.width == self.height || !symmetry.transposes)
                && self.features().all(|(_, feature)| self.place(self.image(symmetry, feature)).is_some())
        };
        match self.symmetries.iter().find(|&&symmetry| !fits(symmetry)) {
            Some(&symmetry) => Err(LayoutError::Symmetry(symmetry)),
            None => Ok(self),
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of planes that each player has.
    #[inline(always)]
    pub fn kinds(&self) -> usize {
        self.kinds
    }

    /// The number of all planes.
    #[inline(always)]
    pub fn planes(&self) -> usize {
        self.kinds.saturating_mul(2).saturating_add(self.shared)
    }

    /// The number of flags that each player has.
    #[inline(always)]
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// Every symmetry: the identity first, and those that swap the players last.
    pub fn symmetries(&self) -> &[Symmetry] {
        &self.symmetries
    }

    /// The length of an [encoded](Self::encode) position: the planes one after another, and then a word with
    /// the side to move in bit 0 and the flags from bit 2, the players' in turn.
    #[inline(always)]
    pub fn words(&self) -> usize {
        self.planes() * self.mask.len() + 1
    }

    /// The side to move in an encoded position.
    #[inline(always)]
    pub fn next_player(words: &[u64]) -> Player {
        Player::BOTH[words.last().map_or(0, |word| word & 1) as usize]
    }

    /// Whether `player` has this flag in an encoded position.
    pub fn has_flag(words: &[u64], player: Player, flag: usize) -> bool {
        flag < MAX_FLAGS && words.last().is_some_and(|word| word >> (2 + 2 * flag + player.index()) & 1 == 1)
    }

    /// The words of one plane in an encoded position.
    ///
    /// # Panics
    ///
    /// If `words` has no such plane.
    #[inline(always)]
    pub fn plane<'a>(&self, words: &'a [u64], plane: usize) -> &'a [u64] {
        &words[plane * self.mask.len()..][..self.mask.len()]
    }

    /// Every cell of every plane, with its place in an encoded position: bit `place % 64` of word `place / 64`.
    pub fn features(&self) -> impl Iterator<Item = (usize, Feature)> + use<'_> {
        let all = (0..self.planes()).flat_map(move |plane| {
            (0..self.bits.len()).map(move |cell| Feature {
                plane,
                x: cell % self.width,
                y: cell / self.width,
            })
        });
        all.filter_map(|feature| Some((self.place(feature)?, feature)))
    }

    /// Where one of the layout's symmetries takes one of its features.
    pub fn image(&self, symmetry: Symmetry, Feature { plane, x, y }: Feature) -> Feature {
        let (x, y) = if symmetry.transposes { (y, x) } else { (x, y) };
        Feature {
            plane: plane ^ usize::from(symmetry.swaps_players && plane < 2 * self.kinds),
            x: if symmetry.flips_x { self.width - 1 - x } else { x },
            y: if symmetry.flips_y { self.height - 1 - y } else { y },
        }
    }

    /// For each place in an encoded position, the place that one of the layout's symmetries takes it to.
    /// The side to move stays in its place.
    pub fn images(&self, symmetry: Symmetry) -> Vec<usize> {
        let mut images: Vec<usize> = (0..64 * self.words()).collect();
        for (place, feature) in self.features() {
            images[place] = self.place(self.image(symmetry, feature)).unwrap_or(place);
        }
        let flags = &mut images[64 * self.words() - 62..];
        flags.iter_mut().for_each(|place| *place ^= usize::from(symmetry.swaps_players));
        images
    }

    /// The place of a feature in an encoded position, unless its cell is not in use.
    pub fn place(&self, Feature { plane, x, y }: Feature) -> Option<usize> {
        Some(64 * self.mask.len() * plane + self.bit(x, y)?)
    }

    /// The bit of a cell within a plane, unless it is off the grid or not in use.
    #[inline(always)]
    pub fn bit(&self, x: usize, y: usize) -> Option<usize> {
        (x < self.width && y < self.height).then(|| *self.bits.get(self.width * y + x)?)?.map(usize::from)
    }

    #[inline(always)]
    pub(super) fn mask(&self) -> &[u64] {
        &self.mask
    }
}
