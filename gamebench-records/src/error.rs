//! Why a record was refused.

use std::fmt::Display;

use gamebench_core::host::OptionError;
use gamebench_core::rules::MoveListError;
use thiserror::Error;

/// Why a record could not be read or written.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum RecordError {
    /// The file could not be read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// The record is past one of the limits.
    #[error("the record has more than {limit} {unit}, which is the limit")]
    TooLarge {
        /// The most that is read.
        limit: usize,
        /// What is counted.
        unit: &'static str,
    },
    /// The record breaks its format, or sets up an impossible position.
    #[error("line {line}: {cause}")]
    Invalid {
        /// The line, from 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A move is unreadable or illegal.
    #[error("line {line}: {error}")]
    Move {
        /// The line, from 1.
        line: usize,
        /// The move, its number and the cause.
        error: MoveListError,
    },
    /// The game does not take the record's size, komi or rules.
    #[error(transparent)]
    Options(#[from] OptionError),
    /// The record and the game, or the game and the format, do not go together.
    #[error("{0}")]
    Mismatch(String),
}

impl RecordError {
    pub(crate) fn invalid(line: usize, cause: impl Display) -> Self {
        Self::Invalid { line, cause: cause.to_string() }
    }

    pub(crate) fn check_limit(count: usize, limit: usize, unit: &'static str) -> Result<(), Self> {
        if count > limit { Err(Self::TooLarge { limit, unit }) } else { Ok(()) }
    }
}

/// The start of a file's text, fit for a message.
pub(crate) fn excerpt(text: &str) -> String {
    text.trim().chars().take(60).map(|c| if c.is_control() { ' ' } else { c }).collect()
}
