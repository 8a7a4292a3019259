//! What this program gives a session: a thread and a folder.

mod shelf;
mod thinker;

pub use shelf::user_shelf;
pub use thinker::Thinker;
