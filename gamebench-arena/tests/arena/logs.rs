use std::fs;
use std::path::Path;

use gamebench_arena::{
    ArenaError, Entrant, Experiment, GameRecord, LogEntry, LogReader, Openings, Reason, Runner, Summary,
};
use gamebench_core::Limits;

use crate::{connect4, in_order, play, variant};

pub const VERSION_1: &str = include_str!("../data/version-1.jsonl");

/// The experiment of the fixture, which lacks its last game.
pub fn fixture_experiment() -> Experiment {
    let openings = Openings::List(vec!["44".into(), "12".into()]);
    let experiment =
        Experiment::new(2).game_from("connect4", variant("connect4"), openings).limits(Limits::nodes(1));
    ["a", "b"]
        .map(|name| Entrant::built_in("random").named(name))
        .into_iter()
        .fold(experiment, Experiment::entrant)
        .seed(7)
}

fn games_in(path: &Path) -> Vec<GameRecord> {
    let mut reader = LogReader::open(path).unwrap();
    let entries = std::iter::from_fn(|| reader.read().unwrap());
    entries.filter_map(|entry| if let LogEntry::Game(game) = entry { Some(game) } else { None }).collect()
}

fn read(text: &str) -> Result<Summary, ArenaError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    Summary::read([&file])
}

#[test]
fn version_1_is_read() {
    let game = &read(VERSION_1).unwrap().games[0];
    assert_eq!((game.pairings[0].pairs.0, game.unpaired_games), ([0, 0, 0, 0, 1], 1));
    assert_eq!((game.engines[0].cost.nodes, game.engines[0].cost.seconds), (40, 0.5));
    assert_eq!(game.engines[1].faults[0].reason, Reason::IllegalMove);
}

#[test]
fn version_1_is_written_and_resumed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, VERSION_1).unwrap();
    let rewritten = games_in(file.path()).into_iter().map(|game| serde_json::to_string(&game).unwrap());
    assert!(rewritten.eq(VERSION_1.lines().skip(1)));
    let (run, games) = play(Runner::new().log(file.path()), &fixture_experiment());
    assert_eq!((run.resumed_games, games.len(), games[0].pair, games[0].first.as_str()), (3, 1, 1, "a"));

    let mut streamed = Vec::new();
    Runner::new().stream(&mut streamed).run(&fixture_experiment()).unwrap();
    let streamed = String::from_utf8(streamed).unwrap().replace(env!("CARGO_PKG_VERSION"), "0.1.0");
    assert_eq!((streamed.lines().next(), streamed.lines().count()), (VERSION_1.lines().next(), 5));
}

#[test]
fn a_log_that_is_cut_anywhere_resumes_to_the_same_games() {
    let (experiment, file) = (fixture_experiment(), tempfile::NamedTempFile::new().unwrap());
    let (_, games) = play(Runner::new().log(file.path()), &experiment);
    let whole = fs::read(&file).unwrap();
    let line_ends = (0..whole.len()).filter(|&place| whole[place] == b'\n');
    for cut in (0..whole.len()).step_by(97).chain([5]).chain(line_ends.flat_map(|end| end - 1..=end + 1)) {
        fs::write(&file, &whole[..cut]).unwrap();
        let run = Runner::new().log(file.path()).run(&experiment).unwrap();
        assert_eq!(in_order(games_in(file.path())), games, "cut at {cut}");
        assert_eq!((run.summary.games[0].first_seat.games(), run.summary.repeated_games), (4, 0));
    }
}

#[test]
fn only_the_torn_end_of_a_log_is_left_out() {
    let (kept, last) = VERSION_1.trim_end().rsplit_once('\n').unwrap();
    let expected = read(kept).unwrap();
    for cut in 0..last.len() {
        for zeros in ["", "\0\0\0"] {
            assert_eq!(read(&format!("{kept}\n{}{zeros}", &last[..cut])).unwrap(), expected, "cut at {cut}");
        }
    }
}

#[test]
fn random_openings_are_resumed_after_gaps_and_checked() {
    let (experiment, file) =
        (connect4(40, &["random", "alphabeta"]), tempfile::NamedTempFile::new().unwrap());
    let (_, games) = play(Runner::new().log(file.path()), &experiment);
    let whole = fs::read_to_string(&file).unwrap();
    let kept = whole.split_inclusive('\n').enumerate().filter(|(index, _)| index % 7 < 3);
    fs::write(&file, String::from_iter(kept.map(|(_, line)| line))).unwrap();
    Runner::new().log(file.path()).run(&experiment).unwrap();
    assert_eq!(in_order(games_in(file.path())), games);

    fs::write(&file, whole.replace("\"moves\":[", "\"moves\":[\"8\",")).unwrap();
    let error = Runner::new().log(file.path()).run(&experiment).unwrap_err().to_string();
    assert!(error.contains("opening 0 of connect4 differs"), "{error}");
}

#[test]
fn other_files_are_refused_and_left_alone() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (text, message) in [
        (VERSION_1.replace("\"seed\":7", "\"seed\":8") + "{\"ga", "seed is 8 there and 7 here"),
        (
            VERSION_1.replace("\"nodes\":1}}]", "\"nodes\":2}}]"),
            "games[0].engines[1].budget.nodes is 2 there",
        ),
        (VERSION_1.replace("\"version\":1", "\"version\":2"), "a log of version 2"),
        (VERSION_1.replace("[\"1\",\"2\",", "[\"1\",\"3\","), "opening 1 of connect4 differs"),
        (VERSION_1.replace("\"result\":\"second\"", "\"result\":"), "line 3: not a game"),
        (
            VERSION_1.replace("\"second\":\"b\"", "\"second\":\"c\""),
            "line 2: the experiment has no engine `c`",
        ),
        (VERSION_1.replace('\n', "\r"), "line 1: its lines end in CR alone"),
        (
            VERSION_1.replace("}\n{\"game", "}{\"game").replacen("}{", "}\n{", 1).trim_end().into(),
            "line 2: not a game",
        ),
        (VERSION_1.replace("\"pair\":1", "\"pair\":9999999"), "line 4: the experiment has no pair `9999999`"),
        (VERSION_1.replace("[\"a\",\"b\"]", "[\"a\",\"a\"]"), "line 1: two engines are called a"),
        ("notes without a newline".into(), "line 1: not a match log"),
        ("{\"some\":1}".into(), "line 1: not a match log"),
    ] {
        fs::write(&file, &text).unwrap();
        let error = Runner::new().log(file.path()).run(&fixture_experiment()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_log_has_one_writer() {
    let (experiment, file) = (fixture_experiment(), tempfile::NamedTempFile::new().unwrap());
    let mut refusals = 0;
    let intrude = |_: &gamebench_arena::Progress<'_>| {
        refusals += usize::from(matches!(
            Runner::new().log(file.path()).run(&experiment),
            Err(ArenaError::Locked(_))
        ));
    };
    Runner::new().log(file.path()).on_game(intrude).run(&experiment).unwrap();
    assert_eq!(refusals, 4);
}

#[test]
fn a_write_that_fails_ends_the_match() {
    let error = Runner::new().stream(&mut [0; 600][..]).run(&fixture_experiment()).unwrap_err();
    assert!(matches!(error, ArenaError::Stream(_)), "{error}");
}

#[test]
fn saved_and_joined_logs_give_the_same_results() {
    let clean = read(VERSION_1).unwrap();
    assert_eq!(read(&format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n\r\n"))).unwrap(), clean);
    assert_eq!(read(VERSION_1.trim_end()).unwrap(), clean);
    assert_eq!(read(&VERSION_1.repeat(2)).unwrap(), Summary { repeated_games: 3, ..clean });
}

#[test]
fn different_experiments_merge_without_counting_an_opening_twice() {
    let folder = tempfile::tempdir().unwrap();
    let log = |name: &str, experiment: Experiment| {
        let path = folder.path().join(name);
        (Runner::new().log(&path).run(&experiment).unwrap().summary, path)
    };
    let (_, short) = log("short", connect4(4, &["alphabeta", "alphabeta:heuristic=columns"]));
    let (long_summary, long) = log("long", connect4(9, &["alphabeta", "alphabeta:heuristic=columns"]));
    let (_, swapped) = log("swapped", connect4(9, &["alphabeta:heuristic=columns", "alphabeta"]));
    let merged = Summary::read([&short, &swapped]).unwrap();
    assert_eq!((&merged.games[0].pairings, merged.repeated_games), (&long_summary.games[0].pairings, 8));

    let (_, deeper) = log("deeper", connect4(2, &["alphabeta", "random"]).limits(Limits::nodes(200)));
    let names: Vec<_> = Summary::read([long, deeper])
        .unwrap()
        .games
        .remove(0)
        .engines
        .into_iter()
        .map(|engine| engine.name)
        .collect();
    assert_eq!(names, ["alphabeta", "alphabeta:heuristic=columns", "alphabeta #2", "random"]);
}
