use std::collections::HashMap;

use gamebench_connect4::{Connect4, Custom, Largest, Size, Standard};
use gamebench_core::cpu::Cpu;
use gamebench_core::engines::GameGuide;
use gamebench_core::engines::{SolveRequest, SolverConfig};
use gamebench_core::guides::SolverGuide;
use gamebench_core::{AlphaBeta, Board, Engine, Key, Limits, Player, Rng, Solve, Solver, Value};

use crate::{after, position, random_position};

/// Plain minimax that uses none of the solver's hooks. Every position below `board` lands in `known`.
fn true_score<S: Size>(board: &Connect4<S>, known: &mut HashMap<Key, (Connect4<S>, Value)>) -> Value {
    if board.is_end_position() {
        return board.next_player().sign() * board.final_score();
    }
    let key = board.key().unwrap();
    if let Some(&(_, score)) = known.get(&key) {
        return score;
    }
    let score = board.valid_moves().iter().map(|&mv| -true_score(&after(board, mv), known)).max().unwrap();
    known.insert(key, (*board, score));
    score
}

/// Checks each bound that the hook gives, in every position of some endgames.
fn check_endgames<S: Size>(size: S, rng: &mut Rng) {
    let cells = size.width() * size.height();
    let mut known = HashMap::new();
    let mut solvers: Vec<_> = Cpu::available()
        .map(|cpu| Solver::with_config(SolverConfig { table_mb: 1, threads: 1, cpu }).unwrap())
        .collect();
    while known.len() < 20_000 {
        let board = random_position(size, cells - 13, rng);
        let stones: u128 = (board.stones(Player::First) | board.stones(Player::Second)).into();
        if stones.count_ones() == cells - 13 {
            let score = true_score(&board, &mut known);
            solvers
                .iter_mut()
                .for_each(|solver| assert_eq!(solver.solve(&board).unwrap().score, score, "{board:?}"));
        }
    }
    for (board, score) in known.values() {
        for target in [*score, score + 1] {
            let verdict = GameGuide.solver_moves(board, target, &mut |_| ()).unwrap();
            assert!(verdict < target || verdict <= *score, "{board:?} scores {score}, not {verdict}");
        }
    }
}

#[test]
fn endgames_of_every_size_agree_with_minimax() {
    let rng = &mut Rng::with_seed(1);
    check_endgames(Standard, rng);
    check_endgames(Largest, rng);
    for size in (4..=9).flat_map(|width| (4..=7).flat_map(move |height| Custom::new(width, height))) {
        check_endgames(size, rng);
    }
}

/// The width, the height and who wins, as John Tromp found.
fn check_sizes(results: &[(u32, u32, Value)]) {
    for &(width, height, result) in results {
        let board = Connect4::with_size(Custom::new(width, height).unwrap());
        assert_eq!(Solver::new().solve(&board).unwrap().score.signum(), result, "{width}x{height}");
    }
}

#[test]
fn small_boards_have_their_known_results() {
    check_sizes(&[
        (4, 4, 0),
        (5, 4, 0),
        (6, 4, -1),
        (7, 4, 0),
        (4, 5, 0),
        (5, 5, 0),
        (6, 5, 0),
        (4, 6, 0),
        (5, 6, 0),
        (4, 7, 0),
    ]);
}

#[test]
#[ignore = "takes a few minutes"]
fn large_boards_have_their_known_results() {
    check_sizes(&[(8, 4, -1), (9, 4, -1), (7, 5, 0), (8, 5, 1), (6, 6, -1), (5, 7, 0), (6, 7, 1), (7, 7, 0)]);
    let (board, mut solver) = (Connect4::new(), Solver::new());
    let mut moves = board.valid_moves();
    moves.sort();
    let score = |&mv| solver.solve_move(&board, mv, SolveRequest::default()).unwrap().score;
    assert_eq!(moves.iter().map(score).collect::<Vec<_>>(), [-2, -1, 0, 1, 0, -1, -2]);
}

#[test]
fn both_engines_see_how_long_a_win_takes() {
    let board = position("226744515337");
    let mut solver = Solver::new();
    assert_eq!(solver.solve(&board).unwrap().score, 7);
    assert_eq!(solver.search(&board, Limits::default()).unwrap().win_in(), Some(17));
    assert_eq!(AlphaBeta::new().search(&board, Limits::default()).unwrap().win_in(), Some(17));
    assert_eq!(solver.search(&position("2267445153374"), Limits::default()).unwrap().win_in(), Some(-16));
}

#[test]
fn a_finished_game_has_its_score() {
    assert_eq!(position("4343434").winner(), Some(Player::First));
    assert_eq!(Solver::new().solve(&position("4343434")).unwrap().score, -18);
}

#[test]
fn a_win_by_the_last_stone_is_a_win() {
    let rng = &mut Rng::with_seed(2);
    let is_last_win = |board: &Connect4| {
        board.stones(Player::First).count_ones() == 21
            && after(board, board.valid_moves()[0]).winner().is_some()
    };
    let board = std::iter::repeat_with(|| random_position(Standard, 41, rng)).find(is_last_win).unwrap();
    assert_eq!(Solver::new().solve(&board).unwrap().score, 1);
    assert_eq!(after(&board, board.valid_moves()[0]).final_score(), -1);
}

#[test]
fn the_default_engine_opens_with_the_only_winning_move() {
    for depth in [8, 12, 15] {
        let analysis = AlphaBeta::new().search(&Connect4::new(), Limits::depth(depth)).unwrap();
        assert_eq!(analysis.best_move(), Some(gamebench_connect4::Column(3)), "depth {depth}");
    }
}

#[test]
fn a_search_that_is_cut_short_keeps_the_line_of_its_move() {
    let mut before: Vec<_> = Vec::new();
    for nodes in (2_000..30_000).step_by(500) {
        let analysis = AlphaBeta::new().search(&position("4453"), Limits::nodes(nodes)).unwrap();
        let line = analysis.lines[0].moves.clone();
        assert!(line.len() > 1 || before.len() < 2 || before[0] != line[0], "{nodes} nodes: {line:?}");
        before = line;
    }
}
