//! Alpha-beta, the solver and Monte Carlo tree search, behind one [`Engine`] trait.

mod alphabeta;
mod baseline;
mod budget;
mod engine;
mod game_guide;
mod generic;
mod heuristic;
mod limits;
mod mcts;
pub(crate) mod mixed;
mod move_id;
mod proof;
mod random;
mod ranking;
mod solver;
mod table;
mod threads;
mod transpositions;
mod walker;
mod watch;

pub use alphabeta::{AlphaBeta, AlphaBetaConfig};
pub use baseline::Baseline;
pub use engine::{Analysis, Choice, Engine, Line, Request, Statistics, require_choice};
pub use game_guide::{GameGuide, search_moves};
pub(crate) use generic::Generic;
pub(crate) use heuristic::volatility;
pub use heuristic::{BoardValue, Heuristic, Weight};
pub use limits::{Clock, Limits, StopHandle};
pub use mcts::{Decision, Mcts};
pub use random::Random;
pub use solver::{Progress, Solution, Solve, SolveRequest, Solver, SolverConfig};
pub use table::MAX_TABLE_MB;
pub use threads::MAX_THREADS;
