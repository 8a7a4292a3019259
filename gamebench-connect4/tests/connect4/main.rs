//! Connect Four against a plain statement of its rules, known counts and known scores.

mod corpus;
mod fen;
mod rules;
mod scores;

use gamebench_connect4::{Column, Connect4, Size};
use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::Order;
use gamebench_core::{Board, Position, Rng};

fn position(moves: &str) -> Connect4 {
    *Position::parse(Connect4::new(), moves).unwrap().board()
}

/// An unfinished position after up to `plies` random moves that, where possible, do not lose at once.
fn random_position<S: Size>(size: S, plies: u32, rng: &mut Rng) -> Connect4<S> {
    let mut board = Connect4::with_size(size);
    for _ in 0..plies {
        let mut moves: Vec<Column> = Vec::new();
        search_moves(&GameGuide, &board, Order::BestFirst, &mut moves);
        moves.retain(|&mv| !after(&board, mv).is_end_position());
        let Some(mv) = rng.choice(moves) else { break };
        board.do_move(mv);
    }
    board
}

fn after<S: Size>(board: &Connect4<S>, mv: Column) -> Connect4<S> {
    let mut next = *board;
    next.do_move(mv);
    next
}
