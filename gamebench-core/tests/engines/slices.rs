//! Thinking in slices, and a deadline that is set during a search.

use std::time::Duration;

use gamebench_core::engines::StopHandle;
use gamebench_core::{AlphaBeta, Board, Engine, Limits, Position, Request};

use crate::maze::Plan;

#[test]
fn slices_reach_a_depth_for_about_the_nodes_of_one_search() {
    let (mut whole, mut sliced) = (0, 0);
    for seed in 0..12 {
        let position = Position::new(Plan { seed, ..Plan::vast() }.start());
        let analysis = AlphaBeta::new().think(&position, Limits::nodes(100_000).into()).unwrap();
        let (depth, mut engine) = (analysis.statistics.depth, AlphaBeta::new());
        whole += AlphaBeta::new().think(&position, Limits::depth(depth).into()).unwrap().statistics.nodes;
        let slice = Limits { depth: Some(depth), ..Limits::nodes(5000) };
        for _ in 0..1000 {
            let statistics = engine.think_on(&position, slice.into()).unwrap().statistics;
            sliced += statistics.nodes;
            if statistics.depth == depth {
                break;
            }
        }
    }
    assert!(sliced * 3 < whole * 4, "{sliced} nodes in slices, {whole} in one search");
}

#[test]
fn a_slice_of_another_position_starts_afresh() {
    let (mut position, mut engine) = (Position::new(Plan::vast().start()), AlphaBeta::new());
    for _ in 0..20 {
        let depths =
            [0; 5].map(|_| engine.think_on(&position, Limits::nodes(500).into()).unwrap().statistics.depth);
        assert!(depths.is_sorted(), "{depths:?}");
        let analysis = engine.think_on(&position, Limits::nodes(1).into()).unwrap();
        let mut line = position.clone();
        analysis.lines[0].moves.iter().for_each(|&mv| line.try_play(mv).unwrap());
        position.try_play(position.board().valid_moves()[0]).unwrap();
    }
}

#[test]
fn a_deadline_can_be_set_once_a_search_has_begun() {
    let (position, stop) = (Position::new(Plan { seed: 1, ..Plan::vast() }.start()), StopHandle::new());
    let mut set_deadline = |_: &_| stop.stop_after(Duration::from_millis(30));
    let request = Request::new(Limits::default()).stop(&stop).progress(&mut set_deadline);
    let elapsed = AlphaBeta::new().think(&position, request).unwrap().statistics.elapsed;
    assert!(elapsed >= Duration::from_millis(30) && stop.is_stopped(), "{elapsed:?}");
}
