//! Records and other programs, through the command line.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::program::{finish, run_with, start};

const GAMEBENCH: &str = env!("CARGO_BIN_EXE_gamebench");
const PBRAIN: &str = env!("CARGO_BIN_EXE_pbrain-gamebench");

#[test]
fn a_record_brings_its_settings_and_all_of_its_moves() {
    let ran = run_with("show go --file - --json", "(;SZ[3]RU[Korean];B[bb];W[];B[];W[aa])");
    assert_eq!(ran.objects()[0]["moves"].to_string(), r#"["B2","pass","pass","A3"]"#);
    assert!(ran.err.starts_with("note: -: RU[Korean]"), "{}", ran.err);
    let ran = run_with("show connect4 --file -", "Title\n4\n9\n");
    assert_eq!(ran.code, Some(2));
    assert!(ran.err.contains("line 3: move 2 (9)"), "{}", ran.err);
}

#[test]
fn our_clients_play_whole_games_against_our_servers() {
    for (game, engine) in [
        ("connect4:width=5,height=4", format!("ugi:cmd='{GAMEBENCH}' engine connect4")),
        ("breakthrough", format!("uci:cmd='{GAMEBENCH}' engine breakthrough --protocol uci")),
        ("gomoku:rules=standard,size=9", format!("gomocup:cmd={PBRAIN}")),
        ("gomoku:rules=captures,size=9,opens=white", format!("gomocup:cmd={PBRAIN}")),
        ("go:size=5", format!("gtp:cmd='{GAMEBENCH}' engine go --protocol gtp")),
    ] {
        let log = tempfile::tempdir().unwrap();
        let log = log.path().join("log.jsonl");
        let flags = ["--engine", "random", "--pairs", "2", "--nodes", "100", "--out", log.to_str().unwrap()];
        let ran = finish(start(&[&["match", game, "--engine", &engine][..], &flags].concat()));
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        let log = std::fs::read_to_string(log).unwrap();
        let games = log.lines().skip(1).map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
        let reasons: Vec<_> = games.map(|game| game["reason"].as_str().unwrap().to_owned()).collect();
        assert_eq!(reasons.len(), 4);
        assert!(reasons.iter().all(|reason| ["rules", "resignation"].contains(&reason.as_str())), "{log}");
    }
}

#[test]
fn the_brain_ends_quietly_when_its_manager_has_gone() {
    let mut command = Command::new(PBRAIN);
    let mut brain =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(brain.stdout.take());
    brain.stdin.take().unwrap().write_all(b"START 20\nBEGIN\n").unwrap();
    let ran = finish(brain);
    assert_eq!((ran.code, ran.err.as_str()), (Some(0), ""));
}

#[cfg(target_os = "linux")]
#[test]
fn an_engine_and_its_children_end_when_we_are_killed() {
    use std::time::{Duration, Instant};

    fn wait_until(what: &str, is_so: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_so() {
            assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    let file = tempfile::NamedTempFile::new().unwrap();
    let engine =
        format!("ugi:timeout=600,cmd=sh -c 'sleep 600 & echo $$ $! > {}; wait'", file.path().display());
    let mut child = start(&["analyse", "connect4", "--engine", &engine]);
    let ids = || std::fs::read_to_string(&file).unwrap();
    wait_until("the engine to start", || ids().ends_with('\n'));
    child.kill().unwrap();
    child.wait().unwrap();
    for id in ids().split_whitespace() {
        wait_until("the engine to end", || {
            std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty()
        });
    }
}

#[cfg(unix)]
#[test]
fn a_brain_that_refuses_the_rules_ends_the_match_with_its_reason() {
    // One says so at once, and one when it is asked for a move.
    for trigger in ["INFO?rule*", "BEGIN|TURN*|DONE"] {
        let brain = format!(
            "gomocup:name=plain,cmd=sh -c 'while read l; do case $l in START*) echo OK;; \
             {trigger}) echo ERROR only freestyle;; esac; done'"
        );
        let ran =
            finish(start(&["match", "gomoku:rules=renju", "-e", &brain, "-e", "random", "--pairs", "2"]));
        assert_eq!(ran.code, Some(2), "{}", ran.out);
        assert!(ran.err.contains("INFO rule 4") && ran.err.contains("ERROR only freestyle"), "{}", ran.err);
    }
}
