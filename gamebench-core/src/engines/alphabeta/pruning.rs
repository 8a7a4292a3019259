//! The rules by which a selective search spends its effort.
//!
//! None of them can fake a forced result: what they cut short always yields an estimate.

use super::node::Node;
use crate::EngineError;
use crate::guides::SearchSettings;
use crate::rules::{MAX_HEURISTIC, Value};

const FUTILITY_DEPTH: i32 = 8;
const RAZOR_DEPTH: i32 = 3;
/// The policy gap that stands for a move that the guide calls unlikely.
pub(super) const UNLIKELY_GAP: i32 = 1024;

impl SearchSettings {
    pub(crate) fn check(mut self) -> Result<Self, EngineError> {
        match self.fields().into_iter().find(|(_, range, value)| !range.contains(value)) {
            Some((name, range, _)) => Err(EngineError::Unsupported(format!("{name} must be in {range:?}"))),
            None => Ok(self),
        }
    }

    /// These settings with the margins that follow from a heuristic's `scale`.
    pub(crate) fn at_scale(self, scale: Value) -> Self {
        let margin =
            |own: Value, percent: Value| if own > 0 { own } else { (scale * percent / 100).clamp(1, 10_000) };
        Self {
            futility_margin: margin(self.futility_margin, 30),
            razor_margin: margin(self.razor_margin, 80),
            ..self
        }
    }
}

/// log2 in sixteenths, linear between powers of two.
#[inline(always)]
fn log2(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((16 * number) >> whole) - 16) as i32
}

/// The settings in force. Each rule is told whether a policy rates the moves.
#[derive(Clone, Copy)]
pub(super) struct Pruning(pub SearchSettings, Value);

impl Pruning {
    pub fn new(settings: SearchSettings, scale: Value) -> Self {
        Self(settings.at_scale(scale), scale)
    }

    /// The value at which the odds of winning are e to 1.
    pub fn scale(&self) -> Value {
        self.1
    }

    #[inline(always)]
    pub fn policy_weight(&self) -> i32 {
        self.0.policy_weight
    }

    #[inline(always)]
    pub fn tries_captures(&self, has_policy: bool) -> bool {
        !has_policy || self.0.policy_captures > 0
    }

    /// A boldly pruned search is too unsteady for an aspiration window much narrower than its margins.
    pub fn least_window(&self, has_policy: bool) -> Value {
        if has_policy { self.0.futility_margin / 3 } else { self.1 * self.0.x_window / 100 }
    }

    /// Whether the node's static value may settle it.
    #[inline(always)]
    pub fn applies(&self, node: &Node) -> bool {
        !node.is_threatened
            && !node.is_principal()
            && node.alpha < MAX_HEURISTIC
            && node.beta > -MAX_HEURISTIC
    }

    /// Internal iterative reduction: a node that the table knows no move for gets a ply less.
    #[inline(always)]
    pub fn internal_reduction(&self, node: &Node, has_table_move: bool) -> i32 {
        i32::from(!has_table_move && node.depth >= self.0.x_iir)
    }

    #[inline(always)]
    pub fn is_near_leaves(&self, node: &Node) -> bool {
        node.depth <= FUTILITY_DEPTH
    }

    /// Reverse futility pruning: a position far above beta will stay there.
    #[inline(always)]
    pub fn reverse_futility(&self, node: &Node, value: Value) -> Option<Value> {
        Some(value - self.0.futility_margin * node.depth).filter(|&worst| worst >= node.beta)
    }

    /// Razoring: a position far below alpha has only its threats to hope for.
    #[inline(always)]
    pub fn razor(&self, node: &Node, value: Value) -> Option<Value> {
        let is_open = node.depth <= RAZOR_DEPTH && !node.is_pressed;
        Some(value + self.0.razor_margin * node.depth).filter(|&best| best <= node.alpha && is_open)
    }

    /// Answers to a threat never go unsearched, nor anything in a search for the shortest win.
    #[inline(always)]
    fn may_drop_moves(node: &Node, has_policy: bool) -> bool {
        has_policy && !node.is_threatened && !node.is_pressed && !node.is_about_distance()
    }

    /// Policy pruning: moves with a larger gap are searched only if all the others lose.
    #[inline(always)]
    pub fn gap_limit(&self, node: &Node, has_policy: bool) -> i32 {
        match Self::may_drop_moves(node, has_policy) {
            true => self.0.policy_limit + self.0.policy_per_ply * node.depth.max(0),
            false => i32::MAX,
        }
    }

    /// Late move pruning: moves after this many are searched only if all before them lose.
    #[inline(always)]
    pub fn move_limit(&self, node: &Node, has_policy: bool) -> usize {
        match Self::may_drop_moves(node, has_policy) {
            true => (self.0.move_limit + self.0.moves_per_square * node.depth.pow(2) / 256) as usize,
            false => usize::MAX,
        }
    }

    /// The one-reply extension: a forced move takes no choice from anyone, so it costs no depth.
    #[inline(always)]
    pub fn extension(&self, node: &Node, moves: usize, root_depth: i32, has_policy: bool) -> i32 {
        let is_forced = node.is_threatened && (moves == 1 || has_policy || self.0.x_ext > 0);
        i32::from(is_forced && node.depth > 0 && (node.ply as i32) < 2 * root_depth)
    }

    /// Late move reductions: the later a move comes in a well-ordered list, and the lower its `score`
    /// there, the less likely it is to matter. One that does better than expected is searched again.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, index: usize, score: i32, has_policy: bool) -> i32 {
        if node.is_threatened || node.is_about_distance() || index == 0 {
            return 0;
        }
        let principal = i32::from(node.is_principal());
        if has_policy && node.depth >= 2 {
            let lateness = log2(node.depth as u32) * log2(index as u32 + 1) * self.0.late_reduction / 256;
            let gap = (-score / self.0.policy_weight).saturating_mul(self.0.policy_reduction) / 256;
            ((lateness + gap) / 256 - principal).clamp(0, node.depth - 1)
        } else if !has_policy && node.depth >= self.0.x_mind {
            let lateness = log2(node.depth as u32) * log2(index as u32 + 1) * self.0.reduction / 256;
            let history = score.clamp(-1 << 16, 1 << 16) * self.0.x_hist / 4096;
            ((self.0.x_base + lateness - history - principal * self.0.x_pv
                + self.0.x_low * i32::from(node.static_value.is_some_and(|value| value <= node.alpha)))
                / 256)
                .clamp(0, (node.depth - 1 - self.0.x_floor).max(0))
        } else {
            0
        }
    }
}
