//! The engines on a game with hundreds of moves a position: `cargo bench --bench wide_game`.

#[path = "../side_by_side/mod.rs"]
mod side_by_side;

use std::time::{Duration, Instant};

use gamebench_classics::amazons::{Amazons, Room};
use gamebench_core::{AlphaBeta, Board, Engine, Heuristic, Limits, Mcts, Solver};

fn main() {
    let board = Amazons::default();
    assert_eq!(board.valid_moves().len(), 2176);
    for time in [100, 1000].map(Duration::from_millis) {
        time_engine("alphabeta", AlphaBeta::new(), &board, time);
        time_engine("mcts", Mcts::new(), &board, time);
        time_engine("solver", Solver::new(), &board, time);
    }
    for (size, depth) in [(6, 4), (6, 5), (10, 3)] {
        let boards = side_by_side::positions(&Amazons::new(size).expect("it is in range"), 4, 3);
        let name = format!("amazons {size}x{size}");
        side_by_side::compare_alpha_beta(&name, &boards, |board| Room::Mobility.value(board), depth);
    }
}

fn time_engine(name: &str, mut engine: impl Engine<Amazons>, board: &Amazons, time: Duration) {
    let started = Instant::now();
    let statistics = engine.search(board, Limits::time(time)).expect("the game goes on").statistics;
    println!(
        "{name} for {time:?}: {:.0}k nodes a second, depth {}, {:.1?} late",
        statistics.nodes as f64 / time.as_secs_f64() / 1000.0,
        statistics.depth,
        started.elapsed().saturating_sub(time)
    );
}
