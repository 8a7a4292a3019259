//! Checks that a game keeps the contract of [`Board`], by playing seeded random games.
//!
//! Call [`check_game`] in a test, or [`check_board`] while the game has no [`Notation`] and
//! [`Appearance`](crate::Appearance) yet. A failure reads like this:
//!
//! ```text
//! undoing the last move left the valid moves as [0, 1, 2], not [0, 1, 2, 3]
//!   moves: b1 a2 c1
//!   fix:   undo_move must restore everything that do_move changed, captures and the turn included
//! ```
//!
//! [`TestKit`] has the settings, checks other heuristics, and returns what it finds.

mod cursor;
mod endgame;
mod failure;
mod heuristics;
mod keys;
mod nim;
mod planes;
mod position;
mod session;
#[cfg(test)]
mod tests;
mod text;

pub use failure::{Failure, Rule};
use heuristics::Judge;
pub use nim::Nim;
pub use planes::{check_planes, try_planes};
use text::Presentation;

use crate::engines::{BoardValue, Heuristic};
use crate::host::Playable;
use crate::rules::Board;

#[cfg(doc)]
use crate::rules::Notation;

/// Checks the rules, the hooks, the notation and the look of the game that starts from `board`.
///
/// # Panics
///
/// With a short move list and what to fix, if the game breaks the contract.
#[track_caller]
pub fn check_game<B: Playable>(board: &B) -> Report {
    TestKit::for_game(board.clone()).assert()
}

/// Checks the rules and the hooks of the game that starts from `board`.
///
/// # Panics
///
/// As [`check_game`].
#[track_caller]
pub fn check_board<B: Board>(board: &B) -> Report {
    TestKit::for_board(board.clone()).assert()
}

/// A check of one game, with its settings.
#[must_use]
pub struct TestKit<B: Board> {
    start: B,
    seed: u64,
    positions: usize,
    key_has_history: bool,
    judges: Vec<Box<dyn Judge<B>>>,
    presentation: Option<Presentation<B>>,
}

/// What a check that passed has covered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The games played.
    pub games: usize,
    /// The positions of those games.
    pub positions: usize,
    /// The endgame positions in which the hooks were compared with the exact score.
    pub solved: usize,
    /// What looks wrong but may be meant.
    pub warnings: Vec<String>,
}

impl<B: Playable> TestKit<B> {
    /// What [`check_game`] runs.
    pub fn for_game(start: B) -> Self {
        Self { presentation: Some(Presentation::new()), ..Self::for_board(start) }
    }
}

impl<B: Board> TestKit<B> {
    /// What [`check_board`] runs.
    pub fn for_board(start: B) -> Self {
        let kit = Self {
            start,
            seed: 0,
            positions: 4000,
            key_has_history: false,
            judges: Vec::new(),
            presentation: None,
        };
        kit.heuristic("heuristic_value", BoardValue)
    }

    /// Plays other games.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Plays games until it has seen about this many positions; the default is 4000. All the other
    /// work is in proportion.
    pub fn positions(self, positions: usize) -> Self {
        Self { positions, ..self }
    }

    /// Accepts keys that depend on the order of the moves, as a rule against repetition may require.
    pub fn key_has_history(self) -> Self {
        Self { key_has_history: true, ..self }
    }

    /// Also checks the range, the sign and any incremental state of `heuristic`.
    pub fn heuristic(mut self, name: &'static str, heuristic: impl Heuristic<B> + 'static) -> Self {
        self.judges.push(Box::new((name, heuristic)));
        self
    }

    /// Runs the check.
    ///
    /// # Errors
    ///
    /// The shortest breach of the contract that it finds. A panic in the game's code is one.
    pub fn run(&self) -> Result<Report, Failure> {
        session::run(self)
    }

    /// Runs the check as a test does, and writes any warnings to standard error.
    ///
    /// # Panics
    ///
    /// With a short move list and what to fix, if the game breaks the contract.
    #[track_caller]
    pub fn assert(&self) -> Report {
        use std::io::Write;
        match self.run() {
            Ok(report) => {
                // Not `eprintln`, whose output a test that passes would swallow.
                for warning in &report.warnings {
                    let _ = writeln!(std::io::stderr(), "warning: {}: {warning}", std::any::type_name::<B>());
                }
                report
            }
            Err(failure) => panic!("{failure}"),
        }
    }
}
