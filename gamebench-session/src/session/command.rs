//! What a person can ask of a session.

use std::collections::BTreeMap;

use gamebench_core::host::Options;
use serde::Deserialize;

use super::Seat;
use crate::GameId;

/// The page sends these as JSON, so none of them may name a file or a program.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Command {
    /// A move, in the game's notation.
    Play(String),
    /// A click on the cell with this action: a move, part of one, or a correction of the count.
    Choose(String),
    /// Gives up for the person who plays.
    Resign,
    /// Goes back to before a person's last move in the position shown. From the end, that takes it back.
    Undo,
    /// Reverses an undo.
    Redo,
    /// Shows the position after this many turns, and leaves the game as it is.
    GoTo(usize),
    /// As `GoTo`, counted from the position shown when it arrives.
    Step(isize),
    /// Shows the node with this index, and follows the variation through it.
    Follow(usize),
    /// Follows the next of the variations at the position shown.
    NextVariation,
    /// Follows the main line again.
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
    /// Suggests a move.
    Hint,
    /// Switches live analysis on or off.
    Analyse(bool),
    /// Searches every position of the line for the thinking time.
    FindMistakes(bool),
    /// Chooses who plays.
    Seats([Seat; 2]),
    /// Gives each player the other side.
    SwapSides,
    /// Sets the thinking time to one of [`SECONDS`](super::SECONDS).
    Seconds(f64),
    /// Begins another game.
    NewGame {
        /// Which one.
        #[serde(flatten)]
        choice: GameChoice,
        /// Who plays it.
        seats: [Seat; 2],
    },
    /// Begins a game with the same settings and players.
    Rematch,
    /// Goes on with an earlier game.
    Reopen(GameId),
    /// Deletes an earlier game.
    Forget(GameId),
    /// Puts the suite's position with this index on the board.
    ShowCase(usize),
    /// As `ShowCase`, counted from the last one shown.
    StepCase(isize),
    /// Starts or stops the engine on the suite.
    RunSuite(bool),
    /// Puts the suite away.
    CloseSuite,
}

/// A game and the options chosen for it.
#[derive(Clone, Debug, Deserialize)]
pub struct GameChoice {
    /// The game's name.
    pub game: String,
    options: BTreeMap<String, String>,
}

impl GameChoice {
    /// Its options.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        self.options.iter().for_each(|(key, value)| options.set(key, value));
        options
    }
}
