//! Files as servers, editors and other engines write them.

use std::fs;

use gamebench_core::host::StoneBoard;
use gamebench_records::{Record, RecordedGame, score_text};

use crate::{assert_refused, moves, open, reopened, setting};

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/data/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn score(game: &RecordedGame) -> String {
    score_text(&game.board().scoring(None).unwrap())
}

#[test]
fn the_game_decides_what_a_record_without_its_own_mark_is() {
    let marked = String::from_utf8(file("renju-marked-as-go.sgf")).unwrap();
    for (text, note) in [
        (marked.clone(), "is marked GM[1], which means Go, but is read as gomoku"),
        (marked.replace("GM[1]", ""), "has no GM"),
        (marked.replace("GM[1]", "GM[4]RU[Swap2]"), "RU[Swap2] is unknown, so rules=renju applies"),
        (marked.replace("GM[1]SZ[15]", "RU[Japanese]KM[6.5]"), "RU[Japanese] is unknown"),
    ] {
        let game = open("gomoku:rules=renju", &text);
        assert_eq!(game.history().move_names(), ["h8", "i9", "i7"]);
        assert!(game.notes.join("; ").contains(note), "{:?}", game.notes);
        assert_eq!(reopened(&game).variant.spec(), game.variant.spec());
    }
    assert_eq!(setting(&open("gomoku", "(;GM[4]RU[Soosyrv-8];B[hh])"), "rules"), "renju");
    assert_refused("gomoku", open("go", "D4").save().text, "a record of go, not one of gomoku");
}

#[test]
fn a_record_marked_as_go_may_be_of_the_game_in_hand_unless_more_says_go() {
    let may_be_of =
        |game, text: &str| Record::parse(text.as_bytes()).unwrap().may_be_of(&open(game, "h8").variant);
    let marked = String::from_utf8(file("renju-marked-as-go.sgf")).unwrap();
    for same in ["GM[1]", "", "GM[1]KM[0.00]HA[0]"] {
        assert!(may_be_of("gomoku:rules=renju", &marked.replace("GM[1]", same)), "{same}");
    }
    for other in ["GM[1]KM[6.5]", "HA[2]", "RU[Japanese]", "GM[2]"] {
        assert!(!may_be_of("gomoku:rules=renju", &marked.replace("GM[1]", other)), "{other}");
    }
    assert!(!may_be_of("gomoku:rules=renju,size=19", &marked) && !may_be_of("go:size=15", &marked));
}

#[test]
fn a_joined_list_is_a_record_too() {
    assert_eq!(moves("gomoku:rules=renju", "h8i9j8i8i7\n"), "h8 i9 j8 i8 i7");
    assert_refused("gomoku:rules=renju", "h8i9\nj8h8", "line 2: move 4 (h8): the point is occupied");
}

#[test]
fn the_first_semicolon_or_bracket_may_be_missing() {
    for name in ["go-no-semicolon.sgf", "go-no-bracket.sgf"] {
        assert_eq!(moves("go", file(name)), "R16 D17");
        assert_eq!(moves("go", [b"Round 1\r\n", &file(name)[..]].concat()), "R16 D17");
    }
    let text = String::from_utf8(file("go-no-bracket-variation.sgf")).unwrap();
    for text in [&text[..], &text[1..], text.trim().strip_suffix(')').unwrap(), &format!("Game: {text}")] {
        let game = open("go", text);
        assert_eq!((setting(&game, "size"), game.history().move_names().join(" ")), ("9", "E5 C7 G3".into()));
        assert_eq!(game.save().text, "(;GM[1]SZ[9]\n;B[ee];W[cc]\n(;B[gg])\n(;B[cg]))\n");
    }
    assert_eq!(moves("go", "(SZ[9];B[ee](W[cc])(W[dd]))"), "E5 C7");
}

#[test]
fn a_file_that_is_cut_short_after_its_main_line_opens_with_a_note() {
    for text in ["(;B[aa](;W[bb])(;W[cc]", "(;B[aa](;W[bb])(;W[cc];C[and"] {
        let game = open("go", text);
        assert!(game.notes[0].contains("cut short"));
        assert_eq!(game.save().text, "(;B[aa]\n(;W[bb])\n(;W[cc]))\n");
    }
}

#[test]
fn an_encoding_that_moves_the_end_of_a_value_must_be_named() {
    // The second byte of these characters is that of `]`.
    let endings: [&[u8]; 3] = [b"(;PB[\x83]];B[aa])", b"(;C[\x83]x;y];B[bb])", b"(;C[\x83]:)];B[bb])"];
    for bytes in endings.map(Vec::from).into_iter().chain([file("go-shift-jis.sgf")]) {
        assert_refused("go", &bytes, "name that in CA, as in CA[Shift_JIS]");
        let named = [b"(;CA[Shift_JIS]", &bytes[2..]].concat();
        let saved = open("go", named).save().text;
        assert!(saved.starts_with("(;CA[UTF-8]") && saved.contains(['ゾ', '江']), "{saved}");
    }
    assert!(open("go", b"(;PW[Ren\xe9])").notes[0].contains("Latin-1"));
}

#[test]
fn a_format_that_we_lack_is_named() {
    let xml = "<database>\n<games><game id=\"1\"><move>h8 i9 j8</move></game></games>\n</database>";
    for (text, name) in [
        (format!("<?xml version=\"1.0\"?>\n{xml}"), "XML, such as RenjuNet's"),
        (format!("Round 1\n{xml}"), "XML"),
        ("\\HS\n\\[GAMEBLACKNAME=a\\]\n\\HE".into(), ".gib"),
        ("{\"moves\": []}".into(), "JSON"),
    ] {
        assert_refused("gomoku:rules=renju", text, name);
    }
}

#[test]
fn go_is_played_and_counted_under_the_rules_of_its_record() {
    for (name, expected) in [("go-aga-handicap.sgf", "B+7.5"), ("go-katago-rules.sgf", "B+2")] {
        let game = open("go", file(name));
        assert_eq!((score(&game), score(&reopened(&game))), (expected.into(), expected.into()), "{name}");
    }
    for (name, count) in [("go-aga-repetition.sgf", 4), ("go-nz-suicide.sgf", 8)] {
        let game = open("go", file(name));
        assert_eq!((game.position().moves().len(), &game.notes[..]), (count, &[][..]), "{name}");
    }
}

#[test]
fn a_komi_of_nothing_from_fox_is_the_usual_one_in_an_even_game() {
    let text = String::from_utf8(file("go-fox-komi.sgf")).unwrap();
    let game = open("go", &text);
    assert_eq!(score(&game), "B+2.5");
    assert!(game.notes[0].contains("Fox writes KM[0]"));
    for (game, text, komi) in [
        ("go", text.replace("Japanese", "Chinese"), "7.5"),
        ("go", text.replace("HA[0]", "HA[1]"), "0"),
        ("go", text.replace("AP[foxwq]", ""), "0"),
        ("go:komi=0", text.clone(), "0"),
    ] {
        let game = open(game, text);
        assert_eq!((setting(&game, "komi"), setting(&reopened(&game), "komi")), (komi, komi));
    }
}

#[test]
fn a_forfeit_in_psq_opens() {
    let game = open("gomoku", file("renju-forfeit.psq"));
    assert_eq!(game.history().move_names(), ["h8", "i7"]);
    assert_eq!(game.notes, ["line 4: move 3 (h8): the point is occupied, so no stone is played"]);
    assert!(game.save().text.ends_with(";B[hh];W[ii];B[hh]XT[10])\n"));
}

#[test]
fn a_record_can_be_cut_before_a_move() {
    let mut record = Record::parse(b"(;SZ[9]RE[B+R];B[ee];B[cc];W[kk])").unwrap();
    record.truncate(1);
    let game = record.open(&gamebench_go::game(), &Default::default()).unwrap();
    assert_eq!((game.history().move_names(), game.result()), (vec!["E5".to_owned()], None));
    assert_eq!(gamebench_core::Board::next_player(game.board()), gamebench_core::Player::First);
}
