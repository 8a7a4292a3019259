//! The principal variation from each ply of the path.

use crate::rules::MAX_PLY;

/// Each is kept with its last move first.
pub(super) struct Variations<M>(Vec<Vec<M>>);

impl<M: Copy> Variations<M> {
    pub fn new() -> Self {
        Self(vec![Vec::new(); MAX_PLY + 2])
    }

    #[inline(always)]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// The line at `ply` becomes `mv` and the line below it.
    pub fn extend(&mut self, ply: usize, mv: M) {
        self.0.swap(ply, ply + 1);
        self.0[ply].push(mv);
    }

    pub fn line(&self, ply: usize) -> impl Iterator<Item = M> {
        self.0[ply].iter().rev().copied()
    }
}
