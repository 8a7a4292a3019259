//! `serve`

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};

use gamebench_core::Game;
use gamebench_core::host::Spec;
use gamebench_session::Opening;

use crate::error::{Error, Result, warn};
use crate::host::user_shelf;

const USUAL_PORT: u16 = 7419;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game to begin with, such as go:size=9; the page offers all of them [default: the last one played]
    game: Option<String>,
    /// The port on 127.0.0.1; 0 is any free one [default: 7419, or else any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let spec: Spec =
            self.game.as_deref().or(games.first().map(Game::name)).unwrap_or_default().parse()?;
        let opening = Opening::new(Game::find(games, &spec.name)?, spec.options)?;
        let opening = Opening { shelf: user_shelf(), ..opening };
        let listener = self.listen()?;
        let url = format!("http://{}/", listener.local_addr()?);
        crate::serve::run(games, opening, self.game.is_some(), listener, || {
            writeln!(io::stdout(), "{url}")?;
            warn("Open that address in a browser. Ctrl-C ends the server.");
            if !self.no_open
                && let Err(error) = open::that_detached(&url)
            {
                warn(format_args!("No browser could be started: {error}"));
            }
            Ok(())
        })
    }

    fn listen(&self) -> Result<TcpListener> {
        let bind = |port| {
            TcpListener::bind((Ipv4Addr::LOCALHOST, port))
                .map_err(|error| Error::Input(format!("cannot listen on port {port}: {error}")))
        };
        self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
    }
}
