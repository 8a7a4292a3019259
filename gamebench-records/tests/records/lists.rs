//! Move lists and pente.org's text.

use gamebench_records::{MAX_BYTES, Record};

use crate::{assert_refused, moves, open, setting, utf16};

#[test]
fn a_list_reads_the_same_however_it_is_saved() {
    for file in [
        "J9 K10 J10",
        "J9K10J10",
        "Round 3\nj9k10 j10\n",
        "J9 K10 J10\n[Result \"*\"]",
        "```csv\nJ9,K10,J10\n```\n",
        "\u{feff}j9,k10,j10,\r\n",
        "J9\rK10\r\rJ10\r\x1a",
        "1. J9 K10\n2. J10 1-0",
        "Club final, round 3\n==========\n\nJ9;K10;J10",
        "move\n\"J9\"\n\"K10\"\n\"J10\"\n",
        "# a comment\nJ9 {the centre} K10\n# K11 was better\nJ10 resign",
        "Our games\n[Event \"Final\"]\n\n1. J9 K10 2. J10 *",
    ] {
        assert_eq!(moves("gomoku", file), "J9 K10 J10", "{file:?}");
        assert_eq!(moves("gomoku", utf16(file.trim_start_matches('\u{feff}'))), "J9 K10 J10", "{file:?}");
    }
    assert_eq!(moves("connect4", "Game 1\n4453\n"), "4 4 5 3");
    assert_eq!(moves("go", "pass\nD4 W+R"), "pass D4");
    assert_eq!(moves("go", "D4 resign"), "D4 resign");
    assert_eq!(moves("go", "start"), "");
}

#[test]
fn a_title_is_reported_and_a_typo_is_no_title() {
    assert_eq!(open("gomoku", "\nMy game\nJ9").notes, ["line 2 is read as a title: My game"]);
    assert_refused("gomoku", "K1O\nJ9", "line 1: move 1 (K1O)");
    assert_refused("gomoku", "Opening J9\nK10", "line 1: move 1 (Opening)");
    assert_refused("connect4", "Moves 4 4 5\n3", "line 1");
    assert_refused("gomoku", "no moves at all", "line 1: move 1 (no)");
}

#[test]
fn a_wrong_move_is_named_with_its_line_number_and_cause() {
    assert_refused("gomoku", "Title\n1. J9 K10\n\n2. J9", "line 4: move 3 (J9): the point is occupied");
    assert_refused("connect4", "4\n4\n53\n", "line 3: move 3 (53): ambiguous");
    assert_refused("gomoku", "J9\n{ K10", "line 2: a `{` comment is not closed");
}

const PENTE: &str = "[Game \"Pente\"]\r\n[Site \"Pente.org\"]\r\n[Player 1 Name \"Ann\"]\r\n[Result \"0-1\"]\r\n\r\n\
                     1. K10 L10 2.\r\nH7 M10 0-1\r\n";

#[test]
fn pente_org_text_brings_its_rules_and_keeps_its_points_under_others() {
    let game = open("gomoku", PENTE);
    assert_eq!((setting(&game, "rules"), game.players()[0].as_deref()), ("pente", Some("Ann")));
    assert_eq!(game.history().move_names(), ["K10", "L10", "H7", "M10"]);
    assert_eq!(moves("gomoku:rules=freestyle", PENTE), "j10 k10 h7 l10");
    assert_eq!(moves("gomoku", PENTE.to_uppercase()), "K10 L10 H7 M10");
    assert_eq!(
        open("gomoku", PENTE.repeat(2)).notes,
        ["the file holds several games, and this is the first"]
    );
    assert_refused("gomoku", PENTE.replace("H7", "I7"), "line 7: move 3 (I7)");
    assert_refused("gomoku", PENTE.replacen("Pente", "Keryo-Pente", 1), "rules=keryo-pente");
    assert_refused("go", PENTE, "a pente.org record, not one of go");
}

#[test]
fn limits_and_other_files_are_refused_by_name() {
    assert_refused("go", "pass ".repeat(10_001), "more than 10000 moves");
    assert_refused("connect4", "4".repeat(2 << 20), "more than 1048576 bytes of moves");
    assert_refused("go", "[a \"\"]\n".repeat(100_001), "more than 100000 lines");
    assert_refused("go", b"\x89PNG\r\n\x1a\n\0\0", "no text file");
    assert_refused("go", " \n", "the file holds no moves");
    assert_refused("go", "[Gamebench \"2\"]\n", "format version 2 is unknown");
    let endless = Record::read(std::io::repeat(b' ')).unwrap_err();
    assert!(endless.to_string().contains(&format!("{MAX_BYTES} bytes")));
}
