//! Gomoku with captures, and five related rule sets, on boards from 5x5 to 20x20.
//!
//! ```
//! use gamebench_core::{Notation, Player, Position};
//! use gamebench_gomoku::{Gomoku, Refusal};
//!
//! let game = Position::parse(Gomoku::default(), "B1 B2 S0 B3 B4")?;
//! let board = game.board();
//! assert_eq!(board.pairs(Player::First), 1);
//! assert_eq!(board.last_captured().len(), 2);
//! assert_eq!(board.check(board.parse_move("B4")?), Err(Refusal::Occupied));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod board;
mod five;
#[cfg(feature = "game")]
mod game;
mod geometry;
mod heuristics;
mod hooks;
mod legality;
pub mod network;
mod notation;
mod patterns;
mod planes;
mod playout;
mod point_set;
mod report;
mod rules;
mod set_up;
mod shapes;
mod stones;
mod threats;

pub use board::{Ending, Gomoku};
#[cfg(feature = "game")]
pub use game::game;
pub use heuristics::{TERM_WEIGHTS, TERMS, captures, lines, threat_terms};
pub use hooks::GomokuGuide;
pub use legality::Refusal;
pub use patterns::Patterns;
pub use report::{MoveReport, Threats};
pub use rules::{PAIRS_TO_WIN, RuleSet, Rules, RulesError, SIZES};
pub use set_up::SetUpError;
