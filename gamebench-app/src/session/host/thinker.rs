//! The one thread on which a session searches.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gamebench_arena::{Attempt, Entrant, Suite, SuiteRunner};
use gamebench_core::engines::StopHandle;
use gamebench_core::host::{AnyEngine, AnyMove};
use gamebench_core::{Analysis, AnyBoard, Limits, Position, Request, Variant};

use crate::error::{Error, Result};

/// What the main thread has, on which other commands search.
const STACK_BYTES: usize = 8 << 20;

/// A job with its ticket.
type Order = (u64, Job, StopHandle);

pub type SharedEngine = Arc<Mutex<AnyEngine>>;

pub enum Job {
    /// Answers no sooner than `pace`, so that a person can follow.
    Search {
        engine: SharedEngine,
        position: Position<AnyBoard>,
        limits: Limits,
        lines: usize,
        pace: Duration,
    },
    Suite {
        variant: Variant,
        suite: Suite,
        limits: Limits,
    },
}

pub enum News {
    Progress(Analysis<AnyMove>),
    /// The answer, and the time until it was found.
    Answer(Analysis<AnyMove>, Duration),
    Attempt(Attempt),
    SuiteDone,
    Failed(String),
}

/// News of a job, for [`Session::hear`](crate::session::Session::hear).
pub struct Report {
    ticket: u64,
    news: News,
}

pub struct Thinker {
    worker: Option<(Sender<Order>, JoinHandle<()>)>,
    ticket: u64,
    stop: StopHandle,
}

impl Thinker {
    pub fn new(tell: impl Fn(Report) + Send + 'static) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Order>();
        let work = move || {
            for (ticket, job, stop) in queue.into_iter().filter(|(.., stop)| !stop.is_stopped()) {
                let tell = |news| tell(Report { ticket, news });
                let ended = catch_unwind(AssertUnwindSafe(|| job.run(&stop, &tell)));
                tell(ended.unwrap_or_else(|_| News::Failed("the game's code panicked".into())));
            }
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        let thread = thread.map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))?;
        Ok(Self { worker: Some((jobs, thread)), ticket: 0, stop: StopHandle::new() })
    }

    /// Starts `job` in place of the one that is running.
    pub fn start(&mut self, job: Job) {
        self.cancel();
        if let Some((jobs, _)) = &self.worker {
            // The thread lives as long as this sender.
            let _ = jobs.send((self.ticket, job, self.stop.clone()));
        }
    }

    pub fn cancel(&mut self) {
        std::mem::take(&mut self.stop).stop();
        self.ticket += 1;
        if let Some((_, thread)) = &self.worker {
            thread.thread().unpark();
        }
    }

    /// The news, unless its job has been cancelled.
    pub fn news(&self, report: Report) -> Option<News> {
        (report.ticket == self.ticket).then_some(report.news)
    }
}

impl Drop for Thinker {
    /// Waits for the thread, so that an outside engine which it holds is shut down.
    fn drop(&mut self) {
        self.cancel();
        if let Some((jobs, thread)) = self.worker.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}

impl Job {
    fn run(self, stop: &StopHandle, tell: &dyn Fn(News)) -> News {
        match self {
            Self::Search { engine, position, limits, lines, pace } => {
                let started = Instant::now();
                let mut progress = |analysis: &Analysis<AnyMove>| tell(News::Progress(analysis.clone()));
                let request = Request::new(limits).lines(lines).stop(stop).progress(&mut progress);
                let answer = engine.lock().unwrap_or_else(PoisonError::into_inner).think(&position, request);
                let time = started.elapsed();
                while let Some(rest) = pace.checked_sub(started.elapsed()).filter(|_| !stop.is_stopped()) {
                    thread::park_timeout(rest);
                }
                answer.map_or_else(|error| News::Failed(error.to_string()), |found| News::Answer(found, time))
            }
            Self::Suite { variant, suite, limits } => {
                let entrants = [Entrant::built_in(variant.default_engine())];
                let runner = SuiteRunner { limits, stop: stop.clone(), ..SuiteRunner::new(entrants) };
                let results =
                    runner.run(&variant, &suite, &mut |attempt| tell(News::Attempt(attempt.clone())));
                results.map_or_else(|error| News::Failed(error.to_string()), |_| News::SuiteDone)
            }
        }
    }
}
