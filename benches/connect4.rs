//! Connect Four through perft, alpha-beta and the solver.

use criterion::Criterion;
use gamebench_connect4::Connect4;
use gamebench_core::cpu::Cpu;
use gamebench_core::engines::SolverConfig;
use gamebench_core::{AlphaBeta, Engine, Limits, Position, Solve, Solver, perft};

fn position(moves: &str) -> Connect4 {
    *Position::parse(Connect4::new(), moves).expect("legal moves").board()
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    let mut group = criterion.benchmark_group("connect4");
    group.sample_size(20);
    group.bench_function("perft 8", |bencher| bencher.iter(|| perft(&Connect4::new(), 8)));

    let mut engine = AlphaBeta::new();
    group.bench_function("alphabeta depth 14", |bencher| {
        bencher.iter(|| {
            engine.new_game(0);
            engine.search(&position("4453"), Limits::depth(14))
        });
    });

    for cpu in Cpu::available() {
        let mut solver =
            Solver::with_config(SolverConfig { cpu, ..SolverConfig::default() }).expect("the table fits");
        group.bench_function(format!("solve {}", cpu.name()), |bencher| {
            bencher.iter(|| {
                solver.new_game(0);
                solver.solve(&position("4444326555"))
            });
        });
    }
}
