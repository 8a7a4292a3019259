//! A server's input and output, which stay in use while it searches.

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, Read, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gamebench_core::engines::StopHandle;
use gamebench_core::host::{AnyEngine, AnyMove};
use gamebench_core::{Analysis, AnyBoard, EngineError, Limits, Position, Request};

use crate::lines::{self, BACKLOG, Input};

/// A script that pipes in a short search and then quits still gets the whole answer.
const QUIT_PATIENCE: Duration = Duration::from_millis(600);
/// The lines that are read ahead during a search.
const MAX_PENDING: usize = 1_000;
/// As much as a main thread has.
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// What a line means when it comes during a search.
pub enum Meaning {
    Stop,
    Quit,
    /// It has this answer at once.
    Ping(&'static str),
    /// It asks for the next search, to which every later line belongs.
    NextSearch,
    /// It waits its turn.
    Other,
}

pub struct Search<'a> {
    pub position: &'a Position<AnyBoard>,
    pub limits: Limits,
    pub lines: usize,
    pub meaning: fn(&str) -> Meaning,
    /// What to print of each better answer.
    pub report: Option<fn(&Analysis<AnyMove>) -> String>,
}

pub struct Session<'a> {
    /// `None` only wakes the reader, when a search ends.
    events: Receiver<Option<Input>>,
    waker: SyncSender<Option<Input>>,
    pending: VecDeque<Input>,
    output: Mutex<&'a mut (dyn Write + Send)>,
}

impl<'a> Session<'a> {
    pub fn new(input: impl Read + Send + 'static, output: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        let (waker, events) = mpsc::sync_channel(BACKLOG);
        let sender = waker.clone();
        lines::forward(input, move |line| sender.send(Some(line)).is_ok())?;
        Ok(Self { events, waker, pending: VecDeque::new(), output: Mutex::new(output) })
    }

    /// The next input. After the end, it is the end again.
    pub fn next(&mut self) -> Input {
        let input =
            self.pending.pop_front().or_else(|| self.events.iter().flatten().next()).unwrap_or(Input::End);
        if input == Input::End {
            self.pending.push_front(Input::End);
        }
        input
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        say(&self.output, line)
    }

    /// Searches on another thread, and meanwhile acts on the lines that cannot wait.
    pub fn search(
        &mut self,
        engine: &mut AnyEngine,
        search: &Search<'_>,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        let (stop, is_done) = (StopHandle::new(), AtomicBool::new(false));
        let Self { events, waker, pending, output } = self;
        let output = &*output;
        let think = || {
            let _done = Done(&is_done, waker);
            let mut progress = |analysis: &Analysis<AnyMove>| {
                // Nobody is left to hear the answer.
                if search.report.is_some_and(|report| say(output, report(analysis)).is_err()) {
                    stop.stop();
                }
            };
            let request = Request::new(search.limits).lines(search.lines).stop(&stop);
            engine.think(
                search.position,
                if search.report.is_some() { request.progress(&mut progress) } else { request },
            )
        };
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, think);
            let worker = worker.map_err(|error| EngineError::Resources(error.to_string()))?;
            let mut unseen = std::mem::take(pending);
            let patience = loop {
                if is_done.load(Ordering::Acquire) || pending.len() >= MAX_PENDING {
                    break None;
                }
                let Some(input) = unseen.pop_front().or_else(|| events.recv().ok().flatten()) else {
                    continue;
                };
                let meaning =
                    if let Input::Line(line) = &input { (search.meaning)(line) } else { Meaning::Other };
                let is_end = input == Input::End;
                if !matches!(meaning, Meaning::Stop | Meaning::Ping(_)) {
                    pending.push_back(input);
                }
                match meaning {
                    Meaning::Stop => break Some(Duration::ZERO),
                    Meaning::Quit => break Some(QUIT_PATIENCE),
                    Meaning::Ping(answer) => drop(say(output, answer)),
                    Meaning::Other if !is_end => {}
                    Meaning::Other | Meaning::NextSearch => break None,
                }
            };
            pending.append(&mut unseen);
            // No more input is looked at, so nothing else could end a search without limits.
            if let Some(patience) = if search.limits.is_unlimited() { Some(Duration::ZERO) } else { patience }
            {
                let started = Instant::now();
                while started.elapsed() < patience && !worker.is_finished() {
                    thread::sleep(Duration::from_millis(1));
                }
                stop.stop();
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }
}

/// Tells the reader that the search has ended, by a panic too.
struct Done<'a>(&'a AtomicBool, &'a SyncSender<Option<Input>>);

impl Drop for Done<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Release);
        // If the channel is full, its lines do the waking.
        let _ = self.1.try_send(None);
    }
}

fn say(output: &Mutex<&mut (dyn Write + Send)>, line: impl Display) -> io::Result<()> {
    let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
    output.write_all(format!("{line}\n").as_bytes())?;
    output.flush()
}
