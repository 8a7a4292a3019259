//! The alpha-beta engine.

mod chance;
mod cycles;
mod deepening;
mod frontier;
mod history;
mod lookahead;
mod mate;
mod node;
mod picker;
mod pruning;
mod risk;
mod root;
mod search;
mod searcher;
mod variations;

use deepening::{Deepening, Findings, Promise};
use pruning::Pruning;
use search::{Memory, Search};
use searcher::Searcher;

use super::budget::Budget;
use super::engine::{Analysis, Engine, Progress, Request, require_choice};
use super::game_guide::GameGuide;
use super::heuristic::{BoardValue, Heuristic, scale_of};
use super::limits::Limits;
use super::threads;
use super::transpositions::{SearchTable, Transpositions};
use super::walker::Walker;
use super::watch::Watch;
use crate::EngineError;
use crate::cpu::Cpu;
use crate::guides::{SearchGuide, SearchSettings};
use crate::rules::{Board, Key, MAX_HEURISTIC, MoveList, Position, Value};

/// A larger proof-number graph would pause for too long as it grows.
const MAX_GRAPH_MB: usize = 32;
/// Finding an announced win again may take so many times the nodes that it first took, and these besides.
const PROMISE_FACTOR: u64 = 16;
const PROMISE_NODES: u64 = 1 << 20;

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
    /// Where the scale is measured from, if not from the start of the position asked about.
    home: Option<B>,
    /// The heuristic's scale, once it has been measured in this game.
    scale: Option<Value>,
    /// The last win announced, with the game's moves up to the one that begins it.
    promise: Option<(Vec<B::Move>, Promise)>,
    /// The last search, and what it was asked.
    last: Option<Answered<B::Move>>,
    rules_key: u64,
    age: u8,
}

/// The game's moves, the position's key and legal moves, and the number of lines.
type Question<M> = (Vec<M>, Option<Key>, MoveList<M>, usize);
type Answered<M> = (Question<M>, Findings<M>);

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
        let (table, memories, home, scale, promise, last, rules_key, age) = Default::default();
        Self {
            heuristic,
            guide,
            config,
            settings,
            table,
            memories,
            home,
            scale,
            promise,
            last,
            rules_key,
            age,
        }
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

    /// An endgame that is set up by itself says little of a heuristic's scale. Call it last.
    pub(crate) fn measuring_from(self, start: &B) -> Self {
        Self { home: Some(start.clone()), ..self }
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
        (self.scale, self.promise, self.last, self.age) = Default::default();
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
        self.last = None;
        self.think_on(position, request)
    }

    fn think_on(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let Request { limits, lines, stop, progress } = request;
        let (board, config) = (position.board(), self.config);
        let watch = Watch::start(&limits, board.next_player(), stop.as_ref()).shared_by(config.threads);
        require_choice(board)?;
        self.allocate()?;
        if std::mem::replace(&mut self.rules_key, board.rules_key()) != self.rules_key {
            self.forget();
        }
        let question = (position.moves().to_vec(), board.key(), board.valid_moves(), lines);
        let earlier = self.last.take().filter(|(asked, _)| *asked == question).map(|(_, findings)| findings);
        let is_resumed = earlier.is_some();
        // The table's wins may lead through a position that would now be a draw.
        if !is_resumed && board.history().is_some_and(|history| history.is_near_repetition()) {
            self.table.iter_mut().for_each(SearchTable::clear);
        }
        self.age = self.age.wrapping_add((!is_resumed).into());
        let settings = self.settings.map_or_else(|| self.guide.search_settings(board).check(), Ok)?;
        let scale = scale_of(
            &self.heuristic,
            self.home.as_ref().unwrap_or(position.start()),
            &mut self.scale,
            &watch,
        );

        // An engine that plays both sides keeps the promise through the loser's turn.
        let is_for_mover = |(_, promise): &mut (_, Promise)| promise.player == board.next_player();
        let promise = self.promise.take_if(is_for_mover).and_then(|(moves, promise)| {
            let plies = promise.plies - position.moves().strip_prefix(&moves[..])?.len() as i32 - 1;
            (plies > 0).then_some(Promise { plies, ..promise })
        });

        // With chance, values are expected results, which rise at this rate from a level position.
        let pruning = Pruning::new(settings, if B::HAS_CHANCE { MAX_HEURISTIC / 2 } else { scale });
        let (budget, graph_bytes) = (Budget::new(watch), (self.graph_mb() << 20) / config.threads);
        let search = |memory| {
            let walker = Walker::new(
                board.clone(),
                self.heuristic.clone(),
                self.guide.clone(),
                config.selective,
                scale,
                budget.clone(),
            );
            let table = Transpositions::new(self.table.as_ref(), self.age);
            Search::new(walker, table, memory, pruning, graph_bytes, is_resumed, config.cpu)
        };
        let mut searches: Vec<_> = self.memories.iter_mut().map(search).collect();
        let mut findings = earlier.map_or_else(|| Findings::new(&mut searches[0], lines, 0), Ok)?;
        let searches = searches.iter_mut().map(|search| search as _).collect();
        let analysis =
            run(searches, &mut findings, &limits, lines, promise, progress.map(|progress| progress as _))?;
        self.last = Some((question, findings));
        let announced = analysis.win_in().filter(|&plies| plies > 0).map(|plies| {
            let nodes =
                analysis.statistics.nodes.saturating_mul(PROMISE_FACTOR).saturating_add(PROMISE_NODES);
            let nodes = promise.map_or(nodes, |earlier| earlier.nodes.max(nodes));
            (
                position.moves().iter().copied().chain(analysis.best_move()).collect(),
                Promise { player: board.next_player(), plies, nodes },
            )
        });
        self.promise = announced.or(self.promise.take());
        Ok(analysis)
    }
}

/// Runs the first of `searches` on this thread, and the others as its helpers.
fn run<'a, M: Copy + Eq + Send>(
    searches: Vec<&'a mut (dyn Searcher<M> + 'a)>,
    findings: &'a mut Findings<M>,
    limits: &'a Limits,
    lines: usize,
    promise: Option<Promise>,
    progress: Option<Progress<'a, M>>,
) -> Result<Analysis<M>, EngineError> {
    let mut searches = searches.into_iter();
    let lead = searches.next().ok_or(EngineError::GameOver)?;
    let mut helpers: Vec<Box<dyn FnOnce() + Send>> = Vec::new();
    for (index, search) in searches.enumerate() {
        let mut findings = Findings::new(search, lines, index + 1)?;
        helpers.push(Box::new(move || drop(Deepening::new(search, &mut findings, None).run(limits, None))));
    }
    let done = lead.budget().done().clone();
    let (mut work, mut answer) =
        (Some(Deepening::new(lead, findings, progress.map(|progress| progress as _))), None);
    threads::with_helpers(helpers, &done, &mut || {
        answer = work.take().map(|work| work.run(limits, promise))
    })?;
    lead.budget().fault().map_or_else(|| answer.ok_or(EngineError::GameOver), |fault| Err(fault.into()))
}
