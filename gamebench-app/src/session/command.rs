//! What a person can ask of a session.

use std::collections::BTreeMap;

use gamebench_core::host::Options;
use serde::Deserialize;

use super::Seat;
use super::earlier::GameId;

/// The page sends these as JSON, so none of them may name a file or a program.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    Play(String),
    /// A click on the cell with this action: a move, part of one, or a correction of the count.
    Choose(String),
    Resign,
    /// Goes back to before a person's last move in the position shown. From the end, that takes it back.
    Undo,
    Redo,
    /// Shows the position after this many turns, and leaves the game as it is.
    GoTo(usize),
    /// As `GoTo`, counted from the position shown when it arrives.
    Step(isize),
    /// Shows the node with this index, and follows the variation through it.
    Follow(usize),
    NextVariation,
    MainLine,
    /// Makes the line followed the main line.
    Promote,
    /// Shows another game of a record that holds several.
    ShowPart(usize),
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
    /// Searches every position of the line for the thinking time.
    FindMistakes(bool),
    Seats([Seat; 2]),
    SwapSides,
    Seconds(f64),
    NewGame {
        #[serde(flatten)]
        choice: GameChoice,
        seats: [Seat; 2],
    },
    Rematch,
    Reopen(GameId),
    /// Deletes an earlier game.
    Forget(GameId),
    ShowCase(usize),
    StepCase(isize),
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
