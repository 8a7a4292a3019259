//! Checks that a game keeps the contract of [`Board`](crate::Board), by playing seeded random games.
//!
//! Call [`check_game`] in a test, or [`check_board`] while the game has no [`Notation`](crate::Notation) and
//! [`Appearance`](crate::Appearance) yet. A failure reads like this:
//!
//! ```text
//! undoing the last move left the valid moves as [0, 1, 2], not [0, 1, 2, 3]
//!   moves: b1 a2 c1
//!   fix:   undo_move must restore everything that do_move changed, captures and the turn included
//! ```
//!
//! [`TestKit`] has the settings, checks other heuristics, and returns what it finds.

mod cursor;
mod endgame;
mod failure;
mod heuristics;
mod keys;
mod kit;
mod nim;
mod planes;
mod position;
mod session;
#[cfg(test)]
mod tests;
mod text;

pub use failure::{Failure, Rule};
pub use kit::{TestKit, check_board, check_game};
pub use nim::Nim;
pub use planes::{check_planes, try_planes};
pub use session::Report;
