//! What is agreed before a game.

use gamebench_core::host::Point;
use thiserror::Error;

use crate::{Rules, handicap};

/// The longest side of a board that is played on: the columns run out of letters after it.
pub const MAX_SIZE: u8 = 25;

pub(crate) const MAX_KOMI: f64 = 1000.0;

/// The names of the columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Letters {
    /// `A` to `T` on 19x19, as everywhere in Go.
    #[default]
    WithoutI,
    /// `A` to `S` on 19x19.
    WithI,
}

impl Letters {
    /// `"a-t"` or `"a-s"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WithoutI => "a-t",
            Self::WithI => "a-s",
        }
    }

    pub(crate) const fn alphabet(self) -> &'static [u8] {
        match self {
            Self::WithoutI => b"ABCDEFGHJKLMNOPQRSTUVWXYZ",
            Self::WithI => b"ABCDEFGHIJKLMNOPQRSTUVWXY",
        }
    }
}

/// The board and the rules of a game. The default is an even game on 19x19 under Japanese rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The number of columns, from 2 to [`MAX_SIZE`].
    pub width: u8,
    /// The number of rows, from 2 to [`MAX_SIZE`].
    pub height: u8,
    /// The rules.
    pub rules: Rules,
    /// White's compensation. Without one it is the rules' usual komi.
    pub komi: Option<f64>,
    /// Black's stones on the star points, after which White opens. 1 only takes away the komi.
    pub handicap: u8,
    /// The names of the columns.
    pub letters: Letters,
}

impl Settings {
    /// An even game under Japanese rules on a board of `size` by `size`.
    pub const fn square(size: u8) -> Self {
        Self {
            width: size,
            height: size,
            rules: Rules::Japanese,
            komi: None,
            handicap: 0,
            letters: Letters::WithoutI,
        }
    }

    /// The komi given, or else the usual one.
    pub fn komi(&self) -> f64 {
        self.komi.unwrap_or(self.rules.usual_komi(self.handicap > 0))
    }

    pub(crate) fn check(&self) -> Result<(), GoError> {
        if ![self.width, self.height].iter().all(|side| (2..=MAX_SIZE).contains(side)) {
            return Err(GoError::Size);
        }
        if !(-MAX_KOMI..=MAX_KOMI).contains(&self.komi()) {
            return Err(GoError::Komi);
        }
        let most = handicap::most(self.width, self.height);
        if self.handicap > most { Err(GoError::Handicap { most }) } else { Ok(()) }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::square(19)
    }
}

/// Why a board cannot be set up or counted as asked.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoError {
    /// A side is too short or too long to play on.
    #[error("each side of the board must have 2 to {MAX_SIZE} lines")]
    Size,
    /// The text names no rule set.
    #[error("the rules must be japanese, chinese, aga, nz, tromp-taylor or in KataGo's notation")]
    Rules,
    /// The komi is not a number of a sensible size.
    #[error("the komi must be from -{MAX_KOMI} to {MAX_KOMI}")]
    Komi,
    /// The board has too few star points for the handicap.
    #[error("the largest handicap on this board is {most}")]
    Handicap {
        /// The largest handicap that fits.
        most: u8,
    },
    /// A point that was called dead holds no stone.
    #[error("there is no stone in column {}, row {} from the top", .0.x as u16 + 1, .0.y as u16 + 1)]
    NoStone(Point),
    /// Dead stones are settled only after two passes.
    #[error("the game has not been ended by two passes")]
    NotCounting,
    /// A diagram is too large for its dead stones to be estimated.
    #[error("dead stones are estimated on boards of up to about 30x30 points")]
    TooLarge,
}
