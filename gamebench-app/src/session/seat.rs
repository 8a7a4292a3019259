//! Who plays a side, and how well.

use std::fmt;
use std::time::Duration;

use gamebench_core::engines::Line;
use gamebench_core::host::{AnyEngine, AnyMove, OptionError, Spec};
use gamebench_core::{Analysis, Choice, Limits, Rng, Variant};
use serde::Deserialize;

use crate::arguments::engine::EngineChoice;
use crate::error::Result;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Seat {
    Person,
    /// The game's own engine.
    Engine(&'static Strength),
    /// An ENGINE from the command line. No name from a menu leads to one.
    Chosen(EngineChoice),
}

/// How far an engine is held back.
#[derive(Debug, PartialEq)]
pub struct Strength {
    name: &'static str,
    depth: Option<u32>,
    nodes: Option<u64>,
    /// How often it plays any of its best `candidates` moves rather than the best.
    carelessness: f64,
    candidates: usize,
}

const STRENGTHS: [Strength; 5] = [
    Strength { name: "beginner", depth: Some(1), nodes: Some(200), carelessness: 0.7, candidates: 5 },
    Strength { name: "easy", depth: Some(2), nodes: Some(1_500), carelessness: 0.35, candidates: 3 },
    Strength { name: "medium", depth: Some(4), nodes: Some(15_000), carelessness: 0.15, candidates: 2 },
    Strength { name: "hard", depth: Some(7), nodes: Some(150_000), carelessness: 0.0, candidates: 1 },
    Strength { name: "full", depth: None, nodes: None, carelessness: 0.0, candidates: 1 },
];

impl Seat {
    pub const FULL: Self = Self::Engine(&STRENGTHS[STRENGTHS.len() - 1]);

    /// The seats that a menu offers.
    pub fn menu() -> impl Iterator<Item = Self> {
        [Self::Person].into_iter().chain(STRENGTHS.iter().map(Self::Engine))
    }

    pub fn named(name: &str) -> Option<Self> {
        match &*name.trim().to_ascii_lowercase() {
            "human" => Some(Self::Person),
            "engine" => Some(Self::FULL),
            name => Self::menu().find(|seat| seat.name() == name),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Person => "person",
            Self::Engine(strength) => strength.name,
            Self::Chosen(choice) => &choice.name,
        }
    }

    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person)
    }

    pub(super) fn engine(&self, variant: &Variant) -> Result<Option<AnyEngine>> {
        match self {
            Self::Person => Ok(None),
            Self::Engine(_) => own_engine(variant).map(Some),
            Self::Chosen(choice) => choice.build(variant).map(Some),
        }
    }

    /// The limits of a search, and the number of lines that [`choose`](Self::choose) needs.
    pub(super) fn search(&self, time: Duration) -> (Limits, usize) {
        let timed = Limits::time(time);
        match *self {
            Self::Engine(&Strength { depth, nodes, candidates, .. }) => {
                (Limits { depth, nodes, ..timed }, candidates)
            }
            Self::Chosen(ref choice) if !choice.limits.is_unlimited() => (choice.limits, 1),
            _ => (timed, 1),
        }
    }

    /// Even a careless engine takes a win that it has seen, and avoids a loss that it has seen.
    pub(super) fn choose(&self, analysis: &Analysis<AnyMove>, rng: &mut Rng) -> Choice<AnyMove> {
        let carelessness = if let Self::Engine(strength) = self { strength.carelessness } else { 0.0 };
        if analysis.win_in().is_some() || analysis.choice == Choice::Resign || rng.f64() >= carelessness {
            return analysis.choice;
        }
        let first_move = |line: &Line<AnyMove>| line.moves.first().copied().filter(|_| line.win_in.is_none());
        let candidates: Vec<_> = analysis.lines.iter().filter_map(first_move).collect();
        rng.choice(candidates).map_or(analysis.choice, Choice::Play)
    }
}

/// The engine that suits the game best.
pub(super) fn own_engine(variant: &Variant) -> Result<AnyEngine> {
    Ok(variant.engine(&variant.default_engine().parse::<Spec>()?, &[])?)
}

impl TryFrom<String> for Seat {
    type Error = OptionError;

    fn try_from(name: String) -> std::result::Result<Self, OptionError> {
        let known = Self::menu().map(|seat| seat.name().to_owned());
        Self::named(&name).ok_or_else(|| OptionError::unknown("player", &name, known))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Engine(strength) => write!(f, "engine ({})", strength.name),
            _ => f.write_str(self.name()),
        }
    }
}
