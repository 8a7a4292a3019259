//! How pairs of games ended, and the distributions that could have produced that.

use std::array;

use serde::Serialize;

use crate::linear::dot;

/// The share of a pair's points in each of its five outcomes.
pub(super) const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs gave an engine 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PairCounts(pub [u64; 5]);

impl PairCounts {
    /// The number of pairs.
    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The engine's share of the points, if any pair was played.
    pub fn score(&self) -> Option<f64> {
        (self.total() > 0).then(|| dot(&self.0.map(|count| count as f64), &SCORES) / self.total() as f64)
    }

    /// The same pairs for the opponent.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The observed distribution and its size, with `floor` in place of each zero count so that a
    /// hypothesis may give weight to outcomes that were not seen.
    pub(super) fn distribution(&self, floor: f64) -> (Distribution, f64) {
        let counts = self.0.map(|count| (count as f64).max(floor));
        let total: f64 = counts.iter().sum();
        (Distribution(counts.map(|count| count / total)), total)
    }
}

/// The probability of each outcome of a pair.
#[derive(Clone, Copy, Debug)]
pub(super) struct Distribution(pub [f64; 5]);

impl Distribution {
    pub fn mean(&self) -> f64 {
        dot(&self.0, &SCORES)
    }

    pub fn deviation(&self) -> f64 {
        let mean = self.mean();
        dot(&self.0, &SCORES.map(|score| (score - mean).powi(2))).sqrt()
    }

    /// The log likelihood ratio of `a` to `b` for one pair drawn from this distribution.
    pub fn log_ratio(&self, a: &Self, b: &Self) -> f64 {
        dot(&self.0, &array::from_fn::<_, 5, _>(|i| (a.0[i] / b.0[i]).ln()))
    }

    /// The likeliest distribution, given these observations, whose mean is `score`.
    pub fn with_mean(&self, score: f64) -> Option<Self> {
        self.constrained(SCORES.map(|outcome| outcome - score))
    }

    /// The likeliest distribution, given these observations, under which `excess` averages zero.
    pub fn constrained(&self, excess: [f64; 5]) -> Option<Self> {
        let least = excess.into_iter().fold(f64::INFINITY, f64::min);
        let greatest = excess.into_iter().fold(f64::NEG_INFINITY, f64::max);
        if !(least < 0.0 && greatest > 0.0) {
            return None;
        }
        // Newton's method for the Lagrange multiplier, kept between the poles by bisection.
        let (mut low, mut high, mut multiplier) = (-1.0 / greatest, -1.0 / least, 0.0_f64);
        for _ in 0..100 {
            let terms = excess.map(|excess| excess / (1.0 + multiplier * excess));
            let residual = dot(&self.0, &terms);
            if residual.abs() < 1e-13 {
                break;
            }
            *(if residual > 0.0 { &mut low } else { &mut high }) = multiplier;
            let next = multiplier + residual / dot(&self.0, &terms.map(|term| term * term));
            multiplier = if low < next && next < high { next } else { low.midpoint(high) };
        }
        Some(Self(array::from_fn(|i| self.0[i] / (1.0 + multiplier * excess[i]))))
    }
}
