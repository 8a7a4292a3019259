//! Notation, appearance, move reports and options.

use gamebench_core::host::Point;
use gamebench_core::{Appearance, Board, Mark, Notation, Player};
use gamebench_gomoku::{Gomoku, RuleSet, captures, game, lines};

use crate::{after, sized};

#[test]
fn each_rule_set_writes_points_in_its_own_way() {
    let expected = [("J9", "A1"), ("J9", "A1"), ("K10", "B19"), ("j10", "b19"), ("h8", "b15"), ("h8", "b15")];
    for (set, (centre, second)) in RuleSet::ALL.into_iter().zip(expected) {
        let board = Gomoku::from(set);
        assert_eq!(board.format_move(board.rules().centre()), centre);
        assert_eq!(board.format_move(Point { x: 1, y: 0 }), second);
        let board = Gomoku::new(sized(set, 20)).unwrap();
        for point in board.rules().points() {
            let text = board.format_move(point);
            assert_eq!(
                [text.to_lowercase(), text.to_uppercase()].map(|text| board.parse_move(&text)),
                [Ok(point), Ok(point)]
            );
        }
        for text in ["", "J", "9", "J-1", "J+9", "é9", "Jé", "Z3", "A21", "A99999999999"] {
            assert!(board.parse_move(text).is_err(), "{text}");
        }
    }
}

fn marked(board: &Gomoku, wanted: &Mark) -> Vec<String> {
    let cells = board.look().grid.unwrap().rows.into_iter().flatten();
    cells.filter(|cell| cell.marks.contains(wanted)).filter_map(|cell| cell.action).collect()
}

#[test]
fn the_look_marks_what_players_need() {
    let board = after(RuleSet::Captures, "B1,B2,S0,B3,B4");
    assert_eq!(marked(&board, &Mark::LastMove), ["B4"]);
    assert_eq!(marked(&board, &Mark::Captured(Player::Second)), ["B2", "B3"]);
    assert_eq!(marked(&board, &Mark::Star).len(), 9);
    assert_eq!(board.look().counters[0].values, [1, 0]);

    let board = after(RuleSet::Captures, "B1,B2,B4");
    assert_eq!(marked(&board, &Mark::Forbidden("moving into a capture is forbidden".into())), ["B3"]);

    let five = "N16,M17,O16,N18,M16,O17,L16,L17,N17,P16,K16";
    assert!(
        after(RuleSet::Captures, five)
            .look()
            .notice
            .unwrap()
            .starts_with("Black has five in a row, but White")
    );
    let board = after(RuleSet::Captures, &format!("{five},A0"));
    assert_eq!(marked(&board, &Mark::Winning), ["K16", "L16", "M16", "N16", "O16"]);
    assert_eq!((board.look().ending.unwrap().as_str(), board.look().notice), ("five in a row", None));
}

#[test]
fn move_reports_speak_for_both_sides() {
    let report = |moves, point| after(RuleSet::Captures, moves).move_report(point).unwrap();
    assert_eq!(
        report("B1,B2,S0,B3", "b4"),
        [
            "Black at B4: captures B2, B3; blocks a closed three.",
            "White at B4: makes a closed three; blocks the capture of B2, B3."
        ]
    );
    assert_eq!(report("B1,B2", "B3")[1], "White at B3: could be captured from B4.");
    assert_eq!(
        report("A0,B2,S0,B3", "B1")[0],
        "Black at B1: blocks a free three; threatens to capture B2, B3."
    );
    assert_eq!(
        report("C2,S0,D3,S3,F6,S6,F7,S9", "F5")[0],
        "Black at F5: a double three is forbidden; makes 2 free threes."
    );
    assert_eq!(report("J5,A0,J6,A2,J7,A4,J8", "J9")[1], "Black at J9: makes a five; wins.");
    assert_eq!(report("J9", "J9"), ["No move: the point is occupied."]);
}

#[test]
fn options_select_the_rules_and_are_stated() {
    let variant = |options: &str| game().variant(&options.parse().unwrap());
    assert_eq!(
        variant("").unwrap().spec().to_string(),
        "gomoku:rules=captures,size=19,opens=black,tournament=false"
    );
    assert_eq!(variant("rules=Renju").unwrap().start().valid_moves().len(), 225);
    assert_eq!(variant("opens=white").unwrap().start().next_player(), Player::Second);
    for wrong in ["size=4", "size=21", "rules=go", "rules=pente,opens=white", "tournament=true"] {
        assert!(variant(wrong).is_err(), "{wrong}");
    }
    let names: Vec<_> = variant("").unwrap().heuristics().iter().map(|info| info.name).collect();
    assert_eq!(names[..3], ["patterns", "lines", "captures"]);
}

#[test]
fn the_simple_heuristics_count_what_they_say() {
    assert_eq!(lines(&after(RuleSet::Captures, "J9 A0")), 20 - 3);
    assert_eq!(captures(&after(RuleSet::Captures, "S0,B1,B2,S5,B3,B4")), -100);
}
