//! Play without a terminal: one move or command a line, and plain text in answer.

use std::io::{self, Write};
use std::path::Path;
use std::sync::mpsc::Receiver;

use gamebench_session::text::names;
use gamebench_session::{Command, Report, Session};

use super::typed::{HELP, Reply, fork_lines, obey, printable};
use crate::arguments::batch::Batch;
use crate::board_text::board_text;
use crate::error::{Error, Result, warn};

/// A refused line is reported and skipped, and makes the exit code 2.
pub fn line_by_line(mut session: Session, reports: &Receiver<Report>) -> Result<()> {
    let mut out = Printer { out: io::stdout().lock(), shown: String::new() };
    out.settle(&mut session, reports)?;
    let mut lines = Batch::open(Path::new("-"))?;
    let mut refused = 0;
    while let Some((number, line)) = lines.next_line()? {
        match obey(&mut session, &line) {
            Ok(Reply::Done) => {}
            Ok(Reply::Say(text)) => writeln!(out.out, "{}", printable(text.trim_end()))?,
            Ok(Reply::Help) => writeln!(out.out, "{HELP}")?,
            Ok(Reply::Quit) => break,
            Err(error) => {
                warn(format_args!("line {number}: {error}"));
                refused += 1;
            }
        }
        out.settle(&mut session, reports)?;
    }
    match refused {
        0 => Ok(()),
        1 => Err(Error::input("1 line was refused")),
        _ => Err(Error::Input(format!("{refused} lines were refused"))),
    }
}

struct Printer<W> {
    out: W,
    /// The position last printed.
    shown: String,
}

impl<W: Write> Printer<W> {
    /// Waits for the engines, and prints their moves and then the position, if that has changed.
    fn settle(&mut self, session: &mut Session, reports: &Receiver<Report>) -> Result<()> {
        let wants_hint = session.is_seeking_hint();
        let wants_mistakes = session.is_seeking_mistakes();
        if let Some(message) = session.take_message() {
            writeln!(self.out, "{}", printable(&message))?;
        }
        while session.is_thinking()
            || session.is_seeking_hint()
            || session.is_glancing()
            || session.is_seeking_mistakes()
        {
            let Ok(report) = reports.recv() else { break };
            let played = session.timeline().cursor();
            session.hear(report);
            for turn in session.timeline().turns().take(session.timeline().cursor()).skip(played) {
                let seconds = turn.time.unwrap_or_default().as_secs_f64();
                match turn.mover.map(|player| session.scene().name(player)) {
                    Some(name) => writeln!(self.out, "{name} plays {} ({seconds:.2} s)", turn.text)?,
                    None => writeln!(self.out, "{}", turn.text)?,
                }
            }
        }
        if let Some(fault) = session.fault() {
            return Err(Error::Failed(fault.into()));
        }
        let position = position_text(session);
        if position != self.shown {
            writeln!(self.out, "{position}")?;
            self.shown = position;
        }
        if let Some(hint) = session.hint().filter(|_| wants_hint) {
            writeln!(self.out, "Hint: {hint}")?;
        }
        if wants_mistakes {
            self.list_mistakes(session)?;
        }
        // Lines cannot show analysis as it goes on, so `analyse` answers once.
        if let Some(commentary) = session.commentary() {
            for (verdict, moves) in &commentary.lines {
                writeln!(self.out, "{verdict}: {}", names(moves).join(" "))?;
            }
            writeln!(self.out, "{}", commentary.effort)?;
        }
        Ok(session.apply(Command::Analyse(false))?)
    }

    fn list_mistakes(&mut self, session: &Session) -> io::Result<()> {
        for (number, (turn, mistake)) in (1..).zip(session.timeline().turns().zip(session.mistakes())) {
            if let (Some(player), Some(mistake)) = (turn.mover, mistake) {
                let name = session.scene().name(player);
                writeln!(self.out, "{number}. {name} {}? {}", turn.text, mistake.advice())?;
            }
        }
        session.review_text().map_or(Ok(()), |text| writeln!(self.out, "{text}"))
    }
}

fn position_text(session: &Session) -> String {
    let scene = session.scene();
    let about = [session.comment(), session.whereabouts()].into_iter().flatten();
    let mut text = board_text(&scene.look);
    text.extend(about.chain(fork_lines(session)).map(|line| printable(&line) + "\n"));
    text += &scene.headline();
    text.extend(scene.look.ending.iter().map(|ending| format!(" ({ending})")));
    if scene.look.grid.is_none() && !scene.valid_moves.is_empty() {
        text += &format!("\nvalid moves: {}", names(&scene.valid_moves).join(" "));
    }
    if session.is_waiting() {
        text += if scene.is_roll_due { "\nThe dice wait for `go`." } else { "\nThe engine waits for `go`." };
    }
    text
}
