//! The example games, and the engines on them.

#[expect(dead_code, reason = "its main")]
#[path = "../../examples/kalah.rs"]
mod kalah;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/othello.rs"]
mod othello;
#[expect(dead_code, reason = "its main")]
#[path = "../../examples/tictactoe.rs"]
mod tictactoe;

use gamebench_core::engines::Baseline;
use gamebench_core::testkit::check_game;
use gamebench_core::{
    Appearance, Board, Engine, Heuristic, Limits, Mcts, Notation, Player, Position, Rng, Solve, Solver,
    Value, perft,
};
use kalah::Kalah;
use othello::{Othello, PASS};
use tictactoe::TicTacToe;

fn after<B: Notation>(start: B, moves: &str) -> B {
    Position::parse(start, moves).unwrap().board().clone()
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
fn each_keeps_the_contract() {
    for report in [
        check_game(&TicTacToe::default()),
        check_game(&Kalah::new(4)),
        check_game(&Kalah::new(6)),
        check_game(&Othello::default()),
    ] {
        assert!(report.solved > 1000 && report.warnings.is_empty(), "{report:?}");
    }
}

#[test]
fn perft_gives_the_known_counts() {
    let counts = Vec::from_iter((1..=8).map(|depth| perft(&Othello::default(), depth).unwrap()));
    assert_eq!(counts, [4, 12, 56, 244, 1396, 8200, 55092, 390_216]);
    assert_eq!(perft(&TicTacToe::default(), 9), Ok(127_872));
}

#[test]
fn othello_has_its_usual_start_passes_and_score() {
    let start = Othello::default();
    assert_eq!(
        Vec::from_iter(start.valid_moves().into_iter().map(|mv| start.format_move(mv))),
        ["d3", "c4", "f5", "e6"]
    );
    assert_eq!(after(start.clone(), "d3 c3 b3 b2 f5 a3 a1 c1").valid_moves()[..], [PASS]);
    assert_eq!(after(start, "e6 f4 e3 f6 g5 d6 e7 f5 c5").final_score(), 64);
}

#[test]
fn kalah_has_extra_turns_and_captures() {
    let stores = |board: Kalah| board.look().counters[0].values;
    assert_eq!(after(Kalah::new(4), "c").next_player(), Player::First);
    assert_eq!(after(Kalah::new(4), "cf").next_player(), Player::Second);
    // The last seed falls in the empty pit e, opposite the 6 seeds of h.
    assert_eq!(stores(after(Kalah::new(4), "ega")), [1 + 1 + 6, 0]);
}

#[test]
fn the_solver_agrees_with_minimax_on_kalah() {
    assert_endgames_are_solved(&Kalah::new(4));
}

#[test]
fn the_solver_agrees_with_minimax_on_othello() {
    assert_endgames_are_solved(&Othello::default());
}

#[test]
fn mcts_proves_the_results_of_tictactoe() {
    let search =
        |moves| Mcts::new().search(&after(TicTacToe::default(), moves), Limits::nodes(200_000)).unwrap();
    let start = search("start");
    assert!(start.value() == Some(0) && start.statistics.nodes < 200_000, "{start:?}");
    assert!(search("b2 b1").win_in() >= Some(5));
    assert_eq!(search("a1 b1 b2 c3 a2").win_in(), Some(-2));
}

#[test]
fn the_baselines_are_for_first_and_follow_their_seed() {
    let value = |mut baseline: Baseline, seed, moves| {
        Heuristic::<Othello>::reseed(&mut baseline, seed);
        baseline.value(&after(Othello::default(), moves))
    };
    assert_eq!(value(Baseline::zero(), 1, "d3"), 0);
    // Black has 4 moves and White then 3; after d3, White has 3 and Black then 4, 5 or 5.
    assert_eq!(value(Baseline::mobility(), 1, "start"), 12);
    assert_eq!(value(Baseline::mobility(), 1, "d3"), 12 * 14 / 3 - 12 * 3);
    for baseline in [Baseline::random(), Baseline::playouts(200)] {
        assert_eq!(value(baseline.clone(), 1, "d3"), value(baseline.clone(), 1, "d3"));
        assert_ne!(value(baseline.clone(), 1, "d3"), value(baseline, 2, "d3"));
    }
    let mean = |moves| Baseline::playouts(500).value(&after(TicTacToe::default(), moves));
    assert!(mean("b2 b1 a1") > 500 && mean("b1 b2 a2 a1 c2") < -300);
}
