//! Games of the engine against itself.

use std::error::Error;
use std::fmt;

use gamebench_core::engines::AlphaBetaConfig;
use gamebench_core::host::Point;
use gamebench_core::{AlphaBeta, Board, Engine, EngineError, Limits, Notation, Rng, Value};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};

/// Longer games are dull draws.
const MAX_PLIES: usize = 130;
/// An opening that favours one side by more than this is mostly dropped.
const BALANCE: Value = 200;

/// A game on the rule set's board.
pub struct Record {
    pub start: Gomoku,
    /// Each move, with the search's value for its player; the opening's moves have none.
    pub moves: Vec<(Point, Option<Value>)>,
}

/// Freestyle is mostly played on 15x15, where the edge matters more.
fn start(set: RuleSet) -> Gomoku {
    let size = if set.has_captures() { 19 } else { 15 };
    Gomoku::new(gamebench_gomoku::Rules { size, ..set.into() }).expect("the size is in range")
}

impl Record {
    /// Reads what `Display` writes, such as `h8 i9:-35 g9:60`.
    pub fn parse(set: RuleSet, line: &str) -> Result<Self, Box<dyn Error>> {
        let (mut board, mut moves) = (start(set), Vec::new());
        for word in line.split_whitespace() {
            let (name, value) =
                word.split_once(':').map_or((word, None), |(name, value)| (name, Some(value)));
            let mv = board.read_move(name)?;
            board.do_move(mv);
            moves.push((mv, value.map(str::parse).transpose()?));
        }
        Ok(Self { start: start(set), moves })
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |&(mv, value): &(Point, Option<Value>)| {
            self.start.format_move(mv) + &value.map_or_else(String::new, |value| format!(":{value}"))
        };
        f.write_str(&self.moves.iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

pub fn engine(heuristic: Patterns) -> Result<impl Engine<Gomoku>, EngineError> {
    AlphaBeta::with_heuristic(heuristic).configured(AlphaBetaConfig { table_mb: 4, ..Default::default() })
}

/// A few stones scattered around one point, which may be near the edge.
fn opening(set: RuleSet, rng: &mut Rng) -> (Gomoku, Vec<(Point, Option<Value>)>) {
    let mut board = start(set);
    let (size, spread) = (board.rules().size, rng.u8(2..=4));
    let inset = if set == RuleSet::Pente { size / 2 } else { rng.u8(1..=size / 2) };
    let [x, y] = [(); 2].map(|()| rng.u8(inset..size - inset));
    let (length, mut moves) = (rng.usize(1..=9), Vec::new());
    while moves.len() < length && !board.is_end_position() {
        let [x, y] = [x, y].map(|middle| (middle + rng.u8(..=2 * spread)).wrapping_sub(spread));
        if board.try_play(Point { x, y }).is_ok() {
            moves.push((Point { x, y }, None));
        }
    }
    (board, moves)
}

pub fn play(
    engine: &mut impl Engine<Gomoku>,
    set: RuleSet,
    nodes: u64,
    rng: &mut Rng,
) -> Result<Record, EngineError> {
    let (mut board, mut moves) = loop {
        engine.new_game(0);
        let (board, moves) = opening(set, rng);
        let value =
            engine.search(&board, Limits::nodes(nodes / 4)).ok().and_then(|analysis| analysis.value());
        if value.is_some_and(|value| value.abs() <= BALANCE || rng.u8(..8) == 0) {
            break (board, moves);
        }
    };
    while !board.is_end_position() && moves.len() < MAX_PLIES {
        // A game that is decided needs no search for the quickest end.
        let is_decided =
            moves.last().and_then(|&(_, value)| value).is_some_and(|value| value.abs() >= 30_000);
        let analysis = engine.search(&board, Limits::nodes(if is_decided { nodes / 4 } else { nodes }))?;
        let Some(mv) = analysis.best_move() else { break };
        board.do_move(mv);
        moves.push((mv, analysis.value()));
    }
    Ok(Record { start: start(set), moves })
}
