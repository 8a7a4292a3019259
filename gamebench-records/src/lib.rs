//! Game records: SGF, `.psq`, pente.org's text and move-list files.
//!
//! [`Record::parse`] reads any of them, [`Record::open`] replays one under a game's rules, and
//! [`RecordedGame::save`] writes a file that opens to the same game.

mod error;
mod history;
pub mod output;
mod psq;
mod record;
mod recorded;
mod sgf;
mod text;

pub use error::RecordError;
pub use history::{History, Step, points, stones};
pub use record::{Format, MAX_BYTES, MAX_MOVES, Record};
pub use recorded::{RecordedGame, SavedFile, score_text};
