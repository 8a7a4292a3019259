//! `match`, `report`, `suite` and `tune`.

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
