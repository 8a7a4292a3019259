//! The generalised sequential probability ratio test.

use std::f64::consts::SQRT_2;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::pairs::{Distribution, SCORES};
use super::{ELO_SCALE, PairCounts, expected_score};
use crate::ArenaError;
use crate::error::require;

/// A trace is thinned to at most this many points.
const TRACE_POINTS: usize = 512;

/// The scale of an [`Sprt`]'s bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum EloModel {
    /// Elo in units of the games' own spread: a test takes as long at any draw rate.
    #[default]
    Normalized,
    /// Ordinary Elo.
    Logistic,
}

/// A test that plays until it can tell a lead of `elo0` (H0) from one of `elo1` (H1).
///
/// Its text is `0,10`, or in full `elo0=0,elo1=10,alpha=0.05,beta=0.05,model=normalized`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1, which is greater.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    pub beta: f64,
    /// The scale of both leads.
    pub model: EloModel,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Verdict {
    /// The lead is `elo0` rather than `elo1`.
    H0,
    /// The lead is `elo1` rather than `elo0`.
    H1,
}

impl Sprt {
    /// A test in normalized Elo with both error rates at 5%.
    pub fn new(elo0: f64, elo1: f64) -> Self {
        Self { elo0, elo1, alpha: 0.05, beta: 0.05, model: EloModel::default() }
    }

    /// Checks that the test can be computed.
    ///
    /// # Errors
    ///
    /// If the bounds are out of order or too large, or an error rate is not between 0 and 0.5.
    pub fn validate(&self) -> Result<(), ArenaError> {
        let limit = if self.model == EloModel::Normalized { 200.0 } else { 1000.0 };
        require(self.elo0 < self.elo1, "SPRT: elo0 must be below elo1")?;
        require(
            -limit <= self.elo0 && self.elo1 <= limit,
            format_args!("SPRT: {} bounds must be from -{limit} to {limit}", self.model),
        )?;
        let is_rate = |rate: f64| 0.0 < rate && rate < 0.5;
        require(is_rate(self.alpha) && is_rate(self.beta), "SPRT: alpha and beta must be between 0 and 0.5")
    }

    /// The log likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log likelihood ratio of H1 to H0, or `None` if no distribution satisfies one of them.
    pub fn llr(&self, counts: &PairCounts) -> Option<f64> {
        let (observed, pairs) = counts.distribution(1e-3);
        let likeliest = |elo| match self.model {
            EloModel::Logistic => observed.with_mean(expected_score(elo)),
            EloModel::Normalized => with_normalized_elo(&observed, elo),
        };
        Some(pairs * observed.log_ratio(&likeliest(self.elo1)?, &likeliest(self.elo0)?))
    }
}

/// The constraint depends on the distribution's own deviation, so it is linearised and iterated.
fn with_normalized_elo(observed: &Distribution, elo: f64) -> Option<Distribution> {
    let deviations = elo / (SQRT_2 * ELO_SCALE);
    let mut fitted = Distribution([0.2; 5]);
    for _ in 0..10 {
        let (mean, deviation) = (fitted.mean(), fitted.deviation());
        let spread = |score: f64| (deviation + (score - mean).powi(2) / deviation) / 2.0;
        let next = observed.constrained(SCORES.map(|score| score - 0.5 - deviations * spread(score)))?;
        let has_settled = next.0.iter().zip(fitted.0).all(|(new, old)| (new - old).abs() < 1e-9);
        fitted = next;
        if has_settled {
            break;
        }
    }
    Some(fitted)
}

impl FromStr for Sprt {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let mut sprt = Self::new(0.0, f64::NAN);
        let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
        let mut unnamed = ["elo0", "elo1", "alpha", "beta"].into_iter();
        for word in words.map(str::to_ascii_lowercase) {
            let wrong = || ArenaError::invalid(format!("SPRT: cannot read `{word}`; {FORM}"));
            let named = word.split_once('=');
            let (key, value) = named.or_else(|| Some((unnamed.next()?, word.as_str()))).ok_or_else(wrong)?;
            let number = || value.parse().map_err(|_| wrong());
            match (key, value) {
                ("elo0", _) => sprt.elo0 = number()?,
                ("elo1", _) => sprt.elo1 = number()?,
                ("alpha", _) => sprt.alpha = number()?,
                ("beta", _) => sprt.beta = number()?,
                ("model", "logistic") => sprt.model = EloModel::Logistic,
                ("model", "normalized" | "normalised") => sprt.model = EloModel::Normalized,
                _ => return Err(wrong()),
            }
        }
        require(!sprt.elo1.is_nan(), format_args!("SPRT: elo1 is missing; {FORM}"))?;
        sprt.validate()?;
        Ok(sprt)
    }
}

const FORM: &str = "write ELO0,ELO1 and optionally alpha=, beta= and model=normalized|logistic";

impl fmt::Display for EloModel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Normalized { "normalized" } else { "logistic" })
    }
}

/// A test under way. Pairs enter in the order of their openings, so that the verdict does not depend
/// on which games happened to end first.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SprtRun {
    /// The test.
    pub test: Sprt,
    /// The pairs that have entered.
    pub counts: PairCounts,
    /// The log likelihood ratio after them.
    pub llr: f64,
    /// The accepted hypothesis, once there is one.
    pub verdict: Option<Verdict>,
    #[serde(skip)]
    samples: Vec<(u64, f64)>,
    #[serde(skip)]
    stride: u64,
}

impl SprtRun {
    /// A test before its first pair.
    pub fn new(test: Sprt) -> Self {
        let samples = vec![(0, 0.0)];
        Self { test, counts: PairCounts::default(), llr: 0.0, verdict: None, samples, stride: 1 }
    }

    /// Enters a pair worth `half_points`, from 0 to 4. After the verdict it changes nothing.
    pub fn add(&mut self, half_points: usize) {
        if self.verdict.is_some() {
            return;
        }
        self.counts.0[half_points.min(4)] += 1;
        self.llr = self.test.llr(&self.counts).unwrap_or(self.llr);
        let [lower, upper] = self.test.bounds();
        self.verdict =
            (self.llr <= lower).then_some(Verdict::H0).or((self.llr >= upper).then_some(Verdict::H1));
        if self.counts.total().is_multiple_of(self.stride) {
            self.samples.push((self.counts.total(), self.llr));
        }
        if self.samples.len() >= TRACE_POINTS {
            self.stride *= 2;
            self.samples.retain(|(pairs, _)| pairs.is_multiple_of(self.stride));
        }
    }

    /// The ratio against the number of pairs, thinned evenly, up to the latest pair.
    pub fn trace(&self) -> impl Iterator<Item = (u64, f64)> {
        let latest = (self.counts.total(), self.llr);
        self.samples.iter().copied().filter(move |sample| sample.0 < latest.0).chain([latest])
    }
}

impl fmt::Display for SprtRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Sprt { elo0, elo1, model, .. }, [lower, upper]) = (self.test, self.test.bounds());
        write!(f, "SPRT [{elo0}, {elo1}] {model}: LLR {:.2} ({lower:.2}, {upper:.2}), ", self.llr)?;
        match self.verdict {
            Some(verdict) => write!(f, "{verdict:?} accepted")?,
            None => f.write_str("undecided")?,
        }
        write!(f, " after {}", crate::report::counted(self.counts.total(), "pair"))
    }
}
