//! Chess and Breakthrough over UCI.

use serde_json::Value;

use crate::program::{finish, run_with, start};

const GAMEBENCH: &str = env!("CARGO_BIN_EXE_gamebench");
const FAIRY_STOCKFISH: &str = "uci:cmd=fairy-stockfish";

fn analyse(game: &str, position: &str, engine: &str) -> Value {
    let ran = finish(start(&["analyse", game, position, "--engine", engine, "--depth", "6", "--json"]));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    ran.objects().remove(0)
}

/// A rook ladder: mate in three plies, which UCI calls mate in two.
fn assert_finds_the_mate(engine: &str) {
    let answer = analyse("chess", "fen 6k1/8/8/8/8/8/R7/1R2K3 b - - 0 1 moves g8h8", engine);
    assert_eq!(answer["win_in"], 3, "{answer}");
}

#[test]
fn our_client_gives_our_server_a_fen_and_reads_its_mate() {
    assert_finds_the_mate(&format!("uci:cmd='{GAMEBENCH}' engine chess --protocol uci"));
}

#[test]
fn the_engine_plays_on_where_the_gui_claims_no_draw() {
    let repeated = format!("startpos moves {}", "g1f3 g8f6 f3g1 f6g8 ".repeat(3));
    for position in [&repeated, "fen 6k1/8/8/8/8/8/R7/1R2K3 w - - 99 80 moves e1e2 g8h8"] {
        let said = run_with("engine chess --protocol uci", format!("position {position}\ngo depth 2\n")).out;
        assert!(said.contains("bestmove") && !said.contains("0000") && !said.contains("error"), "{said}");
    }
    let stalemate = "position fen 7k/5Q2/8/8/8/8/8/K7 b - - 0 1\ngo depth 2\n";
    assert!(run_with("engine chess --protocol uci", stalemate).out.ends_with("bestmove 0000\n"));
}

#[test]
#[ignore = "needs fairy-stockfish on the PATH"]
fn fairy_stockfish_analyses_and_plays_chess_and_breakthrough() {
    assert_finds_the_mate(FAIRY_STOCKFISH);
    assert_eq!(analyse("breakthrough", "fen 8/8/1P6/8/8/6p1/8/8 w", FAIRY_STOCKFISH)["win_in"], 3);
    for game in ["chess", "breakthrough"] {
        let folder = tempfile::tempdir().unwrap();
        let log = folder.path().join("log.jsonl");
        let flags =
            ["--engine", "alphabeta", "--pairs", "3", "--nodes", "3000", "--out", log.to_str().unwrap()];
        let ran = finish(start(&[&["match", game, "--engine", FAIRY_STOCKFISH][..], &flags].concat()));
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        let log = std::fs::read_to_string(log).unwrap();
        assert_eq!(log.matches(r#""reason":"rules""#).count(), 6, "{log}");
    }
    let ran = finish(start(&["analyse", "kalah", "--engine", FAIRY_STOCKFISH]));
    assert!(ran.err.contains("UCI_Variant has no kalah"), "{}", ran.err);
}

#[test]
#[ignore = "needs a Python with the chess package, named by PYTHON_CHESS"]
fn python_chess_plays_and_analyses_with_our_engine() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/gamebench/uci_client.py");
    let python = std::env::var("PYTHON_CHESS").unwrap();
    assert!(std::process::Command::new(python).args([script, GAMEBENCH]).status().unwrap().success());
}
