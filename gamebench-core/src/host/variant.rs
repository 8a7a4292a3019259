//! A game with its options settled, and the registry of the engines that can play it.

use std::any::Any;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::any::{AnyBoard, AnyEngine, AnySolver};
use super::batch::BatchHeuristic;
use super::catalog::{AnyCatalog, Evaluator, HeuristicInfo};
use super::codes::Codes;
use super::options::{OptionError, Options, Spec};
use super::plane_model::PlaneModel;
use crate::EngineError;
use crate::engines::{Level, SolverConfig, Weight};
use crate::rules::Layout;

type Build = dyn Fn(&Variant, &Options, &[Weight]) -> Result<AnyEngine, EngineError> + Send + Sync;

/// Gives a variant the network in a file, as its heuristic `network`. Where one is
/// [attached](Variant::with_attachment), each engine that takes `heuristic=` also takes `network=FILE`.
pub type NetworkLoader = fn(&Variant, &Path) -> Result<Variant, EngineError>;

/// An entry in the registry of engines: a name, and how to build the engine from its options.
///
/// [`Game::engine`](crate::Game::engine) registers one for all of a game's variants. An engine for one
/// type of board goes through [`VariantBuilder::engine`](super::VariantBuilder::engine).
///
/// ```
/// use gamebench_core::host::EngineKind;
/// use gamebench_core::{Game, Random};
///
/// fn with_dice_thrower(game: Game) -> Game {
///     game.engine(EngineKind::new("dice", "throws dice", &[], |_variant, _options| Ok(Box::new(Random::new(6)))))
/// }
/// ```
#[derive(Clone)]
pub struct EngineKind {
    /// Its name in a [`Spec`].
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// The options that it takes. Others are refused.
    pub options: &'static [&'static str],
    pub(super) build: Arc<Build>,
}

impl EngineKind {
    /// An engine that `build` makes for a variant, from the options given.
    pub fn new(
        name: &'static str,
        about: &'static str,
        options: &'static [&'static str],
        build: impl Fn(&Variant, &Options) -> Result<AnyEngine, EngineError> + Send + Sync + 'static,
    ) -> Self {
        Self { name, about, options, build: Arc::new(move |variant, options, _| build(variant, options)) }
    }
}

impl fmt::Debug for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// A game with its options settled: a start position, and engines compiled for its board.
#[derive(Clone)]
pub struct Variant {
    pub(super) spec: Spec,
    pub(super) formats: Vec<(&'static str, Codes)>,
    pub(super) start: AnyBoard,
    pub(super) has_chance: bool,
    pub(super) default_engine: &'static str,
    pub(super) engines: Vec<EngineKind>,
    pub(super) catalog: Arc<dyn AnyCatalog>,
    pub(super) attachments: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Variant {
    /// The game's name and every setting in force. [`Game::variant`](crate::Game::variant) makes the same
    /// variant from it.
    pub fn spec(&self) -> &Spec {
        &self.spec
    }

    /// The codes of `format`, if its game speaks it.
    pub fn codes(&self, format: &str) -> Option<Codes> {
        self.formats.iter().find(|(name, _)| *name == format).map(|&(_, codes)| codes)
    }

    /// The start position.
    pub fn start(&self) -> &AnyBoard {
        &self.start
    }

    /// Whether it is a game of [chance](crate::Board::chances).
    pub fn has_chance(&self) -> bool {
        self.has_chance
    }

    /// The name of the engine that suits this game best.
    pub fn default_engine(&self) -> &'static str {
        self.default_engine
    }

    /// `level` as it suits the [default engine](Self::default_engine).
    pub fn level(&self, level: Level) -> Level {
        let is_mcts =
            self.default_engine().parse().is_ok_and(|spec: Spec| spec.name.eq_ignore_ascii_case("mcts"));
        if is_mcts { level.in_playouts() } else { level }
    }

    /// Its heuristics, the default first.
    pub fn heuristics(&self) -> Vec<HeuristicInfo> {
        self.catalog.heuristics()
    }

    /// The heuristic called `name`, or the default one. `name` may also be a weighted sum such as
    /// `2*material+centre`, whose weights are then those of its terms.
    ///
    /// # Errors
    ///
    /// If a name is unknown, or a sum malformed.
    pub fn heuristic(&self, name: Option<&str>) -> Result<HeuristicInfo, OptionError> {
        self.catalog.heuristic(name)
    }

    /// The engines that are registered for it.
    pub fn engines(&self) -> &[EngineKind] {
        &self.engines
    }

    /// This variant with one more engine, which replaces any of the same name.
    #[must_use]
    pub fn with_engine(mut self, kind: EngineKind) -> Self {
        self.engines.retain(|known| !known.name.eq_ignore_ascii_case(kind.name));
        self.engines.push(kind);
        self
    }

    /// The registered engine that `spec` names. `weights` replace those of the same names in its heuristic
    /// and its search.
    ///
    /// # Errors
    ///
    /// [`EngineError::Unsupported`] if the engine, an option, the heuristic or a weight is unknown or a
    /// value is wrong, and otherwise whatever kept the engine from starting.
    pub fn engine(&self, spec: &Spec, weights: &[Weight]) -> Result<AnyEngine, EngineError> {
        let names = self.engines.iter().map(|kind| kind.name);
        let kind = self.engines.iter().find(|kind| kind.name.eq_ignore_ascii_case(&spec.name));
        let kind = kind.ok_or_else(|| OptionError::unknown("engine", &spec.name, names))?;
        let load = self.attachment::<NetworkLoader>().filter(|_| kind.options.contains(&"heuristic"));
        if let Some((load, path)) = load.zip(spec.options.get("network")) {
            if spec.options.get("heuristic").is_some_and(|name| !name.eq_ignore_ascii_case("network")) {
                return Err(OptionError::Conflict("give heuristic= or network=, not both".into()).into());
            }
            let mut spec = spec.clone();
            spec.options.take("network");
            spec.options.set("heuristic", "network");
            return load(self, path.as_ref())?.engine(&spec, weights);
        }
        spec.options.allow_only(kind.name, &[kind.options, load.map_or(&[], |_| &["network"])].concat())?;
        if !weights.is_empty() && !kind.options.contains(&"heuristic") {
            return Err(EngineError::Unsupported(format!(
                "{} has no heuristic, so it takes no weights",
                kind.name
            )));
        }
        (kind.build)(self, &spec.options, weights)
    }

    /// The layout of its [planes](super::VariantBuilder::planes), if it has any.
    pub fn layout(&self) -> Option<Layout> {
        self.catalog.layout()
    }

    /// [`Layout::encode`] with this variant's `layout`.
    ///
    /// # Errors
    ///
    /// If it has no planes, or `board` is of another game.
    pub fn encode(&self, layout: &Layout, board: &AnyBoard, words: &mut Vec<u64>) -> Result<(), EngineError> {
        self.catalog.encode(layout, board, words).ok_or_else(|| self.lacks_planes())
    }

    /// As [`encode`](Self::encode), for the position after each valid move, one after another.
    ///
    /// # Errors
    ///
    /// As `encode`.
    pub fn encode_children(
        &self,
        layout: &Layout,
        board: &AnyBoard,
        words: &mut Vec<u64>,
    ) -> Result<(), EngineError> {
        self.catalog.encode_children(layout, board, words).ok_or_else(|| self.lacks_planes())
    }

    /// [`Layout::encode_hints`] for `board`, and then for the position after each of `moves`, which are places
    /// in the list of valid moves.
    ///
    /// # Errors
    ///
    /// As [`encode`](Self::encode), and if there is no such move.
    pub fn encode_hints(
        &self,
        layout: &Layout,
        board: &AnyBoard,
        moves: &[usize],
    ) -> Result<Vec<u64>, EngineError> {
        self.catalog.encode_hints(layout, board, moves).ok_or_else(|| self.lacks_planes())
    }

    fn lacks_planes(&self) -> EngineError {
        EngineError::Unsupported(format!("{} has no planes for this position", self.spec))
    }

    /// This variant with a value that another crate looks for by its type, such as a kind of network.
    #[must_use]
    pub fn with_attachment(mut self, value: impl Any + Send + Sync) -> Self {
        self.attachments.push(Arc::new(value));
        self
    }

    /// The value of this type that was attached last.
    pub fn attachment<T: Any>(&self) -> Option<&T> {
        self.attachments.iter().rev().find_map(|value| value.downcast_ref())
    }

    /// This variant with `model` as the heuristic `name`.
    ///
    /// # Errors
    ///
    /// If it has no planes, or not those that the model reads.
    pub fn with_model(&self, name: &'static str, model: Box<dyn PlaneModel>) -> Result<Self, EngineError> {
        let fits = self.layout().is_some_and(|layout| layout == *model.layout());
        let catalog = fits.then(|| self.catalog.with_model(name, model)).flatten().ok_or_else(|| {
            EngineError::Unsupported(format!("{} does not have the planes that the network reads", self.spec))
        })?;
        Ok(Self { catalog, ..self.clone() })
    }

    /// This variant with `heuristic` under `name`, for every engine that takes `heuristic=`.
    #[must_use]
    pub fn with_heuristic(self, name: &'static str, heuristic: BatchHeuristic) -> Self {
        Self { catalog: self.catalog.with_heuristic(name, heuristic), ..self }
    }

    /// The exact solver.
    ///
    /// # Errors
    ///
    /// As [`Solver::with_config`](crate::Solver::with_config).
    pub fn solver(&self, config: SolverConfig) -> Result<AnySolver, EngineError> {
        self.catalog.solver(config, &Options::default())
    }

    /// The solver, [ordered by](crate::Solver::ordered_by) the heuristic of this name.
    ///
    /// # Errors
    ///
    /// As [`solver`](Self::solver), and if the heuristic is unknown.
    pub fn ordered_solver(&self, config: SolverConfig, heuristic: &str) -> Result<AnySolver, EngineError> {
        let mut order = Options::default();
        order.set("heuristic", heuristic);
        self.catalog.solver(config, &order)
    }

    /// The heuristic called `name`, or the default one, with `weights` replaced.
    ///
    /// # Errors
    ///
    /// If the heuristic or a weight is unknown.
    pub fn evaluator(&self, name: Option<&str>, weights: &[Weight]) -> Result<Evaluator, OptionError> {
        self.catalog.evaluator(name, weights)
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Variant").field("spec", &self.spec).finish_non_exhaustive()
    }
}
