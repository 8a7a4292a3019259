//! Engines for any two-player board game.
//!
//! Implement [`Board`], and [`AlphaBeta`], [`Mcts`] and [`Solver`] play your game, [`testkit`] checks
//! it, and a [`Game`] hands it to the command line, the arena and the frontends. The root has what most
//! games need; the rest is in the layers [`rules`], [`guides`], [`engines`] and [`host`].
//!
//! ```
//! use gamebench_core::{AlphaBeta, Board, Engine, Limits, MoveList, Player, Solve, Solver};
//!
//! /// The players take one to three stones in turn, and whoever takes the last wins.
//! #[derive(Clone)]
//! struct Nim {
//!     stones: u8,
//!     next: Player,
//! }
//!
//! impl Board for Nim {
//!     type Move = u8;
//!
//!     fn next_player(&self) -> Player {
//!         self.next
//!     }
//!     fn valid_moves(&self) -> MoveList<u8> {
//!         (1..=self.stones.min(3)).collect()
//!     }
//!     fn do_move(&mut self, taken: u8) {
//!         *self = Nim { stones: self.stones - taken, next: self.next.opponent() };
//!     }
//!     fn undo_move(&mut self, taken: u8) {
//!         *self = Nim { stones: self.stones + taken, next: self.next.opponent() };
//!     }
//!     fn winner(&self) -> Option<Player> {
//!         self.is_end_position().then(|| self.next.opponent())
//!     }
//!     fn is_end_position(&self) -> bool {
//!         self.stones == 0
//!     }
//! }
//!
//! let board = Nim { stones: 10, next: Player::First };
//! let analysis = AlphaBeta::new().search(&board, Limits::depth(10))?;
//! assert_eq!((analysis.best_move(), analysis.win_in()), (Some(2), Some(5)));
//! assert_eq!(Solver::new().solve(&board)?.score, 1);
//! # Ok::<(), gamebench_core::EngineError>(())
//! ```

pub mod cpu;
pub mod engines;
mod error;
pub mod guides;
pub mod host;
mod player;
pub mod rules;
pub mod testkit;
mod value;

pub use engines::{
    AlphaBeta, Analysis, BoardValue, Choice, Engine, Heuristic, Limits, Mcts, Random, Request, Solve, Solver,
    Weight,
};
pub use error::{ContractError, EngineError};
pub use fastrand::Rng;
pub use host::{AnyBoard, Appearance, Cell, Counter, Game, Grid, Look, Mark, Surface, Variant};
pub use rules::{
    Board, Key, MoveError, MoveList, Notation, Outcome, Player, Position, Tactics, Value, perft,
};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
