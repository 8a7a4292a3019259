//! What the learner needs to know of a kind of network.

use std::path::Path;
use std::sync::Arc;

use gamebench_core::host::{AnyMove, NetworkLoader};
use gamebench_core::{AnyBoard, EngineError, Game, Rng, Variant};

use crate::network::OnPlanes;
use crate::{NetworkError, NetworkFile};

/// The name of the heuristic that a network becomes in a variant.
pub const HEURISTIC: &str = "network";

/// A kind of network. A game with [planes](gamebench_core::rules::Planes) needs none of its own. One that has
/// a better one hands it to [`with_architecture`].
pub trait Architecture: Send + Sync {
    /// How much to search and to fit.
    fn recipe(&self) -> Recipe {
        Recipe { nodes: 100, batch: 128, reuse: 8, rate: 0.009 }
    }

    /// Reads a file's content.
    ///
    /// # Errors
    ///
    /// If it is damaged.
    fn read(&self, bytes: &[u8]) -> Result<NetworkFile, NetworkError> {
        NetworkFile::from_bytes(bytes)
    }

    /// The game's own network, which learning starts from if there is one.
    fn built_in(&self) -> Option<NetworkFile> {
        None
    }

    /// A network of random numbers.
    ///
    /// # Errors
    ///
    /// If there can be none for `variant`.
    fn untrained(&self, variant: &Variant, rng: &mut Rng) -> Result<NetworkFile, NetworkError>;

    /// `variant` with the network as its heuristic [`HEURISTIC`].
    ///
    /// # Errors
    ///
    /// If the network is not for `variant`.
    fn play(&self, variant: &Variant, file: &NetworkFile) -> Result<Variant, NetworkError>;

    /// What turns positions into examples, while this network plays.
    ///
    /// # Errors
    ///
    /// As [`play`](Self::play).
    fn observer(&self, variant: &Variant, file: &NetworkFile) -> Result<Box<dyn Observer>, NetworkError>;

    /// The network, ready to be fitted.
    ///
    /// # Errors
    ///
    /// As [`play`](Self::play).
    fn model(&self, variant: &Variant, file: &NetworkFile) -> Result<Box<dyn Model>, NetworkError>;
}

/// How much to search and to fit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The nodes for a move in the first games. Later games get more.
    pub nodes: u64,
    /// The examples in a step.
    pub batch: usize,
    /// How often an example is fitted to, on average.
    pub reuse: usize,
    /// The learning rate at the start. It falls to nearly nothing by the end of the budget.
    pub rate: f32,
}

/// Turns positions of self-play into what a [`Model`] reads.
pub trait Observer {
    /// The [numbers](Example::numbers) for `board`, unless it teaches nothing. `best` is the move that the
    /// search chose, if that teaches something. `board` must end as it began.
    ///
    /// # Errors
    ///
    /// If the board is of another game.
    fn observe(
        &mut self,
        board: &mut AnyBoard,
        best: Option<AnyMove>,
        rng: &mut Rng,
    ) -> Result<Option<Vec<u16>>, EngineError>;
}

/// A network while it is fitted.
pub trait Model: Send {
    /// Takes one step that lowers the loss on `batch`, and returns that loss.
    fn step(&mut self, batch: &[&Example], rate: f32, rng: &mut Rng) -> Loss;

    /// Replaces the tensors of `file` with its own.
    fn store(&mut self, file: &mut NetworkFile);
}

/// A position to learn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// The position and its moves, as the [`Observer`] wrote them.
    pub numbers: Box<[u16]>,
    /// The expected result for the side to move, from 0 to 1.
    pub target: f32,
}

/// How far a network is from its examples.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Loss {
    /// The squared error of the expected result.
    pub value: Mean,
    /// The cross-entropy of the move ratings.
    pub rating: Mean,
}

/// A running mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mean {
    sum: f64,
    count: u64,
}

impl Mean {
    #[inline(always)]
    pub(crate) fn add(&mut self, number: f32) {
        (self.sum, self.count) = (self.sum + f64::from(number), self.count + 1);
    }

    /// The mean, or 0 of nothing.
    pub fn get(self) -> f64 {
        self.sum / self.count.max(1) as f64
    }
}

impl std::ops::AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        for (own, other) in [(&mut self.value, other.value), (&mut self.rating, other.rating)] {
            *own = Mean { sum: own.sum + other.sum, count: own.count + other.count };
        }
    }
}

/// `variant` with its own kind of network, in place of the one on planes.
pub fn with_architecture(variant: Variant, architecture: impl Architecture + 'static) -> Variant {
    variant.with_attachment(Arc::new(architecture) as Arc<dyn Architecture>)
}

pub(super) fn architecture(variant: &Variant) -> Arc<dyn Architecture> {
    variant.attachment::<Arc<dyn Architecture>>().cloned().unwrap_or_else(|| Arc::new(OnPlanes))
}

/// `game`, with `network=FILE` for each of its engines that takes a heuristic.
pub fn with_networks(game: Game) -> Game {
    game.map_variants(|variant| variant.with_attachment(load as NetworkLoader))
}

/// `variant` with the network in the file at `path` as its heuristic `network`.
///
/// # Errors
///
/// If the file cannot be read, is damaged, or is for another game.
pub fn load(variant: &Variant, path: &Path) -> Result<Variant, EngineError> {
    let refusal =
        |cause: &dyn std::fmt::Display| EngineError::Unsupported(format!("{}: {cause}", path.display()));
    let (architecture, bytes) = (architecture(variant), super::read(path).map_err(|cause| refusal(&cause))?);
    architecture
        .read(&bytes)
        .and_then(|file| architecture.play(variant, &file))
        .map_err(|cause| refusal(&cause))
}
