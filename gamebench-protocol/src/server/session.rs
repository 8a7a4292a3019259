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
use gamebench_core::{Analysis, AnyBoard, Engine, EngineError, Limits, Position, Request};

use super::host::Host;
use crate::lines::{self, BACKLOG, Input};

/// A script that pipes in a short search and then quits still gets the whole answer.
const QUIT_PATIENCE: Duration = Duration::from_millis(600);
/// The lines that are read ahead during a search.
const MAX_PENDING: usize = 1_000;
/// A referee need not say that a game has been given up.
const MAX_PONDERING: Duration = Duration::from_secs(60);
/// As much as a main thread has.
const SEARCH_STACK_BYTES: usize = 8 << 20;

/// What a line means when it comes during a search.
pub enum Meaning {
    Stop,
    /// It ends the search, and is then read as usual.
    Interrupt,
    Quit,
    /// It has this answer at once.
    Ping(&'static str),
    /// It asks for the next search, to which every later line belongs.
    NextSearch,
    /// It waits its turn.
    Other,
}

/// What to print of a better answer, if anything.
pub type Report<'a> = &'a mut (dyn FnMut(&Analysis<AnyMove>) -> Option<String> + Send);

pub struct Search<'a> {
    pub position: &'a Position<AnyBoard>,
    pub limits: Limits,
    pub lines: usize,
    pub meaning: fn(&str) -> Meaning,
    /// Whether the answer waits for a line that ends the search, even if nothing is left to learn.
    pub is_open_ended: bool,
    pub report: Option<Report<'a>>,
}

type Output<'a> = Mutex<&'a mut (dyn Write + Send)>;

pub struct Session<'a> {
    inbox: Inbox,
    waker: SyncSender<Option<Input>>,
    output: Output<'a>,
    /// Whether the next search may go on with the last.
    has_pondered: bool,
}

struct Inbox {
    /// `None` only wakes the reader, when a search ends.
    events: Receiver<Option<Input>>,
    pending: VecDeque<Input>,
    stopped_by: Option<String>,
}

impl<'a> Session<'a> {
    pub fn new(input: impl Read + Send + 'static, output: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        let (waker, events) = mpsc::sync_channel(BACKLOG);
        let sender = waker.clone();
        lines::forward(input, move |line| sender.send(Some(line)).is_ok())?;
        let inbox = Inbox { events, pending: VecDeque::new(), stopped_by: None };
        Ok(Self { inbox, waker, output: Mutex::new(output), has_pondered: false })
    }

    /// The next input. After the end, it is the end again.
    pub fn next(&mut self) -> Input {
        let Inbox { events, pending, .. } = &mut self.inbox;
        let input = pending.pop_front().or_else(|| events.iter().flatten().next()).unwrap_or(Input::End);
        if input == Input::End {
            pending.push_front(Input::End);
        }
        input
    }

    pub fn say(&self, line: impl Display) -> io::Result<()> {
        say(&self.output, line)
    }

    /// The line of [`Meaning::Stop`] that ended the last search, if one did.
    pub fn stopped_by(&self) -> Option<&str> {
        self.inbox.stopped_by.as_deref()
    }

    /// Stands in for an open-ended search that has nothing to search.
    pub fn wait(&mut self, meaning: fn(&str) -> Meaning) {
        self.inbox.listen(&self.output, meaning, || false);
    }

    /// Thinks about `position` until the next line comes, if the host ponders.
    pub fn ponder(&mut self, host: &mut Host, position: &Position<AnyBoard>) {
        if host.ponders() {
            let (limits, meaning) = (Limits::time(MAX_PONDERING), |_: &str| Meaning::Interrupt);
            let search = Search { position, limits, lines: 1, meaning, is_open_ended: false, report: None };
            // A finished game is no fault here, and any other shows when a move is asked for.
            drop(self.search(host.engine(), search));
            self.note_pondering();
        }
    }

    /// Lets the next search go on with the last, if it is of the same position.
    pub fn note_pondering(&mut self) {
        self.has_pondered = true;
    }

    /// Searches on another thread, and meanwhile acts on the lines that cannot wait.
    pub fn search(
        &mut self,
        engine: &mut AnyEngine,
        search: Search<'_>,
    ) -> Result<Analysis<AnyMove>, EngineError> {
        let Search { position, limits, lines, meaning, is_open_ended, report } = search;
        let (stop, is_done) = (StopHandle::new(), AtomicBool::new(false));
        let Self { inbox, waker, output, has_pondered } = self;
        let (output, goes_on) = (&*output, std::mem::take(has_pondered));
        let think = || {
            let _done = Done(&is_done, waker);
            let request = Request::new(limits).lines(lines).stop(&stop);
            let think = if goes_on { Engine::think_on } else { Engine::think };
            let Some(report) = report else { return think(engine, position, request) };
            let mut progress = |analysis: &Analysis<AnyMove>| {
                // Nobody is left to hear the answer.
                if report(analysis).is_some_and(|text| say(output, text).is_err()) {
                    stop.stop();
                }
            };
            let answer = think(engine, position, request.progress(&mut progress));
            // The wait for the line that ends it may be long.
            answer.inspect(|analysis| {
                if is_open_ended && !stop.is_stopped() {
                    progress(analysis);
                }
            })
        };
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(SEARCH_STACK_BYTES).spawn_scoped(scope, think);
            let worker = worker.map_err(|error| EngineError::Resources(error.to_string()))?;
            let patience =
                inbox.listen(output, meaning, || !is_open_ended && is_done.load(Ordering::Acquire));
            // No more input is looked at, so nothing else could end a search without limits.
            if let Some(patience) = if limits.is_unlimited() { Some(Duration::ZERO) } else { patience } {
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

impl Inbox {
    /// Reads ahead until `is_over` or until a line ends the reading, and returns how long the search may
    /// then go on, if that is limited.
    fn listen(
        &mut self,
        output: &Output<'_>,
        meaning: fn(&str) -> Meaning,
        is_over: impl Fn() -> bool,
    ) -> Option<Duration> {
        self.stopped_by = None;
        let mut unseen = std::mem::take(&mut self.pending);
        let patience = loop {
            if is_over() || self.pending.len() >= MAX_PENDING {
                break None;
            }
            let Some(input) = unseen.pop_front().or_else(|| self.events.recv().ok().flatten()) else {
                continue;
            };
            let meaning = match &input {
                Input::Line(line) => meaning(line),
                Input::TooLong => meaning(""),
                Input::End if matches!(meaning(""), Meaning::Interrupt) => Meaning::Interrupt,
                Input::End => Meaning::NextSearch,
            };
            match (&meaning, input) {
                (Meaning::Stop, Input::Line(line)) => self.stopped_by = Some(line),
                (Meaning::Ping(answer), _) => drop(say(output, answer)),
                (_, input) => self.pending.push_back(input),
            }
            match meaning {
                Meaning::Stop | Meaning::Interrupt => break Some(Duration::ZERO),
                Meaning::Quit => break Some(QUIT_PATIENCE),
                Meaning::NextSearch => break None,
                Meaning::Ping(_) | Meaning::Other => {}
            }
        };
        self.pending.append(&mut unseen);
        patience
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

fn say(output: &Output<'_>, line: impl Display) -> io::Result<()> {
    let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
    output.write_all(format!("{line}\n").as_bytes())?;
    output.flush()
}
