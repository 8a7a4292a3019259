//! Why the arena could not do what was asked.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

/// Why the arena could not do what was asked. An engine's fault in a game is no error: it loses the game.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum ArenaError {
    /// A setting is out of range, or settings do not go together.
    #[error("{0}")]
    Invalid(String),
    /// An engine cannot play a game at all.
    #[error("{engine} cannot play {game}: {cause}")]
    Setup {
        /// The engine's name.
        engine: String,
        /// The game's name.
        game: String,
        /// What stands in the way.
        cause: String,
    },
    /// A game's own code is at fault, so no result can be trusted.
    #[error("{0}")]
    BrokenGame(String),
    /// The system refused a thread or memory.
    #[error("{0}")]
    Resources(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The writer given to [`Runner::stream`](crate::Runner::stream) failed.
    #[error("cannot write the log: {0}")]
    Stream(io::Error),
    /// A file does not hold what it should.
    #[error("{}: {cause}", path.display())]
    Content {
        /// The file.
        path: PathBuf,
        /// What is wrong, and where.
        cause: String,
    },
    /// The file to write holds other work, and was left as it is.
    #[error("{} belongs to a different experiment ({difference}); choose another file", path.display())]
    DifferentExperiment {
        /// The file.
        path: PathBuf,
        /// The first setting that differs.
        difference: String,
    },
    /// The log was played by other programs, and was left as it is.
    #[error("{} cannot be resumed: {change}", path.display())]
    ChangedProgram {
        /// The log.
        path: PathBuf,
        /// What has changed.
        change: String,
    },
    /// Another match or tuning is writing this file.
    #[error("{} is being written by another match or tuning", .0.display())]
    Locked(PathBuf),
}

impl ArenaError {
    pub(crate) fn invalid(cause: impl Display) -> Self {
        Self::Invalid(cause.to_string())
    }

    pub(crate) fn io(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { path: path.into(), cause }
    }

    pub(crate) fn content(path: &Path, cause: impl Display) -> Self {
        Self::Content { path: path.into(), cause: cause.to_string() }
    }
}

/// The first wrong line of a text.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("line {line}: {cause}")]
pub struct LineError {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub cause: String,
}

impl LineError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

/// Fails with `message` unless `condition` holds.
pub(crate) fn require(condition: bool, message: impl Display) -> Result<(), ArenaError> {
    if condition { Ok(()) } else { Err(ArenaError::invalid(message)) }
}
