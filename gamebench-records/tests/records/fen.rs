//! Games that start from a position.

use gamebench_core::{Board, Notation, Position};
use gamebench_records::RecordedGame;

use crate::{assert_refused, imported, open, play};

#[test]
fn a_game_from_a_position_comes_back_as_a_list_and_as_sgf() {
    for (name, fen, moves, variation) in [
        ("connect4", "7/7/7/7/7/3r3 y", "4 5", "1"),
        ("gomoku:size=7", "7/7/2XOO2/3X3/7/7/7 b 3 1", "C5 A0", "G6"),
        ("gomoku:size=5,rules=freestyle", "5/5/2X2/5/5 b", "a1 b1", "e5"),
        ("go:size=5", "1XO2/X1XO1/1XO2/5/4X w B4 1 0 0", "A1 pass", "E5"),
        ("go:size=9,handicap=2", "9/9/9/9/9/9/9/9/9 b - 0 0 0", "A1", "E5"),
    ] {
        let list = format!("fen {fen} moves {moves}");
        let opened = open(name, format!("A study\n{list}\n"));
        let position = Position::parse(opened.variant.start().clone(), &list).unwrap();
        let with_header = open(name, format!("[FEN \"{fen}\"]\n\n{moves}"));
        for mut game in [RecordedGame::new(opened.variant.clone(), position.clone()), opened, with_header] {
            assert!(game.to_text().ends_with(&format!("\nfen {fen} moves\n{moves}\n")), "{}", game.to_text());
            let mut texts = vec![game.to_text(), game.save().text];
            game.go_to(game.tree().root()).unwrap();
            play(&mut game, variation);
            texts.extend([game.save().text, imported(&texts[0]).to_sgf(), imported(&texts[1]).to_text()]);
            for text in texts {
                let again = imported(&text);
                assert_eq!(again.history().start().format_position().unwrap(), fen, "{text}");
                assert_eq!(again.board().format_position(), position.board().format_position(), "{text}");
                assert_eq!(
                    (again.variant.spec(), again.board().key()),
                    (game.variant.spec(), position.board().key())
                );
            }
        }
    }
}

#[test]
fn other_programs_see_the_stones_and_only_the_rest_is_private() {
    let saved = |name, fen| open(name, format!("fen {fen}")).save().text;
    assert!(saved("gomoku:size=5", "X4/5/5/5/5 w 0 0").ends_with("]AB[aa]PL[W])\n"));
    assert!(saved("gomoku:size=5", "X4/5/5/5/5 w 2 0").ends_with("]AB[aa]PL[W]XP[X4/5/5/5/5 w 2 0])\n"));
}

#[test]
fn a_wrong_position_is_named_with_its_line() {
    assert_refused("connect4", "Study\nfen 7/7 r\nmoves 4", "line 2: fen `7/7 r`: the board needs 6 rows");
    assert_refused("connect4", "fen 7/7/7/7/7/7 r\nmoves 4\n9", "line 3: move 2 (9)");
    assert_refused("gomoku", "(;GM[4]XP[5/5 b])", "line 1: the start position: the board needs 19 rows");
}
