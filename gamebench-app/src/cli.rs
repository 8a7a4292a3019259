//! The list of commands.

use clap::{Parser, Subcommand};
use gamebench_core::Game;

use crate::commands;
use crate::error::Result;

/// Engines, a solver and tournaments for two-player board games
#[derive(Debug, Parser)]
#[command(name = "gamebench", version)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// List the games with their options, engines and heuristics
    Games(commands::games::Args),
    /// Play or analyse a game in the browser
    #[cfg(feature = "serve")]
    Serve(commands::serve::Args),
    /// Play or analyse a game in the terminal
    #[cfg(feature = "play")]
    Play(commands::play::Args),
    /// Build the browser's page as a static site, which needs no server
    #[cfg(feature = "serve")]
    Site(commands::site::Args),
    /// Show a board and its state
    Show(commands::show::Args),
    /// Search for the best move
    #[command(alias = "analyze")]
    Analyse(commands::analyse::Args),
    /// Find the exact score under best play
    Solve(commands::solve::Args),
    /// Give heuristics' static values, or compare them with the solver
    Evaluate(commands::evaluate::Args),
    /// Count the move sequences of a given length
    Perft(commands::perft::Args),
    /// Play engines against each other, and say who is stronger and how surely
    Match(Box<commands::matches::Args>),
    /// Merge match logs into tables, CSV or an HTML page
    Report(commands::report::Args),
    /// Run engines over positions whose right moves are known
    Suite(commands::suite::Args),
    /// Improve a heuristic's weights
    Tune(commands::tune::Args),
    /// Learn a network for a game by self-play, from its rules alone
    Learn(commands::learn::Args),
    /// Run as an engine for another program, over UGI, Gomocup or GTP
    Engine(commands::engine::Args),
}

impl Cli {
    pub fn run(self, games: &[Game]) -> Result<()> {
        match self.command {
            Command::Games(args) => args.run(games),
            #[cfg(feature = "serve")]
            Command::Serve(args) => args.run(games),
            #[cfg(feature = "play")]
            Command::Play(args) => args.run(games),
            #[cfg(feature = "serve")]
            Command::Site(args) => args.run(),
            Command::Show(args) => args.run(games),
            Command::Analyse(args) => args.run(games),
            Command::Solve(args) => args.run(games),
            Command::Evaluate(args) => args.run(games),
            Command::Perft(args) => args.run(games),
            Command::Match(args) => args.run(games),
            Command::Report(args) => args.run(),
            Command::Suite(args) => args.run(games),
            Command::Tune(args) => args.run(games),
            Command::Learn(args) => args.run(games),
            Command::Engine(args) => args.run(games),
        }
    }
}
