//! The gamebench command line, for any list of games.
//!
//! ```no_run
//! # fn my_game() -> gamebench_core::Game { unimplemented!() }
//! fn main() -> std::process::ExitCode {
//!     gamebench_app::run([my_game()])
//! }
//! ```

mod answers;
mod arguments;
mod board_text;
mod cli;
mod commands;
pub mod embedded;
mod error;
#[cfg(any(feature = "play", feature = "serve"))]
mod host;
mod interrupt;
#[cfg(feature = "play")]
mod play;
mod progress;
#[cfg(feature = "serve")]
mod serve;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
pub use error::Error;
pub use gamebench_core::Game;

/// Runs the command that the program's arguments name, on `games`.
pub fn run(games: impl IntoIterator<Item = Game>) -> ExitCode {
    run_with_args(games, std::env::args_os())
}

/// As [`run`], with the arguments given. The first is the program's name.
pub fn run_with_args(
    games: impl IntoIterator<Item = Game>,
    args: impl IntoIterator<Item: Into<OsString> + Clone>,
) -> ExitCode {
    let games: Vec<Game> = games
        .into_iter()
        .map(|game| {
            gamebench_protocol::outside_engines().fold(gamebench_learn::with_networks(game), Game::engine)
        })
        .collect();
    cli::Cli::parse_from(args).run(&games).map_or_else(error::Error::report, |()| ExitCode::SUCCESS)
}
