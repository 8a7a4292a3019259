//! A natural evolution strategy with mirrored samples, scored by games between the two mirror images.

use std::f64::consts::TAU;
use std::sync::Arc;

use gamebench_core::{Player, Rng, Weight};
use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::{Step, Subject, Tuned, Tuner};
use crate::digest::Digest;
use crate::entrant::Competitor;
use crate::error::require;
use crate::experiment::in_game_code;
use crate::linear::dot;
use crate::openings::{Book, Opening, position_key};
use crate::play::{Fixture, Pool};
use crate::record::half_points;
use crate::{ArenaError, MAX_PAIRS, Openings};

/// The step falls to this share of its first length, so that the noise of single games averages out.
const LAST_RATE: f64 = 0.1;

/// The size of a tuning by games. It plays `2 × generations × samples × pairs` of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Evolution {
    /// The number of steps.
    pub generations: u32,
    /// The random directions tried in each generation.
    pub samples: u32,
    /// The pairs of games that score each direction.
    pub pairs: u32,
    /// How far samples stray, as a share of each weight's size at the start.
    pub sigma: f64,
}

impl Default for Evolution {
    fn default() -> Self {
        Self { generations: 100, samples: 32, pairs: 1, sigma: 0.3 }
    }
}

/// The openings of a tuning in their order, from the top again when they run out: the players differ then.
struct Supply {
    book: Option<Book>,
    drawn: Vec<Arc<Opening>>,
}

impl Supply {
    fn get(&mut self, number: u32) -> Option<Arc<Opening>> {
        while self.drawn.len() <= number as usize
            && let Some(book) = &mut self.book
        {
            match book.next() {
                Some(opening) => self.drawn.push(opening),
                None => self.book = None,
            }
        }
        Some(self.drawn[(number as usize).checked_rem(self.drawn.len())?].clone())
    }
}

/// One run of the strategy.
struct Breeder<'a> {
    tuner: &'a Tuner,
    evolution: Evolution,
    subject: &'a Subject,
    supply: Supply,
    pool: Pool<Fixture>,
    forfeits: u64,
}

impl Tuner {
    /// Improves the weights by playing games, and calls `on_step` after each generation. Under a
    /// depth or node limit the result does not depend on jobs or interruptions.
    ///
    /// # Errors
    ///
    /// If a setting is wrong, the heuristic has no weights, the game has no undecided opening, or the
    /// weights file cannot be written or belongs to another tuning.
    pub fn evolve(
        &self,
        evolution: Evolution,
        on_step: &mut dyn FnMut(&Step<'_>),
    ) -> Result<Tuned, ArenaError> {
        let Evolution { generations, samples, pairs, sigma } = evolution;
        let total = generations.saturating_mul(samples).saturating_mul(pairs);
        require(
            (1..=MAX_PAIRS).contains(&total),
            format_args!("generations × samples × pairs must be from 1 to {MAX_PAIRS}"),
        )?;
        require(0.0 < sigma && sigma <= 100.0, "sigma must be above 0 and at most 100")?;
        let (subject, game) = (self.subject()?, self.game());
        let entrant = self.entrant(&self.engine.to_string(), subject.start.clone());
        Competitor::all(&[entrant], &game, &self.variant, self.limits)?[0].check()?;
        let pool = Pool::new(self.jobs, &self.stop)?;
        let mut checkpoint = Checkpoint::resume(self, &subject, evolution, generations)?;
        let seed = Digest::new().number(self.seed).text("tuning").finish();
        let book = in_game_code(&game, || Book::new(&self.variant, &Openings::Random, seed, total))??;
        let supply = Supply { book: Some(book), drawn: Vec::new() };
        let mut breeder = Breeder { tuner: self, evolution, subject: &subject, supply, pool, forfeits: 0 };
        while !checkpoint.is_finished()
            && let Some(weights) = breeder.generation(checkpoint.done, checkpoint.weights())?
        {
            checkpoint.advance(weights, on_step)?;
        }
        let Breeder { mut supply, forfeits, .. } = breeder;
        // A run that had nothing left to do must still know which openings are not fresh.
        in_game_code(&game, || checkpoint.is_finished().then(|| supply.get(total - 1)))?;
        let openings =
            supply.drawn.iter().map(|opening| position_key(self.variant.start(), &opening.moves)).collect();
        Ok(Tuned { forfeits, openings, ..checkpoint.into_tuned(subject) })
    }
}

impl Breeder<'_> {
    /// The weights after generation `number`, or `None` if it was stopped.
    fn generation(&mut self, number: u32, weights: &[Weight]) -> Result<Option<Vec<Weight>>, ArenaError> {
        let Evolution { generations, samples, sigma, .. } = self.evolution;
        let mut rng = Rng::with_seed(Digest::new().number(self.tuner.seed).number(number.into()).finish());
        let mut direction = || Vec::from_iter(self.subject.free.iter().map(|_| standard_normal(&mut rng)));
        let directions: Vec<Vec<f64>> = (0..samples).map(|_| direction()).collect();
        let Some(leads) = self.score(number, weights, &directions)? else { return Ok(None) };
        // Dividing by the spread of the leads makes the step the same for drawish and decisive games.
        let spread = (dot(&leads, &leads) / f64::from(samples)).sqrt().max(f64::EPSILON);
        let rate = 1.0 - (1.0 - LAST_RATE) * f64::from(number) / f64::from(generations);
        let gradient = |weight: usize| {
            let sum: f64 =
                directions.iter().zip(&leads).map(|(direction, lead)| lead * direction[weight]).sum();
            sum / (spread * f64::from(samples))
        };
        let step = (0..self.subject.free.len()).map(|weight| rate * sigma * gradient(weight));
        Ok(Some(self.subject.moved(weights, step)))
    }

    /// For each direction, the wins less the losses of the weights moved along it against those moved back.
    fn score(
        &mut self,
        generation: u32,
        weights: &[Weight],
        directions: &[Vec<f64>],
    ) -> Result<Option<Vec<f64>>, ArenaError> {
        let (tuner, game, Evolution { samples, pairs, sigma, .. }) =
            (self.tuner, self.tuner.game(), self.evolution);
        let first_pair = generation * samples * pairs;
        for (direction, sample) in directions.iter().zip(0..) {
            let entrants = [("along", sigma), ("back", -sigma)].map(|(name, distance)| {
                tuner.entrant(
                    name,
                    self.subject.moved(weights, direction.iter().map(|offset| distance * offset)),
                )
            });
            let field = Competitor::all(&entrants, &game, &tuner.variant, tuner.limits)?.into();
            for pair in (0..pairs).map(|pair| first_pair + sample * pairs + pair) {
                let opening = in_game_code(&game, || self.supply.get(pair))?;
                let opening =
                    opening.ok_or_else(|| ArenaError::invalid(format!("{game} has no undecided opening")))?;
                for places in [[0, 1], [1, 0]] {
                    let (start, opening) = (tuner.variant.start(), (pair, opening.clone()));
                    self.pool.submit(Fixture::new(start, opening, &field, places, tuner.seed, tuner.rules));
                }
            }
        }
        let mut leads = vec![0.0; directions.len()];
        while let Some((_, record)) = self.pool.next()? {
            let along = if record.first == "along" { Player::First } else { Player::Second };
            leads[((record.pair - first_pair) / pairs) as usize] +=
                half_points(record.result, along) as f64 - 1.0;
            self.forfeits += u64::from(record.reason.is_fault());
        }
        Ok((!tuner.stop.is_stopped()).then_some(leads))
    }
}

/// The Box-Muller transform, with `libm` because the system's functions differ in their last bits.
fn standard_normal(rng: &mut Rng) -> f64 {
    (-2.0 * libm::log(1.0 - rng.f64())).sqrt() * libm::cos(TAU * rng.f64())
}
