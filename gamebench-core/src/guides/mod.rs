//! A game's advice to the engines: which moves matter, in what order, and how to play out.
//!
//! Each engine has a guide trait, and every method has a default. A game names its own guide in
//! [`Board::guide`](crate::Board::guide), and implements all three traits for it, if only with an
//! empty block. A user of the game can give an engine another guide, or [`NoGuide`].
//!
//! ```
//! use gamebench_core::guides::{MctsGuide, NoGuide, Prior, SearchGuide};
//! use gamebench_core::{Engine, Limits, Mcts};
//! # use gamebench_core::testkit::Nim;
//!
//! #[derive(Clone)]
//! struct Greedy;
//!
//! impl SearchGuide<Nim> for Greedy {}
//! impl MctsGuide<Nim> for Greedy {
//!     fn priors(&self, _board: &Nim, moves: &[u8], priors: &mut Vec<Prior>) {
//!         priors.extend(moves.iter().map(|&taken| Prior { wins: taken.into(), losses: 1 }));
//!     }
//! }
//!
//! let first_guess = Mcts::new().guided(Greedy).search(&Nim::new(40), Limits::nodes(0))?;
//! assert_eq!(first_guess.best_move(), Some(3));
//! let plain_uct = Mcts::new().guided(NoGuide).search(&Nim::new(6), Limits::nodes(500))?;
//! assert_eq!(plain_uct.best_move(), Some(2));
//! # Ok::<(), gamebench_core::EngineError>(())
//! ```

mod mcts;
mod search;
mod settings;
mod solver;

pub use mcts::{MctsGuide, Natural, Prior, Trace};
pub use search::{Forcing, HasMoves, Omitted, Order, SearchGuide};
pub use settings::{MctsSettings, SearchSettings};
pub use solver::{Candidate, SolverGuide};

/// A guide for every engine. It needs no `impl`.
pub trait Guide<B: HasMoves>: SolverGuide<B> + MctsGuide<B> {}

impl<B: HasMoves, G: SolverGuide<B> + MctsGuide<B>> Guide<B> for G {}

/// No advice: the engine goes by the rules alone.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoGuide;

impl<B: HasMoves> SearchGuide<B> for NoGuide {}
impl<B: HasMoves> SolverGuide<B> for NoGuide {}
impl<B: HasMoves> MctsGuide<B> for NoGuide {}
