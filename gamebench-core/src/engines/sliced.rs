//! One search in many calls, for a program that cannot wait.

use super::engine::{Analysis, Engine, Request, Statistics};
use super::limits::Limits;
use crate::EngineError;
use crate::rules::{Board, Position};

/// Spreads one search over calls of [`Engine::think_on`], and tells when it is over.
///
/// ```
/// use std::time::Duration;
///
/// use gamebench_core::engines::SlicedSearch;
/// use gamebench_core::{Board, Engine, EngineError, Limits, Position};
///
/// /// Takes 2 ms of a frame, and gives the move once it is chosen.
/// fn each_frame<B: Board>(
///     search: &mut SlicedSearch,
///     engine: &mut impl Engine<B>,
///     position: &Position<B>,
/// ) -> Result<Option<B::Move>, EngineError> {
///     let analysis = search.advance(engine, position, Limits::time(Duration::from_millis(2)).into())?;
///     Ok(analysis.best_move().filter(|_| search.is_over()))
/// }
/// ```
#[derive(Clone, Debug)]
pub struct SlicedSearch {
    limits: Limits,
    /// `None` before the first slice.
    spent: Option<Statistics>,
    is_over: bool,
}

impl SlicedSearch {
    /// A search whose slices together keep to `limits`. The time between slices does not count.
    pub fn new(limits: Limits) -> Self {
        Self { limits, spent: None, is_over: false }
    }

    /// Whether it has reached its limits, has been stopped, or has nothing left to learn.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Searches within the time and nodes of `slice`, and returns the best answer so far, with the statistics
    /// of all slices. The engine, the position and the number of lines must be the same each time.
    ///
    /// # Errors
    ///
    /// As [`Engine::think`].
    pub fn advance<B: Board>(
        &mut self,
        engine: &mut impl Engine<B>,
        position: &Position<B>,
        slice: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let spent = self.spent.unwrap_or_default();
        let time = self.limits.move_time(position.board().next_player());
        let left = Limits {
            time: time.map(|time| time.saturating_sub(spent.elapsed)),
            nodes: self.limits.nodes.map(|nodes| nodes.saturating_sub(spent.nodes)),
            ..Limits::default()
        };
        let limits = left.least(slice.limits).least(Limits { depth: self.limits.depth, ..Limits::default() });
        let request = Request { limits, ..slice };
        let mut analysis = match self.spent {
            None => engine.think(position, request)?,
            Some(_) => engine.think_on(position, request)?,
        };
        let cost = &mut analysis.statistics;
        let has_reached = |limits: Limits| {
            limits.time.is_some_and(|time| cost.elapsed >= time)
                || limits.nodes.is_some_and(|nodes| cost.nodes >= nodes)
        };
        self.is_over = has_reached(left) || !has_reached(limits);
        cost.nodes += spent.nodes;
        cost.table_hits += spent.table_hits;
        cost.elapsed += spent.elapsed;
        self.spent = Some(*cost);
        Ok(analysis)
    }
}
