//! All that a session takes from the machine: a thread, a folder, the time and a seed.

mod shelf;
mod thinker;

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant, SystemTime};

pub use shelf::Shelf;
pub use thinker::{Job, News, Report, SharedEngine, Thinker};

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// The time since 1970.
pub fn now() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
