//! `engine`

use std::io;
use std::time::Duration;

use gamebench_core::{Game, Limits, MAX_PLY, Spec};
use gamebench_protocol::{Host, Protocol, ServeError, serve};

use crate::arguments::duration;
use crate::arguments::engine::EngineChoice;
use crate::error::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, which the other program may change
    game: String,
    /// ugi for any game, gomocup for Gomoku, or gtp for Go
    #[arg(long, default_value = "ugi")]
    protocol: Protocol,
    /// The engine and its options, such as alphabeta:threads=2 [default: the game's own choice]
    #[arg(long)]
    engine: Option<String>,
    /// The most time for a move [default: what the other program allows, or 0.5s]
    #[arg(long, value_parser = duration)]
    time: Option<Duration>,
    /// The greatest depth, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLY as i64))]
    depth: Option<u32>,
    /// The most nodes for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The number of threads
    #[arg(long, value_name = "N")]
    threads: Option<u64>,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let Spec { name, options } = self.game.parse()?;
        let game = Game::find(games, &name)?;
        let variant = game.variant(&options)?;
        let engine = self.engine.as_deref().unwrap_or(variant.default_engine());
        let EngineChoice { mut spec, weights, limits, .. } = EngineChoice::parse(engine, &variant, games)?;
        self.threads.into_iter().for_each(|threads| spec.options.set("threads", threads));
        let flags = Limits { time: self.time, depth: self.depth, nodes: self.nodes, clocks: None };
        let host = Host::new(game.clone(), options, spec, weights)?.limited(flags.or(limits));
        serve(self.protocol, host, io::stdin(), io::stdout()).map_err(|error| match error {
            ServeError::Engine(error) => error.into(),
            ServeError::Io(error) => error.into(),
        })
    }
}
