//! The alpha-beta engine.

mod deepening;
mod frontier;
mod history;
mod lookahead;
mod mate;
mod node;
mod picker;
mod pruning;
mod root;
mod search;
mod variations;

use deepening::deepen;
use pruning::Pruning;
use root::Root;
use search::{Memory, Search};

use super::engine::{Analysis, Engine, Request};
use super::game_guide::GameGuide;
use super::heuristic::{BoardValue, Heuristic, volatility};
use super::threads;
use super::transpositions::{SearchTable, Transpositions};
use super::walker::{Totals, Walker};
use super::watch::Watch;
use crate::cpu::Cpu;
use crate::guides::{SearchGuide, SearchSettings};
use crate::rules::{Board, MAX_HEURISTIC, Position, Value};
use crate::{EngineError, dispatch};

/// A larger proof-number graph would pause for too long as it grows.
const MAX_GRAPH_MB: usize = 32;
/// The random plies from which a heuristic's scale is measured, in at most one of so many parts of the time.
const SCALE_PLIES: usize = 64;
const SCALE_PARTS: u32 = 4;
const SCALE_PER_VOLATILITY: f64 = 2.0;

/// The resources of an [`AlphaBeta`] engine, and whether it prunes.
#[derive(Clone, Copy, Debug)]
pub struct AlphaBetaConfig {
    /// The most memory for the transposition table, in MiB; 0 switches it off.
    pub table_mb: usize,
    /// The number of threads, which share the table (Lazy SMP).
    pub threads: usize,
    /// Whether to prune, reduce, extend and search for quiescence. Without all that, the value at a
    /// fixed depth is that of plain minimax.
    pub selective: bool,
    /// The instruction set to use.
    pub cpu: Cpu,
}

impl Default for AlphaBetaConfig {
    fn default() -> Self {
        Self { table_mb: 64, threads: 1, selective: true, cpu: Cpu::best() }
    }
}

/// Iterative deepening with principal variation search, for games that have a heuristic.
///
/// It keeps what it has learnt until [`Engine::new_game`]. The [crate's documentation](crate) has an
/// example.
pub struct AlphaBeta<B: Board, H = BoardValue, G = GameGuide> {
    heuristic: H,
    guide: G,
    config: AlphaBetaConfig,
    /// `None` stands for the guide's.
    settings: Option<SearchSettings>,
    table: Option<SearchTable<B>>,
    memories: Vec<Memory<B::Move>>,
    /// The heuristic's scale, once it has been measured in this game.
    scale: Option<Value>,
    rules_key: u64,
    age: u8,
}

impl<B: Board> AlphaBeta<B> {
    /// An engine that uses the board's own heuristic and the default configuration.
    pub fn new() -> Self {
        Self::with_heuristic(BoardValue)
    }
}

impl<B: Board> Default for AlphaBeta<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Board, H: Heuristic<B>> AlphaBeta<B, H> {
    /// An engine that judges positions by `heuristic`.
    pub fn with_heuristic(heuristic: H) -> Self {
        Self::of(heuristic, GameGuide, AlphaBetaConfig::default(), None)
    }
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> AlphaBeta<B, H, G> {
    fn of(heuristic: H, guide: G, config: AlphaBetaConfig, settings: Option<SearchSettings>) -> Self {
        let (table, memories, scale, rules_key, age) = Default::default();
        Self { heuristic, guide, config, settings, table, memories, scale, rules_key, age }
    }

    /// This engine with `guide` in place of the game's own.
    pub fn guided<Other: SearchGuide<B>>(self, guide: Other) -> AlphaBeta<B, H, Other> {
        AlphaBeta::of(self.heuristic, guide, self.config, self.settings)
    }

    /// This engine with another configuration.
    ///
    /// # Errors
    ///
    /// If the number of threads or the table's size is out of range, or memory is short.
    pub fn configured(self, config: AlphaBetaConfig) -> Result<Self, EngineError> {
        let mut engine = Self::of(self.heuristic, self.guide, config, self.settings);
        engine.allocate()?;
        Ok(engine)
    }

    /// This engine with `settings` in place of its guide's.
    ///
    /// # Errors
    ///
    /// If one is out of its range.
    pub fn with_settings(self, settings: SearchSettings) -> Result<Self, EngineError> {
        Ok(Self { settings: Some(settings.check()?), ..self })
    }

    fn allocate(&mut self) -> Result<(), EngineError> {
        threads::check_count(self.config.threads)?;
        if self.table.is_none() && self.config.table_mb > 0 {
            self.table = Some(SearchTable::new(self.config.table_mb - self.graph_mb())?);
        }
        self.memories.resize_with(self.config.threads, Memory::new::<B>);
        Ok(())
    }

    /// The part of the memory that goes to the proof-number search.
    fn graph_mb(&self) -> usize {
        let is_used = self.guide.has_threats() && self.config.selective;
        if is_used { (self.config.table_mb / 2).min(MAX_GRAPH_MB) } else { 0 }
    }

    fn forget(&mut self) {
        self.table.iter_mut().for_each(SearchTable::clear);
        self.memories.iter_mut().for_each(Memory::clear);
        (self.scale, self.age) = (None, 0);
    }

    fn scale(&mut self, start: &B, watch: &Watch) -> Value {
        let scale = self.heuristic.scale().or(self.scale).unwrap_or_else(|| {
            let volatility = volatility(start, &self.heuristic, SCALE_PLIES, || watch.is_early(SCALE_PARTS));
            (SCALE_PER_VOLATILITY * volatility) as Value
        });
        self.scale = Some(scale).filter(|_| watch.is_early(SCALE_PARTS)).or(self.scale);
        scale.clamp(1, MAX_HEURISTIC)
    }
}

impl<B: Board + Send, H: Heuristic<B>, G: SearchGuide<B>> Engine<B> for AlphaBeta<B, H, G> {
    fn new_game(&mut self, seed: u64) {
        self.forget();
        self.heuristic.reseed(seed);
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let Request { limits, lines, stop, mut progress } = request;
        let (board, config) = (position.board(), self.config);
        let watch = Watch::start(&limits, board.next_player(), stop.as_ref()).shared_by(config.threads);
        if board.is_end_position() {
            return Err(EngineError::GameOver);
        }
        self.allocate()?;
        if std::mem::replace(&mut self.rules_key, board.rules_key()) != self.rules_key {
            self.forget();
        }
        self.age = self.age.wrapping_add(1);
        let settings = self.settings.map_or_else(|| self.guide.search_settings(board).check(), Ok)?;
        let scale = self.scale(position.start(), &watch);

        let (totals, graph_bytes) = (Totals::default(), (self.graph_mb() << 20) / config.threads);
        let mut searches = Vec::new();
        for (index, memory) in self.memories.iter_mut().enumerate() {
            let (heuristic, guide) = (self.heuristic.clone(), self.guide.clone());
            let mut walker =
                Walker::new(board.clone(), heuristic, guide, config.selective, &totals, watch.clone());
            let root = Root::new(&mut walker, lines, index)?;
            let table = Transpositions::new(self.table.as_ref(), self.age);
            searches
                .push((Search::new(walker, table, memory, Pruning::new(settings, scale), graph_bytes), root));
        }
        let (leads, helpers) = searches.split_at_mut(1);
        let (lead, root) = &mut leads[0];
        let helpers = helpers.iter_mut().map(|(search, root)| {
            move || dispatch!(config.cpu, up to H::WIDEST, isa => deepen(isa, search, root, &limits, &mut |_, _| ()))
        });
        threads::with_helpers(helpers, &totals.done, || {
            let mut report = |lead: &mut Search<'_, B, H, G>, root: &Root<B::Move>| {
                progress.iter_mut().for_each(|progress| progress(&root.analysis(lead.walker(), scale)));
            };
            dispatch!(config.cpu, up to H::WIDEST, isa => deepen(isa, lead, root, &limits, &mut report));
        })?;
        lead.walker()
            .fault()
            .map_or_else(|| Ok(root.analysis(lead.walker(), scale)), |fault| Err(fault.into()))
    }
}
