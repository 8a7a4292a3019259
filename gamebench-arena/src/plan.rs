//! An experiment as the first line of its log describes it.

use std::collections::BTreeMap;
use std::fmt;

use gamebench_core::Limits;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::error::require;
use crate::stats::Sprt;
use crate::{ArenaError, programs};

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
    /// Its budget in a sweep, such as `100 nodes`, which those lines also have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<String>,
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
    /// Drawn from the seed, and level.
    Level {
        /// Their length, if one was chosen.
        plies: Option<u32>,
    },
    /// Drawn from the seed, each this many plies long, and undecided but not level. 0.1.0 drew these.
    RandomPlies(u32),
    /// These move lists.
    List(Vec<String>),
    /// These move lists in turn, again and again. In a game of chance, the dice make the pairs distinct.
    Repeated(Vec<String>),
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
    /// The options that it was not given, but that follow from the game or from its others.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub implied: BTreeMap<String, String>,
    /// A fingerprint of its program and of each file that its options name. Only a log has them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub programs: BTreeMap<String, String>,
}

impl EnginePlan {
    /// Whether both are one engine, as far as is known.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        (&self.engine, self.budget, &self.weights) == (&other.engine, other.budget, &other.weights)
            && programs::agree(&self.programs, &other.programs)
    }
}

/// An engine's limits, with times in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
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
    /// A game of this many plies is a draw. Rolls of the dice do not count.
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
        require(
            games <= MAX_GAMES,
            format_args!("a match has at most {MAX_GAMES} games, counting each budget of a sweep"),
        )?;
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
            let is_twin = |other: &GamePlan| {
                other.budget == game.budget && (other.name == game.name || other.spec == game.spec)
            };
            let is_new = !self.games[..index].iter().any(is_twin);
            require(is_new, format_args!("the game {} is given twice", game.title()))?;
        }
        self.rules.validate()?;
        self.sprt.as_ref().map_or(Ok(()), Sprt::validate)
    }

    pub(crate) fn setups(&self) -> impl Iterator<Item = &EnginePlan> {
        self.games.iter().flat_map(|game| &game.engines)
    }

    /// The first setting in which this plan differs from the one `wanted`, besides the number of pairs and
    /// the programs.
    pub(crate) fn difference_in_design(&self, wanted: &Self) -> Option<String> {
        let pairs = self.pairs.min(wanted.pairs);
        let design = |plan: &Self| {
            let mut plan = Self { pairs, ..plan.clone() };
            for game in &mut plan.games {
                if let OpeningsPlan::List(openings) = &mut game.openings {
                    openings.truncate(pairs as usize);
                }
                game.engines
                    .iter_mut()
                    .for_each(|setup| (setup.implied, setup.programs) = Default::default());
            }
            plan
        };
        let (stored, wanted) = (design(self), design(wanted));
        if stored == wanted { None } else { difference(&stored, &wanted) }
    }

    /// Whether both are one experiment, of which one may be an extension.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.setups().zip(other.setups()).all(|(a, b)| a.is_same(b))
            && self.difference_in_design(other).is_none()
    }
}

impl GamePlan {
    /// Its name, with its budget in a sweep.
    pub(crate) fn title(&self) -> String {
        title(&self.name, self.budget.as_ref())
    }
}

impl Budget {
    /// The limits in which all `budgets` agree.
    pub(crate) fn shared(budgets: impl Iterator<Item = Self>) -> Self {
        let shared = |a: Self, b: Self| Self {
            depth: a.depth.filter(|_| a.depth == b.depth),
            nodes: a.nodes.filter(|_| a.nodes == b.nodes),
            time: a.time.filter(|_| a.time == b.time),
            clock: a.clock.filter(|_| a.clock == b.clock),
        };
        budgets.reduce(shared).unwrap_or_default()
    }
}

pub(crate) fn title(game: &str, budget: Option<impl fmt::Display>) -> String {
    budget.map_or_else(|| game.into(), |budget| format!("{game} at {budget}"))
}

pub(crate) fn check_pairs(pairs: u32) -> Result<(), ArenaError> {
    require(pairs <= MAX_PAIRS, format_args!("a match has at most {MAX_PAIRS} pairs"))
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
