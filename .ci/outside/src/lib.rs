//! Timed searches for JavaScript to call. Each returns its number of nodes.
#![cfg(target_arch = "wasm32")]

use std::time::Duration;

use gamebench_connect4::Connect4;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Mcts, Position, Solver};
use gamebench_go::{Go, Settings};
use gamebench_gomoku::Gomoku;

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
