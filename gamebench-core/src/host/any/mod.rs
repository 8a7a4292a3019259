//! Boards and engines of a game that is chosen at run time.
//!
//! The engines inside stay compiled for their own game: only the calls into them are dynamic.

mod board;
mod engine;
mod erased;
mod mv;

pub use board::AnyBoard;
pub use engine::{AnyEngine, AnySolver};
pub(crate) use engine::{erase_engine, erase_solver};
pub(crate) use erased::AsStones;
pub use erased::Playable;
pub use mv::AnyMove;
