//! The runner's end of UGI and UCI.

use std::fmt::Write;
use std::time::Duration;

use gamebench_core::engines::{Line, Statistics};
use gamebench_core::host::{AnyMove, OptionError, Options};
use gamebench_core::rules::{MAX_HEURISTIC, MAX_PLY, WIN};
use gamebench_core::{
    Analysis, AnyBoard, Board, Choice, EngineError, Limits, Notation, Player, Position, Request, Variant,
};

use super::{Answer, Dialect, Link, cannot_set_up, has_usual_start, illegal, milliseconds, time_allowed};
use crate::flavour::{Flavour, GAME_OPTION, VARIANT_OPTION, WDL_OPTION};
use crate::vocabulary::{excerpt, split_word};

/// The `cp` at which another engine's odds of winning are taken to be e to 1.
const CENTIPAWN_SCALE: i32 = 200;

const MAX_OPTIONS: usize = 1_000;

pub struct Ugi {
    flavour: Flavour,
    start: AnyBoard,
    /// The engine's `MultiPV` option if it has one, and its value.
    multi_pv: Option<usize>,
}

impl Ugi {
    pub fn greet(
        flavour: Flavour,
        link: &mut Link,
        variant: &Variant,
        settings: &Options,
    ) -> Result<Self, EngineError> {
        link.ask(flavour.greeting());
        let (mut names, mut games) = (Vec::new(), Vec::new());
        read_until(link, &format!("{}ok", flavour.greeting()), |word, rest| {
            let option = rest.strip_prefix("name ").filter(|_| word == "option" && names.len() < MAX_OPTIONS);
            let Some((name, kind)) = option.map(|text| text.split_once(" type ").unwrap_or((text, "")))
            else {
                return;
            };
            if name.trim().eq_ignore_ascii_case(VARIANT_OPTION) {
                games = kind.split(" var ").skip(1).map(excerpt).collect();
            }
            names.push(excerpt(name));
        })?;
        let find = |key: &str| names.iter().find(|name| name.eq_ignore_ascii_case(key));
        let set = |key: &str, value: &str| {
            find(key).map(|name| link.tell(&format!("setoption name {name} value {value}")))
        };
        let own_variant = settings.iter().find(|(key, _)| key.eq_ignore_ascii_case(VARIANT_OPTION));
        let game = &variant.spec().name;
        let offered = games.iter().find(|name| name.eq_ignore_ascii_case(game));
        if own_variant.is_none() && offered.is_none() && !games.is_empty() {
            return Err(EngineError::Unsupported(format!("the program's {VARIANT_OPTION} has no {game}")));
        }
        set(GAME_OPTION, &variant.spec().to_string());
        set(WDL_OPTION, "true");
        // The variant comes last, since it may be defined in a file that another option names.
        let others = settings.iter().filter(|&setting| Some(setting) != own_variant);
        for (key, value) in others.chain(own_variant) {
            let unknown = || OptionError::unknown("option of the program", key, &names).to_string();
            set(key, value).ok_or_else(|| EngineError::Unsupported(unknown()))?;
        }
        if own_variant.is_none() {
            set(VARIANT_OPTION, offered.unwrap_or(game));
        }
        let multi_pv = find("MultiPV").map(|_| 1);
        synchronise(link)?.map_or(Ok(()), |cause| Err(EngineError::Unsupported(cause)))?;
        Ok(Self { flavour, start: variant.start().clone(), multi_pv })
    }

    fn position_command(&self, position: &Position<AnyBoard>) -> Result<String, EngineError> {
        let start = if has_usual_start(position, &self.start) {
            "startpos".into()
        } else {
            let text = position.start().format_position();
            format!("fen {}", text.ok_or_else(|| cannot_set_up("without a text form, this game"))?)
        };
        let moves = if position.moves().is_empty() { "" } else { " moves " };
        Ok(format!("position {start}{moves}{}", position.move_names().join(" ")))
    }
}

impl Dialect for Ugi {
    fn new_game(&mut self, link: &mut Link) -> Result<(), EngineError> {
        link.tell(&format!("{}newgame", self.flavour.greeting()));
        synchronise(link).map(drop)
    }

    fn choose(
        &mut self,
        link: &mut Link,
        position: &Position<AnyBoard>,
        mut request: Request<'_, AnyMove>,
    ) -> Answer {
        let command = self.position_command(position)?;
        if let Some(lines) = self.multi_pv.as_mut().filter(|lines| **lines != request.lines) {
            *lines = request.lines;
            link.tell(&format!("setoption name MultiPV value {lines}"));
        }
        link.tell(&command);
        synchronise(link)?;
        let board = position.board();
        let player = board.next_player();
        link.ask_to_think(
            &go_command(self.flavour, &request.limits, player),
            time_allowed(&request.limits, player),
            Some("stop"),
        );
        let mut analysis = Analysis::bare(Choice::Resign);
        let rest = read_until(link, "bestmove", |word, rest| {
            if word == "info"
                && read_info(self.flavour, rest, board, request.lines, &mut analysis)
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

/// Waits until the engine is ready, and returns its last complaint.
fn synchronise(link: &mut Link) -> Result<Option<String>, EngineError> {
    link.ask("isready");
    let mut complaint = None;
    read_until(link, "readyok", |_, rest| {
        complaint = rest.strip_prefix("string error: ").map(excerpt).or(complaint.take())
    })?;
    Ok(complaint)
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

fn go_command(flavour: Flavour, limits: &Limits, player: Player) -> String {
    let mut command = String::from("go");
    let mut add = |key: &str, value: Option<u128>| value.map(|value| write!(command, " {key} {value}"));
    match (limits.time, limits.clocks) {
        (None, Some(clocks)) => {
            for (key, clock) in flavour.time_words().into_iter().zip(clocks) {
                add(key, Some(milliseconds(clock.remaining)));
            }
            for (key, clock) in flavour.increment_words().into_iter().zip(clocks) {
                add(key, Some(clock.increment.as_millis()));
            }
        }
        _ => drop(add("movetime", limits.move_time(player).map(milliseconds))),
    }
    add("depth", limits.depth.map(u128::from));
    add("nodes", limits.nodes.map(u128::from));
    if limits.is_unlimited() { "go infinite".into() } else { command }
}

/// Takes in an `info` line, and says whether it gave a line of play. What is unreadable is left out.
fn read_info(
    flavour: Flavour,
    text: &str,
    board: &AnyBoard,
    most_lines: usize,
    analysis: &mut Analysis<AnyMove>,
) -> bool {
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
    let win_in = number("mate")
        .filter(|&mate| mate != 0)
        .map(|mate| within(flavour.plies(within(mate, MAX_PLY as i32)).into(), MAX_PLY as i32));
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
    let estimated = Line::estimated(moves, value, CENTIPAWN_SCALE);
    let told = expected_from_wdl(after("wdl")).filter(|_| win_in.is_none());
    analysis.lines.push(Line { expected: told.unwrap_or(estimated.expected), ..estimated });
    true
}

/// The expected result of the shares of wins, draws and losses with which `words` begin.
fn expected_from_wdl(words: &[&str]) -> Option<f64> {
    let share = |index: usize| words.get(index)?.parse::<u32>().ok().map(f64::from);
    let (wins, draws, losses) = (share(0)?, share(1)?, share(2)?);
    Some((wins + draws / 2.0) / (wins + draws + losses)).filter(|expected| expected.is_finite())
}
