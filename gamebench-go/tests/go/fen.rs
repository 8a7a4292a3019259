//! Positions as one line of text.

use gamebench_core::{Board, Notation, Player, Rng};
use gamebench_go::{Go, Move};

use crate::diagrams::play;

#[test]
fn a_position_is_written_with_its_ko_prisoners_and_passes() {
    let fen = |moves| play("size=5", moves).board().format_position().unwrap();
    assert_eq!(fen("B5 C5 A4 D4 B3 C3 E1 B4 C4"), "1XO2/X1XO1/1XO2/5/4X w B4 1 0 0");
    assert_eq!(fen("C3 pass"), "5/5/2X2/5/5 b - 0 0 1");
    assert_eq!(fen("fen ...../...../..x../...../.....  B"), "5/5/2X2/5/5 b - 0 0 0");
    assert!(play("size=5", "fen 5/5/2X2/5/5 b - 0 0 1 moves pass").board().is_end_position());
    assert!(play("size=5", "fen 1XO2/X1XO1/1XO2/5/4X w b4").board().read_move("B4").is_err());
}

#[test]
fn every_position_of_a_game_reads_back() {
    let facts = |board: &Go| {
        let captures = Player::BOTH.map(|player| board.captures(player));
        (board.diagram(), board.next_player(), board.ending(), captures, board.score_with(&[]))
    };
    let mut rng = Rng::with_seed(1);
    for options in ["size=3", "size=2", "size=12x2", "size=4,rules=nz", "size=7,handicap=3,rules=aga-button"]
    {
        for _ in 0..8 {
            let mut game = play(options, "");
            loop {
                let (board, text) = (game.board(), game.board().format_position().unwrap());
                let read = game.start().parse_position(&text).unwrap();
                assert_eq!((facts(&read), read.format_position()), (facts(board), Some(text)));
                if !options.contains("rules") {
                    assert_eq!(read.valid_moves(), board.valid_moves());
                }
                let Some(mv) = rng.choice(board.valid_moves()) else { break };
                game.try_play(if rng.u8(..) == 0 { Move::RESIGN } else { mv }).unwrap();
            }
        }
    }
}

#[test]
fn a_free_handicap_is_kept() {
    let text = "X2/3/2X w - 0 0 0 handicap=2";
    let game = play("size=3,rules=chinese,komi=0", &format!("fen {text}"));
    assert_eq!((game.board().score().points[1], game.board().format_position()), (2.0, Some(text.into())));
}

#[test]
fn a_wrong_position_is_refused_with_its_cause() {
    let game = play("size=3", "");
    for (text, cause) in [
        ("", "needs 3 rows"),
        ("3/3/3/3 b", "not 4"),
        ("3/XX/3 b", "row 2 from the top"),
        ("3/3/99999999999999999999999 b", "row 3 from the top"),
        ("3/3/2é b", "'é' is no piece"),
        ("3/3/3", "side to move"),
        ("3/3/3 x", "b or w"),
        ("XO1/O2/3 b", "A3 would have no liberty"),
        ("3/3/3 b B2", "a ko"),
        ("3/3/3 b pass", "a ko"),
        ("3/3/3 b - -1", "prisoners"),
        ("3/3/3 b - 0 0 3", "0 to 2 passes"),
        ("3/3/3 b - 0 0 0 B2", "`moves`"),
        ("3/3/3 b button=b", "under rules with a button"),
        ("3/3/3 b end=never", "resignation"),
    ] {
        let error = game.board().parse_position(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
