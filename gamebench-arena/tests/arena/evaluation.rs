use gamebench_arena::{Candidate, Evaluation, Examiner, Runner, Sample, Suite};
use gamebench_connect4::Connect4;
use gamebench_core::{Board, Player, Solve, Solver, Variant};

use crate::{connect4, variant};

fn csv(evaluation: &Evaluation) -> String {
    let mut bytes = Vec::new();
    evaluation.write_csv(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn the_exact_score_agrees_in_full_and_its_opposite_not_at_all() {
    let solver = std::sync::Arc::new(std::sync::Mutex::new(Solver::new()));
    let oracle = |sign: i32| {
        let solver = solver.clone();
        move |board: &Connect4| {
            let score = solver.lock().unwrap().solve(board).unwrap().score;
            if board.next_player() == Player::First { sign * score } else { -sign * score }
        }
    };
    let builder = Variant::builder(Connect4::new()).heuristic("exact", "", oracle(1));
    let variant = builder.heuristic("contrary", "", oracle(-1)).build();
    let mut samples = Sample::from_self_play(&variant, 200, 1, &Default::default()).unwrap();
    samples.retain(|sample| sample.ply >= 22);
    let examiner = Examiner::new(variant, ["exact", "contrary", "zero"].map(Candidate::new));
    let agreements = examiner.run(samples, &mut || ()).unwrap().agreements();
    let [exact, contrary, zero] = [3, 7, 11].map(|row| &agreements[row]);
    assert!(exact.phase == "all" && exact.solved >= 20 && exact.critical >= 10, "{exact:?}");
    assert_eq!(agreements[..3].iter().map(|phase| phase.solved).sum::<usize>(), exact.solved);
    assert_eq!(
        (exact.rank_correlation, exact.sign_accuracy, exact.blunder_rate),
        (Some(1.0), Some(1.0), Some(0.0))
    );
    assert_eq!((contrary.rank_correlation, contrary.sign_accuracy), (Some(-1.0), Some(0.0)));
    assert_eq!((zero.rank_correlation, zero.sign_accuracy), (None, Some(0.5)));
    assert!(exact.blunder_rate < zero.blunder_rate && zero.blunder_rate < contrary.blunder_rate);
}

#[test]
fn an_export_is_a_suite_and_what_is_unsolved_is_counted() {
    let variant = variant("connect4");
    let samples = |lists: &[&str]| lists.iter().map(|list| Sample::parse(&variant, list).unwrap()).collect();
    let small = crate::variant("connect4:width=4,height=4");
    let winning = vec![Sample::parse(&small, "121212").unwrap()];
    let solved = Examiner::new(small.clone(), [Candidate::new("zero")]).run(winning, &mut || ()).unwrap();
    let suite = Suite::parse(small.start(), &csv(&solved)).unwrap();
    assert_eq!(suite.cases[0].right_moves[..].iter().map(|mv| mv.as_str()).collect::<Vec<_>>(), ["1"]);

    let examiner =
        Examiner { solver_nodes: Some(100), ..Examiner::new(variant.clone(), [Candidate::new("zero")]) };
    let evaluation = examiner.run(samples(&["4", "121212"]), &mut || ()).unwrap();
    assert_eq!(Vec::from_iter(evaluation.positions.iter().map(|it| it.score)), [None, Some(18)]);
    assert!(evaluation.to_string().contains("1 position beyond the solver's budget"));
}

#[test]
fn positions_from_a_log_carry_their_results() {
    let (variant, file) = (variant("connect4"), tempfile::NamedTempFile::new().unwrap());
    Runner::new().log(file.path()).run(&connect4(5, &["random", "alphabeta"])).unwrap();
    let samples = Sample::from_logs(&variant, &[&file], 30, 0).unwrap();
    let examiner = Examiner { solver_nodes: None, ..Examiner::new(variant, [Candidate::new("columns")]) };
    let text = csv(&examiner.run(samples.clone(), &mut || ()).unwrap());
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), 30);
    for (row, sample) in rows.iter().zip(samples) {
        let has_won = sample.result.unwrap().name() == Player::BOTH[sample.ply as usize % 2].name();
        assert_eq!((&row[5], &row[6]), (if has_won { "1" } else { "0" }, ""));
    }
}
