//! What the clients send, and what they make of good answers.

use std::time::Duration;

use gamebench_core::engines::Clock;
use gamebench_core::{Choice, Engine, Limits};
use gamebench_protocol::{OutsideEngine, Protocol};

use crate::failures::{mock, script};
use crate::{position, variant};

/// The lines that a program hears while it is asked for a move after each list, joined by `|`.
fn heard(protocol: Protocol, game: &str, limits: Limits, on_move: &str, lists: &[&str]) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let on_line =
        format!("case $line in quit|END) ;; *) printf '%s|' \"$line\" >> '{}';; esac", log.path().display());
    let variant = variant(game);
    let mut engine = OutsideEngine::start(script(protocol, &on_line, on_move), &variant).unwrap();
    engine.new_game(0);
    for list in lists {
        engine.think(&position(&variant, list), limits.into()).unwrap();
    }
    std::fs::read_to_string(log.path()).unwrap()
}

#[test]
fn ugi_gets_the_moves_and_both_clocks() {
    let clock =
        |seconds| Clock { remaining: Duration::from_secs(seconds), increment: Duration::from_millis(5) };
    let limits = Limits { clocks: Some([clock(9), clock(8)]), ..Limits::default() };
    assert_eq!(
        heard(Protocol::Ugi, "connect4", limits, "echo bestmove 1", &["44"]),
        "ugi|isready|uginewgame|isready|position startpos moves 4 4|isready|go p1time 9000 p2time 8000 p1inc 5 p2inc 5|"
    );
}

#[test]
fn gomocup_gets_turns_while_the_game_goes_on_and_a_fresh_board_otherwise() {
    let on_move = "n=$((n+1)); echo MESSAGE depth; echo - ev 5; echo $n,0";
    let limits = Limits::time(Duration::from_millis(700));
    let heard = heard(Protocol::Gomocup, "gomoku:rules=renju", limits, on_move, &["", "b15 h8", "h8 h9"]);
    assert_eq!(
        heard.replace("INFO timeout_turn 700|INFO timeout_match 0|INFO time_left 2147483647", "times"),
        "START 15|INFO rule 4|times|BEGIN|times|TURN 7,7|START 15|INFO rule 4|times|BOARD|7,7,1|7,6,2|DONE|"
    );
}

#[test]
fn gtp_gets_the_handicap_and_only_the_new_moves() {
    let limits = Limits::time(Duration::from_millis(2500));
    let game = "go:size=9,handicap=2,letters=a-s";
    assert_eq!(
        heard(Protocol::Gtp, game, limits, "printf '= PASS\\n\\n'", &["", "pass I1"]),
        "list_commands|boardsize 9|clear_board|komi 0.5|set_free_handicap G7 C3|time_settings 0 2 1|\
         time_left white 2 1|genmove white|play black J1|time_left white 2 1|genmove white|"
    );
}

#[test]
fn answers_keep_their_meaning() {
    let think = |protocol, on_move| {
        let (mut engine, position) = mock(protocol, on_move);
        engine.think(&position, Limits::depth(1).into()).unwrap()
    };
    let analysis =
        think(Protocol::Ugi, "echo info depth 7 nodes 99 score mate -4 pv 2 3 1 4; echo bestmove 2");
    assert_eq!((analysis.win_in(), analysis.statistics.depth, analysis.statistics.nodes), (Some(-4), 7, 99));
    assert_eq!(format!("{:?}", analysis.lines[0].moves), "[2, 3]");
    assert_eq!(think(Protocol::Gtp, "printf '= resign\\n\\n'").choice, Choice::Resign);
    let suggested = think(Protocol::Gomocup, "echo SUGGEST 0,14; read -r play point; echo $point");
    assert_eq!(suggested.best_move().unwrap().as_str(), "a1");
}
