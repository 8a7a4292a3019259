//! What a heuristic says of eight sibling moves, and how selection weighs that against their results.

use std::array;

use super::block::{LANES, WIN_POINTS};
use crate::guides::MctsSettings;
use crate::rules::{MAX_HEURISTIC, Value};

/// The value of a game that is won. No estimate reaches it.
pub(super) const WON: Value = MAX_HEURISTIC;

/// The part of a [`Block`](super::block::Block) that only a search with a heuristic has. All is for the mover.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimates {
    /// The heuristic's values, backed up by minimax.
    pub values: [Value; LANES],
    /// The heuristic's own values, as shares of the points.
    pub shares: [f32; LANES],
    /// The mean of those over the node's moves.
    pub mean_share: f32,
    /// The policy's probabilities.
    pub priors: [f32; LANES],
    /// What rounding to whole points has left over.
    pub fractions: [f32; LANES],
    pub is_filled: bool,
}

impl Default for Estimates {
    fn default() -> Self {
        let (shares, mean_share, priors, fractions, is_filled) = Default::default();
        Self { values: [-WON; LANES], shares, mean_share, priors, fractions, is_filled }
    }
}

impl Estimates {
    /// Turns a `share` into whole points, and keeps the rest for the next.
    pub fn round(&mut self, lane: usize, share: f32) -> i32 {
        let exact = self.fractions[lane] + share * WIN_POINTS as f32;
        let whole = (exact + 0.5) as i32;
        self.fractions[lane] = exact - whole as f32;
        whole
    }

    /// The mean result of each move, or `untried`.
    pub fn means(&self, visits: &[i32; LANES], points: &[i32; LANES], untried: f32) -> [f32; LANES] {
        array::from_fn(|lane| {
            let mean = (points[lane] as f32 + self.fractions[lane]) / (WIN_POINTS * visits[lane]) as f32;
            if visits[lane] == 0 { untried } else { mean }
        })
    }
}

/// The share of the points that `value` promises. Near a level game this is the logistic curve, but it
/// flattens more slowly, so that large values stay apart, and it is the same on every processor.
pub(super) fn share_of(value: Value, scale: f32) -> f32 {
    let odds = value as f32 / scale;
    if value.abs() == WON { f32::from(value > 0) } else { 0.5 + 0.5 * odds / (4.0 + odds * odds).sqrt() }
}

/// The value that promises the mean share of `values`, which come with their probabilities.
pub(super) fn expectation(values: impl Iterator<Item = (Value, f64)>, scale: f32) -> Value {
    let share: f64 = values.map(|(value, chance)| chance * f64::from(share_of(value, scale))).sum();
    let lead = (2.0 * share - 1.0).clamp(-1.0, 1.0);
    ((f64::from(scale) * 2.0 * lead / (1.0 - lead * lead).sqrt()).round() as Value).clamp(1 - WON, WON - 1)
}

/// Appends the softmax of `ratings`, in which 256 is a factor of e.
pub(super) fn softmax(ratings: &[i16], probabilities: &mut Vec<f32>) {
    let best = f32::from(ratings.iter().copied().max().unwrap_or(0));
    // Unlike `exp`, (1 + x / 256) ^ -256 is the same everywhere.
    let weight = |&rating: &i16| {
        let gap = (best - f32::from(rating)).min(4096.0);
        1.0 / (0..8).fold(1.0 + gap / 65536.0, |power, _| power * power)
    };
    let sum: f32 = ratings.iter().map(weight).sum();
    probabilities.extend(ratings.iter().map(|rating| weight(rating) / sum));
}

/// UCT tries every move before it repeats one.
const UNTRIED_BONUS: f32 = 100.0;

/// The selection scores of a block's moves. `exploration` is the term of a move tried once or, in PUCT,
/// of an untried move that has all the probability.
pub(super) fn scores(
    settings: &MctsSettings,
    scale: f32,
    exploration: f32,
    estimates: &Estimates,
    visits: &[i32; LANES],
    mut scores: [f32; LANES],
) -> [f32; LANES] {
    let MctsSettings { minimax, bias, puct, rave, .. } = *settings;
    let visits = visits.map(|visits| visits as f32);
    // Implicit minimax backups.
    if minimax > 0.0 {
        for (score, &value) in scores.iter_mut().zip(&estimates.values) {
            *score += minimax * (share_of(value, scale) - *score);
        }
    }
    for lane in 0..LANES {
        // Progressive bias, and PUCT's prior, fade alike. A bias that all moves share would only be exploration.
        let lead = estimates.shares[lane] - estimates.mean_share;
        let prior = if puct > 0.0 { exploration * estimates.priors[lane] } else { 0.0 };
        scores[lane] += (bias * lead + prior) / (visits[lane] + 1.0);
    }
    if puct == 0.0 {
        for (score, visits) in scores.iter_mut().zip(visits) {
            let visits = visits + f32::from(rave > 0);
            *score += if visits == 0.0 { UNTRIED_BONUS } else { exploration / visits.sqrt() };
        }
    }
    scores
}
