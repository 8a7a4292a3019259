//! The brain's end of Gomocup's protocol.

mod settings;

use std::time::Instant;

use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::rules::MoveListError;
use gamebench_core::{Analysis, AnyBoard, Board, Limits, Notation, Player, Position, Rng, Value};

use self::settings::Settings;
use super::session::{Meaning, Search};
use super::{AUTHOR, Host, NAME, ServeError, Session, VERSION};
use crate::lines::{Input, too_long};
use crate::vocabulary::{GOMOCUP_EXTENSION, excerpt, gomocup_point, gomocup_rule, gomocup_text, split_word};

/// More than any game has moves, captures included.
const MAX_BLOCK_LINES: usize = 2_000;
/// The random openings among which Swap2's first three stones are chosen.
const SWAP2_CANDIDATES: u32 = 8;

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
}

pub fn serve(mut host: Host, session: &mut Session<'_>) -> Result<(), ServeError> {
    if host.options().get("rules").is_none() {
        host.set_options(host.options_with(&[("rules", "freestyle")]))?;
    }
    let mut brain = Brain { host, settings: Settings::default(), stones: Vec::new(), is_started: false };
    loop {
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
            "" | "YXSTOP" => Ok(None),
            "INFO" => {
                brain.settings.hear(&mut brain.host, rest);
                Ok(None)
            }
            "ABOUT" => Ok(Some(format!(
                "name=\"{NAME}\", version=\"{VERSION}\", author=\"{AUTHOR}\", {GOMOCUP_EXTENSION}"
            ))),
            "START" => brain.start(&format!("{rest},{rest}")),
            "RECTSTART" => brain.start(rest),
            "RESTART" => brain.restart(),
            "BEGIN" => brain.answer(session, brain.stones.clone()),
            "TURN" => brain.with_stone(rest, false).and_then(|stones| brain.answer(session, stones)),
            "BOARD" => read_board(session).and_then(|stones| brain.answer(session, stones)),
            "YXBOARD" => read_board(session).and_then(|stones| brain.accept(stones, None)),
            "PLAY" => brain.with_stone(rest, true).and_then(|stones| brain.accept(stones, Some(rest))),
            "TAKEBACK" => brain.take_back(rest),
            "SWAP2BOARD" => read_block(session).and_then(|lines| brain.swap2(session, &lines)),
            "YXSHOWFORBID" => brain.forbidden_points(),
            _ => Ok(Some(format!("UNKNOWN {}", excerpt(&line)))),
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

    fn restart(&mut self) -> Reply {
        self.position(&[])?;
        self.stones.clear();
        self.settings.new_game();
        self.host.new_game();
        Ok(Some("OK".into()))
    }

    fn with_stone(&self, text: &str, is_ours: bool) -> Fallible<Vec<Stone>> {
        Ok([&self.stones[..], &[Stone { point: read_point(text)?, is_ours }]].concat())
    }

    fn accept(&mut self, stones: Vec<Stone>, reply: Option<&str>) -> Reply {
        self.position(&stones)?;
        self.stones = stones;
        Ok(reply.map(String::from))
    }

    fn take_back(&mut self, text: &str) -> Reply {
        let point = read_point(text)?;
        let mut stones = self.stones.clone();
        stones
            .remove(stones.iter().rposition(|stone| stone.point == point).ok_or("there is no stone there")?);
        self.accept(stones, Some("OK"))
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

    fn think(&mut self, session: &mut Session<'_>, stones: &[Stone], share: u32) -> Fallible<(Point, Value)> {
        let started = Instant::now();
        if let Some(refusal) = &self.settings.refusal {
            return Err(refusal.as_str().into());
        }
        let position = &self.position(stones)?;
        let board = position.board();
        let limits = self.host.limits(self.settings.limits());
        let time = limits.move_time(board.next_player()).map(|time| time / share);
        let limits = Limits { time, clocks: None, ..limits };
        let search = Search { position, limits, lines: 1, meaning, report: None };
        let analysis: Analysis<AnyMove> = session.search(self.host.engine(), &search)?;
        self.settings.charge(started.elapsed());
        // The protocol has no resignation.
        let best = analysis.best_move().or_else(|| board.valid_moves().first().copied());
        let point = best.and_then(|mv| board.point_of(mv)).ok_or("there is no move")?;
        Ok((point, analysis.value().unwrap_or(0)))
    }

    fn answer(&mut self, session: &mut Session<'_>, stones: Vec<Stone>) -> Reply {
        self.accept(stones, None)?;
        let (point, _) = self.think(session, &self.stones.clone(), 1)?;
        self.stones.push(Stone { point, is_ours: true });
        Ok(Some(gomocup_text(point)))
    }

    /// White is to move after three or five stones, and we keep that side unless it stands worse.
    fn swap2(&mut self, session: &mut Session<'_>, lines: &[String]) -> Reply {
        let points: Vec<Point> = lines.iter().map(|line| read_point(line)).collect::<Fallible<_>>()?;
        match points.len() {
            0 => self.balanced_opening(session),
            3 | 5 => {
                let (point, value) = self.think(session, &as_white(&points), 1)?;
                Ok(Some(if value < 0 { "SWAP".into() } else { gomocup_text(point) }))
            }
            _ => Err("SWAP2BOARD has 0, 3 or 5 stones".into()),
        }
    }

    fn balanced_opening(&mut self, session: &mut Session<'_>) -> Reply {
        let (width, height) = self.host.variant().start().dimensions();
        let mut rng = Rng::with_seed(self.host.games_played());
        let mut points: Vec<_> =
            (1..height - 1).flat_map(|y| (1..width - 1).map(move |x| Point { x, y })).collect();
        let mut best = (Value::MAX, String::new());
        for _ in 0..SWAP2_CANDIDATES {
            rng.shuffle(&mut points);
            let opening = points.get(..3).ok_or("the board is too small")?;
            let (_, value) = self.think(session, &as_white(opening), SWAP2_CANDIDATES)?;
            best = best
                .min((value.abs(), opening.iter().copied().map(gomocup_text).collect::<Vec<_>>().join(" ")));
        }
        Ok(Some(best.1))
    }

    fn forbidden_points(&self) -> Reply {
        let position = self.position(&self.stones)?;
        let board = position.board();
        let is_forbidden = |&point: &Point| {
            board.stone_at(point).is_none()
                && board.move_at(point).is_some_and(|mv| board.refusal(mv).is_some())
        };
        let points =
            gamebench_records::points(board).filter(|_| !board.is_end_position()).filter(is_forbidden);
        Ok(Some(format!(
            "FORBID {}.",
            points.map(|Point { x, y }| format!("{x:02}{y:02}")).collect::<String>()
        )))
    }
}

fn as_white(points: &[Point]) -> Vec<Stone> {
    points.iter().enumerate().map(|(index, &point)| Stone { point, is_ours: index % 2 == 1 }).collect()
}

fn meaning(line: &str) -> Meaning {
    match split_word(line).0.to_ascii_uppercase().as_str() {
        "YXSTOP" => Meaning::Stop,
        "END" => Meaning::Quit,
        "BEGIN" | "TURN" | "BOARD" | "SWAP2BOARD" => Meaning::NextSearch,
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
