//! What is asked of a solver, and what it answers.

use crate::EngineError;
use crate::cpu::Cpu;
use crate::engines::engine::Statistics;
use crate::engines::limits::{Limits, StopHandle};
use crate::rules::{Board, Value};

/// How a [`Solver`](crate::Solver) searches.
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solution {
    /// The [final score](Board::final_score), for the side to move. In a game of chance, the chance of
    /// winning less that of losing, in thousandths.
    pub score: Value,
    /// The exact [expected result](crate::engines::Line::expected).
    pub expected: f64,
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

/// Finds exact scores: a [`Solver`](crate::Solver), or one for a game that is chosen at run time.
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
        let (child, keeps_turn) = played(board, mv);
        let sign = if keeps_turn { 1 } else { -1 };
        match self.solve_with(&child, request) {
            Ok(found) if sign < 0 => {
                Ok(Solution { score: -found.score, expected: 1.0 - found.expected, ..found })
            }
            Err(EngineError::Unsolved { lower, upper }) if sign < 0 => {
                Err(EngineError::Unsolved { lower: -upper, upper: -lower })
            }
            result => result,
        }
    }
}

/// The position after `mv`, and whether the same player is to move in it.
pub(super) fn played<B: Board>(board: &B, mv: B::Move) -> (B, bool) {
    let mut child = board.clone();
    child.do_move(mv);
    let keeps_turn = child.next_player() == board.next_player();
    (child, keeps_turn)
}
