//! The solver's move order from a heuristic, and the costs by which it tells where that pays.

use crate::engines::heuristic::{Heuristic, scale_of};
use crate::engines::limits::Limits;
use crate::engines::watch::Watch;
use crate::rules::{Board, MAX_HEURISTIC, Player, Value};

/// The plies from the root for which costs are kept.
const PLIES: usize = 64;
/// About how many of the latest moves at a ply tell what one takes there.
const MEMORY: u64 = 32;
/// What a heuristic's scale counts for in the order of a [`Candidate`](crate::guides::Candidate).
const SCALE: Value = 256;
/// Where moves take fewer nodes than this, a guide's own order is good enough, and much quicker.
const ORDERED_NODES: u64 = 200;

/// For each ply, the nodes that the last [`MEMORY`] moves took, as a fading sum.
pub(super) struct Costs([u64; PLIES]);

impl Costs {
    /// Until it knows better, it takes every move to be costly.
    pub fn new() -> Self {
        Self([2 * MEMORY * ORDERED_NODES; PLIES])
    }

    /// Whether a move at `ply` takes so many `nodes`.
    #[inline(always)]
    pub fn reach(&self, ply: usize, nodes: u64) -> bool {
        self.0.get(ply).is_some_and(|&sum| sum >= MEMORY * nodes)
    }

    #[inline(always)]
    pub fn deserve_order(&self, ply: usize) -> bool {
        self.reach(ply, ORDERED_NODES)
    }

    #[inline(always)]
    pub fn record(&mut self, ply: usize, nodes: u64) {
        if let Some(sum) = self.0.get_mut(ply) {
            *sum = *sum - *sum / MEMORY + nodes;
        }
    }
}

/// A heuristic's value for `First`, in 256ths of its scale.
pub(super) type Estimate<B> = Box<dyn FnMut(&B) -> Value + Send>;

pub(super) fn estimate<B: Board>(mut heuristic: impl Heuristic<B> + 'static) -> Estimate<B> {
    let mut known = None;
    Box::new(move |board| {
        let watch = || Watch::start(&Limits::default(), Player::First, None);
        let scale = known.unwrap_or_else(|| scale_of(&heuristic, board, &mut known, &watch())).max(1);
        heuristic.reset(board);
        heuristic.value(board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC) * SCALE / scale
    })
}
