//! A suite of positions, to step through and to run the engine over.

use std::time::Duration;

use gamebench_core::host::AnyMove;
use gamebench_core::{Analysis, AnyBoard, Position, Variant};
use gamebench_records::RecordedGame;
use serde::Serialize;

use super::timeline::Timeline;
use super::{Hold, Session};
use crate::error::{Error, Result};

/// A position whose right moves are known.
pub struct Case {
    /// Its name in the list.
    pub name: String,
    /// The moves that lead to it, or `fen TEXT`.
    pub position: String,
    /// The moves that the list shows.
    pub right_moves: Vec<AnyMove>,
    /// Whether a move solves it.
    pub accepts: Box<dyn Fn(AnyMove) -> bool + Send>,
}

#[derive(Debug, Serialize)]
pub struct Attempt {
    solved: bool,
    played: Option<String>,
    /// Until the engine settled on a right move for good, or else until it answered.
    seconds: f64,
}

#[derive(Default)]
pub struct OpenSuite {
    pub cases: Vec<Case>,
    /// The engine's answers to the first cases.
    pub attempts: Vec<Attempt>,
    /// The case that was last put on the board.
    pub current: Option<usize>,
    pub is_running: bool,
    /// When the search that is running settled on a right move.
    pub(super) settled: Option<Duration>,
}

impl OpenSuite {
    pub(super) fn position(&self, index: usize, variant: &Variant) -> Result<Position<AnyBoard>> {
        let case = self.cases.get(index).ok_or_else(|| Error::input("the suite has no such position"))?;
        Position::parse(variant.start().clone(), &case.position).map_err(Error::input)
    }

    /// Follows the search of the first case without an attempt.
    pub(super) fn note(&mut self, analysis: &Analysis<AnyMove>) {
        let is_right = analysis.best_move().is_some_and(&self.cases[self.attempts.len()].accepts);
        self.settled = is_right.then(|| self.settled.unwrap_or(analysis.statistics.elapsed));
    }

    pub(super) fn conclude(&mut self, analysis: &Analysis<AnyMove>) {
        self.attempts.push(Attempt {
            solved: self.settled.is_some(),
            played: analysis.best_move().map(|mv| mv.to_string()),
            seconds: self.settled.unwrap_or(analysis.statistics.elapsed).as_secs_f64(),
        });
        self.is_running = self.attempts.len() < self.cases.len();
    }
}

impl Session {
    /// Opens a suite for the game in hand, which stays on the board until a case is chosen.
    pub fn open_suite(&mut self, cases: impl IntoIterator<Item = Case>) {
        self.close_suite();
        self.suite = Some(OpenSuite { cases: Vec::from_iter(cases), ..OpenSuite::default() });
    }

    pub(super) fn close_suite(&mut self) {
        self.suite = None;
        self.schedule();
    }

    pub(super) fn show_case(&mut self, index: usize) -> Result<()> {
        let variant = self.variant().clone();
        let open = self.suite.as_mut().ok_or_else(no_suite)?;
        let position = open.position(index, &variant)?;
        open.current = Some(index);
        self.replace_timeline(Timeline::new(RecordedGame::new(variant, position)), Hold::UntilMove);
        Ok(())
    }

    /// Stops at the first and the last case.
    pub(super) fn step_case(&mut self, by: isize) -> Result<()> {
        let open = self.suite.as_ref().ok_or_else(no_suite)?;
        let index = open.current.map_or(0, |current| current.saturating_add_signed(by));
        self.show_case(index.min(open.cases.len().saturating_sub(1)))
    }

    /// Goes on where a run was stopped, or else starts again.
    pub(super) fn run_suite(&mut self) -> Result<()> {
        let open = self.suite.as_mut().ok_or_else(no_suite)?;
        if open.attempts.len() == open.cases.len() {
            open.attempts.clear();
        }
        open.is_running = !open.cases.is_empty();
        Ok(())
    }

    pub(super) fn stop_suite(&mut self) {
        self.suite.iter_mut().for_each(|suite| suite.is_running = false);
    }
}

fn no_suite() -> Error {
    Error::input("no suite is open")
}
