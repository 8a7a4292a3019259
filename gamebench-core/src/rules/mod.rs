//! The facts of a game: its board, its moves and their notation.

mod board;
mod history;
mod layout;
mod move_list;
mod notation;
mod perft;
mod planes;
mod position;
mod rows;

pub use board::{Board, MoveList, Tactics, roll};
pub use history::{Draw, DrawRule, History};
pub use layout::{Feature, Layout, LayoutError, Symmetry};
pub use move_list::{MoveListError, split_fen, split_joined_moves, split_moves};
pub use notation::{MoveError, Notation, PositionError};
pub use perft::perft;
pub use planes::{BitPlanes, Plane, Planes};
pub use position::Position;
pub use rows::{format_rows, parse_rows};

pub use crate::player::{Outcome, Player};
pub use crate::value::{Key, MAX_HEURISTIC, MAX_PLY, Value, WIN};
