//! Describes a variant while its board's type is still known.

use std::fmt::Display;
use std::sync::Arc;

use super::any::{AnyBoard, AsStones, Playable, erase_engine};
use super::built_in::built_in_engines;
use super::catalog::Catalog;
use super::options::{Options, Spec};
use super::stones::StoneBoard;
use super::variant::{EngineKind, Variant};
use crate::engines::{BoardValue, Engine, Heuristic, volatility};
use crate::rules::{Planes, Position};

/// A board whose value stays the same for this many random plies has no heuristic.
const PROBED_PLIES: usize = 400;

/// Describes a [`Variant`].
///
/// `HAS_HEURISTIC` saves compiling a search with the board's own value when nothing would use it.
#[must_use]
pub struct VariantBuilder<B: Playable, const HAS_HEURISTIC: bool = false> {
    stones: Option<AsStones<B>>,
    settings: Options,
    default_engine: Option<&'static str>,
    engines: Vec<EngineKind>,
    catalog: Catalog<B>,
}

impl Variant {
    /// Begins to describe a variant that starts from `board`.
    pub fn builder<B: Playable>(board: B) -> VariantBuilder<B> {
        let (stones, settings, default_engine, engines) = Default::default();
        VariantBuilder { stones, settings, default_engine, engines, catalog: Catalog::new(board) }
    }
}

impl<B: Playable, const HAS_HEURISTIC: bool> VariantBuilder<B, HAS_HEURISTIC> {
    /// Adds a heuristic. The first is the default; with none, that is the board's own value. Each
    /// [`Baseline`](crate::engines::Baseline) follows them, as do the generic heuristics of a game with
    /// [`planes`](Self::planes). One whose name is taken is called `generic.NAME`.
    pub fn heuristic(
        mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
    ) -> VariantBuilder<B, true> {
        self.catalog.add(name, about, heuristic);
        let Self { stones, settings, default_engine, engines, catalog } = self;
        VariantBuilder { stones, settings, default_engine, engines, catalog }
    }

    /// Registers an engine for this board, which `make` makes. It then plays in every command, by its
    /// name. For one with options, see [`EngineKind`].
    pub fn engine<E: Engine<B> + 'static>(
        mut self,
        name: &'static str,
        about: &'static str,
        make: impl Fn() -> E + Send + Sync + 'static,
    ) -> Self {
        self.engines.push(EngineKind::new(name, about, &[], move |_, _| Ok(erase_engine(make()))));
        self
    }

    /// Records the value that an option has here, given or not, for logs and records.
    pub fn setting(mut self, key: &str, value: impl Display) -> Self {
        self.settings.set(key, value);
        self
    }

    /// Names the engine to use when none is chosen. Without this it is `alphabeta` in a game that has a
    /// heuristic, and else `mcts`.
    pub fn default_engine(self, name: &'static str) -> Self {
        Self { default_engine: Some(name), ..self }
    }

    /// Lets the formats that the game [speaks](crate::Game::speaks) use its [`StoneBoard`].
    pub fn stones(self) -> Self
    where
        B: StoneBoard,
    {
        Self { stones: Some(|board| board), ..self }
    }

    /// Lets the game be learned, and played with a network, through its [`Planes`].
    pub fn planes(mut self) -> Self
    where
        B: Planes,
    {
        self.catalog.add_planes();
        self
    }

    /// The finished variant.
    pub fn build(mut self) -> Variant {
        if const { !HAS_HEURISTIC } {
            self.catalog.add("default", "the board's own value", BoardValue);
        }
        self.catalog.add_generic();
        let (start, catalog) = (self.catalog.start().clone(), Arc::new(self.catalog));
        let has_heuristic = || HAS_HEURISTIC || volatility(&start, &BoardValue, PROBED_PLIES, || true) > 0.0;
        let variant = Variant {
            spec: Spec { name: String::new(), options: self.settings },
            formats: Vec::new(),
            attachments: Vec::new(),
            has_chance: B::HAS_CHANCE,
            default_engine: self
                .default_engine
                .unwrap_or_else(|| if has_heuristic() { "alphabeta" } else { "mcts" }),
            start: AnyBoard::new(Position::new(start), self.stones),
            engines: built_in_engines::<B>(),
            catalog,
        };
        self.engines.into_iter().fold(variant, Variant::with_engine)
    }
}
