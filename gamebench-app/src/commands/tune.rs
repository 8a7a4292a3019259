//! `tune`

use std::io::{self, Write};
use std::path::PathBuf;

use gamebench_arena::{Evolution, Fit, Step, Summary, Tuned, Tuner};
use gamebench_core::engines::StopHandle;
use gamebench_core::{Game, Weight};
use gamebench_records::output;
use serde_json::{Map, Value, json};

use crate::arguments::arena::{BudgetArgs, files_named_by};
use crate::arguments::engine::EngineChoice;
use crate::arguments::variant;
use crate::error::{Error, Result, warn};
use crate::interrupt;
use crate::progress::Spinner;

#[derive(Debug, clap::Args)]
#[command(after_help = "Without a budget, a move gets 2000 nodes.")]
pub struct Args {
    /// The game and its options
    game: String,
    /// The engine whose heuristic is tuned; its weights=FILE gives the start values
    #[arg(long, short, default_value = "alphabeta")]
    engine: String,
    /// The heuristic, in place of the engine's heuristic= [default: the game's first]
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// The weights file to write, and to resume from
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// Start with this value for every weight that is tuned
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    flat: Option<f64>,
    /// Tune only these weights
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// The seed of the samples, the openings and the engines
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Afterwards, play this many pairs against the start values, on fresh openings
    #[arg(long, value_name = "PAIRS", default_value_t = 1000)]
    verify: u32,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// The number of steps
    #[arg(long, value_name = "N", default_value_t = Evolution::default().generations, help_heading = BY_GAMES)]
    generations: u32,
    /// The random directions tried in each generation
    #[arg(long, value_name = "N", default_value_t = Evolution::default().samples, help_heading = BY_GAMES)]
    samples: u32,
    /// The pairs of games that score each direction
    #[arg(long, value_name = "N", default_value_t = Evolution::default().pairs, help_heading = BY_GAMES)]
    pairs: u32,
    /// How far samples stray, as a share of each weight's size
    #[arg(long, value_name = "X", default_value_t = Evolution::default().sigma, help_heading = BY_GAMES)]
    sigma: f64,
    /// Fit the weights to the results in these match logs, instead of playing
    #[arg(long, value_name = "LOG", num_args = 1.., help_heading = BY_FITTING)]
    #[arg(conflicts_with_all = ["generations", "samples", "pairs", "sigma"])]
    fit: Vec<PathBuf>,
    /// The most games to fit to [default: 5000]
    #[arg(long, value_name = "N", requires = "fit", help_heading = BY_FITTING)]
    fit_games: Option<usize>,
    #[command(flatten)]
    budget: BudgetArgs,
}

const BY_GAMES: &str = "Tuning by games";
const BY_FITTING: &str = "Tuning by fitting";

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (bar, stop) = (Spinner::bar(), interrupt::stop_handle());
        let (tuned, verification) = self.tune(games, stop, Some(&bar))?;
        drop(bar);
        let printed = self.print(&tuned, verification.as_ref());
        if stop.is_stopped() {
            return Err(Error::Interrupted("interrupted; the same command resumes".into()));
        }
        printed
    }

    /// The tuned weights, and their match against the start values.
    pub fn tune(
        &self,
        games: &[Game],
        stop: &StopHandle,
        bar: Option<&Spinner>,
    ) -> Result<(Tuned, Option<Summary>)> {
        let tuner = Tuner { stop: stop.clone(), ..self.tuner(games)? };
        let mut on_step = |step: &Step<'_>| {
            let Some(bar) = bar else { return };
            bar.set_count(step.done.into(), step.planned.into());
            bar.set_message(|| {
                Vec::from_iter(step.weights.iter().map(|weight| format!("{:.1}", weight.value))).join(" ")
            });
        };
        let tuned = if self.fit.is_empty() {
            let Self { generations, samples, pairs, sigma, .. } = *self;
            tuner.evolve(Evolution { generations, samples, pairs, sigma }, &mut on_step)?
        } else {
            let fit = Fit::new(&self.fit);
            tuner.fit(&Fit { games: self.fit_games.unwrap_or(fit.games), ..fit }, &mut on_step)?
        };
        bar.inspect(|bar| bar.set_message(|| "playing fresh openings".into()));
        let wants_verification = self.verify > 0 && !tuner.stop.is_stopped();
        let verification = wants_verification.then(|| tuner.verify(&tuned, self.verify)).transpose()?;
        Ok((tuned, verification))
    }

    fn tuner(&self, games: &[Game]) -> Result<Tuner> {
        let variant = variant(games, &self.game)?;
        let EngineChoice { limits, mut spec, weights, .. } =
            EngineChoice::parse(&self.engine, &variant, games)?;
        if let Some(heuristic) = &self.heuristic {
            spec.options.set("heuristic", heuristic);
        }
        let inputs = files_named_by([&self.game, &self.engine]).into_iter().chain(self.fit.clone());
        output::check([&self.out], inputs.chain(std::env::current_exe()))?;
        let usual = Tuner::new(variant, "");
        let limits = Some(self.budget.limits()?.or(limits))
            .filter(|limits| !limits.is_unlimited())
            .unwrap_or(usual.limits);
        let mut tuner = Tuner {
            engine: spec,
            start: weights,
            only: self.only.clone(),
            limits,
            rules: self.budget.rules(),
            seed: self.seed,
            jobs: self.budget.jobs([limits]),
            out: Some(self.out.clone()),
            ..usual
        };
        if let Some(value) = self.flat {
            tuner.start_flat(value)?;
        }
        Ok(tuner)
    }

    fn print(&self, tuned: &Tuned, verification: Option<&Summary>) -> Result<()> {
        if tuned.resumed_steps > 0 {
            warn(format_args!("{}: resumed after step {}", self.out.display(), tuned.resumed_steps));
        }
        if self.json {
            return Ok(writeln!(io::stdout(), "{}", as_json(tuned, verification))?);
        }
        writeln!(io::stdout(), "{tuned}Use them with weights={}", self.out.display())?;
        verification.map_or(Ok(()), |summary| Ok(write!(io::stdout(), "\nOn fresh openings of {summary}")?))
    }
}

pub fn as_json(tuned: &Tuned, verification: Option<&Summary>) -> Value {
    let by_name = |weights: &[Weight]| -> Map<String, Value> {
        weights.iter().map(|weight| (weight.name.clone(), weight.value.into())).collect()
    };
    json!({
        "start": by_name(&tuned.start),
        "weights": by_name(&tuned.weights),
        "finished": tuned.is_finished,
        "forfeits": tuned.forfeits,
        "fit": tuned.quality,
        "verification": verification.and_then(|summary| summary.games.first()?.pairings.first()),
    })
}
