//! Decides which move to try next: the table's, then by killers, history and the game's own order.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::engines::ranking::best_place;
use crate::rules::{Board, Player};

/// The number of ids that moves are hashed to in a game without a move index.
const HASHED_IDS: usize = 1 << 12;
const MAX_HISTORY: i32 = 1 << 14;
const NO_MOVE: u16 = u16::MAX;

pub(super) const TABLE_MOVE_SCORE: i32 = 1 << 24;
const FIRST_KILLER_SCORE: i32 = 1024;

/// A move, with what the engine knows it by and how promising it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored<M> {
    pub mv: M,
    pub id: u16,
    pub score: i32,
}

/// What one thread has learnt in this game about which moves refute others.
#[derive(Clone, Debug)]
pub(super) struct Ordering {
    history: Vec<[i16; 2]>,
    killers: Vec<[u16; 2]>,
}

const fn id_count<B: Board>() -> usize {
    if B::MOVE_INDICES == 0 || B::MOVE_INDICES >= NO_MOVE as usize { HASHED_IDS } else { B::MOVE_INDICES }
}

/// A small number for `mv`, or `None` if the game's index is out of range. It only guides the order,
/// so moves may share one.
#[inline(always)]
pub(super) fn move_id<B: Board>(board: &B, mv: B::Move) -> Option<u16> {
    if id_count::<B>() == B::MOVE_INDICES {
        let index = board.move_index(mv);
        (index < B::MOVE_INDICES).then_some(index as u16)
    } else {
        Some((FxBuildHasher.hash_one(mv) as usize % HASHED_IDS) as u16)
    }
}

/// What a move's place in the game's own list costs it, in points of history. The late places differ
/// little, so that a killer from the end of a long list still comes to the front.
#[inline(always)]
pub(super) fn place_cost(place: usize) -> i32 {
    256 * place.min(8) as i32 + (place / 32).min(64) as i32
}

impl Ordering {
    pub fn new<B: Board>() -> Self {
        Self {
            history: vec![[0; 2]; id_count::<B>()],
            killers: vec![[NO_MOVE; 2]; crate::rules::MAX_PLY + 1],
        }
    }

    pub fn clear(&mut self) {
        self.history.fill([0; 2]);
        self.killers.fill([NO_MOVE; 2]);
    }

    /// How promising a move is, apart from its place in the game's list.
    #[inline(always)]
    pub fn score(&self, player: Player, ply: usize, id: u16) -> i32 {
        let [first, second] = self.killers[ply];
        i32::from(self.history[usize::from(id)][player.index()])
            + i32::from(id == first) * FIRST_KILLER_SCORE
            + i32::from(id == second) * FIRST_KILLER_SCORE / 2
    }

    /// The last of `tried` refuted the position; the others had failed to.
    #[inline(always)]
    pub fn learn<M>(&mut self, player: Player, ply: usize, depth: i32, tried: &[Scored<M>]) {
        let Some((best, failed)) = tried.split_last() else { return };
        let killers = &mut self.killers[ply];
        if killers[0] != best.id {
            *killers = [best.id, killers[0]];
        }
        let bonus = (8 * depth * depth + 32).min(MAX_HISTORY / 8);
        self.nudge(player, best.id, bonus * failed.len().clamp(1, 6) as i32);
        for tried in failed {
            self.nudge(player, tried.id, -bonus);
        }
    }

    /// Shrinks the old value in proportion, so that history stays in range and follows the search.
    #[inline(always)]
    fn nudge(&mut self, player: Player, id: u16, bonus: i32) {
        let history = &mut self.history[usize::from(id)][player.index()];
        *history += (bonus - i32::from(*history) * bonus.abs() / MAX_HISTORY) as i16;
    }
}

/// Brings the most promising of `moves[next..]` to `next`. Most nodes need only their first moves,
/// so a long list is sorted in parts, as those before have failed. Next to the leaves, sorting the
/// last part would cost about as much as searching it.
#[inline(always)]
pub(super) fn bring_forward<M>(moves: &mut [Scored<M>], next: usize, depth: i32) {
    const PICKED: usize = 8;
    const LIKELY: usize = 64;
    let rest = &mut moves[next..];
    if next < PICKED {
        rest.swap(0, best_place(rest, |scored| scored.score));
    } else if next == PICKED {
        sort_front(rest, LIKELY - PICKED);
    } else if next == LIKELY && depth > 1 {
        sort_front(rest, usize::MAX);
    }
}

fn sort_front<M>(mut moves: &mut [Scored<M>], count: usize) {
    if count < moves.len() {
        (moves, ..) = moves.select_nth_unstable_by_key(count, |scored| -scored.score);
    }
    moves.sort_unstable_by_key(|scored| -scored.score);
}
