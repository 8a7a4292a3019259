//! The statistics of eight sibling moves, laid out so that one vector holds a number of each.

use std::array;

use super::{Prior, Trace};
use crate::{Outcome, Player};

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
            selectable: ((1u32 << moves.len()) - 1) as u8,
            len: moves.len() as u8,
            moves: array::from_fn(|lane| moves[lane.min(moves.len() - 1)]),
            statuses: [Status::Open(0); LANES],
        }
    }

    /// UCB1's score of the best move; `urge` is the exploration term of a move tried once.
    #[inline(always)]
    pub fn best_by_uct(&self, urge: f32) -> Rank {
        self.best(
            #[inline(always)]
            |lane| {
                let inverse = 1.0 / (self.visits[lane] as f32 + UNTRIED);
                (0.5 * self.points[lane] as f32 + UNTRIED) * inverse + urge * inverse.sqrt()
            },
        )
    }

    /// The same with each mean blended with RAVE's, by Gelly and Silver's minimum-error schedule.
    #[inline(always)]
    pub fn best_by_rave(&self, rave: &RaveBlock, urge: f32, bias: f32) -> Rank {
        self.best(
            #[inline(always)]
            |lane| {
                let visits = self.visits[lane] as f32 + UNTRIED;
                let wins = 0.5 * self.points[lane] as f32 + UNTRIED;
                let rave_visits = rave.visits[lane] as f32;
                let own_weight = 1.0 + rave_visits * bias;
                let mean = (wins * own_weight + 0.5 * rave.points[lane] as f32)
                    / (visits * own_weight + rave_visits);
                mean + urge / (visits + 1.0).sqrt()
            },
        )
    }

    #[inline(always)]
    fn best(&self, score: impl Fn(usize) -> f32) -> Rank {
        let mut best = 0;
        for lane in 0..LANES {
            // Positive floats sort as their bits do. The lowest three make room for the lane.
            let bits = score(lane).to_bits() as i32;
            let rank = (bits | (LANES as i32 - 1)) - lane as i32;
            let keep = -i32::from(i32::from(self.selectable) & (1 << lane) != 0);
            best = best.max(rank & keep);
        }
        Rank(best)
    }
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
    pub fn credit(&mut self, trace: &Trace, mover: Player, points: i32) {
        let played: [i32; LANES] =
            array::from_fn(|lane| trace.was_played_by(mover, self.indices[lane]).into());
        for (lane, played) in played.into_iter().enumerate() {
            self.visits[lane] += played;
            self.points[lane] += -played & points;
        }
    }
}
