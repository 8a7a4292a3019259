//! The alpha-beta engine.

mod entry;
mod horizon;
mod listing;
mod lookahead;
mod node;
mod ordering;
mod proof;
mod proof_numbers;
mod root;
mod selection;
#[cfg(test)]
mod tests;
mod threats;
mod worker;

use std::sync::atomic::AtomicU64;

use entry::SearchTable;
use root::Root;
pub use selection::Selectivity;
use worker::{Shared, Worker, Workspace};

use crate::cpu::Cpu;
use crate::engines::watch::Watch;
use crate::engines::{Analysis, BoardValue, Engine, Heuristic, Limits, Request, StopHandle, threads};
use crate::rules::{Board, MAX_PLY, Position};
use crate::{EngineError, dispatch};

/// A larger graph would pause for too long as it grows.
const MAX_GRAPH_MB: usize = 32;

/// How an [`AlphaBeta`] engine searches.
#[derive(Clone, Copy, Debug)]
pub struct AlphaBetaConfig {
    /// The most memory for the transposition table, in MiB; 0 switches it off.
    pub table_mb: usize,
    /// The number of threads, which share the table.
    pub threads: usize,
    /// Whether to prune, narrow, extend and follow forcing moves. Without all that, the value at a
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
pub struct AlphaBeta<B: Board, H = BoardValue> {
    heuristic: H,
    config: AlphaBetaConfig,
    table: Option<SearchTable<B>>,
    workspaces: Vec<Workspace<B::Move>>,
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
        let config = AlphaBetaConfig::default();
        Self { heuristic, config, table: None, workspaces: Vec::new(), rules_key: 0, age: 0 }
    }

    /// This engine with another configuration.
    ///
    /// # Errors
    ///
    /// If the number of threads or the table's size is out of range, or memory is short.
    pub fn configured(self, config: AlphaBetaConfig) -> Result<Self, EngineError> {
        let mut engine = Self { config, ..Self::with_heuristic(self.heuristic) };
        engine.allocate()?;
        Ok(engine)
    }

    fn allocate(&mut self) -> Result<(), EngineError> {
        threads::check_count(self.config.threads)?;
        if self.table.is_none() && self.config.table_mb > 0 {
            self.table = Some(SearchTable::new(self.config.table_mb - self.graph_mb())?);
        }
        self.workspaces.resize_with(self.config.threads, Workspace::new::<B>);
        Ok(())
    }

    /// The part of the memory that goes to the search for slow threats.
    fn graph_mb(&self) -> usize {
        if B::HAS_THREATS && self.config.selective { (self.config.table_mb / 2).min(MAX_GRAPH_MB) } else { 0 }
    }

    fn forget(&mut self) {
        self.table.iter_mut().for_each(SearchTable::clear);
        self.workspaces.iter_mut().for_each(Workspace::forget);
        self.age = 0;
    }
}

impl<B: Board + Send, H: Heuristic<B>> Engine<B> for AlphaBeta<B, H> {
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
        let watch = Watch::start(&limits, board.next_player(), stop.as_ref());
        if board.is_end_position() {
            return Err(EngineError::GameOver);
        }
        self.allocate()?;
        if std::mem::replace(&mut self.rules_key, board.rules_key()) != self.rules_key {
            self.forget();
        }
        self.age = self.age.wrapping_add(1);

        let mut root = Root::new(board, config.selective, lines)?;
        let depths = || depths(&limits, config.selective);
        let shared = Shared {
            table: self.table.as_ref(),
            age: self.age,
            graph_bytes: (self.graph_mb() << 20) / config.threads,
            is_selective: config.selective,
            done: StopHandle::new(),
            nodes: AtomicU64::new(0),
            table_hits: AtomicU64::new(0),
        };
        let watch = watch.shared_by(config.threads);
        let worker =
            |space| Worker::new(board.clone(), self.heuristic.clone(), space, &shared, watch.clone());
        let (lead_space, helper_spaces) = self.workspaces.split_at_mut(1);
        let mut lead = worker(&mut lead_space[0]);
        let helpers = helper_spaces.iter_mut().enumerate().map(|(index, space)| {
            let (mut helper, mut root) = (worker(space), root.rotated(index + 1));
            move || dispatch!(config.cpu, up to H::WIDEST, isa => helper.deepen(isa, &mut root, depths(), &mut |_, _| ()))
        });
        threads::with_helpers(helpers.collect::<Vec<_>>(), &shared.done, || {
            let mut report = |lead: &mut Worker<'_, B, H>, root: &Root<B::Move>| {
                if let Some(progress) = &mut progress {
                    progress(&lead.analysis(root));
                }
            };
            dispatch!(config.cpu, up to H::WIDEST, isa => lead.deepen(isa, &mut root, depths(), &mut report));
        })?;
        match lead.fault {
            Some(fault) => Err(fault.into()),
            None => Ok(lead.analysis(&root)),
        }
    }
}

/// The depths to search, one after another. Where only the last one's plain value matters, the
/// others serve just to order the moves, and a few of them do that for less.
fn depths(limits: &Limits, is_selective: bool) -> impl Iterator<Item = i32> + Clone + use<> {
    let last = limits.depth.unwrap_or(u32::MAX).min(MAX_PLY as u32) as i32;
    let may_skip = !is_selective && limits.depth.is_some_and(|depth| *limits == Limits::depth(depth));
    let stride = move |depth| {
        if !may_skip {
            1
        } else if depth < 6 {
            2
        } else {
            4
        }
    };
    (1..=last).filter(move |&depth| (last - depth) % stride(depth) == 0)
}
