//! Counts move sequences, to check a game's rules against known numbers.

use crate::EngineError;
use crate::rules::{Board, MAX_PLY};

/// The number of move sequences of length `depth` from `board`. A finished game has no children.
///
/// # Errors
///
/// If `depth` is beyond [`MAX_PLY`].
pub fn perft<B: Board>(board: &B, depth: u32) -> Result<u64, EngineError> {
    if depth as usize > MAX_PLY {
        return Err(EngineError::Unsupported(format!("depth {depth} is beyond the limit of {MAX_PLY}")));
    }
    Ok(if depth == 0 { 1 } else { count(&mut board.clone(), depth) })
}

fn count<B: Board>(board: &mut B, depth: u32) -> u64 {
    if depth == 1 || board.is_end_position() {
        return count_moves(board);
    }
    let mut total = 0;
    for &mv in &board.valid_moves() {
        board.do_move(mv);
        total += if depth == 2 { count_moves(board) } else { count(board, depth - 1) };
        board.undo_move(mv);
    }
    total
}

#[inline(always)]
fn count_moves<B: Board>(board: &B) -> u64 {
    if board.is_end_position() { 0 } else { board.valid_moves().len() as u64 }
}
