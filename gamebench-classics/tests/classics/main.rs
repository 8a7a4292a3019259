//! Tests of the classic games.

mod contract;
mod corpus;
mod dice;
mod endings;
mod open_spiel;
mod positions;
mod rules;

use gamebench_classics::hex::Hex;
use gamebench_core::{Notation, Position};

fn hex(size: u8) -> Hex {
    Hex::new(size, true).unwrap()
}

fn after<B: Notation>(start: B, moves: &str) -> B {
    Position::parse(start, moves).unwrap().board().clone()
}

fn fen<B: Notation + Default>(text: &str) -> B {
    B::default().parse_position(text).unwrap()
}

/// The legal moves, sorted.
fn moves<B: Notation>(board: &B) -> String {
    let mut names = Vec::from_iter(board.valid_moves().into_iter().map(|mv| board.format_move(mv)));
    names.sort();
    names.join(" ")
}
