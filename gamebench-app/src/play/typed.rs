//! What a person types: a move or a command.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use gamebench_core::host::OptionError;
use gamebench_core::{Notation, Player};
use gamebench_records::{Record, RecordError, output};

use crate::error::{Error, Result};
use crate::session::{Command, Seat, Session};

pub const HELP: &str = "\
undo, redo       take back or restore a move
back, forward    step through the history; goto N
pause, go        hold the engines, or let them go on
hint, analyse    suggest a move; switch live analysis
resign, new      give up; start a rematch
first WHO        person, beginner, easy, medium, hard or full;
second WHO         also by colour, as in `white easy`
time SECONDS     0.5, 1, 1.5, 2, 2.5 or 3
dead POINT       correct the count; `resume` plays on
save [FILE]      write a record; `open FILE` reads one
moves, quit      print the moves; leave";

pub enum Reply {
    Done,
    Say(String),
    Help,
    Quit,
}

/// Carries out one line. A legal move goes before a command of the same name.
pub fn obey(session: &mut Session, line: &str) -> Result<Reply> {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, rest) = (word.to_lowercase(), rest.trim());
    let scene = session.scene();
    let cursor = session.timeline().cursor();
    let is_named = |player: &Player| word == player.name() || word.eq_ignore_ascii_case(scene.name(*player));
    let is_move = session.timeline().board().read_move(line).is_ok_and(|mv| scene.valid_moves.contains(&mv));
    let command = match (&*word, rest) {
        _ if is_move => Command::Play(line.into()),
        ("help" | "?", "") => return Ok(Reply::Help),
        ("quit" | "exit" | "q", "") => return Ok(Reply::Quit),
        ("moves", "") => return session.moves_text().map(Reply::Say),
        ("save", name) => return save(session, name.trim_matches('"'), false).map(Reply::Say),
        ("save!", name) => return save(session, name.trim_matches('"'), true).map(Reply::Say),
        ("open", "") => return Err(Error::input("say which file, as in `open game.sgf`")),
        ("open", name) => return open(session, Path::new(name.trim_matches('"'))).map(Reply::Say),
        ("undo", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("back", "") => Command::GoTo(cursor.saturating_sub(1)),
        ("forward", "") => Command::GoTo(cursor + 1),
        ("goto", number) => {
            Command::GoTo(number.parse().map_err(|_| Error::input("say which move, as in `goto 12`"))?)
        }
        ("pause", "") => Command::Pause,
        ("go" | "continue", "") => Command::Continue,
        ("hint", "") => Command::Hint,
        ("analyse" | "analyze", "") => Command::Analyse(!session.is_analysing()),
        ("resign", "") => Command::Resign,
        ("resume", "") => Command::Resume,
        ("new" | "rematch", "") => Command::Rematch,
        ("dead", point) => Command::ToggleDead(point.into()),
        ("time", seconds) => {
            Command::Seconds(seconds.trim_end_matches('s').trim().parse().unwrap_or(f64::NAN))
        }
        (_, who) => match Player::BOTH.into_iter().find(is_named) {
            Some(player) => seat_command(session, player, who)?,
            None => Command::Play(line.into()),
        },
    };
    session.apply(command).map(|()| Reply::Done)
}

fn seat_command(session: &Session, player: Player, who: &str) -> std::result::Result<Command, OptionError> {
    let mut seats = Player::BOTH.map(|player| session.seat(player).clone());
    seats[player.index()] = Seat::try_from(who.to_owned())?;
    Ok(Command::Seats(seats))
}

fn open(session: &mut Session, path: &Path) -> Result<String> {
    let record = File::open(path).map_err(RecordError::Io).and_then(Record::read);
    record
        .map_err(Error::input)
        .and_then(|record| session.open(&record))
        .map_err(|error| Error::in_file(path, error))
}

/// Without a name, it takes the first of `GAME-1`, `GAME-2` and so on that is free.
fn save(session: &Session, name: &str, may_replace: bool) -> Result<String> {
    let record = session.record()?;
    let numbered =
        |number| PathBuf::from(format!("{}-{number}.{}", session.variant().spec().name, record.extension));
    let path = match name {
        "" => (1..u32::MAX).map(numbered).find(|path| !path.exists()).unwrap_or_default(),
        name => name.into(),
    };
    let write = if may_replace { output::write } else { output::write_new };
    match write(&path, &record.text) {
        Ok(()) => Ok(format!("Saved {}.", path.display())),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            Err(Error::in_file(&path, "the file exists; `save! FILE` replaces it"))
        }
        Err(error) => Err(Error::in_file(&path, error)),
    }
}
