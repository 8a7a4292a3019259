//! Why an engine gave no answer.

use thiserror::Error;

use crate::value::Value;

/// Why an engine gave no answer.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineError {
    /// There is no move to choose.
    #[error("the game is over")]
    GameOver,
    /// Chance moves next. Play a [`roll`](crate::rules::roll) first.
    #[error("chance moves next, so there is nothing to choose until the roll is played")]
    RollDue,
    /// The game's code is at fault.
    #[error("the game breaks the Board contract: {0}")]
    Contract(#[from] ContractError),
    /// A setting is out of range, or the engine cannot play this game or position.
    #[error("{0}")]
    Unsupported(String),
    /// The system refused memory or a thread.
    #[error("{0}")]
    Resources(String),
    /// A solve met a line that does not end.
    #[error(
        "a line is longer than {} plies: a game that can go on forever has no exact score",
        crate::value::MAX_PLY
    )]
    Endless,
    /// A solve reached its limit or was stopped before it knew the score.
    #[error("stopped with the score known to be from {lower} to {upper}")]
    Unsolved {
        /// The score is at least this, for the side to move.
        lower: Value,
        /// The score is at most this.
        upper: Value,
    },
    /// An outside program could not be started, or ended.
    #[error("crashed: {0}")]
    Crashed(String),
    /// An outside program did not answer in time.
    #[error("no answer: {0}")]
    Unresponsive(String),
    /// An outside program answered with a move that the rules refuse.
    #[error("illegal move: {0}")]
    IllegalMove(String),
    /// An outside program answered with something that its protocol does not allow.
    #[error("protocol error: {0}")]
    Protocol(String),
}

/// A promise of [`Board`](crate::Board) that a game did not keep.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum ContractError {
    /// `valid_moves` was empty although `is_end_position` was false.
    #[error("an unfinished position has no valid move; end the game there or offer a pass")]
    NoMoves,
    /// A position had `chances` although `HAS_CHANCE` was false.
    #[error("a position has chances, but HAS_CHANCE is false")]
    UndeclaredChance,
    /// A key was wider than declared.
    #[error("a key uses more than KEY_BITS bits")]
    KeyTooWide,
    /// A score was larger than declared.
    #[error("a final score or a score bound is beyond MAX_SCORE")]
    ScoreOutOfRange,
    /// A move's index was larger than declared.
    #[error("move_index is not below MOVE_INDICES")]
    MoveIndexOutOfRange,
}
