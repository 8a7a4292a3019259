//! A strong player for any game from its rules alone.
//!
//! A game gives its position as [`Planes`](gamebench_core::rules::Planes). A `Learner` then plays it against
//! itself, and fits a small [`Network`] that gives a value and move ratings to any engine.
//!
//! ```no_run
//! # #[cfg(feature = "train")]
//! # fn learn(variant: gamebench_core::Variant) -> Result<(), Box<dyn std::error::Error>> {
//! use std::time::Duration;
//!
//! use gamebench_learn::{Budget, Learner};
//!
//! let learner = Learner::new(variant, Budget::Time(Duration::from_secs(300)));
//! Learner { out: Some("my-game.safetensors".into()), ..learner }.run(|progress| println!("{}", progress.done))?;
//! # Ok(())
//! # }
//! ```
//!
//! Playing needs none of the feature `train`:
//!
//! ```no_run
//! # use gamebench_core::{AlphaBeta, Engine, Limits, rules::Planes};
//! # fn play<B: Planes + Send>(board: B, bytes: &[u8]) -> Result<(), Box<dyn std::error::Error>> {
//! let network = gamebench_learn::Network::from_bytes(bytes, "my-game", board.layout())?;
//! let analysis = AlphaBeta::with_heuristic(network.heuristic()).search(&board, Limits::nodes(10_000))?;
//! # Ok(())
//! # }
//! ```

mod file;
mod network;
#[cfg(feature = "train")]
pub mod train;

pub use file::{CurvePoint, NetworkError, NetworkFile, Tensor, Training};
pub use network::{Network, with_learned};
#[cfg(feature = "train")]
pub use train::{Budget, LearnError, Learner, load, with_networks};
