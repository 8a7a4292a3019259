//! The statistics of eight sibling moves, laid out so that one vector holds a number of each.

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, mask32x8};

use crate::guides::{Prior, Trace};
use crate::rules::{Outcome, Player};

pub(super) const LANES: usize = 8;

/// A place in a tree's list of blocks.
pub(super) type BlockId = u32;
pub(super) const NO_BLOCK: BlockId = BlockId::MAX;

/// Results count in halves, so that a draw is a whole number.
pub(super) const WIN_POINTS: i32 = 2;

#[inline(always)]
pub(super) fn points_for(player: Player, outcome: Outcome) -> i32 {
    1 + i32::from(outcome == Outcome::Win(player)) - i32::from(outcome == Outcome::Win(player.opponent()))
}

/// What is known of a move, for the player who makes it. Plies count the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    /// Nothing certain. So many playouts have started right after it.
    Open(u16),
    /// It ends the game, with a result that is only an estimate.
    Estimated(Outcome),
    Draw,
    Win(u16),
    Loss(u16),
}

impl Status {
    /// The status of a move that ends the game for certain.
    pub fn of_ending(mover: Player, outcome: Outcome) -> Self {
        match outcome {
            Outcome::Draw => Self::Draw,
            Outcome::Win(winner) if winner == mover => Self::Win(1),
            Outcome::Win(_) => Self::Loss(1),
        }
    }

    /// The status of `mover`'s move after which `next`'s best move has this one.
    pub fn one_ply_earlier(self, mover: Player, next: Player) -> Self {
        match (self, mover == next) {
            (Self::Win(plies), true) | (Self::Loss(plies), false) => Self::Win(plies.saturating_add(1)),
            (Self::Loss(plies), true) | (Self::Win(plies), false) => Self::Loss(plies.saturating_add(1)),
            (other, _) => other,
        }
    }

    /// The result, if it takes no playout to tell.
    #[inline(always)]
    pub fn outcome(self, mover: Player) -> Option<Outcome> {
        match self {
            Self::Open(_) => None,
            Self::Estimated(outcome) => Some(outcome),
            Self::Draw => Some(Outcome::Draw),
            Self::Win(_) => Some(Outcome::Win(mover)),
            Self::Loss(_) => Some(Outcome::Win(mover.opponent())),
        }
    }

    #[inline(always)]
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Draw | Self::Win(_) | Self::Loss(_))
    }
}

/// Up to eight moves of one position. A node of the tree is a chain of blocks.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(super) struct Block<M> {
    pub visits: [i32; LANES],
    pub points: [i32; LANES],
    pub children: [BlockId; LANES],
    pub next: BlockId,
    /// In a node's first block: the playouts that went through the node.
    pub total: i32,
    /// In a node's first block: the status that the moves left out of it have together.
    pub omitted: Status,
    /// In a node's first block: the block and lane of the move that the next playout takes.
    pub chosen_block: BlockId,
    pub chosen_lane: u8,
    /// In a node's first block: whether one of its moves is a proven draw.
    pub has_draw: bool,
    /// A bit for each move that selection may take.
    pub selectable: u8,
    pub len: u8,
    pub moves: [M; LANES],
    pub statuses: [Status; LANES],
}

impl<M: Copy> Block<M> {
    /// A block of one to eight `moves`, which have as many `priors`.
    #[inline(always)]
    pub fn new(moves: &[M], priors: &[Prior], omitted: Status) -> Self {
        let prior = |lane: usize| priors.get(lane).copied().unwrap_or_default();
        Self {
            visits: array::from_fn(|lane| i32::from(prior(lane).wins) + i32::from(prior(lane).losses)),
            points: array::from_fn(|lane| i32::from(prior(lane).wins) * WIN_POINTS),
            children: [NO_BLOCK; LANES],
            next: NO_BLOCK,
            total: 0,
            omitted,
            chosen_block: NO_BLOCK,
            chosen_lane: 0,
            has_draw: false,
            selectable: ((1u32 << moves.len()) - 1) as u8,
            len: moves.len() as u8,
            moves: array::from_fn(|lane| moves[lane.min(moves.len() - 1)]),
            statuses: [Status::Open(0); LANES],
        }
    }

    /// Stores all lanes, because reading a vector just after a part of it was written is slow.
    #[inline(always)]
    pub fn add_points<S: Simd>(&mut self, simd: S, lane: usize, points: i32) {
        let old = i32x8::simd_from(simd, self.points);
        self.points = mask32x8::from_bitmask(simd, 1 << lane).select(old + points, old).into();
    }

    /// The moves' scores by UCB1; `exploration` is the exploration term of a move tried once.
    #[inline(always)]
    pub fn uct_scores<S: Simd>(&self, simd: S, exploration: f32) -> f32x8<S> {
        let visits = floats(simd, self.visits) + UNTRIED;
        let wins = floats(simd, self.points) * 0.5 + UNTRIED;
        wins / visits + rough_inverse_root(visits) * exploration
    }

    /// The same with each mean blended with RAVE's, by Gelly and Silver's minimum-error schedule.
    #[inline(always)]
    pub fn rave_scores<S: Simd>(&self, simd: S, rave: &RaveBlock, exploration: f32, bias: f32) -> f32x8<S> {
        let visits = floats(simd, self.visits) + UNTRIED;
        let wins = floats(simd, self.points) * 0.5 + UNTRIED;
        let rave_visits = floats(simd, rave.visits);
        let weight = rave_visits * bias + 1.0;
        let mean = (wins * weight + floats(simd, rave.points) * 0.5) / (visits * weight + rave_visits);
        mean + rough_inverse_root(visits + 1.0) * exploration
    }

    /// The best selectable move among `lanes`.
    #[inline(always)]
    pub fn best<S: Simd>(&self, simd: S, scores: f32x8<S>, lanes: u8) -> Rank {
        // Positive floats sort as their bits do. The lowest three make room for the lane.
        let ranks = scores.bitcast::<i32x8<S>>() & !7 | i32x8::simd_from(simd, [7, 6, 5, 4, 3, 2, 1, 0]);
        let selectable = mask32x8::from_bitmask(simd, (self.selectable & lanes).into());
        Rank(selectable.select(ranks, i32x8::splat(simd, 0)).reduce_max())
    }
}

#[inline(always)]
fn floats<S: Simd>(simd: S, counts: [i32; LANES]) -> f32x8<S> {
    i32x8::simd_from(simd, counts).to_float()
}

/// One over the square root within 4%, by halving and negating the exponent. Unlike the processor's
/// own estimate, it is the same everywhere.
#[inline(always)]
fn rough_inverse_root<S: Simd>(numbers: f32x8<S>) -> f32x8<S> {
    (i32x8::splat(numbers.simd, 0x5f37_642f) - (numbers.bitcast::<i32x8<S>>() >> 1)).bitcast()
}

/// An untried move counts as having won this fraction of a playout, which keeps scores above 0.
const UNTRIED: f32 = 1e-6;

/// A score and a lane in one number. Of equal scores, the earlier lane ranks higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(i32);

impl Rank {
    pub const NOTHING: Self = Self(0);

    #[inline(always)]
    pub fn lane(self) -> usize {
        !self.0 as usize % LANES
    }
}

/// How the moves of a [`Block`] did in the playouts that played them at any later time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RaveBlock {
    pub visits: [i32; LANES],
    pub points: [i32; LANES],
    pub indices: [u16; LANES],
}

impl RaveBlock {
    #[inline(always)]
    pub fn credit<S: Simd>(&mut self, simd: S, trace: &Trace, mover: Player, points: i32) {
        let firsts = i32x8::simd_from(simd, trace.first_players(self.indices));
        let played = firsts >> mover.index() as u32 & 1;
        self.visits = (i32x8::simd_from(simd, self.visits) + played).into();
        self.points = (i32x8::simd_from(simd, self.points) + played * points).into();
    }
}
