//! How a game presents itself to the command line, the arena and the frontends.

use std::fmt::{self, Display};
use std::sync::Arc;

use crate::engines::{Baseline, BoardValue, Heuristic, Solver, SolverConfig, Weight};
use crate::host::any::{AsStones, erase_engine, erase_solver};
use crate::host::catalog::Catalog;
use crate::host::{
    AnyBoard, AnyEngine, AnySolver, Codes, Evaluator, HeuristicInfo, OptionError, Options, Playable, Spec,
    StoneBoard,
};
use crate::rules::Position;
use crate::{EngineError, Player};

type Build = dyn Fn(&Options) -> Result<Variant, OptionError> + Send + Sync;

/// A named game, whose options select a [`Variant`].
#[derive(Clone)]
pub struct Game {
    name: &'static str,
    about: &'static str,
    options: Vec<OptionInfo>,
    formats: Vec<(&'static str, Codes)>,
    opener: Option<(&'static str, [&'static str; 2])>,
    build: Arc<Build>,
}

/// An option of a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionInfo {
    /// Its key.
    pub name: &'static str,
    /// What it sets, and the values that it takes.
    pub about: &'static str,
    /// Values for a menu to offer.
    pub choices: Vec<String>,
}

impl Game {
    /// A game without options that starts from `board`.
    pub fn new<B: Playable>(name: &'static str, board: B) -> Self {
        Self::with_variants(name, move |_| Ok(Variant::builder(board.clone()).build()))
    }

    /// A game that `build` sets up from its options. Different options may give different board types.
    pub fn with_variants(
        name: &'static str,
        build: impl Fn(&Options) -> Result<Variant, OptionError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            about: "",
            options: Vec::new(),
            formats: Vec::new(),
            opener: None,
            build: Arc::new(build),
        }
    }

    /// Adds a one-line description.
    #[must_use]
    pub fn described(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Declares an option, with values for a menu to offer. Undeclared options are refused.
    #[must_use]
    pub fn option(
        mut self,
        name: &'static str,
        about: &'static str,
        choices: impl IntoIterator<Item: Display>,
    ) -> Self {
        let choices = choices.into_iter().map(|choice| choice.to_string()).collect();
        self.options.push(OptionInfo { name, about, choices });
        self
    }

    /// Declares a record format or a protocol, with the options that each of its codes stands for, as in
    /// `.speaks("gomocup", &[("0", "rules=free"), ("1", "rules=exact")])`.
    #[must_use]
    pub fn speaks(mut self, format: &'static str, codes: &'static [(&'static str, &'static str)]) -> Self {
        self.formats.push((format, Codes(codes)));
        self
    }

    /// The codes of `format`, if the game speaks it.
    pub fn codes(&self, format: &str) -> Option<Codes> {
        self.formats.iter().find(|(name, _)| *name == format).map(|&(_, codes)| codes)
    }

    /// Declares that the option `name` says who moves first, with its value for each player. The
    /// winner of a game then opens the rematch, where the other options allow it.
    #[must_use]
    pub fn opener(self, name: &'static str, values: [&'static str; 2]) -> Self {
        Self { opener: Some((name, values)), ..self }
    }

    /// The option and the value with which `player` moves first, if the game has an [`opener`](Self::opener).
    pub fn option_to_open(&self, player: Player) -> Option<(&'static str, &'static str)> {
        self.opener.map(|(name, values)| (name, values[player.index()]))
    }

    /// Its name on the command line.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its description.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// Its options.
    pub fn options(&self) -> &[OptionInfo] {
        &self.options
    }

    /// The game under these options.
    ///
    /// # Errors
    ///
    /// If an option is unknown or has a wrong value.
    pub fn variant(&self, options: &Options) -> Result<Variant, OptionError> {
        let known: Vec<_> = self.options.iter().map(|option| option.name).collect();
        options.allow_only(self.name, &known)?;
        let mut variant = (self.build)(options)?;
        variant.spec.name = self.name.into();
        variant.game = Some(self.clone());
        for (key, value) in options.iter() {
            if variant.spec.options.get(key).is_none() {
                variant.spec.options.set(key, value);
            }
        }
        Ok(variant)
    }

    /// The game called `name` among `games`, in any letter case.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn find<'a>(games: &'a [Self], name: &str) -> Result<&'a Self, OptionError> {
        let found = games.iter().find(|game| game.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| OptionError::unknown("game", name, games.iter().map(Self::name)))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("name", &self.name).finish_non_exhaustive()
    }
}

/// A game with its options settled: a start position, and engines compiled for its board.
#[derive(Clone, Debug)]
pub struct Variant {
    spec: Spec,
    game: Option<Game>,
    start: AnyBoard,
    default_engine: &'static str,
    factory: Arc<dyn Factory>,
}

impl Variant {
    /// Begins to describe a variant that starts from `board`.
    pub fn builder<B: Playable>(board: B) -> VariantBuilder<B> {
        let mcts_settings = board.mcts_settings();
        VariantBuilder {
            board,
            stones: None,
            settings: Options::default(),
            default_engine: "alphabeta",
            catalog: Catalog { heuristics: Vec::new(), mcts_settings },
        }
    }

    /// The game's name and every setting in force. [`Game::variant`] makes the same variant from it.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The codes of `format`, if its game speaks it.
    pub fn codes(&self, format: &str) -> Option<Codes> {
        self.game.as_ref()?.codes(format)
    }

    /// The start position.
    pub fn start(&self) -> &AnyBoard {
        &self.start
    }

    /// The name of the engine that suits this game best.
    pub fn default_engine(&self) -> &'static str {
        self.default_engine
    }

    /// Its heuristics, the default first.
    pub fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.factory.heuristics()
    }

    /// A built-in engine. `weights` replace those of the same names in its heuristic.
    ///
    /// # Errors
    ///
    /// If the engine, an option, the heuristic or a weight is unknown, or a value is wrong.
    pub fn engine(&self, spec: &Spec, weights: &[Weight]) -> Result<AnyEngine, OptionError> {
        self.factory.engine(spec, weights)
    }

    /// The exact solver.
    ///
    /// # Errors
    ///
    /// As [`Solver::with_config`].
    pub fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError> {
        self.factory.solver(config)
    }

    /// The heuristic called `name`, or the default one, with `weights` replaced.
    ///
    /// # Errors
    ///
    /// If the heuristic or a weight is unknown.
    pub fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError> {
        self.factory.evaluator(name, weights)
    }
}

/// Describes a [`Variant`] while its board's type is still known.
///
/// `HAS_HEURISTIC` saves compiling a search with the board's own value when nothing would use it.
#[must_use]
pub struct VariantBuilder<B: Playable, const HAS_HEURISTIC: bool = false> {
    board: B,
    stones: Option<AsStones<B>>,
    settings: Options,
    default_engine: &'static str,
    catalog: Catalog<B>,
}

impl<B: Playable, const HAS_HEURISTIC: bool> VariantBuilder<B, HAS_HEURISTIC> {
    /// Adds a heuristic. The first is the default; with none, that is the board's own value. Each
    /// [`Baseline`] follows them, unless its name is taken.
    pub fn heuristic(
        mut self,
        name: &'static str,
        about: &'static str,
        heuristic: impl Heuristic<B> + Sync + 'static,
    ) -> VariantBuilder<B, true> {
        self.catalog.add(name, about, heuristic);
        let Self { board, stones, settings, default_engine, catalog } = self;
        VariantBuilder { board, stones, settings, default_engine, catalog }
    }

    /// Records the value that an option has here, given or not, for logs and records.
    pub fn setting(mut self, key: &str, value: impl Display) -> Self {
        self.settings.set(key, value);
        self
    }

    /// Names the engine to use when none is chosen, in place of `alphabeta`.
    pub fn default_engine(self, name: &'static str) -> Self {
        Self { default_engine: name, ..self }
    }

    /// Lets the formats that the game [speaks](Game::speaks) use its [`StoneBoard`].
    pub fn stones(self) -> Self
    where
        B: StoneBoard,
    {
        Self { stones: Some(|board| board), ..self }
    }

    /// The finished variant.
    pub fn build(mut self) -> Variant {
        if const { !HAS_HEURISTIC } {
            self.catalog.add("default", "the board's own value", BoardValue);
        }
        for (name, about, baseline) in Baseline::all() {
            if self.catalog.heuristics.iter().all(|(info, _)| info.name != name) {
                self.catalog.add(name, about, baseline);
            }
        }
        Variant {
            spec: Spec { name: String::new(), options: self.settings },
            game: None,
            start: AnyBoard::new(Position::new(self.board), self.stones),
            default_engine: self.default_engine,
            factory: Arc::new(self.catalog),
        }
    }
}

trait Factory: Send + Sync {
    fn heuristics(&self) -> Vec<HeuristicInfo>;
    fn engine(&self, spec: &Spec, weights: &[Weight]) -> Result<AnyEngine, OptionError>;
    fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError>;
    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError>;
}

impl fmt::Debug for dyn Factory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.heuristics().iter().map(|info| info.name)).finish()
    }
}

impl<B: Playable> Factory for Catalog<B> {
    fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.heuristics.iter().map(|(info, _)| info.clone()).collect()
    }

    fn engine(&self, spec: &Spec, weights: &[Weight]) -> Result<AnyEngine, OptionError> {
        Catalog::engine(self, spec, weights).map(erase_engine)
    }

    fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError> {
        Solver::<B>::with_config(config).map(erase_solver)
    }

    fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError> {
        let (source, weights) = self.heuristic(name, weights)?;
        Ok(source.evaluator(&weights))
    }
}
