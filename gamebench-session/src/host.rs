//! What a session takes from the machine: the time, a place to search, and a place for games.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gamebench_core::engines::{SlicedSearch, StopHandle};
use gamebench_core::host::{AnyEngine, AnyMove};
use gamebench_core::{Analysis, AnyBoard, Board, EngineError, Limits, Position, Request};

const REPORT_PERIOD: Duration = Duration::from_millis(250);
/// Alpha-beta cannot go on from slice to slice on a board without a key.
const KEYLESS_SLICE: Duration = Duration::from_millis(500);

/// Tells a session the time, and runs its searches.
pub trait Host: Send {
    /// The time since 1970.
    fn now(&self) -> Duration;

    /// Takes a job, and returns at once. Every earlier job has been cancelled, and ends by itself.
    fn assign(&mut self, job: Job);
}

/// The microseconds from 1970 to a game's first change.
pub type GameId = u64;

/// Keeps games, as text, from one run of the program to the next.
pub trait Shelf: Send {
    /// The games that it has, in any order.
    fn ids(&self) -> Vec<GameId>;

    /// What was last put under `id`.
    fn get(&self, id: GameId) -> Option<String>;

    /// Keeps `text` under `id`.
    ///
    /// # Errors
    ///
    /// If it cannot. The session then says so, and holds the game for as long as it lasts.
    fn put(&mut self, id: GameId, text: &str) -> io::Result<()>;

    /// Deletes a game, if it is there.
    ///
    /// # Errors
    ///
    /// If the game stays.
    fn remove(&mut self, id: GameId) -> io::Result<()>;
}

pub(crate) type SharedEngine = Arc<Mutex<AnyEngine>>;

/// A search that a session waits for.
pub struct Job {
    pub(crate) engine: SharedEngine,
    pub(crate) position: Position<AnyBoard>,
    pub(crate) limits: Limits,
    pub(crate) lines: usize,
    /// How long after the job's start its last report is due, so that a person can follow the game.
    pub pace: Duration,
    pub(crate) stop: StopHandle,
    /// The slices so far, and the time that they had taken at the last report.
    pub(crate) sliced: Option<(SlicedSearch, Duration)>,
}

/// News of a [`Job`], for [`Session::hear`](crate::Session::hear).
pub struct Report {
    pub(crate) stop: StopHandle,
    pub(crate) news: News,
}

pub(crate) enum News {
    Progress(Analysis<AnyMove>),
    Answer(Analysis<AnyMove>),
    Failed(String),
}

impl Job {
    pub(crate) fn new(
        engine: SharedEngine,
        position: Position<AnyBoard>,
        limits: Limits,
        stop: &StopHandle,
    ) -> Self {
        Self { engine, position, limits, lines: 1, pace: Duration::ZERO, stop: stop.clone(), sliced: None }
    }

    /// Whether the session has lost interest.
    pub fn is_cancelled(&self) -> bool {
        self.stop.is_stopped()
    }

    /// Searches to the end, and returns the last report. `tell` gets those on the way.
    pub fn run(&self, tell: &mut dyn FnMut(Report)) -> Report {
        let mut progress = |analysis: &Analysis<AnyMove>| tell(self.report(News::Progress(analysis.clone())));
        let request = self.request(self.limits).progress(&mut progress);
        let answer = self.with_engine(|engine| engine.think(&self.position, request));
        self.report(answer.map_or_else(News::Failed, News::Answer))
    }

    /// As [`run`](Self::run), but for about `time` only. Returns the last report once the search is over.
    pub fn run_slice(&mut self, time: Duration, tell: &mut dyn FnMut(Report)) -> Option<Report> {
        let (mut search, mut told) =
            self.sliced.take().unwrap_or((SlicedSearch::new(self.limits), Duration::ZERO));
        let time = if self.position.board().key().is_some() { time } else { time.max(KEYLESS_SLICE) };
        let request = self.request(Limits::time(time));
        match self.with_engine(|engine| search.advance(engine, &self.position, request)) {
            Ok(analysis) if search.is_over() => return Some(self.report(News::Answer(analysis))),
            Ok(analysis) if analysis.statistics.elapsed >= told + told.min(REPORT_PERIOD) => {
                told = analysis.statistics.elapsed;
                tell(self.report(News::Progress(analysis)));
            }
            Ok(_) => {}
            Err(cause) => return Some(self.report(News::Failed(cause))),
        }
        self.sliced = Some((search, told));
        None
    }

    fn request(&self, limits: Limits) -> Request<'_, AnyMove> {
        Request::new(limits).lines(self.lines).stop(&self.stop)
    }

    fn report(&self, news: News) -> Report {
        Report { stop: self.stop.clone(), news }
    }

    fn with_engine<T>(
        &self,
        think: impl FnOnce(&mut AnyEngine) -> Result<T, EngineError>,
    ) -> Result<T, String> {
        let think = || think(&mut self.engine.lock().unwrap_or_else(PoisonError::into_inner));
        let answer = catch_unwind(AssertUnwindSafe(think)).map_err(|_| "the game's code panicked")?;
        answer.map_err(|error| error.to_string())
    }
}
