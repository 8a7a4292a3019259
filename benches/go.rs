//! Go's playouts, search, move generation and scoring.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use gamebench_core::guides::{MctsGuide, MctsSettings};
use gamebench_core::{Engine, Limits, Mcts, Position, Rng, perft};
use gamebench_go::{Go, GoGuide, Rules, Settings};

const SIZES: [u8; 2] = [9, 19];

fn empty(size: u8) -> Go {
    Go::new(Settings::square(size)).expect("a usual size")
}

/// The end of a quick game of the engine against itself.
fn finished(size: u8) -> Go {
    let mut game = Position::new(empty(size));
    let mut engine =
        Mcts::with_settings(MctsSettings { resign_below: 0.0, ..GoGuide.mcts_settings(game.board()) });
    while let Ok(analysis) = engine.think(&game, Limits::nodes(100).into()) {
        game.play_unchecked(analysis.best_move().expect("a move"));
    }
    game.board().clone()
}

fn playouts(criterion: &mut Criterion) {
    const NODES: u64 = 2000;
    let mut group = criterion.benchmark_group("playouts");
    for size in SIZES {
        let (board, mut rng, mut engine) = (empty(size), Rng::with_seed(1), Mcts::new());
        group.throughput(Throughput::Elements(1));
        group.bench_function(BenchmarkId::new("uniform", size), |b| {
            b.iter(|| board.uniform_playout(&mut rng))
        });
        group.throughput(Throughput::Elements(NODES));
        group.bench_function(BenchmarkId::new("search", size), |b| {
            b.iter(|| engine.search(&board, Limits::nodes(NODES)))
        });
    }
}

fn rules(criterion: &mut Criterion) {
    let board = empty(5);
    criterion.bench_function("perft/5x5 depth 4", |b| b.iter(|| perft(&board, 4)));
}

fn scoring(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scoring");
    for size in SIZES {
        let diagram = finished(size).diagram();
        let dead = diagram.dead_stones().expect("a usual size");
        group.bench_function(BenchmarkId::new("dead stones", size), |b| b.iter(|| diagram.dead_stones()));
        group.bench_function(BenchmarkId::new("count", size), |b| {
            b.iter(|| diagram.count(&dead, Rules::Japanese))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = playouts, rules, scoring
}
criterion_main!(benches);
