//! Our Gomocup brain.

use gamebench_core::Limits;
use gamebench_protocol::Protocol;

use crate::{Conversation, assert_has, host, talk};

fn brain(script: &str) -> Vec<String> {
    let said = talk(Protocol::Gomocup, "gomoku", "alphabeta:table-mb=1", Limits::depth(2), script);
    said.lines().map(String::from).collect()
}

/// We have a gap at 4,0 that makes six, and must otherwise block at 4,5.
const OVERLINE: &str =
    "BOARD\n0,5,2\n1,5,2\n2,5,2\n3,5,2\n14,14,2\n0,0,1\n1,0,1\n2,0,1\n3,0,1\n5,0,1\nDONE\n";

#[test]
fn it_prints_no_banner_and_takes_any_case_and_line_end() {
    let said =
        brain("about\rstart 20\r\ninfo folder c:\\a b\nINFO evaluate 1,1\nfoo\n\nrestart\nEND\nABOUT\n");
    assert!(said[0].starts_with("name=\"gamebench\", version="));
    assert_eq!(said[1..], ["OK", "UNKNOWN foo", "OK"]);
}

#[test]
fn the_rule_may_come_before_or_after_start_and_colour_follows_from_the_counts() {
    assert_eq!(brain(&format!("START 15\n{OVERLINE}")), ["OK", "4,0"]);
    assert_eq!(brain(&format!("START 15\nINFO rule 1\n{OVERLINE}")), ["OK", "4,5"]);
    assert_eq!(brain(&format!("INFO rule 4\nSTART 15\n{OVERLINE}")), ["OK", "4,5"]);
    let as_white = OVERLINE.replace("DONE", "12,14,2\nDONE");
    assert_eq!(brain(&format!("START 15\nINFO rule 4\n{as_white}")), ["OK", "4,0"]);
}

#[test]
fn an_impossible_rule_is_reported_at_the_next_move() {
    let said = brain("START 15\nINFO rule 9\nBEGIN\nINFO rule 0\nBOARD\nDONE\n");
    assert!(said[1].starts_with("ERROR rule 9"));
    assert_eq!(said[2..], ["7,7"]);
    // To Piskvork, which sends the type of game first, 2 is not renju.
    for rule in [2, 3, 6] {
        assert_has(
            &brain(&format!("START 15\nINFO game_type 1\nINFO rule {rule}\nBEGIN\n"))[1],
            "continuous game",
        );
    }
}

#[test]
fn wrong_commands_get_one_error_and_change_nothing() {
    let said = brain(
        "BEGIN\nSTART 99\nRECTSTART 15,20\nSTART 15\nBEGIN\nTURN 7,7\nTURN 15,0\nTURN x\nBOARD\n1,1,3\n2,2,1\nDONE\n\
         TAKEBACK 0,0\nTAKEBACK 7,7\nPLAY 7,7\n",
    );
    let kinds: Vec<_> = said.iter().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(kinds.join(" "), "ERROR ERROR ERROR OK 7,7 ERROR ERROR ERROR ERROR ERROR OK 7,7");
}

#[test]
fn with_the_extension_a_board_is_moves_and_a_point_may_come_twice() {
    let board = "BOARD\n0,0,2\n1,0,1\n9,9,2\n2,0,1\n3,0,2\n1,0,1\n9,11,2\nDONE\n";
    assert_has(&brain(&format!("START 19\n{board}"))[1], "ERROR 1,0 is occupied");
    let said = brain(&format!("START 19\nINFO game gomoku:rules=captures\nINFO rule 0\n{board}"));
    assert!(said[1].starts_with(|c: char| c.is_ascii_digit()), "{said:?}");
}

#[test]
fn no_time_means_at_once_and_end_cuts_a_search_short() {
    for time in
        ["INFO timeout_turn 0", "INFO timeout_match 9000\nINFO time_left -5", "INFO timeout_turn 99999999"]
    {
        let script = format!("START 15\n{time}\nTURN 7,7\nEND\n");
        let said = talk(Protocol::Gomocup, "gomoku", "alphabeta:table-mb=1", Limits::depth(900), &script);
        assert!(said.starts_with("OK\n") && said.contains(','), "{said}");
    }
}

#[test]
fn swap2_and_forbidden_points() {
    let said = brain(
        "START 15\nSWAP2BOARD\nDONE\nSWAP2BOARD\n7,7\n0,0\n7,8\n14,0\n7,9\nDONE\n\
         INFO rule 4\nYXBOARD\n7,5,1\n7,6,1\n5,7,1\n6,7,1\n0,0,2\n0,2,2\n0,4,2\n0,6,2\nDONE\nYXSHOWFORBID\n",
    );
    assert_eq!(said[1].split(' ').count(), 3);
    assert_eq!(said[2..], ["SWAP", "FORBID 0707."]);
}

#[test]
fn the_clock_may_come_before_a_new_game() {
    for start in ["START 15", "START 15 15", "RECTSTART 15,15", "RESTART"] {
        let mut brain = Conversation::new(Protocol::Gomocup, host("gomoku", "alphabeta:table-mb=1"));
        // Without the clock it would think for a day.
        let script = format!("START 15\nINFO timeout_turn 99999999\nINFO time_left 300\n{start}\nTURN 7,7\n");
        assert_eq!(brain.ask(&script, |line| line != "OK").last().unwrap().matches(',').count(), 1);
    }
}

#[test]
fn the_last_games_clock_does_not_hurry_the_next() {
    let times = "INFO show_detail 1\nINFO timeout_match 99999999\nINFO time_left 0";
    let script = format!("START 15\n{times}\nTURN 7,7\nRESTART\nTURN 7,7\n");
    let said = talk(Protocol::Gomocup, "gomoku", "alphabeta:table-mb=1", Limits::depth(4), &script);
    assert_has(said.rsplit("OK").next().unwrap(), "MESSAGE depth 4 ");
}
