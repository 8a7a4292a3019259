//! The brain's end of Gomocup's protocol.

mod settings;
mod swap2;
mod yixin;

use std::time::Instant;

use gamebench_core::engines::{Line, Statistics};
use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::rules::MoveListError;
use gamebench_core::{Analysis, AnyBoard, Board, Limits, Notation, Player, Position};

use self::settings::Settings;
use super::session::{Meaning, Report, Search};
use super::{AUTHOR, Host, NAME, ServeError, Session, VERSION};
use crate::Protocol;
use crate::lines::{Input, too_long};
use crate::vocabulary::{GOMOCUP_EXTENSION, excerpt, gomocup_point, gomocup_rule, gomocup_text, split_word};

/// More than any game has moves, captures included.
const MAX_BLOCK_LINES: usize = 2_000;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Reply = Fallible<Option<String>>;

/// The protocol knows no colours, only whose a stone is.
#[derive(Clone, Copy)]
struct Stone {
    point: Point,
    is_ours: bool,
}

struct Brain {
    host: Host,
    settings: Settings,
    stones: Vec<Stone>,
    is_started: bool,
    is_our_turn: bool,
}

pub fn serve(mut host: Host, session: &mut Session<'_>) -> Result<(), ServeError> {
    let usual = host.meaning_of(Protocol::Gomocup, "").unwrap_or_default();
    let unset: Vec<_> = usual.iter().filter(|(key, _)| host.options().get(key).is_none()).collect();
    host.set_options(host.options_with(&unset))?;
    let mut brain = Brain {
        host,
        settings: Settings::default(),
        stones: Vec::new(),
        is_started: false,
        is_our_turn: true,
    };
    loop {
        brain.ponder(session);
        let line = match session.next() {
            Input::Line(line) => line,
            Input::TooLong => {
                session.say(format_args!("ERROR {}", too_long()))?;
                continue;
            }
            Input::End => return Ok(()),
        };
        let (command, rest) = split_word(&line);
        let reply = match command.to_ascii_uppercase().as_str() {
            "END" => return Ok(()),
            "" => Ok(None),
            "INFO" => {
                brain.settings.hear(&mut brain.host, rest);
                Ok(None)
            }
            "ABOUT" => Ok(Some(format!(
                "name=\"{NAME}\", version=\"{VERSION}\", author=\"{AUTHOR}\", {GOMOCUP_EXTENSION}"
            ))),
            "START" => {
                // Yixin-Board gives the height too.
                let (width, height) = split_word(rest);
                brain.start(&format!("{width},{}", if height.is_empty() { width } else { height }))
            }
            "RECTSTART" => brain.start(rest),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.answer(session, brain.stones.clone(), 1),
            "TURN" => brain.with_stone(rest, false).and_then(|stones| brain.answer(session, stones, 1)),
            "BOARD" => read_board(session).and_then(|stones| brain.answer(session, stones, 1)),
            "PLAY" => brain.play(rest),
            "TAKEBACK" => brain.take_back(rest),
            "SWAP2BOARD" => read_block(session).and_then(|lines| brain.swap2(session, &lines)),
            command => brain
                .yixin(session, command, rest)
                .unwrap_or_else(|| Ok(Some(format!("UNKNOWN {}", excerpt(&line))))),
        };
        let reply = reply.unwrap_or_else(|cause| Some(format!("ERROR {}", excerpt(&cause.to_string()))));
        reply.map_or(Ok(()), |text| session.say(text))?;
    }
}

impl Brain {
    fn start(&mut self, size: &str) -> Reply {
        self.is_started = false;
        let Point { x: width, y: height } = gomocup_point(size).ok_or("the size must be a whole number")?;
        self.host.set_options(self.host.options_with_size(width.into(), height.into()))?;
        if self.host.variant().start().dimensions() != (width, height) {
            return Err(format!("a {width}x{height} board is not supported").into());
        }
        self.is_started = true;
        self.restart()
    }

    fn ponder(&mut self, session: &mut Session<'_>) {
        let seen_by_them = self.stones.iter().map(|&stone| Stone { is_ours: !stone.is_ours, ..stone });
        if self.host.ponders()
            && !self.is_our_turn
            && let Ok(position) = self.position(&Vec::from_iter(seen_by_them))
        {
            session.ponder(&mut self.host, &position);
        }
    }

    fn restart(&mut self) -> Reply {
        self.accept(Vec::new(), true)?;
        self.settings.new_game();
        self.host.new_game();
        Ok(Some("OK".into()))
    }

    fn with_stone(&self, text: &str, is_ours: bool) -> Fallible<Vec<Stone>> {
        Ok([&self.stones[..], &[Stone { point: read_point(text)?, is_ours }]].concat())
    }

    fn accept(&mut self, stones: Vec<Stone>, is_our_turn: bool) -> Fallible<()> {
        self.position(&stones)?;
        (self.stones, self.is_our_turn) = (stones, is_our_turn);
        Ok(())
    }

    fn play(&mut self, text: &str) -> Reply {
        self.accept(self.with_stone(text, true)?, false)?;
        Ok(Some(text.into()))
    }

    fn take_back(&mut self, text: &str) -> Reply {
        let point = read_point(text)?;
        let mut stones = self.stones.clone();
        let index = stones.iter().rposition(|stone| stone.point == point).ok_or("there is no stone there")?;
        let Stone { is_ours, .. } = stones.remove(index);
        self.accept(stones, is_ours)?;
        Ok(Some("OK".into()))
    }

    /// With captures the stones are moves in order. Otherwise their order means nothing, and we are
    /// White if the opponent has more.
    fn position(&self, stones: &[Stone]) -> Fallible<Position<AnyBoard>> {
        if !self.is_started {
            return Err("START must come first".into());
        }
        let mut board = self.host.variant().start().clone();
        let move_at = |board: &AnyBoard, point| {
            board.move_at(point).ok_or_else(|| format!("{} is off the board", gomocup_text(point)))
        };
        if gomocup_rule(self.host.variant()).is_none() {
            let mut position = Position::new(board);
            for (number, &Stone { point, .. }) in (1..).zip(stones) {
                let wrong = |cause| MoveListError::new(number, &gomocup_text(point), cause);
                position.play_text(move_at(position.board(), point)?.as_str()).map_err(wrong)?;
            }
            return Ok(position);
        }
        let ours = stones.iter().filter(|stone| stone.is_ours).count();
        let us = if 2 * ours < stones.len() { Player::Second } else { Player::First };
        let mut changes = std::collections::BTreeMap::new();
        for &Stone { point, is_ours } in stones {
            move_at(&board, point)?;
            if changes.insert(point, Some(if is_ours { us } else { us.opponent() })).is_some() {
                return Err(format!("{} is occupied", gomocup_text(point)).into());
            }
        }
        board.set_up(&changes.into_iter().collect::<Vec<_>>(), us)?;
        Ok(Position::new(board))
    }

    /// The best point for us among `stones` and the result that it promises, in a `share`th of a move's time.
    fn think(
        &mut self,
        session: &mut Session<'_>,
        stones: &[Stone],
        share: u32,
        lines: usize,
    ) -> Fallible<(Point, f64)> {
        let started = Instant::now();
        if let Some(refusal) = &self.settings.refusal {
            return Err(refusal.as_str().into());
        }
        let position = &self.position(stones)?;
        let board = position.board();
        let limits = self.host.limits(self.settings.limits());
        let time = limits.move_time(board.next_player()).map(|time| time / share);
        let limits = Limits { time, clocks: None, ..limits };
        let shows_detail = self.settings.shows_detail || lines > 1;
        let mut describe = |analysis: &Analysis<AnyMove>| messages(board, analysis);
        let report = shows_detail.then_some::<Report<'_>>(&mut describe);
        let search = Search { position, limits, lines, meaning, is_open_ended: false, report };
        let analysis = session.search(self.host.engine(), search)?;
        if let Some(text) = describe(&analysis).filter(|_| shows_detail) {
            session.say(text)?;
        }
        self.settings.charge(started.elapsed());
        // The protocol has no resignation.
        let best = analysis.best_move().or_else(|| board.valid_moves().first().copied());
        let point = best.and_then(|mv| board.point_of(mv)).ok_or("there is no move")?;
        Ok((point, analysis.expected().unwrap_or(0.5)))
    }

    fn answer(&mut self, session: &mut Session<'_>, stones: Vec<Stone>, lines: usize) -> Reply {
        self.accept(stones, true)?;
        let (point, _) = self.think(session, &self.stones.clone(), 1, lines)?;
        self.stones.push(Stone { point, is_ours: true });
        self.is_our_turn = false;
        Ok(Some(gomocup_text(point)))
    }
}

/// A `MESSAGE` for each line, with its moves as a person reads them.
fn messages(board: &AnyBoard, analysis: &Analysis<AnyMove>) -> Option<String> {
    let Statistics { depth, nodes, .. } = analysis.statistics;
    let describe = |Line { moves, value, expected, .. }: &Line<AnyMove>| {
        let moves = board.format_line(moves).join(" ");
        format!("MESSAGE depth {depth} nodes {nodes} eval {value} winrate {expected:.3} pv {moves}")
    };
    analysis.lines.iter().map(describe).reduce(|text, line| text + "\n" + &line)
}

fn meaning(line: &str) -> Meaning {
    match split_word(line).0.to_ascii_uppercase().as_str() {
        "YXSTOP" => Meaning::Stop,
        "END" => Meaning::Quit,
        "BEGIN" | "TURN" | "BOARD" | "SWAP2BOARD" | "YXNBEST" => Meaning::NextSearch,
        _ => Meaning::Other,
    }
}

fn read_point(text: &str) -> Fallible<Point> {
    Ok(gomocup_point(text).ok_or_else(|| format!("`{text}` is not x,y"))?)
}

/// The lines up to `DONE`. A wrong block is read to its end too, so that it gets one answer.
fn read_block(session: &mut Session<'_>) -> Fallible<Vec<String>> {
    let mut lines = Some(Vec::new());
    loop {
        match session.next() {
            Input::Line(line) if line.trim().eq_ignore_ascii_case("DONE") => {
                return Ok(lines.ok_or("the block is too long")?);
            }
            Input::Line(line) if line.trim().is_empty() => {}
            Input::Line(line) => {
                lines.iter_mut().for_each(|lines| lines.push(excerpt(&line)));
                lines = lines.filter(|lines| lines.len() <= MAX_BLOCK_LINES);
            }
            Input::TooLong => lines = None,
            Input::End => return Err("the block has no DONE".into()),
        }
    }
}

fn read_board(session: &mut Session<'_>) -> Fallible<Vec<Stone>> {
    let read_stone = |line: &String| match line
        .rsplit_once(',')
        .map(|(point, owner)| (gomocup_point(point), owner.trim()))
    {
        Some((Some(point), owner @ ("1" | "2"))) => Ok(Stone { point, is_ours: owner == "1" }),
        Some((Some(_), "3")) => Err("continuous games are not supported".into()),
        _ => Err(format!("`{line}` is not x,y,1 or x,y,2").into()),
    };
    read_block(session)?.iter().map(read_stone).collect()
}
