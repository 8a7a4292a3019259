//! Fits weights so that the heuristic's value predicts how logged games ended (Texel's method).

use std::collections::HashSet;
use std::path::PathBuf;

use gamebench_core::guides::Omitted;
use gamebench_core::host::Evaluator;
use gamebench_core::rules::MAX_HEURISTIC;
use gamebench_core::{AnyBoard, Board, Key, Notation, Player, Weight};
use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::{Step, Subject, Tuned, Tuner};
use crate::digest::Digest;
use crate::error::require;
use crate::experiment::in_game_code;
use crate::linear::solve;
use crate::log::sample_games;
use crate::openings::position_key;
use crate::record::half_points;
use crate::stats::logistic;
use crate::{ArenaError, GameRecord};

/// The last plies of a game are tactics, which the search sees and the heuristic need not.
const TACTICAL_PLIES: usize = 4;

/// Every so many games are kept out of the fit, to measure it.
const HOLD_OUT_EVERY: usize = 5;

/// Slopes are measured over this share of a weight's size: heuristics round their weights.
const PROBE: f64 = 0.2;

/// The variance of a game's score, at most.
const SCORE_VARIANCE: f64 = 0.25;

/// The material of a fit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// Match logs. Their games of other variants, and forfeits, are left out.
    pub logs: Vec<PathBuf>,
    /// The most games to use, chosen evenly from all.
    pub games: usize,
    /// The number of Gauss-Newton steps.
    pub iterations: u32,
}

impl Fit {
    /// A fit to at most 5,000 games of `logs`.
    pub fn new(logs: impl IntoIterator<Item: Into<PathBuf>>) -> Self {
        Self { logs: logs.into_iter().map(Into::into).collect(), games: 5000, iterations: 8 }
    }
}

/// How well weights predict games that the fit did not see.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct FitQuality {
    /// The games fitted to.
    pub games: usize,
    /// The positions of the other games, on which the errors are measured.
    pub held_out_positions: usize,
    /// The mean squared error of the expected score, with the weights at the start.
    pub error_before: f64,
    /// The same with the fitted weights.
    pub error_after: f64,
}

#[derive(Serialize)]
struct Method {
    iterations: u32,
    /// A fingerprint of the games.
    fitted_to: String,
}

/// A heuristic's value of a position, and the score that `First` went on to get.
type Prediction = (f64, f64);

struct Fitter<'a> {
    tuner: &'a Tuner,
    subject: &'a Subject,
    /// The cost of moving a weight by its own size, which keeps one that few games bear on near its start.
    ridge: f64,
}

impl Tuner {
    /// Fits the weights to the results in logs, without playing, and calls `on_step` after each iteration.
    ///
    /// # Errors
    ///
    /// If the heuristic has no weights, a log is damaged or has too few games of this variant, or the
    /// weights file cannot be written or belongs to another tuning.
    pub fn fit(&self, fit: &Fit, on_step: &mut dyn FnMut(&Step<'_>)) -> Result<Tuned, ArenaError> {
        let (subject, game) = (self.subject()?, self.game());
        let games = sample_games(&fit.logs, &game, fit.games)?;
        require(
            games.len() >= HOLD_OUT_EVERY,
            format_args!("a fit needs at least {HOLD_OUT_EVERY} games of {game}, and has {}", games.len()),
        )?;
        let fitted_to =
            format!("{:016x}", games.keys().fold(Digest::new(), |digest, &key| digest.number(key)).finish());
        let mut checkpoint = Checkpoint::resume(
            self,
            &subject,
            Method { iterations: fit.iterations, fitted_to },
            fit.iterations,
        )?;
        let games: Vec<GameRecord> = games.into_values().collect();
        let (held_out, training) = games.split_at(games.len() / HOLD_OUT_EVERY);
        // A game's positions share one result, so together they are one observation.
        let plies: usize = training.iter().map(|game| game.moves.len()).sum();
        let ridge = SCORE_VARIANCE * (plies as f64 / training.len() as f64).max(1.0);
        let fitter = Fitter { tuner: self, subject: &subject, ridge };
        let (quality, openings) = in_game_code(&game, || {
            let scale = best_scale(&fitter.predict(training, &subject.start)?);
            while !checkpoint.is_finished() {
                let weights = fitter.improve(training, checkpoint.weights(), scale)?;
                if self.stop.is_stopped() {
                    return Ok((None, HashSet::new()));
                }
                checkpoint.advance(weights, on_step)?;
            }
            let before = fitter.predict(held_out, &subject.start)?;
            let error = |predictions: &[Prediction]| squared_error(predictions, scale) / before.len() as f64;
            let quality = FitQuality {
                games: training.len(),
                held_out_positions: before.len(),
                error_before: error(&before),
                error_after: error(&fitter.predict(held_out, checkpoint.weights())?),
            };
            let openings = games.iter().filter_map(|game| opening_key(self.variant.start(), game));
            Ok::<_, ArenaError>(((!before.is_empty()).then_some(quality), openings.collect()))
        })??;
        Ok(Tuned { quality, openings, ..checkpoint.into_tuned(subject) })
    }
}

fn opening_key(start: &AnyBoard, game: &GameRecord) -> Option<Key> {
    let start = &game.start(start).ok()?;
    let position =
        gamebench_core::Position::parse(start.clone(), &game.moves.get(..game.opening)?.join(",")).ok()?;
    Some(position_key(start, position.moves()))
}

impl Fitter<'_> {
    fn evaluator(&self, weights: &[Weight]) -> Result<Evaluator, ArenaError> {
        self.tuner.variant.evaluator(Some(&self.subject.heuristic), weights).map_err(ArenaError::invalid)
    }

    /// Calls `visit` with each quiet position's values under each set of weights, and its game's score.
    /// Games are replayed each time: their moves take far less memory than their boards.
    fn replay(
        &self,
        games: &[GameRecord],
        weight_sets: &[Vec<Weight>],
        visit: &mut dyn FnMut(&[f64], f64),
    ) -> Result<(), ArenaError> {
        let mut evaluators =
            weight_sets.iter().map(|weights| self.evaluator(weights)).collect::<Result<Vec<_>, _>>()?;
        let (mut values, mut replies) = (Vec::new(), Vec::new());
        for game in games.iter().take_while(|_| !self.tuner.stop.is_stopped()) {
            let (mut board, score) = (
                game.start(self.tuner.variant.start()).map_err(ArenaError::invalid)?,
                half_points(game.result, Player::First) as f64 / 2.0,
            );
            for (text, ply) in
                game.moves.iter().zip(1..).take(game.moves.len().saturating_sub(TACTICAL_PLIES))
            {
                let wrong =
                    |cause| format!("pair {} of {}: move {ply} ({text:?}): {cause}", game.pair, game.game);
                board.do_move(board.read_move(text).map_err(|cause| ArenaError::Invalid(wrong(cause)))?);
                replies.clear();
                let mut is_forced = || {
                    matches!(board.search_moves(&mut replies), Omitted::LoseWithin(_)) && replies.len() <= 1
                };
                if ply <= game.opening || board.is_end_position() || is_forced() {
                    continue;
                }
                values.clear();
                for evaluator in &mut evaluators {
                    let value = evaluator(&board).map_err(ArenaError::invalid)?;
                    values.push(f64::from(value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC)));
                }
                visit(&values, score);
            }
        }
        Ok(())
    }

    fn predict(&self, games: &[GameRecord], weights: &[Weight]) -> Result<Vec<Prediction>, ArenaError> {
        let mut predictions = Vec::new();
        self.replay(games, &[weights.to_vec()], &mut |values, score| predictions.push((values[0], score)))?;
        Ok(predictions)
    }

    /// How far each free weight is from its start, in its own size.
    fn drift(&self, weights: &[Weight]) -> Vec<f64> {
        let Subject { start, free, .. } = self.subject;
        free.iter().map(|&(place, size)| (weights[place].value - start[place].value) / size).collect()
    }

    /// One Gauss-Newton step, shortened as far as that helps.
    fn improve(
        &self,
        games: &[GameRecord],
        weights: &[Weight],
        scale: f64,
    ) -> Result<Vec<Weight>, ArenaError> {
        let free = &self.subject.free;
        // A weight that is a small whole number must be probed by a whole unit.
        let probes: Vec<f64> =
            free.iter().map(|&(_, size)| if size >= 1.0 { PROBE.max(1.0 / size) } else { PROBE }).collect();
        let probed = |one: usize| {
            self.subject.moved(weights, (0..=one).map(|other| if other == one { probes[one] } else { 0.0 }))
        };
        let weight_sets: Vec<_> =
            std::iter::once(weights.to_vec()).chain((0..free.len()).map(probed)).collect();
        let mut descent: Vec<f64> = self.drift(weights).iter().map(|drift| -self.ridge * drift).collect();
        let mut curvature = vec![vec![0.0; free.len()]; free.len()];
        curvature.iter_mut().enumerate().for_each(|(index, row)| row[index] = self.ridge);
        self.replay(games, &weight_sets, &mut |values, score| {
            let expected = logistic(scale * values[0]);
            let slope = |(value, probe): (&f64, &f64)| {
                scale * expected * (1.0 - expected) * (value - values[0]) / probe
            };
            let slopes: Vec<f64> = values[1..].iter().zip(&probes).map(slope).collect();
            for ((own, descent), row) in slopes.iter().zip(&mut descent).zip(&mut curvature) {
                *descent += own * (score - expected);
                row.iter_mut().zip(&slopes).for_each(|(cell, other)| *cell += own * other);
            }
        })?;
        let step = solve(curvature, &descent);
        let shortened = |share: f64| self.subject.moved(weights, step.iter().map(|offset| share * offset));
        let candidates = [0.0, 1.0, 0.5, 0.2, 0.05].map(shortened);
        let penalty = |weights: &Vec<Weight>| {
            self.ridge * self.drift(weights).iter().map(|drift| drift * drift).sum::<f64>()
        };
        let mut losses = candidates.each_ref().map(penalty);
        self.replay(games, &candidates, &mut |values, score| {
            losses
                .iter_mut()
                .zip(values)
                .for_each(|(loss, &value)| *loss += squared_error(&[(value, score)], scale));
        })?;
        let best = losses.into_iter().zip(candidates).min_by(|a, b| a.0.total_cmp(&b.0));
        Ok(best.map_or_else(|| weights.to_vec(), |(_, weights)| weights))
    }
}

fn squared_error(predictions: &[Prediction], scale: f64) -> f64 {
    predictions.iter().map(|&(value, score)| (score - logistic(scale * value)).powi(2)).sum()
}

/// The log odds for one unit of value. It is fitted once and then held, so the weights keep their size.
fn best_scale(predictions: &[Prediction]) -> f64 {
    let typical =
        (predictions.iter().map(|(value, _)| value * value).sum::<f64>() / predictions.len() as f64).sqrt();
    // Bounded, since for start weights that predict nothing the best scale is zero.
    let scales = (-16..=32)
        .map(|step| 2.0_f64.powf(f64::from(step) / 8.0) / if typical > 0.0 { typical } else { 100.0 });
    let errors = scales.map(|scale| (squared_error(predictions, scale), scale));
    errors.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1.0, |(_, scale)| scale)
}
