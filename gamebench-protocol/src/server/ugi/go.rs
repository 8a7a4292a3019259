//! `go`, and the `info` lines of its search.

use std::time::Duration;

use gamebench_core::engines::{Clock, Line, Statistics};
use gamebench_core::host::AnyMove;
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{Analysis, AnyBoard, Board, Limits, Notation};

use super::{Fallible, NO_POSITION, Reply, Server, complaint};
use crate::flavour::Flavour;
use crate::server::host::with_margin;
use crate::server::session::{Meaning, Search, Session};
use crate::vocabulary::split_word;

/// The arguments of `go`.
#[derive(Default)]
struct Go {
    limits: Limits,
    is_infinite: bool,
    is_pondering: bool,
    /// The only moves to choose from, unless there are none.
    candidates: Vec<AnyMove>,
    unknown: Vec<String>,
}

impl Server {
    pub(super) fn go(&mut self, session: &mut Session<'_>, text: &str) -> Reply {
        let Some(position) = &self.position else {
            if text.split_whitespace().any(|word| word == "infinite" || word == "ponder") {
                session.wait(meaning);
            }
            return Err(NO_POSITION.into());
        };
        let board = position.board();
        let Go { limits, is_infinite, is_pondering, candidates, unknown } =
            Go::read(self.flavour, text, board)?;
        if !unknown.is_empty() {
            session.say(complaint(&format!("unknown argument of go, ignored: {}", unknown.join(" "))))?;
        }
        let (flavour, shows_wdl, wanted) = (self.flavour, self.shows_wdl, self.lines);
        let is_shown = |line: &&Line<AnyMove>| {
            candidates.is_empty() || line.moves.first().is_some_and(|mv| candidates.contains(mv))
        };
        let mut report = |analysis: &Analysis<AnyMove>| {
            Some(info(
                flavour,
                shows_wdl,
                analysis.statistics,
                analysis.lines.iter().filter(is_shown).take(wanted),
            ))
        };
        // The engines cannot leave a move out, so they rate them all.
        let lines = if candidates.is_empty() { wanted } else { board.valid_moves().len() };
        let limits = if is_infinite { limits } else { self.host.limits(limits) };
        let mut search = |session: &mut Session<'_>, limits, is_open_ended| {
            let search =
                Search { position, limits, lines, meaning, is_open_ended, report: Some(&mut report) };
            session.search(self.host.engine(), search)
        };
        let pondered = is_pondering.then(|| search(session, Limits::default(), true));
        let is_hit = session.stopped_by().is_some_and(|line| line.trim().eq_ignore_ascii_case("ponderhit"));
        if is_hit {
            session.note_pondering();
        }
        let analysis =
            pondered.filter(|_| !is_hit).unwrap_or_else(|| search(session, limits, is_infinite))?;

        let line = analysis.lines.iter().find(is_shown).map_or(&[][..], |line| &line.moves);
        let chosen = if candidates.is_empty() {
            analysis.best_move()
        } else {
            line.first().or(candidates.first()).copied()
        };
        // Neither protocol has a resignation.
        let best = chosen.or_else(|| board.valid_moves().first().copied()).ok_or("there is no move")?;
        let ponder = match line {
            [first, reply, ..] if self.may_ponder && *first == best => format!(" ponder {reply}"),
            _ => String::new(),
        };
        Ok(report(&analysis).map(|info| format!("{info}\nbestmove {best}{ponder}")))
    }
}

fn meaning(line: &str) -> Meaning {
    match split_word(line).0.to_ascii_lowercase().as_str() {
        "stop" | "ponderhit" => Meaning::Stop,
        "quit" => Meaning::Quit,
        "isready" => Meaning::Ping("readyok"),
        "go" => Meaning::NextSearch,
        _ => Meaning::Other,
    }
}

impl Go {
    fn read(flavour: Flavour, text: &str, board: &AnyBoard) -> Fallible<Self> {
        let mut go = Self::default();
        let mut moves_to_go = None;
        let is_uci = flavour == Flavour::Uci;
        let mut words = text.split_whitespace().peekable();
        while let Some(key) = words.next() {
            // A runner may report an overdrawn clock as negative.
            let mut number = || match words.next().and_then(|word| word.parse::<i128>().ok()) {
                Some(number) => Ok(number.clamp(0, u64::MAX.into()) as u64),
                None => Err(format!("`{key}` needs a whole number")),
            };
            let plies = |number: u64| Some(number.clamp(1, MAX_PLY as u64) as u32);
            let player = |words: [&str; 2]| words.iter().position(|&word| word == key);
            match (key, player(flavour.time_words()), player(flavour.increment_words())) {
                (_, Some(player), _) => go.clock(player).remaining = Duration::from_millis(number()?),
                (_, _, Some(player)) => go.clock(player).increment = Duration::from_millis(number()?),
                ("infinite", ..) => go.is_infinite = true,
                ("movetime", ..) => go.limits.time = Some(Duration::from_millis(number()?)),
                ("depth", ..) => go.limits.depth = plies(number()?),
                ("nodes", ..) => go.limits.nodes = Some(number()?.max(1)),
                // The engines may need one more ply to see that a position is mate.
                ("mate", ..) if is_uci => go.limits.depth = plies(number()?.saturating_mul(2)),
                ("movestogo", ..) if is_uci => moves_to_go = plies(number()?),
                ("ponder", ..) => go.is_pondering = true,
                ("searchmoves", ..) if is_uci => {
                    while let Some(mv) = words.peek().and_then(|word| board.read_move(word).ok()) {
                        go.candidates.push(mv);
                        words.next();
                    }
                }
                _ => go.unknown.push(key.into()),
            }
        }
        if let (Some(moves), Some(clocks)) = (moves_to_go, go.limits.clocks) {
            let Clock { remaining, increment } = clocks[board.next_player().index()];
            let usable = with_margin(remaining);
            let share = (usable / (moves + 1)).saturating_add(increment / 2).min(usable / 2);
            let time = Some(go.limits.time.map_or(share, |time| time.min(share)));
            go.limits = Limits { time, clocks: None, ..go.limits };
        }
        Ok(go)
    }

    fn clock(&mut self, player: usize) -> &mut Clock {
        &mut self.limits.clocks.get_or_insert_default()[player]
    }
}

fn info<'a>(
    flavour: Flavour,
    shows_wdl: bool,
    Statistics { depth, nodes, elapsed, .. }: Statistics,
    lines: impl Iterator<Item = &'a Line<AnyMove>>,
) -> String {
    let speed = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let cost = format!("info depth {depth} time {} nodes {nodes} nps {speed}", elapsed.as_millis());
    let describe = |(rank, line): (usize, &Line<AnyMove>)| {
        // The engines know the expected result, but not how much of it comes from draws.
        let wins = (line.expected * 1000.0).round() as u32;
        let wdl = if shows_wdl { format!(" wdl {wins} 0 {}", 1000 - wins.min(1000)) } else { String::new() };
        let score = match line.win_in {
            Some(plies) => format!("mate {}", flavour.mate(plies)),
            None => format!("cp {}", line.value),
        };
        let moves: Vec<_> = line.moves.iter().map(AnyMove::as_str).collect();
        format!("{cost} multipv {rank}{wdl} score {score} pv {}", moves.join(" "))
    };
    let lines: Vec<String> = (1..).zip(lines).map(describe).collect();
    if lines.is_empty() { cost } else { lines.join("\n") }
}
