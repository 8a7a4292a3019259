//! Plays every move of a node once before searching any, where the subtrees are large enough to repay it.

use super::entry::Entry;
use super::node::{Best, Node};
use super::ordering::TABLE_MOVE_SCORE;
use super::worker::Worker;
use crate::engines::Heuristic;
use crate::rules::{Board, MAX_HEURISTIC};

const MIN_DEPTH: i32 = 5;
/// The weight of an estimate beside history.
const SCORE_PER_VALUE: i32 = 128;
/// Longer lists cost too much to play through.
const MAX_MOVES: usize = 32;

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// Finds a move on the stack from `start` that the table already knows to reach beta. Failing that,
    /// the moves are ordered by their estimates.
    #[inline(always)]
    pub fn look_ahead(&mut self, node: &Node, start: usize) -> Option<Best> {
        let end = self.space.stack.len();
        if node.depth < MIN_DEPTH || !(2..=MAX_MOVES).contains(&(end - start)) {
            return None;
        }
        self.space.hashes.clear();
        for index in start..end {
            let mv = self.space.stack[index].mv;
            if !self.enter(mv) {
                return None;
            }
            let is_open = !self.board.is_end_position();
            let slot = if is_open { self.slot() } else { None };
            if let Some((table, hash)) = slot {
                table.prefetch(hash);
            }
            self.space.hashes.push((slot.map(|(_, hash)| hash), self.board.next_player()));
            if !is_open {
                self.space.stack[index].score +=
                    self.result(node.player, node.ply + 1).signum() * 2 * TABLE_MOVE_SCORE;
            } else {
                let value = self.heuristic.value(&self.board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC);
                self.space.stack[index].score += node.player.sign() * value * SCORE_PER_VALUE;
            }
            self.leave(mv);
        }

        let table = self.table.filter(|_| !node.is_principal())?;
        for index in start..end {
            let (Some(hash), player) = self.space.hashes[index - start] else { continue };
            let entry = Entry::unpack(table.get(hash), node.ply + 1);
            let (value, is_lower) = if player == node.player {
                (entry.value, entry.is_lower)
            } else {
                (-entry.value, entry.is_upper)
            };
            if is_lower
                && value >= node.beta
                && self.can_trust(entry, &Node { depth: node.depth - 1, ..*node })
            {
                self.table_hits += 1;
                self.estimates += u64::from(!entry.is_complete);
                return Some(Best { value, id: Some(self.space.stack[index].id) });
            }
        }
        None
    }
}
