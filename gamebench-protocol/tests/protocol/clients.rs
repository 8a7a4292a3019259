//! What the clients send, and what they make of good answers.

use std::time::Duration;

use gamebench_core::engines::Clock;
use gamebench_core::{Choice, Engine, Limits};
use gamebench_protocol::{OutsideEngine, Protocol};

use crate::failures::{mock, script};
use crate::{position, variant};

/// The lines that a program hears while it is asked for a move after each list, joined by `|`.
fn heard(protocol: Protocol, game: &str, limits: Limits, on_move: &str, lists: &[&str]) -> String {
    heard_by(protocol, game, limits, (":", on_move), lists)
}

fn heard_by(
    protocol: Protocol,
    game: &str,
    limits: Limits,
    (on_line, on_move): (&str, &str),
    lists: &[&str],
) -> String {
    let log = tempfile::NamedTempFile::new().unwrap();
    let record =
        format!("case $line in quit|END) ;; *) printf '%s|' \"$line\" >> '{}';; esac", log.path().display());
    let variant = variant(game);
    let program = script(protocol, &format!("{record}; {on_line}"), on_move);
    let mut engine = OutsideEngine::start(program, &variant).unwrap();
    engine.new_game(0);
    for &list in lists {
        if list == "new game" {
            engine.new_game(0);
        } else {
            engine.think(&position(&variant, list), limits.into()).unwrap();
        }
    }
    std::fs::read_to_string(log.path()).unwrap()
}

#[test]
fn ugi_and_uci_get_the_moves_and_both_clocks() {
    let clock =
        |seconds| Clock { remaining: Duration::from_secs(seconds), increment: Duration::from_millis(5) };
    let limits = Limits { clocks: Some([clock(9), clock(8)]), ..Limits::default() };
    assert_eq!(
        heard(Protocol::Ugi, "connect4", limits, "echo bestmove 1", &["44"]),
        "ugi|isready|uginewgame|isready|position startpos moves 4 4|isready|go p1time 9000 p2time 8000 p1inc 5 p2inc 5|"
    );
    assert_eq!(
        heard(Protocol::Uci, "connect4", limits, "echo bestmove 1 ponder 2", &["44"]),
        "uci|setoption name UCI_ShowWDL value true|setoption name UCI_Variant value Connect4|isready|ucinewgame|\
         isready|position startpos moves 4 4|isready|go wtime 9000 btime 8000 winc 5 binc 5|"
    );
}

#[test]
fn gomocup_gets_turns_while_the_game_goes_on_and_a_fresh_board_otherwise() {
    let on_move = "n=$((n+1)); echo MESSAGE depth; echo - ev 5; echo $n,0";
    let limits = Limits::time(Duration::from_millis(700));
    let heard = heard(Protocol::Gomocup, "gomoku:rules=renju", limits, on_move, &["", "b15 h8", "h8 h9"]);
    assert_eq!(
        heard.replace("INFO timeout_turn 700|INFO timeout_match 0|INFO time_left 2147483647", "times"),
        "START 15|INFO rule 4|times|BEGIN|times|TURN 7,7|RESTART|INFO rule 4|times|BOARD|7,7,1|7,6,2|DONE|"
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

#[test]
fn a_brain_that_cannot_restart_is_started_afresh() {
    let games = ["", "new game", "", "new game", ""];
    for (answer, restarts) in [("echo UNKNOWN command", 2), ("echo ERROR", 2), ("exit", 2), (":", 1)] {
        let on_line = format!("if [ \"$line\" = RESTART ]; then {answer}; continue; fi");
        // A second move of one process would be on the same point as the first.
        let on_move = "echo ${point:-0,0}; point=ERROR";
        let heard =
            heard_by(Protocol::Gomocup, "gomoku:rules=renju", Limits::depth(1), (&on_line, on_move), &games);
        assert_eq!(
            (heard.matches("START 15").count(), heard.matches("RESTART").count()),
            (3, restarts),
            "{heard}"
        );
    }
}

#[test]
fn gtp_names_the_rules_as_kgs_does() {
    let on_line = "if [ \"$line\" = list_commands ]; then printf '= kgs-rules\\n\\n'; continue; fi";
    for (rules, word) in [("nz", "new_zealand"), ("aga", "aga"), ("tromp-taylor", "tromp-taylor")] {
        let heard =
            heard_by(Protocol::Gtp, &format!("go:rules={rules}"), Limits::depth(1), (on_line, ":"), &[]);
        crate::assert_has(heard, &format!("|kgs-rules {word}|"));
    }
}

#[test]
fn every_protocol_tells_the_expected_result() {
    let line = |protocol, on_line, on_move| {
        let (_, position) = mock(protocol, ":");
        let game = ["connect4", "connect4", "gomoku:rules=standard", "go:size=9"];
        let variant = variant(game[Protocol::ALL.iter().position(|&known| known == protocol).unwrap()]);
        let mut engine = OutsideEngine::start(script(protocol, on_line, on_move), &variant).unwrap();
        let line = engine.think(&position, Limits::depth(1).into()).unwrap().lines.remove(0);
        (line.expected, line.value, line.win_in)
    };
    let with_draws = "echo info score cp 35 wdl 250 750 0 pv 2; echo bestmove 2";
    assert_eq!(line(Protocol::Uci, ":", with_draws), (0.625, 35, None));
    assert_eq!(
        line(Protocol::Uci, ":", "echo info score mate 2 pv 2; echo bestmove 2"),
        (1.0, 31997, Some(3))
    );
    assert_eq!(
        line(Protocol::Uci, ":", "echo info score mate -2 pv 2; echo bestmove 2"),
        (0.0, -31996, Some(-4))
    );
    assert_eq!(line(Protocol::Ugi, ":", "echo info score cp 0 pv 2; echo bestmove 2"), (0.5, 0, None));
    assert_eq!(
        line(Protocol::Gomocup, ":", "echo INFO EVAL -80; echo INFO WINRATE 0.25; echo 0,0"),
        (0.25, -80, None)
    );
    let on_line =
        "case $line in list*) printf '= lz-genmove_analyze\\n\\n'; continue;; lz*) line=genmove;; esac";
    let on_move = "printf '=\\ninfo move A1 winrate 1 pv A1\\ninfo move A1 winrate 2 pv A1 C3 \
                   info move C3 visits 9 winrate 7500 pv C3\\nplay C3\\n\\n'";
    assert_eq!(line(Protocol::Gtp, on_line, on_move), (0.75, 500, None));
}
