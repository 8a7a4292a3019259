//! Reading SGF.

use gamebench_core::host::StoneBoard;
use gamebench_core::{Board, Player};
use gamebench_records::stones;

use crate::{assert_refused, moves, open, setting, utf16};

#[test]
fn the_first_games_main_line_is_found_in_any_wrapping() {
    let game = "(;SZ[9]C[a \\] (;B[aa\\])];B[ee](;W[cc])(;W[dd]))(;B[aa])";
    for file in [game.into(), format!("\u{feff}{game}"), format!("From: (me); see below\r\n{game}\nbye")] {
        assert_eq!(moves("go", file), "E5 C7");
    }
    assert_eq!(moves("go", utf16(game)), "E5 C7");
    assert_eq!(moves("go", "(\n;\nSiZe[ 9 ]Black[ee ]\n;\nWhite[cc])"), "E5 C7");
}

#[test]
fn a_backslash_byte_in_a_name_swallows_no_move() {
    let game = open("go", b"(;CA[Shift_JIS]PB[\x8f\x5c];B[pd];W[dp])");
    assert_eq!((game.players()[0].as_deref(), game.history().move_names().len()), (Some("十"), 2));
    assert_refused("go", b"(;\nPB[\x8f\x5c];B[pd];W[dp])", "line 2: the text is not UTF-8");
    assert_eq!(open("go", b"(;PW[Ren\xe9])").players()[1].as_deref(), Some("René"));
    // An editor saved it again as UTF-8, and left the label.
    assert_eq!(moves("go", "(;CA[GB2312]PB[十];B[pd])"), "Q16");
}

#[test]
fn tt_is_a_pass_up_to_19_lines() {
    assert_eq!(moves("go", "(;B[tt];W[aa];B[])"), "pass A19 pass");
    assert_eq!(moves("go", "(;SZ[21];B[tt])"), "U2");
}

#[test]
fn play_resumes_after_two_passes_and_a_colour_may_move_twice() {
    let game = open("go", "(;SZ[9];B[ee];W[];B[];W[cc];W[dd])");
    assert_eq!(game.history().move_names(), ["E5", "pass", "pass", "C7", "D6"]);
    assert!(!game.board().is_end_position());
}

#[test]
fn komi_and_rules_are_read_as_servers_write_them() {
    for (written, komi) in
        [("375", "7.5"), ("650", "6.5"), ("3.75", "7.5"), ("5,5", "5.5"), ("-2", "-2"), ("", "6.5")]
    {
        assert_eq!(setting(&open("go", format!("(;HA[0]KM[{written}])")), "komi"), komi);
    }
    for (written, rules, notes) in [
        ("AGA", "aga", 0),
        ("NZ", "nz", 0),
        ("Korean", "japanese", 1),
        ("chinese", "chinese", 0),
        ("Martian", "japanese", 1),
    ] {
        let game = open("go", format!("(;HA[1]RU[{written}])"));
        assert_eq!((setting(&game, "rules"), game.notes.len()), (rules, notes));
    }
    let given = open("go:komi=1,rules=japanese", "(;SZ[13]KM[many]RU[AGA])");
    assert_eq!((setting(&given, "size"), setting(&given, "komi"), given.notes.len()), ("13", "1", 0));
    assert_refused("go", "(;KM[many])", "komi=many");
}

#[test]
fn stones_are_set_up() {
    for (file, count, next) in [
        ("(;AB[aa]AB[bb][cc:dd]AW[pp])", 7, Player::First),
        ("(;HA[2]AB[dd][pp])", 2, Player::Second),
        ("(;HA[4];W[jj])", 5, Player::First),
        ("(;HA[2];B[jj];B[kk])", 2, Player::Second),
        ("(;B[aa];AE[aa]AW[bb]PL[B])", 1, Player::First),
    ] {
        let game = open("go", file);
        let board = game.board();
        assert_eq!((stones(board).count(), board.next_player()), (count, next), "{file}");
    }
}

#[test]
fn gomoku_has_its_rules_and_its_opener() {
    let game = open("gomoku", "(;FF[4]GM[4]RU[1]SZ[15];W[hh];B[ao])");
    assert_eq!((setting(&game, "rules"), setting(&game, "opens")), ("standard", "white"));
    assert_eq!(game.history().move_names(), ["h8", "a1"]);
    assert_refused("go", "(;GM[4];B[hh])", "a record of SGF's game GM[4], not one of go");
    assert_refused("connect4", "(;B[hh])", "GM[1], not one of connect4");
}

#[test]
fn what_is_wrong_is_named() {
    for (file, message) in [
        ("(;SZ[9];B[aa]\n;W[kk])", "line 2: move 2 (W[kk]): off the 9x9 board"),
        ("(;B[aa];W[Q16])", "move 2 (W[Q16])"),
        ("(;SZ[9]AB[pp])", "the stones set up: off the 9x9 board"),
        ("(;B[aa];W[bb]", "no closing `)`"),
        ("(;B[aa]\n;C[", "line 2: a `[` is not closed"),
        ("(;b[aa])", "capitals"),
        ("(;GM[3])", "GM[3]"),
        ("(;SZ[900])", "SZ[900]"),
        ("(;B[aa]W)", "a property is a name with [values]"),
        ("(;AB[a])", "cannot read AB[a]"),
    ] {
        assert_refused("go", file, message);
    }
}

#[test]
fn nesting_breaks_and_nodes_have_limits() {
    assert_refused("go", format!("(;SZ[2]{})", ";B[]".repeat(9_000)), "may have 2048 set-ups");
    let options = String::from_iter((0..100_000).map(|key| format!("k{key}=1,")));
    assert_refused("go", format!("(;XG[go:{options}])"), "more than 256 options");
    let nested = |depth| "(;C[]".repeat(depth) + &")".repeat(depth);
    assert_eq!(moves("go", nested(10_000)), "");
    assert_refused("go", nested(500_000), "more than 10000 nodes");
    assert_eq!(moves("go", format!("(;B[aa](;W[bb]){})", nested(500_000))), "A19 B18");
    assert_refused("go", format!("(;B[aa](;W[bb])({}))", ";".repeat(1_000_001)), "more than 1000000 nodes");
    assert_refused("go", format!("(;AB{})", "[aa:ZZ]".repeat(20_000)), "off the 19x19 board");
}

#[test]
fn a_handicap_written_as_moves_is_paid_for_like_one_that_is_set_up() {
    let points = |handicap: &str| {
        let game = open("go", format!("(;SZ[9]RU[Chinese]KM[0.5]HA[3]{handicap};W[ee];B[ed])"));
        game.board().scoring(Some(&[])).unwrap().points
    };
    assert_eq!(points("AB[cc][gg][cg]"), [4.0, 4.5]);
    assert_eq!(points(";B[cc];B[gg];B[cg]"), [4.0, 4.5]);
}
