//! Iterative deepening, with turns for the proof search and the mate search between its depths.

use super::mate::{self, WinProbes};
use super::root::Root;
use super::searcher::Searcher;
use crate::ContractError;
use crate::engines::engine::{Analysis, Progress};
use crate::engines::limits::Limits;
use crate::rules::{MAX_PLY, Player, Tactics};
use crate::value::LIKELY_WIN;

/// What proofs may cost beyond the search so far, when they must leave time for more of it, or when
/// only a depth ends it.
const SPARE_NODES: u64 = 2_000;
const SPARE_NODES_AT_DEPTH: u64 = 2_000_000;

/// A win that an earlier search announced.
#[derive(Clone, Copy)]
pub(super) struct Promise {
    pub player: Player,
    pub plies: i32,
    /// What finding it again may cost, whatever the node limit.
    pub nodes: u64,
}

/// What a search has found, which is enough to go on with it.
pub(super) struct Findings<M> {
    root: Root<M>,
    probes: WinProbes<M>,
    /// The nodes of the last iteration, or of this one so far.
    iteration_nodes: u64,
    is_over: bool,
}

impl<M: Copy + Eq> Findings<M> {
    pub fn new(search: &mut dyn Searcher<M>, lines: usize, rotation: usize) -> Result<Self, ContractError> {
        let root = Root::new(search, lines, rotation)?;
        Ok(Self { probes: WinProbes::new(&root, search.traits()), root, iteration_nodes: 0, is_over: false })
    }
}

pub(super) struct Deepening<'a, M> {
    search: &'a mut dyn Searcher<M>,
    found: &'a mut Findings<M>,
    progress: Option<Progress<'a, M>>,
    /// The plies of a win that ends the search at once.
    goal: i32,
}

impl<'a, M: Copy + Eq> Deepening<'a, M> {
    pub fn new(
        search: &'a mut dyn Searcher<M>,
        found: &'a mut Findings<M>,
        progress: Option<Progress<'a, M>>,
    ) -> Self {
        Self { search, found, progress, goal: 0 }
    }

    /// Searches deeper and deeper, and reports after each depth.
    pub fn run(mut self, limits: &Limits, promise: Option<Promise>) -> Analysis<M> {
        let (traits, is_over) = (self.search.traits(), self.found.is_over);
        let last_depth = limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32) as i32;
        if self.found.root.depth() > 0 {
            let mut depths = (self.found.root.depth() + 1..=last_depth).filter(|_| !is_over);
            self.deepen(&mut depths, last_depth, false);
            return self.found.root.analysis(self.search);
        }
        // Where only the last depth's plain value matters, the others serve just to order the moves, and
        // a few of them do that for less.
        if !traits.is_selective && limits.depth.is_some_and(|depth| *limits == Limits::depth(depth)) {
            let is_wanted = |&depth: &i32| (last_depth - depth) % if depth < 6 { 2 } else { 4 } == 0;
            self.deepen(&mut (1..=last_depth).filter(is_wanted), last_depth, false);
            return self.found.root.analysis(self.search);
        }
        let promise = promise.filter(|_| traits.is_selective);
        let is_wide = promise.is_some() || matches!(self.search.tactics(), Tactics::WinsIn(_));
        // A policy tells which moves make a first ply. Without one, it takes them all.
        let outer =
            self.search.budget().begin_overtime(if is_wide || !traits.has_policy { u64::MAX } else { 0 });
        let mut is_exact = self.found.root.glance(self.search, is_wide);
        self.search.budget().end_part(outer);
        if let Some(Promise { plies, nodes, .. }) = promise.filter(|promise| !self.wins_within(promise.plies))
        {
            let outer = self.search.budget().begin_overtime(nodes);
            (self.goal, is_exact) = (plies, false);
            self.deepen(&mut (1..=MAX_PLY as i32), MAX_PLY as i32, false);
            self.goal = 0;
            self.search.budget().end_part(outer);
        }
        self.deepen(&mut (1..=last_depth), last_depth, is_exact);
        self.found.root.analysis(self.search)
    }

    fn wins_within(&self, plies: i32) -> bool {
        self.found.root.win().is_some_and(|win| win <= plies)
    }

    fn report(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress(&self.found.root.analysis(self.search));
        }
    }

    fn deepen(&mut self, depths: &mut dyn Iterator<Item = i32>, last_depth: i32, has_first_ply: bool) {
        let is_selective = self.search.traits().is_selective;
        for depth in depths {
            let value = self.found.root.lines().first().map(|line| line.value);
            let last_nodes =
                (!self.found.root.has_begun(depth)).then(|| std::mem::take(&mut self.found.iteration_nodes));
            if let Some(mv) = self.search.begin_iteration(depth, last_nodes, value) {
                self.found.root.bring_to_front(mv);
            }
            let (nodes, estimates) = (self.search.budget().nodes(), self.search.budget().estimates());
            let is_done = depth == 1 && has_first_ply;
            let has_finished = is_done || self.found.root.aspire(self.search, depth);
            self.found.iteration_nodes += self.search.budget().nodes() - nodes;
            if !has_finished {
                break;
            }
            let is_complete = !is_done && self.search.budget().estimates() == estimates;
            let mut is_proven = false;
            if is_selective {
                let is_last = depth == last_depth || self.found.root.lines()[0].value >= LIKELY_WIN;
                self.found.probes.take_turn(
                    self.search,
                    &mut self.found.root,
                    self.found.iteration_nodes,
                    is_last.then_some(last_depth),
                );
                is_proven = self.prove(depth, last_depth, is_complete);
            }
            self.report();
            let is_decided = self
                .found
                .root
                .lines()
                .iter()
                .all(|line| line.win_in().is_some_and(|plies| plies.abs() <= depth));
            // A search to a goal goes on until the proof is short enough.
            let is_over = if self.goal > 0 {
                self.wins_within(self.goal)
            } else {
                is_proven || is_complete || is_decided
            };
            self.found.is_over = is_over && self.goal == 0;
            if is_over || self.search.budget().is_halted() {
                break;
            }
        }
    }

    /// Settles the lines that look won or lost, and returns whether nothing else is left to do.
    fn prove(&mut self, depth: i32, last_depth: i32, is_complete: bool) -> bool {
        if self.found.root.lines().iter().all(|line| line.value.abs() < LIKELY_WIN)
            || self.wins_within(self.goal)
        {
            return false;
        }
        let spent = self.search.budget().nodes();
        let all_it_takes =
            if last_depth < MAX_PLY as i32 { 4 * spent + SPARE_NODES_AT_DEPTH } else { u64::MAX };
        let is_decisive = self.found.root.lines().iter().all(|line| line.value.abs() >= LIKELY_WIN);
        let is_last = (is_decisive || is_complete || depth == last_depth) && self.goal == 0;
        let (nodes, reach) = if is_last { (all_it_takes, last_depth) } else { (spent + SPARE_NODES, depth) };
        self.found.root.adopt(
            self.found.root.lines().iter().map(|line| mate::completed(self.search, line.clone())).collect(),
        );
        self.report();
        let outer = self.search.budget().begin_part(nodes);
        let mut claims = mate::Claims::new(&self.found.root, depth, reach);
        while claims.settle_further(self.search, &mut self.found.root) {
            self.report();
        }
        let has_finished = self.search.budget().end_part(outer);
        is_decisive && (!has_finished || self.found.root.lines().iter().all(|line| line.win_in().is_some()))
    }
}
