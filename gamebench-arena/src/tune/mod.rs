//! Improves a heuristic's named weights.

mod checkpoint;
mod evolution;
mod fit;

use std::collections::HashSet;
use std::fmt;
use std::path::PathBuf;

use gamebench_core::engines::StopHandle;
use gamebench_core::host::{HeuristicInfo, OptionError, Spec};
use gamebench_core::{Key, Limits, Variant, Weight};

use crate::digest::Digest;
use crate::error::require;
use crate::experiment::{full_spec, in_game_code};
use crate::openings::{Book, position_key};
use crate::plan::check_pairs;
use crate::report::{Table, counted};
use crate::{ArenaError, Entrant, Experiment, Openings, Rules, Runner, Setup, Summary};
pub use evolution::Evolution;
pub use fit::{Fit, FitQuality};

/// A heuristic to be tuned, and the conditions under which it plays.
#[derive(Clone, Debug)]
pub struct Tuner {
    /// The game.
    pub variant: Variant,
    /// The built-in engine that uses the heuristic. Its `heuristic=` names it, or else it is the default.
    pub engine: Spec,
    /// Start values in place of the heuristic's own.
    pub start: Vec<Weight>,
    /// The names of the weights to change. If there are none, all change.
    pub only: Vec<String>,
    /// The budget for a move: 2,000 nodes at first, since tuning takes thousands of games.
    pub limits: Limits,
    /// When the referee steps in.
    pub rules: Rules,
    /// The source of all randomness.
    pub seed: u64,
    /// How many games run at once.
    pub jobs: usize,
    /// The weights file to write after each step, and to resume from.
    pub out: Option<PathBuf>,
    /// Ends the tuning after its last whole step.
    pub stop: StopHandle,
}

/// The state of a tuning after a generation or an iteration.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    /// The steps done, those of earlier runs included.
    pub done: u32,
    /// The steps in all.
    pub planned: u32,
    /// The weights now.
    pub weights: &'a [Weight],
}

/// The result of a tuning. It prints as a table.
#[derive(Clone, Debug)]
pub struct Tuned {
    /// Every weight at the start.
    pub start: Vec<Weight>,
    /// Every weight now.
    pub weights: Vec<Weight>,
    /// The steps that the weights file held already.
    pub resumed_steps: u32,
    /// Whether every step was done.
    pub is_finished: bool,
    /// The games of this run that ended in a fault.
    pub forfeits: u64,
    /// How well the weights predict results, after a fit.
    pub quality: Option<FitQuality>,
    /// The openings that it learnt from.
    openings: HashSet<Key>,
}

impl fmt::Display for Tuned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = Table::new(&["weight", "start", "tuned"], 1);
        for (start, tuned) in self.start.iter().zip(&self.weights) {
            table.rows.push(vec![
                start.name.clone(),
                format!("{:.2}", start.value),
                format!("{:.2}", tuned.value),
            ]);
        }
        writeln!(f, "{table}")?;
        if let Some(FitQuality { games, held_out_positions, error_before, error_after }) = self.quality {
            write!(f, "Fitted to {games} games. On {held_out_positions} positions of other games, ")?;
            writeln!(f, "the mean squared error went from {error_before:.4} to {error_after:.4}.")?;
        }
        if self.forfeits > 0 {
            writeln!(f, "{} ended in a fault; `match` tells which kind.", counted(self.forfeits, "game"))?;
        }
        Ok(())
    }
}

/// The weights under tuning, and which of them may move by about how much.
struct Subject {
    heuristic: String,
    start: Vec<Weight>,
    /// The place of each weight that changes, and its natural size.
    free: Vec<(usize, f64)>,
}

impl Subject {
    /// `weights`, with each free one moved by a multiple of its size.
    fn moved(&self, weights: &[Weight], offsets: impl IntoIterator<Item = f64>) -> Vec<Weight> {
        let mut weights = weights.to_vec();
        for (&(place, size), offset) in self.free.iter().zip(offsets) {
            weights[place].value += size * offset;
        }
        weights
    }
}

impl Tuner {
    /// A tuner for alpha-beta with the heuristic of `variant` that is called `heuristic`.
    pub fn new(variant: Variant, heuristic: &str) -> Self {
        let mut engine = Spec { name: "alphabeta".into(), ..Spec::default() };
        engine.options.set("heuristic", heuristic);
        let (start, only, rules, seed, out, stop) = Default::default();
        Self { variant, engine, start, only, limits: Limits::nodes(2000), rules, seed, jobs: 1, out, stop }
    }

    /// Starts every weight that is tuned at `value`.
    ///
    /// # Errors
    ///
    /// If the heuristic or a weight is unknown, or the heuristic has no weights.
    pub fn start_flat(&mut self, value: f64) -> Result<(), ArenaError> {
        let Subject { mut start, free, .. } = self.subject()?;
        free.into_iter().for_each(|(place, _)| start[place].value = value);
        self.start = start;
        Ok(())
    }

    /// Plays the `tuned` weights against those at the start, on `pairs` openings that the tuning never saw.
    ///
    /// # Errors
    ///
    /// As [`Runner::run`].
    pub fn verify(&self, tuned: &Tuned, pairs: u32) -> Result<Summary, ArenaError> {
        check_pairs(pairs)?;
        let (game, start) = (self.game(), self.variant.start());
        let wanted = pairs.saturating_add(tuned.openings.len() as u32);
        let seed = Digest::new().number(self.seed).text("verification").finish();
        let mut book = in_game_code(&game, || Book::new(&self.variant, &Openings::Random, seed, wanted))??;
        // Another seed gives other dice.
        let fresh =
            std::iter::from_fn(|| book.next().filter(|_| !self.stop.is_stopped())).filter(|opening| {
                self.variant.has_chance() || !tuned.openings.contains(&position_key(start, &opening.moves))
            });
        let lists =
            in_game_code(&game, || fresh.take(pairs as usize).map(|opening| opening.to_string()).collect())?;
        let experiment = Experiment::new(pairs)
            .game_from(game, self.variant.clone(), Openings::List(lists))
            .entrant(self.entrant("tuned", tuned.weights.clone()))
            .entrant(self.entrant("start", tuned.start.clone()))
            .limits(self.limits)
            .rules(self.rules)
            .seed(seed);
        Ok(Runner::new().jobs(self.jobs).stop(&self.stop).run(&experiment)?.summary)
    }

    fn game(&self) -> String {
        full_spec("game", &self.variant)
    }

    fn entrant(&self, name: &str, weights: Vec<Weight>) -> Entrant {
        let engine = self.engine.clone();
        Entrant::new(name, move |variant| Setup::built_in(variant, &engine, &weights))
    }

    fn subject(&self) -> Result<Subject, ArenaError> {
        self.rules.validate()?;
        let name = self.engine.options.get("heuristic");
        // This refuses an unknown heuristic or weight.
        drop(self.variant.evaluator(name, &self.start).map_err(ArenaError::invalid)?);
        let HeuristicInfo { name: listed, weights: mut own, search_weights, .. } =
            self.variant.heuristic(name).map_err(ArenaError::invalid)?;
        // Only its own text names a sum.
        let heuristic = name.filter(|name| !name.eq_ignore_ascii_case(listed)).unwrap_or(listed).to_owned();
        // The search's settings take part only where they are named.
        let named = || self.only.iter().chain(self.start.iter().map(|weight| &weight.name));
        let has_settings =
            named().any(|name| own.iter().all(|weight| !weight.name.eq_ignore_ascii_case(name)));
        let heuristic_weights = own.len();
        own.extend(search_weights.into_iter().filter(|_| has_settings));
        require(!own.is_empty(), format_args!("the heuristic {heuristic} has no named weights to tune"))?;
        let place = |name: &str| {
            let found = own.iter().position(|weight| weight.is_named(name));
            let names = own.iter().map(|weight| &weight.name);
            found.ok_or_else(|| {
                ArenaError::invalid(OptionError::unknown(format!("{heuristic} weight"), name, names))
            })
        };
        let mut start = own.clone();
        for weight in &self.start {
            start[place(&weight.name)?].value = weight.value;
        }
        let only = self.only.iter().map(|name| place(name)).collect::<Result<Vec<_>, _>>()?;
        let places = (0..own.len())
            .filter(|place| only.is_empty() && *place < heuristic_weights || only.contains(place));
        // A weight of zero says nothing of its scale, so the others speak for it.
        let typical = median_size(&start).or(median_size(&own)).unwrap_or(10.0);
        let size =
            |place: usize| [start[place].value, own[place].value].into_iter().find(|&value| value != 0.0);
        let free = places.map(|place| (place, size(place).map_or(typical, f64::abs))).collect();
        Ok(Subject { heuristic, start, free })
    }
}

fn median_size(weights: &[Weight]) -> Option<f64> {
    let mut sizes: Vec<f64> =
        weights.iter().map(|weight| weight.value.abs()).filter(|&size| size > 0.0).collect();
    sizes.sort_by(f64::total_cmp);
    sizes.get(sizes.len() / 2).copied()
}
