//! The exact solver.

mod chance;
mod entry;
mod expansion;
mod order;
mod play;
mod prover;
mod request;
mod run;
mod team;

use chance::{Expectimax, score_of};
use entry::ScoreTable;
use prover::Workspace;
pub use request::{Progress, Solution, Solve, SolveRequest, SolverConfig};
use run::Run;

use super::engine::{Analysis, Choice, Engine, Line, Request, Statistics, require_choice};
use super::game_guide::GameGuide;
use super::heuristic::Heuristic;
use super::limits::{Limits, StopHandle};
use super::table::{self, Cache};
use super::threads;
use super::watch::Watch;
use crate::EngineError;
use crate::guides::SolverGuide;
use crate::rules::{Board, Position};

/// Searches to the end of the game, for the exact score. Call it through [`Solve`], or let it play
/// as an [`Engine`].
///
/// It keeps its table from one position to the next. The [crate's documentation](crate) has an example.
pub struct Solver<B: Board, G = GameGuide> {
    guide: G,
    config: SolverConfig,
    memory: Option<Memory<B>>,
    rules_key: u64,
}

struct Memory<B: Board> {
    table: ScoreTable<B>,
    workspaces: Vec<Workspace<B>>,
}

impl<B: Board> Memory<B> {
    /// About what a core keeps close at hand.
    const MAX_CACHE_BYTES: usize = 1 << 20;

    fn new(config: SolverConfig) -> Result<Self, EngineError> {
        threads::check_count(config.threads)?;
        let bytes = table::bytes_of(config.table_mb)?;
        let cache_bytes = (bytes / 8 / config.threads).min(Self::MAX_CACHE_BYTES);
        let workspace =
            |_| Ok(Workspace { stack: Vec::new(), cache: Cache::with_bytes(cache_bytes)?, order: None });
        Ok(Self {
            table: ScoreTable::with_bytes(bytes - cache_bytes * config.threads)?,
            workspaces: (0..config.threads).map(workspace).collect::<Result<_, EngineError>>()?,
        })
    }
}

impl<B: Board> Solver<B> {
    /// A solver with the default configuration.
    pub fn new() -> Self {
        Self { guide: GameGuide, config: SolverConfig::default(), memory: None, rules_key: 0 }
    }

    /// A solver with this configuration.
    ///
    /// # Errors
    ///
    /// If the number of threads or the table's size is out of range, or memory is short.
    pub fn with_config(config: SolverConfig) -> Result<Self, EngineError> {
        Ok(Self { guide: GameGuide, config, memory: Some(Memory::new(config)?), rules_key: 0 })
    }
}

impl<B: Board, G: SolverGuide<B>> Solver<B, G> {
    /// This solver with `guide` in place of the game's own.
    pub fn guided<Other: SolverGuide<B>>(self, guide: Other) -> Solver<B, Other> {
        Solver { guide, config: self.config, memory: self.memory, rules_key: self.rules_key }
    }

    /// This solver with the values of `heuristic` as its move order. Where its guide
    /// [orders all moves at once](SolverGuide::solver_moves), they add to that order, and only for moves that
    /// take long to solve. No score changes by it.
    ///
    /// # Errors
    ///
    /// If memory is short.
    pub fn ordered_by(mut self, heuristic: impl Heuristic<B> + 'static) -> Result<Self, EngineError> {
        let mut memory = self.memory.take().map_or_else(|| Memory::new(self.config), Ok)?;
        for space in &mut memory.workspaces {
            space.order = Some(order::estimate(heuristic.clone()));
        }
        Ok(Self { memory: Some(memory), ..self })
    }

    fn forget(&mut self) {
        if let Some(Memory { table, workspaces }) = &mut self.memory {
            table.clear();
            workspaces.iter_mut().for_each(|space| space.cache.clear());
        }
    }

    fn expectimax(&self, board: &B, limits: &Limits, stop: Option<&StopHandle>) -> Expectimax<B> {
        Expectimax::new(board.clone(), Watch::start(limits, board.next_player(), stop), self.config.table_mb)
    }

    fn start(
        &mut self,
        board: &B,
        limits: &Limits,
        stop: Option<&StopHandle>,
    ) -> Result<Run<'_, B, G>, EngineError> {
        let watch = Watch::start(limits, board.next_player(), stop);
        if std::mem::replace(&mut self.rules_key, board.rules_key()) != self.rules_key {
            self.forget();
        }
        let Memory { table, workspaces } = match &mut self.memory {
            Some(memory) => memory,
            none => none.insert(Memory::new(self.config)?),
        };
        Ok(Run {
            guide: &self.guide,
            table,
            workspaces,
            config: self.config,
            watch,
            statistics: Statistics::default(),
        })
    }
}

impl<B: Board> Default for Solver<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Board + Send, G: SolverGuide<B>> Solve<B> for Solver<B, G> {
    fn solve_with(&mut self, board: &B, request: SolveRequest<'_>) -> Result<Solution, EngineError> {
        let SolveRequest { limits, stop, mut progress } = request;
        if B::HAS_CHANCE {
            let mut search = self.expectimax(board, &limits, stop.as_ref());
            let expected = search.expected(board.next_player(), 0)?;
            return Ok(Solution { score: score_of(expected), expected, statistics: search.statistics() });
        }
        let mut run = self.start(board, &limits, stop.as_ref())?;
        let bounds = run.narrow(board, |now| progress.iter_mut().for_each(|progress| progress(now)))?;
        if bounds.lower < bounds.upper {
            return Err(EngineError::Unsolved { lower: bounds.lower, upper: bounds.upper });
        }
        Ok(Solution { score: bounds.lower, expected: bounds.expected(), statistics: run.statistics() })
    }
}

/// It plays a move of the best score, which is its line's value. If a limit ends the solve, it plays
/// a move that keeps the best score proven so far, or failing that one that is not known to be worse.
impl<B: Board + Send, G: SolverGuide<B>> Engine<B> for Solver<B, G> {
    fn new_game(&mut self, _seed: u64) {
        self.forget();
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let board = position.board();
        require_choice(board)?;
        let analysis = |lines: &[Line<B::Move>], statistics| Analysis {
            choice: Choice::Play(lines[0].moves[0]),
            lines: lines.to_vec(),
            statistics: Statistics { depth: lines[0].moves.len() as u32, ..statistics },
        };
        if B::HAS_CHANCE {
            let mut search = self.expectimax(board, &request.limits, request.stop.as_ref());
            let lines = search.lines()?;
            return Ok(analysis(&lines[..request.lines.clamp(1, lines.len())], search.statistics()));
        }
        let mut run = self.start(board, &request.limits, request.stop.as_ref())?;
        let mut report =
            request.progress.map(|progress| |lines: &[_], statistics| progress(&analysis(lines, statistics)));
        let lines = run.best_lines(board, request.lines.max(1), report.as_mut().map(|report| report as _))?;
        Ok(analysis(&lines, run.statistics()))
    }
}
