//! What ends a search.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use crate::rules::Player;

/// A search ends at the first of these that it reaches. With none, it runs until it is stopped or
/// has nothing left to learn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// The time for this move.
    pub time: Option<Duration>,
    /// The depth in plies.
    pub depth: Option<u32>,
    /// The number of positions, or of playouts in a Monte Carlo search.
    pub nodes: Option<u64>,
    /// Both players' clocks, by [`Player::index`].
    pub clocks: Option<[Clock; 2]>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub remaining: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

impl Limits {
    /// A limit on time alone.
    pub fn time(time: Duration) -> Self {
        Self { time: Some(time), ..Self::default() }
    }

    /// A limit on depth alone.
    pub fn depth(depth: u32) -> Self {
        Self { depth: Some(depth), ..Self::default() }
    }

    /// A limit on nodes alone.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// Whether no limit is set.
    pub fn is_unlimited(&self) -> bool {
        *self == Self::default()
    }

    /// These limits, with `fallback` supplying those that are not set.
    #[must_use]
    pub fn or(self, fallback: Self) -> Self {
        Self {
            time: self.time.or(fallback.time),
            depth: self.depth.or(fallback.depth),
            nodes: self.nodes.or(fallback.nodes),
            clocks: self.clocks.or(fallback.clocks),
        }
    }

    /// The lower of each limit.
    pub(crate) fn least(self, other: Self) -> Self {
        Self {
            time: self.time.into_iter().chain(other.time).min(),
            depth: self.depth.into_iter().chain(other.depth).min(),
            nodes: self.nodes.into_iter().chain(other.nodes).min(),
            clocks: self.clocks.or(other.clocks),
        }
    }

    /// These limits, or half a second for the move if none is set.
    #[must_use]
    pub fn or_usual_time(self) -> Self {
        if self.is_unlimited() { Self::time(Duration::from_millis(500)) } else { self }
    }

    /// How long `player` may think: the time for a move or a safe share of the clock, whichever is less.
    pub fn move_time(&self, player: Player) -> Option<Duration> {
        let share = self.clocks.map(|clocks| clocks[player.index()].share());
        share.into_iter().chain(self.time).min()
    }
}

impl Clock {
    /// Kept back for the way from the engine to the referee.
    const RESERVE: Duration = Duration::from_millis(20);

    fn share(self) -> Duration {
        let usable = self.remaining.saturating_sub(Self::RESERVE);
        (usable / 20).saturating_add(self.increment / 4 * 3).min(usable / 2)
    }
}

/// Stops a search from another thread. Clones share one flag, which stays set.
#[derive(Clone, Debug, Default)]
pub struct StopHandle(Arc<(AtomicBool, OnceLock<Instant>)>);

impl StopHandle {
    /// A handle that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this handle to return its best answer so far.
    pub fn stop(&self) {
        self.0.0.store(true, Ordering::Relaxed);
    }

    /// Sets a deadline for searches that may have begun, as when the opponent plays the move that an engine
    /// is pondering on. Only the first deadline counts.
    pub fn stop_after(&self, time: Duration) {
        Instant::now().checked_add(time).into_iter().for_each(|deadline| _ = self.0.1.set(deadline));
    }

    /// Whether [`stop`](Self::stop) has been called, or the deadline has passed.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.0.0.load(Ordering::Relaxed) || self.0.1.get().is_some_and(|&deadline| Instant::now() >= deadline)
    }
}
