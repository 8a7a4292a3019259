//! No damaged file makes a reader panic, and a file that is refused is left as it was.

use std::fs;
use std::path::Path;

use gamebench_arena::stats::Sprt;
use gamebench_arena::{Evolution, Fit, Openings, Runner, Suite, Summary, Tuner, WeightsFile};
use gamebench_core::{Board, Limits, Notation, Position, Rng};
use tempfile::NamedTempFile;

use crate::logs::{VERSION_1, fixture_experiment};
use crate::{connect4, variant};

const SIGNS: [&str; 20] = [
    "\n", "\r", "\t", ",", ";", " ", "\"", "#", "[", "]", "{", "}", "=", ".", "-", "\\", "é", "\u{feff}",
    "\0", "start",
];
const NUMBERS: [&str; 14] = [
    "0",
    "1",
    "2",
    "7",
    "-1",
    "0.5",
    "255",
    "4294967295",
    "18446744073709551615",
    "1e308",
    "-1e308",
    "5e-324",
    "nan",
    "null",
];

/// Runs `check` on `cases` damaged copies of `sample`. It says whether a copy was accepted, as some must be.
fn fuzz(sample: &str, cases: usize, mut check: impl FnMut(&Path) -> bool) {
    let (mut rng, file) = (Rng::with_seed(1), NamedTempFile::new().unwrap());
    let mut accepted = 0;
    for _ in 0..cases {
        let mut bytes = sample.as_bytes().to_vec();
        (0..rng.usize(1..4)).for_each(|_| damage(&mut bytes, &mut rng));
        fs::write(&file, &bytes).unwrap();
        let checked = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(file.path())));
        accepted +=
            usize::from(checked.unwrap_or_else(|_| panic!("on {:?}", String::from_utf8_lossy(&bytes))));
    }
    assert!((cases / 50..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let at = rng.usize(..=bytes.len());
    let next = |from: usize, is_sought: fn(&u8) -> bool| {
        bytes[from..].iter().position(is_sought).map_or(bytes.len(), |offset| from + offset)
    };
    let line = next(at, |&byte| byte == b'\n');
    let line = line..next(bytes.len().min(line + 1), |&byte| byte == b'\n');
    let (range, new) = match rng.u8(..10) {
        0 | 1 => (at..at, SIGNS[rng.usize(..SIGNS.len())].into()),
        2 => (at..bytes.len().min(at + rng.usize(..9)), Vec::from_iter(rng.bool().then(|| rng.u8(..)))),
        3 => (line.clone(), bytes[line].repeat(rng.usize(..3))),
        // Other numbers keep the syntax whole, and so reach the code behind the parser.
        _ => {
            let start = next(at, u8::is_ascii_digit);
            let end = next(start, |byte| !byte.is_ascii_digit() && *byte != b'.');
            (start..end, NUMBERS[rng.usize(..NUMBERS.len())].into())
        }
    };
    bytes.splice(range, new);
}

fn log_of_three_engines() -> String {
    let experiment = connect4(3, &["alphabeta", "alphabeta:heuristic=columns", "random"]);
    let mut log = Vec::new();
    Runner::new().stream(&mut log).run(&experiment.sprt(Sprt::new(0.0, 50.0))).unwrap();
    // Times differ from run to run, and would move the damage.
    let without_time = |part: &str| format!("0.25{}", &part[part.find('}').unwrap()..]);
    let log = String::from_utf8(log).unwrap();
    let (head, rest) = log.split_once("\"seconds\":").unwrap();
    let parts = [head.into()].into_iter().chain(rest.split("\"seconds\":").map(without_time));
    Vec::from_iter(parts).join("\"seconds\":")
}

#[test]
fn logs_are_merged_and_reported() {
    let clean = NamedTempFile::new().unwrap();
    for sample in [VERSION_1.into(), log_of_three_engines()] {
        fs::write(&clean, &sample).unwrap();
        fuzz(&sample, 600, |path| {
            let Ok(summary) = Summary::read([path, clean.path(), path]) else { return false };
            summary.write_csv(&mut Vec::new()).unwrap();
            assert!(summary.to_string().contains("connect4") && summary.to_html().contains("connect4"));
            assert!(!summary.to_svg().contains("NaN"));
            for game in &summary.games {
                let pairs: u64 = game.pairings.iter().map(|pairing| pairing.pairs.total()).sum();
                assert_eq!(game.first_seat.games(), 2 * pairs);
            }
            true
        });
    }
}

#[test]
fn logs_are_resumed_or_left_alone() {
    fuzz(VERSION_1, 400, |path| {
        let before = fs::read(path).unwrap();
        let run = Runner::new().log(path).mix_programs(true).run(&fixture_experiment());
        let after = fs::read(path).unwrap();
        let whole_lines = before.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
        assert!(after.starts_with(&before[..whole_lines]));
        run.inspect(|run| {
            assert_eq!(run.summary.games[0].first_seat.games(), 4);
            assert_eq!(Summary::read([path]).unwrap().games[0].pairings, run.summary.games[0].pairings);
        })
        .is_ok()
    });
}

#[test]
fn logs_are_fitted_to() {
    let tuner = Tuner::new(variant("connect4"), "columns");
    fuzz(&log_of_three_engines(), 200, |path| {
        let tuned = tuner.fit(&Fit { iterations: 1, ..Fit::new([path]) }, &mut |_| ());
        tuned.inspect(|tuned| assert!(tuned.weights.iter().all(|weight| weight.value.is_finite()))).is_ok()
    });
}

#[test]
fn openings_can_be_played() {
    for (game, sample) in [
        ("connect4", "Openings\n4,4 # usual\n1. 3 2 2. 5\n121212\n"),
        ("gomoku:rules=renju", "# Gomocup\n0,0, 1,-2, -3,1\nh8 i9\n7,7\n"),
    ] {
        let variant = variant(game);
        fuzz(sample, 1000, |path| {
            let Ok(Openings::List(lists)) = Openings::read(variant.start(), path) else { return false };
            for list in lists {
                assert!(!Position::parse(variant.start().clone(), &list).unwrap().board().is_end_position());
            }
            true
        });
    }
}

#[test]
fn suites_hold_legal_moves() {
    let variant = variant("connect4");
    for sample in
        ["Wins\nname,moves,plies,best\na,\"1,2,1,2,1,2\",1,1\nb,4433,3.0,2 5\n", "44\t3\n121212\t1,7\n"]
    {
        fuzz(sample, 400, |path| {
            let Ok(suite) = Suite::read(variant.start(), path) else { return false };
            for case in suite.cases {
                let position = case.play(variant.start()).unwrap();
                assert!(!case.right_moves.is_empty());
                assert!(case.right_moves.iter().all(|mv| position.board().read_move(mv.as_str()).is_ok()));
            }
            true
        });
    }
}

#[test]
fn weights_are_written_as_they_were_read() {
    let sample = "version = 1\nheuristic = \"columns\"\n\n[weights]\ncolumn4 = 75.5\nleft = -3\nright = 20\n";
    let copy = NamedTempFile::new().unwrap();
    fuzz(sample, 400, |path| {
        let Ok(file) = WeightsFile::read(path) else { return false };
        file.write(&copy).unwrap();
        assert_eq!(WeightsFile::read(&copy).unwrap(), file);
        assert!(file.weights.iter().all(|weight| weight.value.is_finite()));
        true
    });
}

#[test]
fn checkpoints_are_resumed_or_left_alone() {
    let evolve = |path: &Path| {
        let usual = Tuner::new(variant("connect4"), "columns");
        let tuner = Tuner { limits: Limits::depth(1), out: Some(path.into()), ..usual };
        tuner.evolve(Evolution { generations: 2, samples: 1, ..Evolution::default() }, &mut |_| ())
    };
    let file = NamedTempFile::new().unwrap();
    evolve(file.path()).unwrap();
    let halfway = fs::read_to_string(&file).unwrap().replace("steps_done = 2", "steps_done = 1");
    fuzz(&halfway, 200, |path| {
        let before = fs::read(path).unwrap();
        match evolve(path) {
            Ok(tuned) => assert_eq!(WeightsFile::read(path).unwrap().weights, tuned.weights),
            Err(_) => {
                assert_eq!(fs::read(path).unwrap(), before);
                return false;
            }
        }
        true
    });
}
