//! The six rule sets and their options.

use std::fmt;
use std::ops::RangeInclusive;

use gamebench_core::Player;
use gamebench_core::host::Point;
use thiserror::Error;

/// The sizes that a board may have.
pub const SIZES: RangeInclusive<u8> = 5..=20;

/// The captured pairs that win the game.
pub const PAIRS_TO_WIN: u8 = 5;

/// How far from the centre the tournament rule keeps Black's second stone.
pub(crate) const TOURNAMENT_DISTANCE: u8 = 3;

/// What wins, what captures and what is forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RuleSet {
    /// Five in a row that no capture breaks, or five pairs. No double three, no move into a capture.
    #[default]
    Captures,
    /// As `Captures`, but a stone may move into a capture, and a fifth capture answers a five.
    FortyTwo,
    /// Five in a row or five pairs. The first move is the centre.
    Pente,
    /// Five or more in a row.
    Freestyle,
    /// Exactly five in a row.
    Standard,
    /// Black needs exactly five, and may make no double three, double four or overline.
    Renju,
}

impl RuleSet {
    /// Every rule set, the default first.
    pub const ALL: [Self; 6] =
        [Self::Captures, Self::FortyTwo, Self::Pente, Self::Freestyle, Self::Standard, Self::Renju];

    /// Its name in `rules=`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Captures => "captures",
            Self::FortyTwo => "42",
            Self::Pente => "pente",
            Self::Freestyle => "freestyle",
            Self::Standard => "standard",
            Self::Renju => "renju",
        }
    }

    /// The size of its usual board.
    pub const fn default_size(self) -> u8 {
        if matches!(self, Self::Standard | Self::Renju) { 15 } else { 19 }
    }

    /// Whether flanked pairs are captured.
    #[inline]
    pub const fn has_captures(self) -> bool {
        matches!(self, Self::Captures | Self::FortyTwo | Self::Pente)
    }

    /// Whether a capture can answer a five. The same rule sets forbid both players a double three.
    #[inline]
    pub const fn has_breakable_fives(self) -> bool {
        matches!(self, Self::Captures | Self::FortyTwo)
    }

    /// Whether six in a row is no win for `player`.
    #[inline]
    pub const fn needs_exactly_five(self, player: Player) -> bool {
        matches!((self, player), (Self::Standard, _) | (Self::Renju, Player::First))
    }

    /// Whether `player` is bound by renju's fouls.
    #[inline]
    pub(crate) const fn has_fouls(self, player: Player) -> bool {
        matches!((self, player), (Self::Renju, Player::First))
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A rule set with its options.
///
/// ```
/// use gamebench_gomoku::{Gomoku, RuleSet, Rules};
///
/// assert!(Gomoku::new(Rules { size: 15, ..RuleSet::Freestyle.into() }).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    /// The rule set.
    pub set: RuleSet,
    /// The points along one side, within [`SIZES`].
    pub size: u8,
    /// Who moves first. `First` is Black either way.
    pub opens: Player,
    /// Pente's tournament rule: Black's second stone stays three or more points from the centre.
    pub tournament: bool,
}

/// Why some [`Rules`] do not go together.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum RulesError {
    /// The size is not within [`SIZES`].
    #[error("the size is {0}, not from {min} to {max}", min = SIZES.start(), max = SIZES.end())]
    Size(u8),
    /// White may not open under this rule set.
    #[error("Black always opens in {0}")]
    BlackOpens(RuleSet),
    /// The tournament rule is for Pente, on a board with room for it.
    #[error("the tournament rule needs rules=pente and a size of 7 or more")]
    Tournament,
}

impl Rules {
    pub(crate) fn check(self) -> Result<(), RulesError> {
        if !SIZES.contains(&self.size) {
            Err(RulesError::Size(self.size))
        } else if self.opens == Player::Second && matches!(self.set, RuleSet::Pente | RuleSet::Renju) {
            Err(RulesError::BlackOpens(self.set))
        } else if self.tournament && (self.set != RuleSet::Pente || self.size <= 2 * TOURNAMENT_DISTANCE) {
            Err(RulesError::Tournament)
        } else {
            Ok(())
        }
    }

    /// The middle of the board; with an even size, the lower right of the four middle points.
    pub const fn centre(self) -> Point {
        Point { x: self.size / 2, y: self.size / 2 }
    }

    /// Whether `point` is on the board.
    #[inline]
    pub const fn contains(self, point: Point) -> bool {
        point.x < self.size && point.y < self.size
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.size).flat_map(move |y| (0..self.size).map(move |x| Point { x, y }))
    }
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        Self { set, size: set.default_size(), opens: Player::First, tournament: false }
    }
}

impl Default for Rules {
    fn default() -> Self {
        RuleSet::default().into()
    }
}

/// What the players are called, by [`Player::index`].
pub(crate) const COLOURS: [&str; 2] = ["Black", "White"];
