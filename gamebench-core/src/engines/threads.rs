//! Runs one search on several threads.

use std::thread;

use crate::EngineError;
use crate::engines::StopHandle;

/// The most threads that a search uses.
pub const MAX_THREADS: usize = 256;

pub(crate) fn check_count(threads: usize) -> Result<(), EngineError> {
    if (1..=MAX_THREADS).contains(&threads) {
        return Ok(());
    }
    Err(EngineError::Unsupported(format!("{threads} threads: the number must be from 1 to {MAX_THREADS}")))
}

/// Sets the handle on every way out, so that a panic in a game's code leaves no thread searching.
struct StopOnExit<'a>(&'a StopHandle);

impl Drop for StopOnExit<'_> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

/// Runs `lead` on this thread and each helper on one of its own. `done` is set when `lead` returns,
/// and all have ended when this does.
pub(crate) fn with_helpers(
    helpers: Vec<Box<dyn FnOnce() + Send + '_>>,
    done: &StopHandle,
    lead: &mut dyn FnMut(),
) -> Result<(), EngineError> {
    if helpers.is_empty() {
        lead();
        return Ok(());
    }
    thread::scope(|scope| {
        let _stop = StopOnExit(done);
        for helper in helpers {
            thread::Builder::new()
                .spawn_scoped(scope, helper)
                .map_err(|error| EngineError::Resources(format!("cannot start a thread: {error}")))?;
        }
        lead();
        Ok(())
    })
}
