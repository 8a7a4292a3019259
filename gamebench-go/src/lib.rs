//! Go: Japanese, Chinese, AGA, New Zealand and Tromp-Taylor rules, scoring that finds dead stones and
//! seki, and the knowledge that core's Monte Carlo tree search needs to play it.
//!
//! ```
//! use gamebench_core::{Board, Player, Position};
//! use gamebench_go::{Go, Settings};
//!
//! let start = Go::new(Settings::square(5))?;
//! let game = Position::parse(start, "C3 pass pass")?;
//! assert_eq!(game.board().winner(), Some(Player::First));
//! assert_eq!(game.board().score().points, [24.0, 6.5]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod cells;
mod chains;
mod fen;
#[cfg(feature = "game")]
mod game;
mod handicap;
mod history;
mod liberties;
mod look;
mod notation;
mod planes;
mod play;
mod result;
mod ring;
mod rules;
mod score;
mod settings;
mod stones;
mod template;

pub use board::{Go, GoGuide, Move};
#[cfg(feature = "game")]
pub use game::game;
pub use play::Playout;
pub use result::Ending;
pub use rules::{Clauses, Rules};
pub use score::Diagram;
pub use settings::{GoError, Letters, MAX_SIZE, Settings};
