//! The engine's end of UGI.

use std::fmt::Write;
use std::time::Duration;

use gamebench_core::engines::{AlphaBetaConfig, Clock, MAX_TABLE_MB, MAX_THREADS, Statistics};
use gamebench_core::host::{AnyMove, Spec};
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{Analysis, AnyBoard, Board, Limits, Outcome, Player, Position};

use super::session::{Meaning, Search};
use super::{AUTHOR, Host, NAME, ServeError, Session, VERSION};
use crate::lines::{Input, too_long};
use crate::vocabulary::{UGI_GAME_OPTION, excerpt, split_word};

const MAX_MULTI_PV: usize = 500;

type Reply = Result<Option<String>, Box<dyn std::error::Error>>;

struct Server {
    host: Host,
    /// `None` after a wrong `position`, so that no move is given for the one before it.
    position: Option<Position<AnyBoard>>,
    lines: usize,
}

pub fn serve(host: Host, session: &mut Session<'_>) -> Result<(), ServeError> {
    let mut server = Server { position: Some(Position::new(host.variant().start().clone())), host, lines: 1 };
    loop {
        let line = match session.next() {
            Input::Line(line) => line,
            Input::TooLong => {
                server.position = None;
                session.say(format_args!("info string error: {}", too_long()))?;
                continue;
            }
            Input::End => return Ok(()),
        };
        let (command, rest) = split_word(&line);
        let command = command.to_ascii_lowercase();
        let reply = match command.as_str() {
            "quit" => return Ok(()),
            "" | "stop" => Ok(None),
            "ugi" => Ok(Some(server.introduction())),
            "isready" => Ok(Some("readyok".into())),
            "uginewgame" => {
                server.host.new_game();
                server.set_position("startpos")
            }
            "setoption" => server.set_option(rest),
            "position" => server.set_position(rest),
            "query" => server.query(rest),
            "go" => server.go(session, rest),
            _ => Err(format!("unknown command `{command}`").into()),
        };
        match reply {
            Ok(text) => text.map_or(Ok(()), |text| session.say(text))?,
            Err(cause) => {
                session.say(format_args!("info string error: {}", excerpt(&cause.to_string())))?;
                // The runner would otherwise wait for ever.
                if command == "go" {
                    session.say("bestmove none")?;
                }
            }
        }
    }
}

impl Server {
    fn introduction(&self) -> String {
        let mut text = format!("id name {NAME} {VERSION}\nid author {AUTHOR}\n");
        let _ = writeln!(
            text,
            "option name {UGI_GAME_OPTION} type string default {}",
            self.host.variant().spec()
        );
        let table_mb = AlphaBetaConfig::default().table_mb;
        for (name, key, usual, most) in
            [("Hash", "table-mb", table_mb, MAX_TABLE_MB), ("Threads", "threads", 1, MAX_THREADS)]
        {
            if let Some(value) = self.host.engine_option(key) {
                let value = value.parse().unwrap_or(usual);
                let _ = writeln!(text, "option name {name} type spin default {value} min 1 max {most}");
            }
        }
        text + &format!("option name MultiPV type spin default 1 min 1 max {MAX_MULTI_PV}\nugiok")
    }

    fn set_option(&mut self, text: &str) -> Reply {
        let parts = text.strip_prefix("name ").and_then(|rest| rest.split_once(" value "));
        let (name, value) = parts.ok_or("write setoption name NAME value VALUE")?;
        let value = value.trim();
        match name.trim().to_ascii_lowercase().as_str() {
            "hash" => self.host.set_engine_option("table-mb", value)?,
            "threads" => self.host.set_engine_option("threads", value)?,
            "multipv" => self.lines = value.parse::<usize>()?.clamp(1, MAX_MULTI_PV),
            name if name.eq_ignore_ascii_case(UGI_GAME_OPTION) => {
                let spec: Spec = value.parse()?;
                if !spec.name.eq_ignore_ascii_case(self.host.game().name()) {
                    return Err(
                        format!("this program plays {}, not {}", self.host.game().name(), spec.name).into()
                    );
                }
                self.host.set_options(spec.options)?;
                self.position = None;
                return self.set_position("startpos");
            }
            name => return Err(format!("unknown option `{name}`").into()),
        }
        Ok(None)
    }

    /// Our games have no FEN, so a move list stands in for one.
    fn set_position(&mut self, text: &str) -> Reply {
        let known = self.position.take();
        let words: Vec<&str> = text.split_whitespace().collect();
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let moves = moves.get(1..).unwrap_or_default();
        // A runner sends the whole game for each move, of which only the end is new.
        let is_continued = |known: &Position<AnyBoard>| {
            let played = known.moves().iter().map(AnyMove::as_str);
            start == ["startpos"] && played.eq(moves.iter().copied().take(known.moves().len()))
        };
        let mut position =
            known.filter(is_continued).unwrap_or_else(|| Position::new(self.host.variant().start().clone()));
        let played = position.moves().len();
        match start {
            ["startpos"] | ["fen", "startpos"] => {}
            ["fen", opening @ ..] => position.play_list(&opening.join(" "))?,
            _ => return Err("write position startpos or position fen MOVE-LIST, then any moves".into()),
        }
        for (number, word) in (1..).zip(moves).skip(played) {
            position
                .play_text(word)
                .map_err(|cause| gamebench_core::rules::MoveListError::new(number, word, cause))?;
        }
        self.position = Some(position);
        Ok(None)
    }

    fn query(&self, question: &str) -> Reply {
        let board = self.position.as_ref().ok_or("there is no position")?.board();
        let answer = match (question, board.outcome()) {
            ("p1turn", _) => &(board.next_player() == Player::First).to_string(),
            ("gameover", outcome) => &outcome.is_some().to_string(),
            ("result", Some(Outcome::Win(Player::First))) => "p1win",
            ("result", Some(Outcome::Win(Player::Second))) => "p2win",
            ("result", Some(Outcome::Draw)) => "draw",
            ("result", None) => "none",
            _ => return Err("query takes p1turn, gameover or result".into()),
        };
        Ok(Some(format!("response {answer}")))
    }

    fn go(&mut self, session: &mut Session<'_>, text: &str) -> Reply {
        let position = self.position.as_ref().ok_or("there is no position")?;
        let limits = read_limits(text)?.map_or_else(Limits::default, |asked| self.host.limits(asked));
        let search = Search { position, limits, lines: self.lines, meaning, report: Some(info) };
        let analysis = session.search(self.host.engine(), &search)?;
        // UGI has no resignation.
        let best = analysis.best_move().or_else(|| position.board().valid_moves().first().copied());
        Ok(Some(format!("{}\nbestmove {}", info(&analysis), best.ok_or("there is no move")?)))
    }
}

fn meaning(line: &str) -> Meaning {
    match split_word(line).0.to_ascii_lowercase().as_str() {
        "stop" => Meaning::Stop,
        "quit" => Meaning::Quit,
        "isready" => Meaning::Ping("readyok"),
        "go" => Meaning::NextSearch,
        _ => Meaning::Other,
    }
}

/// `None` is `go infinite`.
fn read_limits(text: &str) -> Result<Option<Limits>, String> {
    let mut limits = Limits::default();
    let mut words = text.split_whitespace();
    while let Some(key) = words.next() {
        if key == "infinite" {
            return Ok(None);
        }
        // A runner may report an overdrawn clock as negative.
        let number = words.next().and_then(|word| word.parse::<i128>().ok());
        let number =
            number.ok_or_else(|| format!("`{key}` needs a whole number"))?.clamp(0, u64::MAX.into()) as u64;
        let time = Duration::from_millis(number);
        fn clock<'a>(limits: &'a mut Limits, key: &str) -> &'a mut Clock {
            &mut limits.clocks.get_or_insert_default()[usize::from(key.starts_with("p2"))]
        }
        match key {
            "movetime" => limits.time = Some(time),
            "depth" => limits.depth = Some(number.clamp(1, MAX_PLY as u64) as u32),
            "nodes" => limits.nodes = Some(number.max(1)),
            "p1time" | "p2time" => clock(&mut limits, key).remaining = time,
            "p1inc" | "p2inc" => clock(&mut limits, key).increment = time,
            // The protocol may grow.
            _ => {}
        }
    }
    Ok(Some(limits))
}

fn info(analysis: &Analysis<AnyMove>) -> String {
    let Statistics { depth, nodes, elapsed, .. } = analysis.statistics;
    let speed = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let cost = format!("info depth {depth} time {} nodes {nodes} nps {speed}", elapsed.as_millis());
    let lines = (1..).zip(&analysis.lines).map(|(rank, line)| {
        let score = line.win_in.map_or_else(|| format!("cp {}", line.value), |plies| format!("mate {plies}"));
        let moves: Vec<_> = line.moves.iter().map(AnyMove::as_str).collect();
        format!("{cost} multipv {rank} score {score} pv {}", moves.join(" "))
    });
    if analysis.lines.is_empty() { cost } else { lines.collect::<Vec<_>>().join("\n") }
}
