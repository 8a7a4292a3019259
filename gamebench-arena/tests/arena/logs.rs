use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use gamebench_arena::{
    ArenaError, Entrant, Experiment, GameRecord, LogEntry, LogReader, Openings, Reason, Runner, Setup, Shard,
    Summary,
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
    // Its games were made up, so no engine plays them again.
    let error = Runner::new().log(file.path()).run(&fixture_experiment()).unwrap_err();
    assert!(matches!(error, ArenaError::ChangedProgram { .. }), "{error}");
    assert_eq!(fs::read_to_string(&file).unwrap(), VERSION_1);
    let (run, games) = play(Runner::new().log(file.path()).mix_programs(true), &fixture_experiment());
    assert_eq!((run.resumed_games, games.len(), games[0].pair, games[0].first.as_str()), (3, 1, 1, "a"));
    assert_eq!(Summary::read([&file]).unwrap(), run.summary);
    assert!(run.summary.to_string().contains("resumed with changed programs"));
    assert_eq!(Runner::new().log(file.path()).run(&fixture_experiment()).unwrap().resumed_games, 4);
}

#[test]
fn a_log_without_fingerprints_resumes_if_its_games_go_as_before() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, include_str!("../data/random-0.1.0.jsonl")).unwrap();
    let run = Runner::new().log(file.path()).run(&connect4(6, &["random", "random"])).unwrap();
    assert_eq!((run.resumed_games, run.summary.games[0].first_seat.games()), (6, 12));
    assert_eq!((&run.summary.warnings, &Summary::read([&file]).unwrap()), (&vec![], &run.summary));
    assert!(games_in(file.path()).iter().all(|game| game.opening == 4));
}

#[test]
fn a_log_is_extended_to_the_games_of_a_longer_match() {
    let listed = |pairs| {
        let openings = Openings::List(["1", "2", "3", "4", "11", "12"].map(String::from).into());
        let experiment = Experiment::new(pairs).game_from("connect4", variant("connect4"), openings);
        experiment.entrant(Entrant::built_in("random")).entrant(Entrant::built_in("random"))
    };
    let drawn = |pairs| connect4(pairs, &["random", "alphabeta"]);
    for [short, long] in [[3, 6].map(listed), [5, 150].map(drawn)] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let (_, first) = play(Runner::new().log(file.path()), &short);
        let (run, _) = play(Runner::new().log(file.path()), &long);
        assert_eq!(run.resumed_games, first.len() as u64);
        assert_eq!(in_order(games_in(file.path())), play(Runner::new(), &long).1);
        assert_eq!(Summary::read([&file]).unwrap().games[0].pairings, run.summary.games[0].pairings);
        assert!(Runner::new().log(file.path()).run(&short).unwrap_err().to_string().contains("only grows"));
    }
}

#[test]
fn a_changed_file_of_an_engine_is_named_and_kept_apart() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    let description = format!("own:book={},transcript={}", at("book").display(), at("transcript").display());
    let own = Entrant::new("own", move |variant| {
        let mut setup = Setup::built_in(variant, &"random".parse()?, &[])?;
        setup.description = description.clone();
        Ok(setup)
    });
    let run =
        |log: &str, pairs| Runner::new().log(at(log)).run(&connect4(pairs, &["random"]).entrant(own.clone()));
    fs::write(at("book"), "one").unwrap();
    for pairs in 1..=3 {
        run("old", pairs).unwrap();
        fs::write(at("transcript"), pairs.to_string()).unwrap();
    }
    fs::write(at("book"), "two").unwrap();
    let error = run("old", 3).unwrap_err().to_string();
    assert!(error.contains("book, which plays own, has changed"), "{error}");
    run("new", 3).unwrap();
    let names = |logs: [&str; 2]| {
        let summary = Summary::read(logs.map(at)).unwrap();
        assert_eq!((summary.repeated_games, summary.games[0].first_seat.games()), (0, 12));
        BTreeSet::from_iter(summary.games[0].engines.iter().map(|engine| engine.name.clone()))
    };
    assert_eq!(names(["old", "new"]), names(["new", "old"]));
    assert_eq!(names(["old", "new"]).iter().filter(|name| name.starts_with("own (build ")).count(), 2);
}

#[test]
fn a_game_that_disagrees_with_its_repeat_counts() {
    // The first game of the pair is the same in both.
    let other = VERSION_1
        .replace(r#""result":"second","reason":"illegal-move""#, r#""result":"first","reason":"hang""#);
    for text in [format!("{VERSION_1}{other}"), format!("{other}{VERSION_1}")] {
        let summary = read(&text).unwrap();
        let game = &summary.games[0];
        assert_eq!(
            (game.pairings[0].pairs.0, game.replayed_pairs, summary.repeated_games),
            ([0, 0, 1, 0, 1], 1, 1)
        );
        assert!(summary.to_string().contains("1 pair went otherwise when played again"));
    }
}

#[test]
fn a_report_says_what_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let logs = [1, 2, 3, 4].map(|number| {
        let path = folder.path().join(number.to_string());
        Runner::new()
            .log(&path)
            .shard(Shard::new(number, 4).unwrap())
            .run(&connect4(8, &["random"; 2]))
            .unwrap();
        path
    });
    assert_eq!(Summary::read(&logs).unwrap().cautions(), [""; 0]);
    let cautions = Summary::read([&logs[0], &logs[2]]).unwrap().cautions();
    assert_eq!(
        cautions,
        ["connect4: Missing: 4 pairs of those that were planned.", "Shards 2, 4 of 4 are missing."]
    );
    fs::write(&logs[3], "").unwrap();
    let summary = Summary::read(&logs).unwrap();
    for text in [summary.to_string(), summary.to_html()] {
        assert!(text.contains("Shard 4 of 4 is missing") && text.contains("4 holds no games"), "{text}");
    }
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
        let runner = Runner::new().log(file.path()).mix_programs(true);
        let error = runner.run(&fixture_experiment()).unwrap_err().to_string();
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
    let (mut room, mut rescued) = ([0; 2000], 0);
    let runner = Runner::new()
        .stream(&mut room[..])
        .on_failure(|summary| rescued = summary.games[0].first_seat.games());
    let error = runner.run(&connect4(20, &["random"; 2])).unwrap_err();
    assert!(matches!(error, ArenaError::Stream(_)) && rescued > 0, "{error}");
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
    let (long_summary, _) = log("long", connect4(9, &["alphabeta", "alphabeta:heuristic=columns"]));
    let (_, swapped) = log("swapped", connect4(9, &["alphabeta:heuristic=columns", "alphabeta"]));
    let merged = Summary::read([&short, &swapped]).unwrap();
    assert_eq!((&merged.games[0].pairings, merged.repeated_games), (&long_summary.games[0].pairings, 8));

    // An engine that stays the same puts the budgets on one scale.
    let anchored = |nodes| {
        let experiment = Experiment::new(2).game("connect4", variant("connect4"));
        let entrants = [("alphabeta", nodes), ("mcts", 50)]
            .map(|(spec, nodes)| Entrant::built_in(spec).limits(Limits::nodes(nodes)));
        log(&nodes.to_string(), entrants.into_iter().fold(experiment, Experiment::entrant)).1
    };
    let summary = Summary::read([50, 200].map(anchored)).unwrap();
    let names = Vec::from_iter(summary.games[0].engines.iter().map(|engine| engine.name.as_str()));
    assert_eq!(names, ["alphabeta (50 nodes)", "mcts", "alphabeta (200 nodes)"]);
}

#[test]
fn a_sweep_gives_the_report_of_its_budgets_played_apart() {
    let folder = tempfile::tempdir().unwrap();
    let experiment = connect4(4, &["alphabeta", "mcts"]);
    let run = |name: &str, experiment: &Experiment| {
        Runner::new().log(folder.path().join(name)).run(experiment).unwrap()
    };
    let sweep = experiment.clone().sweep([20, 300].map(Limits::nodes));
    let swept = run("sweep", &sweep).summary;
    assert_eq!(run("sweep", &sweep).resumed_games, 16);
    let logs = [300, 20].map(|nodes| {
        run(&nodes.to_string(), &experiment.clone().limits(Limits::nodes(nodes)));
        folder.path().join(nodes.to_string())
    });
    let merged = Summary::read(logs).unwrap();
    for title in ["connect4 at 20 nodes", "connect4 at 300 nodes"] {
        let pairing = |summary: &Summary| summary.pairing(title, "alphabeta", "mcts").unwrap().clone();
        assert_eq!(pairing(&swept), pairing(&merged));
    }
    assert_eq!(swept.to_svg(), merged.to_svg());
    assert!(swept.to_svg().contains("Strength against budget"));
}
