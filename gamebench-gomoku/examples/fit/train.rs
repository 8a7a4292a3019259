//! Gradient descent over the positions of many games.

use gamebench_core::Rng;
use gamebench_core::cpu::Cpu;
use gamebench_core::dispatch;
use gamebench_gomoku::TERM_WEIGHTS;
use gamebench_gomoku::network::{Head, Parameters, VALUE_SCALE};

use crate::adam::Adam;
use crate::gradient::{Loss, Scratch, learn};
use crate::sample::{Sample, samples};
use crate::self_play::Record;
use crate::table::Table;

const BATCH: usize = 512;
const WARM_UP_STEPS: f32 = 40.0;
const HEAD_DECAY: f32 = 0.01;
/// One game in this many is kept out of training, to measure the loss on.
const HELD_OUT: usize = 25;

pub struct Trainer {
    head: Head,
    adam: Adam,
    table: Table,
    /// The positions of the latest games, each game with its number. Preparing them takes longer than
    /// a pass over them.
    games: Vec<(usize, Vec<Sample>)>,
}

impl Trainer {
    pub fn resume(parameters: &Parameters) -> Self {
        Self {
            head: parameters.head.clone(),
            adam: Adam::default(),
            table: Table::new(&parameters.table),
            games: Vec::new(),
        }
    }

    /// A random network whose value is at first that of the board's own threat count.
    pub fn random(rng: &mut Rng) -> Self {
        let mut trainer = Self::resume(&Parameters::default());
        trainer.table.randomise(rng);
        trainer.head.numbers().for_each(|number| *number = 0.4 * (rng.f32() - 0.5));
        trainer.head.value.fill(0.0);
        trainer.head.rating.weights.as_flattened_mut().fill(0.0);
        trainer.head.rating.bias.fill(0.0);
        trainer.head.terms = TERM_WEIGHTS.map(|weight| weight as f32 / VALUE_SCALE);
        trainer
    }

    pub fn parameters(&self) -> Parameters {
        Parameters { head: self.head.clone(), table: self.table.rounded() }
    }

    /// Takes the last `window` of all the `games` so far as those to fit to.
    pub fn follow(&mut self, games: &[Record], window: usize) {
        let (first, has_stones) = (games.len().saturating_sub(window), self.table.has_stones());
        self.games.retain(|&(number, _)| number >= first);
        let next = self.games.last().map_or(first, |&(number, _)| number + 1);
        self.games.extend((next..games.len()).map(|number| (number, samples(&games[number], &has_stones))));
    }

    /// Trains with a rate that falls from `rate` to zero, and describes the losses.
    pub fn fit(&mut self, epochs: usize, rate: f32, rng: &mut Rng) -> String {
        let games = std::mem::take(&mut self.games);
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (number, samples) in &games {
            if number % HELD_OUT == 0 { &mut held_out } else { &mut training }.extend(samples);
        }
        let before = self.pass(&held_out, None);
        let steps = (epochs * training.len().div_ceil(BATCH)) as f32;
        let mut step = 0.0_f32;
        for _ in 0..epochs {
            rng.shuffle(&mut training);
            for batch in training.chunks(BATCH) {
                step += 1.0;
                self.pass(batch, Some(rate * (step / WARM_UP_STEPS).min(1.0 - step / steps)));
            }
        }
        let seen = self.pass(&training[..held_out.len().min(training.len())], None);
        let after = self.pass(&held_out, None);
        let describe = |Loss { value, rating }| {
            format!("{:.4}/{:.3}", value.0 / f64::from(value.1), rating.0 / f64::from(rating.1))
        };
        let [before, after, seen] = [before, after, seen].map(describe);
        let report = format!(
            "{} games, {} positions; value/rating loss {before} to {after} held out, {seen} in training",
            games.len(),
            training.len()
        );
        self.games = games;
        report
    }

    /// The loss on `samples`. With a `rate`, one step is taken to lower it.
    fn pass(&mut self, samples: &[&Sample], rate: Option<f32>) -> Loss {
        let (mut gradient, mut scratch, mut loss) = (Head::ZERO, Scratch::default(), Loss::default());
        dispatch!(Cpu::best(), vectors simd => {
            for sample in samples {
                learn(simd, sample, &self.head, &mut self.table, rate.and(Some(&mut gradient)), &mut scratch, &mut loss);
            }
            if let Some(rate) = rate {
                self.table.step(simd, rate);
            }
        });
        if let Some(rate) = rate {
            let [mut numbers, mut gradients] = [&mut self.head, &mut gradient]
                .map(|head| head.numbers().map(|number| *number).collect::<Vec<_>>());
            self.adam.step(&mut numbers, &mut gradients, rate, HEAD_DECAY);
            self.head.numbers().zip(numbers).for_each(|(old, new)| *old = new);
        }
        loss
    }
}
