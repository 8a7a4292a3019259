//! Game records: SGF, `.psq`, pente.org's text and move-list files.
//!
//! [`Record::parse`] reads any of them, and [`Record::open`] plays one under a game's rules. The result is a
//! [`RecordedGame`]: a tree of variations for any game, which saves all that it held.

mod draft;
mod error;
mod history;
pub mod output;
mod psq;
mod record;
mod recorded;
mod result;
mod settings;
mod sgf;
mod text;
mod tree;
mod walk;

pub use error::RecordError;
pub use history::{History, Step, points, stones};
pub use record::{Format, MAX_BYTES, MAX_MOVES, MAX_NODES, Record};
pub use recorded::{Event, RecordedGame, SavedFile};
pub use result::score_text;
pub use tree::{NodeId, Tree};
