//! Bounds that rest on a return to a position of the path, and so may not enter the table yet.
//!
//! Such a return is a draw. If that keeps a player from exceeding some value, it stands for the assumption
//! that they cannot exceed it from the earlier position either. Once that position's search bears this
//! out, all that was built on it holds on any path. Otherwise it is dropped.

use rustc_hash::FxHashMap;

use super::node::{INDEPENDENT, Node};
use crate::engines::table::Hash;
use crate::engines::transpositions::Entry;
use crate::rules::{MAX_HEURISTIC, Player};

const MAX_PENDING: usize = 1 << 14;

#[derive(Clone, Copy)]
struct Pending {
    slot: Hash,
    player: Player,
    entry: Entry,
    /// The earliest ply that it rests on, and that it or any entry before it does.
    dependence: i32,
    earliest: i32,
}

#[derive(Default)]
pub(super) struct Assumptions {
    pending: Vec<Pending>,
    places: FxHashMap<Hash, usize>,
}

impl Assumptions {
    /// Where the entries below a node will start.
    #[inline(always)]
    pub fn mark(&self) -> usize {
        self.pending.len()
    }

    /// The entry for a position, and the earliest ply that it may rest on.
    #[inline(always)]
    pub fn get(&self, slot: Option<Hash>) -> Option<(Entry, i32)> {
        let dependence = self.pending.last()?.earliest;
        Some((self.pending[*self.places.get(&slot?)?].entry, dependence))
    }

    /// Keeps the bound that `node` has just got, if the draw was good enough for one side.
    pub fn push(&mut self, slot: Option<Hash>, node: &Node, entry: Entry, dependence: i32) {
        // Only the side of the window is assumed, and not the draw itself.
        let value = if entry.is_lower { node.beta } else { node.alpha };
        let concession = if entry.is_lower { -value } else { value };
        let holds = dependence >= 0 && !node.is_principal() && (0..=MAX_HEURISTIC).contains(&concession);
        if let Some(slot) = slot.filter(|_| holds && self.pending.len() < MAX_PENDING) {
            let earliest = self.pending.last().map_or(INDEPENDENT, |last| last.earliest).min(dependence);
            self.places.insert(slot, self.pending.len());
            self.pending.push(Pending {
                slot,
                player: node.player,
                entry: Entry { value, is_complete: false, ..entry },
                dependence,
                earliest,
            });
        }
    }

    /// Tests the entries from `mark` against the `result` of `node`, which they were found below. Those that
    /// it bears out go to `keep` if it `is_final`, and otherwise stay.
    #[inline(never)]
    pub fn settle(
        &mut self,
        mark: usize,
        node: &Node,
        result: Entry,
        is_final: bool,
        keep: &mut dyn FnMut(Hash, Entry),
    ) {
        let is_borne_out = |pending: &Pending| {
            let claim = pending.entry.seen_by(pending.player == node.player);
            if claim.is_lower {
                result.is_lower && result.value >= claim.value
            } else {
                result.is_upper && result.value <= claim.value
            }
        };
        let is_final =
            is_final && self.pending[mark..].iter().all(|pending| pending.dependence >= node.ply as i32);
        // Below a null window, all the entries claim the same.
        let checked = if node.is_principal() { mark } else { self.pending.len() - 1 };
        if !is_final && self.pending[checked..].iter().all(is_borne_out) {
            return;
        }
        for pending in self.pending.drain(mark..) {
            self.places.remove(&pending.slot);
            if is_final && is_borne_out(&pending) {
                keep(pending.slot, pending.entry);
            }
        }
    }

    pub fn drop_from(&mut self, mark: usize) {
        self.pending.drain(mark..).for_each(|pending| _ = self.places.remove(&pending.slot));
    }
}
