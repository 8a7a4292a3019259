//! Alpha-beta on Connect Four, beside the crate `minimax`.

mod side_by_side;

use gamebench_connect4::Connect4;
use gamebench_core::{Board, Player, Position, Value};

const OPENINGS: [&str; 6] = ["start", "44", "3452", "1772", "445326", "24631754"];

/// The `columns` heuristic, without the state that `minimax` has no hook for.
#[inline(always)]
fn columns(board: &Connect4) -> Value {
    let worth = |stones: u64| -> Value {
        let in_column = |column: u32| 0b11_1111 << (7 * column);
        let pair = |column| (stones & (in_column(column) | in_column(6 - column))).count_ones() << column;
        10 * (0..4).map(pair).sum::<u32>() as Value
    };
    worth(board.stones(Player::First)) - worth(board.stones(Player::Second))
}

fn main() {
    let boards = OPENINGS.map(|moves| *Position::parse(Connect4::new(), moves).expect("legal moves").board());
    // A closure marked like this is compiled into the search, for the best instruction set.
    side_by_side::compare_alpha_beta(
        "connect4, threats",
        &boards,
        #[inline(always)]
        |board: &Connect4| board.heuristic_value(),
        16,
    );
    side_by_side::compare_alpha_beta(
        "connect4, columns",
        &boards,
        #[inline(always)]
        |board: &Connect4| columns(board),
        18,
    );
}
