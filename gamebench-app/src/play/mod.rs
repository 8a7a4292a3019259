//! The terminal frontend: a full screen, or plain lines where there is no terminal.

mod board;
mod draw;
mod menu;
mod plain;
mod screen;
mod terminal;
mod typed;

pub use plain::line_by_line;
pub use screen::full_screen;
