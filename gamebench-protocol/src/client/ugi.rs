//! The runner's end of UGI.

use std::fmt::Write;
use std::time::Duration;

use gamebench_core::engines::{Line, Statistics};
use gamebench_core::host::{AnyMove, OptionError, Options};
use gamebench_core::rules::{MAX_HEURISTIC, MAX_PLY, WIN};
use gamebench_core::{
    Analysis, AnyBoard, Board, Choice, EngineError, Limits, Notation, Player, Position, Request, Variant,
};

use super::{Answer, Dialect, Link, illegal, milliseconds, require_usual_start, time_allowed};
use crate::vocabulary::{UGI_GAME_OPTION, excerpt, split_word};

/// The `cp` at which another engine's odds of winning are taken to be e to 1.
const CENTIPAWN_SCALE: i32 = 200;

const MAX_OPTIONS: usize = 1_000;

pub struct Ugi {
    start: AnyBoard,
    /// The engine's `MultiPV` option if it has one, and its value.
    multi_pv: Option<usize>,
}

impl Ugi {
    pub fn greet(link: &mut Link, variant: &Variant, settings: &Options) -> Result<Self, EngineError> {
        link.ask("ugi");
        let mut names = Vec::new();
        read_until(link, "ugiok", |word, rest| {
            let name = rest.strip_prefix("name ").and_then(|rest| rest.split(" type ").next());
            names.extend(name.filter(|_| word == "option" && names.len() < MAX_OPTIONS).map(excerpt));
        })?;
        let find = |key: &str| names.iter().find(|name| name.eq_ignore_ascii_case(key));
        if find(UGI_GAME_OPTION).is_some() {
            link.tell(&format!("setoption name {UGI_GAME_OPTION} value {}", variant.spec()));
        }
        for (key, value) in settings.iter() {
            let unknown = || OptionError::unknown("option of the program", key, &names).to_string();
            let name = find(key).ok_or_else(|| EngineError::Unsupported(unknown()))?;
            link.tell(&format!("setoption name {name} value {value}"));
        }
        link.ask("isready");
        let mut refusal = None;
        read_until(link, "readyok", |_, rest| {
            refusal = rest.strip_prefix("string error: ").map(excerpt).or(refusal.take())
        })?;
        refusal.map_or(Ok(()), |cause| Err(EngineError::Unsupported(cause)))?;
        Ok(Self { start: variant.start().clone(), multi_pv: find("MultiPV").map(|_| 1) })
    }
}

impl Dialect for Ugi {
    fn new_game(&mut self, link: &mut Link) -> Result<(), EngineError> {
        link.tell("uginewgame");
        synchronise(link)
    }

    fn choose(
        &mut self,
        link: &mut Link,
        position: &Position<AnyBoard>,
        mut request: Request<'_, AnyMove>,
    ) -> Answer {
        require_usual_start(position, &self.start, "UGI")?;
        if let Some(lines) = self.multi_pv.as_mut().filter(|lines| **lines != request.lines) {
            *lines = request.lines;
            link.tell(&format!("setoption name MultiPV value {lines}"));
        }
        let moves = if position.moves().is_empty() { "" } else { " moves " };
        link.tell(&format!("position startpos{moves}{}", position.move_names().join(" ")));
        synchronise(link)?;
        let board = position.board();
        let player = board.next_player();
        link.ask_to_think(
            &go_command(&request.limits, player),
            time_allowed(&request.limits, player),
            Some("stop"),
        );
        let mut analysis = Analysis::bare(Choice::Resign);
        let rest = read_until(link, "bestmove", |word, rest| {
            if word == "info"
                && read_info(rest, board, request.lines, &mut analysis)
                && let Some(progress) = &mut request.progress
            {
                progress(&analysis);
            }
        })?;
        analysis.choice = match split_word(&rest).0 {
            "" => return Err(link.unexpected("bestmove")),
            "resign" => Choice::Resign,
            written => Choice::Play(board.read_move(written).map_err(|cause| illegal(written, cause))?),
        };
        // Lines from before the engine changed its mind are not about its move.
        if let Choice::Play(mv) = analysis.choice
            && analysis.lines.first().is_some_and(|line| line.moves.first() != Some(&mv))
        {
            analysis.lines.clear();
        }
        Ok(analysis)
    }
}

fn synchronise(link: &mut Link) -> Result<(), EngineError> {
    link.ask("isready");
    read_until(link, "readyok", |_, _| {}).map(drop)
}

/// Returns what follows the word `last`. The protocol's other lines go to `hear`.
fn read_until(link: &mut Link, last: &str, mut hear: impl FnMut(&str, &str)) -> Result<String, EngineError> {
    loop {
        let line = link.line()?;
        match split_word(&line) {
            (word, rest) if word == last => return Ok(rest.into()),
            (word @ ("id" | "option" | "info"), rest) => hear(word, rest),
            _ => link.skip(&line)?,
        }
    }
}

fn go_command(limits: &Limits, player: Player) -> String {
    let mut command = String::from("go");
    let mut add = |key: &str, value: Option<u128>| value.map(|value| write!(command, " {key} {value}"));
    match (limits.time, limits.clocks) {
        (None, Some([first, second])) => {
            add("p1time", Some(milliseconds(first.remaining)));
            add("p2time", Some(milliseconds(second.remaining)));
            add("p1inc", Some(first.increment.as_millis()));
            add("p2inc", Some(second.increment.as_millis()))
        }
        _ => add("movetime", limits.move_time(player).map(milliseconds)),
    };
    add("depth", limits.depth.map(u128::from));
    add("nodes", limits.nodes.map(u128::from));
    if limits.is_unlimited() { "go infinite".into() } else { command }
}

/// Takes in an `info` line, and says whether it gave a line of play. What is unreadable is left out.
fn read_info(text: &str, board: &AnyBoard, most_lines: usize, analysis: &mut Analysis<AnyMove>) -> bool {
    let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "string").collect();
    let after = |key: &str| words.iter().position(|&word| word == key).map_or(&[][..], |at| &words[at + 1..]);
    let number = |key: &str| after(key).first()?.parse::<i64>().ok();
    let count = |key: &str| u64::try_from(number(key)?).ok();
    let known = analysis.statistics;
    analysis.statistics = Statistics {
        depth: count("depth").and_then(|depth| depth.try_into().ok()).unwrap_or(known.depth),
        nodes: count("nodes").unwrap_or(known.nodes),
        elapsed: count("time").map_or(known.elapsed, Duration::from_millis),
        ..known
    };
    let within = |number: i64, most: i32| number.clamp((-most).into(), most.into()) as i32;
    let win_in = number("mate").filter(|&plies| plies != 0).map(|plies| within(plies, MAX_PLY as i32));
    let proven = win_in.map(|plies| plies.signum() * WIN - plies);
    let Some(value) = proven.or(number("cp").map(|value| within(value, MAX_HEURISTIC))) else { return false };
    let mut board = board.clone();
    let play = |word: &&str| board.read_move(word).ok().inspect(|&mv| board.do_move(mv));
    let moves: Vec<AnyMove> = after("pv").iter().take(MAX_PLY).map_while(play).collect();
    let rank = count("multipv").unwrap_or(1).saturating_sub(1) as usize;
    if moves.is_empty() || rank > analysis.lines.len() || rank >= most_lines.max(1) {
        return false;
    }
    if rank == 0 {
        analysis.choice = Choice::Play(moves[0]);
    }
    analysis.lines.truncate(rank);
    analysis.lines.push(Line::estimated(moves, value, CENTIPAWN_SCALE));
    true
}
