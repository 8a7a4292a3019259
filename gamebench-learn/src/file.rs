//! The file that holds a network: safetensors, with one entry of JSON in its metadata.

use std::collections::BTreeMap;

use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use thiserror::Error;

const KEY: &str = "gamebench";
const VERSION: u64 = 1;

/// Why a network cannot be used.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum NetworkError {
    /// It is no safetensors file, or a part of it is missing or wrong.
    #[error("not a network, or a damaged one: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("the network's format is version {0}, and this program reads version {VERSION}")]
    Version(u64),
    /// It was learned for another game, or other settings.
    #[error("the network is for {found}, not for {wanted}")]
    OtherGame {
        /// What the file names.
        found: String,
        /// What it was to play.
        wanted: String,
    },
    /// The game has no planes, or none that can be used.
    #[error("{0}")]
    Planes(String),
}

fn damaged(cause: impl ToString) -> NetworkError {
    NetworkError::Damaged(cause.to_string())
}

/// An array of numbers, whose last index runs fastest.
#[derive(Clone, Debug, PartialEq)]
pub struct Tensor {
    /// Its length in each dimension.
    pub shape: Vec<usize>,
    /// Its numbers.
    pub values: Vec<f32>,
}

/// A network as it is stored.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NetworkFile {
    /// The game with all its settings, such as `hex:size=9,swap=true`.
    pub game: String,
    /// The kind of network, and the input that it reads.
    pub model: String,
    /// The weights, by name.
    pub tensors: BTreeMap<String, Tensor>,
    /// How it was learned.
    pub training: Training,
}

/// The self-play behind a network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Training {
    /// The seed of the games and the fitting.
    pub seed: u64,
    /// The games played.
    pub games: u64,
    /// The positions learned from.
    pub positions: u64,
    /// The time spent under a budget of time. A budget of games leaves it at 0, so that its file repeats.
    pub seconds: f64,
    /// The learning curve.
    pub curve: Vec<CurvePoint>,
}

/// How a network did, part of the way through its training.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CurvePoint {
    /// The games of self-play until then.
    pub games: u64,
    /// Its share of the points in a short match against the game's default engine, at equal nodes.
    pub score: f64,
}

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
    game: String,
    model: String,
    /// Of the tensors' names and bytes. Other programs may leave it out.
    crc32: Option<u32>,
    #[serde(default)]
    training: Training,
}

fn checksum<'a>(tensors: impl IntoIterator<Item = (&'a String, &'a TensorView<'a>)>) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for (name, tensor) in tensors {
        hasher.update(name.as_bytes());
        hasher.update(tensor.data());
    }
    hasher.finalize()
}

impl NetworkFile {
    /// Reads a file's content.
    ///
    /// # Errors
    ///
    /// If it is damaged, or of a later version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let text = metadata.metadata().as_ref().and_then(|entries| entries.get(KEY));
        let text = text.ok_or_else(|| damaged(format!("its metadata has no entry {KEY:?}")))?;
        let header: serde_json::Value = serde_json::from_str(text).map_err(damaged)?;
        if let Some(version) = header["version"].as_u64().filter(|&version| version != VERSION) {
            return Err(NetworkError::Version(version));
        }
        let Header { game, model, crc32, training, .. } = serde_json::from_value(header).map_err(damaged)?;
        let views = BTreeMap::from_iter(SafeTensors::deserialize(bytes).map_err(damaged)?.tensors());
        if crc32.is_some_and(|crc32| crc32 != checksum(&views)) {
            return Err(damaged("its weights do not match its crc32, which an edit must remove"));
        }
        let mut tensors = BTreeMap::new();
        for (name, view) in views {
            let values = Vec::from_iter(view.data().as_chunks().0.iter().copied().map(f32::from_le_bytes));
            if view.dtype() != Dtype::F32 || !values.iter().all(|value| value.is_finite()) {
                return Err(damaged(format!("{name} must hold finite numbers of type F32")));
            }
            tensors.insert(name, Tensor { shape: view.shape().to_vec(), values });
        }
        Ok(Self { game, model, tensors, training })
    }

    /// The file's content.
    ///
    /// # Errors
    ///
    /// If a tensor's numbers do not fill its shape.
    pub fn to_bytes(&self) -> Result<Vec<u8>, NetworkError> {
        let bytes = |tensor: &Tensor| Vec::from_iter(tensor.values.iter().flat_map(|it| it.to_le_bytes()));
        let data = Vec::from_iter(self.tensors.values().map(bytes));
        let mut views = BTreeMap::new();
        for ((name, tensor), data) in self.tensors.iter().zip(&data) {
            views.insert(
                name.clone(),
                TensorView::new(Dtype::F32, tensor.shape.clone(), data).map_err(damaged)?,
            );
        }
        let (game, model, training) = (self.game.clone(), self.model.clone(), self.training.clone());
        let header = Header { version: VERSION, game, model, crc32: Some(checksum(&views)), training };
        let metadata = [(KEY.to_owned(), serde_json::to_string(&header).map_err(damaged)?)];
        safetensors::serialize(views, Some(metadata.into())).map_err(damaged)
    }

    /// Checks that it is for `game`: a name, or a name with all its settings.
    ///
    /// # Errors
    ///
    /// If it is not.
    pub fn check_game(&self, game: &str) -> Result<(), NetworkError> {
        let fits = self.game == game || self.game.split(':').next() == Some(game);
        fits.then_some(())
            .ok_or_else(|| NetworkError::OtherGame { found: self.game.clone(), wanted: game.into() })
    }

    /// Checks that it is this kind of network.
    ///
    /// # Errors
    ///
    /// If it is not.
    pub fn check_model(&self, model: &str) -> Result<(), NetworkError> {
        let other = || NetworkError::OtherGame { found: self.model.clone(), wanted: model.into() };
        (self.model == model).then_some(()).ok_or_else(other)
    }

    /// The numbers of a tensor.
    ///
    /// # Errors
    ///
    /// If there is none of this name and shape.
    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<&[f32], NetworkError> {
        let fits = |tensor: &&Tensor| {
            tensor.shape == shape && tensor.values.len() == shape.iter().product::<usize>()
        };
        let found = self.tensors.get(name).filter(fits).map(|tensor| &tensor.values[..]);
        found.ok_or_else(|| damaged(format!("it needs a tensor {name} of shape {shape:?}")))
    }
}
