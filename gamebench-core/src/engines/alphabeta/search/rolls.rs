//! The search of a position where chance moves.

use super::Search;
use crate::cpu::Isa;
use crate::engines::alphabeta::chance::{self, Effort, Interval};
use crate::engines::alphabeta::node::{Best, INDEPENDENT, Node};
use crate::engines::heuristic::Heuristic;
use crate::engines::move_id::move_id;
use crate::guides::SearchGuide;
use crate::rules::{Board, WIN};

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> Search<'_, B, H, G> {
    pub(super) fn expect(&mut self, isa: impl Isa, node: Node) -> Best {
        let (chances, mut dependence) = (self.walker.board().chances().unwrap_or_default(), INDEPENDENT);
        let mut ask = |index: usize, effort, [alpha, beta]: Interval| {
            let (outcome, _) = chances[index];
            self.walker.enter(outcome).then_some(())?;
            self.dependence = INDEPENDENT;
            let bounds = self.outcome_bounds(isa, &Node { alpha, beta, ..node }, effort);
            self.walker.leave(outcome);
            dependence = dependence.min(self.dependence);
            (!self.walker.budget.is_halted()).then_some(bounds)
        };
        let value =
            chance::mean(&mut chances.iter().map(|&(_, chance)| chance), [node.alpha, node.beta], &mut ask);
        Best { value: value.unwrap_or(0), id: None, dependence }
    }

    /// Bounds on the value of the roll just played from `parent`.
    fn outcome_bounds(&mut self, isa: impl Isa, parent: &Node, effort: Effort) -> Interval {
        let (board, node) = (self.walker.board(), parent.below(self.walker.board().next_player()));
        let is_cycle = board.history().is_some_and(|history| history.cycle().is_some());
        if effort == Effort::Search || node.depth <= 0 || board.is_end_position() || is_cycle {
            return parent.bounds(self.child(isa, parent, node.depth, 0, parent.beta));
        }
        let slot = self.table.slot(&mut self.walker);
        let entry = self.table.probe(&self.walker, slot, node.ply);
        let mut bounds = [-WIN, WIN];
        if effort == Effort::Lookup && node.is_answered_by(entry, self.walker.is_selective()) {
            self.note_hit(entry);
            bounds = [
                if entry.is_lower { entry.value } else { -WIN },
                if entry.is_upper { entry.value } else { WIN },
            ];
        } else if effort == Effort::Probe
            && node.depth > 2
            && entry.best.is_some()
            && self.walker.board().chances().is_none()
        {
            let board = self.walker.board();
            let reply = board.valid_moves().into_iter().find(|&mv| move_id(board, mv) == entry.best);
            if let Some(mv) = reply.filter(|&mv| self.walker.enter(mv)) {
                bounds[0] = node.bounds(self.child(isa, &node, node.depth - 1, 0, node.beta))[0];
                self.walker.leave(mv);
            }
        }
        if node.player == parent.player { bounds } else { [-bounds[1], -bounds[0]] }
    }
}
