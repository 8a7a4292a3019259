//! Chess endings that turn on repetition and the fifty-move rule.

use gamebench_classics::chess::Chess;
use gamebench_core::{AlphaBeta, Engine, Limits, Notation};

use crate::fen;

#[test]
fn only_kb1_wins_fines_70() {
    let board = fen::<Chess>("8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1");
    for nodes in [100_000, 200_000, 400_000] {
        let analysis = AlphaBeta::new().search(&board, Limits::nodes(nodes)).unwrap();
        assert_eq!(board.format_move(analysis.best_move().unwrap()), "a1b1");
    }
}

#[test]
fn a_win_fits_within_the_fifty_moves() {
    let analysis =
        AlphaBeta::new().search(&fen::<Chess>("8/8/8/6k1/8/4K3/8/Q7 w - - 88 80"), Limits::nodes(1_500_000));
    assert_eq!(analysis.unwrap().win_in(), Some(11));
}

#[test]
fn the_table_keeps_no_win_that_the_clock_has_overtaken() {
    let mut engine = AlphaBeta::new();
    let mut search = |clock| {
        let analysis = engine
            .search(&fen::<Chess>(&format!("8/7k/8/4K3/8/8/8/R7 w - - {clock} 80")), Limits::nodes(300_000))
            .unwrap();
        (analysis.win_in(), analysis.value() == Some(0))
    };
    assert_eq!([0, 98, 0].map(&mut search), [(Some(5), false), (None, true), (Some(5), false)]);
}
