//! Elo, confidence intervals, sequential tests and ratings.
//!
//! The sample is the pair: one opening played twice with sides swapped.

mod estimate;
mod pairs;
mod ratings;
mod sprt;

pub use estimate::{Elo, Estimate};
pub use pairs::PairCounts;
pub use ratings::{Encounter, Rating, ratings};
pub use sprt::{EloModel, Sprt, SprtRun, Verdict};

/// The normal distribution has 95% of its mass within this many deviations.
const Z95: f64 = 1.959_963_984_540_054;

/// Elo for one unit of log odds.
const ELO_SCALE: f64 = 400.0 / std::f64::consts::LN_10;

pub(crate) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The share of the points that a lead of `elo` is expected to take.
pub fn expected_score(elo: f64) -> f64 {
    logistic(elo / ELO_SCALE)
}
