//! The network that any game with planes can learn.
//!
//! Two first layers read the planes. The *global* one has weights for every cell of every plane. The *local*
//! one is a convolution, so what it learns of a pattern holds all over the board. A hidden layer turns both
//! into a value, and a move is rated by what they make of the cells that it changes.

mod evaluator;
#[cfg(feature = "train")]
mod examples;
#[cfg(feature = "train")]
mod fitting;
mod geometry;
#[cfg(feature = "train")]
mod gradient;
mod rows;
#[cfg(all(test, feature = "train"))]
mod tests;
mod weights;

use std::sync::Arc;

use evaluator::{Evaluator, Quantised};
#[cfg(feature = "train")]
pub(crate) use fitting::OnPlanes;
use gamebench_core::Variant;
use gamebench_core::cpu::Cpu;
use gamebench_core::host::{OptionError, PlaneHeuristic, Spec};
use gamebench_core::rules::{Layout, Planes};
use geometry::Geometry;

use crate::{NetworkError, NetworkFile};

/// A learned value and move ratings, in integers. Every processor gives the same answers.
#[derive(Clone, Debug)]
pub struct Network(Arc<Quantised>);

impl Network {
    /// Reads a file's content, which must be for `game` and its `layout`.
    ///
    /// # Errors
    ///
    /// If it is damaged, or for another game.
    pub fn from_bytes(bytes: &[u8], game: &str, layout: Layout) -> Result<Self, NetworkError> {
        let file = NetworkFile::from_bytes(bytes)?;
        file.check_game(game)?;
        Self::new(&file, layout)
    }

    /// The network in `file`, whatever game it names.
    ///
    /// # Errors
    ///
    /// If it is not for `layout`, or a tensor is missing or out of range.
    pub fn new(file: &NetworkFile, layout: Layout) -> Result<Self, NetworkError> {
        Ok(Self(Arc::new(Quantised::new(file, Geometry::new(layout)?)?)))
    }

    /// The network as a heuristic. It may panic on a board with another layout.
    pub fn heuristic<B: Planes>(&self) -> PlaneHeuristic<B> {
        PlaneHeuristic::new(Box::new(self.evaluator()))
    }

    /// `variant` with the network as its heuristic `name`.
    ///
    /// # Errors
    ///
    /// If the variant has other planes, or none.
    pub fn add_to(&self, variant: &Variant, name: &'static str) -> Result<Variant, NetworkError> {
        variant
            .with_model(name, Box::new(self.evaluator()))
            .map_err(|error| NetworkError::Planes(error.to_string()))
    }

    fn evaluator(&self) -> Evaluator {
        Evaluator::new(self.0.clone(), Cpu::best())
    }
}

/// `variant` with a network that the game compiles in as its heuristic `learned`, if that was learned under
/// the same settings. It ends the closure of [`Game::with_variants`](gamebench_core::Game::with_variants).
///
/// # Errors
///
/// If the network is damaged, or not for the variant's planes.
pub fn with_learned(variant: Variant, bytes: &[u8]) -> Result<Variant, OptionError> {
    let refusal = |error: NetworkError| OptionError::Conflict(format!("the heuristic `learned`: {error}"));
    let file = NetworkFile::from_bytes(bytes).map_err(refusal)?;
    if file.game.parse().is_ok_and(|learned: Spec| learned.options != variant.spec().options) {
        return Ok(variant);
    }
    layout_of(&variant)
        .and_then(|layout| Network::new(&file, layout)?.add_to(&variant, "learned"))
        .map_err(refusal)
}

fn layout_of(variant: &Variant) -> Result<Layout, NetworkError> {
    variant.layout().ok_or_else(|| {
        NetworkError::Planes(
            "the game has no planes: implement Planes, and call planes() on its Variant::builder".into(),
        )
    })
}
