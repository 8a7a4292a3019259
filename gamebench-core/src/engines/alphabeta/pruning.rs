//! The rules by which a selective search spends its effort.
//!
//! None of them can fake a forced result: what they cut short always yields an estimate.

use super::node::Node;
use crate::EngineError;
use crate::engines::engine::Statistics;
use crate::engines::transpositions::Entry;
use crate::guides::SearchSettings;
use crate::rules::{MAX_HEURISTIC, Value};

const FUTILITY_DEPTH: i32 = 8;
const RAZOR_DEPTH: i32 = 3;
/// The usual margins for each ply, as shares of the heuristic's scale.
const FUTILITY_PERCENT: Value = 20;
const RAZOR_PERCENT: Value = 80;
/// Internal iterative reductions begin at this depth, or one later with move ratings.
const INTERNAL_REDUCTION_DEPTH: i32 = 4;
const NULL_MOVE_REDUCTION: i32 = 3;
/// Without move ratings, in 256ths of a ply: what every late move is reduced by, and what a principal
/// node takes off that.
const BASE_REDUCTION: i32 = 200;
const PRINCIPAL_RELIEF: i32 = 128;
/// The points of history that take a 256th of a ply off a reduction.
const HISTORY_PER_RELIEF: i32 = 32;
/// A search of so many nodes is cramped if the table settles this share of them.
const CRAMPED_NODES: u64 = 1_000;
const CRAMPED_PERCENT: u64 = 40;
/// The policy gap that stands for a move that the guide calls unlikely.
pub(super) const UNLIKELY_GAP: i32 = 2560;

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
            futility_margin: margin(self.futility_margin, FUTILITY_PERCENT),
            razor_margin: margin(self.razor_margin, RAZOR_PERCENT),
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
pub(super) struct Pruning {
    settings: SearchSettings,
    scale: Value,
    /// Whether so few positions are in reach that the table holds them, and reductions only hide results.
    is_cramped: bool,
}

impl Pruning {
    pub fn new(settings: SearchSettings, scale: Value) -> Self {
        Self { settings: settings.at_scale(scale), scale, is_cramped: false }
    }

    #[inline(always)]
    pub fn settings(&self) -> &SearchSettings {
        &self.settings
    }

    /// Takes note of the search so far.
    pub fn adapt(&mut self, &Statistics { nodes, table_hits, .. }: &Statistics) {
        self.is_cramped = nodes > CRAMPED_NODES && 100 * table_hits > CRAMPED_PERCENT * nodes;
    }

    /// The value at which the odds of winning are e to 1.
    pub fn scale(&self) -> Value {
        self.scale
    }

    #[inline(always)]
    pub fn policy_weight(&self) -> i32 {
        self.settings.policy_weight
    }

    #[inline(always)]
    pub fn tries_captures(&self, has_policy: bool) -> bool {
        !has_policy || self.settings.policy_captures > 0
    }

    /// A boldly pruned search is too unsteady for an aspiration window much narrower than its margins.
    pub fn least_window(&self, has_policy: bool) -> Value {
        if has_policy { self.settings.futility_margin / 3 } else { 0 }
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
    pub fn internal_reduction(&self, node: &Node, entry: Entry, has_policy: bool) -> i32 {
        // A node that has failed low has no move either, and would lose its ply every time.
        let is_new = !(entry.is_lower || entry.is_upper || self.is_cramped);
        let is_deep = node.depth >= INTERNAL_REDUCTION_DEPTH + i32::from(has_policy);
        i32::from(entry.best.is_none() && is_deep && (has_policy || is_new))
    }

    /// The depth to which the opponent searches after a null move.
    #[inline(always)]
    pub fn null_move_depth(node: &Node) -> i32 {
        (node.depth - NULL_MOVE_REDUCTION - node.depth / 6).max(0)
    }

    /// The depth of ProbCut's shallow search, if the node is deep enough for one.
    #[inline(always)]
    pub fn probcut_depth(node: &Node) -> Option<i32> {
        Some((node.depth - 4).min(3 * node.depth / 4)).filter(|&depth| depth > 0)
    }

    #[inline(always)]
    pub fn is_near_leaves(&self, node: &Node) -> bool {
        node.depth <= FUTILITY_DEPTH
    }

    /// Reverse futility pruning: a position far above beta will stay there.
    #[inline(always)]
    pub fn reverse_futility(&self, node: &Node, value: Value) -> Option<Value> {
        Some(value - self.settings.futility_margin * node.depth).filter(|&worst| worst >= node.beta)
    }

    /// Razoring: a position far below alpha has only its threats to hope for.
    #[inline(always)]
    pub fn razor(&self, node: &Node, value: Value) -> Option<Value> {
        let is_open = node.depth <= RAZOR_DEPTH && !node.is_pressed;
        Some(value + self.settings.razor_margin * node.depth).filter(|&best| best <= node.alpha && is_open)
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
            true => self.settings.policy_limit + self.settings.policy_per_ply * node.depth.max(0),
            false => i32::MAX,
        }
    }

    /// Late move pruning: of `count` moves, those after this many are searched only if all before them lose.
    #[inline(always)]
    pub fn move_limit(&self, node: &Node, count: usize, has_policy: bool) -> usize {
        match Self::may_drop_moves(node, has_policy) {
            true => {
                let SearchSettings { move_limit, moves_per_square, move_share, .. } = self.settings;
                (move_limit + moves_per_square * node.depth.pow(2) / 256) as usize
                    + count * move_share as usize / 256
            }
            false => usize::MAX,
        }
    }

    /// The check extension: answering a threat costs no depth.
    #[inline(always)]
    pub fn extension(node: &Node, root_depth: i32) -> i32 {
        i32::from(node.is_threatened && node.depth > 0 && (node.ply as i32) < 2 * root_depth)
    }

    /// Late move reductions: the later a move comes in a well-ordered list, and the lower its `score`
    /// there, the less likely it is to matter. One that does better than expected is searched again.
    #[inline(always)]
    pub fn reduction(&self, node: &Node, index: usize, score: i32, has_policy: bool) -> i32 {
        if node.is_threatened || node.is_about_distance() || index == 0 || node.depth < 2 {
            return 0;
        }
        let (principal, lateness) =
            (i32::from(node.is_principal()), log2(node.depth as u32) * log2(index as u32 + 1));
        if has_policy {
            let gap =
                (-score / self.settings.policy_weight).saturating_mul(self.settings.policy_reduction) / 256;
            return ((lateness * self.settings.late_reduction / 256 + gap) / 256 - principal)
                .clamp(0, node.depth - 1);
        }
        // A move that is reduced too far never shows what it threatens, however deep the search.
        let most =
            if self.is_cramped || node.ply == 0 { 0 } else { (node.depth - 2).min(2 + 3 * node.depth / 16) };
        let history = score.clamp(-1 << 16, 1 << 16) / HISTORY_PER_RELIEF;
        let reduction = BASE_REDUCTION + lateness * self.settings.reduction / 256;
        ((reduction - history - PRINCIPAL_RELIEF * principal) / 256).clamp(0, most)
    }
}
