//! The Smart Game Format, for Go (`GM[1]`) and Gomoku (`GM[4]`).

mod read;
mod scan;
mod write;

pub(crate) use read::read;
pub(crate) use scan::{decode, find_game};
pub(crate) use write::write;

/// Our private property: the game's name and those of its options that SGF has no property for.
const SPEC_PROPERTY: &str = "XG";
const APPLICATION: &str = "gamebench";
