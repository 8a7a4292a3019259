//! The rules by which a selective search spends its effort.
//!
//! None of them can fake a forced result: what they cut short always yields an estimate.

use super::node::Node;
use super::worker::Worker;
use crate::engines::Heuristic;
use crate::rules::{Board, MAX_HEURISTIC, Value};

/// The deepest node that its own estimate may settle.
const FUTILITY_DEPTH: i32 = 8;
/// The deepest node that is given up, but for its threats, when its estimate is far too low.
const RAZOR_DEPTH: i32 = 3;
/// From this depth, a node that the table knows no move for is searched one ply less.
const UNFAMILIAR_DEPTH: i32 = 5;
/// The moves of a node that are always searched to the full depth, without a [`Selectivity`].
const UNREDUCED_MOVES: usize = 3;

/// How boldly alpha-beta may prune on the word of a [`Heuristic`]. It suits games with many moves,
/// few of which matter.
///
/// A move's *doubt* is how far [`Heuristic::rate_moves`] puts it below the best move, where 256 is a
/// factor of e. Plies are counted in 256ths too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Selectivity {
    /// A position this far below alpha for each remaining ply is searched only for threats.
    pub razor_margin: Value,
    /// The most doubt that a move may have and still be searched, with no depth left.
    pub doubt_limit: i32,
    /// What each remaining ply adds to that limit.
    pub doubt_per_ply: i32,
    /// The moves searched with no depth left.
    pub move_limit: i32,
    /// What the square of the remaining depth adds to that number, in 256ths.
    pub moves_per_square: i32,
    /// The reduction for each unit of log2(depth) * log2(place in the order).
    pub late_reduction: i32,
    /// The reduction for each 256 of doubt.
    pub doubt_reduction: i32,
    /// How many points of history a point of doubt outweighs in the order.
    pub doubt_weight: i32,
    /// Whether the value already allows for [`Board::forcing_moves`], so that leaves need not try them.
    pub foresees_forcing_moves: bool,
}

/// log2 in sixteenths, linear between powers of two.
#[inline(always)]
fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    #[inline(always)]
    pub fn selectivity(&self) -> Option<Selectivity> {
        self.heuristic.selectivity().filter(|_| self.is_selective)
    }

    /// Near the leaves, a position that is far above beta will stay there, and one far below alpha
    /// has only its threats to hope for. Returns the value if that settles the node.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &mut Node, has_table_move: bool) -> Option<Value> {
        let margin = self.heuristic.margin()?;
        let is_about_estimates = node.alpha < MAX_HEURISTIC && node.beta > -MAX_HEURISTIC;
        if !self.is_selective || node.is_threatened || node.is_principal() || !is_about_estimates {
            return None;
        }
        if self.selectivity().is_some() && !has_table_move && node.depth >= UNFAMILIAR_DEPTH {
            node.depth -= 1;
        }
        if node.depth > FUTILITY_DEPTH {
            return None;
        }
        let value = self.estimate(node.player);
        let worst = value.saturating_sub(margin.saturating_mul(node.depth));
        if worst >= node.beta {
            return Some(worst);
        }
        let best = value.saturating_add(self.selectivity()?.razor_margin.saturating_mul(node.depth));
        let is_hopeless = best <= node.alpha && node.depth <= RAZOR_DEPTH && !node.is_pressed;
        is_hopeless.then(|| self.leaf_threats(node).unwrap_or(best))
    }

    /// Whether moves may go unsearched. Answers to a threat never do, nor anything in a search for
    /// the shortest win.
    #[inline(always)]
    fn pruning(&self, node: &Node) -> Option<Selectivity> {
        self.selectivity().filter(|_| !node.is_threatened && !node.is_pressed && !node.is_about_distance())
    }

    /// Moves with more doubt than this are searched only if all the others lose.
    #[inline(always)]
    pub fn doubt_limit(&self, node: &Node) -> i32 {
        let limit = |bold: Selectivity| bold.doubt_limit + bold.doubt_per_ply * node.depth.max(0);
        self.pruning(node).map_or(i32::MAX, limit)
    }

    /// Moves after this many are searched only if all before them lose.
    #[inline(always)]
    pub fn move_limit(&self, node: &Node) -> usize {
        let limit = |bold: Selectivity| {
            bold.move_limit.saturating_add(bold.moves_per_square.saturating_mul(node.depth.pow(2)) / 256)
        };
        self.pruning(node).map_or(usize::MAX, |bold| limit(bold).max(1) as usize)
    }

    /// A forced reply takes no choice from anyone, so it costs no depth.
    #[inline(always)]
    pub fn extension(&self, node: &Node, moves: usize) -> i32 {
        let is_forced = node.is_threatened && (moves == 1 || self.selectivity().is_some());
        i32::from(is_forced && node.depth > 0 && (node.ply as i32) < 2 * self.root_depth)
    }

    /// The later a move comes in a well-ordered list, and the lower its `score` there, the less likely
    /// it is to matter. One that does better than expected is searched again in full.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, index: usize, score: i32) -> i32 {
        if !self.is_selective || node.is_threatened || node.is_about_distance() || index == 0 {
            return 0;
        }
        let principal = i32::from(node.is_principal());
        match self.selectivity() {
            Some(bold) if node.depth >= 2 => {
                let lateness = log2(node.depth as u32) * log2(index as u32 + 1) * bold.late_reduction / 256;
                let doubt = -score / bold.doubt_weight.max(1) * bold.doubt_reduction / 256;
                ((lateness + doubt) / 256 - principal).clamp(0, node.depth - 1)
            }
            None if node.depth >= 3 && index >= UNREDUCED_MOVES => {
                let reduction = (node.depth.ilog2() * (index as u32 + 1).ilog2() + 2) as i32 / 4;
                (reduction - principal).clamp(0, node.depth - 2)
            }
            _ => 0,
        }
    }
}
