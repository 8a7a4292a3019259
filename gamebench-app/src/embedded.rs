//! The commands for a host such as Python: they take the same flags, print nothing and return their results.

use std::ffi::OsString;

use clap::{Command, FromArgMatches};
use gamebench_arena::{Evaluation, Run, Runner};
use gamebench_core::Game;
use gamebench_core::engines::StopHandle;
pub use gamebench_session::Palette;

pub use crate::arguments::engine::EngineChoice;
pub use crate::board_text::{board_text, status_text};
pub use crate::commands::report::spare_log;
use crate::commands::{evaluate, learn, matches, tune};
use crate::error::{Error, Result};

fn parse<A: clap::Args + FromArgMatches>(flags: Vec<OsString>) -> Result<A> {
    let command = A::augment_args(Command::new("gamebench")).no_binary_name(true).disable_help_flag(true);
    command.try_get_matches_from(flags).and_then(|matches| A::from_arg_matches(&matches)).map_err(|error| {
        let message = error.to_string();
        Error::input(message.split("\n\n").next().unwrap_or_default().trim().trim_start_matches("error: "))
    })
}

/// `match`. The flags set the jobs, the log and the shard of `runner`.
///
/// # Errors
///
/// As the command fails.
pub fn play_match(games: &[Game], flags: Vec<OsString>, runner: Runner<'_>) -> Result<Run> {
    parse::<matches::Args>(flags)?.play(games, runner)
}

/// `evaluate` over many positions: those given, or else those that the flags ask for.
///
/// # Errors
///
/// As the command fails.
pub fn evaluate(
    games: &[Game],
    flags: Vec<OsString>,
    positions: Option<Vec<String>>,
    stop: &StopHandle,
) -> Result<Evaluation> {
    parse::<evaluate::Args>(flags)?.evaluation(games, positions, stop)
}

/// `tune`, with the answer of `--json`.
///
/// # Errors
///
/// As the command fails.
pub fn tune(games: &[Game], flags: Vec<OsString>, stop: &StopHandle) -> Result<serde_json::Value> {
    let args: tune::Args = parse(flags)?;
    let (tuned, verification) = args.tune(games, stop, None)?;
    Ok(tune::as_json(&tuned, verification.as_ref()))
}

/// `learn`, with the answer of `--json`.
///
/// # Errors
///
/// As the command fails.
pub fn learn(games: &[Game], flags: Vec<OsString>, stop: &StopHandle) -> Result<serde_json::Value> {
    parse::<learn::Args>(flags)?.answer(games, stop)
}
