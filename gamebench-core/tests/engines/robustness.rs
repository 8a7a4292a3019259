//! Games that collide, repeat or break the contract.

use gamebench_core::engines::{AlphaBetaConfig, SolverConfig};
use gamebench_core::{AlphaBeta, Board, ContractError, Engine, EngineError, Limits, Solve, Solver};
use proptest::prelude::*;

use crate::exactness::{alpha_beta, solver};
use crate::limits::engines;
use crate::maze::{Fault, Keys, Maze, Plan};
use crate::reference::{is_legal_line, score};

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn colliding_keys_never_cause_an_illegal_move(plan in Plan::small()) {
        let board = Plan { keys: Keys::Colliding, ..plan }.start();
        for mut engine in engines(1) {
            let analysis = engine.search(&board, Limits::depth(8).or(Limits::nodes(5_000))).unwrap();
            prop_assert!(is_legal_line(&board, &analysis.lines[0].moves));
        }
    }
}

#[test]
fn one_solver_serves_games_whose_rules_differ() {
    let mut solver = solver(1);
    for seed in 0..50 {
        let board = Plan { seed, levels: 6, rooms: 5, max_doors: 4, ..Plan::vast() }.start();
        assert_eq!(solver.solve(&board).unwrap().score, score(&board));
    }
}

#[test]
fn a_game_that_repeats_does_not_hang() {
    let board =
        Plan { levels: 4, rooms: 3, max_doors: 3, has_hooks: true, fault: Fault::Loop, ..Plan::vast() }
            .start();
    assert_eq!(solver(1).solve(&board), Err(EngineError::Endless));
    for selective in [true, false] {
        let analysis = alpha_beta(selective, 1).search(&board, Limits::depth(12)).unwrap();
        assert!(board.is_valid_move(analysis.best_move().unwrap()));
        assert_eq!(analysis.win_in(), None);
    }
}

#[test]
fn a_broken_contract_is_a_named_error() {
    let search = |engine: &mut dyn Engine<Maze>, plan: Plan| {
        engine.search(&plan.start(), Limits::depth(6)).map(|_| ())
    };
    let small = Plan { levels: 8, rooms: 9, ..Plan::vast() };
    for mut engine in engines(1) {
        for level in 0..4 {
            engine.new_game(0);
            let plan = Plan { fault: Fault::DeadEnd(level), ..small };
            assert_eq!(search(&mut engine, plan), Err(ContractError::NoMoves.into()));
        }
        assert_eq!(
            search(&mut engine, Plan { keys: Keys::TooWide, ..small }),
            Err(ContractError::KeyTooWide.into())
        );
    }
    let answer = search(&mut alpha_beta(true, 1), Plan { fault: Fault::HugeIndex, ..small });
    assert_eq!(answer, Err(ContractError::MoveIndexOutOfRange.into()));
    let answer = search(&mut solver(1), Plan { fault: Fault::HugeScore, ..small });
    assert_eq!(answer, Err(ContractError::ScoreOutOfRange.into()));
}

#[test]
fn a_heuristic_out_of_range_fakes_no_win() {
    let board = Plan { fault: Fault::HugeHeuristic, ..Plan::vast() }.start();
    for selective in [true, false] {
        assert_eq!(alpha_beta(selective, 1).search(&board, Limits::depth(6)).unwrap().win_in(), None);
    }
}

#[test]
fn a_finished_game_has_no_move() {
    for mut engine in engines(1) {
        assert_eq!(engine.search(&Plan::default().start(), Limits::depth(1)), Err(EngineError::GameOver));
    }
}

#[test]
fn absurd_settings_are_refused() {
    for (table_mb, threads) in [(usize::MAX, 1), (1, 0), (1, 1_000_000)] {
        let engine =
            AlphaBeta::<Maze>::new().configured(AlphaBetaConfig { table_mb, threads, ..Default::default() });
        assert!(matches!(engine, Err(EngineError::Unsupported(_))));
        let solver = Solver::<Maze>::with_config(SolverConfig { table_mb, threads, ..Default::default() });
        assert!(matches!(solver, Err(EngineError::Unsupported(_))));
    }
}
