//! `play` without a terminal, which also tests the game state that the browser shares.

use std::io::Write;
use std::path::Path;

use crate::program::{Ran, command, finish};

const PEOPLE: [&str; 2] = ["--second", "person"];

impl Ran {
    #[track_caller]
    fn ends_with(&self, ending: &str) {
        assert!(self.out.trim_end().ends_with(ending), "{}{}", self.out, self.err);
        assert_eq!(self.code, Some(0), "{}", self.err);
    }
}

/// `|` in `input` separates its lines.
fn play_in(folder: &Path, game: &str, args: &[&str], input: &str) -> Ran {
    let mut child = command(&["play", game]).args(args).current_dir(folder).spawn().unwrap();
    // A program that refuses its arguments reads nothing.
    let _ = child.stdin.take().unwrap().write_all(input.replace('|', "\n").as_bytes());
    finish(child)
}

fn play(game: &str, args: &[&str], input: &str) -> Ran {
    play_in(Path::new("."), game, args, input)
}

#[test]
fn a_whole_game_is_read_as_people_save_it() {
    let played = play("connect4", &PEOPLE, "\u{feff}4\r|5\r|\r| 4 \r|5\r|4\r|5\r|4");
    played.ends_with("Red wins! (four in a row)");
}

#[test]
fn a_refused_line_is_named_and_changes_nothing() {
    let played = play("gomoku", &PEOPLE, "J9|j9|redo|dead J9|time 9|white grand|J10|moves");
    assert_eq!((played.code, played.out.lines().last()), (Some(2), Some("J9 J10")));
    for cause in
        ["line 2: cannot play j9", "line 3: there is nothing to redo", "line 6: unknown player", "5 lines"]
    {
        assert!(played.err.contains(cause), "{}", played.err);
    }
}

#[test]
fn undo_and_redo_take_the_engines_reply_along() {
    let args = ["4545", "--second", "alphabeta:depth=2"];
    play("connect4", &args, "4|undo|moves").ends_with("4 5 4 5");
    play("connect4", &args, "4|undo|undo|redo|redo|moves").ends_with("4 5 4 5 4 4");
    play("connect4", &args, "4|undo|hint|redo|back|back|moves").ends_with("4 5 4 5 4 4");
}

#[test]
fn a_move_in_the_history_makes_a_variation() {
    let played = |more: &str| play("connect4", &PEOPLE, &format!("1|2|3|4|goto 1|7|{more}|moves"));
    played("forward").ends_with("\n1 7");
    for back_again in ["variation", "main", "undo", "back|2"] {
        played(back_again).ends_with("\n1 2 3 4");
    }
    played("variation|variation").ends_with("\n1 7");
    played("undo|redo").ends_with("\n1 7");
    played("promote|variation|main").ends_with("\n1 7");
}

#[test]
fn a_move_after_an_undo_takes_the_old_ones_place_and_keeps_it() {
    let played = |more: &str| play("connect4", &PEOPLE, &format!("1|2|3|undo|undo|{more}|moves"));
    played("7|main").ends_with("\n1 7");
    played("7|variation").ends_with("\n1 2 3");
    played("2").ends_with("\n1 2");
    played("2|6|main").ends_with("\n1 2 6");
    played("7|undo").ends_with("\n1");
}

#[test]
fn undo_in_the_history_goes_back_from_the_position_shown() {
    let played = play("connect4", &PEOPLE, "1|2|3|4|goto 2|undo|moves");
    assert!(played.out.contains("Reviewing move 1 of 4"), "{}", played.out);
    played.ends_with("\n1 2 3 4");
}

#[test]
fn an_earlier_game_is_reopened_as_it_was_left() {
    play("connect4", &PEOPLE, "1|2|back|3|4|new|5|reopen 1|moves").ends_with("\n1 3 4");
    play("connect4", &PEOPLE, "1|2|3|undo|new|reopen 1|moves").ends_with("\n1 2");
    play("connect4", &PEOPLE, "1|2|3|undo|new|reopen 1|redo|moves").ends_with("\n1 2 3");
    play("go:size=9,handicap=2", &PEOPLE, "E5|back|A1|B1|new|reopen 1|undo|undo|forward|moves")
        .ends_with("E5");
    play("connect4", &PEOPLE, "1|new|forget 1|games").ends_with("There are no earlier games.");
}

#[test]
fn a_record_names_only_an_engine_that_made_all_of_a_sides_moves() {
    let args = ["--second", "beginner"];
    assert!(play("connect4", &args, "4|4|moves").out.contains("engine (beginner)"));
    assert!(!play("connect4", &args, "4|second person|4|1|moves").out.contains("engine (beginner)"));
}

#[test]
fn a_review_names_the_move_that_lost() {
    let played = play("connect4", &["4451326", "--second", "person", "--time", "0.3s"], "mistakes");
    assert!(played.out.contains("4. Yellow 1? better was"), "{}", played.out);
    assert!(!played.out.contains("6. Yellow"), "{}", played.out);
}

#[test]
fn a_records_text_cannot_command_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;GM[1]SZ[5]PB[a\x1b[2Jb];B[cc]C[c\x1b[2Jd])").unwrap();
    let played = play_in(folder.path(), "go", &PEOPLE, "open game.sgf|info|moves");
    assert!(played.out.contains("Black: a [2Jb\nc [2Jd") && !played.out.contains('\x1b'), "{}", played.out);
}

#[test]
fn the_winner_opens_a_rematch_where_the_rules_allow_it() {
    play("gomoku", &PEOPLE, "resign|new").ends_with("White to move");
    play("gomoku", &PEOPLE, "resign|new|resign|new").ends_with("Black to move");
    play("gomoku:rules=renju", &PEOPLE, "resign|new").ends_with("Black to move");
    play("connect4", &PEOPLE, "resign|new").ends_with("Red to move");
}

#[test]
fn records_keep_the_opener_a_resignation_and_resumed_play() {
    let folder = tempfile::tempdir().unwrap();
    for (game, input, ending) in [
        ("gomoku", "resign|new|J9|J10|J11", "Black to move"),
        ("connect4:width=8", "8|resign", "Red wins! (Yellow resigned)"),
        ("go:size=9,handicap=2", "E5|pass|pass|resume|pass|A1|resign", "White wins! (Black resigned)"),
    ] {
        let saved = play_in(folder.path(), game, &PEOPLE, &format!("{input}|save! game"));
        saved.ends_with(&format!("{ending}\nSaved game."));
        let opened = play_in(folder.path(), "go", &PEOPLE, "open game");
        let (_, position) = opened.out.split_once("Opened").unwrap().1.split_once('\n').unwrap();
        assert!(position.ends_with(&format!("{ending}\n")), "{position}");
        assert!(saved.out.ends_with(&format!("{position}Saved game.\n")), "{position}");
    }
}

#[test]
fn saving_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let played = play_in(folder.path(), "connect4", &PEOPLE, "1|save|2|save|save connect4-1.txt");
    assert!(played.err.contains("connect4-1.txt: the file exists"), "{}", played.err);
    for (file, moves) in [("connect4-1.txt", "\n1"), ("connect4-2.txt", "\n1 2")] {
        play_in(folder.path(), "connect4", &["--file", file, "--second", "person"], "moves").ends_with(moves);
    }
}

#[test]
fn a_renju_record_marked_as_go_stays_in_a_game_of_renju() {
    let folder = tempfile::tempdir().unwrap();
    for (komi, moves) in [("", "h8 i9"), ("KM[6.5]", "go:size=15")] {
        std::fs::write(folder.path().join("game.sgf"), format!("(;GM[1]SZ[15]{komi};B[hh];W[ig])")).unwrap();
        let played = play_in(folder.path(), "gomoku:rules=renju", &PEOPLE, "open game.sgf|moves");
        let is_renju = format!("{}{}", played.out, played.err).contains("is read as gomoku");
        assert!(is_renju == komi.is_empty() && played.out.contains(moves), "{}{}", played.out, played.err);
    }
}

#[test]
fn every_strength_takes_a_win_and_engines_finish_a_game() {
    for strength in ["beginner", "easy", "medium", "hard", "full"] {
        let played = play("connect4", &["121212", "--first", strength, "--time", "10s"], "");
        played.ends_with("Red wins! (four in a row)");
    }
    let played = play("connect4", &["--first", "beginner", "--second", "random"], "");
    let last = played.out.lines().last().unwrap();
    assert!(last.contains("wins!") || last.starts_with("Draw"), "{last}");
}

#[test]
fn a_wrong_player_is_refused_before_play() {
    let played = play("connect4", &["--first", "nobody"], "");
    assert_eq!((played.code, &*played.out), (Some(2), ""));
    assert!(played.err.contains("nobody"), "{}", played.err);
}

#[test]
fn the_dice_are_rolled_for_both_players_and_undo_gives_no_second_try() {
    let tries = "roll|moves|undo|".repeat(8);
    let ran = play("pig", &PEOPLE, &tries);
    let rolls = Vec::from_iter(ran.out.lines().filter(|line| line.starts_with("roll ")));
    assert!(rolls.len() == 8 && rolls.iter().all(|roll| *roll == rolls[0]), "{}", ran.out);

    let ran = play("pig", &["roll", "6", "--second", "person"], "back|6|go|moves");
    assert!(ran.out.contains("to roll\nThe dice wait for `go`.") && ran.err.contains("a roll is due"));
    assert!(ran.out.trim_end().ends_with("roll 6"), "{}", ran.out);

    for game in ["pig:goal=20", "einstein"] {
        let ran = play(game, &["--first", "easy", "--second", "beginner"], "");
        assert!(
            ran.code == Some(0) && ran.out.contains("\nrolled ") && ran.out.contains(" wins!"),
            "{}",
            ran.out
        );
    }
}
