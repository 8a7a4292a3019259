//! The Smart Game Format. A record of any format is held as SGF's nodes and properties.

mod encoding;
mod properties;
mod scan;
mod steps;
mod write;

pub(crate) use encoding::{UNNAMED_ENCODING, declare_utf8, decode};
pub(crate) use properties::Properties;
pub(crate) use scan::{find_game, read, split};
pub(crate) use steps::{Played, has_points};
pub(crate) use write::write;

/// Our private properties.
pub(crate) mod private {
    /// The game's name, and those of its options that SGF has no property for.
    pub const GAME: &str = "XG";
    /// The start position, as the game writes it.
    pub const POSITION: &str = "XP";
    /// A move that is neither a stone nor a pass, as the game writes it.
    pub const MOVE: &str = "XM";
    /// Play goes on after the passes that ended it.
    pub const RESUMED: &str = "XC";
    /// The dead stones of a corrected count.
    pub const DEAD: &str = "XD";
    /// The result of a line that ends here, and is not the main line.
    pub const RESULT: &str = "XR";
    /// A move's time in milliseconds.
    pub const TIME: &str = "XT";
    /// The headers of a move list that SGF has no property for, each as `key"value`.
    pub const HEADERS: &str = "XH";
}
