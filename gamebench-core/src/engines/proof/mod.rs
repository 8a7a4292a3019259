//! The proof search. It finds forced wins that alpha-beta prunes away and, in a game whose guide lists
//! threats, those that are too long for it, and leaves them in the transposition table.

mod proof_numbers;
mod short_wins;
#[cfg(test)]
mod tests;
mod threat_space;

use proof_numbers::{Graph, ProofNumbers};
use short_wins::ShortWins;
pub(super) use short_wins::Width;
use threat_space::ThreatSearch;

use super::heuristic::Heuristic;
use super::transpositions::Transpositions;
use super::walker::Walker;
use crate::guides::SearchGuide;
use crate::rules::{Board, Player, Value};

/// Long runs of threats get as many nodes as have been spent, up to these, and one part in so many of
/// alpha-beta's besides.
const THREAT_NODES: u64 = 2_000;
const THREAT_SHARE: u64 = 4;
/// Proof numbers get a share from here on, which grows by a quarter each time the search doubles.
const NODES_BEFORE_GRAPH: u64 = 1 << 18;
const MAX_QUARTERS: u32 = 6;
/// For a side that stands better, a win is so much likelier that they start this many times sooner.
const HEAD_START: u64 = 8;

const MAX_SHORT_PLIES: usize = 8;

/// The search for one position's win, which takes turns with alpha-beta.
pub(super) struct ProofSearch<M> {
    threats: ThreatSearch<M>,
    are_runs_left: bool,
    graph: Option<Graph<M>>,
    killers: [Option<M>; MAX_SHORT_PLIES],
}

impl<M: Copy + Eq> ProofSearch<M> {
    /// Its proof-number graph takes up to `bytes`.
    pub fn new(attacker: Player, bytes: usize) -> Self {
        Self {
            threats: ThreatSearch::new(),
            are_runs_left: true,
            graph: Some(Graph::new(attacker, bytes)),
            killers: [None; _],
        }
    }

    /// The value of a short win above `alpha` for the side to move, which is not threatened.
    #[inline(always)]
    pub fn leaf_win<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        ply: usize,
        alpha: Value,
    ) -> Option<Value> {
        if walker.has_threats() { self.threats.leaf_win(walker, table, ply, alpha) } else { None }
    }

    /// The value of `mv` at the root, if it wins within `plies`, which are fewer than eight.
    pub fn short_win<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        mv: M,
        plies: usize,
        width: Width,
    ) -> Option<Value> {
        let (attacker, killers) = (walker.board().next_player(), &mut self.killers);
        ShortWins { walker, table, attacker, last_ply: plies, width, moves: Vec::new(), killers }
            .search_after(mv, 0)
    }

    /// Works on the root for a share of the `nodes` of alpha-beta's last iteration, and on slow threats
    /// only if that left it undecided, with a `lead` or without. Returns a move that they win with.
    pub fn take_turn<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        nodes: u64,
        lead: Option<bool>,
    ) -> Option<M> {
        if !(walker.has_threats() && walker.is_selective() && table.is_on()) {
            return None;
        }
        if self.are_runs_left {
            let outer =
                walker.budget.begin_part(nodes / THREAT_SHARE + THREAT_NODES.min(walker.budget.nodes()));
            self.threats.prove(walker, table);
            self.are_runs_left = !walker.budget.end_part(outer);
        }
        let periods =
            walker.budget.nodes().saturating_mul(if lead? { HEAD_START } else { 1 }) / NODES_BEFORE_GRAPH;
        // The graph merges positions whatever their history.
        let graph = self.graph.as_mut().filter(|_| walker.board().history().is_none())?;
        let quarters = (periods.checked_ilog2()? + 1).min(MAX_QUARTERS);
        let outer = walker.budget.begin_part(nodes.saturating_mul(quarters.into()) / 4);
        let win = ProofNumbers { walker, table, threats: &mut self.threats }.prove(graph);
        if walker.budget.end_part(outer) {
            self.graph = None;
        }
        win
    }
}
