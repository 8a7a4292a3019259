//! A game's advice to the engines.

pub use crate::engines::alphabeta::Selectivity;
pub use crate::engines::mcts::{MctsSettings, Natural, Prior, Trace};
pub use crate::rules::board::{Candidate, Omitted, ThreatScope};
