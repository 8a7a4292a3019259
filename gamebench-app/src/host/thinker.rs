//! The one thread on which a session searches.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use gamebench_session::{Host, Job, Report};

use crate::error::{Error, Result};

/// What the main thread has, on which other commands search.
const STACK_BYTES: usize = 8 << 20;

pub struct Thinker(Option<(Sender<Job>, JoinHandle<()>)>);

impl Thinker {
    /// `tell` is called on the thread, with what the session must hear.
    pub fn new(mut tell: impl FnMut(Report) + Send + 'static) -> Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || {
            let mut next = None;
            while let Some(job) = next.take().or_else(|| queue.recv().ok()) {
                if job.is_cancelled() {
                    continue;
                }
                let started = Instant::now();
                let answer = job.run(&mut tell);
                match queue.recv_timeout(job.pace.saturating_sub(started.elapsed())) {
                    Err(RecvTimeoutError::Timeout) => tell(answer),
                    newer => next = newer.ok(),
                }
            }
        };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
        let thread = thread.map_err(|error| Error::Failed(format!("cannot start a thread: {error}")))?;
        Ok(Self(Some((jobs, thread))))
    }
}

impl Host for Thinker {
    fn now(&self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn assign(&mut self, job: Job) {
        if let Some((jobs, _)) = &self.0 {
            // The thread lives as long as this sender.
            let _ = jobs.send(job);
        }
    }
}

impl Drop for Thinker {
    /// Waits for the thread, so that an outside engine which it holds is shut down.
    fn drop(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            let _ = thread.join();
        }
    }
}
