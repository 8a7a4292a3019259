//! A suite of positions, to step through and to run the engine over.

use gamebench_arena::{Attempt, Suite};
use gamebench_records::RecordedGame;

use super::timeline::Timeline;
use super::{Hold, Session};
use crate::error::{Error, Result};

#[derive(Debug)]
pub struct OpenSuite {
    pub suite: Suite,
    /// The engine's answers to the first cases.
    pub attempts: Vec<Attempt>,
    /// The case that was last put on the board.
    pub current: Option<usize>,
    pub is_running: bool,
}

impl OpenSuite {
    pub(super) fn unattempted(&self) -> Suite {
        Suite { cases: self.suite.cases.iter().skip(self.attempts.len()).cloned().collect() }
    }
}

impl Session {
    /// Opens a suite for the game in hand, which stays on the board until a case is chosen.
    pub fn open_suite(&mut self, text: &str) -> Result<()> {
        let suite = Suite::parse(self.variant().start(), text)
            .map_err(|error| Error::Input(format!("not a suite for {}: {error}", self.variant().spec())))?;
        self.close_suite();
        self.suite = Some(OpenSuite { suite, attempts: Vec::new(), current: None, is_running: false });
        Ok(())
    }

    pub(super) fn close_suite(&mut self) {
        self.suite = None;
        self.schedule();
    }

    pub(super) fn show_case(&mut self, index: usize) -> Result<()> {
        let variant = self.variant().clone();
        let open = self.suite.as_mut().ok_or_else(no_suite)?;
        let case =
            open.suite.cases.get(index).ok_or_else(|| Error::input("the suite has no such position"))?;
        let position = case.play(variant.start())?;
        open.current = Some(index);
        self.replace_timeline(Timeline::new(RecordedGame::new(variant, position)), Hold::UntilMove);
        Ok(())
    }

    /// Stops at the first and the last case.
    pub(super) fn step_case(&mut self, by: isize) -> Result<()> {
        let open = self.suite.as_ref().ok_or_else(no_suite)?;
        let index = open.current.map_or(0, |current| current.saturating_add_signed(by));
        self.show_case(index.min(open.suite.cases.len().saturating_sub(1)))
    }

    /// Goes on where a run was stopped, or else starts again.
    pub(super) fn run_suite(&mut self) -> Result<()> {
        let open = self.suite.as_mut().ok_or_else(no_suite)?;
        if !open.is_running && open.attempts.len() >= open.suite.cases.len() {
            open.attempts.clear();
        }
        open.is_running = true;
        Ok(())
    }

    pub(super) fn stop_suite(&mut self) {
        self.suite.iter_mut().for_each(|suite| suite.is_running = false);
    }
}

fn no_suite() -> Error {
    Error::input("no suite is open")
}
