//! A small number for each move, under which the engines keep their statistics.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::rules::Board;

/// The number of ids that moves are hashed to in a game without a move index.
const HASHED_IDS: usize = 1 << 12;

pub(super) const fn id_count<B: Board>() -> usize {
    if B::MOVE_INDICES == 0 || B::MOVE_INDICES >= u16::MAX as usize { HASHED_IDS } else { B::MOVE_INDICES }
}

/// A small number for `mv`, or `None` if the game's index is out of range. It only guides a search,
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
