//! `match`, `report`, `suite`, `tune` and `evaluate`.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Ran, finish, start};

const MATCH: &str = "match connect4 --engine alphabeta:name=a --engine mcts:name=b --nodes 100";

/// A scratch folder, for which `@` stands in command lines.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn start(&self, line: &str) -> std::process::Child {
        let folder = format!("{}/", self.0.path().display());
        let words: Vec<String> = line.split(' ').map(|word| word.replace('@', &folder)).collect();
        start(&Vec::from_iter(words.iter().map(String::as_str)))
    }

    fn run(&self, line: &str) -> Ran {
        finish(self.start(line))
    }

    fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"));
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        ran.objects().remove(0)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }
}

#[test]
fn a_killed_match_resumes_to_the_same_result() {
    let (folder, line) = (Folder::new(), format!("{MATCH} --pairs 100"));
    let mut child = folder.start(&format!("{line} --jobs 2 --out @log"));
    while folder.read("log").lines().count() < 5 && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let resumed = folder.json(&format!("{line} --jobs 1 --out @log"));
    assert_eq!(folder.read("log").lines().count(), 201);
    assert_eq!(resumed["games"][0]["pairings"], folder.json(&line)["games"][0]["pairings"]);
    assert_eq!(resumed["games"], folder.json("report @log --html @page --csv @table --svg @plot")["games"]);
    assert!(folder.read("page").starts_with("<!DOCTYPE html>") && folder.read("plot").starts_with("<svg"));
    assert!(folder.read("table").contains("\nconnect4,a,b,100,"));
}

#[test]
fn a_file_describes_the_same_match_as_flags() {
    let folder = Folder::new();
    let engines = "engines = ['alphabeta:name=a', 'mcts:name=b']";
    let settings =
        "nodes = 100\npairs = 9\nopening_plies = 3\ngauntlet = true\nsprt = { elo0 = -5, elo1 = 5 }";
    folder.write("match.toml", &format!("games = ['connect4']\n{engines}\n{settings}"));
    let typed = folder.json(&format!("{MATCH} --pairs 2 --opening-plies 3 --gauntlet --sprt -5,5"));
    assert_eq!(folder.json("match @match.toml --pairs 2")["experiments"], typed["experiments"]);
}

#[test]
fn options_and_openings_apply_to_one_game() {
    let folder = Folder::new();
    folder.write("openings", "0,0, 1,1\n");
    let ran = folder.run(
        "match connect4 gomoku:size=9 -e alphabeta:heuristic.gomoku=lines,depth.connect4=2,depth.gomoku=1 \
         -e random:depth=1 --pairs 2 --openings gomoku=@openings --out -",
    );
    let lines = ran.objects();
    let [connect4, gomoku] = [0, 1].map(|game| &lines[0]["experiment"]["games"][game]["engines"][0]);
    assert_eq!([&connect4["engine"], &gomoku["engine"]], ["alphabeta", "alphabeta:heuristic=lines"]);
    assert_eq!([&connect4["budget"]["depth"], &gomoku["budget"]["depth"]], [2, 1]);
    assert_eq!(lines.len(), 1 + 4 + 2);
    assert!(ran.err.contains("gomoku:size=9: distinct openings ran out after 1"), "{}", ran.err);
}

#[test]
fn tuned_weights_can_be_named() {
    let folder = Folder::new();
    let tuned = folder
        .json("tune connect4 --heuristic columns --flat 40 --depth 2 --generations 3 --verify 5 --out @w");
    assert_eq!(tuned["start"]["column1"], 40.0);
    assert_ne!(tuned["weights"], tuned["start"]);
    assert!(tuned["verification"]["estimate"].is_object());
    let summary = folder.json("match connect4 -e alphabeta:weights=@w -e random --depth 1 --pairs 1");
    let setup = &summary["games"][0]["engines"][0]["setup"];
    assert_eq!(
        (&setup["engine"], &setup["weights"]),
        (&"alphabeta:heuristic=columns".into(), &tuned["weights"])
    );

    folder.write("edge", "version = 1\nheuristic = 'columns'\n[weights]\ncolumn7 = 999");
    assert_eq!(folder.json("analyse connect4 --depth 1 --engine alphabeta:weights=@edge")["best_move"], "7");
}

#[test]
fn a_suite_fails_its_check_on_a_miss() {
    let folder = Folder::new();
    folder.write("suite", "moves\twinning_moves\n121212\t1\n121212\t7\n");
    assert_eq!(folder.json("suite connect4 @suite --depth 2")["engines"][0]["solved"], 1);
    assert_eq!(folder.run("suite connect4 @suite --depth 2 --check").code, Some(1));
}

#[test]
fn bad_input_is_named_and_harms_no_log() {
    let folder = Folder::new();
    folder.json(&format!("{MATCH} --pairs 1 --out @log"));
    folder.write("match.toml", "pears = 1");
    folder.write("w", "version = 1\nheuristic = 'columns'\n[weights]");
    let log = folder.read("log");
    for (line, message) in [
        (&*format!("{MATCH} --seed 2 --out @log"), "different experiment (seed is 0 there and 2 here)"),
        (&format!("{MATCH} --html @log"), "a report must not replace"),
        (&format!("{MATCH} --shard 0/2"), "I from 1 to N"),
        (&format!("{MATCH} --openings go=@log"), "not in the match"),
        ("match @match.toml", "pears"),
        ("match connect4 -e random", "at least two engines"),
        ("match connect4 gomoku -e random -e alphabeta:heuristic=columns", "cannot play gomoku"),
        (
            "analyse connect4 --engine alphabeta:weights=@w,heuristic=threats",
            "weights for columns, not threats",
        ),
        ("report @w", "line 1: not a match log"),
        ("tune connect4 --out @log", "line 1: not TOML"),
        ("tune connect4 --heuristic zero --out @new", "no named weights"),
    ] {
        let ran = folder.run(line);
        assert!(ran.code == Some(2) && ran.err.contains(message), "{line}: {}", ran.err);
    }
    assert_eq!(folder.read("log"), log);
}

#[test]
fn no_output_replaces_an_input() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("below")).unwrap();
    let inputs = [
        ("STUDY.TOML", "games = ['connect4']\nengines = ['random', 'random']\npairs = 1"),
        ("openings", "44"),
        ("weights", "version = 1\nheuristic = 'columns'\n[weights]"),
    ];
    inputs.iter().for_each(|(name, text)| folder.write(name, text));
    for (line, message) in [
        ("match @STUDY.TOML --html @below/../STUDY.TOML", "destroy the input"),
        ("match @STUDY.TOML --openings connect4=@openings --csv @openings", "destroy the input"),
        (
            "match connect4 -e random -e alphabeta:weights.connect4=@weights --svg @weights",
            "destroy the input",
        ),
        ("match connect4 --heuristics zero,@weights --out @weights", "destroy the input"),
        ("tune connect4 -e alphabeta:weights=@weights --out @weights", "destroy the input"),
        ("evaluate connect4 --batch @openings --export @openings", "destroy the input"),
        ("match @STUDY.TOML --out @new --csv @below/../new", "two outputs"),
        ("match @STUDY.TOML --out @log --csv @new --svg @new", "two outputs"),
        ("match @STUDY.TOML --out - --csv -", "two outputs"),
        ("match @STUDY.TOML --out @log --html @below", "a folder"),
    ] {
        let ran = folder.run(line);
        assert!(ran.code == Some(2) && ran.err.contains(message), "{line}: {}", ran.err);
    }
    inputs.iter().for_each(|(name, text)| assert_eq!(folder.read(name), *text));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 4);
}

#[test]
fn every_form_of_report_names_a_missing_shard() {
    let folder = Folder::new();
    folder.json(&format!("{MATCH} --pairs 2 --shard 1/2 --out @log"));
    let [tables, json, csv] =
        ["", " --json", " --csv -"].map(|form| folder.run(&format!("report @log{form}")));
    for text in [tables.out, json.out, csv.err] {
        assert!(text.contains("Shard 2 of 2 is missing") && text.contains("Missing: 1 pair"), "{text}");
    }
}

#[test]
fn a_sweep_of_heuristics_gives_a_row_for_each_budget() {
    let folder = Folder::new();
    let ran = folder.run(
        "match connect4 gomoku:size=7 --heuristics mobility,zero --nodes 10,50 --pairs 2 --csv - --svg @plot",
    );
    let rows: Vec<Vec<&str>> = ran.out.lines().map(|row| row.split(',').collect()).collect();
    let column = |name: &str| {
        Vec::from_iter(rows[1..].iter().map(|row| row[rows[0].iter().position(|it| *it == name).unwrap()]))
    };
    assert_eq!(column("game"), ["connect4", "connect4", "gomoku:size=7", "gomoku:size=7"]);
    assert_eq!((column("nodes"), column("engine")), (vec!["10", "50", "10", "50"], vec!["mobility"; 4]));
    assert_eq!(column("differences"), ["heuristic: mobility / zero"; 4]);
    assert!(folder.read("plot").contains("Strength against budget"));
}

#[test]
fn a_heuristic_without_values_plays_as_zero_does() {
    let folder = Folder::new();
    let names = ["four", "open_three", "three", "open_two", "two", "capture", "open_pair"];
    let shapes = names.iter().flat_map(|name| [format!("own_{name}"), format!("enemy_{name}")]);
    let all = shapes.chain((1..=4).map(|pairs| format!("pairs_{pairs}"))).chain(["network".into()]);
    let weights = String::from_iter(all.map(|name| format!("{name} = 0\n")));
    folder.write("blind.toml", &format!("version = 1\nheuristic = 'patterns'\n[weights]\n{weights}"));
    let summary = folder.json("match gomoku:size=9 --heuristics @blind.toml,zero --nodes 200 --pairs 10");
    assert_eq!(summary["games"][0]["pairings"][0]["pairs"], serde_json::json!([0, 0, 10, 0, 0]));
}

#[test]
fn static_values_are_for_the_side_to_move() {
    let folder = Folder::new();
    assert_eq!(folder.json("evaluate connect4 4 --heuristic columns")["value"], -80);
    assert_eq!(
        folder.json("evaluate connect4 41 --heuristic columns,zero")["values"],
        serde_json::json!({ "columns": 70, "zero": 0 })
    );
    assert_eq!(folder.run("evaluate connect4 1212121").code, Some(2));
    let study = folder.json("evaluate connect4:width=4,height=4 --solve --positions 20 --export @table");
    assert_eq!((&study["agreements"][3]["solved"], folder.read("table").lines().count()), (&20.into(), 21));
    assert_eq!(folder.run("suite connect4:width=4,height=4 @table -e solver --check").code, Some(0));
}

#[test]
fn suites_and_openings_take_positions_as_text() {
    let folder = Folder::new();
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w Q -";
    folder.write(
        "suite.epd",
        &format!(
            "My suite\r\n\r\n{mate} bm Ra8#; id \"#1; a mate\"; dm 1;\r\n{mate} 3 20 am Ra7 Ra6;\n\
             4k3/8/8/2pP4/8/8/8/4K3 w - c6 c0 \"en passant\"; bm dxc6 d6 Kd2 Ke2 Kd1 Kf2 Kf1"
        ),
    );
    let results = &folder.json("suite chess @suite.epd --depth 3 --check")["engines"][0]["attempts"];
    assert_eq!([&results[0]["position"], &results[1]["right_moves"]], ["#1; a mate", "not a1a7,a1a6"]);
    folder.write("wrong.epd", &format!("{mate} bm Ra8;\n{mate} bm Qh5;"));
    assert!(folder.run("suite chess @wrong.epd").err.contains("line 2: right move Qh5"));
    let board = format!("{}OX------XO{}", "-".repeat(27), "-".repeat(27));
    folder.write("suite.obf", &format!("{board} X; D3:+0; C4:+0; F5:-2;"));
    assert_eq!(
        folder.json("suite othello @suite.obf --depth 1")["engines"][0]["attempts"][0]["right_moves"],
        "d3,c4"
    );

    folder
        .write("openings", &format!("fen {mate} 0 1 moves a1a2 g8f8\n{mate} id \"bare\";\nfen {mate}\ne2e4"));
    let line =
        "match chess -e alphabeta -e alphabeta --depth 2 --max-plies 6 --openings @openings --out @log";
    assert_eq!(folder.json(line)["games"][0]["pairings"][0]["decided_by_seat"], 1);
    assert_eq!(folder.read("log").matches(r#""fen":"6k1/"#).count(), 4);
    assert!(folder.run(line).err.contains("games already played: 6"));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;
    use std::process::{Command, Stdio};

    use super::*;

    const PROGRAM: &str = env!("CARGO_BIN_EXE_gamebench");

    impl Folder {
        /// Runs `script` in this folder, with the program as `$0`.
        fn shell(&self, script: &str) -> Command {
            let mut command = Command::new("sh");
            command.args(["-c", script, PROGRAM]).current_dir(&self.0);
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
            command
        }
    }

    #[test]
    fn a_changed_program_does_not_get_the_old_results() {
        let folder = Folder::new();
        let wrap = |engine: &str| {
            folder.write("engine", &format!("#!/bin/sh\nexec '{PROGRAM}' engine connect4 -e {engine}"))
        };
        wrap("random");
        fs::set_permissions(folder.0.path().join("engine"), fs::Permissions::from_mode(0o755)).unwrap();
        let line = "match connect4 -e ugi:name=outside,cmd=@engine -e random --nodes 50 --pairs 1 --out @log";
        assert!(folder.run(line).out.contains("* Time on the clock"));
        assert_eq!(folder.run(line).code, Some(0));
        wrap("mcts");
        let ran = folder.run(line);
        assert!(
            ran.code == Some(2) && ran.err.contains("engine, which plays outside, has changed"),
            "{}",
            ran.err
        );
        assert!(folder.run(&format!("{line} --mix-programs")).out.contains("changed programs"));
    }

    #[test]
    fn a_full_disk_spares_the_old_file_and_the_tables() {
        let folder = Folder::new();
        folder.write("page", "old");
        for (output, file) in [("--html", "page"), ("--out", "log")] {
            let script = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {MATCH} --pairs 30 {output} {file}");
            let ran = finish(folder.shell(&script).spawn().unwrap());
            assert!(
                ran.code == Some(1) && ran.out.contains("W-D-L") && ran.err.contains(file),
                "{}",
                ran.err
            );
        }
        assert_eq!((folder.read("page").as_str(), fs::read_dir(&folder.0).unwrap().count()), ("old", 2));
    }

    #[test]
    fn a_full_disk_spares_a_saved_game() {
        let folder = Folder::new();
        folder.write("game.txt", "old");
        let script = "trap '' XFSZ; ulimit -f 0; printf '4\\nsave! game.txt\\n' | \"$0\" play connect4 --second person";
        let ran = finish(folder.shell(script).spawn().unwrap());
        assert!(ran.err.contains("game.txt"), "{}", ran.err);
        assert_eq!((folder.read("game.txt").as_str(), fs::read_dir(&folder.0).unwrap().count()), ("old", 1));
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_record_of_many_passes_takes_little_memory() {
        let folder = Folder::new();
        folder.write("passes.sgf", &format!("(;SZ[19]{})", ";B[];W[]".repeat(990)));
        let ran =
            finish(folder.shell("ulimit -d 60000; exec \"$0\" show go --file passes.sgf").spawn().unwrap());
        assert_eq!(ran.code, Some(0), "{}", ran.err);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn termination_is_as_ctrl_c_and_nohup_holds() {
        for (trap, signals) in
            [("", &["TERM"][..]), ("", &["HUP", "HUP"]), ("trap '' HUP;", &["HUP", "TERM"])]
        {
            let folder = Folder::new();
            let script = format!(
                "{trap} exec env {} \"$0\" {MATCH} --pairs 99999 --out log",
                if trap.is_empty() { "--default-signal" } else { "" }
            );
            let mut child = folder.shell(&script).spawn().unwrap();
            for (index, signal) in signals.iter().enumerate() {
                let wanted =
                    folder.read("log").lines().count() + if index == 0 || !trap.is_empty() { 20 } else { 0 };
                while folder.read("log").lines().count() < wanted {
                    assert!(child.try_wait().unwrap().is_none());
                    sleep(Duration::from_millis(5));
                }
                folder.shell(&format!("kill -s {signal} {}", child.id())).status().unwrap();
            }
            let ran = finish(child);
            assert!(ran.code == Some(130) && ran.out.contains("W-D-L"), "{signals:?}: {}", ran.err);
        }
    }

    #[test]
    fn a_closed_pipe_hides_no_failed_check() {
        let folder = Folder::new();
        folder.write("suite", "121212\t7");
        folder.write("right", &"121212 18\n".repeat(8000));
        folder.write("wrong", &(folder.read("right") + "121212 0"));
        for (line, code) in [
            ("suite connect4 suite --depth 1 --check", 1),
            ("solve connect4 --batch wrong --check", 1),
            ("solve connect4 --batch right --check", 0),
        ] {
            let (_, closed) = std::io::pipe().unwrap();
            assert_eq!(
                folder.shell(&format!("exec \"$0\" {line}")).stdout(closed).status().unwrap().code(),
                Some(code),
                "{line}"
            );
        }
    }

    #[test]
    fn standard_output_has_other_names() {
        let folder = Folder::new();
        let script = format!("echo before > out; \"$0\" {MATCH} --pairs 1 --csv /dev/stdout >> out");
        assert!(folder.shell(&script).status().unwrap().success());
        assert!(
            folder.read("out").starts_with("before\ngame,engine,") && folder.read("out").lines().count() == 3
        );
    }
}

#[test]
fn each_pair_has_its_own_dice_whoever_plays() {
    let folder = Folder::new();
    let twins = "match pig:goal=30 -e hold-at-20:name=a -e hold-at-20:name=b --nodes 1 --pairs 20";
    let pairs = |summary: Value| summary["games"][0]["pairings"][0]["pairs"].clone();
    assert_eq!(pairs(folder.json(&format!("{twins} --out @log"))), serde_json::json!([0, 0, 20, 0, 0]));
    let moves = |line: &str| serde_json::from_str::<Value>(line).unwrap()["moves"].to_string();
    let games = std::collections::HashSet::<_>::from_iter(folder.read("log").lines().skip(1).map(moves));
    assert_eq!(games.len(), 20);
    // Other dice are new games, and the same dice a repeat.
    folder.write("openings", "roll 2\nroll 3\n");
    folder.json(&format!("{twins} --seed 1 --openings @openings --out @other"));
    folder.json(&format!("{twins} --seed 2 --out @third"));
    let merged = folder.json("report @log @other @third @log");
    assert_eq!([&merged["games"][0]["replayed_pairs"], &merged["games"][0]["missing_pairs"]], [0, 0]);
    assert_eq!(pairs(merged), serde_json::json!([0, 0, 60, 0, 0]));
}

#[test]
fn games_of_chance_are_played_and_evaluated() {
    let folder = Folder::new();
    for engine in ["alphabeta", "mcts:heuristic=default", "best-first"] {
        let summary = folder.json(&format!("match pig:goal=30 -e {engine} -e random --nodes 200 --pairs 15"));
        let total = &summary["games"][0]["pairings"][0]["total"];
        assert!(total["wins"].as_u64() >= Some(20), "{engine}: {total}");
    }
    folder.json("match pig -e random -e random --nodes 1 --pairs 1 --max-plies 6 --out @log");
    let game: Value = serde_json::from_str(folder.read("log").lines().nth(1).unwrap()).unwrap();
    let is_choice = |mv: &&Value| *mv == "roll" || *mv == "hold";
    assert_eq!(game["moves"].as_array().unwrap().iter().filter(is_choice).count(), 6);
    assert_eq!(folder.json("evaluate einstein --positions 10 --export @table")["positions"], 10);
    assert!(folder.run("evaluate einstein --positions 10 --solve").err.contains("game of chance"));
    let tuning =
        "--heuristic default+mobility --generations 1 --samples 2 --nodes 20 --verify 3 --out @weights";
    assert_eq!(
        folder.json(&format!("tune einstein {tuning}"))["verification"]["pairs"].as_array().unwrap().len(),
        5
    );
}
