//! Notices when a search has reached its limits.

use std::time::Duration;

use web_time::Instant;

use crate::engines::{Limits, StopHandle};
use crate::rules::Player;

/// The clock is read about this often, whatever a node costs.
const POLL_PERIOD: Duration = Duration::from_micros(100);
/// Few enough that the deadline holds when nodes suddenly take 30 µs each.
const MAX_POLL_NODES: u64 = 256;

/// One thread's view of the deadline, the node limit and the stop handle.
#[derive(Clone, Debug)]
pub(crate) struct Watch {
    started: Instant,
    time_limit: Duration,
    node_limit: u64,
    stop: Option<StopHandle>,
    next_poll: u64,
    poll_nodes: u64,
    max_poll_nodes: u64,
    last_poll: Duration,
}

impl Watch {
    pub fn start(limits: &Limits, player: Player, stop: Option<&StopHandle>) -> Self {
        Self {
            started: Instant::now(),
            time_limit: limits.move_time(player).unwrap_or(Duration::MAX),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            stop: stop.cloned(),
            next_poll: 0,
            poll_nodes: 1,
            max_poll_nodes: MAX_POLL_NODES,
            last_poll: Duration::ZERO,
        }
    }

    /// The watch for one of `threads` threads, which has its share of the node limit.
    pub fn shared_by(&self, threads: usize) -> Self {
        Self { node_limit: self.node_limit / threads as u64, ..self.clone() }
    }

    /// The watch for a part of the search that counts its nodes from 0, after `spent` in earlier parts.
    pub fn for_part(&self, spent: u64, allowance: u64) -> Self {
        Self {
            node_limit: self.node_limit.saturating_sub(spent).min(allowance),
            next_poll: 0,
            ..self.clone()
        }
    }

    /// This watch, with the node limit lowered to `nodes`.
    pub fn until(&self, nodes: u64) -> Self {
        Self { node_limit: self.node_limit.min(nodes), next_poll: self.next_poll.min(nodes), ..self.clone() }
    }

    /// This watch, with the node limit raised to `nodes`.
    pub fn at_least(&self, nodes: u64) -> Self {
        Self { node_limit: self.node_limit.max(nodes), ..self.clone() }
    }

    /// This watch, due at least once in so many `nodes`.
    pub fn due_every(&self, nodes: u64) -> Self {
        Self { max_poll_nodes: nodes, ..self.clone() }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// Whether the search is still in the first of so many `parts` of its time.
    pub fn is_early(&self, parts: u32) -> bool {
        self.elapsed() < self.time_limit / parts && !self.stop.as_ref().is_some_and(StopHandle::is_stopped)
    }

    /// Whether the deadline passed more than `grace` ago.
    pub fn is_overdue(&self, grace: Duration) -> bool {
        self.elapsed() > self.time_limit.saturating_add(grace)
    }

    /// Whether it is time to call [`has_expired`](Self::has_expired): cheap enough for every node.
    #[inline(always)]
    pub fn is_due(&self, nodes: u64) -> bool {
        nodes >= self.next_poll
    }

    /// Brings the next reading of the clock forward, for work that is worth `nodes` but not counted.
    #[inline(always)]
    pub fn charge(&mut self, nodes: usize) {
        self.next_poll = self.next_poll.saturating_sub(nodes as u64);
    }

    /// Whether the search must end after this many nodes. Once it must, every node is due.
    #[cold]
    pub fn has_expired(&mut self, nodes: u64) -> bool {
        let now = self.elapsed();
        if nodes >= self.node_limit
            || now >= self.time_limit
            || self.stop.as_ref().is_some_and(StopHandle::is_stopped)
        {
            self.next_poll = 0;
            return true;
        }
        let period = now.saturating_sub(self.last_poll).max(Duration::from_nanos(1));
        let fitting = self.poll_nodes as f32 * POLL_PERIOD.div_duration_f32(period);
        self.poll_nodes = (fitting as u64).clamp(1, self.max_poll_nodes.min(4 * self.poll_nodes));
        self.last_poll = now;
        self.next_poll = (nodes + self.poll_nodes).min(self.node_limit);
        false
    }
}
