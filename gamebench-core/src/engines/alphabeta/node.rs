//! A position under search.

use crate::engines::transpositions::Entry;
use crate::rules::{Player, Value};
use crate::value::LIKELY_WIN;

/// Values are for `player`, the side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub player: Player,
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    pub is_threatened: bool,
    pub is_pressed: bool,
}

impl Node {
    #[inline(always)]
    pub fn new(player: Player, ply: usize, depth: i32, alpha: Value, beta: Value) -> Self {
        Self { player, ply, depth, alpha, beta, is_threatened: false, is_pressed: false }
    }

    /// Whether it is a PV node: the exact value and its line are wanted, rather than a bound.
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether only the length of a forced result is in question. Estimates cannot settle that, so
    /// nothing is pruned or reduced.
    #[inline(always)]
    pub fn is_about_distance(&self) -> bool {
        self.alpha > LIKELY_WIN || self.beta < -LIKELY_WIN
    }

    /// Whether a win that is merely likely is not enough.
    #[inline(always)]
    pub fn needs_proof(&self) -> bool {
        self.alpha >= LIKELY_WIN || self.beta <= -LIKELY_WIN
    }

    /// Whether the bound in `entry` is as good as a search.
    #[inline(always)]
    pub fn can_trust(&self, entry: Entry, is_selective: bool) -> bool {
        if !is_selective {
            // A deeper estimate may be better, but it is not this depth's minimax value.
            let is_this_depth = entry.depth == self.depth || (entry.is_complete && entry.depth < self.depth);
            return is_this_depth && !self.is_principal();
        }
        if entry.value.abs() == LIKELY_WIN && self.needs_proof() {
            return false;
        }
        let is_deep_enough = entry.depth >= self.depth && (entry.is_thorough || !self.is_about_distance());
        entry.decides_by_a_win(self.alpha, self.beta)
            || (!self.is_principal() && (is_deep_enough || entry.is_complete))
    }
}

/// The best move of a node so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub value: Value,
    pub id: Option<u16>,
}
