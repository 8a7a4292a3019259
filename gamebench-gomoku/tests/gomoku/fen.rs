//! Positions as text.

use gamebench_core::{Board, Notation, Player};
use gamebench_gomoku::{Gomoku, RuleSet};

use crate::{after, random_game, sized};

#[test]
fn a_position_is_its_rows_the_side_to_move_and_the_pairs() {
    let text = |set, moves| after(sized(set, 7), moves).format_position().unwrap();
    assert_eq!(text(RuleSet::Renju, "d4 a7 g1"), "O6/7/7/3X3/7/7/6X w");
    assert_eq!(
        text(RuleSet::Captures, "fen 7/7/2XOO2/3X3/7/7/7 b 1 0 moves C5"),
        "7/7/2X2X1/3X3/7/7/7 w 2 0"
    );
    assert_eq!(text(RuleSet::Pente, "fen w6/7/7/...b.../7/7/7 W"), "O6/7/7/3X3/7/7/7 w 0 0");
    let won = after(sized(RuleSet::Captures, 7), "fen 7/7/2XOO2/7/7/7/7 b 4 0 moves C5");
    assert_eq!(won.parse_position(&won.format_position().unwrap()).unwrap().winner(), Some(Player::First));
}

#[test]
fn every_position_of_a_game_comes_back() {
    for set in RuleSet::ALL {
        for (seed, size) in (0..8).zip([5, 7, 11, 20].into_iter().cycle()) {
            random_game(sized(set, size), seed, |board| {
                assert_eq!(&board.parse_position(&board.format_position().unwrap()).unwrap(), board);
            });
        }
    }
}

#[test]
fn an_impossible_position_is_refused_with_its_cause() {
    for (set, text, cause) in [
        (RuleSet::Renju, "5/5/5/5 b", "needs 5 rows"),
        (RuleSet::Renju, "5/5/5/5/X5 b", "row 5 from the top"),
        (RuleSet::Renju, "5/5/5/5/5", "side to move"),
        (RuleSet::Renju, "5/5/5/5/5 b 1 0", "no captures"),
        (RuleSet::Renju, "5/5/5/5/5 b c3", "and then `moves`"),
        (RuleSet::Captures, "5/5/5/5/5 b 5 5", "so many pairs"),
        (RuleSet::Captures, "5/5/5/5/5 b 0 200", "so many pairs"),
    ] {
        let error = Gomoku::new(sized(set, 5)).unwrap().parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
