//! `games`, `show`, `analyse`, `solve` and `perft`.

use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::program::{finish, json, run, run_with, start};

#[test]
fn games_lists_options_engines_and_heuristics() {
    let out = run("games").out;
    for word in ["connect4", "gomoku", "go", "width", "threats", "columns", "alphabeta", "solver", "mcts"] {
        assert!(out.contains(word), "{word}");
    }
}

#[test]
fn show_describes_the_position() {
    let expected = json!({
        "next": "first", "result": null, "moves": ["4", "4", "5", "3"], "fen": "7/7/7/7/3y3/2yrr2 r",
        "valid_moves": ["1", "2", "3", "4", "5", "6", "7"], "details": {},
    });
    for moves in ["4453", "4,4,5,3", "4 4 5 3"] {
        assert_eq!(json(&format!("show connect4 {moves}")), expected);
    }
    let finished = json("show connect4 4343434");
    assert_eq!((&finished["result"], &finished["valid_moves"]), (&json!("first"), &json!([])));
    assert!(
        run("show connect4:width=4,height=4 12")
            .out
            .starts_with(" 1 2 3 4\n . . . .\n . . . .\n . . . .\n X O . .\n")
    );
}

#[test]
fn analyse_finds_a_win_and_knows_a_finished_game() {
    let answer = json("analyse connect4 4455 --depth 6");
    assert_eq!((&answer["win_in"], answer["line"].as_array().unwrap().len()), (&json!(3), 3));
    assert_eq!(json("analyse connect4 44553 --depth 6")["win_in"], -2);
    assert_eq!(json("analyse connect4 4343434")["best_move"], json!(null));
}

#[test]
fn flags_override_an_engines_options() {
    let engine = "analyse connect4 --engine alphabeta:heuristic=columns,depth=3,selective=false";
    assert_eq!(json(engine)["depth"], 3);
    let answer = json(&format!("{engine} --depth 1 --lines 3"));
    let values: Vec<_> = answer["lines"].as_array().unwrap().iter().map(|line| &line["value"]).collect();
    assert_eq!(values, [80, 40, 40]);
}

#[test]
fn solve_scores_a_position_and_its_moves() {
    let answer = json("solve connect4 226744515337 --all-moves --threads 2");
    assert_eq!((&answer["result"], &answer["score"]), (&json!("first"), &json!(7)));
    assert_eq!(answer["moves"][3], json!({ "move": "4", "score": 7 }));
    assert_eq!(json("solve connect4:width=6,height=4")["result"], "second");
    assert_eq!(json("solve connect4 4343434")["result"], "first");
}

#[test]
fn a_check_fails_on_a_wrong_score() {
    let check = |lines| run_with("solve connect4 --check --batch -", lines);
    assert_eq!(check("moves\tscore\n226744515337 7\n4 4 5 5,18\n").code, Some(0));
    let ran = check("226744515337 7\n4455 17\n");
    assert_eq!(ran.code, Some(1));
    assert!(ran.err.contains("line 2: 4455 scores 18, not 17"), "{}", ran.err);
    assert_eq!(check("4455\n").code, Some(2));
    assert_eq!(check("").code, Some(2));
}

#[test]
fn a_batch_answers_its_good_lines_in_order() {
    let ran = run_with("perft connect4 2 --batch - --json", "\u{feff}start\r\n\r\n4444444\r\n444444");
    let error = json!({ "error": "line 3: move 7 (4): the column is full" });
    let answers = ran.objects();
    assert_eq!((&answers[0]["count"], &answers[1], &answers[2]["count"]), (&json!(49), &error, &json!(36)));
    assert_eq!(ran.code, Some(2));
    let utf16: Vec<u8> = "\u{feff}4455\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, utf16).unwrap();
    assert_eq!(
        finish(start(&["solve", "connect4", "--batch", file.path().to_str().unwrap()])).out,
        "4455 18\n"
    );
    assert_eq!(run_with("perft gomoku:size=5 1 --batch -", "A0\rB1\r").out, "24\n24\n");
    assert!(
        run_with("show connect4 --batch -", "4".repeat(2 << 20)).err.contains("line 1 is longer than 1 MiB")
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    for (line, cause) in [
        ("show shogi", "unknown game `shogi`"),
        ("show connect4:depth=3", "unknown connect4 option `depth`"),
        ("show connect4:width=10", "width=10: expected a number from 4 to 9"),
        ("show connect4 4453 2", "ambiguous"),
        ("solve connect4 43434341", "move 8 (1): the game is over"),
        ("solve connect4 --table-mb 99999999999", "its size must be from 1 to"),
        ("solve connect4 --threads 100000", "the number must be from 1 to 256"),
        ("solve connect4 --batch no-such-file", "no-such-file"),
        ("analyse connect4 --engine oracle", "unknown engine `oracle`"),
        ("analyse connect4 --engine alphabeta:heuristic=x", "choose from threats, columns"),
        ("analyse connect4 --threads 0", "threads=0"),
        ("analyse connect4 --time soon", "a time such as 0.5s"),
        ("perft connect4 5000", "beyond the limit"),
    ] {
        let ran = run(line);
        assert!(ran.code == Some(2) && ran.out.is_empty() && ran.err.contains(cause), "{line}: {}", ran.err);
    }
}

#[test]
fn a_line_of_a_batch_gets_the_answer_that_it_would_get_alone() {
    let mut moves = Vec::new();
    for seed in 1..4 {
        let line = format!("analyse gomoku --engine random:seed={seed}");
        let answers = run_with(&format!("{line} --batch - --json"), "start\nstart\n").objects();
        moves.push(json(&line)["best_move"].clone());
        assert_eq!([&answers[0]["best_move"], &answers[1]["best_move"]], [&moves[seed - 1]; 2]);
    }
    assert_ne!(moves[0], moves[1]);
}

#[test]
fn valid_moves_are_listed_with_numbers_in_order() {
    let moves = json("show go:size=11")["valid_moves"].as_array().unwrap().clone();
    assert_eq!(moves[7..13], ["A8", "A9", "A10", "A11", "B1", "B2"]);
    assert_eq!((moves.len(), moves[121].as_str()), (122, Some("pass")));
}

/// Sends one line of a batch and waits for its answer, with the batch still open.
fn converse(child: &mut std::process::Child, line: &str) -> String {
    writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
    let mut answer = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    answer
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_best_move_so_far() {
    let mut child = start(&["analyse", "connect4", "--time", "1h", "--batch", "-", "--json"]);
    // An answer shows that the handler is in place. The second line is by then in its hands.
    assert!(converse(&mut child, "434343\nstart").contains(r#""win_in":1"#));
    std::thread::sleep(std::time::Duration::from_millis(300));
    std::process::Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
    assert!(finish(child).objects()[0]["best_move"].is_string());
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_within_the_table_size() {
    let mut child = start(&["solve", "connect4", "--table-mb", "2", "--batch", "-"]);
    let peak_kib = |child: &std::process::Child| -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    converse(&mut child, "434343");
    let before = peak_kib(&child);
    assert_eq!(converse(&mut child, "444444"), "444444 1\n");
    assert!(peak_kib(&child) - before <= 2 * 1024 + 256);
    assert_eq!(finish(child).code, Some(0));
}
