//! Plain minimax, which the engines must agree with.

use std::collections::HashMap;

use gamebench_core::rules::WIN;
use gamebench_core::{Board, Player, Value};

use crate::maze::{Maze, Room};

fn best_of<B: Board>(board: &B, mut value_after: impl FnMut(&B) -> Value) -> Value {
    let values = board.valid_moves().into_iter().map(|mv| {
        let mut child = board.clone();
        child.do_move(mv);
        value_after(&child)
    });
    if board.next_player() == Player::First { values.max() } else { values.min() }.unwrap()
}

/// The value for `First` at a fixed depth, `ply` plies from the root.
pub fn minimax(board: &impl Board, depth: u32, ply: Value) -> Value {
    if board.is_end_position() {
        board.winner().map_or(0, |winner| winner.sign() * (WIN - ply))
    } else if depth == 0 {
        board.heuristic_value()
    } else {
        best_of(board, |child| minimax(child, depth - 1, ply + 1))
    }
}

/// The value of `mv` for its player, with `depth` counting that move.
pub fn move_value<B: Board>(board: &B, mv: B::Move, depth: u32) -> Value {
    let mut child = board.clone();
    child.do_move(mv);
    board.next_player().sign() * minimax(&child, depth - 1, 1)
}

/// The final score for the side to move.
pub fn score(board: &Maze) -> Value {
    fn for_first(board: &Maze, known: &mut HashMap<Room, Value>) -> Value {
        if let Some(&score) = known.get(&board.room()) {
            return score;
        }
        let score = if board.is_end_position() {
            board.final_score()
        } else {
            best_of(board, |child| for_first(child, known))
        };
        known.insert(board.room(), score);
        score
    }
    board.next_player().sign() * for_first(board, &mut HashMap::new())
}

/// Whether `moves` can be played one after another.
pub fn is_legal_line(board: &Maze, moves: &[u32]) -> bool {
    let mut board = board.clone();
    moves.iter().all(|&mv| {
        let is_legal = board.is_valid_move(mv);
        board.do_move(mv);
        is_legal
    })
}
