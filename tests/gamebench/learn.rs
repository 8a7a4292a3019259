//! `learn`, and engines with `network=`.

use std::fs;
use std::time::Duration;

use gamebench_learn::NetworkFile;
use serde_json::Value;
use tempfile::TempDir;

use crate::program::{Ran, command, finish};

const SMALL: &str = "connect4:width=5,height=4";

fn run_in(folder: &TempDir, line: &str) -> Ran {
    finish(command(&Vec::from_iter(line.split(' '))).current_dir(folder).spawn().unwrap())
}

#[track_caller]
fn answer(folder: &TempDir, line: &str) -> Value {
    let ran = run_in(folder, &format!("{line} --json"));
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.err);
    ran.objects().remove(0)
}

#[track_caller]
fn assert_refused(folder: &TempDir, line: &str, cause: &str) {
    let ran = run_in(folder, line);
    assert!(ran.code == Some(2) && ran.err.contains(cause), "{line}: {:?} {}", ran.code, ran.err);
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn a_budget_of_games_repeats_with_any_number_of_jobs() {
    let folder = tempfile::tempdir().unwrap();
    for (out, options) in [("a", "--jobs 1"), ("b", "--jobs 3"), ("c", "--seed 1")] {
        answer(&folder, &format!("learn {SMALL} --games 400 --verify 0 --out {out} {options}"));
    }
    assert!(read(&folder, "a") == read(&folder, "b") && read(&folder, "a") != read(&folder, "c"));
}

#[test]
fn every_engine_plays_with_what_was_learned() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(
        &folder,
        &format!("learn {SMALL} --games 100 --verify 2 --verify-time 1ms --out a.safetensors"),
    );
    assert!(ran.code == Some(0) && ran.out.contains("the best other player"), "{}{}", ran.out, ran.err);
    assert!(read(&folder, "a.safetensors.svg").starts_with(b"<svg"));
    for engine in ["alphabeta", "mcts", "solver"] {
        let analysis =
            answer(&folder, &format!("analyse {SMALL} 121212 -e {engine}:network=a.safetensors --nodes 500"));
        assert_eq!(analysis["best_move"], "1", "{analysis}");
    }
    let score = |options| answer(&folder, &format!("solve {SMALL} 3324{options}"))["score"].clone();
    assert_eq!(score(" --heuristic a.safetensors"), score(""));

    let engine = "-e alphabeta:network=a.safetensors";
    assert_refused(
        &folder,
        &format!("analyse connect4 {engine}"),
        "is for connect4:width=5,height=4, not for",
    );
    assert_refused(&folder, &format!("analyse {SMALL} {engine},heuristic=zero"), "not both");
    assert_refused(&folder, &format!("analyse {SMALL} {engine}.svg"), "not a network");
    let before = read(&folder, "a.safetensors");
    assert_refused(&folder, "learn othello --out a.safetensors", "not for othello");
    assert_refused(&folder, "learn othello --out a.safetensors.svg", "not a network");
    assert!(read(&folder, "a.safetensors") == before);
}

#[test]
fn games_with_margins_passes_extra_turns_and_dice_are_learned() {
    let folder = tempfile::tempdir().unwrap();
    for (out, game) in ["kalah", "othello", "einstein", "go:size=5"].into_iter().enumerate() {
        let training =
            &answer(&folder, &format!("learn {game} --games 6 --verify 0 --out {out}"))["training"];
        assert!(training["games"] == 6 && training["positions"].as_u64() > Some(30), "{game}: {training}");
    }
}

#[test]
fn a_killed_run_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("learn {SMALL} --time 1h --jobs 1 --out a");
    let mut child = command(&Vec::from_iter(line.split(' '))).current_dir(&folder).spawn().unwrap();
    let games =
        || Some(NetworkFile::from_bytes(&fs::read(folder.path().join("a")).ok()?).unwrap().training.games);
    while games().unwrap_or(0) == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(100));
    }
    let second = run_in(&folder, &line);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(second.err.contains("another run"), "{}", second.err);
    let (all, before) = (games().unwrap() + 10, NetworkFile::from_bytes(&read(&folder, "a")).unwrap());
    let training = &answer(&folder, &format!("learn {SMALL} --games {all} --verify 0 --out a"))["training"];
    assert_eq!(training["games"], all);
    assert!(training["positions"].as_u64().unwrap() - before.training.positions <= 10 * 20);
}

#[test]
fn shards_are_fitted_whole_and_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("learn {SMALL} --games 30 --out a");
    for number in 1..=2 {
        let words = format!("{line} --round 20 --shard {number}/2");
        let shard = command(&Vec::from_iter(words.split(' '))).current_dir(&folder).output().unwrap().stdout;
        fs::write(folder.path().join("cut"), &shard[..shard.len() - 2]).unwrap();
        fs::write(folder.path().join(number.to_string()), shard).unwrap();
    }
    assert_refused(&folder, &format!("{line} --fit 2 1"), "game 0 is next");
    assert_refused(&folder, &format!("{line} --fit 1 cut"), "damaged");
    assert_refused(&folder, "learn othello --games 30 --out b --fit 1", "another game");
    for _ in 0..2 {
        assert_eq!(answer(&folder, &format!("{line} --fit 1 2"))["training"]["games"], 20);
    }
}

#[test]
fn gomoku_learns_its_own_kind_of_network_and_loads_packed_ones() {
    let (folder, game) = (tempfile::tempdir().unwrap(), "gomoku:rules=freestyle,size=9");
    let packed = concat!(env!("CARGO_MANIFEST_DIR"), "/gamebench-gomoku/networks/freestyle.bin");
    fs::copy(packed, folder.path().join("packed")).unwrap();
    let value = |options| {
        answer(&folder, &format!("analyse {game} e5 e4 --depth 3 -e alphabeta{options}"))["lines"].clone()
    };
    assert!(value("").is_array() && value(":network=packed") == value(""));
    for (out, start) in [("a", "packed"), ("b", "random")] {
        answer(&folder, &format!("learn {game} --games 3 --verify 0 --from {start} --out {out}"));
    }
    assert_ne!(value(":network=a"), value(":network=b"));
    assert_refused(&folder, "analyse gomoku -e alphabeta:network=a", "is for gomoku:rules=freestyle");
}

#[test]
fn the_shipped_networks_beat_the_default_heuristics_at_equal_nodes() {
    let folder = tempfile::tempdir().unwrap();
    for game in [
        "amazons",
        "breakthrough",
        "connect4",
        "draughts",
        "hex:size=9",
        "kalah",
        "lines-of-action",
        "othello",
    ] {
        let line = format!("match {game} -e alphabeta:heuristic=learned -e alphabeta --nodes 200 --pairs 15");
        let total = answer(&folder, &line)["games"][0]["pairings"][0]["total"].clone();
        assert!(total["wins"].as_u64() > total["losses"].as_u64(), "{game}: {total}");
    }
    assert_refused(&folder, "analyse hex -e alphabeta:heuristic=learned", "learned");
}
