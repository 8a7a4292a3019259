//! An experiment as the first line of its log describes it.

use std::fmt;

use gamebench_core::Limits;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::require;
use crate::stats::Sprt;
use crate::{ArenaError, Setup};

/// The most pairs that a pairing may play in one game.
pub const MAX_PAIRS: u32 = 10_000_000;

/// The most engines in one experiment.
pub const MAX_ENGINES: usize = 256;

/// The most games in one experiment.
pub const MAX_GAMES: usize = 256;

/// The most pairings over all the games of an experiment, each of which has its own tally.
const MAX_SERIES: usize = 100_000;

/// Everything that decides which games an experiment plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The engines' names.
    pub engines: Vec<String>,
    /// The games.
    pub games: Vec<GamePlan>,
    /// Who meets whom.
    pub format: Format,
    /// The pairs for each pairing in each game: the cap, under an SPRT.
    pub pairs: u32,
    /// The source of all randomness.
    pub seed: u64,
    /// The test that may end each pairing early.
    pub sprt: Option<Sprt>,
    /// When the referee steps in.
    pub rules: Rules,
}

/// One game of a [`Plan`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GamePlan {
    /// Its name in the log's other lines.
    pub name: String,
    /// The game with every setting in force.
    pub spec: String,
    /// Where its openings come from.
    pub openings: OpeningsPlan,
    /// How each engine plays it, in the order of [`Plan::engines`].
    pub engines: Vec<EnginePlan>,
}

/// The openings of a [`GamePlan`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OpeningsPlan {
    /// Drawn from the seed, each this many plies long.
    RandomPlies(u32),
    /// These move lists.
    List(Vec<String>),
}

/// One engine in one game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnginePlan {
    /// The engine and its options.
    pub engine: String,
    /// What it may spend.
    pub budget: Budget,
    /// The weights that replace its heuristic's own.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub weights: Map<String, Value>,
}

/// An engine's limits, with times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The depth of a search, in plies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    /// The nodes for a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u64>,
    /// The time for a move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<f64>,
    /// The time for a game, and the increment.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<[f64; 2]>,
}

/// Who meets whom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    /// Every engine meets every other.
    #[default]
    RoundRobin,
    /// The first engine meets every other.
    Gauntlet,
}

impl Format {
    fn pairings(self, engines: usize) -> impl Iterator<Item = [usize; 2]> {
        let hosts = if self == Self::Gauntlet { 1 } else { engines };
        (0..hosts).flat_map(move |a| (a + 1..engines).map(move |b| [a, b]))
    }
}

/// When the referee steps in, with times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// How far an engine may overstep its time for a move, or its clock, before it loses.
    pub margin: f64,
    /// How long a move under a depth or node limit may take before it counts as a hang. By default
    /// 20 s and 1 ms a node under a node limit, and otherwise 60 s.
    pub timeout: Option<f64>,
    /// A game of this many plies is a draw.
    pub max_plies: u32,
}

impl Default for Rules {
    fn default() -> Self {
        Self { margin: 0.5, timeout: None, max_plies: 5000 }
    }
}

impl Rules {
    pub(crate) fn validate(&self) -> Result<(), ArenaError> {
        require((0.0..1e9).contains(&self.margin), "the margin must be a time of zero or more")?;
        require(self.timeout.is_none_or(|time| 0.0 < time && time < 1e9), "the timeout must be above zero")?;
        require(self.max_plies > 0, "a game needs at least one ply")
    }
}

impl Plan {
    /// The pairings, by the engines' places in [`engines`](Self::engines).
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        self.format.pairings(self.engines.len()).collect()
    }

    /// Checks that an experiment of so many `games` and `engines` is within the limits.
    pub(crate) fn check_size(&self, games: usize, engines: usize) -> Result<(), ArenaError> {
        require(games > 0, "a match needs a game")?;
        require(games <= MAX_GAMES, format_args!("a match has at most {MAX_GAMES} games"))?;
        require(
            (2..=MAX_ENGINES).contains(&engines),
            format_args!("a match needs from 2 to {MAX_ENGINES} engines"),
        )?;
        require(
            games * self.format.pairings(engines).count() <= MAX_SERIES,
            format_args!("a match has at most {MAX_SERIES} pairings over all its games"),
        )?;
        check_pairs(self.pairs)
    }

    pub(crate) fn validate(&self) -> Result<(), ArenaError> {
        self.check_size(self.games.len(), self.engines.len())?;
        for (index, name) in self.engines.iter().enumerate() {
            require(
                !self.engines[..index].contains(name),
                format_args!("two engines are called {name:.100}"),
            )?;
        }
        for (index, game) in self.games.iter().enumerate() {
            require(game.engines.len() == self.engines.len(), "each game needs a setup for each engine")?;
            let is_new =
                self.games[..index].iter().all(|other| other.name != game.name && other.spec != game.spec);
            require(is_new, format_args!("the game {} is given twice", game.name))?;
        }
        self.rules.validate()?;
        self.sprt.as_ref().map_or(Ok(()), Sprt::validate)
    }
}

pub(crate) fn check_pairs(pairs: u32) -> Result<(), ArenaError> {
    require(pairs <= MAX_PAIRS, format_args!("a match has at most {MAX_PAIRS} pairs"))
}

impl From<&Setup> for EnginePlan {
    fn from(setup: &Setup) -> Self {
        Self {
            engine: setup.description.clone(),
            budget: setup.limits.into(),
            weights: setup.weights.iter().map(|weight| (weight.name.clone(), weight.value.into())).collect(),
        }
    }
}

impl From<Limits> for Budget {
    fn from(Limits { time, depth, nodes, clocks }: Limits) -> Self {
        let clock = clocks.map(|[own, _]| [own.remaining, own.increment].map(|time| time.as_secs_f64()));
        Self { depth, nodes, time: time.map(|time| time.as_secs_f64()), clock }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [
            self.depth.map(|depth| format!("depth {depth}")),
            self.nodes.map(|nodes| format!("{nodes} nodes")),
            self.time.map(|time| format!("{time} s a move")),
            self.clock.map(|[time, increment]| format!("clock {time}+{increment} s")),
        ];
        f.pad(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}

/// Names the first setting in which a file's `stored` settings differ from those `wanted`.
pub(crate) fn difference(stored: &impl Serialize, wanted: &impl Serialize) -> Option<String> {
    fn within(path: &str, stored: &Value, wanted: &Value) -> Option<String> {
        match (stored, wanted) {
            _ if stored == wanted => None,
            (Value::Object(a), Value::Object(b)) if a.keys().eq(b.keys()) => {
                a.iter().find_map(|(key, value)| within(&format!("{path}.{key}"), value, &b[key]))
            }
            (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
                (0..a.len()).find_map(|index| within(&format!("{path}[{index}]"), &a[index], &b[index]))
            }
            _ => {
                let (path, stored, wanted) =
                    (path.trim_start_matches('.'), stored.to_string(), wanted.to_string());
                Some(format!("{path} is {stored:.100} there and {wanted:.100} here"))
            }
        }
    }
    within("", &serde_json::json!(stored), &serde_json::json!(wanted))
}
