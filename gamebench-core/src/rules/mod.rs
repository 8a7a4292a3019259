//! The facts of a game: its board, its moves and their notation.

pub(crate) mod board;
mod notation;
mod perft;
mod position;

pub use board::{Board, Key, MoveList, Tactics};
pub use notation::{MoveError, MoveListError, Notation, PositionError, split_moves};
pub use perft::perft;
pub use position::Position;

pub use crate::player::{Outcome, Player};
pub use crate::value::{MAX_HEURISTIC, MAX_PLY, Value, WIN};
