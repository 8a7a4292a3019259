//! Positions with known right moves, and who finds them.

mod file;
mod run;
mod table;

use gamebench_core::host::AnyMove;
use gamebench_core::rules::MoveListError;
use gamebench_core::{AnyBoard, Position};

pub use run::{Attempt, EngineAttempts, SuiteResults, SuiteRunner};

/// Positions of one game with their right moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Suite {
    /// The positions.
    pub cases: Vec<Case>,
}

/// One position of a [`Suite`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Its name in the file, or else `line N`.
    pub name: String,
    /// Its line in the file, from 1.
    pub line: usize,
    /// The moves that lead to it, or `fen TEXT`.
    pub position: String,
    /// Every move that solves it. If there is none, any move does that is not wrong.
    pub right_moves: Vec<AnyMove>,
    /// The moves to avoid.
    pub wrong_moves: Vec<AnyMove>,
    /// The length of the shortest forced win, if the file gives it.
    pub plies: Option<u32>,
}

impl Case {
    /// Whether `mv` solves it.
    pub fn accepts(&self, mv: AnyMove) -> bool {
        (self.right_moves.is_empty() || self.right_moves.contains(&mv)) && !self.wrong_moves.contains(&mv)
    }

    /// Its position in the game that begins with `start`.
    ///
    /// # Errors
    ///
    /// If it is a case of another game.
    pub fn play(&self, start: &AnyBoard) -> Result<Position<AnyBoard>, MoveListError> {
        Position::parse(start.clone(), &self.position)
    }
}
