//! Runs a command over its position, or over each line of a batch, and prints the answers.

use std::io::{self, Write};
use std::sync::{Mutex, PoisonError, mpsc};
use std::time::Duration;

use gamebench_core::{AnyBoard, Variant};
use serde::Serialize;
use serde_json::json;

use crate::arguments::batch::Batch;
use crate::arguments::position::{Source, split_expected_score};
use crate::error::{Error, Result, warn};
use crate::interrupt;
use crate::progress::Spinner;

const FLUSH_PERIOD: Duration = Duration::from_millis(20);
const MAX_PENDING_BYTES: usize = 1 << 16;

/// The form that an answer takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// As many lines as a reader needs.
    Full,
    /// One line, as in a batch.
    Line,
    /// One JSON object on one line.
    Json,
}

/// A position to answer.
pub struct Question<'a> {
    pub board: &'a AnyBoard,
    /// A record's moves before its last set-up or resumption, which the board does not keep.
    pub earlier_moves: &'a [String],
    /// The move list as it was given.
    pub text: &'a str,
    /// The score that a checked line claims.
    pub expected: Option<i32>,
    /// The number of its line in a batch.
    pub line: Option<usize>,
    pub form: Form,
    pub spinner: &'a Spinner,
}

/// How a command's questions are read and answered.
#[derive(Clone, Copy, Debug, Default)]
pub struct Manner {
    pub json: bool,
    /// Whether each move list is followed by a score.
    pub has_scores: bool,
}

/// An answer in [`Form::Json`].
pub fn json_line(answer: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(answer).map_err(io::Error::from)?)
}

/// Prints `answer`'s text for each position of `source`.
pub fn answer_each(
    variant: &Variant,
    source: Source,
    manner: Manner,
    mut answer: impl FnMut(&Question<'_>) -> Result<String>,
) -> Result<()> {
    let spinner = Spinner::new();
    let earlier_moves = &match &source {
        Source::Record { earlier_moves, .. } => earlier_moves.clone(),
        _ => Vec::new(),
    };
    let mut ask = |start: &AnyBoard, text: &str, line: Option<usize>| {
        let (text, expected) = if manner.has_scores { split_expected_score(text)? } else { (text, None) };
        let mut board = start.clone();
        board.play_list(text)?;
        let form = if manner.json { Form::Json } else { line.map_or(Form::Full, |_| Form::Line) };
        answer(&Question {
            board: &board,
            earlier_moves,
            text: text.trim(),
            expected,
            line,
            form,
            spinner: &spinner,
        })
    };
    let printer = Printer { pending: Mutex::default(), spinner: &spinner, needs_reader: !manner.has_scores };
    let result = match source {
        Source::Moves(text) => ask(variant.start(), &text, None).and_then(|text| printer.print(&text)),
        Source::Record { board, .. } => ask(&board, "", None).and_then(|text| printer.print(&text)),
        Source::Batch(batch) => printer.while_flushing(|| {
            answer_batch(batch, &printer, manner, |text, line| ask(variant.start(), text, Some(line)))
        }),
    };
    let flushed = printer.flush();
    match result {
        Err(Error::Interrupted(_)) if flushed.is_err() => flushed,
        result => result.and(flushed),
    }
}

fn answer_batch(
    mut batch: Batch,
    printer: &Printer<'_>,
    manner: Manner,
    mut ask: impl FnMut(&str, usize) -> Result<String>,
) -> Result<()> {
    let stop = interrupt::stop_handle();
    let (mut bad_lines, mut is_first) = (0, true);
    loop {
        let next = if batch.is_ready() {
            batch.next_line()
        } else {
            // Whoever feeds the batch may be waiting for these answers.
            printer.flush()?;
            printer.spinner.suspend(|| interrupt::while_waiting(|| batch.next_line()))
        };
        let Some((number, text)) = next? else { break };
        // A line with a score has a digit, so this can only be a title.
        if std::mem::take(&mut is_first) && manner.has_scores && !text.contains(|c: char| c.is_ascii_digit())
        {
            continue;
        }
        printer.spinner.set_item(|| format!("line {number}: "));
        match ask(&text, number) {
            Ok(answer) => printer.print(&answer)?,
            Err(Error::Input(cause)) => {
                bad_lines += 1;
                let message = format!("line {number}: {cause}");
                if manner.json {
                    printer.print(&json!({ "error": message }).to_string())?;
                }
                printer.flush()?;
                printer.spinner.suspend(|| warn(format_args!("error: {message}")));
            }
            Err(error) => return Err(error),
        }
        if stop.is_stopped() {
            return Err(Error::Interrupted(format!("stopped at line {number}")));
        }
    }
    match bad_lines {
        0 => Ok(()),
        1 => Err(Error::input("1 line could not be answered")),
        count => Err(Error::input(format!("{count} lines could not be answered"))),
    }
}

/// Gathers answers, since writing each on its own would take longer than finding a quick one.
struct Printer<'a> {
    pending: Mutex<String>,
    spinner: &'a Spinner,
    /// A check goes on when nobody reads any more, since its exit code is its answer.
    needs_reader: bool,
}

impl Printer<'_> {
    fn print(&self, answer: &str) -> Result<()> {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.push_str(answer);
        pending.push('\n');
        let is_full = pending.len() >= MAX_PENDING_BYTES;
        drop(pending);
        if is_full { self.flush() } else { Ok(()) }
    }

    fn flush(&self) -> Result<()> {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        if !pending.is_empty() {
            match self.spinner.suspend(|| io::stdout().write_all(pending.as_bytes())).map_err(Error::from) {
                Err(error) if self.needs_reader || !error.is_closed_pipe() => return Err(error),
                _ => pending.clear(),
            }
        }
        Ok(())
    }

    /// Runs `work`, and meanwhile sees to it that no answer waits long behind a slow line.
    fn while_flushing(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let (working, ended) = mpsc::channel::<()>();
        std::thread::scope(|scope| {
            // Without this thread the answers still come, only later.
            let _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                while ended.recv_timeout(FLUSH_PERIOD) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if self.flush().is_err() {
                        // Nobody reads any more. The last flush will meet the same error and report it.
                        return interrupt::stop_handle().stop();
                    }
                }
            });
            let result = work();
            drop(working);
            result
        })
    }
}
