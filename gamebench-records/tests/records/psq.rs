//! `.psq`

use crate::{assert_refused, moves, open, setting};

const GAME: &str =
    "Piskvorky 15x15, 11:11, 1\r\n8,8,0\r\n1,15\r\n9,8,120\r\nA.zip\r\nB.zip\r\n-1\r\n2,Renju\r\n";

#[test]
fn points_count_from_one_and_the_league_gives_the_rules() {
    let game = open("gomoku", GAME);
    assert_eq!(game.history().move_names(), ["h8", "a1", "i8"]);
    assert_eq!((setting(&game, "size"), setting(&game, "rules")), ("15", "renju"));
    assert_eq!(game.players(), [Some("B.zip".into()), Some("A.zip".into())]);
    assert_eq!(setting(&open("gomoku:rules=standard", GAME), "rules"), "standard");
}

#[test]
fn without_a_league_it_is_freestyle() {
    let game = open("gomoku", "Piskvorky 20x20, 0:0, 0\n20,1,5\n-1\n");
    assert_eq!((setting(&game, "rules"), game.notes.len()), ("freestyle", 1));
    assert_eq!(game.history().move_names(), ["t20"]);
}

#[test]
fn separators_titles_and_blank_lines_change_nothing() {
    for file in
        [GAME.replace(',', ";"), GAME.replace("\r\n", "\n\n"), format!("Round 1\n{}", GAME.to_lowercase())]
    {
        assert_eq!(moves("gomoku", file), "h8 a1 i8");
    }
}

#[test]
fn damage_does_not_pass_for_the_end_of_the_game() {
    assert_refused("gomoku", GAME.replace("1,15", "1,l5"), "line 3: move 2 (1,l5)");
    assert_refused("gomoku", GAME.replace("9,8,", "9,B,"), "line 4: move 3");
    assert_refused("gomoku", GAME.replace("1,15", "0,15"), "move 2 (0,15): off the 15x15 board");
    assert_refused("gomoku:size=19", GAME, "the record's board is 15x15, but the game's is 19x19");
    assert_refused("gomoku", GAME.replace("Renju", "Caro"), "rules=caro");
}
