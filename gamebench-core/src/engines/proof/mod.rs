//! The proof search, for games whose guide lists threats. It finds forced wins that are too long for
//! alpha-beta, and leaves them in the transposition table.

mod proof_numbers;
#[cfg(test)]
mod tests;
mod threat_space;

use proof_numbers::{Graph, ProofNumbers};
use threat_space::ThreatSearch;

use super::heuristic::Heuristic;
use super::transpositions::Transpositions;
use super::walker::Walker;
use crate::guides::SearchGuide;
use crate::rules::{Board, Player, Value};

/// What long runs of threats get in any turn, and one part in so many of alpha-beta's nodes besides.
const THREAT_NODES: u64 = 2_000;
const THREAT_SHARE: u64 = 4;
/// Proof numbers get a share from here on, which grows by a quarter each time the search doubles.
const NODES_BEFORE_GRAPH: u64 = 1 << 18;

/// The search for one position's win, which takes turns with alpha-beta.
pub(super) struct ProofSearch<M> {
    threats: ThreatSearch<M>,
    are_runs_left: bool,
    graph: Option<Graph<M>>,
}

impl<M: Copy> ProofSearch<M> {
    /// Its proof-number graph takes up to `bytes`.
    pub fn new(attacker: Player, bytes: usize) -> Self {
        Self { threats: ThreatSearch::new(), are_runs_left: true, graph: Some(Graph::new(attacker, bytes)) }
    }

    /// The value of a short win above `alpha` for the side to move, which is not threatened.
    #[inline(always)]
    pub fn leaf_win<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<'_, B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        ply: usize,
        alpha: Value,
    ) -> Option<Value> {
        if walker.has_threats() { self.threats.leaf_win(walker, table, ply, alpha) } else { None }
    }

    /// Works on the root for a share of the `nodes` of alpha-beta's last iteration, and on slow threats
    /// only if that left it `undecided`. Returns a move that they win with.
    pub fn take_turn<'a, B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<'a, B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'a, B>,
        nodes: u64,
        undecided: bool,
    ) -> Option<M> {
        if !(walker.has_threats() && walker.is_selective() && table.is_on()) {
            return None;
        }
        if self.are_runs_left {
            let outer = walker.begin_part(nodes / THREAT_SHARE + THREAT_NODES);
            self.threats.prove(walker, table);
            self.are_runs_left = !walker.end_part(outer);
        }
        let graph = self.graph.as_mut().filter(|_| walker.nodes() > NODES_BEFORE_GRAPH && undecided)?;
        let quarters = ((walker.nodes() / NODES_BEFORE_GRAPH).ilog2() + 1).min(4);
        let outer = walker.begin_part(nodes.saturating_mul(quarters.into()) / 4);
        let win = ProofNumbers { walker, table, threats: &mut self.threats }.prove(graph);
        if walker.end_part(outer) {
            self.graph = None;
        }
        win
    }
}
