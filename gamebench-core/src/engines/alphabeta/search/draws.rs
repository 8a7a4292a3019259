//! How draws by repetition and by a move limit enter the search and its table.

use super::Search;
use crate::engines::alphabeta::node::{INDEPENDENT, Node};
use crate::engines::heuristic::Heuristic;
use crate::engines::table::Hash;
use crate::engines::transpositions::Entry;
use crate::guides::SearchGuide;
use crate::rules::{Board, Value};

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> Search<'_, B, H, G> {
    /// The position has occurred on the path, `cycle` plies ago. Whoever could win from there need not have
    /// come back, so it is a draw. That depends on the path, unless the table says as much of the position.
    #[inline(never)]
    pub(super) fn repetition(&mut self, node: &Node, cycle: u32) -> Value {
        let slot = self.table.slot(&mut self.walker);
        let entry = self
            .table
            .probe(&self.walker, slot, node.ply)
            .seen_by(self.walker.board().next_player() == node.player);
        let agrees = match entry.depth >= node.depth && entry.decides(node.alpha, node.beta) {
            true if entry.value <= node.alpha && 0 <= node.alpha => Some(entry.value.max(0)),
            true if entry.value >= node.beta && 0 >= node.beta => Some(entry.value.min(0)),
            _ => None,
        };
        self.dependence = node.ply as i32 - cycle as i32;
        agrees.map_or(0, |value| {
            self.note_hit(entry);
            self.dependence = INDEPENDENT;
            value
        })
    }

    /// Settles the assumptions made below `node` since `mark`, and returns its `entry` unless that depends on the path.
    #[inline(always)]
    pub(super) fn weigh_path(
        &mut self,
        slot: Option<Hash>,
        node: &Node,
        entry: Entry,
        mark: usize,
        has_met_limit: bool,
    ) -> Option<Entry> {
        let is_dependent = self.dependence < node.ply as i32;
        let kept = entry.under(self.walker.board().history()?, node.ply, has_met_limit);
        let is_limited = kept.is_none_or(|kept| kept.plies_left.is_some());
        if self.assumptions.mark() > mark {
            // What holds only under this limit bears out nothing.
            let result = if is_limited { Entry::default() } else { entry };
            self.assumptions.settle(mark, node, result, !is_dependent, &mut |slot, entry| {
                self.table.put_bound(slot, entry)
            });
        }
        if is_dependent && let Some(kept) = kept.filter(|_| !is_limited) {
            self.assumptions.push(slot, node, kept, self.dependence);
        }
        kept.filter(|_| !is_dependent)
    }
}
