//! The positions at the edge of the search, which are too many and too cheap for the table.

use super::node::{Best, Node};
use super::worker::{Worker, win_at};
use crate::ContractError;
use crate::cpu::Isa;
use crate::engines::Heuristic;
use crate::rules::{Board, MAX_HEURISTIC, Tactics, Value, WIN};

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// The last ply of a search that is not selective: every child is judged as it stands.
    pub fn frontier(&mut self, isa: impl Isa, node: Node) -> Value {
        isa.run(
            #[inline(always)]
            move || self.frontier_inlined(node),
        )
    }

    /// Here sorting costs more than it saves. The move that refuted the last position at this ply
    /// usually does again, and then no list is needed at all.
    #[inline(always)]
    fn frontier_inlined(&mut self, node: Node) -> Value {
        if !node.is_principal() && self.board.tactics() == Tactics::WinsIn(1) {
            return win_at(node.ply + 1);
        }
        let mut best = -WIN;
        let refutation = self.space.refutations[node.ply].filter(|&mv| self.board.is_valid_move(mv));
        if refutation.is_some_and(
            #[inline(always)]
            |mv| self.ends_frontier(&node, mv, &mut best),
        ) {
            return best;
        }
        for &mv in &self.board.valid_moves() {
            if Some(mv) != refutation && self.ends_frontier(&node, mv, &mut best) {
                self.space.refutations[node.ply] = Some(mv);
                return best;
            }
        }
        if best == -WIN { self.fail(ContractError::NoMoves) } else { best }
    }

    /// Judges `mv`, and says whether that settles the node.
    #[inline(always)]
    fn ends_frontier(&mut self, node: &Node, mv: B::Move, best: &mut Value) -> bool {
        if !self.enter(mv) {
            return true;
        }
        let is_over = self.board.is_end_position();
        let value = if is_over { self.result(node.player, node.ply + 1) } else { self.estimate(node.player) };
        self.leave(mv);
        if node.is_principal() && value > *best {
            self.space.lines[node.ply].clear();
            self.space.lines[node.ply].push(mv);
        }
        *best = value.max(*best);
        value >= node.beta
    }

    /// Beyond the depth of a selective search, the side to move may stop or play a forcing move.
    #[inline(always)]
    pub fn leaf(&mut self, isa: impl Isa, mut node: Node) -> Value {
        if B::HAS_THREATS && node.needs_proof() {
            // No estimate can reach such a window, so none is worked out.
            self.estimates += 1;
            let win = if node.beta > 0 { self.leaf_threats(&node) } else { None };
            return win.unwrap_or(MAX_HEURISTIC * node.beta.signum());
        }
        let mut best = Best { value: self.estimate(node.player), id: None };
        if best.value >= node.beta {
            return best.value;
        }
        if let Some(win) = self.leaf_threats(&node) {
            return win;
        }
        if self.selectivity().is_some_and(|bold| bold.foresees_forcing_moves) {
            return best.value;
        }
        let mut forcing = std::mem::take(&mut self.space.listed);
        forcing.clear();
        self.board.forcing_moves(&mut forcing);
        let start = self.space.stack.len();
        self.push_moves(&node, &forcing, None);
        self.space.listed = forcing;
        node.alpha = node.alpha.max(best.value);
        self.try_moves(isa, &mut node, start, &mut best);
        self.space.stack.truncate(start);
        best.value
    }
}
