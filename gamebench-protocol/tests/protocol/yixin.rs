//! Our brain under the commands that Yixin-Board sends.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{assert_has, talk};

/// What it sends when it opens, with renju chosen.
const OPENING: &str = "info show_detail 1\nyxshowinfo\nSTART 15 15\nINFO max_node -1\nINFO timeout_match 1000000\n\
    INFO time_left 1000000\nINFO timeout_turn 100000\nINFO max_depth 225\nINFO time_increment 0\n\
    INFO caution_factor 4\nINFO thread_num 1\nINFO hash_size 2048\nINFO pondering 0\nINFO vcthread 0\n\
    INFO rule 2\nyxquerydatabaseall\n7,7\ndone\n";

fn brain(script: &str) -> String {
    let said =
        talk(Protocol::Gomocup, "gomoku", "alphabeta", Limits::depth(2), &format!("{OPENING}{script}"));
    assert!(!said.contains("ERROR") && !said.contains("UNKNOWN"), "{said}");
    said
}

/// The lines that it takes for moves, and the forbidden points.
fn answers(said: &str) -> Vec<&str> {
    said.lines().filter(|line| *line != "OK" && !line.starts_with("MESSAGE ")).collect()
}

#[test]
fn it_plays_renju_and_sees_the_search() {
    // The gap at 4,0 would make six.
    let board = "0,0,1\n0,5,2\n1,0,1\n1,5,2\n2,0,1\n2,5,2\n3,0,1\n3,5,2\n5,0,1\n14,14,2\ndone\n";
    let said =
        brain(&format!("INFO time_left 900000\nyxhashclear\nstart 15 15\nboard\n{board}yxblockreset\n"));
    assert!(said.starts_with("MESSAGE INFO MAX_THREAD_NUM "), "{said}");
    assert_has(&said, " winrate 0.");
    assert_eq!(answers(&said), ["4,5"]);
}

#[test]
fn after_our_move_as_white_the_forbidden_points_are_blacks() {
    let board = "7,5,2\n0,0,1\n7,6,2\n0,2,1\n5,7,2\n0,4,1\n6,7,2\ndone\n";
    let said = brain(&format!("start 15 15\nyxboard\n{board}yxshowforbid\nplay 0,6\nyxshowforbid\n"));
    assert_eq!(answers(&said), ["FORBID .", "0,6", "FORBID 0707."]);
}

#[test]
fn several_best_moves_end_in_one() {
    let said = brain("start 15 15\nyxboard\n7,7,2\ndone\nyxnbest 3\n");
    let last_lines = said.lines().rev().skip(1).take(3).map(|line| line.split(" pv ").nth(1).unwrap());
    assert_eq!(last_lines.collect::<std::collections::BTreeSet<_>>().len(), 3, "{said}");
    assert_eq!(answers(&said).len(), 1);
}

#[test]
fn swap2_comes_as_messages() {
    let strong_black = "7,7,2\n0,0,1\n7,8,2\n14,0,1\n7,9,2\ndone\n";
    let said =
        brain(&format!("INFO rule 1\nyxswap2step1\nstart 15 15\nyxboard\n{strong_black}yxswap2step3\n"));
    assert_eq!(said.matches("MESSAGE SWAP2 MOVE").count(), 3);
    assert!(said.ends_with("MESSAGE SWAP2 SWAP2 YES\n") && answers(&said).is_empty(), "{said}");
}
