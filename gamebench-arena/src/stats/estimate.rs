//! One engine's lead over another, and how sure it is.

use std::f64::consts::SQRT_2;
use std::fmt;

use serde::Serialize;

use super::{ELO_SCALE, PairCounts, Z95};

/// The normal approximation needs this many pairs outside the commonest outcome.
const ENOUGH_VARIETY: u64 = 20;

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
        let variety = self.total() - self.0.into_iter().max()?;
        let deviation = self.distribution(0.0).0.deviation();
        let (score_interval, los) = match variety {
            0 => without_variety(score, self.total() as f64),
            1..ENOUGH_VARIETY => self.by_likelihood_ratio(score),
            _ => {
                let error = self.distribution(1e-3).0.deviation() / (self.total() as f64).sqrt();
                ([score - Z95 * error, score + Z95 * error], normal_cdf((score - 0.5) / error))
            }
        };
        let [lower, upper] = score_interval.map(elo_of);
        Some(Estimate {
            score,
            score_interval,
            elo: Elo { value: elo_of(score), lower, upper },
            los,
            normalized_elo: (variety > 0).then(|| SQRT_2 * ELO_SCALE * (score - 0.5) / deviation),
        })
    }

    /// The scores that a likelihood ratio test does not reject. Unlike the normal approximation, it
    /// allows for outcomes that have not been seen yet.
    fn by_likelihood_ratio(&self, score: f64) -> ([f64; 2], f64) {
        let (observed, pairs) = self.distribution(1e-6);
        // The first-order ratio of Student's t to z: without it, ten pairs cover only 91%.
        let widening = 1.0 + (Z95 * Z95 + 1.0) / (4.0 * (pairs - 1.0));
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
        ([0.0, 1.0].map(end_towards), normal_cdf(deviations_to(0.5).copysign(score - 0.5)))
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
