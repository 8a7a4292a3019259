//! Worker threads, supervised from the caller's thread.
//!
//! A worker plays whole games, so a move costs no switch of thread. One whose engine never returns
//! cannot be ended: it is left behind and replaced.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gamebench_core::engines::StopHandle;

use super::desk::GRACE;
use super::{Desk, Failure, Fault, caught};
use crate::ArenaError;
use crate::error::require;

/// The most games that run at once.
pub const MAX_JOBS: usize = 1024;

const TICK: Duration = Duration::from_millis(20);

/// A longer gap between ticks means that the whole process stood still, as after Ctrl-Z.
const PAUSE: Duration = Duration::from_millis(400);

/// Searches recurse up to a thousand plies.
const STACK_BYTES: usize = 64 << 20;

/// A piece of work that calls engines through a [`Desk`]. It may be run more than once.
pub(crate) trait Job: Send + Sync + 'static {
    type Output: Send;

    fn run(&self, desk: &Desk) -> Result<Self::Output, Failure>;

    /// The result when the engine that was called last is at fault.
    fn forfeit(&self, fault: Fault) -> Self::Output;
}

/// Calls what it is given, which is all the work of a thread.
pub(crate) type Host = fn(&mut (dyn FnMut() + Send));

type Done<J> = (Arc<J>, <J as Job>::Output);

struct Finished<J: Job> {
    job: Arc<J>,
    output: Result<J::Output, ArenaError>,
    /// When the job began, if an engine ran out of time in it.
    timed_out_since: Option<Instant>,
}

struct Worker<J> {
    desk: Arc<Desk>,
    current: Arc<Mutex<Option<Arc<J>>>>,
    thread: JoinHandle<()>,
}

pub(crate) struct Pool<J: Job> {
    workers: Vec<Worker<J>>,
    jobs: usize,
    pub host: Host,
    submit: Sender<Arc<J>>,
    queue: Arc<Mutex<Receiver<Arc<J>>>>,
    report: Sender<Finished<J>>,
    finished: Receiver<Finished<J>>,
    pending: usize,
    stop: StopHandle,
    last_tick: Instant,
    last_pause: Instant,
}

impl<J: Job> Pool<J> {
    pub fn new(jobs: usize, stop: &StopHandle) -> Result<Self, ArenaError> {
        require(
            (1..=MAX_JOBS).contains(&jobs),
            format_args!("the number of jobs must be from 1 to {MAX_JOBS}"),
        )?;
        let ((submit, queue), (report, finished), now) = (channel(), channel(), Instant::now());
        Ok(Self {
            workers: Vec::new(),
            jobs,
            host: |work| work(),
            submit,
            queue: Arc::new(Mutex::new(queue)),
            report,
            finished,
            pending: 0,
            stop: stop.clone(),
            last_tick: now,
            last_pause: now,
        })
    }

    /// Whether a worker could soon be idle without more jobs.
    pub fn wants_more(&self) -> bool {
        self.pending < 4 * self.jobs
    }

    pub fn submit(&mut self, job: J) {
        self.pending += 1;
        // The pool holds the receiver, so this cannot fail.
        let _ = self.submit.send(Arc::new(job));
    }

    /// Tops the queue up from `jobs`, then waits as [`next`](Self::next) does.
    pub fn next_from(&mut self, jobs: &mut impl Iterator<Item = J>) -> Result<Option<Done<J>>, ArenaError> {
        while self.wants_more()
            && let Some(job) = jobs.next()
        {
            self.submit(job);
        }
        self.next()
    }

    /// Waits for a job to end. `None` once none is pending or the run is stopped.
    pub fn next(&mut self) -> Result<Option<Done<J>>, ArenaError> {
        while self.pending > 0 {
            while self.workers.len() < self.jobs.min(self.pending) {
                self.workers.push(self.spawn()?);
            }
            let finished = self.finished.recv_timeout(TICK).ok();
            if self.stop.is_stopped() {
                break;
            }
            self.supervise();
            let Some(Finished { job, output, timed_out_since }) = finished else { continue };
            if timed_out_since.is_some_and(|started| started < self.last_pause) {
                let _ = self.submit.send(job);
                continue;
            }
            self.pending -= 1;
            return Ok(Some((job, output?)));
        }
        Ok(None)
    }

    fn supervise(&mut self) {
        let gap = self.last_tick.elapsed();
        if gap < TICK {
            return;
        }
        if gap > PAUSE {
            self.last_pause = Instant::now();
        }
        self.workers.retain(|worker| {
            let Some(fault) = worker.desk.police() else { return true };
            worker.desk.retain(|_| false);
            if let Some(job) = worker.current.lock().unwrap_or_else(PoisonError::into_inner).take() {
                let _ =
                    self.report.send(Finished { output: Ok(job.forfeit(fault)), job, timed_out_since: None });
            }
            false
        });
        self.last_tick = Instant::now();
    }

    fn spawn(&self) -> Result<Worker<J>, ArenaError> {
        let (desk, current) = (Arc::new(Desk::default()), Arc::new(Mutex::new(None)));
        let shared = (desk.clone(), current.clone(), self.queue.clone(), self.report.clone());
        let builder = thread::Builder::new().name("arena".into()).stack_size(STACK_BYTES);
        let host = self.host;
        let thread = builder.spawn(move || host(&mut || work(&shared.0, &shared.1, &shared.2, &shared.3)));
        let thread =
            thread.map_err(|error| ArenaError::Resources(format!("cannot start a thread: {error}")))?;
        Ok(Worker { desk, current, thread })
    }
}

fn work<J: Job>(
    desk: &Desk,
    current: &Mutex<Option<Arc<J>>>,
    queue: &Mutex<Receiver<Arc<J>>>,
    report: &Sender<Finished<J>>,
) {
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    while !desk.is_closed()
        && let Some(job) = next()
    {
        *current.lock().unwrap_or_else(PoisonError::into_inner) = Some(job.clone());
        let started = Instant::now();
        let output = match caught(|| job.run(desk)) {
            Ok(Ok(output)) => Ok(output),
            Ok(Err(Failure::Fault(fault))) => Ok(job.forfeit(fault)),
            Ok(Err(Failure::Fatal(error))) => Err(error),
            Ok(Err(Failure::Dismissed)) => break,
            Err(message) => Err(ArenaError::BrokenGame(format!("the game's own code panicked: {message}"))),
        };
        let _ =
            report.send(Finished { job, output, timed_out_since: desk.take_timeout().then_some(started) });
    }
    desk.retain(|_| false);
}

impl<J: Job> Drop for Pool<J> {
    fn drop(&mut self) {
        self.workers.iter().for_each(|worker| worker.desk.close());
        // Dropping the sender wakes the idle workers.
        self.submit = channel().0;
        let closed = Instant::now();
        for worker in &self.workers {
            // Outside a call the worker is ending its programs, which is worth a longer wait.
            let patience = || if worker.desk.is_in_call() { GRACE } else { 5 * GRACE };
            while !worker.thread.is_finished() && closed.elapsed() < patience() {
                thread::sleep(Duration::from_micros(200));
            }
            worker.desk.retain(|_| false);
        }
    }
}
