//! Positions as text.

use gamebench_connect4::{Connect4, Custom, Largest, Size, Standard};
use gamebench_core::{Board, Notation, Rng};

use crate::position;

#[test]
fn a_position_is_its_rows_and_the_side_to_move() {
    assert_eq!(position("4453").format_position().unwrap(), "7/7/7/7/3y3/2yrr2 r");
    for text in ["fen 7/7/7/7/3y3/2yrr2 r", "fen 7/7/7/7/...O.../..OXX.. X", "fen 7/7/7/7/3y3/3r3 moves 53"] {
        assert_eq!(position(text), position("4453"), "{text}");
    }
}

#[test]
fn every_position_of_a_game_comes_back() {
    fn check(size: impl Size) {
        let (start, mut rng) = (Connect4::with_size(size), Rng::with_seed(1));
        for _ in 0..100 {
            let mut board = start;
            while !board.is_end_position() {
                board.do_move(rng.choice(board.valid_moves()).unwrap());
                let read = start.parse_position(&board.format_position().unwrap()).unwrap();
                assert_eq!(
                    (read.key(), read.next_player(), read.winner()),
                    (board.key(), board.next_player(), board.winner())
                );
            }
        }
    }
    check(Standard);
    check(Custom::new(4, 4).unwrap());
    check(Largest);
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("7/7/7/7/7 r", "needs 6 rows"),
        ("7/7/7/7/7/8 r", "row 6 from the top does not have 7"),
        ("7/7/7/7/7/é6 r", "'é' is no piece"),
        ("7/7/7/7/r6/7 y", "an empty cell below it"),
        ("7/7/7/7/7/y6 r", "as many stones as Yellow"),
        ("7/7/7/7/7/rr5 r", "as many stones as Yellow"),
        ("7/7/7/7/7/r6 r", "the side to move is y"),
        ("7/7/7/7/yyy4/rrrr2y r", "after a four in a row"),
        ("7/7/7/7/yyry3/rrrr2y y", "after a four in a row"),
    ] {
        let error = Connect4::new().parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
