//! Iterative deepening over the moves of the position asked about.

use std::sync::atomic::Ordering::Relaxed;

use super::node::Node;
use super::proof::line;
use super::proof_numbers::Graph;
use super::worker::Worker;
use crate::ContractError;
use crate::cpu::Isa;
use crate::engines::{Analysis, Choice, Heuristic, Line, Statistics};
use crate::guides::Omitted;
use crate::rules::{Board, MAX_HEURISTIC, MAX_PLY, Value, WIN};
use crate::value::LIKELY_WIN;

/// What proofs may cost beyond the search so far, when they must leave time for more of it, or when
/// only a depth ends it.
const SPARE_NODES: u64 = 2_000;
const SPARE_NODES_AT_DEPTH: u64 = 2_000_000;
/// One part in this many of the search goes to long runs of threats from the root.
const THREAT_SHARE: u64 = 4;
/// Slower threats get a share from here on, which grows by a quarter each time the search doubles.
const NODES_BEFORE_GRAPH: u64 = 1 << 18;

/// Hears of each better answer.
pub(super) type Report<'a, W, M> = &'a mut dyn FnMut(&mut W, &Root<M>);

/// The root's moves, best first, and what the deepest search has found.
#[derive(Clone, Debug)]
pub(super) struct Root<M> {
    moves: Vec<M>,
    /// The scores that the heuristic gave them, best first. A move that gains a place gains its score.
    scores: Vec<i32>,
    /// Legal moves that the game did not think worth searching, and why.
    unlisted: Vec<M>,
    omitted: Omitted,
    wanted_lines: usize,
    pub lines: Vec<Line<M>>,
    /// The depths completed, each with its best value.
    values: Vec<(i32, Value)>,
}

impl<M: Copy + Eq> Root<M> {
    pub fn new<B: Board<Move = M>>(
        board: &B,
        is_selective: bool,
        lines: usize,
    ) -> Result<Self, ContractError> {
        let (mut moves, mut unlisted) = (Vec::new(), Vec::new());
        let mut omitted = if is_selective { board.search_moves(&mut moves) } else { Omitted::Unlikely };
        let wanted_lines = lines.max(1);
        if omitted != Omitted::Nothing {
            unlisted.extend(board.valid_moves().into_iter().filter(|mv| !moves.contains(mv)));
        }
        if moves.len() < wanted_lines || unlisted.is_empty() {
            moves.append(&mut unlisted);
            omitted = Omitted::Nothing;
        }
        if moves.is_empty() {
            return Err(ContractError::NoMoves);
        }
        Ok(Self {
            moves,
            scores: Vec::new(),
            unlisted,
            omitted,
            wanted_lines,
            lines: Vec::new(),
            values: Vec::new(),
        })
    }

    /// A helper thread starts elsewhere in the list, so that the threads fill the table for each other.
    pub fn rotated(&self, places: usize) -> Self {
        let mut root = self.clone();
        root.moves.rotate_left(places % self.moves.len());
        root
    }

    pub fn all_moves(&self) -> impl Iterator<Item = M> {
        self.moves.iter().chain(&self.unlisted).copied()
    }

    /// The expected value and the error to allow for. Values swing with the side that moves last, so
    /// the guide is the last depth of the same parity. Its change stands in for the heuristic's scale.
    fn forecast(&self, depth: i32) -> Option<(Value, Value)> {
        let mut alike = self.values.iter().rev().filter(|(earlier, _)| (depth - earlier) % 2 == 0);
        let (&(_, guess), &(_, before), &(_, last)) = (alike.next()?, alike.next()?, self.values.last()?);
        let is_estimate = guess.abs().max(last.abs()) <= MAX_HEURISTIC;
        (is_estimate && self.wanted_lines == 1).then_some((guess, (guess - before).abs() / 8 + 1))
    }

    /// Whether every line is a forced result that no deeper search can shorten.
    fn is_decided(&self, depth: i32) -> bool {
        self.lines.iter().all(|line| line.win_in.is_some_and(|plies| plies.abs() <= depth))
    }

    fn bring_to_front(&mut self, mv: M) {
        if let Some(place) = self.moves.iter().position(|&listed| listed == mv) {
            self.moves[..=place].rotate_right(1);
        }
    }

    /// Takes `lines` as the best known, and searches their moves first from now on.
    pub fn adopt(&mut self, lines: Vec<Line<M>>) {
        lines.iter().rev().for_each(|line| self.bring_to_front(line.moves[0]));
        self.lines = lines;
    }
}

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// Searches deeper and deeper, and calls `report` after each depth.
    pub fn deepen(
        &mut self,
        isa: impl Isa,
        root: &mut Root<B::Move>,
        depths: impl Iterator<Item = i32> + Clone,
        report: Report<'_, Self, B::Move>,
    ) {
        let last_depth = depths.clone().last().unwrap_or(0);
        let rated = self.by_doubt(std::mem::take(&mut root.moves));
        (root.moves, root.scores) =
            rated.into_iter().map(|(mv, doubt)| (mv, -doubt * self.doubt_weight())).unzip();
        let has_threats = B::HAS_THREATS && self.is_selective && self.table.is_some();
        let mut runs_are_left = has_threats;
        let mut graph = has_threats.then(|| Graph::new(self.board.next_player(), self.shared.graph_bytes));
        let mut iteration_nodes = 0;
        for depth in depths {
            self.root_depth = depth;
            if runs_are_left {
                runs_are_left =
                    !self.within(iteration_nodes / THREAT_SHARE + SPARE_NODES, Self::root_threats);
            }
            let is_undecided = root.lines.first().is_some_and(|line| line.value.abs() < LIKELY_WIN);
            if let Some(open) = graph.as_mut().filter(|_| self.nodes > NODES_BEFORE_GRAPH && is_undecided) {
                let mut win = None;
                let nodes = iteration_nodes
                    .saturating_mul(((self.nodes / NODES_BEFORE_GRAPH).ilog2() + 1).min(4).into())
                    / 4;
                if self.within(nodes, |worker| win = worker.prove_by_numbers(open)) {
                    graph = None;
                }
                win.into_iter().for_each(|mv| root.bring_to_front(mv));
            }
            let nodes = self.nodes;
            let estimates = self.estimates;
            let Some(value) = self.aspire(isa, root) else { break };
            iteration_nodes = self.nodes - nodes;
            let is_complete = self.estimates == estimates;
            root.values.push((depth, value));
            let is_proven = self.is_selective && self.prove(isa, root, last_depth, is_complete, report);
            report(self, root);
            if is_proven || is_complete || self.is_halted || root.is_decided(depth) {
                break;
            }
        }
        self.publish();
    }

    /// Settles the lines that look won or lost, and returns whether nothing else is left to do.
    fn prove(
        &mut self,
        isa: impl Isa,
        root: &mut Root<B::Move>,
        last_depth: i32,
        is_complete: bool,
        report: Report<'_, Self, B::Move>,
    ) -> bool {
        if root.lines.iter().all(|line| line.value.abs() < LIKELY_WIN) {
            return false;
        }
        let has_depth_limit = last_depth < MAX_PLY as i32;
        let all_it_takes = if has_depth_limit { 4 * self.nodes + SPARE_NODES_AT_DEPTH } else { u64::MAX };
        let is_decisive = root.lines.iter().all(|line| line.value.abs() >= LIKELY_WIN);
        let is_last = is_decisive || is_complete || self.root_depth == last_depth;
        let nodes = if is_last { all_it_takes } else { self.nodes + SPARE_NODES };
        root.lines =
            std::mem::take(&mut root.lines).into_iter().map(|line| self.completed(isa, line)).collect();
        report(self, root);
        let depth = if is_last { last_depth } else { self.root_depth };
        let has_finished = self.within(nodes, |worker| worker.settle(isa, root, depth, report));
        is_decisive && (!has_finished || root.lines.iter().all(|line| line.win_in.is_some()))
    }

    /// Searches one depth in a window around the forecast, widened until the value lies within.
    fn aspire(&mut self, isa: impl Isa, root: &mut Root<B::Move>) -> Option<Value> {
        let (guess, mut error) = root.forecast(self.root_depth).unwrap_or((0, WIN));
        // A boldly pruned search is too unsteady for a window much narrower than its margins.
        error = error.max(self.selectivity().and(self.heuristic.margin()).unwrap_or(0) / 3);
        let (mut alpha, mut beta) = ((guess - error).max(-WIN), (guess + error).min(WIN));
        loop {
            let (value, lines) = self.search_root(isa, root, alpha, beta);
            // The old best move is searched first, so any line found is at least as good. A proven
            // win is not given up for the estimate that a reduced search returns.
            let keeps_proof = root.lines.first().is_some_and(|old| old.value > LIKELY_WIN.max(value));
            let is_whole = lines.len() >= root.lines.len().max(1);
            // Cut short after a lost move, the search knows too little to call the position lost.
            let is_partial_loss = self.is_halted && value < -MAX_HEURISTIC;
            if is_whole && !keeps_proof && !is_partial_loss {
                root.adopt(lines);
            }
            if self.is_halted {
                return None;
            }
            error = (2 * error).min(WIN);
            if value <= alpha {
                alpha = (value - error).max(-WIN);
            } else if value >= beta {
                beta = (value + error).min(WIN);
            } else {
                return root.lines.first().map(|line| line.value);
            }
        }
    }

    /// The best value or a bound on it, and the best lines above `alpha`.
    fn search_root(
        &mut self,
        isa: impl Isa,
        root: &mut Root<B::Move>,
        alpha: Value,
        beta: Value,
    ) -> (Value, Vec<Line<B::Move>>) {
        let player = self.board.next_player();
        let is_threatened = self.is_selective && self.board.tactics() == crate::rules::Tactics::Threatened;
        let mut node = Node { is_threatened, ..Node::new(player, 0, self.root_depth, alpha, beta) };
        let mut lines: Vec<Line<B::Move>> = Vec::new();
        let mut best = -WIN;
        for index in 0.. {
            if index == root.moves.len() {
                let last_wanted =
                    lines.get(root.wanted_lines - 1).or(lines.last()).map_or(best, |line| line.value);
                let is_lost = last_wanted <= -LIKELY_WIN && root.omitted == Omitted::Unlikely;
                if !is_lost && self.weigh_omitted(root.omitted, last_wanted, &node) == Some(last_wanted) {
                    break;
                }
                root.moves.append(&mut root.unlisted);
                root.omitted = Omitted::Nothing;
            }
            let (mv, is_first) = (root.moves[index], index < root.wanted_lines);
            let reduction = if is_first {
                0
            } else {
                self.reduction(&node, index, root.scores.get(index).copied().unwrap_or(0))
            };
            if !self.enter(mv) {
                break;
            }
            // A selective search asks only whether a move wins or loses, and leaves how soon to `settle`.
            let most = if self.is_selective { LIKELY_WIN } else { WIN };
            let (low, high) = (node.alpha.clamp(-most, most - 1), node.beta.clamp(1 - most, most));
            let value = self.scout(
                isa,
                &Node { alpha: low, beta: high, ..node },
                node.depth - 1,
                reduction,
                is_first,
            );
            self.leave(mv);
            if self.is_halted {
                break;
            }
            best = best.max(value);
            if value > node.alpha {
                let below = if low < value && value < high { &self.space.lines[1][..] } else { &[] };
                let mut moves: Vec<_> = std::iter::once(mv).chain(below.iter().rev().copied()).collect();
                // A bound has no line of its own, and the search may end before the exact value is in.
                let is_bound = value >= high && value.abs() <= MAX_HEURISTIC;
                if let Some(old) = root.lines.iter().find(|old| is_bound && old.moves[0] == mv) {
                    moves.clone_from(&old.moves);
                }
                let place = lines.partition_point(|line| line.value >= value);
                lines.insert(place, line(moves, value));
                lines.truncate(root.wanted_lines);
                if value >= beta {
                    break;
                }
                node.alpha = lines.get(root.wanted_lines - 1).map_or(alpha, |line| line.value);
                if node.alpha >= most {
                    break;
                }
            }
        }
        (best, lines)
    }

    pub fn analysis(&mut self, root: &Root<B::Move>) -> Analysis<B::Move> {
        self.publish();
        let mut lines = root.lines.clone();
        for line in lines.iter_mut().filter(|line| line.win_in.is_none()) {
            line.value = line.value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC);
        }
        if lines.is_empty() {
            let value = self.estimate(self.board.next_player());
            lines.push(Line { moves: vec![root.moves[0]], value, win_in: None });
        }
        let statistics = Statistics {
            depth: root.values.last().map_or(0, |&(depth, _)| depth as u32),
            nodes: self.shared.nodes.load(Relaxed),
            table_hits: self.shared.table_hits.load(Relaxed),
            elapsed: self.watch.elapsed(),
        };
        Analysis { choice: Choice::Play(lines[0].moves[0]), lines, statistics }
    }
}
