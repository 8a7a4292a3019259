//! Self-play and fitting, and what a game needs to bring a kind of network of its own.

mod adam;
mod learner;
mod model;
mod replay;
mod self_play;
mod shard;
mod trial;
pub mod vector;

use std::fmt::Display;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use adam::Adam;
use gamebench_arena::ArenaError;
use gamebench_core::EngineError;
pub use learner::{Budget, Learner, Progress, Start};
pub use model::{
    Architecture, Example, HEURISTIC, Loss, Mean, Model, Observer, Recipe, load, with_architecture,
    with_networks,
};
use thiserror::Error;
pub use trial::plot;

use crate::NetworkError;

const MAX_FILE_BYTES: u64 = 1 << 30;

/// Why learning failed.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum LearnError {
    /// A setting is wrong.
    #[error("{0}")]
    Setting(String),
    /// A file cannot be read, used or written.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong.
        cause: String,
    },
    /// The game can have no network.
    #[error(transparent)]
    Network(#[from] NetworkError),
    /// A search failed.
    #[error(transparent)]
    Engine(#[from] EngineError),
    /// A match failed.
    #[error(transparent)]
    Arena(#[from] ArenaError),
    /// The work on a shard was stopped, and nothing is kept of it.
    #[error("stopped before the end")]
    Stopped,
}

impl LearnError {
    fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (file, mut bytes) = (std::fs::File::open(path)?, Vec::new());
    if file.metadata()?.len() > MAX_FILE_BYTES
        || file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE_BYTES
    {
        return Err(io::Error::other("it is larger than 1 GiB"));
    }
    Ok(bytes)
}
