//! The check of one game, with its settings.

use super::failure::Failure;
use super::keys::Subject;
use super::session::{self, Plan, Report};
use super::text::Presentation;
use crate::engines::{BoardValue, Heuristic};
use crate::host::Playable;
use crate::rules::Board;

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
pub struct TestKit<B: Board>(Plan<B>);

impl<B: Playable> TestKit<B> {
    /// What [`check_game`] runs.
    pub fn for_game(start: B) -> Self {
        let mut kit = Self::for_board(start);
        kit.0.game.presentation = Some(Presentation::new());
        kit
    }
}

impl<B: Board> TestKit<B> {
    /// What [`check_board`] runs.
    pub fn for_board(start: B) -> Self {
        let game = Subject { start, key_has_history: false, presentation: None };
        Self(Plan { game, seed: 0, positions: 4000, judges: Vec::new() })
            .heuristic("heuristic_value", BoardValue)
    }

    /// Plays other games.
    pub fn seed(self, seed: u64) -> Self {
        Self(Plan { seed, ..self.0 })
    }

    /// Plays games until it has seen about this many positions; the default is 4000. All the other
    /// work is in proportion.
    pub fn positions(self, positions: usize) -> Self {
        Self(Plan { positions, ..self.0 })
    }

    /// Accepts keys that depend on the order of the moves, as a rule against repetition may require.
    pub fn key_has_history(mut self) -> Self {
        self.0.game.key_has_history = true;
        self
    }

    /// Also checks the range, the sign and any incremental state of `heuristic`.
    pub fn heuristic(mut self, name: &'static str, heuristic: impl Heuristic<B> + 'static) -> Self {
        self.0.judges.push(Box::new((name, heuristic)));
        self
    }

    /// Runs the check.
    ///
    /// # Errors
    ///
    /// The shortest breach of the contract that it finds. A panic in the game's code is one.
    pub fn run(&self) -> Result<Report, Failure> {
        session::run(&self.0)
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
