//! The engine's end of UGI and UCI.

mod go;
mod options;
mod position;

use gamebench_core::{AnyBoard, Board, Outcome, Player, Position};

use super::{Host, ServeError, Session};
use crate::flavour::Flavour;
use crate::lines::{Input, too_long};
use crate::vocabulary::{excerpt, split_word};

const NO_POSITION: &str = "there is no position";

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Reply = Fallible<Option<String>>;

struct Server {
    flavour: Flavour,
    host: Host,
    /// `None` after a wrong `position`, so that no move is given for the one before it.
    position: Option<Position<AnyBoard>>,
    /// The words of the last `position`.
    position_words: Vec<String>,
    lines: usize,
    shows_wdl: bool,
    may_ponder: bool,
}

pub fn serve(flavour: Flavour, host: Host, session: &mut Session<'_>) -> Result<(), ServeError> {
    let mut server = Server {
        flavour,
        position: Some(Position::new(host.variant().start().clone())),
        position_words: Vec::new(),
        host,
        lines: 1,
        shows_wdl: true,
        may_ponder: false,
    };
    loop {
        let line = match session.next() {
            Input::Line(line) => line,
            Input::TooLong => {
                server.position = None;
                session.say(complaint(&too_long()))?;
                continue;
            }
            Input::End => return Ok(()),
        };
        let (command, rest) = split_word(&line);
        let command = command.to_ascii_lowercase();
        let reply = match (command.as_str(), command.strip_prefix(flavour.greeting())) {
            ("quit", _) => return Ok(()),
            ("" | "stop" | "ponderhit", _) => Ok(None),
            ("debug" | "register", _) if flavour == Flavour::Uci => Ok(None),
            (_, Some("")) => Ok(Some(server.introduction())),
            (_, Some("newgame")) => {
                server.host.new_game();
                server.set_position("startpos")
            }
            ("isready", _) => Ok(Some("readyok".into())),
            ("setoption", _) => server.set_option(rest),
            ("position", _) => server.set_position(rest),
            ("query", _) => server.query(rest),
            ("go", _) => server.go(session, rest),
            _ => Err(format!("unknown command `{command}`").into()),
        };
        match reply {
            Ok(text) => text.map_or(Ok(()), |text| session.say(text))?,
            Err(cause) => {
                session.say(complaint(&cause.to_string()))?;
                // The runner would otherwise wait for ever. Told that the game is over, it asks for no move.
                match (command.as_str(), rest.to_ascii_lowercase().as_str()) {
                    ("go", _) => session.say(format_args!("bestmove {}", flavour.no_move()))?,
                    ("query", "p1turn" | "gameover") => session.say("response true")?,
                    ("query", _) => session.say("response none")?,
                    _ => {}
                }
            }
        }
    }
}

fn complaint(cause: &str) -> String {
    format!("info string error: {}", excerpt(cause))
}

impl Server {
    fn query(&self, question: &str) -> Reply {
        let board = self.position.as_ref().ok_or(NO_POSITION)?.board();
        let answer = match (question.to_ascii_lowercase().as_str(), board.outcome()) {
            ("p1turn", _) => &(board.next_player() == Player::First).to_string(),
            ("chance", _) => &board.chances().is_some().to_string(),
            ("gameover", outcome) => &outcome.is_some().to_string(),
            ("result", Some(Outcome::Win(Player::First))) => "p1win",
            ("result", Some(Outcome::Win(Player::Second))) => "p2win",
            ("result", Some(Outcome::Draw)) => "draw",
            ("result", None) => "none",
            _ => return Err("query takes p1turn, chance, gameover or result".into()),
        };
        Ok(Some(format!("response {answer}")))
    }
}
