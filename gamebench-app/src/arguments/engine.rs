//! ENGINE: which engine plays, under what name and within what limits.

use gamebench_arena::WeightsFile;
use gamebench_core::host::{AnyEngine, Evaluator, OptionError, Options, Spec};
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{EngineError, Game, Limits, Variant, Weight};

use super::limits::LimitArgs;
use crate::error::Result;

/// One engine, and the flags that override its options.
#[derive(Debug, clap::Args)]
#[command(after_help = "Without a limit, a move gets 0.5s.")]
pub struct EngineArgs {
    /// The engine and its options, such as alphabeta:heuristic=columns [default: the game's own choice]
    #[arg(short, long)]
    engine: Option<String>,
    #[command(flatten)]
    limits: LimitArgs,
    /// The number of threads
    #[arg(long, value_name = "N")]
    threads: Option<u64>,
}

impl EngineArgs {
    /// The engine for `variant`, with the flags applied.
    pub fn choice(&self, variant: &Variant, games: &[Game]) -> Result<EngineChoice> {
        let mut choice =
            EngineChoice::parse(self.engine.as_deref().unwrap_or(variant.default_engine()), variant, games)?;
        if let Some(threads) = self.threads {
            choice.spec.options.set("threads", threads);
        }
        choice.limits = self.limits.limits().or(choice.limits);
        Ok(choice)
    }
}

/// An ENGINE argument, as it applies to one game.
#[derive(Clone, Debug)]
pub struct EngineChoice {
    /// The value of `name=`, or else the argument itself.
    pub name: String,
    /// What `time=`, `depth=` and `nodes=` set.
    pub limits: Limits,
    /// The engine and its remaining options.
    pub spec: Spec,
    /// What the file named by `weights=` holds.
    pub weights: Vec<Weight>,
}

impl EngineChoice {
    /// Reads `text` for `variant`. An option written `key.GAME=` applies to that one of `games` alone.
    ///
    /// # Errors
    ///
    /// If `text`, a limit or the weights file cannot be read.
    pub fn parse(text: &str, variant: &Variant, games: &[Game]) -> Result<Self> {
        let Spec { name: kind, options } = text.parse()?;
        let mut options = options_for(&options, &variant.spec().name, games)?;
        let time = options
            .get("time")
            .map(|time| super::duration(time).map_err(|expected| OptionError::value("time", time, expected)));
        let limits = Limits {
            time: time.transpose()?,
            depth: options.number("depth", 1..=MAX_PLY as u32)?,
            nodes: options.number("nodes", 1..=u64::MAX)?,
            clocks: None,
        };
        for key in ["time", "depth", "nodes"] {
            options.take(key);
        }
        let name = options.take("name").unwrap_or_else(|| text.trim().into());
        let weights = take_weights(&mut options)?;
        Ok(Self { name, limits, spec: Spec { name: kind, options }, weights })
    }

    /// Its heuristic alone.
    ///
    /// # Errors
    ///
    /// If the heuristic or a weight is unknown, or the network cannot be read.
    pub fn evaluator(&self, variant: &Variant) -> Result<Evaluator> {
        Ok(match self.spec.options.get("network") {
            Some(path) => {
                gamebench_learn::load(variant, path.as_ref())?.evaluator(Some("network"), &self.weights)?
            }
            None => variant.evaluator(self.spec.options.get("heuristic"), &self.weights)?,
        })
    }

    /// Starts the engine.
    ///
    /// # Errors
    ///
    /// As [`Variant::engine`].
    pub fn build(&self, variant: &Variant) -> Result<AnyEngine> {
        Ok(self.start(variant)?)
    }

    /// As [`build`](Self::build), for a caller who tells one failure of another program from the next.
    pub(crate) fn start(&self, variant: &Variant) -> std::result::Result<AnyEngine, EngineError> {
        variant.engine(&self.spec, &self.weights)
    }
}

/// Reads the file that `weights=` names, which also chooses the heuristic.
fn take_weights(options: &mut Options) -> Result<Vec<Weight>> {
    let Some(path) = options.take("weights") else { return Ok(Vec::new()) };
    let file = WeightsFile::read(&path)?;
    match (options.get("heuristic"), &file.heuristic) {
        (Some(chosen), Some(own)) if !chosen.eq_ignore_ascii_case(own) => {
            return Err(OptionError::Conflict(format!("{path} holds weights for {own}, not {chosen}")).into());
        }
        (None, Some(own)) => options.set("heuristic", own),
        _ => {}
    }
    Ok(file.weights)
}

fn options_for(all: &Options, game: &str, games: &[Game]) -> Result<Options> {
    let mut options = Options::default();
    for (key, value) in all.iter() {
        match key.split_once('.') {
            Some((key, scope)) if Game::find(games, scope)?.name() == game => options.set(key, value),
            None if options.get(key).is_none() => options.set(key, value),
            _ => {}
        }
    }
    Ok(options)
}
