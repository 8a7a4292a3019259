//! Enhanced transposition cutoffs and ordering by static values: every move of a node is played once
//! before any is searched, where the subtrees are large enough to repay it. A selective search's are not.

use arrayvec::ArrayVec;

use super::history::Scored;
use super::node::{Best, Node};
use super::picker::TABLE_MOVE_SCORE;
use crate::engines::heuristic::Heuristic;
use crate::engines::transpositions::Transpositions;
use crate::engines::walker::Walker;
use crate::guides::SearchGuide;
use crate::rules::Board;

/// Shallower subtrees do not repay it.
const MIN_DEPTH: i32 = 5;
const VALUE_WEIGHT: i32 = 128;
/// Longer lists cost too much to play through.
const MAX_MOVES: usize = 32;

/// Finds a move that the table already knows to reach beta. Failing that, the moves are scored by their
/// estimates.
#[inline(always)]
pub(super) fn look_ahead<B: Board>(
    walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
    table: &Transpositions<'_, B>,
    node: &Node,
    moves: &mut [Scored<B::Move>],
) -> Option<Best> {
    if node.depth < MIN_DEPTH || !(2..=MAX_MOVES).contains(&moves.len()) {
        return None;
    }
    let mut children = ArrayVec::<_, MAX_MOVES>::new();
    for Scored { mv, id, score, .. } in moves {
        if !walker.enter(*mv) {
            return None;
        }
        if walker.board().is_end_position() {
            *score += walker.result(node.player, node.ply + 1).signum() * 2 * TABLE_MOVE_SCORE;
        } else {
            let slot = table.slot(walker);
            table.prefetch(slot);
            children.push((slot, walker.board().next_player(), *id));
            *score += walker.static_value(node.player) * VALUE_WEIGHT;
        }
        walker.leave(*mv);
    }
    if node.is_principal() || walker.board().history().is_some() {
        return None;
    }
    for &(slot, player, id) in &children {
        let entry = table.get(slot, node.ply + 1).seen_by(player == node.player);
        let child = Node { depth: node.depth - 1, ..*node };
        if entry.is_lower && entry.value >= node.beta && child.can_trust(entry, false) {
            walker.budget.note_table_hit(entry.is_complete);
            return Some(Best::new(entry.value, Some(id)));
        }
    }
    None
}
