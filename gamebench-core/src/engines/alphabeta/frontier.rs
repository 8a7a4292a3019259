//! The last ply of a search that is not selective, whose nodes are too many and too cheap for the table.

use super::node::Node;
use super::variations::Variations;
use crate::ContractError;
use crate::engines::heuristic::Heuristic;
use crate::engines::walker::Walker;
use crate::guides::SearchGuide;
use crate::rules::{Board, MAX_PLY, Tactics, Value, WIN};
use crate::value::win_at;

/// The move that last refuted a position at each ply.
pub(super) struct Frontier<M>(Vec<Option<M>>);

impl<M: Copy + Eq> Frontier<M> {
    pub fn new() -> Self {
        Self(vec![None; MAX_PLY + 1])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    /// Judges every child as it stands. Sorting costs more than it saves here: the last refutation
    /// usually refutes again, and then no list is needed at all.
    #[inline(always)]
    pub fn search<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        variations: &mut Variations<M>,
        node: Node,
    ) -> Value {
        if !node.is_principal() && walker.tactics() == Tactics::WinsIn(1) {
            return win_at(node.ply + 1);
        }
        let mut best = -WIN;
        let killer = self.0[node.ply].filter(|&mv| walker.board().is_valid_move(mv));
        if let Some(mv) = killer
            && settles(walker, variations, &node, mv, &mut best)
        {
            return best;
        }
        for &mv in &walker.board().valid_moves() {
            if Some(mv) != killer && settles(walker, variations, &node, mv, &mut best) {
                self.0[node.ply] = Some(mv);
                return best;
            }
        }
        if best == -WIN { walker.budget.fail(ContractError::NoMoves) } else { best }
    }
}

/// Judges `mv`, and says whether that settles the node.
#[inline(always)]
fn settles<B: Board>(
    walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
    variations: &mut Variations<B::Move>,
    node: &Node,
    mv: B::Move,
    best: &mut Value,
) -> bool {
    if !walker.enter(mv) {
        return true;
    }
    let is_over = walker.board().is_end_position();
    let value = if is_over { walker.result(node.player, node.ply + 1) } else { walker.estimate(node.player) };
    walker.leave(mv);
    if node.is_principal() && value > *best {
        variations.clear(node.ply + 1);
        variations.extend(node.ply, mv);
    }
    *best = value.max(*best);
    value >= node.beta
}
