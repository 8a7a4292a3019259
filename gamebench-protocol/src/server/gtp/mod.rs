//! The engine's end of GTP, version 2.

mod analysis;
mod clock;
mod commands;
mod endgame;
mod handicap;
mod thinking;

use std::str::FromStr;
use std::time::Duration;

use gamebench_core::{AnyBoard, Limits, Player};
use gamebench_records::History;

use self::clock::Clocks;
use self::commands::COMMANDS;
use super::{Host, ServeError, Session};
use crate::lines::{Input, too_long};
use crate::vocabulary::excerpt;

const SYNTAX_ERROR: &str = "syntax error";

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Response = Fallible<String>;

struct Server<'a, 'b> {
    host: Host,
    session: &'a mut Session<'b>,
    history: History<AnyBoard>,
    clocks: Option<Clocks>,
    limits: Limits,
    /// How the response to this command begins, after its sign. `None` once that has been sent.
    id: Option<String>,
}

pub fn serve(mut host: Host, session: &mut Session<'_>) -> Result<(), ServeError> {
    // The controller places any handicap, and `clear_board` must leave no stones.
    host.set_options(host.options_with(&[("handicap", "0")]))?;
    let history = History::new(host.variant().start().clone());
    let mut server = Server { host, session, history, clocks: None, limits: Limits::default(), id: None };
    loop {
        if !server.history.position().moves().is_empty() {
            server.session.ponder(&mut server.host, server.history.position());
        }
        let line = match server.session.next() {
            Input::Line(line) => without_comment(&line),
            Input::TooLong => {
                server.session.say(format_args!("? {}\n", too_long()))?;
                continue;
            }
            Input::End => return Ok(()),
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        let has_id = words.first().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let (id, words) = words.split_at(usize::from(has_id));
        if id.is_empty() && words.is_empty() {
            continue;
        }
        let name = words.first().map(|name| name.to_ascii_lowercase()).unwrap_or_default();
        server.id = Some(id.concat());
        let response = match COMMANDS.iter().find(|(known, _)| *known == name) {
            Some((_, command)) => command(&mut server, &words[1..]),
            None => Err("unknown command".into()),
        };
        let (sign, text) =
            response.map_or_else(|cause| ('?', excerpt(&cause.to_string())), |text| ('=', text));
        match (server.id.take(), text.trim_end()) {
            (Some(id), text) => server.session.say(format_args!("{sign}{id} {text}\n"))?,
            (None, "") => server.session.say("")?,
            (None, text) => server.session.say(format_args!("{text}\n"))?,
        }
        if name == "quit" {
            return Ok(());
        }
    }
}

/// GTP also drops every control character but the tab.
fn without_comment(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}

fn argument<T: FromStr>(arguments: &[&str], index: usize) -> Fallible<T> {
    Ok(arguments.get(index).and_then(|word| word.parse().ok()).ok_or(SYNTAX_ERROR)?)
}

/// Some controllers send fractions, and an overdrawn clock as negative.
fn seconds(arguments: &[&str], index: usize) -> Fallible<Duration> {
    let seconds = argument::<f64>(arguments, index)?.clamp(0.0, u32::MAX.into());
    Ok(Duration::try_from_secs_f64(seconds).map_err(|_| SYNTAX_ERROR)?)
}

fn colour(arguments: &[&str]) -> Fallible<Player> {
    match argument::<String>(arguments, 0)?.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Player::First),
        "w" | "white" => Ok(Player::Second),
        _ => Err(SYNTAX_ERROR.into()),
    }
}
