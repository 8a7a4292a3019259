//! A record keeps what happened, and a typed list keeps to the rules.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Appearance, Board, Player};
use gamebench_records::{History, RecordedGame, stones};

use crate::{assert_refused, open, reopened};

/// Opens `file`, whose only note must be `note`, and checks that every way to keep the game keeps the foul.
#[track_caller]
fn open_with_foul(game: &str, file: &str, note: &str) -> RecordedGame {
    let opened = open(game, file);
    assert!(matches!(&opened.notes[..], [only] if only.contains(note)), "{:?}", opened.notes);
    let state = |board: &gamebench_core::AnyBoard| {
        (stones(board).collect::<Vec<_>>(), board.next_player(), board.look().counters)
    };
    let rebuilt = RecordedGame::from_history(opened.variant.clone(), opened.history());
    let replayed = History::replay(opened.variant.start().clone(), &opened.history().steps()).unwrap();
    for board in [reopened(&opened).board(), reopened(&rebuilt).board(), replayed.board()] {
        assert_eq!(state(board), state(opened.board()));
    }
    opened
}

fn captures(game: &RecordedGame) -> [u32; 2] {
    let board = game.board().downcast::<gamebench_go::Go>().unwrap().board();
    Player::BOTH.map(|player| board.captures(player))
}

#[test]
fn a_retaken_ko_captures() {
    for rules in ["Japanese", "Chinese", "AGA"] {
        let file = format!("(;SZ[5]RU[{rules}]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[bb];B[ee])");
        let game = open_with_foul("go", &file, "move 2 (B4): ko");
        assert_eq!(game.history().move_names(), ["C4", "B4", "E1"]);
        assert_eq!((game.board().stone_at(Point { x: 2, y: 1 }), captures(&game)), (None, [1, 1]));
        let mut history = game.history().clone();
        assert!(history.undo() && history.undo());
        assert_eq!(history.move_names(), ["C4"]);
        assert_eq!(history.board().stone_at(Point { x: 2, y: 1 }), Some(Player::First));
    }
}

#[test]
fn a_suicide_takes_its_own_stones_off() {
    let game = open_with_foul("go", "(;SZ[5]AB[aa]AW[ca][ab][bb];B[ba];W[cc])", "move 1 (B5): suicide");
    assert_eq!((stones(game.board()).count(), captures(&game)), (4, [0, 2]));
}

#[test]
fn a_foul_in_renju_stands() {
    let file = "(;GM[4]RU[Renju];B[hh];W[aa];B[ih];W[ac];B[ji];W[ae];B[jj];W[ag];B[jh])";
    let game = open_with_foul("gomoku", file, "move 9 (j8): a double three is forbidden");
    assert_eq!((stones(game.board()).count(), game.board().next_player()), (9, Player::Second));
    assert_refused(
        "gomoku:rules=renju",
        game.history().move_names().join(" "),
        "move 9 (j8): a double three",
    );
}

#[test]
fn a_forbidden_move_makes_its_captures() {
    let file = "(;GM[4]RU[captures]SZ[9]AB[dd][ga]AW[cd][fd][eb][ec]AB[ea];B[ed])";
    let game = open_with_foul("gomoku", file, "moving into a capture is forbidden");
    assert_eq!(game.board().look().counters[0].values, [1, 0]);
}

#[test]
fn a_pass_or_a_second_move_in_a_row_hands_the_turn_over() {
    for pass in ["W[]", "W[tt]"] {
        let game =
            open_with_foul("gomoku", &format!("(;GM[4]RU[Renju];B[hh];{pass};B[ii])"), "move 2 (pass)");
        assert_eq!(game.history().move_names(), ["h8", "i7"]);
    }
    open_with_foul("gomoku", "(;GM[4]RU[0];B[hh];B[ii])", "move 2 (i11): it is the other player's turn");
    open_with_foul("gomoku", "(;GM[4]RU[0];B[hh];W[hh];B[ii])", "move 2 (h12): the point is occupied");
    open_with_foul("gomoku", "(;GM[4]RU[Renju];W[hh];B[ii])", "the second player begins");
}

#[test]
fn moves_after_the_end_are_kept_but_not_played() {
    let file = "(;GM[4]RU[0]AB[aa:ad];B[ae];W[cc];B[dd])";
    let game = open_with_foul("gomoku", file, "move 2 (c17): the game is over");
    assert_eq!(
        (game.board().winner(), game.save().text.replace('\n', "")),
        (Some(Player::First), file.into())
    );
}

#[test]
fn many_fouls_get_few_notes() {
    let game = open("go", format!("(;B[aa]{})", ";W[aa]".repeat(100)));
    assert_eq!(game.notes[5..], ["further moves that break the rules: 95"]);
}
