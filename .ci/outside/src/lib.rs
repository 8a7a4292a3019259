//! Searches for JavaScript to call. The timed ones return their number of nodes.

use std::time::Duration;

use gamebench_connect4::Connect4;
use gamebench_core::rules::Planes;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Mcts, Position, Solver};
use gamebench_go::{Go, Settings};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};
use gamebench_learn::Network;

fn search<B: Board>(mut engine: impl Engine<B>, board: &B, milliseconds: u32) -> u32 {
    let limits = Limits::time(Duration::from_millis(milliseconds.into()));
    let analysis = engine.search(board, limits).expect("the game goes on");
    assert!(analysis.best_move().is_some_and(|mv| board.is_valid_move(mv)));
    analysis.statistics.nodes as u32
}

#[unsafe(no_mangle)]
extern "C" fn search_connect4(milliseconds: u32) -> u32 {
    search(AlphaBeta::new(), &Connect4::new(), milliseconds)
}

#[unsafe(no_mangle)]
extern "C" fn search_connect4_exactly(milliseconds: u32) -> u32 {
    search(Solver::new(), &Connect4::new(), milliseconds)
}

#[unsafe(no_mangle)]
extern "C" fn search_gomoku(milliseconds: u32) -> u32 {
    let position = Position::parse(Gomoku::default(), "K10 K11").expect("legal moves");
    search(AlphaBeta::new(), position.board(), milliseconds)
}

#[unsafe(no_mangle)]
extern "C" fn search_go(milliseconds: u32) -> u32 {
    let board = Go::new(Settings { width: 9, height: 9, ..Settings::default() }).expect("9x9 exists");
    search(Mcts::new(), &board, milliseconds)
}

fn answer<B: Board>(mut engine: impl Engine<B>, board: &B, nodes: u64) -> String {
    let analysis = engine.search(board, Limits::nodes(nodes)).expect("the game goes on");
    format!("{:?} {:?} {}", analysis.lines[0].moves, analysis.value(), analysis.statistics.nodes)
}

/// A hash of what the code that uses vectors answers, which every processor must agree on.
#[unsafe(no_mangle)]
pub extern "C" fn fingerprint() -> i32 {
    let connect4 = *Position::parse(Connect4::new(), "226744515337").expect("legal moves").board();
    let bytes = include_bytes!("../../gamebench/gamebench-connect4/networks/connect4.safetensors");
    let network = Network::from_bytes(bytes, "connect4", connect4.layout()).expect("it is for this game");
    let gomoku = Position::parse(Gomoku::default(), "K10 K11").expect("legal moves");
    let go = Go::new(Settings { width: 9, height: 9, ..Settings::default() }).expect("9x9 exists");
    let answers = [
        answer(AlphaBeta::with_heuristic(network.heuristic()), &connect4, 500),
        answer(Solver::new(), &connect4, 50_000),
        answer(Mcts::new(), &connect4, 1_000),
        answer(AlphaBeta::with_heuristic(Patterns::new(RuleSet::Captures)), gomoku.board(), 500),
        answer(Mcts::new(), &go, 200),
    ];
    answers.concat().bytes().fold(0, |hash: i32, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}
