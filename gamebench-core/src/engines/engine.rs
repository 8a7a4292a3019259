//! The interface of every engine, built in or outside.

use std::time::Duration;

use super::limits::{Limits, StopHandle};
use crate::EngineError;
use crate::rules::{Board, MAX_HEURISTIC, Position, Value};
use crate::value::win_in;

/// Something that chooses moves.
pub trait Engine<B: Board>: Send {
    /// Forgets the last game, in constant time. Any randomness in the next comes from `seed`.
    fn new_game(&mut self, seed: u64);

    /// Chooses a move in `position`.
    ///
    /// # Errors
    ///
    /// [`EngineError::GameOver`] in a finished position, [`EngineError::RollDue`] where chance moves,
    /// and otherwise whatever kept the engine from
    /// answering. Running out of time is no error.
    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError>;

    /// Thinks for one slice: goes on where the last search stopped if that was of the same position, and
    /// otherwise starts as [`think`](Self::think) does. Time and nodes are those of this slice alone. Alpha-beta
    /// finds its place again through its table, so the board needs a [`key`](Board::key).
    ///
    /// # Errors
    ///
    /// As `think`.
    fn think_on(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        self.think(position, request)
    }

    /// [`think`](Self::think) for a board whose earlier moves are not at hand.
    ///
    /// # Errors
    ///
    /// As `think`.
    fn search(&mut self, board: &B, limits: Limits) -> Result<Analysis<B::Move>, EngineError> {
        self.think(&Position::new(board.clone()), limits.into())
    }
}

impl<B: Board, E: Engine<B> + ?Sized> Engine<B> for Box<E> {
    fn new_game(&mut self, seed: u64) {
        (**self).new_game(seed);
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        (**self).think(position, request)
    }

    fn think_on(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        (**self).think_on(position, request)
    }
}

/// Refuses a position in which no player has a move to choose, as every engine should.
///
/// # Errors
///
/// [`EngineError::GameOver`] or [`EngineError::RollDue`].
pub fn require_choice(board: &impl Board) -> Result<(), EngineError> {
    match board.is_end_position() {
        true => Err(EngineError::GameOver),
        false => board.chances().map_or(Ok(()), |_| Err(EngineError::RollDue)),
    }
}

pub(super) type Progress<'a, M> = &'a mut dyn FnMut(&Analysis<M>);

/// What a caller asks of one search. [`Limits`] convert into one.
pub struct Request<'a, M> {
    /// When to end.
    pub limits: Limits,
    /// How many best lines to report.
    pub lines: usize,
    /// Ends the search early.
    pub stop: Option<StopHandle>,
    /// Hears of the best answer so far, on the caller's thread.
    pub progress: Option<Progress<'a, M>>,
}

impl<'a, M> Request<'a, M> {
    /// A request for one line within `limits`.
    pub fn new(limits: Limits) -> Self {
        Self { limits, lines: 1, stop: None, progress: None }
    }

    /// Asks for the best `lines` moves, each with its line.
    #[must_use]
    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    /// Lets `stop` end the search.
    #[must_use]
    pub fn stop(self, stop: &StopHandle) -> Self {
        Self { stop: Some(stop.clone()), ..self }
    }

    /// Calls `progress` whenever the engine has a better answer.
    #[must_use]
    pub fn progress(self, progress: Progress<'a, M>) -> Self {
        Self { progress: Some(progress), ..self }
    }
}

impl<M> From<Limits> for Request<'_, M> {
    fn from(limits: Limits) -> Self {
        Self::new(limits)
    }
}

/// What an engine does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<M> {
    /// It plays this legal move.
    Play(M),
    /// It gives up.
    Resign,
}

/// An engine's answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M> {
    /// What it does.
    pub choice: Choice<M>,
    /// The lines that it expects, best first. Empty if it tells none.
    pub lines: Vec<Line<M>>,
    /// What the search cost.
    pub statistics: Statistics,
}

impl<M: Copy> Analysis<M> {
    /// An answer without lines or statistics.
    pub fn bare(choice: Choice<M>) -> Self {
        Self { choice, lines: Vec::new(), statistics: Statistics::default() }
    }

    /// The move chosen or, after a resignation, the best that was found.
    pub fn best_move(&self) -> Option<M> {
        match self.choice {
            Choice::Play(mv) => Some(mv),
            Choice::Resign => self.lines.first()?.moves.first().copied(),
        }
    }

    /// The value of the best line, for the side to move.
    pub fn value(&self) -> Option<Value> {
        self.lines.first().map(|line| line.value)
    }

    /// The [expected result](Line::expected) of the best line, for the side to move.
    pub fn expected(&self) -> Option<f64> {
        self.lines.first().map(|line| line.expected)
    }

    /// The plies to a forced win in the best line, negative for a forced loss.
    pub fn win_in(&self) -> Option<i32> {
        self.lines.first()?.win_in
    }
}

/// A move and the play that an engine expects after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<M> {
    /// The moves, from the position searched.
    pub moves: Vec<M>,
    /// The value for the side to move, on the engine's own scale.
    pub value: Value,
    /// The expected result for the side to move, on the scale that all engines share: 0 is a loss, 0.5
    /// a draw and 1 a win.
    pub expected: f64,
    /// The plies to a forced win, negative for a forced loss.
    pub win_in: Option<i32>,
    /// The playouts that a Monte Carlo search has spent on the first move. 0 in any other search.
    pub playouts: u64,
}

impl<M> Line<M> {
    /// A line whose `value` is a forced result, as `WIN - plies`, or else an estimate. `scale` is the
    /// estimate at which the odds of winning are e to 1.
    pub fn estimated(moves: Vec<M>, value: Value, scale: Value) -> Self {
        let (win_in, estimate) = (win_in(value), value.clamp(-MAX_HEURISTIC, MAX_HEURISTIC));
        // Rounding hides the last bits, in which platforms differ. Only a proof reaches either end.
        let logistic = (1e4 / (1.0 + (-f64::from(estimate) / f64::from(scale.max(1))).exp())).round() / 1e4;
        match win_in {
            Some(plies) => Self { moves, value, expected: f64::from(plies > 0), win_in, playouts: 0 },
            None => Self {
                moves,
                value: estimate,
                expected: logistic.clamp(1e-4, 1.0 - 1e-4),
                win_in,
                playouts: 0,
            },
        }
    }
}

/// The work that a search did, over all its threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The depth completed, in plies.
    pub depth: u32,
    /// The positions visited, or the playouts of a Monte Carlo search.
    pub nodes: u64,
    /// The positions whose result came from the transposition table.
    pub table_hits: u64,
    /// The time taken.
    pub elapsed: Duration,
}
