//! Pascal Pons's test positions, from the folder that `GAMEBENCH_CORPUS` names.

use std::path::Path;

use gamebench_core::engines::SolverConfig;
use gamebench_core::{Solve, Solver};

#[test]
#[ignore = "needs GAMEBENCH_CORPUS"]
fn corpus_scores_are_exact() {
    let folder = std::env::var("GAMEBENCH_CORPUS").expect("GAMEBENCH_CORPUS names the corpus");
    let samples = [
        ("L3_R1", 1000, 1),
        ("L2_R1", 1000, 1),
        ("L1_R1", 1000, 1),
        ("L2_R2", 500, 2),
        ("L1_R2", 30, 1),
        ("L1_R3", 3, 2),
    ];
    for (set, count, threads) in samples {
        let text = std::fs::read_to_string(Path::new(&folder).join(format!("connect4/Test_{set}"))).unwrap();
        assert_eq!(text.lines().count(), 1000);
        let mut solver = Solver::with_config(SolverConfig { threads, ..SolverConfig::default() }).unwrap();
        for line in text.lines().take(count) {
            let (moves, score) = line.split_once(' ').unwrap();
            assert_eq!(Ok(solver.solve(&crate::position(moves)).unwrap().score), score.parse(), "{moves}");
        }
    }
}
