//! Waiting for a program's lines, and telling the ways in which none may come.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use gamebench_core::EngineError;
use gamebench_core::engines::StopHandle;

use super::process::Process;
use crate::lines::{Input, too_long};
use crate::vocabulary::excerpt;

const POLL_PERIOD: Duration = Duration::from_millis(5);
/// How long a program has to answer once the search is stopped.
const STOP_PATIENCE: Duration = Duration::from_secs(1);
const EXIT_PATIENCE: Duration = Duration::from_millis(300);
/// How many lines outside the protocol, such as a banner, one answer may come with.
const MAX_STRAY_LINES: usize = 1_000;

pub struct Link {
    process: Process,
    timeout: Duration,
    stop: Option<StopHandle>,
    stopped_at: Option<Instant>,
    question: Question,
    /// Whether a search has ever been interrupted.
    pub has_interrupted: bool,
}

/// What is waiting for an answer.
struct Question {
    text: String,
    asked_at: Instant,
    patience: Duration,
    interruption: Option<&'static str>,
    stray_lines: usize,
    last_stray: String,
}

impl Question {
    fn new(text: &str, patience: Duration, interruption: Option<&'static str>) -> Self {
        let text = excerpt(text.lines().next().unwrap_or_default());
        Self {
            text,
            asked_at: Instant::now(),
            patience,
            interruption,
            stray_lines: 0,
            last_stray: String::new(),
        }
    }
}

impl Link {
    pub fn new(process: Process, timeout: Duration) -> Self {
        let question = Question::new("", timeout, None);
        Self { process, timeout, stop: None, stopped_at: None, question, has_interrupted: false }
    }

    /// Lets `stop` end any wait from now on.
    pub fn obey(&mut self, stop: Option<StopHandle>) {
        (self.stop, self.stopped_at) = (stop, None);
    }

    /// Sends a command that has no answer.
    pub fn tell(&self, command: &str) {
        self.process.send(command);
    }

    /// Sends a command whose answer needs no thought.
    pub fn ask(&mut self, command: &str) {
        self.ask_to_think(command, Some(Duration::ZERO), None);
    }

    /// Sends a command that a program may ignore, and for which we wait only `patience`.
    pub fn ask_briefly(&mut self, command: &str, patience: Duration) {
        self.question = Question::new(command, patience.min(self.timeout), None);
        self.tell(command);
    }

    /// Sends a command that may take `time`, or any time, and that `interruption` cuts short.
    pub fn ask_to_think(
        &mut self,
        command: &str,
        time: Option<Duration>,
        interruption: Option<&'static str>,
    ) {
        let patience = time.unwrap_or(Duration::MAX).saturating_add(self.timeout);
        self.question = Question::new(command, patience, interruption);
        self.tell(command);
    }

    /// The next line of the answer.
    pub fn line(&mut self) -> Result<String, EngineError> {
        let mut has_exited = false;
        loop {
            // A flood of lines must not put off the deadline, so this comes before each one.
            self.check_time()?;
            match self.process.output.recv_timeout(if has_exited { EXIT_PATIENCE } else { POLL_PERIOD }) {
                Ok(Input::Line(line)) => return Ok(line),
                Ok(Input::TooLong) => return Err(EngineError::Protocol(too_long())),
                // A child of the program may keep its output open after it has ended.
                Err(RecvTimeoutError::Timeout) if !has_exited => {
                    has_exited = self.process.wait_for_exit(Duration::ZERO).is_some();
                }
                Ok(Input::End) | Err(_) => return Err(self.crash()),
            }
        }
    }

    /// Passes over a line that is no part of the protocol, up to a limit.
    pub fn skip(&mut self, line: &str) -> Result<(), EngineError> {
        self.question.stray_lines += 1;
        if !line.trim().is_empty() {
            self.question.last_stray = excerpt(line);
        }
        if self.question.stray_lines > MAX_STRAY_LINES { Err(self.unexpected(line)) } else { Ok(()) }
    }

    /// The error for an answer that the protocol does not allow.
    pub fn unexpected(&self, answer: &str) -> EngineError {
        EngineError::Protocol(format!("it answered `{}` with `{}`", self.question.text, excerpt(answer)))
    }

    /// Asks the program to end, and gives it a moment to.
    pub fn close(mut self, farewell: &str) {
        self.tell(farewell);
        self.process.wait_for_exit(EXIT_PATIENCE);
    }

    fn check_time(&mut self) -> Result<(), EngineError> {
        if self.stop.as_ref().is_some_and(StopHandle::is_stopped) {
            self.stopped_at.get_or_insert_with(Instant::now);
            if let Some(command) = self.question.interruption.take() {
                self.has_interrupted = true;
                self.tell(command);
            }
        }
        let Question { text, asked_at, patience, last_stray, .. } = &self.question;
        let waited = asked_at.elapsed();
        if waited < *patience && self.stopped_at.is_none_or(|at| at.elapsed() < STOP_PATIENCE) {
            Ok(())
        } else if last_stray.is_empty() {
            Err(EngineError::Unresponsive(format!(
                "`{text}` was still open after {:.1} s",
                waited.as_secs_f64()
            )))
        } else {
            Err(self.unexpected(last_stray))
        }
    }

    fn crash(&mut self) -> EngineError {
        let ending = match self.process.wait_for_exit(EXIT_PATIENCE) {
            Some(status) => format!("it ended ({status})"),
            None => "it closed its output".into(),
        };
        // Its last words come by another thread.
        std::thread::sleep(4 * POLL_PERIOD);
        let complaint = self.process.last_complaint();
        let colon = if complaint.is_empty() { "" } else { ": " };
        EngineError::Crashed(format!("{ending} without answering `{}`{colon}{complaint}", self.question.text))
    }
}
