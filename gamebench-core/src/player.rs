//! The two sides, and how a game ends.

use std::fmt;

use crate::value::Value;

/// One of the two sides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// The side that normally opens: Black in Gomoku and Go.
    #[default]
    First,
    /// The other side.
    Second,
}

impl Player {
    /// Both players, in the order of [`index`](Self::index).
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }

    /// 0 for `First` and 1 for `Second`.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// 1 for `First` and -1 for `Second`: turns a value for `First` into one for this player.
    #[inline]
    pub const fn sign(self) -> Value {
        1 - 2 * self as Value
    }

    /// `"first"` or `"second"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "first",
            Self::Second => "second",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The result of a finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has won.
    Win(Player),
    /// Nobody has won.
    Draw,
}

impl Outcome {
    /// `"first"`, `"second"` or `"draw"`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Win(player) => player.name(),
            Self::Draw => "draw",
        }
    }
}

impl From<Option<Player>> for Outcome {
    fn from(winner: Option<Player>) -> Self {
        winner.map_or(Self::Draw, Self::Win)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
