//! `fen TEXT` and joined move lists, through the command line.

use crate::program::{json, run, run_with};

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

#[test]
fn a_fen_stands_for_a_move_list_in_arguments_batches_and_ugi() {
    assert_eq!(json(&format!("show chess fen {MATE_IN_ONE}"))["fen"], MATE_IN_ONE);
    assert!(run(&format!("show chess fen {MATE_IN_ONE}")).out.contains(&format!("\nfen {MATE_IN_ONE}\n")));
    assert_eq!(json(&format!("show chess fen {MATE_IN_ONE} moves a1a8"))["result"], "first");

    let batch = format!("fen {MATE_IN_ONE}\r\nfen 8/8 w\r\n\"fen {MATE_IN_ONE} moves a1b1 g8h8\",\r\n");
    let answers = run_with("analyse chess --depth 2 --json --batch -", batch).objects();
    assert_eq!([&answers[0]["best_move"], &answers[2]["best_move"]], ["a1a8", "b1b8"]);
    assert!(answers[1]["error"].as_str().unwrap().contains("fen `8/8 w`"), "{}", answers[1]);

    let said =
        run_with("engine chess", format!("position fen {MATE_IN_ONE} moves a1b1 g8h8\ngo depth 2\n")).out;
    assert!(said.ends_with("bestmove b1b8\n"), "{said}");
}

#[test]
fn joined_moves_are_a_position_a_record_and_an_opening() {
    let moves = r#"["h8","i9","j8","i8","i7"]"#;
    assert_eq!(json("show gomoku:rules=renju h8i9j8i8i7")["moves"].to_string(), moves);
    let record = run_with("show gomoku:rules=renju --json --file -", "A title\nH8I9J8\ni8i7\n");
    assert_eq!(record.objects()[0]["moves"].to_string(), moves);
    assert!(run("show gomoku:rules=renju h8i9h8").err.contains("move 3 (h8)"));

    let folder = tempfile::tempdir().unwrap();
    let [openings, log] =
        ["openings.txt", "log.jsonl"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&openings, "h8i9j8i8i7\n").unwrap();
    let engines = "-e random:name=a -e random:name=b";
    let ran = run(&format!("match gomoku:rules=renju {engines} --pairs 1 --openings {openings} --out {log}"));
    assert_eq!(ran.code, Some(0), "{}", ran.err);
    assert!(std::fs::read_to_string(log).unwrap().contains(moves.trim_end_matches(']')));
}
