//! What a person can ask of a session.

use std::collections::BTreeMap;

use gamebench_core::host::Options;
use serde::Deserialize;

use super::Seat;

/// The page sends these as JSON, so none of them may name a file or a program.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Play(String),
    /// A click on the cell with this action: a move, part of one, or a correction of the count.
    Choose(String),
    Resign,
    /// Takes back a person's last move, and the engine's replies to it.
    Undo,
    Redo,
    /// Shows the position after this many turns, and leaves the game as it is.
    GoTo(usize),
    /// Holds the engines until `Continue` or a person's move.
    Pause,
    /// Lets the engines play on from the position shown.
    Continue,
    /// Marks the chain on this point as dead or alive.
    ToggleDead(String),
    /// Goes on with a game that is being counted.
    Resume,
    Hint,
    Analyse(bool),
    Seats([Seat; 2]),
    Seconds(f64),
    NewGame {
        #[serde(flatten)]
        choice: GameChoice,
        seats: [Seat; 2],
    },
    Rematch,
    ShowCase(usize),
    RunSuite(bool),
    CloseSuite,
}

/// A game and the options chosen for it.
#[derive(Clone, Debug, Deserialize)]
pub struct GameChoice {
    pub game: String,
    options: BTreeMap<String, String>,
}

impl GameChoice {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        self.options.iter().for_each(|(key, value)| options.set(key, value));
        options
    }
}
