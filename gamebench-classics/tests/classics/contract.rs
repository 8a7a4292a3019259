//! Perft, the test kit, and the solver against plain minimax.

use gamebench_classics::amazons::{Amazons, Room};
use gamebench_classics::breakthrough::{self, Breakthrough};
use gamebench_classics::chess::{self, Chess};
use gamebench_classics::draughts::{self, Draughts};
use gamebench_classics::hex::{Distance, Hex};
use gamebench_classics::kalah::{self, Kalah};
use gamebench_classics::lines_of_action::{self, LinesOfAction};
use gamebench_classics::othello::{self, Othello};
use gamebench_core::host::Playable;
use gamebench_core::rules::Planes;
use gamebench_core::testkit::{TestKit, check_planes};
use gamebench_core::{Board, Heuristic, Position, Rng, Solve, Solver, Value, perft};

use crate::{fen, hex};

#[track_caller]
fn assert_perft(board: impl Board, known: &[u64]) {
    assert_eq!(Vec::from_iter((1..=known.len() as u32).map(|depth| perft(&board, depth).unwrap())), known);
}

#[test]
fn perft_gives_the_known_counts() {
    assert_perft(Amazons::default(), &[2176, 4_307_152]);
    assert_perft(Breakthrough::default(), &[22, 484, 11132, 256_036]);
    assert_perft(Chess::default(), &[20, 400, 8902, 197_281, 4_865_609]);
    let kiwipete = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -";
    assert_perft(fen::<Chess>(kiwipete), &[48, 2039, 97862]);
    assert_perft(Draughts::default(), &[7, 49, 302, 1469, 7361, 36768, 179_740, 845_931]);
    assert_perft(Hex::new(11, false).unwrap(), &[121, 14520, 1_727_880]);
    assert_perft(hex(3), &[9, 9 * 9, 9 * 8 * 7 + 9 * 8]);
    assert_perft(Kalah::default(), &[6, 35, 185, 942, 4690, 23233, 114_430]);
    assert_perft(LinesOfAction::default(), &[36, 1244, 44952, 1_563_208]);
    assert_perft(Othello::default(), &[4, 12, 56, 244, 1396, 8200, 55092, 390_216]);
}

/// Runs the test kit with the game's own heuristic and its `other` one.
#[track_caller]
fn check<B: Playable + Planes>(board: B, other: impl Heuristic<B> + 'static) {
    check_planes(&board);
    let report = TestKit::for_game(board).heuristic("the other heuristic", other).run().unwrap();
    assert!(report.positions > 1000 && report.warnings.is_empty(), "{report:?}");
}

#[test]
fn the_amazons_keep_the_contract() {
    check(Amazons::default(), Room::Mobility);
    check(Amazons::new(6).unwrap(), Room::Mobility);
}

#[test]
fn breakthrough_keeps_the_contract() {
    check(Breakthrough::default(), breakthrough::MATERIAL);
    // Here games also end with the last pawn's capture.
    TestKit::for_game(fen::<Breakthrough>("8/8/3pp3/8/8/2PP4/8/8 w")).run().unwrap();
}

#[test]
fn chess_keeps_the_contract() {
    check(Chess::default(), chess::MATERIAL);
    check(fen::<Chess>("r3k2r/1P1p2P1/8/4P3/2p5/8/1p1P2p1/R3K2R w KQkq -"), chess::MATERIAL);
}

#[test]
fn draughts_keeps_the_contract() {
    check(Draughts::default(), draughts::MATERIAL);
}

#[test]
fn hex_keeps_the_contract() {
    for board in [hex(3), hex(11), Hex::new(19, false).unwrap()] {
        check(board, Distance::ShortestPath);
    }
}

#[test]
fn kalah_keeps_the_contract() {
    check(Kalah::default(), kalah::STORES);
    check(Kalah::new(6).unwrap(), kalah::STORES);
}

#[test]
fn lines_of_action_keeps_the_contract() {
    check(LinesOfAction::default(), lines_of_action::CONCENTRATION);
}

#[test]
fn othello_keeps_the_contract() {
    check(Othello::default(), othello::DISCS);
}

/// The score for `First`, or `None` if it takes more than `nodes`.
fn minimax<B: Board>(board: &mut B, nodes: &mut u32) -> Option<Value> {
    *nodes = nodes.checked_sub(1)?;
    if board.is_end_position() {
        return Some(board.final_score());
    }
    let (sign, mut best) = (board.next_player().sign(), Value::MIN);
    for mv in board.valid_moves() {
        board.do_move(mv);
        let score = minimax(board, nodes);
        board.undo_move(mv);
        best = best.max(sign * score?);
    }
    Some(sign * best)
}

/// Walks back from the ends of random games for as long as minimax keeps up.
fn assert_endgames_are_solved<B: Board + Send + Sync>(start: &B) {
    let (mut solver, mut solved) = (Solver::new(), 0);
    for seed in 0..300 {
        let (mut position, mut rng) = (Position::new(start.clone()), Rng::with_seed(seed));
        while !position.board().is_end_position() {
            position.play_unchecked(rng.choice(position.board().valid_moves()).unwrap());
        }
        while position.undo().is_some()
            && let Some(score) = minimax(&mut position.board().clone(), &mut 10_000)
        {
            let expected = score * position.board().next_player().sign();
            assert_eq!(solver.solve(position.board()).unwrap().score, expected, "{:?}", position.moves());
            solved += 1;
        }
    }
    assert!(solved > 1000, "{solved}");
}

#[test]
fn the_solver_agrees_with_minimax_on_kalah() {
    assert_endgames_are_solved(&Kalah::default());
}

#[test]
fn the_solver_agrees_with_minimax_on_othello() {
    assert_endgames_are_solved(&Othello::default());
}
