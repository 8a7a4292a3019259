//! What a person types: a move or a command.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use gamebench_core::host::OptionError;
use gamebench_core::{Notation, Player};
use gamebench_records::{Record, RecordError, output};
use gamebench_session::{Command, Seat, Session, Turn};

use crate::error::{Error, Result};

pub const HELP: &str = "\
rules, info      how to play; the record's names and comment
undo, redo       take back or restore a move
back, forward    step through the history; goto N
variation        walk the next one; `main` leaves it, `promote` keeps it
pause, go        hold the engines, or let them go on
hint, analyse    suggest a move; switch live analysis
mistakes         search the whole game, and mark them
resign, new      give up; start a rematch
first WHO        person, beginner, easy, medium, hard or full;
second WHO         also by colour, as in `white easy`; `sides` swaps them
time SECONDS     0.5, 1, 1.5, 2, 2.5 or 3
dead POINT       correct the count; `resume` plays on
save [FILE]      write a record; `open FILE` reads one, `game N` its Nth
games            list earlier games; reopen N, forget N
moves, quit      print the moves; leave";

/// As many earlier games as fit on a small screen.
const GAMES_LISTED: usize = 9;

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
    let is_named = |player: &Player| word == player.name() || word.eq_ignore_ascii_case(scene.name(*player));
    let is_move = session.timeline().board().read_move(line).is_ok_and(|mv| scene.valid_moves.contains(&mv));
    let command = match (&*word, rest) {
        _ if is_move => Command::Play(line.into()),
        ("help" | "?", "") => return Ok(Reply::Help),
        ("quit" | "exit" | "q", "") => return Ok(Reply::Quit),
        ("moves", "") => return Ok(Reply::Say(session.moves_text()?)),
        ("save", name) => return save(session, name.trim_matches('"'), false).map(Reply::Say),
        ("save!", name) => return save(session, name.trim_matches('"'), true).map(Reply::Say),
        ("open", "") => return Err(Error::input("say which file, as in `open game.sgf`")),
        ("open", name) => return open(session, Path::new(name.trim_matches('"'))).map(|()| Reply::Done),
        ("rules", "") => {
            return session
                .rules_text()
                .map(Reply::Say)
                .ok_or_else(|| Error::input("this game tells no rules"));
        }
        ("info", "") => return Ok(Reply::Say(record_text(session))),
        ("games", "") => return Ok(Reply::Say(games_text(session, 0))),
        ("games", from) => return Ok(Reply::Say(games_text(session, place(from, "games 10")?))),
        ("reopen", number) => Command::Reopen(earlier_game(session, place(number, "reopen 1")?)?),
        ("forget", number) => Command::Forget(earlier_game(session, place(number, "forget 1")?)?),
        ("game", number) => Command::ShowPart(place(number, "game 2")?),
        ("variation", "") => Command::NextVariation,
        ("main", "") => Command::MainLine,
        ("promote", "") => Command::Promote,
        ("mistakes", "") => Command::FindMistakes(!session.is_seeking_mistakes()),
        ("sides", "") => Command::SwapSides,
        ("undo", "") => Command::Undo,
        ("redo", "") => Command::Redo,
        ("back", "") => Command::Step(-1),
        ("forward", "") => Command::Step(1),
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
    Ok(session.apply(command).map(|()| Reply::Done)?)
}

/// Reads a number that counts from 1.
fn place(number: &str, example: &str) -> Result<usize> {
    let place = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    place.ok_or_else(|| Error::Input(format!("say which, as in `{example}`")))
}

fn earlier_game(session: &Session, place: usize) -> Result<u64> {
    let game = session.earlier_games().nth(place);
    game.map(|(id, _)| id).ok_or_else(|| Error::input("there is no such game; `games` lists them"))
}

fn games_text(session: &Session, first: usize) -> String {
    let mut games = (1..).zip(session.earlier_games()).skip(first);
    let mut lines = Vec::from_iter(games.by_ref().take(GAMES_LISTED).map(|(number, (_, it))| {
        format!("{number}. {}, {} moves, {}\n   {}", it.players.join(" - "), it.moves, it.status, it.game)
    }));
    lines.extend(games.next().map(|(number, _)| format!("`games {number}` lists more.")));
    if lines.is_empty() { "There are no earlier games.".into() } else { lines.join("\n") }
}

fn record_text(session: &Session) -> String {
    let names = Player::BOTH.into_iter().zip(session.recorded_names());
    let names = names.filter_map(|(player, name)| Some((session.scene().name(player), name?)));
    let mut lines: Vec<_> =
        names.chain(session.facts()).map(|(label, text)| format!("{label}: {text}")).collect();
    let (part, parts) = session.timeline().part();
    lines.extend((parts > 1).then(|| format!("Game {} of {parts} in the record", part + 1)));
    lines.extend(session.comment());
    if lines.is_empty() { "The record holds only moves.".into() } else { lines.join("\n") }
}

/// The variations at the position shown, with the one followed in brackets.
pub fn fork_lines(session: &Session) -> impl Iterator<Item = String> {
    let timeline = session.timeline();
    let forks = [("Variations here", timeline.alternatives()), ("Variations next", timeline.continuations())];
    forks.into_iter().filter(|(_, turns)| !turns.is_empty()).map(|(label, turns)| {
        let text =
            |turn: Turn| if timeline.is_on_line(turn.node) { format!("[{}]", turn.text) } else { turn.text };
        format!("{label}: {}", Vec::from_iter(turns.into_iter().map(text)).join(" "))
    })
}

/// A record's text must not command the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|sign: char| sign.is_control() && sign != '\n', " ")
}

fn seat_command(session: &Session, player: Player, who: &str) -> std::result::Result<Command, OptionError> {
    let mut seats = Player::BOTH.map(|player| session.seat(player).clone());
    seats[player.index()] = Seat::try_from(who.to_owned())?;
    Ok(Command::Seats(seats))
}

fn open(session: &mut Session, path: &Path) -> Result<()> {
    let record = File::open(path).map_err(RecordError::Io).and_then(Record::read);
    record
        .map_err(Error::input)
        .and_then(|record| Ok(session.open(&record)?))
        .map_err(|error| Error::in_file(path, error))
}

/// Without a name, it takes the first of `GAME-1`, `GAME-2` and so on that is free.
fn save(session: &Session, name: &str, may_replace: bool) -> Result<String> {
    let record = session.saved_file();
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
