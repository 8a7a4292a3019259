//! How threads share one test, much as in ABDADA.
//!
//! All search the same tree. Each publishes the upper part of its path, which the others steer clear of, and
//! now and then checks in the table whether a move on it has been settled meanwhile.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entry::{Entries, ScoreTable};
use super::order::Costs;
use crate::EngineError;
use crate::engines::limits::StopHandle;
use crate::engines::table::Hash;
use crate::rules::{Board, Value};

/// Threads divide the work within this many plies of the root.
const SHARED_PLIES: usize = 64;
/// Where moves take fewer nodes than this, passing paths between cores costs more than it saves.
const SHARED_NODES: u64 = 100;

/// Why the search is returning without verdicts.
#[derive(Clone, Debug)]
pub(super) enum Interrupt {
    /// A limit is reached, or another thread has finished the test.
    Halt,
    Fault(EngineError),
    /// Another thread has settled the move that this one is trying at `ply`.
    Settled {
        ply: usize,
        verdict: Value,
    },
}

/// The hashes of the positions that one thread is in.
#[repr(align(64))]
pub(super) struct PublicPath([AtomicU64; SHARED_PLIES]);

impl Default for PublicPath {
    fn default() -> Self {
        Self([const { AtomicU64::new(0) }; SHARED_PLIES])
    }
}

/// A move being tested.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub hash: Option<Hash>,
    pub target: Value,
    pub keeps_turn: bool,
}

impl Step {
    #[inline(always)]
    pub fn verdict<B: Board>(&self, table: &ScoreTable<B>) -> Option<Value> {
        Entries::<B>::unpack(table.get(self.hash?)).seen_by(self.keeps_turn).verdict(self.target)
    }
}

/// One thread's place among the others.
pub(super) struct Team<'a> {
    paths: &'a [PublicPath],
    member: usize,
    done: &'a StopHandle,
    steps: Box<[Step; SHARED_PLIES]>,
}

impl<'a> Team<'a> {
    pub fn new(paths: &'a [PublicPath], member: usize, done: &'a StopHandle) -> Self {
        Self { paths, member, done, steps: Box::new([Step::default(); SHARED_PLIES]) }
    }

    #[inline(always)]
    fn is_shared(ply: usize, costs: &Costs) -> bool {
        ply < SHARED_PLIES && costs.reach(ply, SHARED_NODES)
    }

    /// Takes `step` at `ply`, unless another thread has just settled it: then that verdict is returned.
    #[inline(always)]
    pub fn enter<B: Board>(
        &mut self,
        ply: usize,
        step: Step,
        costs: &Costs,
        table: &ScoreTable<B>,
    ) -> Option<Value> {
        *self.steps.get_mut(ply)? = step;
        let hash = step.hash.filter(|_| Self::is_shared(ply, costs))?;
        self.paths[self.member].0[ply].store(hash.mixed, Relaxed);
        step.verdict(table)
    }

    /// Calls `found` with the hash that each thread last published for `ply`.
    #[inline(always)]
    pub fn find_busy(&self, ply: usize, costs: &Costs, found: impl FnMut(u64)) {
        if Self::is_shared(ply, costs) {
            self.paths.iter().map(|path| path.0[ply].load(Relaxed)).for_each(found);
        }
    }

    /// Finds whether the others have made any of the first `plies` steps moot.
    pub fn poll<B: Board>(&self, plies: usize, table: &ScoreTable<B>) -> Option<Interrupt> {
        if self.done.is_stopped() {
            return Some(Interrupt::Halt);
        }
        let steps = &self.steps[..plies.min(SHARED_PLIES)];
        let settled =
            |(ply, step): (usize, &Step)| Some(Interrupt::Settled { ply, verdict: step.verdict(table)? });
        steps.iter().enumerate().find_map(settled)
    }
}
