//! The flags that `match`, `suite` and `tune` share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gamebench_arena::{ArenaError, Entrant, MAX_JOBS, Rules, Setup, named_files};
use gamebench_core::engines::Clock;
use gamebench_core::host::{OptionError, Spec};
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{Game, Limits, Variant};

use super::duration;
use super::engine::EngineChoice;
use crate::error::{Error, Result};

/// What a move may cost, and how many are made at once.
#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    /// The most time for a move, such as 0.5s or 100ms. `match` plays at each of a list, such as 10ms,100ms
    #[arg(long, value_parser = duration, value_delimiter = ',')]
    time: Vec<Duration>,
    /// The greatest depth, in plies, or in `match` a list
    #[arg(long, value_name = "N", value_delimiter = ',')]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_PLY as i64))]
    depth: Vec<u32>,
    /// The most nodes for a move, or in `match` a list
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = nodes)]
    nodes: Vec<u64>,
    /// The time for a game and the increment, such as 10s+0.1s
    #[arg(long, value_name = "TIME+INCREMENT", value_parser = clock)]
    clock: Option<Clock>,
    /// How far an engine may overstep its time before it loses [default: 0.5s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    margin: Option<Duration>,
    /// When a move under a depth or node limit counts as a hang [default: 60s, or 20s and 1ms a node]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// How many to play at once [default: one for each core, or 1 if any budget is a time]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
}

impl BudgetArgs {
    /// These flags, with `fallback` supplying those that are not given.
    pub fn or(self, fallback: Self) -> Self {
        Self {
            time: given_or(self.time, fallback.time),
            depth: given_or(self.depth, fallback.depth),
            nodes: given_or(self.nodes, fallback.nodes),
            clock: self.clock.or(fallback.clock),
            margin: self.margin.or(fallback.margin),
            timeout: self.timeout.or(fallback.timeout),
            jobs: self.jobs.or(fallback.jobs),
        }
    }

    /// The limits that have one value.
    pub fn fixed_limits(&self) -> Limits {
        fn only<T: Copy>(values: &[T]) -> Option<T> {
            values.first().copied().filter(|_| values.len() == 1)
        }
        let clocks = self.clock.map(|own| [own; 2]);
        Limits { time: only(&self.time), depth: only(&self.depth), nodes: only(&self.nodes), clocks }
    }

    /// The values of the limit that is a list, if one is.
    pub fn sweep(&self) -> Result<Vec<Limits>> {
        let lists: [Vec<Limits>; 3] = [
            self.time.iter().map(|&time| Limits::time(time)).collect(),
            self.depth.iter().map(|&depth| Limits::depth(depth)).collect(),
            self.nodes.iter().map(|&nodes| Limits::nodes(nodes)).collect(),
        ];
        let mut lists = lists.into_iter().filter(|list| list.len() > 1);
        match (lists.next().unwrap_or_default(), lists.next()) {
            (_, Some(_)) => Err(Error::input("only one of --time, --depth and --nodes may be a list")),
            (list, _) if list.iter().any(|limits| limits.time == Some(Duration::ZERO)) => {
                Err(Error::input("--time: a comma separates times, so write half a second as 0.5s"))
            }
            (list, _) => Ok(list),
        }
    }

    /// The limits of a command that plays at one budget.
    pub fn limits(&self) -> Result<Limits> {
        let is_one = self.sweep()?.is_empty();
        is_one
            .then(|| self.fixed_limits())
            .ok_or_else(|| Error::input("only `match` takes a list of budgets"))
    }

    pub fn rules(&self) -> Rules {
        let usual = Rules::default();
        let margin = self.margin.map_or(usual.margin, |time| time.as_secs_f64());
        Rules { margin, timeout: self.timeout.map(|time| time.as_secs_f64()), ..usual }
    }

    /// The jobs for engines with these limits of their `own`. Only a timed search suffers from company.
    pub fn jobs(&self, own: impl IntoIterator<Item = Limits>) -> usize {
        let is_timed =
            |limits: Limits| limits.is_unlimited() || limits.time.is_some() || limits.clocks.is_some();
        let (time, depth, nodes) = (self.time.first(), self.depth.first(), self.nodes.first());
        let given = Limits {
            time: time.copied(),
            depth: depth.copied(),
            nodes: nodes.copied(),
            ..self.fixed_limits()
        };
        match self.jobs {
            Some(jobs) => jobs.into(),
            None if own.into_iter().any(|own| is_timed(given.or(own))) => 1,
            None => std::thread::available_parallelism().map_or(1, usize::from).min(MAX_JOBS),
        }
    }
}

/// The values that were typed or, without any, those of a file.
pub fn given_or<T>(given: Vec<T>, stored: Vec<T>) -> Vec<T> {
    if given.is_empty() { stored } else { given }
}

fn nodes(text: &str) -> std::result::Result<u64, &'static str> {
    // In `10,050` the comma is not meant to make a list.
    let number =
        Some(text.trim()).filter(|digits| !digits.starts_with('0')).and_then(|digits| digits.parse().ok());
    number.filter(|&nodes| nodes > 0).ok_or("a number from 1 up, without a thousands separator")
}

fn clock(text: &str) -> std::result::Result<Clock, String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (duration(time.trim()), duration(increment.trim())) {
        (Ok(remaining), Ok(increment)) if !remaining.is_zero() => Ok(Clock { remaining, increment }),
        _ => Err("a time above zero and an optional increment, such as 10s+0.1s".into()),
    }
}

/// The files that GAME and ENGINE arguments name, which no output may replace.
pub fn files_named_by<'a>(arguments: impl IntoIterator<Item = &'a String>) -> Vec<PathBuf> {
    let specs = arguments.into_iter().filter_map(|text| text.parse().ok());
    specs.flat_map(|spec| named_files(&spec)).map(|(_, path)| path).collect()
}

/// An ENGINE argument for each of `heuristics`, which are names, weights files, networks or `default` for each game's
/// first: `base` with that heuristic's values, and with nothing else of it. `NAME=` before one names its engine.
pub fn heuristic_engines(base: &str, heuristics: &[String]) -> Result<Vec<String>> {
    let base: Spec = base.parse()?;
    let is_taken = |key: &&str| {
        ["heuristic", "weights", "network", "name"].iter().any(|it| key.split('.').next() == Some(it))
    };
    if let Some(key) = base.options.iter().map(|(key, _)| key).find(is_taken) {
        return Err(Error::Input(format!(
            "--heuristics chooses each engine's name and values, so drop {key}= from --engine"
        )));
    }
    let engine = |heuristic: &String| {
        let (mut spec, heuristic) = (base.clone(), heuristic.trim());
        let named = heuristic.rsplit_once('=').filter(|_| !Path::new(heuristic).is_file());
        let (name, heuristic) = named.unwrap_or((heuristic, heuristic));
        let is_file =
            heuristic.to_ascii_lowercase().ends_with(".toml") || heuristic.contains(std::path::is_separator);
        spec.options.set("name", name);
        if !heuristic.eq_ignore_ascii_case("default") {
            spec.options.set(
                if super::is_network(heuristic) {
                    "network"
                } else if is_file {
                    "weights"
                } else {
                    "heuristic"
                },
                heuristic,
            );
        }
        if ["alphabeta", "mcts"].contains(&spec.name.as_str()) && spec.options.get("ratings").is_none() {
            spec.options.set("ratings", "off");
        }
        spec.to_string()
    };
    Ok(heuristics.iter().map(engine).collect())
}

/// The entrants that ENGINE arguments name in `variants`, and each one's own limits in each. With
/// `values_only`, a weights file does not change how the search prunes.
pub fn entrants(
    texts: &[String],
    values_only: bool,
    variants: &[Variant],
    games: &[Game],
) -> Result<(Vec<Entrant>, Vec<Limits>)> {
    let (mut entrants, mut limits) = (Vec::new(), Vec::new());
    for text in texts {
        let choose = |variant: &Variant| {
            let mut choice = EngineChoice::parse(text, variant, games)?;
            for info in variant.heuristics().iter().filter(|_| values_only) {
                choice
                    .weights
                    .retain(|weight| !info.search_weights.iter().any(|it| it.is_named(&weight.name)));
            }
            Ok((variant.spec().clone(), Arc::new(choice)))
        };
        let choices: Vec<_> = variants.iter().map(choose).collect::<Result<_>>()?;
        limits.extend(choices.iter().map(|(_, choice)| choice.limits));
        let name = choices.first().map_or(text, |(_, choice)| &choice.name).clone();
        entrants.push(Entrant::new(name, move |variant| {
            let found = choices.iter().find(|(game, _)| game == variant.spec());
            let (_, choice) =
                found.ok_or_else(|| OptionError::Conflict("it was not entered for it".into()))?;
            Ok(setup(choice, variant))
        }));
    }
    Ok((entrants, limits))
}

fn setup(choice: &Arc<EngineChoice>, variant: &Variant) -> Setup {
    let (shared, variant) = (choice.clone(), variant.clone());
    let mut setup = Setup::new(choice.spec.to_string(), move || shared.start(&variant));
    (setup.limits, setup.weights) = (choice.limits, choice.weights.clone());
    setup
}

impl From<ArenaError> for Error {
    fn from(error: ArenaError) -> Self {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error {
            ArenaError::Stream(cause) => Self::Output(cause),
            ArenaError::Io { ref cause, .. }
                if matches!(cause.kind(), StorageFull | QuotaExceeded | FileTooLarge) =>
            {
                Self::Failed(format!("{error}; make room, and the same command resumes"))
            }
            ArenaError::ChangedProgram { .. } => {
                Self::Input(format!("{error}; choose another file, or go on regardless with --mix-programs"))
            }
            ArenaError::BrokenGame(_) | ArenaError::Resources(_) => Self::Failed(error.to_string()),
            _ => Self::input(error),
        }
    }
}
