//! One engine's lead over another, and how sure it is.

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::Serialize;

use super::pairs::SCORES;
use super::{ELO_SCALE, PairCounts, Z95};
use crate::linear::dot;

/// From this [`spread`](PairCounts::spread) on, the normal approximation stands alone.
const NORMAL_SPREAD: f64 = 9.5;

/// Up to this spread, the likelihood ratio's limit leans towards the exact one for pairs that ended alike.
const EXACT_SPREAD: f64 = 5.0;

/// An Elo difference with its 95% confidence interval. `None` stands for no finite value: after
/// nothing but wins, only `lower` is known.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Elo {
    /// The likeliest value.
    pub value: Option<f64>,
    /// The lower end of the interval.
    pub lower: Option<f64>,
    /// The upper end of the interval.
    pub upper: Option<f64>,
}

impl Elo {
    /// Half the width of the interval.
    pub fn margin(&self) -> Option<f64> {
        Some((self.upper? - self.lower?) / 2.0)
    }
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding zero turns -0 into 0.
        let show = |elo: f64| format!("{:+.1}", (elo * 10.0).round() / 10.0 + 0.0);
        match (self.value.map(show), self.lower.map(show), self.upper.map(show)) {
            (Some(value), Some(lower), Some(upper)) => write!(f, "{value} [{lower}, {upper}]"),
            (_, Some(lower), _) => write!(f, "at least {lower}"),
            (_, _, Some(upper)) => write!(f, "at most {upper}"),
            _ => f.write_str("unknown"),
        }
    }
}

/// What a fixed number of pairs says about an engine's lead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// Its share of the points.
    pub score: f64,
    /// The 95% confidence interval of that share.
    pub score_interval: [f64; 2],
    /// The same on the Elo scale.
    pub elo: Elo,
    /// The likelihood of superiority: how probable it is that the lead is above zero.
    pub los: f64,
    /// The lead in units of the games' own spread, unless every pair ended alike.
    pub normalized_elo: Option<f64>,
}

impl PairCounts {
    /// The lead that these pairs show, or `None` without any.
    ///
    /// ```
    /// use gamebench_arena::stats::PairCounts;
    ///
    /// let estimate = PairCounts([3, 9, 20, 12, 6]).estimate().unwrap();
    /// assert_eq!(estimate.elo.to_string(), "+31.4 [-19.4, +83.5]");
    /// let sweep = PairCounts([0, 0, 0, 0, 100]).estimate().unwrap();
    /// assert_eq!(sweep.elo.to_string(), "at least +570.0");
    /// ```
    pub fn estimate(&self) -> Option<Estimate> {
        let score = self.score()?;
        let (spread, deviation) = (self.spread(), self.distribution(0.0).0.deviation());
        let (score_interval, los) = if spread == 0.0 {
            without_variety(score, self.total() as f64)
        } else {
            // A switch from one method to the other would let a better result have a worse bound.
            let weight = (spread / NORMAL_SPREAD).min(1.0).powi(2);
            let normal = self.by_normal_approximation(score);
            let ratio = if weight < 1.0 { self.by_likelihood_ratio(score, spread) } else { normal };
            let [lower, upper, lead] = [0, 1, 2].map(|i| ratio[i] + weight * (normal[i] - ratio[i]));
            ([lower, upper], normal_cdf(lead))
        };
        let [lower, upper] = score_interval.map(elo_of);
        Some(Estimate {
            score,
            score_interval,
            elo: Elo { value: elo_of(score), lower, upper },
            los,
            normalized_elo: (spread > 0.0).then(|| SQRT_2 * ELO_SCALE * (score - 0.5) / deviation),
        })
    }

    /// How varied the pairs are: the sum of their scores' distances from the median.
    fn spread(&self) -> f64 {
        let counts = self.0.map(|count| count as f64);
        let distances = SCORES.map(|centre| dot(&counts, &SCORES.map(|score| (score - centre).abs())));
        distances.into_iter().fold(f64::INFINITY, f64::min)
    }

    /// The ends of the interval, and the lead over one half in standard errors.
    fn by_normal_approximation(&self, score: f64) -> [f64; 3] {
        let error = self.distribution(1e-3).0.deviation() / (self.total() as f64).sqrt();
        [(score - Z95 * error).max(0.0), (score + Z95 * error).min(1.0), (score - 0.5) / error]
    }

    /// The same by a likelihood ratio test, which allows for outcomes that have not been seen yet.
    fn by_likelihood_ratio(&self, score: f64, spread: f64) -> [f64; 3] {
        let (observed, pairs) = self.distribution(1e-6);
        let (usual, exact) = (Z95 * Z95, -2.0 * 0.025_f64.ln());
        let limit = usual + (exact - usual) * (1.0 - spread / EXACT_SPREAD).max(0.0).powi(2);
        let widening = (limit / usual).sqrt();
        let deviations_to = |mean: f64| {
            let ratio = observed.with_mean(mean).map_or(f64::INFINITY, |q| observed.log_ratio(&observed, &q));
            (2.0 * pairs * ratio).max(0.0).sqrt() / widening
        };
        let end_towards = |mut outside: f64| {
            let mut inside = score;
            for _ in 0..40 {
                let middle = inside.midpoint(outside);
                *(if deviations_to(middle) < Z95 { &mut inside } else { &mut outside }) = middle;
            }
            inside
        };
        [end_towards(0.0), end_towards(1.0), deviations_to(0.5).copysign(score - 0.5)]
    }
}

/// Exact bounds for pairs that all ended alike: other outcomes are rare, but may be the most extreme.
fn without_variety(score: f64, pairs: f64) -> ([f64; 2], f64) {
    let unseen = 1.0 - 0.025_f64.powf(1.0 / pairs);
    // Half the greatest chance that equal engines produce this run.
    let doubt = (0.5 / score.max(1.0 - score)).powf(pairs) / 2.0;
    let los = if score > 0.5 { 1.0 - doubt } else { doubt };
    ([score - unseen * score, score + unseen * (1.0 - score)], los)
}

fn elo_of(score: f64) -> Option<f64> {
    (0.0 < score && score < 1.0).then(|| ELO_SCALE * (score / (1.0 - score)).ln())
}

fn normal_cdf(deviations: f64) -> f64 {
    libm::erfc(-deviations / SQRT_2) / 2.0
}
