//! What a new game gets: the engines beside the crate `minimax`, and the worth of each hook.
//!
//! An argument selects the parts whose names contain it: `mcts`, `alphabeta`, `hooks-speed` and
//! `hooks-strength`.

mod masked;
#[path = "../side_by_side/mod.rs"]
mod side_by_side;

use std::time::{Duration, Instant};

use gamebench_classics::kalah::Kalah;
use gamebench_classics::othello::Othello;
use gamebench_connect4::Connect4;
use gamebench_core::engines::GameGuide;
use gamebench_core::guides::MctsGuide;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Mcts, Player, Position, Solve, Solver};
use gamebench_go::{Go, Settings};
use gamebench_gomoku::Gomoku;
use masked::{Hook, Masked};
use minimax::{MCTSOptions, MonteCarloTreeSearch, Strategy};
use side_by_side::positions;

fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let parts: [(&str, fn()); 4] = [
        ("mcts", mcts),
        ("alphabeta", alpha_beta),
        ("hooks-speed", hooks_speed),
        ("hooks-strength", hooks_strength),
    ];
    parts.into_iter().filter(|(name, _)| name.contains(&filter)).for_each(|(_, part)| part());
}

/// The best of three runs.
fn seconds(mut work: impl FnMut()) -> f64 {
    let run = |_| {
        let started = Instant::now();
        work();
        started.elapsed().as_secs_f64()
    };
    (0..3).map(run).fold(f64::MAX, f64::min)
}

fn mcts() {
    for playouts in [10_000, 300_000] {
        compare_mcts("connect4", &Connect4::new(), playouts);
        compare_mcts("othello", &Othello::default(), playouts / 2);
    }
}

/// Both engines get only the required methods.
fn compare_mcts<B: Board + Send + Sync>(name: &str, board: &B, playouts: u32) {
    let board = Masked::new(
        board,
        &[Hook::SearchMoves, Hook::Tactics, Hook::RandomMove, Hook::Playout, Hook::Priors, Hook::Rave],
    );
    let ours = seconds(|| {
        let analysis = Mcts::new().search(&board, Limits::nodes(playouts.into())).expect("the game goes on");
        assert_eq!(analysis.statistics.nodes, u64::from(playouts));
    });
    let thousands = |seconds: f64| f64::from(playouts) / seconds / 1000.0;
    print!("{name}, {playouts} playouts: gamebench {:.0}k a second", thousands(ours));
    for (label, expand_after) in
        [("minimax", 0), ("expanding as late as we do", GameGuide.mcts_settings(&board).expand_after)]
    {
        let theirs = seconds(|| {
            let options = MCTSOptions::default()
                .with_num_threads(1)
                .with_rollouts_before_expanding(expand_after.into());
            let mut search = MonteCarloTreeSearch::<side_by_side::Rules<_>>::new(options);
            search.set_max_rollouts(playouts);
            search.choose_move(&board);
        });
        print!("; {label} {:.0}k, {:.1} times", thousands(theirs), theirs / ours);
    }
    println!();
}

fn alpha_beta() {
    for (plies, depth) in [(6, 11), (24, 9)] {
        side_by_side::compare_alpha_beta(
            &format!("othello after {plies} plies"),
            &positions(&Othello::default(), plies, 6),
            #[inline(always)]
            |board: &Othello| board.heuristic_value(),
            depth,
        );
    }
}

/// Prints how much longer `work` takes on `boards` without `hook`, when `others` are off anyway.
fn compare_speed<B: Board>(
    task: &str,
    boards: &[B],
    hook: Hook,
    others: &[Hook],
    mut work: impl FnMut(&Masked<B>),
) {
    let mut time = |off: &[Hook]| seconds(|| boards.iter().for_each(|board| work(&Masked::new(board, off))));
    let (with, without) = (time(others), time(&[others, &[hook]].concat()));
    println!("{hook:?}, {task}: {with:.3} s with, {without:.3} s without, {:.1} times", without / with);
}

fn solve<B: Board + Send + Sync>(board: &B) {
    Solver::new().solve(board).expect("it is solvable");
}

fn search<B: Board + Send>(depth: u32) -> impl Fn(&B) {
    move |board| drop(AlphaBeta::new().search(board, Limits::depth(depth)).expect("the game goes on"))
}

fn play_out<B: Board + Send + Sync>(playouts: u64) -> impl Fn(&B) {
    move |board| drop(Mcts::new().search(board, Limits::nodes(playouts)).expect("the game goes on"))
}

fn go() -> Go {
    Go::new(Settings { width: 9, height: 9, ..Settings::default() }).expect("9x9 exists")
}

fn hooks_speed() {
    compare_speed("othello to depth 12", &positions(&Othello::default(), 20, 4), Hook::Key, &[], search(12));
    let kalah = positions(&Kalah::new(3).expect("it is in range"), 12, 6);
    compare_speed("solving kalah", &kalah, Hook::Key, &[Hook::SolverKey], solve);
    compare_speed("solving kalah", &kalah, Hook::ScoreBounds, &[], solve);
    compare_speed(
        "solving othello",
        &positions(&Othello::default(), 46, 6),
        Hook::SolverOrder,
        &[Hook::SolverMoves],
        solve,
    );
    compare_speed("solving connect4", &positions(&Connect4::new(), 14, 10), Hook::SolverMoves, &[], solve);
    compare_speed("othello playouts", &[Othello::default()], Hook::RandomMove, &[], play_out(50_000));
    compare_speed("go playouts", &[go()], Hook::Playout, &[], play_out(100));
}

/// Prints the score of an engine that has `hook` against one that has not, from pairs of openings.
fn compare_strength<B: Board, E: Engine<Masked<B>>>(
    task: &str,
    openings: &[B],
    hook: Hook,
    engine: fn() -> E,
    limits: Limits,
) {
    let (mut engines, mut points) = ([engine(), engine()], 0.0);
    for (seed, (opening, hooked)) in
        openings.iter().flat_map(|opening| Player::BOTH.map(|side| (opening, side))).enumerate()
    {
        let mut views = [&[][..], &[hook]].map(|off| Position::new(Masked::new(opening, off)));
        engines.iter_mut().for_each(|engine| engine.new_game(seed as u64));
        while !views[0].board().is_end_position() {
            let turn = usize::from(views[0].board().next_player() != hooked);
            let analysis = engines[turn].think(&views[turn], limits.into()).expect("the game goes on");
            views
                .iter_mut()
                .for_each(|view| view.play_unchecked(analysis.best_move().expect("there is a line")));
        }
        points += views[0].board().winner().map_or(0.5, |winner| f64::from(winner == hooked));
    }
    let games = 2 * openings.len();
    println!("{hook:?}, {task}: {:.0}% of {games} games", 100.0 * points / games as f64);
}

fn hooks_strength() {
    let (openings, time) = (positions(&Gomoku::default(), 4, 50), Limits::time(Duration::from_millis(3)));
    for hook in [Hook::SearchMoves, Hook::Tactics, Hook::ForcingMoves, Hook::ThreatMoves] {
        compare_strength("gomoku at 3 ms", &openings, hook, AlphaBeta::new, time);
    }
    for hook in [Hook::Rave, Hook::Priors] {
        compare_strength("go at 300 playouts", &positions(&go(), 2, 20), hook, Mcts::new, Limits::nodes(300));
    }
}
