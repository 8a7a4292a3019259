//! Values, scores and claimed wins are right.

use gamebench_core::cpu::Cpu;
use gamebench_core::engines::{AlphaBetaConfig, SolveRequest, SolverConfig};
use gamebench_core::rules::{MAX_HEURISTIC, WIN};
use gamebench_core::{
    AlphaBeta, Board, Engine, Limits, Player, Position, Request, Rng, Solve, Solver, perft,
};
use proptest::prelude::*;

use crate::maze::{Keys, Maze, Plan};
use crate::reference::{is_legal_line, minimax, move_value, score};

const TO_THE_END: u32 = 99;

fn any_cpu() -> impl Strategy<Value = Cpu> {
    prop::sample::select(Cpu::available().collect::<Vec<_>>())
}

pub fn alpha_beta(selective: bool, threads: usize) -> AlphaBeta<Maze> {
    AlphaBeta::new()
        .configured(AlphaBetaConfig { table_mb: 1, threads, selective, ..Default::default() })
        .unwrap()
}

pub fn solver(threads: usize) -> Solver<Maze> {
    Solver::with_config(SolverConfig { table_mb: 1, threads, ..Default::default() }).unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn plain_search_equals_minimax_throughout_a_game(
        plan in Plan::small(), depth in 1..8u32, threads in 1..4usize, table_mb in 0..2usize, cpu in any_cpu(),
    ) {
        let config = AlphaBetaConfig { table_mb, threads, selective: false, cpu };
        let mut engine = AlphaBeta::new().configured(config).unwrap();
        let mut board = plan.start();
        while !board.is_end_position() {
            let analysis = engine.search(&board, Limits::depth(depth)).unwrap();
            let (expected, best) = (board.next_player().sign() * minimax(&board, depth, 0), analysis.best_move().unwrap());
            prop_assert_eq!(analysis.value(), Some(expected));
            prop_assert_eq!(move_value(&board, best, depth), expected);
            prop_assert!(is_legal_line(&board, &analysis.lines[0].moves));
            board.do_move(best);
        }
    }

    #[test]
    fn several_lines_are_the_best_moves_in_order(plan in Plan::small(), depth in 1..7u32, lines in 2..8usize) {
        let board = plan.start();
        let request = Request::new(Limits::depth(depth)).lines(lines);
        let analysis = alpha_beta(false, 1).think(&Position::new(board.clone()), request).unwrap();
        let mut expected: Vec<_> = board.valid_moves().iter().map(|&mv| move_value(&board, mv, depth)).collect();
        expected.sort_by_key(|value| -value);
        expected.truncate(lines);
        prop_assert_eq!(analysis.lines.iter().map(|line| line.value).collect::<Vec<_>>(), expected);
        for line in analysis.lines {
            prop_assert_eq!(move_value(&board, line.moves[0], depth), line.value);
        }
    }

    #[test]
    fn a_selective_search_claims_only_true_results(
        plan in Plan::small(), depth in 1..9u32, nodes in 1..600u64, threads in 1..3usize, lines in 1..3usize,
    ) {
        let (mut engine, mut board) = (alpha_beta(true, threads), plan.start());
        while !board.is_end_position() {
            let request = Request::new(Limits::depth(depth).or(Limits::nodes(nodes))).lines(lines);
            let analysis = engine.think(&Position::new(board.clone()), request).unwrap();
            for line in &analysis.lines {
                prop_assert!(is_legal_line(&board, &line.moves));
                let truth = move_value(&board, line.moves[0], TO_THE_END);
                match line.win_in {
                    Some(plies) if plies > 0 => prop_assert!(truth >= WIN - plies),
                    Some(plies) => prop_assert!(truth <= -WIN - plies),
                    None => prop_assert!(line.value.abs() <= MAX_HEURISTIC),
                }
            }
            if let Some(plies @ ..0) = analysis.win_in() {
                prop_assert!(board.next_player().sign() * minimax(&board, TO_THE_END, 0) <= -WIN - plies);
            }
            board.do_move(analysis.best_move().unwrap());
        }
    }

    #[test]
    fn it_takes_the_shortest_win_and_the_longest_defence(plan in Plan::small()) {
        let board = plan.start();
        let analysis = alpha_beta(true, 1).search(&board, Limits::default()).unwrap();
        let truth = board.next_player().sign() * minimax(&board, TO_THE_END, 0);
        prop_assert_eq!(analysis.value(), Some(truth));
        prop_assert_eq!(move_value(&board, analysis.best_move().unwrap(), TO_THE_END), truth);
    }

    #[test]
    fn an_announced_win_is_won_in_time(plan in Plan::small(), nodes in 1..300u64, table_mb in 0..2usize) {
        let mut engine = AlphaBeta::new().configured(AlphaBetaConfig { table_mb, ..Default::default() }).unwrap();
        let (mut position, mut rng, mut deadline) = (Position::new(plan.start()), Rng::with_seed(plan.seed), None);
        while !position.board().is_end_position() {
            let mut mv = rng.choice(position.board().valid_moves());
            if position.board().next_player() == Player::First {
                // After the announcement it gets no time to find the win again.
                let analysis = engine.think(&position, Limits::nodes(if deadline.is_some() { 1 } else { nodes }).into()).unwrap();
                let end = analysis.win_in().filter(|&plies| plies > 0).map(|plies| position.moves().len() + plies as usize);
                prop_assert!(deadline.is_none() || end.is_some_and(|end| Some(end) <= deadline));
                (mv, deadline) = (analysis.best_move(), end);
            }
            position.try_play(mv.unwrap()).unwrap();
        }
        prop_assert!(deadline.is_none_or(|end| position.moves().len() <= end && position.board().winner() == Some(Player::First)));
    }

    #[test]
    fn the_loser_is_not_held_to_the_winners_promise(seed in any::<u64>()) {
        let (mut position, mut engine) = (Position::new(Plan { seed, levels: 60, ending_odds: 9, ..Plan::vast() }.start()), alpha_beta(true, 1));
        let mut winner = None;
        while let Ok(analysis) = engine.think(&position, Limits::nodes(100).into()) {
            let mover = position.board().next_player();
            prop_assert!(winner == Some(mover) || analysis.statistics.nodes <= 100);
            winner = winner.or((analysis.win_in() > Some(0)).then_some(mover));
            position.try_play(analysis.best_move().unwrap()).unwrap();
        }
    }

    #[test]
    fn the_solver_scores_every_move_exactly(plan in Plan::small(), cpu in any_cpu()) {
        let mut solver = Solver::with_config(SolverConfig { table_mb: 1, threads: 1, cpu }).unwrap();
        let board = plan.start();
        prop_assert_eq!(solver.solve(&board).unwrap().score, score(&board));
        let lines = solver.think(&Position::new(board.clone()), Request::new(Limits::default()).lines(9)).unwrap().lines;
        prop_assert_eq!((lines[0].value, lines.len()), (score(&board), board.valid_moves().len()));
        for line in lines {
            let mut end = board.clone();
            end.do_move(line.moves[0]);
            prop_assert_eq!(line.win_in, (end.is_end_position() && line.value > 0).then_some(1));
            prop_assert_eq!(line.value, score(&end) * end.next_player().sign() * board.next_player().sign());
            prop_assert_eq!(solver.solve_move(&board, line.moves[0], SolveRequest::default()).unwrap().score, line.value);
            line.moves[1..].iter().for_each(|&mv| end.do_move(mv));
            prop_assert!(end.is_end_position());
            prop_assert_eq!(board.next_player().sign() * end.final_score(), line.value);
        }
    }

    #[test]
    fn perft_counts_the_lines(plan in Plan::small(), depth in 0..6u32) {
        fn count(board: &Maze, depth: u32) -> u64 {
            let below = |mv| {
                let mut child = board.clone();
                child.do_move(mv);
                count(&child, depth - 1)
            };
            match depth {
                0 => 1,
                _ if board.is_end_position() => 0,
                _ => board.valid_moves().into_iter().map(below).sum(),
            }
        }
        prop_assert_eq!(perft(&plan.start(), depth), Ok(count(&plan.start(), depth)));
    }
}

#[test]
fn threads_solve_large_games_exactly() {
    let mut total = 0;
    for seed in 0..8 {
        let plan = Plan {
            seed,
            levels: 26,
            rooms: 5000,
            max_doors: 9,
            ending_odds: 500,
            has_shortcuts: true,
            ..Plan::default()
        };
        let board = Plan { has_hooks: seed % 2 == 0, ..plan }.start();
        let solution = solver(2 + seed as usize % 3).solve(&board).unwrap();
        assert_eq!(solution.score, score(&board));
        total += solution.statistics.nodes;
    }
    assert!(total > 100_000, "too small for threads to start: {total}");
}

#[test]
fn lines_may_be_hundreds_of_plies_long() {
    let board = (0..)
        .map(|seed| {
            Plan { seed, levels: 700, rooms: 1, max_doors: 1, keys: Keys::Exact, ..Plan::vast() }.start()
        })
        .find(|board| score(board) > 0)
        .unwrap();
    assert_eq!(solver(1).solve(&board).unwrap().score, score(&board));
    let analysis = alpha_beta(false, 1).search(&board, Limits::default()).unwrap();
    assert_eq!((analysis.win_in(), analysis.lines[0].moves.len()), (Some(700), 700));
    assert_eq!(alpha_beta(true, 1).search(&board, Limits::default()).unwrap().win_in(), Some(700));
}
