//! The exact solver.

mod entry;
mod expansion;
mod play;
mod prover;
mod run;
mod team;

use entry::ScoreTable;
use prover::Workspace;
use run::Run;

use crate::EngineError;
use crate::cpu::Cpu;
use crate::engines::table::{self, Cache};
use crate::engines::watch::Watch;
use crate::engines::{Limits, Statistics, StopHandle, threads};
use crate::rules::{Board, Value};

/// How a [`Solver`] searches.
#[derive(Clone, Copy, Debug)]
pub struct SolverConfig {
    /// The most memory for the table, in MiB.
    pub table_mb: usize,
    /// The number of threads, which share the table.
    pub threads: usize,
    /// The instruction set to use.
    pub cpu: Cpu,
}

impl Default for SolverConfig {
    fn default() -> Self {
        Self { table_mb: 64, threads: 1, cpu: Cpu::best() }
    }
}

/// The score of a position under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The [final score](Board::final_score), for the side to move.
    pub score: Value,
    /// What finding it cost.
    pub statistics: Statistics,
}

/// What a solve has established so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The score is at least this.
    pub lower: Value,
    /// The score is at most this.
    pub upper: Value,
    /// The positions visited.
    pub nodes: u64,
}

/// What a caller asks of one solve. The default is to run to the end.
#[derive(Default)]
pub struct SolveRequest<'a> {
    /// When to give up. A solve has no depth, so that limit is ignored.
    pub limits: Limits,
    /// Ends the solve early.
    pub stop: Option<StopHandle>,
    /// Hears whenever the bounds on the score narrow.
    pub progress: Option<&'a mut dyn FnMut(&Progress)>,
}

/// Finds exact scores: a [`Solver`], or one for a game that is chosen at run time.
pub trait Solve<B: Board>: Send {
    /// The score of `board`, which may be a finished game.
    ///
    /// # Errors
    ///
    /// [`EngineError::Unsolved`] if a limit or a stop comes first, [`EngineError::Endless`] if play can
    /// go on forever, and [`EngineError::Contract`] if the game breaks its promises.
    fn solve_with(&mut self, board: &B, request: SolveRequest<'_>) -> Result<Solution, EngineError>;

    /// The score of `board`, however long that takes.
    ///
    /// # Errors
    ///
    /// As [`solve_with`](Self::solve_with).
    fn solve(&mut self, board: &B) -> Result<Solution, EngineError> {
        self.solve_with(board, SolveRequest::default())
    }

    /// The score of playing `mv` on `board`, for the player who does.
    ///
    /// # Errors
    ///
    /// If `mv` is not legal, and otherwise as [`solve_with`](Self::solve_with).
    fn solve_move(
        &mut self,
        board: &B,
        mv: B::Move,
        request: SolveRequest<'_>,
    ) -> Result<Solution, EngineError> {
        if !board.is_valid_move(mv) {
            return Err(EngineError::IllegalMove(format!("{mv:?}")));
        }
        let (child, keeps_turn) = play::played(board, mv);
        let sign = if keeps_turn { 1 } else { -1 };
        match self.solve_with(&child, request) {
            Ok(solution) => Ok(Solution { score: sign * solution.score, ..solution }),
            Err(EngineError::Unsolved { lower, upper }) if sign < 0 => {
                Err(EngineError::Unsolved { lower: -upper, upper: -lower })
            }
            Err(error) => Err(error),
        }
    }
}

/// Searches to the end of the game, for the exact score. Call it through [`Solve`], or let it play
/// as an [`Engine`](crate::Engine).
///
/// It keeps its table from one position to the next. The [crate's documentation](crate) has an example.
pub struct Solver<B: Board> {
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
        let workspace = |_| Ok(Workspace { stack: Vec::new(), cache: Cache::with_bytes(cache_bytes)? });
        Ok(Self {
            table: ScoreTable::with_bytes(bytes - cache_bytes * config.threads)?,
            workspaces: (0..config.threads).map(workspace).collect::<Result<_, EngineError>>()?,
        })
    }
}

impl<B: Board> Solver<B> {
    /// A solver with the default configuration.
    pub fn new() -> Self {
        Self { config: SolverConfig::default(), memory: None, rules_key: 0 }
    }

    /// A solver with this configuration.
    ///
    /// # Errors
    ///
    /// If the number of threads or the table's size is out of range, or memory is short.
    pub fn with_config(config: SolverConfig) -> Result<Self, EngineError> {
        Ok(Self { config, memory: Some(Memory::new(config)?), rules_key: 0 })
    }

    fn forget(&mut self) {
        if let Some(Memory { table, workspaces }) = &mut self.memory {
            table.clear();
            workspaces.iter_mut().for_each(|space| space.cache.clear());
        }
    }

    fn start(
        &mut self,
        board: &B,
        limits: &Limits,
        stop: Option<&StopHandle>,
    ) -> Result<Run<'_, B>, EngineError> {
        let watch = Watch::start(limits, board.next_player(), stop);
        if std::mem::replace(&mut self.rules_key, board.rules_key()) != self.rules_key {
            self.forget();
        }
        let Memory { table, workspaces } = match &mut self.memory {
            Some(memory) => memory,
            none => none.insert(Memory::new(self.config)?),
        };
        Ok(Run { table, workspaces, config: self.config, watch, statistics: Statistics::default() })
    }
}

impl<B: Board> Default for Solver<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Board + Send> Solve<B> for Solver<B> {
    fn solve_with(&mut self, board: &B, request: SolveRequest<'_>) -> Result<Solution, EngineError> {
        let SolveRequest { limits, stop, mut progress } = request;
        let mut run = self.start(board, &limits, stop.as_ref())?;
        let bounds = run.narrow(board, |now| progress.iter_mut().for_each(|progress| progress(now)))?;
        if bounds.lower < bounds.upper {
            return Err(EngineError::Unsolved { lower: bounds.lower, upper: bounds.upper });
        }
        Ok(Solution { score: bounds.lower, statistics: run.statistics() })
    }
}
