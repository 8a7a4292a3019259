//! Our GTP engine.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{assert_has, talk};

/// Each command of `dialogue` must get the response beside it.
#[track_caller]
fn check(dialogue: &[(&str, &str)]) {
    let script: String = dialogue.iter().map(|(command, _)| format!("{command}\n")).collect();
    let said = talk(Protocol::Gtp, "go:letters=a-s", "mcts", Limits::nodes(50), &script);
    let responses = said.split_terminator("\n\n").map(str::trim_end);
    assert_eq!(dialogue.iter().map(|&(command, _)| command).zip(responses).collect::<Vec<_>>(), dialogue);
}

#[test]
fn ids_comments_and_unknown_commands() {
    check(&[
        ("# hello\n\n7 protocol_version # which?", "=7 2"),
        ("known_command\tundo\r", "= true"),
        ("known_command fly", "= false"),
        ("8 fly", "?8 unknown command"),
        ("boardsize 26", "? unacceptable size"),
        ("komi much", "? syntax error"),
        ("play green a1", "? syntax error"),
        ("quit", "="),
    ]);
}

#[test]
fn either_colour_plays_at_any_time_and_undo_crosses_every_break() {
    check(&[
        ("boardsize 3", "="),
        ("play B a1", "="),
        ("play white A2", "="),
        ("play w b1", "="),
        ("play b a1", "? illegal move"),
        ("play b d1", "? illegal move"),
        ("play b pass", "="),
        ("play w PASS", "="),
        ("play w c3", "="),
        ("komi 0", "="),
        ("showboard", "= \n   A B C\n 3 . . O\n 2 O . .\n 1 . O ."),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("undo", "="),
        ("showboard", "= \n   A B C\n 3 . . .\n 2 O . .\n 1 X . ."),
        ("clear_board", "="),
        ("undo", "? cannot undo"),
    ]);
}

#[test]
fn handicaps() {
    check(&[
        ("fixed_handicap 1", "? invalid number of stones"),
        ("fixed_handicap 10", "? invalid number of stones"),
        ("fixed_handicap 3", "= D16 Q16 D4"),
        ("undo", "? cannot undo"),
        ("place_free_handicap 2", "? board not empty"),
        ("clear_board", "="),
        ("set_free_handicap a1 a1", "? bad vertex list"),
        ("set_free_handicap a1 pass", "? bad vertex list"),
        ("set_free_handicap a1 t19", "="),
        ("play w t19", "? illegal move"),
        ("boardsize 5", "="),
        ("place_free_handicap 2", "= C3 D2"),
    ]);
}

#[test]
fn a_loaded_game_is_scored_with_its_dead_stones() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a game.sgf");
    std::fs::write(&path, "(;SZ[7]KM[0.5]AB[da:dg]AW[ea:eg][bd];B[];W[];B[aa])").unwrap();
    check(&[
        (&format!("loadsgf {} 3", path.display()), "="),
        ("final_status_list dead", "= B4"),
        ("final_status_list seki", "="),
        ("final_score", "= B+7.5"),
        (
            "loadsgf missing.sgf",
            &format!("? cannot load file: {}", std::fs::File::open("missing.sgf").unwrap_err()),
        ),
        ("kgs-rules chinese", "="),
        ("final_score", "= B+6.5"),
    ]);
}

#[test]
fn every_kind_of_clock_ends_a_search() {
    for clock in [
        "time_settings 1 0 0",
        "time_settings 0 1 25",
        "time_settings 9000 0 0\ntime_left w 0 0",
        "kgs-time_settings byoyomi 9000 0.05 3\ntime_left w 0.05 3",
        "gamebench-limits 10 0 0",
    ] {
        let script = format!("boardsize 9\n{clock}\ngenmove w\nprintsgf\n");
        assert_has(
            talk(Protocol::Gtp, "go", "mcts:resign-below=0", Limits::nodes(u64::MAX), &script),
            "\n;W[",
        );
    }
}
