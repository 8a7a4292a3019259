//! Positions with known right moves, and who finds them.

mod file;
mod run;

use gamebench_core::host::AnyMove;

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
    /// The moves that lead to it.
    pub moves: Vec<AnyMove>,
    /// Every move that solves it.
    pub right_moves: Vec<AnyMove>,
    /// The length of the shortest forced win, if the file gives it.
    pub plies: Option<u32>,
}

impl Case {
    /// Whether `mv` solves it.
    pub fn accepts(&self, mv: AnyMove) -> bool {
        self.right_moves.contains(&mv)
    }
}
