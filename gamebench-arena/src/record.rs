//! A finished game, as one line of a log holds it.

use std::fmt;
use std::ops::AddAssign;

use gamebench_core::rules::PositionError;
use gamebench_core::{AnyBoard, Notation, Outcome, Player};
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::digest::Digest;
use crate::openings::digest;

/// A finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The game's name.
    pub game: SmolStr,
    /// Its budget in a sweep, such as `100 nodes`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<SmolStr>,
    /// The number of its opening, from 0.
    pub pair: u32,
    /// The engine that played `First`.
    pub first: SmolStr,
    /// The engine that played `Second`.
    pub second: SmolStr,
    /// The position before the first move, as text, unless it is the game's usual start.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    /// Every move, the opening included.
    pub moves: Vec<SmolStr>,
    /// How many of the moves are the opening.
    #[serde(default)]
    pub opening: usize,
    /// Who won.
    #[serde(with = "outcome")]
    pub result: Outcome,
    /// Why the game ended.
    pub reason: Reason,
    /// The particulars of a fault, or how the game itself describes its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// What each side spent, by [`Player::index`].
    #[serde(default)]
    pub cost: [Cost; 2],
}

impl GameRecord {
    pub(crate) fn opening_digest(&self) -> u64 {
        digest(self.fen.as_deref(), self.moves.iter().take(self.opening).map(SmolStr::as_str))
    }

    /// Equal for games that went alike.
    pub(crate) fn course(&self) -> u32 {
        Digest::new().texts(self.moves.iter().map(SmolStr::as_str)).text(self.result.name()).finish() as u32
    }

    /// The position after the first `plies`, as a move list or a `fen`.
    pub(crate) fn position(&self, plies: usize) -> String {
        let moves = self.moves[..plies.min(self.moves.len())].join(" ");
        self.fen.as_ref().map_or_else(|| moves.clone(), |fen| format!("fen {fen} moves {moves}"))
    }

    /// The board before the first move, in the game that begins with `usual`.
    pub(crate) fn start(&self, usual: &AnyBoard) -> Result<AnyBoard, PositionError> {
        self.fen.as_ref().map_or_else(|| Ok(usual.clone()), |fen| usual.parse_position(fen))
    }
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// By the rules of the game.
    Rules,
    /// The loser resigned.
    Resignation,
    /// It was drawn at [`Rules::max_plies`](crate::Rules::max_plies).
    MoveLimit,
    /// The loser's code panicked.
    Panic,
    /// The loser's process ended.
    Crash,
    /// The loser gave no answer.
    Hang,
    /// The loser took more time than it had.
    Overrun,
    /// The loser chose a move that the rules refuse.
    IllegalMove,
    /// The loser broke its protocol.
    Protocol,
    /// The loser reported some other failure.
    Error,
}

impl Reason {
    /// Whether the loser forfeited the game.
    pub fn is_fault(self) -> bool {
        !matches!(self, Self::Rules | Self::Resignation | Self::MoveLimit)
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// What an engine spent on its moves, in total.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// The moves that it chose.
    pub moves: u64,
    /// The nodes that it reported.
    pub nodes: u64,
    /// The sum of the depths that it reported.
    pub depth: u64,
    /// The time on the referee's clock.
    pub seconds: f64,
    /// The processor time. It is known for an engine that runs on one thread of this program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cpu_seconds: Option<f64>,
}

impl Cost {
    /// The mean of `total` for a move, if there was one.
    pub fn per_move(&self, total: f64) -> Option<f64> {
        (self.moves > 0).then(|| total / self.moves as f64)
    }

    /// The mean processor time for a move or, where that is not known, the time on the clock.
    pub(crate) fn time_per_move(&self) -> Option<f64> {
        self.per_move(self.cpu_seconds.unwrap_or(self.seconds))
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        self.cpu_seconds = match (self.moves, other.moves) {
            (0, _) => other.cpu_seconds,
            (_, 0) => self.cpu_seconds,
            _ => self.cpu_seconds.zip(other.cpu_seconds).map(|(a, b)| a + b),
        };
        self.moves = self.moves.saturating_add(other.moves);
        self.nodes = self.nodes.saturating_add(other.nodes);
        self.depth = self.depth.saturating_add(other.depth);
        self.seconds += other.seconds;
    }
}

/// What `player` gets from a game: 0, 1 or 2.
pub(crate) fn half_points(outcome: Outcome, player: Player) -> usize {
    match outcome {
        Outcome::Win(winner) => 2 * usize::from(winner == player),
        Outcome::Draw => 1,
    }
}

mod outcome {
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::{Deserialize, Outcome, Player, SmolStr};

    pub fn serialize<S: Serializer>(outcome: &Outcome, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(outcome.name())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
        let name = SmolStr::deserialize(deserializer)?;
        let outcomes = [Outcome::Win(Player::First), Outcome::Win(Player::Second), Outcome::Draw];
        let found = outcomes.into_iter().find(|outcome| outcome.name() == name);
        found.ok_or_else(|| Error::unknown_variant(&name, &["first", "second", "draw"]))
    }
}
