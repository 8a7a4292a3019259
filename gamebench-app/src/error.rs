//! What ends a command early, and the exit code for it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use gamebench_core::EngineError;
use gamebench_core::host::OptionError;
use gamebench_core::rules::MoveListError;
use gamebench_records::output::OutputError;
use gamebench_session::Error as SessionError;
use thiserror::Error;

pub type Result<T> = std::result::Result<T, Error>;

/// The exit code of a program that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;

/// What ends a command early.
#[derive(Debug, Error)]
pub enum Error {
    /// Something that the user typed or a file holds.
    #[error("{0}")]
    Input(String),
    /// The input was good, but a check or an engine failed.
    #[error("{0}")]
    Failed(String),
    /// Ctrl-C came before the answer.
    #[error("{0}")]
    Interrupted(String),
    /// Writing the answer failed. Errors in reading are `Input`, with the file's name.
    #[error("cannot write: {0}")]
    Output(#[from] io::Error),
}

impl Error {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }

    /// Something wrong with the file at `path`.
    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("{}: {cause}", path.display()))
    }

    pub(crate) fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    pub(crate) fn report(self) -> ExitCode {
        let code = match &self {
            // The reader has seen enough, as with `| head`.
            _ if self.is_closed_pipe() => return ExitCode::SUCCESS,
            Self::Input(_) => 2,
            Self::Failed(_) | Self::Output(_) => 1,
            Self::Interrupted(_) => INTERRUPTED,
        };
        warn(format_args!("error: {self}"));
        ExitCode::from(code)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::input(error)
    }
}

impl From<OutputError> for Error {
    fn from(error: OutputError) -> Self {
        Self::input(error)
    }
}

impl From<MoveListError> for Error {
    fn from(error: MoveListError) -> Self {
        Self::input(error)
    }
}

impl From<SessionError> for Error {
    fn from(error: SessionError) -> Self {
        match error {
            SessionError::Input(cause) => Self::Input(cause),
            SessionError::Failed(cause) => Self::Failed(cause),
        }
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        SessionError::from(error).into()
    }
}
