//! The steps of a Gomoku search, on middlegames: `cargo bench --bench gomoku`.

#![allow(missing_docs, reason = "criterion's macros make public functions")]

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::Order;
use gamebench_core::{AlphaBeta, Board, Engine, Heuristic, Limits, Position};
use gamebench_gomoku::{Gomoku, Patterns, RuleSet};

const NODES: u64 = 200_000;

/// Positions in which neither side has a quick win.
const MIDDLEGAMES: [(RuleSet, &str); 3] = [
    (RuleSet::Captures, "I11 H11 K7 G10 I8 L6 J7 M10 H9 I12 J13 L7 I7 L5 L8 J9 I10 I9 K9 J6"),
    (RuleSet::Freestyle, "h8 i9 j8 i8 i7 g9 h6 g5 h9 h7 j9 j7"),
    (RuleSet::Renju, "h8 i9 j8 i8 i7 g9 h6 g5 h9 h7"),
];

fn steps(criterion: &mut Criterion) {
    for (set, moves) in MIDDLEGAMES {
        let mut board =
            Position::parse(Gomoku::from(set), moves).expect("the moves are legal").board().clone();
        let mut group = criterion.benchmark_group(set.name());
        let mut moves = Vec::new();
        group.bench_function("valid_moves", |bencher| bencher.iter(|| black_box(&board).valid_moves()));
        group.bench_function("search_moves", |bencher| {
            bencher.iter(|| {
                moves.clear();
                search_moves(&GameGuide, black_box(&board), Order::BestFirst, &mut moves)
            });
        });

        moves.clear();
        search_moves(&GameGuide, &board, Order::BestFirst, &mut moves);
        group.throughput(Throughput::Elements(moves.len() as u64));
        let mut for_each_move = |name, look: &mut dyn FnMut(&Gomoku)| {
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    for &mv in &moves {
                        board.do_move(mv);
                        look(&board);
                        board.undo_move(mv);
                    }
                });
            });
        };
        let mut patterns = Patterns::new(set);
        for_each_move("move and undo", &mut |_| ());
        for_each_move("move, value and undo", &mut |board| _ = black_box(patterns.value(board)));

        let mut engine = AlphaBeta::with_heuristic(patterns);
        let mut search = || {
            engine.new_game(0);
            engine.search(&board, Limits::nodes(NODES)).expect("the game is not over").statistics.nodes
        };
        group.throughput(Throughput::Elements(search()));
        group.sample_size(10).bench_function("search", |bencher| bencher.iter(&mut search));
        group.finish();
    }
}

criterion_group!(benches, steps);
criterion_main!(benches);
