//! Who plays a side, and how well.

use std::fmt;
use std::time::Duration;

use gamebench_core::engines::{Level, Opponent};
use gamebench_core::host::{AnyEngine, OptionError, Spec};
use gamebench_core::{Limits, Variant, Weight};
use serde::Deserialize;

use crate::error::Result;

/// Who plays a side.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub enum Seat {
    /// Whoever is at the screen.
    Person,
    /// The game's own engine, with varied play.
    Engine(Level),
    /// Any other engine. No name from a menu leads to one.
    Chosen(ChosenEngine),
}

/// An engine of the game's registry.
#[derive(Clone, Debug)]
pub struct ChosenEngine {
    /// What a frontend calls it.
    pub name: String,
    /// Its limits. Without any, it gets the session's thinking time.
    pub limits: Limits,
    /// Its kind and options.
    pub spec: Spec,
    /// The weights that replace its own.
    pub weights: Vec<Weight>,
}

impl Seat {
    /// The game's own engine at its best.
    pub const FULL: Self = Self::Engine(Level::FULL);

    /// The seats that a menu offers.
    pub fn menu() -> impl Iterator<Item = Self> {
        [Self::Person].into_iter().chain(Level::ALL.map(Self::Engine))
    }

    /// The seat of the menu that has this name.
    pub fn named(name: &str) -> Option<Self> {
        match &*name.trim().to_ascii_lowercase() {
            "human" => Some(Self::Person),
            "engine" => Some(Self::FULL),
            name => Self::menu().find(|seat| seat.name() == name),
        }
    }

    /// Its name in a menu.
    pub fn name(&self) -> &str {
        match self {
            Self::Person => "person",
            Self::Engine(level) => level.name,
            Self::Chosen(chosen) => &chosen.name,
        }
    }

    /// Whether it is no engine.
    pub fn is_person(&self) -> bool {
        matches!(self, Self::Person)
    }

    pub(super) fn engine(&self, variant: &Variant) -> Result<Option<AnyEngine>> {
        Ok(match self {
            Self::Person => None,
            Self::Engine(level) => Some(Box::new(Opponent::new(own_engine(variant)?, variant.level(*level)))),
            Self::Chosen(chosen) => Some(variant.engine(&chosen.spec, &chosen.weights)?),
        })
    }

    pub(super) fn limits(&self, variant: &Variant, time: Duration) -> Limits {
        match self {
            Self::Chosen(chosen) if !chosen.limits.is_unlimited() => chosen.limits,
            Self::Engine(level) => variant.level(*level).restrict(Limits::time(time)),
            _ => Limits::time(time),
        }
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
            Self::Engine(level) => write!(f, "engine ({})", level.name),
            _ => f.write_str(self.name()),
        }
    }
}
