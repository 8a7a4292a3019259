//! The example game, the engines on it, and the classic games in the program.

#[expect(dead_code, reason = "its main")]
#[path = "../../examples/tictactoe.rs"]
mod tictactoe;

use gamebench_classics::othello::Othello;
use gamebench_core::engines::Baseline;
use gamebench_core::testkit::check_game;
use gamebench_core::{Board, Engine, Heuristic, Limits, Mcts, Notation, Position, perft};
use tictactoe::TicTacToe;

use crate::program::json;

fn after<B: Notation>(start: B, moves: &str) -> B {
    Position::parse(start, moves).unwrap().board().clone()
}

#[test]
fn tictactoe_keeps_the_contract() {
    let report = check_game(&TicTacToe::default());
    assert!(report.solved > 1000 && report.warnings.is_empty(), "{report:?}");
    assert_eq!(perft(&TicTacToe::default(), 9), Ok(127_872));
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

#[test]
fn each_classic_is_played_by_its_default_engine_and_with_each_heuristic() {
    let games = gamebench_classics::games();
    assert_eq!(games.len(), 10);
    for game in games {
        let (name, variant) = (game.name(), game.variant(&Default::default()).unwrap());
        let heuristics = variant.heuristics().into_iter().take(2);
        let engines = heuristics.map(|heuristic| format!(" --engine alphabeta:heuristic={}", heuristic.name));
        for engine in engines.chain([String::new()]) {
            let roll = if variant.start().chances().is_some() { "3" } else { "start" };
            let answer = json(&format!("analyse {name} {roll} --nodes 3000{engine}"));
            let best = answer["best_move"].as_str().unwrap_or_else(|| panic!("{answer}"));
            assert!(
                variant.start().clone().play_list(&format!("{} {best}", roll.replace("start", ""))).is_ok(),
                "{name}{engine}: {best}"
            );
        }
    }
}
