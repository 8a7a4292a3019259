//! Limits, stops and repeatability.

use std::thread;
use std::time::{Duration, Instant};

use gamebench_core::engines::{Clock, SolveRequest, StopHandle};
use gamebench_core::{Analysis, Board, Engine, EngineError, Limits, Player, Position, Request, Solve};

use crate::exactness::{alpha_beta, solver};
use crate::maze::{Fault, Maze, Plan};
use crate::reference::minimax;

const GRACE: Duration = Duration::from_millis(10);

pub fn engines(threads: usize) -> [Box<dyn Engine<Maze>>; 3] {
    [Box::new(alpha_beta(true, threads)), Box::new(alpha_beta(false, threads)), Box::new(solver(threads))]
}

/// A busy machine can delay any one attempt, so the promise is held to the best of many.
fn is_ever_prompt(mut overrun: impl FnMut() -> Duration) -> bool {
    (0..200).any(|_| overrun() < GRACE)
}

#[test]
fn there_is_a_legal_move_however_small_the_limit() {
    let stopped = StopHandle::new();
    stopped.stop();
    let empty_clocks = Limits { clocks: Some([Clock::default(); 2]), ..Limits::default() };
    let position = Position::new(Plan::vast().start());
    for mut engine in engines(1).into_iter().chain(engines(2)) {
        let limits = [Limits::time(Duration::ZERO), Limits::nodes(0), Limits::nodes(1), empty_clocks];
        for request in
            limits.map(Request::new).into_iter().chain([Request::new(Limits::default()).stop(&stopped)])
        {
            let best = engine.think(&position, request).unwrap().best_move().unwrap();
            assert!(position.board().is_valid_move(best));
            assert_eq!(position.board(), &Plan::vast().start());
        }
    }
}

#[test]
fn a_deadline_is_kept_even_when_moves_are_slow() {
    let time = Duration::from_millis(20);
    for fault in [Fault::None, Fault::Slow(Duration::from_micros(100))] {
        let board = Plan { fault, ..Plan::vast() }.start();
        for mut engine in engines(1).into_iter().chain(engines(2)) {
            assert!(is_ever_prompt(|| {
                let started = Instant::now();
                engine.search(&board, Limits::time(time)).unwrap();
                started.elapsed().saturating_sub(time)
            }));
        }
    }
}

#[test]
fn another_thread_can_stop_a_search() {
    let position = Position::new(Plan::vast().start());
    for mut engine in engines(1).into_iter().chain(engines(2)) {
        assert!(is_ever_prompt(|| {
            let stop = StopHandle::new();
            thread::scope(|scope| {
                let search =
                    scope.spawn(|| engine.think(&position, Request::new(Limits::default()).stop(&stop)));
                thread::sleep(Duration::from_millis(10));
                let stopped = Instant::now();
                stop.stop();
                assert!(search.join().unwrap().is_ok());
                stopped.elapsed()
            })
        }));
    }
}

#[test]
fn a_node_limit_is_never_passed() {
    for mut engine in engines(1).into_iter().chain(engines(3)) {
        let nodes = engine.search(&Plan::vast().start(), Limits::nodes(9_000)).unwrap().statistics.nodes;
        assert!((1_000..=9_000).contains(&nodes), "{nodes}");
    }
}

#[test]
fn one_node_is_enough_for_a_whole_first_ply() {
    let board = Plan { max_doors: 300, ..Plan::vast() }.start();
    for selective in [true, false] {
        let analysis = alpha_beta(selective, 1).search(&board, Limits::nodes(1)).unwrap();
        assert_eq!(
            (analysis.statistics.depth, analysis.statistics.nodes),
            (1, board.valid_moves().len() as u64)
        );
        assert_eq!(analysis.value(), Some(board.next_player().sign() * minimax(&board, 1, 0)));
    }
}

#[test]
fn the_solver_plays_each_move_once_for_many_lines_and_reports_progress() {
    let fault = Fault::Slow(Duration::from_micros(50));
    let wide = (0..)
        .map(|seed| Plan { seed, max_doors: 400, fault, ..Plan::vast() }.start())
        .find(|board| board.valid_moves().len() > 300);
    let (position, time) = (Position::new(wide.unwrap()), Duration::from_millis(5));
    assert!(is_ever_prompt(|| {
        let started = Instant::now();
        solver(1).think(&position, Request::new(Limits::time(time)).lines(300)).unwrap();
        // One position's moves are played without a look at the clock.
        started.elapsed().saturating_sub(time + 400 * Duration::from_micros(120))
    }));

    let (position, mut reports) =
        (Position::new(Plan { levels: 8, rooms: 50, ..Plan::vast() }.start()), Vec::new());
    let mut note = |analysis: &Analysis<u32>| reports.push(analysis.value());
    let answer = solver(1).think(&position, Request::new(Limits::default()).progress(&mut note)).unwrap();
    assert!(reports.len() > 1 && reports.last() == Some(&answer.value()), "{reports:?}");
}

#[test]
fn a_solve_that_runs_out_says_what_it_knows() {
    let request = SolveRequest { limits: Limits::nodes(100), ..SolveRequest::default() };
    let answer = solver(1).solve_with(&Plan::vast().start(), request);
    assert!(matches!(answer, Err(EngineError::Unsolved { lower, upper }) if lower < upper));
}

#[test]
fn a_new_game_gives_the_answers_of_a_new_engine() {
    let answer = |engine: &mut dyn Engine<Maze>, limits| {
        let Analysis { lines, statistics, .. } =
            engine.search(&Plan { rooms: 5_000, ..Plan::vast() }.start(), limits).unwrap();
        (lines, statistics.nodes, statistics.depth)
    };
    for (mut fresh, mut used) in engines(1).into_iter().zip(engines(1)) {
        let limits = Limits::nodes(5_000).or(Limits::depth(7));
        answer(&mut used, Limits::nodes(30_000));
        used.new_game(0);
        assert_eq!(answer(&mut used, limits), answer(&mut fresh, limits));
    }
}

#[test]
fn progress_is_reported_for_each_depth() {
    let mut depths = Vec::new();
    let mut note = |analysis: &Analysis<u32>| depths.push(analysis.statistics.depth);
    let request = Request::new(Limits::depth(5)).progress(&mut note);
    alpha_beta(true, 1).think(&Position::new(Plan::vast().start()), request).unwrap();
    assert_eq!(depths, [1, 2, 3, 4, 5]);
}

#[test]
fn a_clock_is_never_spent_on_one_move() {
    let clock = |remaining, increment| Clock {
        remaining: Duration::from_millis(remaining),
        increment: Duration::from_millis(increment),
    };
    let limits = Limits { clocks: Some([clock(2_020, 0), clock(120, 5_000)]), ..Limits::default() };
    assert_eq!(limits.move_time(Player::First), Some(Duration::from_millis(100)));
    assert_eq!(limits.move_time(Player::Second), Some(Duration::from_millis(50)));
}
