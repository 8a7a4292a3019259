//! Our UGI engine.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{Conversation, assert_has, host, talk};

fn ugi(script: &str) -> String {
    talk(Protocol::Ugi, "connect4", "alphabeta:table-mb=1", Limits::default(), script)
}

#[test]
fn it_introduces_itself_and_answers_queries() {
    let said = ugi("ugi\r\nisready\r\n");
    assert!(said.starts_with("id name gamebench") && said.ends_with("ugiok\nreadyok\n"), "{said}");
    assert_has(said, "option name Hash type spin default 1 ");
    let queries = "query p1turn\nquery gameover\nquery result\n";
    assert_eq!(
        ugi(&format!("position startpos moves 4\n{queries}position fen 121212 moves 1\n{queries}")),
        "response false\nresponse false\nresponse none\nresponse false\nresponse true\nresponse p1win\n"
    );
}

#[test]
fn mate_is_counted_in_plies_under_every_kind_of_limit() {
    for limit in ["depth 5", "nodes 100000", "movetime 60000", "p1time 900000 p2time 1 p1inc 0 p2inc 0"] {
        let said = ugi(&format!("position startpos moves 4 4 3 3\ngo {limit}\n"));
        assert_has(&said, "wdl 1000 0 0 score mate 3 pv");
        assert!(said.ends_with("bestmove 2\n") || said.ends_with("bestmove 5\n"), "{said}");
    }
}

#[test]
fn a_search_hears_isready_stop_quit_and_the_end_of_input() {
    for ending in
        ["go infinite\nisready\nstop\n", "go infinite\nisready\n", "go movetime 9999999\nisready\nquit\ngo\n"]
    {
        let said = ugi(ending);
        assert_eq!(said.matches("bestmove").count(), 1, "{said}");
        assert!(said.find("readyok").unwrap() < said.find("bestmove").unwrap());
    }
}

#[test]
fn stop_belongs_to_the_search_that_it_follows() {
    let said = ugi("go depth 9\nposition startpos moves 1\ngo infinite\nstop\n");
    assert_has(said.split("bestmove").next().unwrap(), "info depth 9 ");
    assert_eq!(said.matches("bestmove").count(), 2);
}

#[test]
fn a_wrong_position_gets_no_move() {
    let said = ugi("position startpos moves 4 9\ngo depth 1\nflip\n");
    assert!(said.starts_with("info string error: move 2 (9)"), "{said}");
    assert_has(&said, "bestmove none\ninfo string error: unknown command `flip`");
}

#[test]
fn a_position_does_not_depend_on_the_one_before() {
    let games = [
        "startpos",
        "startpos moves 1 2",
        "startpos moves 1 2 1 2 1 2 1",
        "fen 12 moves 1",
        "fen 3 moves 1 2",
    ];
    let wrong = ["startpos moves 1 2 9", "startpos moves 1 2 1 2 1 2 1 2"];
    let ask = |game: &str| ugi(&format!("position {game}\nquery p1turn\nquery result\n"));
    for before in games {
        for game in games.iter().chain(&wrong) {
            assert_eq!(ask(&format!("{before}\nposition {game}")), ask(game), "{before}, then {game}");
        }
    }
}

#[test]
fn every_server_names_a_line_that_is_too_long_and_goes_on() {
    for (protocol, game, command, expected) in [
        (
            Protocol::Ugi,
            "connect4",
            "isready",
            "info string error: a line of more than 262144 bytes\nreadyok\n",
        ),
        (Protocol::Gomocup, "gomoku", "START 15", "ERROR a line of more than 262144 bytes\nOK\n"),
        (Protocol::Gtp, "go", "name", "? a line of more than 262144 bytes\n\n= gamebench\n\n"),
    ] {
        let script = format!("{}\r\n{command}\n", "x".repeat(600_000));
        assert_eq!(talk(protocol, game, "random", Limits::default(), &script), expected);
    }
}

#[test]
fn options_change_the_game_and_the_lines() {
    let options = "setoption name GamebenchGame value connect4:width=9\nsetoption name multipv value 2\n";
    let said = ugi(&format!("{options}position startpos moves 9 1 9 1 9 1\ngo depth 2\n"));
    assert_has(&said, "multipv 2");
    assert!(said.ends_with("bestmove 9\n"));
}

#[test]
fn every_query_gets_a_response_that_lets_a_runner_end_the_game() {
    for wrong in ["position startpos moves 9", "position fen x", "position"] {
        let said = ugi(&format!("{wrong}\nquery p1turn\nquery gameover\nquery result\n"));
        let responses: Vec<_> = said.lines().filter_map(|line| line.strip_prefix("response ")).collect();
        assert_eq!(responses, ["true", "true", "none"], "{said}");
    }
    assert_eq!(ugi("query\nquery weather\n").matches("result\nresponse none\n").count(), 2);
}

#[test]
fn go_infinite_waits_for_stop_even_with_nothing_to_search() {
    for (engine, moves, sign, best) in [
        ("alphabeta:table-mb=1", "1 2 1 2 1 2", "score mate 1", "bestmove 1"),
        ("mcts", "1 2 1 2 1 2", "score mate 1", "bestmove 1"),
        ("alphabeta:table-mb=1", "1 2 1 2 1 2 1", "readyok", "bestmove none"),
        ("alphabeta:table-mb=1", "9", "readyok", "bestmove none"),
    ] {
        let mut server = Conversation::new(Protocol::Ugi, host("connect4", engine));
        let ping = if sign == "readyok" { "isready\n" } else { "" };
        server.ask(&format!("position startpos moves {moves}\ngo infinite\n{ping}"), |line| {
            line.contains(sign)
        });
        server.assert_waits();
        assert_eq!(server.ask("stop\n", |line| line.starts_with("bestmove")).last().unwrap(), best);
    }
}

#[test]
fn unknown_arguments_of_go_are_named_and_the_others_hold() {
    for unknown in ["wtime 5", "searchmoves 1 2"] {
        let said = ugi(&format!("go {unknown} depth 2\n"));
        assert_has(&said, &format!("info string error: unknown argument of go, ignored: {unknown}\n"));
        assert!(
            said.contains("info depth 2 ") && !said.contains("depth 3") && !said.contains("none"),
            "{said}"
        );
    }
    assert_eq!(ugi("go depth\n"), "info string error: `depth` needs a whole number\nbestmove none\n");
}
