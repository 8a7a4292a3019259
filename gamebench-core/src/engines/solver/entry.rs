//! What the solver keeps in the table: both bounds on a score, and what they cost.

use std::marker::PhantomData;

use crate::engines::table::{Layout, Table};
use crate::rules::{Board, Value};

pub(super) type ScoreTable<B> = Table<Entries<B>>;

/// The verdict of a position before any move is counted.
pub(super) const NO_MOVE: Value = -Value::MAX;

const COST_BITS: u32 = 5;

pub(super) struct Entries<B>(PhantomData<B>);

impl<B: Board> Layout for Entries<B> {
    const KEY_BITS: u32 = B::KEY_BITS;
    const PAYLOAD_BITS: u32 = 2 * Self::SCORE_BITS + COST_BITS;
}

/// The least and the greatest that a score can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub lower: Value,
    pub upper: Value,
}

impl Bounds {
    pub fn exactly(score: Value) -> Self {
        Self { lower: score, upper: score }
    }

    /// The middle of the results that are still possible.
    pub fn expected(self) -> f64 {
        f64::from(2 + self.lower.signum() + self.upper.signum()) / 4.0
    }

    /// The bounds for the same player, or else for the opponent.
    #[inline(always)]
    pub fn seen_by(self, is_same_player: bool) -> Self {
        if is_same_player { self } else { Self { lower: -self.upper, upper: -self.lower } }
    }

    #[inline(always)]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    /// The bound that says whether the score reaches `target`, if either does.
    #[inline(always)]
    pub fn verdict(self, target: Value) -> Option<Value> {
        (self.lower >= target).then_some(self.lower).or((self.upper < target).then_some(self.upper))
    }

    /// These bounds with a verdict on `target` added.
    #[inline(always)]
    pub fn after(self, target: Value, verdict: Value) -> Self {
        if verdict >= target { Self { lower: verdict, ..self } } else { Self { upper: verdict, ..self } }
    }
}

impl<B: Board> Entries<B> {
    const SCORE_BITS: u32 = {
        assert!(B::MAX_SCORE >= 1 && B::MAX_SCORE <= 1 << 24, "MAX_SCORE must be from 1 to 2^24");
        (2 * B::MAX_SCORE).ilog2() + 1
    };

    /// Each bound is stored as its distance from the extreme, so that 0 says nothing.
    #[inline(always)]
    pub fn pack(bounds: Bounds, nodes: u64) -> u64 {
        let cost = u64::from((nodes | 1).ilog2()).min((1 << COST_BITS) - 1);
        let distance = |bound: Value| (B::MAX_SCORE + bound).clamp(0, 2 * B::MAX_SCORE) as u64;
        cost | distance(bounds.lower) << COST_BITS | distance(-bounds.upper) << (COST_BITS + Self::SCORE_BITS)
    }

    #[inline(always)]
    pub fn unpack(payload: u64) -> Bounds {
        let lower = (payload >> COST_BITS) as Value & ((1 << Self::SCORE_BITS) - 1);
        let upper = (payload >> (COST_BITS + Self::SCORE_BITS)) as Value;
        Bounds { lower: lower - B::MAX_SCORE, upper: B::MAX_SCORE - upper }
    }

    /// The entry that was cheapest to find is the first to be replaced.
    #[inline(always)]
    pub fn worth(payload: u64) -> u32 {
        payload as u32 & ((1 << COST_BITS) - 1)
    }
}
