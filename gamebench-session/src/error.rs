//! Why a session refuses.

use std::fmt::Display;

use gamebench_core::EngineError;
use gamebench_core::host::OptionError;

pub type Result<T> = std::result::Result<T, Error>;

/// A refusal, in words for the person who plays.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What was asked cannot be done.
    #[error("{0}")]
    Input(String),
    /// The request was good, but an engine or the shelf failed.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub(crate) fn input(cause: impl Display) -> Self {
        Self::Input(cause.to_string())
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::input(error)
    }
}

impl From<EngineError> for Error {
    fn from(error: EngineError) -> Self {
        match error {
            EngineError::Unsupported(_) | EngineError::GameOver | EngineError::RollDue => Self::input(error),
            _ => Self::Failed(error.to_string()),
        }
    }
}
