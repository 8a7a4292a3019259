//! `engine`

use std::io;

use gamebench_core::Game;
use gamebench_core::host::Spec;
use gamebench_protocol::{Host, Protocol, ServeError, serve};

use crate::arguments::engine::{EngineArgs, EngineChoice};
use crate::error::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, which the other program may change
    game: String,
    /// ugi for any game, uci for chess, gomocup for Gomoku, or gtp for Go
    #[arg(long, default_value = "ugi")]
    protocol: Protocol,
    /// Think on the opponent's time under gomocup and gtp
    #[arg(long)]
    ponder: bool,
    #[command(flatten)]
    engine: EngineArgs,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let Spec { name, options } = self.game.parse()?;
        let game = Game::find(games, &name)?;
        let variant = game.variant(&options)?;
        let EngineChoice { spec, weights, limits, .. } = self.engine.choice(&variant, games)?;
        let host = Host::new(game.clone(), options, spec, weights)?.limited(limits).pondering(self.ponder);
        serve(self.protocol, host, io::stdin(), io::stdout()).map_err(|error| match error {
            ServeError::Engine(error) => error.into(),
            ServeError::Io(error) => error.into(),
        })
    }
}
