//! Boards and engines of a game that is chosen at run time.
//!
//! The engines inside stay compiled for their own game: only the calls into them are dynamic.

mod board;
mod engine;
mod erased;
mod stones;

pub use board::{AnyBoard, AnyMove};
pub use engine::{AnyEngine, AnySolver};
pub(crate) use engine::{erase_engine, erase_solver};
pub(crate) use stones::AsStones;

use crate::host::Appearance;
use crate::rules::Notation;

/// A board that the command line, the arena and the frontends can use. It needs no `impl`.
pub trait Playable: Notation + Appearance + Send + Sync + 'static {}

impl<B: Notation + Appearance + Send + Sync + 'static> Playable for B {}
