//! Connect Four for gamebench, on any board from 4x4 to 9x7.
//!
//! ```
//! use gamebench_connect4::Connect4;
//! use gamebench_core::{Position, Solve, Solver};
//!
//! let position = Position::parse(Connect4::new(), "226744515337")?;
//! assert_eq!(Solver::new().solve(position.board())?.score, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A score is 0 for a draw, and otherwise counts how early the winner's last stone falls: 1 if it is
//! the last that the board has room for, 2 if it is the one before, and so on.

mod bits;
mod board;
mod follow_up;
#[cfg(feature = "game")]
mod game;
mod heuristics;
mod lines;
mod notation;
mod ordering;
mod size;
mod solving;
mod wide;

pub use bits::Bits;
pub use board::{Column, Connect4, Connect4Guide};
#[cfg(feature = "game")]
pub use game::game;
pub use heuristics::{Columns, Threats};
pub use ordering::MoveOrder;
pub use size::{Custom, Largest, Size, SizeError, Standard};
pub use wide::Wide;
