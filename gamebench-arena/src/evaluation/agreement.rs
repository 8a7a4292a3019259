//! How well static values agree with exact ones.

use serde::Serialize;

use super::{Evaluated, Evaluation};
use crate::linear::dot;

/// How one heuristic agrees with the solver in one phase. A figure that no position bears on is `None`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Agreement {
    /// The heuristic's name.
    pub heuristic: String,
    /// `early`, `middle` or `late`, which are thirds of the plies that the positions span, or `all`.
    pub phase: &'static str,
    /// The phase's first and last ply.
    pub plies: [u32; 2],
    /// Its positions.
    pub positions: usize,
    /// Those that were solved. The figures rest on them alone.
    pub solved: usize,
    /// Spearman's correlation of the static values with the exact scores.
    pub rank_correlation: Option<f64>,
    /// The share of the won and lost positions whose static value has the right sign. Zero counts half.
    pub sign_accuracy: Option<f64>,
    /// The positions in which some move gives away a win or a draw.
    pub critical: usize,
    /// How often the heuristic's favourite is such a move. Equal favourites share the blame.
    pub blunder_rate: Option<f64>,
}

impl Evaluation {
    /// For each heuristic, each phase and then all of them.
    pub fn agreements(&self) -> Vec<Agreement> {
        let mut phases = self.phases();
        let all = *phases[0].1.start()..=*phases[phases.len() - 1].1.end();
        phases.retain(|(_, plies)| *plies != all);
        phases.push(("all", all));
        let mut agreements = Vec::new();
        for (index, name) in self.heuristics.iter().enumerate() {
            for (phase, plies) in &phases {
                let within = || self.positions.iter().filter(|position| plies.contains(&position.sample.ply));
                let pair = |it: &Evaluated| Some((f64::from(it.values[index]), f64::from(it.score?)));
                let (values, scores): (Vec<f64>, Vec<f64>) = within().filter_map(pair).unzip();
                let decisive = values.iter().zip(&scores).filter(|&(_, &score)| score != 0.0);
                let credit = |(value, score): (&f64, &f64)| {
                    if *value == 0.0 { 0.5 } else { f64::from(value * score > 0.0) }
                };
                let blunders =
                    Vec::from_iter(within().filter_map(|position| position.blunders.get(index).copied()));
                agreements.push(Agreement {
                    heuristic: name.clone(),
                    phase,
                    plies: [*plies.start(), *plies.end()],
                    positions: within().count(),
                    solved: scores.len(),
                    rank_correlation: rank_correlation(&values, &scores),
                    sign_accuracy: mean(&Vec::from_iter(decisive.map(credit))),
                    critical: blunders.len(),
                    blunder_rate: mean(&blunders),
                });
            }
        }
        agreements
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// `None` if either side is constant.
fn rank_correlation(a: &[f64], b: &[f64]) -> Option<f64> {
    let [a, b] = [a, b].map(centred_ranks);
    let spread = (dot(&a, &a) * dot(&b, &b)).sqrt();
    (spread > 0.0).then(|| dot(&a, &b) / spread)
}

/// Twice each value's rank less the mean rank. Equal values share the mean of their ranks.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        sorted.partition_point(|other| other < value) + sorted.partition_point(|other| other <= value)
    };
    values.iter().map(|value| rank(value) as f64 - values.len() as f64).collect()
}

#[cfg(test)]
mod tests {
    use super::rank_correlation;

    #[test]
    fn ties_share_their_rank() {
        // The ranks are 1, 2.5, 2.5, 4 and 1, 3, 2, 4.
        let found = rank_correlation(&[-7.0, 0.0, 0.0, 90.0], &[1.0, 3.0, 2.0, 400.0]).unwrap();
        assert!((found - 4.5 / (4.5_f64 * 5.0).sqrt()).abs() < 1e-12);
        assert_eq!(rank_correlation(&[1.0, 2.0], &[5.0, -5.0]), Some(-1.0));
        assert_eq!(rank_correlation(&[1.0, 2.0], &[5.0, 5.0]), None);
    }
}
