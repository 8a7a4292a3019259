//! The positions at the edge of the search, which are too many and too cheap for the table.

use super::node::{Best, Node};
use super::ordering::{Scored, bring_forward};
use super::worker::Worker;
use crate::cpu::Isa;
use crate::{Board, ContractError, Heuristic, Value, WIN};

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// The last ply of a search that is not selective: every child is judged as it stands.
    pub fn frontier(&mut self, isa: impl Isa, node: Node) -> Value {
        isa.run(
            #[inline(always)]
            move || self.frontier_inlined(node),
        )
    }

    #[inline(always)]
    fn frontier_inlined(&mut self, node: Node) -> Value {
        let start = self.space.stack.len();
        self.push_moves(&node, &self.board.valid_moves(), None, 64);
        let count = self.space.stack.len() - start;
        if count == 0 {
            return self.fail(ContractError::NoMoves);
        }
        let mut best = -WIN;
        for index in 0..count {
            if index == 0 {
                bring_forward(&mut self.space.stack[start..], index);
            }
            let Scored { mv, .. } = self.space.stack[start + index];
            if !self.enter(mv) {
                break;
            }
            let is_over = self.board.is_end_position();
            let value =
                if is_over { self.result(node.player, node.ply + 1) } else { self.estimate(node.player) };
            self.leave(mv);
            if value >= node.beta {
                self.space.ordering.learn(node.player, node.ply, 1, &self.space.stack[start..=start + index]);
                best = value;
                break;
            }
            if node.is_principal() && value > best {
                self.space.lines[node.ply].clear();
                self.space.lines[node.ply].push(mv);
            }
            best = best.max(value);
        }
        self.space.stack.truncate(start);
        best
    }

    /// Beyond the depth of a selective search, the side to move may stop or play a forcing move.
    #[inline(always)]
    pub fn leaf(&mut self, isa: impl Isa, mut node: Node) -> Value {
        let mut best = Best { value: self.estimate(node.player), id: None };
        if best.value >= node.beta {
            return best.value;
        }
        let mut forcing = std::mem::take(&mut self.space.listed);
        forcing.clear();
        self.board.forcing_moves(&mut forcing);
        let start = self.space.stack.len();
        self.push_moves(&node, &forcing, None, 256);
        self.space.listed = forcing;
        node.alpha = node.alpha.max(best.value);
        self.try_moves(isa, &mut node, start, &mut best);
        self.space.stack.truncate(start);
        best.value
    }
}
