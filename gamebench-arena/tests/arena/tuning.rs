use std::fs;

use gamebench_arena::{ArenaError, Evolution, Fit, Runner, Tuned, Tuner, WeightsFile};
use gamebench_core::engines::StopHandle;
use gamebench_core::{Limits, Weight};

use crate::{connect4, variant};

fn flat_columns() -> Tuner {
    let mut tuner = Tuner { limits: Limits::depth(2), ..Tuner::new(variant("connect4"), "columns") };
    tuner.start_flat(40.0).unwrap();
    tuner
}

/// Weights that prefer the edges. Flat ones leave the choice to the move order, which is hard to beat
/// at depths that a test can afford.
fn inside_out_columns() -> Tuner {
    let weights = [60, 50, 40, 30, 40, 50, 60].into_iter().zip(1..);
    let start = weights.map(|(value, column)| Weight::new(format!("column{column}"), value)).collect();
    Tuner { start, limits: Limits::depth(3), ..Tuner::new(variant("connect4"), "columns") }
}

fn assert_gain(tuner: &Tuner, tuned: &Tuned) {
    let weight = |column: usize| tuned.weights[column - 1].value;
    assert!(weight(4) > weight(1).max(weight(7)), "{tuned}");
    let verification = tuner.verify(tuned, 400).unwrap();
    let lead = verification.games[0].pairings[0].estimate.unwrap();
    assert!(lead.elo.lower > Some(0.0), "{tuned}{verification}");
}

#[test]
fn a_weights_file_has_one_tuner() {
    let folder = tempfile::tempdir().unwrap();
    let usual = Tuner::new(variant("connect4"), "columns");
    let tuner = Tuner { limits: Limits::depth(1), out: Some(folder.path().join("weights")), ..usual };
    let (evolution, mut refusals) =
        (Evolution { generations: 2, samples: 1, ..Evolution::default() }, Vec::new());
    tuner
        .evolve(evolution, &mut |_| refusals.push(tuner.evolve(evolution, &mut |_| ()).unwrap_err()))
        .unwrap();
    assert!(matches!(refusals[..], [gamebench_arena::ArenaError::Locked(_), _]), "{refusals:?}");
    assert_eq!(tuner.evolve(evolution, &mut |_| ()).unwrap().resumed_steps, 2);
}

#[test]
fn evolution_makes_a_significant_gain() {
    let tuner = inside_out_columns();
    let tuned = tuner.evolve(Evolution { generations: 60, ..Evolution::default() }, &mut |_| ()).unwrap();
    assert_gain(&tuner, &tuned);
}

#[test]
fn a_fit_to_a_log_does_too() {
    let (tuner, log) = (inside_out_columns(), tempfile::NamedTempFile::new().unwrap());
    let experiment = connect4(500, &["alphabeta:heuristic=columns", "random"]).limits(Limits::depth(1));
    Runner::new().log(log.path()).run(&experiment).unwrap();
    let tuned = tuner.fit(&Fit { iterations: 3, ..Fit::new([log.path()]) }, &mut |_| ()).unwrap();
    let quality = tuned.quality.unwrap();
    assert!(quality.error_after < quality.error_before, "{tuned}");
    assert_gain(&tuner, &tuned);

    let other = Tuner::new(variant("connect4:width=8"), "columns").fit(&Fit::new([log.path()]), &mut |_| ());
    assert!(other.unwrap_err().to_string().contains("games of connect4:width=8,height=6, and has 0"));
}

#[test]
fn an_interrupted_tuning_resumes_to_the_same_weights() {
    let evolution = Evolution { generations: 6, samples: 6, pairs: 2, sigma: 0.5 };
    let tuner = Tuner { only: vec!["column1".into(), "Column4".into()], ..flat_columns() };
    let whole = tuner.evolve(evolution, &mut |_| ()).unwrap();
    let changed = whole.weights.iter().filter(|weight| weight.value != 40.0).map(|weight| &weight.name);
    assert_eq!(Vec::from_iter(changed), ["column1", "column4"]);

    let (file, stop) = (tempfile::NamedTempFile::new().unwrap(), StopHandle::new());
    let tuner = Tuner { out: Some(file.path().into()), jobs: 3, ..tuner };
    let stopping = Tuner { stop: stop.clone(), ..tuner.clone() };
    let part = stopping
        .evolve(evolution, &mut |step| {
            if step.done == 2 {
                stop.stop()
            }
        })
        .unwrap();
    let rest = tuner.evolve(evolution, &mut |_| ()).unwrap();
    assert_eq!((part.is_finished, rest.is_finished, rest.resumed_steps), (false, true, 2));
    assert_eq!(rest.weights, whole.weights);
    assert_eq!(WeightsFile::read(&file).unwrap().weights, whole.weights);

    let stored = fs::read(&file).unwrap();
    let refused = Tuner { seed: 1, ..tuner }.evolve(evolution, &mut |_| ());
    assert!(matches!(refused, Err(ArenaError::DifferentExperiment { .. })));
    assert_eq!(fs::read(&file).unwrap(), stored);
}

#[test]
fn weights_files_of_version_1_are_read_and_others_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |text: &str| {
        fs::write(&file, text).unwrap();
        WeightsFile::read(&file)
    };
    let expected =
        WeightsFile::new("columns", vec![Weight::new("column4", 75.5), Weight::new("column1", -3)]);
    let text = "version = 1\nheuristic = \"columns\"\n\n[weights]\ncolumn4 = 75.5\ncolumn1 = -3.0\n";
    assert_eq!(
        read(&format!("\u{feff}{}", text.replace("-3.0", "-3").replace('\n', "\r\n"))).unwrap(),
        expected
    );
    expected.write(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    for (text, message) in [
        ("version = 2\n[other]", "weights of version 2"),
        ("[weights]\na = 1", "`version = 1`"),
        ("version = 1\n[weights]\na = nan", "the weight a is nan"),
        ("version = 1\n[weights]\na = 1,5", "line 3"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
