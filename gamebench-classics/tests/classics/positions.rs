//! Positions as text.

use gamebench_classics::amazons::Amazons;
use gamebench_classics::breakthrough::Breakthrough;
use gamebench_classics::chess::Chess;
use gamebench_classics::draughts::Draughts;
use gamebench_classics::kalah::Kalah;
use gamebench_classics::lines_of_action::LinesOfAction;
use gamebench_classics::othello::Othello;
use gamebench_core::Rng;
use gamebench_core::host::Playable;

use crate::{hex, moves};

/// Every position of some random games reads back as itself. Damaged texts are refused or can be played.
fn check_round_trips<B: Playable>(start: B, start_text: &str) {
    assert_eq!(start.format_position().unwrap(), start_text);
    let (mut rng, mut board, mut accepted) = (Rng::with_seed(1), start.clone(), 0);
    for _ in 0..1500 {
        let text = board.format_position().unwrap();
        let read = start.parse_position(&format!(" {}\r\n", text.replace(' ', "\t "))).unwrap();
        assert_eq!((read.format_position().as_ref(), read.key()), (Some(&text), board.key()));
        for _ in 0..8 {
            if let Ok(mut damaged) = start.parse_position(&damage(&text, &mut rng)) {
                accepted += 1;
                damaged.look();
                for _ in 0..3 {
                    if !damaged.is_end_position() {
                        damaged.heuristic_value();
                        damaged.do_move(damaged.random_move(&mut rng).unwrap());
                    }
                }
            }
        }
        if board.is_end_position() {
            assert_eq!(read.winner(), board.winner(), "{text}");
            board = start.clone();
        } else {
            assert!(!read.is_end_position() && read.valid_moves() == board.valid_moves(), "{text}");
            let mv = board.random_move(&mut rng).unwrap();
            if let Ok(other) = board.read_move(&damage(&board.format_move(mv), &mut rng)) {
                assert!(board.valid_moves().contains(&other), "{other:?} in {text}");
            }
            board.do_move(mv);
        }
    }
    assert!(accepted > 100, "{accepted}");
}

fn damage(text: &str, rng: &mut Rng) -> String {
    let mut letters: Vec<char> = text.chars().collect();
    let (here, there) = (rng.usize(..letters.len()), rng.usize(..letters.len()));
    match rng.u8(..5) {
        0 => letters.swap(here, there),
        1 => letters[here] = letters[there],
        2 => letters.truncate(here),
        3 => _ = letters.remove(here),
        _ => letters.insert(here, rng.choice(['0', '9', '/', '-', ' ', ':', 'K', 'é', '\0']).unwrap()),
    }
    letters.into_iter().collect()
}

#[test]
fn positions_read_back() {
    check_round_trips(Amazons::new(6).unwrap(), "1q2q1/q4q/6/6/Q4Q/1Q2Q1 w");
    check_round_trips(Amazons::default(), "3q2q3/10/10/q8q/10/10/Q8Q/10/10/3Q2Q3 w");
    check_round_trips(Breakthrough::default(), "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP w");
    check_round_trips(Chess::default(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    check_round_trips(
        Draughts::default(),
        "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12",
    );
    check_round_trips(hex(3), "3/3/3 b");
    check_round_trips(hex(11), "11/11/11/11/11/11/11/11/11/11/11 b");
    check_round_trips(Kalah::default(), "4-4-4-4-4-4-0/4-4-4-4-4-4-0 s");
    check_round_trips(LinesOfAction::default(), "1bbbbbb1/w6w/w6w/w6w/w6w/w6w/w6w/1bbbbbb1 b");
    check_round_trips(Othello::default(), &format!("{0}OX------XO{0} X", "-".repeat(27)));
}

#[track_caller]
fn assert_is_start<B: Playable>(start: B, text: &str) {
    let read = start.parse_position(text).unwrap();
    assert_eq!((read.key(), moves(&read)), (start.key(), moves(&start)));
}

#[test]
fn other_programs_forms_are_read() {
    assert_is_start(Breakthrough::default(), "pppppppp/pppppppp/8/8/8/8/PPPPPPPP/PPPPPPPP W - - 0 1");
    assert_is_start(Chess::default(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR W KQkq");
    assert_is_start(Chess::default(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 0");
    assert_is_start(Draughts::default(), "\"b:b1-12:w21-30, 31, 32:H0:F1.\"");
    assert_is_start(Kalah::default(), "4,4,4,4,4,4,0 / 4 4 4 4 4 4 0 S");
    assert_is_start(LinesOfAction::default(), "1BBBBBB1/W6W/W6W/W6W/W6W/W6W/W6W/1BBBBBB1 B");
    assert_is_start(Othello::default(), &format!("{0}o*......*o{0}*; D3:+0;", ".".repeat(27)));
}

#[track_caller]
fn assert_refused<B: Playable>(start: B, cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let error = start.parse_position(text).err().map(|error| error.to_string());
        assert!(error.as_ref().is_some_and(|error| error.contains(cause)), "{text}: {error:?}");
    }
}

#[test]
fn impossible_positions_are_refused_with_the_cause() {
    assert_refused(Amazons::new(6).unwrap(), &[("6/6/6/6/6/Q5 w", "1 to 4"), ("q5/6/Q5 w", "6 rows")]);
    assert_refused(
        Breakthrough::default(),
        &[
            ("P7/p7/8/8/8/8/8/8 w", "already won"),
            ("8/p7/8/8/8/PPPPPPPP/PPPPPPPP/P7 w", "more than 16"),
            ("8/p8/8/8/8/8/P7/8 w", "row 2"),
            ("8/p999999999999/8/8/8/8/P7/8 w", "row 2"),
            ("8/k7/8/8/8/8/P7/8 w", "'k' is no piece"),
            ("8/p7/8/8/8/8/P7/8", "side to move"),
            ("8/p7/8/8/8/8/P7/8 w a2a3", "`a2a3` follows"),
        ],
    );
    assert_refused(
        Chess::default(),
        &[
            ("", "two fields"),
            ("k7/8/K7 w", "8 rows"),
            ("8/8/8/8/8/8/8/K7 w", "one king"),
            ("8/8/8/8/8/8/k7/K7 w", "kings touch"),
            ("k6P/8/8/8/8/8/8/K7 w", "last rank"),
            ("k7/8/8/8/8/P7/PPPPPPPP/K7 w", "8 pawns"),
            ("k6R/8/8/8/8/8/8/K7 w", "in check"),
            ("k7/8/8/8/8/8/8/3K3R w K", "castling"),
            ("k7/8/8/8/8/8/8/4K3 w K", "castling"),
            ("k7/8/8/8/8/8/8/4K2R w - e6", "en passant"),
            ("k7/8/8/8/8/8/8/4K2R w - - x 1", "numbers"),
        ],
    );
    assert_refused(
        Draughts::default(),
        &[
            ("B:W21", "each side"),
            ("B:W21:B21", "second time"),
            ("B:W33:B1", "`33`"),
            ("B:W1:B5", "must be a king"),
            ("B:W32:B1-13", "more than 12"),
            ("B:W:B1", "no piece"),
            ("X:W21:B1", "side to move"),
        ],
    );
    assert_refused(
        hex(3),
        &[("bb1/3/3 w", "do not fit"), ("bw1/bw1/b1w b", "already won"), ("4/4/4/4 b", "3 rows")],
    );
    assert_refused(
        Kalah::default(),
        &[
            ("4-4-4/4-4-4 s", "six pits"),
            ("-4-4-4-4-4-4-0/4-4-4-4-4-4-0 s", "six pits"),
            ("200-200-0-0-0-0-0/1-0-0-0-0-0-0 s", "401 seeds"),
        ],
    );
    assert_refused(LinesOfAction::default(), &[("8/8/8/8/8/8/8/b6b b", "1 to 12")]);
    let [empty, odd] = ["-", "?"].map(|square| square.repeat(64) + " X");
    assert_refused(Othello::default(), &[(&empty, "centre"), (&odd, "'?'"), ("XO X", "3 characters")]);
}
