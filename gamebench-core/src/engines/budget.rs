//! What one thread of a search has spent, and whether it must stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::engine::Statistics;
use super::limits::StopHandle;
use super::watch::Watch;
use crate::ContractError;
use crate::rules::Value;

/// What the threads of one search have done together.
#[derive(Default)]
struct Totals {
    done: StopHandle,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

/// Clones share their totals.
#[derive(Clone)]
pub(super) struct Budget {
    totals: Arc<Totals>,
    watch: Watch,
    nodes: u64,
    published_nodes: u64,
    table_hits: u64,
    estimates: u64,
    is_halted: bool,
    fault: Option<ContractError>,
}

impl Budget {
    pub fn new(watch: Watch) -> Self {
        let (totals, nodes, published_nodes, table_hits, estimates, is_halted, fault) = Default::default();
        Self { totals, watch, nodes, published_nodes, table_hits, estimates, is_halted, fault }
    }

    /// Halts every thread.
    pub fn done(&self) -> &StopHandle {
        &self.totals.done
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts the estimates made. A subtree that adds none is searched to the end of the game.
    #[inline(always)]
    pub fn estimates(&self) -> u64 {
        self.estimates
    }

    /// Once it is, every value is meaningless and the search unwinds.
    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// Counts a node, unless the search must end.
    #[inline(always)]
    pub fn spend(&mut self) -> bool {
        if self.watch.is_due(self.nodes) && self.must_halt() {
            return false;
        }
        self.nodes += 1;
        true
    }

    #[cold]
    fn must_halt(&mut self) -> bool {
        self.statistics();
        self.is_halted |= self.watch.has_expired(self.nodes) || self.totals.done.is_stopped();
        self.is_halted
    }

    /// Halts after `nodes` more, until [`end_part`](Self::end_part) gets what this returns.
    pub fn begin_part(&mut self, nodes: u64) -> Watch {
        let inner = self.watch.until(self.nodes.saturating_add(nodes));
        std::mem::replace(&mut self.watch, inner)
    }

    /// As [`begin_part`](Self::begin_part), for work that the node limit must not cut short.
    pub fn begin_overtime(&mut self, nodes: u64) -> Watch {
        let inner = self.watch.at_least(self.nodes.saturating_add(nodes));
        self.is_halted = self.fault.is_some();
        std::mem::replace(&mut self.watch, inner)
    }

    /// Returns whether the part finished. The search goes on in any case, within its own limits.
    pub fn end_part(&mut self, outer: Watch) -> bool {
        self.watch = outer;
        let has_finished = !std::mem::replace(&mut self.is_halted, self.fault.is_some());
        if !has_finished {
            self.must_halt();
        }
        has_finished
    }

    /// Adds this thread's new counts to the search's, and returns those.
    pub fn statistics(&mut self) -> Statistics {
        let add = |total: &AtomicU64, more| total.fetch_add(more, Relaxed) + more;
        let new_nodes = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        Statistics {
            depth: 0,
            nodes: add(&self.totals.nodes, new_nodes),
            table_hits: add(&self.totals.table_hits, std::mem::take(&mut self.table_hits)),
            elapsed: self.watch.elapsed(),
        }
    }

    #[cold]
    pub fn fail(&mut self, fault: ContractError) -> Value {
        self.fault.get_or_insert(fault);
        self.is_halted = true;
        0
    }

    pub fn fault(&self) -> Option<ContractError> {
        self.fault
    }

    /// Something has gone unsearched, so the values above it are no exact results.
    #[inline(always)]
    pub fn note_estimate(&mut self) {
        self.estimates += 1;
    }

    #[inline(always)]
    pub fn note_table_hit(&mut self, is_complete: bool) {
        self.table_hits += 1;
        self.estimates += u64::from(!is_complete);
    }
}
