//! The rules by which a selective search spends its effort.
//!
//! None of them can fake a forced result: what they cut short always yields an estimate.

use super::node::Node;
use super::worker::Worker;
use crate::{Board, Heuristic, MAX_HEURISTIC, Value};

/// The deepest node that its own estimate may settle.
const FUTILITY_DEPTH: i32 = 4;
/// The moves of a node that are always searched to the full depth.
const UNREDUCED_MOVES: usize = 3;

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    #[inline(always)]
    fn may_guess(&self, node: &Node) -> bool {
        self.is_selective && !node.is_threatened && !node.is_about_distance()
    }

    /// Near the leaves, a position that is far above beta will stay there.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Option<Value> {
        let margin = self.heuristic.margin()?;
        if !self.may_guess(node) || node.is_principal() || node.depth > FUTILITY_DEPTH {
            return None;
        }
        let worst = self.estimate(node.player).saturating_sub(margin.saturating_mul(node.depth));
        (worst >= node.beta).then_some(worst)
    }

    /// A forced reply takes no choice from anyone, so it costs no depth.
    #[inline(always)]
    pub fn extension(&self, node: &Node, moves: usize) -> i32 {
        i32::from(
            node.is_threatened && moves == 1 && node.depth > 0 && (node.ply as i32) < 2 * self.root_depth,
        )
    }

    /// The later a move comes in a well-ordered list, the less likely it is to matter.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, index: usize, best: Value) -> i32 {
        if !self.may_guess(node) || node.depth < 3 || index < UNREDUCED_MOVES || best < -MAX_HEURISTIC {
            return 0;
        }
        let reduction = (node.depth.ilog2() * (index as u32 + 1).ilog2() + 2) as i32 / 4;
        (reduction - i32::from(node.is_principal())).clamp(0, node.depth - 2)
    }
}
