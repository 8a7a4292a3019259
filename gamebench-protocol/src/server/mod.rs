//! Our engines as programs for others to run.

mod gomocup;
mod gtp;
mod host;
mod session;
mod ugi;

use std::io::{self, Read, Write};

use gamebench_core::EngineError;
use thiserror::Error;

pub use self::host::Host;
use self::session::Session;
use crate::Protocol;
use crate::flavour::Flavour;

const NAME: &str = "gamebench";
const VERSION: &str = env!("CARGO_PKG_VERSION");
const AUTHOR: &str = "the gamebench developers";

/// Why [`serve`] ended early.
#[derive(Debug, Error)]
pub enum ServeError {
    /// The protocol does not carry this game, or the engine could not be built.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// An answer could not be written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// Answers the commands of `input` on `output`, until one says to quit or the input ends.
///
/// A thread reads `input`, and stays until that yields its next line or ends.
///
/// # Errors
///
/// If `protocol` does not carry the game, or writing fails. A wrong command is answered, not returned.
pub fn serve(
    protocol: Protocol,
    host: Host,
    input: impl Read + Send + 'static,
    mut output: impl Write + Send,
) -> Result<(), ServeError> {
    protocol.check_game(host.variant())?;
    let mut session = Session::new(input, &mut output)?;
    match protocol {
        Protocol::Ugi => ugi::serve(Flavour::Ugi, host, &mut session),
        Protocol::Uci => ugi::serve(Flavour::Uci, host, &mut session),
        Protocol::Gomocup => gomocup::serve(host, &mut session),
        Protocol::Gtp => gtp::serve(host, &mut session),
    }
}
