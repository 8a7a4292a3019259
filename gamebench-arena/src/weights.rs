//! Files of named weights.

use std::path::Path;

use gamebench_core::Weight;
use gamebench_records::output;
use serde::{Deserialize, Serialize};
use toml::{Table, Value};

use crate::{ArenaError, read_toml};

/// The version of the weights format.
pub const WEIGHTS_VERSION: u32 = 1;

/// Weights for one heuristic, as a TOML file holds them.
///
/// ```toml
/// version = 1
/// heuristic = "columns"
///
/// [weights]
/// column4 = 75.5
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WeightsFile {
    /// The game for which they were made, for the reader's information.
    pub game: Option<String>,
    /// The heuristic that they belong to.
    pub heuristic: Option<String>,
    /// The weights. Those that are left out keep the heuristic's own values.
    pub weights: Vec<Weight>,
    /// What a tuner needs to go on from here.
    pub(crate) tuning: Option<Table>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    version: u32,
    game: Option<String>,
    heuristic: Option<String>,
    weights: Table,
    tuning: Option<Table>,
}

impl WeightsFile {
    /// These `weights` for the heuristic called `heuristic`.
    pub fn new(heuristic: &str, weights: Vec<Weight>) -> Self {
        Self { heuristic: Some(heuristic.into()), weights, ..Self::default() }
    }

    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is larger than 1 MiB, is no weights file of this version, or a weight is no finite number.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, ArenaError> {
        let path = path.as_ref();
        Self::from_table(read_toml(path)?).map_err(|cause| ArenaError::content(path, format!("{cause:.200}")))
    }

    fn from_table(table: Table) -> Result<Self, String> {
        let wrong = |error: toml::de::Error| {
            format!("not a weights file: {}", error.to_string().trim().replace('\n', " "))
        };
        // The version comes first, since another version may have other fields.
        match table.get("version") {
            Some(version) if version.as_integer() == Some(WEIGHTS_VERSION.into()) => {}
            Some(version) => {
                return Err(format!("weights of version {version}; this program reads {WEIGHTS_VERSION}"));
            }
            None => {
                return Err(format!("not a weights file: it must begin with `version = {WEIGHTS_VERSION}`"));
            }
        }
        let Stored { game, heuristic, weights, tuning, .. } = table.try_into().map_err(wrong)?;
        let weight = |(name, value): (String, Value)| match value
            .as_float()
            .or(value.as_integer().map(|n| n as f64))
        {
            Some(number) if number.is_finite() => Ok(Weight::new(name, number)),
            _ => Err(format!("the weight {name} is {value}, not a finite number")),
        };
        Ok(Self {
            game,
            heuristic,
            weights: weights.into_iter().map(weight).collect::<Result<_, _>>()?,
            tuning,
        })
    }

    /// Replaces the file at `path` in one step, so that an interruption leaves the old one whole.
    ///
    /// # Errors
    ///
    /// If it cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), ArenaError> {
        let path = path.as_ref();
        let Self { game, heuristic, weights, tuning } = self.clone();
        let weights = weights.into_iter().map(|weight| (weight.name, weight.value.into())).collect();
        let stored = Stored { version: WEIGHTS_VERSION, game, heuristic, weights, tuning };
        let text = toml::to_string(&stored).map_err(|error| ArenaError::content(path, error))?;
        output::write(path, text).map_err(ArenaError::io(path))
    }
}
