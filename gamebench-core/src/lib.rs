//! Engines for any two-player board game.
//!
//! Implement [`Board`], and [`AlphaBeta`], [`Mcts`] and [`Solver`] play your game, [`testkit`] checks
//! it, and a [`Game`] hands it to the command line, the arena and the frontends.
//!
//! ```
//! use gamebench_core::{AlphaBeta, Board, Engine, Limits, MoveList, Player, Solve, Solver, Value};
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
//!     fn heuristic_value(&self) -> Value {
//!         0
//!     }
//! }
//!
//! let board = Nim { stones: 10, next: Player::First };
//! let analysis = AlphaBeta::new().search(&board, Limits::depth(10))?;
//! assert_eq!((analysis.best_move(), analysis.win_in()), (Some(2), Some(5)));
//! assert_eq!(Solver::new().solve(&board)?.score, 1);
//! # Ok::<(), gamebench_core::EngineError>(())
//! ```

mod alphabeta;
mod any;
mod appearance;
mod baseline;
mod board;
mod catalog;
pub mod cpu;
mod engine;
mod error;
mod game;
mod heuristic;
mod limits;
mod mcts;
mod notation;
mod options;
mod perft;
mod player;
mod position;
mod random;
mod ranking;
mod solver;
mod stones;
mod table;
pub mod testkit;
mod threads;
mod value;
mod watch;

pub use alphabeta::{AlphaBeta, AlphaBetaConfig, Selectivity};
pub use any::{AnyBoard, AnyEngine, AnyMove, AnySolver, Playable};
pub use appearance::{Appearance, Cell, Counter, Grid, Look, Mark, Surface};
pub use baseline::Baseline;
pub use board::{Board, Candidate, Key, MoveList, Omitted, Tactics, ThreatScope};
pub use catalog::{EngineInfo, Evaluator, HeuristicInfo, built_in_engines};
pub use engine::{Analysis, Choice, Engine, Line, Request, Statistics};
pub use error::{ContractError, EngineError};
pub use fastrand::Rng;
pub use game::{Game, OptionInfo, Variant, VariantBuilder};
pub use heuristic::{BoardValue, Heuristic, Weight};
pub use limits::{Clock, Limits, StopHandle};
pub use mcts::{Mcts, MctsSettings, Natural, Prior, Trace};
pub use notation::{MoveError, MoveListError, Notation, split_moves};
pub use options::{OptionError, Options, Spec};
pub use perft::perft;
pub use player::{Outcome, Player};
pub use position::Position;
pub use random::Random;
pub use solver::{Progress, Solution, Solve, SolveRequest, Solver, SolverConfig};
pub use stones::{Point, Scoring, StoneBoard, StoneFamily};
pub use table::MAX_TABLE_MB;
pub use threads::MAX_THREADS;
pub use value::{MAX_HEURISTIC, MAX_PLY, Value, WIN};
