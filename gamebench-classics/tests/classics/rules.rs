//! The rules and notations that random games seldom meet, and what the heuristics count.

use gamebench_classics::Terms;
use gamebench_classics::amazons::{Amazons, Room};
use gamebench_classics::breakthrough::Breakthrough;
use gamebench_classics::chess::Chess;
use gamebench_classics::draughts::Draughts;
use gamebench_classics::hex::{Distance, Hex};
use gamebench_classics::kalah::Kalah;
use gamebench_classics::lines_of_action::LinesOfAction;
use gamebench_classics::othello::Othello;
use gamebench_core::engines::GameGuide;
use gamebench_core::guides::{Forcing, SearchGuide};
use gamebench_core::{Appearance, Board, Heuristic, Notation, Player, Solve, Solver, Tactics};

use crate::{after, fen, hex, moves};

fn ending(board: &impl Appearance) -> String {
    assert_eq!(board.is_end_position(), board.look().ending.is_some());
    board.look().ending.unwrap_or_default()
}

fn forcing_moves(board: &impl Notation) -> String {
    let mut moves = Vec::new();
    GameGuide.forcing_moves(board, Forcing::Captures, &mut moves);
    Vec::from_iter(moves.into_iter().map(|mv| board.format_move(mv))).join(" ")
}

/// The game goes on until the `cycle` of moves has been played twice.
#[track_caller]
fn assert_draws_by_repetition<B: Notation + Appearance>(start: B, cycle: &str) {
    let once = after(start.clone(), cycle);
    assert_eq!((once.key(), ending(&once)), (start.key(), String::new()));
    let twice = after(once, cycle);
    assert_eq!((twice.winner(), ending(&twice)), (None, "threefold repetition".into()));
}

#[test]
fn threefold_repetition_draws() {
    assert_draws_by_repetition(Chess::default(), "Nf3 Nf6 Ng1 Ng8");
    assert_draws_by_repetition(fen::<Draughts>("B:WK32:BK1"), "1-5 32-28 5-1 28-32");
    assert_draws_by_repetition(LinesOfAction::default(), "b1-b3 a7-c7 b3-b1 c7-a7");
    // A double step matters only if the pawn can be taken, which a pin forbids here.
    assert_draws_by_repetition(after(fen::<Chess>("8/8/8/8/k2p3R/8/4P3/4K3 w"), "e4"), "Ka3 Kd1 Ka4 Ke1");
    let can_take = after(fen::<Chess>("8/8/8/8/k2p4/8/4P3/4K3 w"), "e4");
    assert_ne!(can_take.key(), after(can_take, "Ka3 Kd1 Ka4 Ke1").key());
}

#[test]
fn chess_has_its_endings() {
    for (position, played, expected) in [
        ("7k/8/6K1/8/8/8/8/R7 w - - 98 80", "Ra2", ""),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "the fifty-move rule"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "checkmate"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 140 80", "", "the fifty-move rule"),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "stalemate"),
        ("7k/8/8/8/8/8/r7/KN6 w", "Kxa2", "insufficient material"),
        ("6bk/8/8/8/8/8/8/KB6 w", "", "insufficient material"),
        ("5b1k/8/8/8/8/8/8/KB6 w", "", ""),
        ("6nk/8/8/8/8/8/8/KN6 w", "", ""),
    ] {
        assert_eq!(ending(&after(fen::<Chess>(position), played)), expected, "{position} {played}");
    }
}

#[test]
fn chess_reads_san_and_writes_uci() {
    let board: Chess = fen("1n2k3/P7/8/3pP3/8/8/8/RN2K1NR w KQ d6");
    let castler: Chess = fen("4k3/8/8/B7/8/8/8/RN2K2R w KQ");
    let bishops: Chess = fen("4k3/8/8/B7/8/8/8/1N2B2K w");
    for (board, text, uci) in [
        (&board, "exd6", Some("e5d6")),
        (&board, "exd6e.p.", Some("e5d6")),
        (&board, "axb8=Q+", Some("a7b8q")),
        (&board, "a8N", Some("a7a8n")),
        (&board, "A7A8R", Some("a7a8r")),
        (&board, "Ng1-f3!?", Some("g1f3")),
        (&board, "a8", None),
        (&board, "O-O", None),
        (&castler, "O-O", Some("e1g1")),
        (&castler, "0-0", Some("e1g1")),
        (&castler, "e1g1", Some("e1g1")),
        (&bishops, "B1c3", Some("e1c3")),
        (&bishops, "b1c3", Some("b1c3")),
        (&bishops, "Bc3", None),
    ] {
        assert_eq!(board.read_move(text).ok().map(|mv| board.format_move(mv)).as_deref(), uci, "{text}");
    }
}

#[test]
fn chess_tells_of_checks_and_captures() {
    assert_eq!(after(Chess::default(), "e4 f5 Qh5").tactics(), Tactics::Threatened);
    assert_eq!(forcing_moves(&fen::<Chess>("8/1P5k/8/2rpP3/1P6/8/8/2R4K w - d6")), "b7b8q b4c5 c1c5 e5d6");
    assert_eq!(Chess::default().heuristic_value(), 0);
    assert!(after(Chess::default(), "e4 h5").heuristic_value() > 0);
}

#[test]
fn breakthrough_knows_its_races() {
    for (position, tactics) in [
        ("p7/6P1/8/8/8/8/p7/8 w", Tactics::WinsIn(1)),
        ("8/8/8/3p4/2P5/8/8/8 w", Tactics::WinsIn(1)),
        ("p7/8/8/8/8/8/p7/1P6 w", Tactics::Threatened),
        ("p7/8/8/8/8/8/p7/P7 w", Tactics::LosesIn(2)),
        ("8/8/8/8/8/8/p1p5/1P6 w", Tactics::LosesIn(2)),
    ] {
        assert_eq!(fen::<Breakthrough>(position).tactics(), tactics, "{position}");
    }
}

#[test]
fn draughts_has_runs_of_jumps_and_a_move_limit() {
    let ring: Draughts = fen("B:W6,7,14,15:BK2");
    assert_eq!(moves(&ring), "2x11x18x9x2 2x9x18x11x2");
    assert!(ring.read_move("2x2").unwrap_err().to_string().contains("every square"));
    assert_eq!(after(ring, "2x9x18x11x2").format_position().unwrap(), "W:W:BK2");
    let run: Draughts = fen("B:W18,27,26:B15");
    assert_eq!(moves(&run), "15x22x31");
    assert_eq!(after(run, "15x31").format_position().unwrap(), "W:W27:BK31");
    assert_eq!(ending(&after(fen::<Draughts>("B:WK32:BK1,2:H79"), "1-5")), "the forty-move rule");
    assert_eq!(ending(&after(fen::<Draughts>("B:WK32:BK1,2:H79"), "2-6")), "");
}

#[test]
fn hex_has_the_swap_rule() {
    assert_eq!(after(hex(3), "b1 swap").format_position().unwrap(), "3/w2/3 b");
    assert!(after(hex(3), "b1 swap").read_move("swap").is_err());
    let score = |swap| Solver::new().solve(&Hex::new(3, swap).unwrap()).unwrap().score;
    assert_eq!((score(false), score(true)), (1, -1));
    assert!(Hex::new(2, true).is_none() && Hex::new(20, true).is_none());
}

#[test]
fn hex_measures_distances() {
    let value = |mut distance: Distance, played| distance.value(&after(hex(5), played));
    assert_eq!([value(Distance::ShortestPath, ""), value(Distance::TwoDistance, "")], [0, 0]);
    assert_eq!(value(Distance::ShortestPath, "c3 a1 c2"), 5 - 1 - 3);
    assert!(value(Distance::TwoDistance, "c3") > value(Distance::TwoDistance, "a1"));
}

#[test]
fn kalah_has_extra_turns_and_captures() {
    let stores = |board: Kalah| board.look().counters[0].values;
    assert_eq!(after(Kalah::default(), "c").next_player(), Player::First);
    assert_eq!(after(Kalah::default(), "cf").next_player(), Player::Second);
    // The last seed falls in the empty pit e, opposite the 6 seeds of h.
    assert_eq!(forcing_moves(&after(Kalah::default(), "eg")), "a");
    assert_eq!(stores(after(Kalah::default(), "ega")), [1 + 1 + 6, 0]);
    // Thirteen seeds go right round, and end in the pit that they left.
    assert_eq!(stores(after(fen::<Kalah>("13-0-0-0-0-0-0/1-0-0-0-0-0-0 s"), "a")), [1 + 1 + 1, 0]);
}

#[test]
fn lines_of_action_has_its_endings() {
    let winner = |position, played| after(fen::<LinesOfAction>(position), played).winner();
    // The capture joins both sides' pieces, and then only the opponent's.
    assert_eq!(winner("7w/8/8/8/8/8/3b4/b1w5 b", "a1xc1"), Some(Player::First));
    assert_eq!(winner("7w/8/8/8/7b/8/8/b1w5 b", "a1xc1"), Some(Player::Second));
    assert_eq!(ending(&fen::<LinesOfAction>("8/8/8/8/8/8/ww4ww/bw4wb b")), "no move left");
    assert_eq!(fen::<LinesOfAction>("w6w/8/8/3bb3/3b4/8/8/8 b").terms(), [-6, 300, 100]);
}

#[test]
fn othello_has_its_usual_start_passes_and_margin() {
    assert_eq!(moves(&Othello::default()), "c4 d3 e6 f5");
    assert_eq!(moves(&after(Othello::default(), "d3 c3 b3 b2 f5 a3 a1 c1")), "pass");
    assert_eq!(after(Othello::default(), "e6 f4 e3 f6 g5 d6 e7 f5 c5").final_score(), 64);
}

#[test]
fn the_amazons_count_their_room() {
    let board = Amazons::new(6).unwrap().parse_position("q1*3/***3/6/6/6/Q5 w").unwrap();
    assert_eq!(Room::Territory.value(&board), 3 * (29 - 1));
    assert_eq!(Room::Mobility.value(&board), 3 + 5 + 5 - 1);
    assert_eq!(after(board, "A1-B1(A1) a6b6a6 b1-c1/d1").winner(), Some(Player::First));
}
