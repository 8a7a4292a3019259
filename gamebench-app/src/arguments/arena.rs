//! The flags that `match`, `suite` and `tune` share.

use std::sync::Arc;
use std::time::Duration;

use gamebench_arena::{ArenaError, Entrant, MAX_JOBS, Rules, Setup};
use gamebench_core::engines::Clock;
use gamebench_core::host::OptionError;
use gamebench_core::{Game, Limits, Variant};

use super::duration;
use super::engine::EngineChoice;
use super::limits::LimitArgs;
use crate::error::{Error, Result};

/// What a move may cost, and how many are made at once.
#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Budget")]
pub struct BudgetArgs {
    #[command(flatten)]
    for_a_move: LimitArgs,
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
            for_a_move: self.for_a_move.or(fallback.for_a_move),
            clock: self.clock.or(fallback.clock),
            margin: self.margin.or(fallback.margin),
            timeout: self.timeout.or(fallback.timeout),
            jobs: self.jobs.or(fallback.jobs),
        }
    }

    pub fn limits(&self) -> Limits {
        Limits { clocks: self.clock.map(|own| [own; 2]), ..self.for_a_move.limits() }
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
        match self.jobs {
            Some(jobs) => jobs.into(),
            None if own.into_iter().any(|own| is_timed(self.limits().or(own))) => 1,
            None => std::thread::available_parallelism().map_or(1, usize::from).min(MAX_JOBS),
        }
    }
}

fn clock(text: &str) -> std::result::Result<Clock, String> {
    let (time, increment) = text.split_once('+').unwrap_or((text, "0"));
    match (duration(time.trim()), duration(increment.trim())) {
        (Ok(remaining), Ok(increment)) if !remaining.is_zero() => Ok(Clock { remaining, increment }),
        _ => Err("a time above zero and an optional increment, such as 10s+0.1s".into()),
    }
}

/// The entrants that ENGINE arguments name in `variants`, and each one's own limits in each.
pub fn entrants(
    texts: &[String],
    variants: &[Variant],
    games: &[Game],
) -> Result<(Vec<Entrant>, Vec<Limits>)> {
    let (mut entrants, mut limits) = (Vec::new(), Vec::new());
    for text in texts {
        let choose = |variant: &Variant| {
            Ok((variant.spec().clone(), Arc::new(EngineChoice::parse(text, variant, games)?)))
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
            ArenaError::BrokenGame(_) | ArenaError::Resources(_) => Self::Failed(error.to_string()),
            _ => Self::input(error),
        }
    }
}
