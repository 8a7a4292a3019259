//! Known games, and the incremental state.

use gamebench_core::host::Point;
use gamebench_core::{Board, Notation, Outcome, Player, Position, Rng};
use gamebench_gomoku::{Ending, Gomoku, Refusal, RuleSet, Rules, RulesError, SetUpError};
use serde_json::{Value, json};

use crate::{after, close_move, names, rebuilt, sized};

fn colour(player: Player) -> &'static str {
    ["black", "white"][player.index()]
}

#[test]
fn known_games_have_their_verdicts() {
    for line in include_str!("../data/capture-rules.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = Position::parse(Gomoku::default(), case["moves"].as_str().unwrap());
        if let Some(cause) = case["error"].as_str() {
            let error = game.unwrap_err();
            assert_eq!(
                (json!(error.number), json!(error.text)),
                (case["number"].clone(), case["move"].clone())
            );
            assert!(cause.split(' ').all(|word| error.cause.to_string().contains(word)), "{line}: {error}");
            continue;
        }
        let board = game.unwrap().board().clone();
        let forbidden: Vec<_> = board.forbidden_points().iter().map(|&(point, _)| point).collect();
        let verdict = json!({
            "case": case["case"],
            "moves": case["moves"],
            "result": board.winner().map(colour),
            "next": colour(board.next_player()),
            "captures": {"black": board.pairs(Player::First), "white": board.pairs(Player::Second)},
            "forbidden": names(&board, &forbidden),
        });
        assert_eq!(verdict, case);
    }
}

#[test]
fn any_run_of_moves_and_undos_equals_a_recomputation() {
    for seed in 0..120 {
        let mut rng = Rng::with_seed(seed);
        let rules = sized(RuleSet::ALL[seed as usize % 6], rng.u8(5..=20));
        let mut game = Position::new(Gomoku::new(rules).unwrap());
        for _ in 0..150 {
            if game.board().is_end_position() || rng.u8(..4) == 0 {
                game.undo();
            } else {
                game.try_play(close_move(game.board(), &mut rng)).unwrap();
            }
            let board = game.board();
            if !matches!(board.ending(), Some(Ending::Pairs(_)))
                && board.pairs(board.next_player().opponent()) < 5
            {
                assert_eq!(*board, rebuilt(board));
            }
        }
        while game.undo().is_some() {}
        assert_eq!(game.board(), game.start());
    }
}

#[test]
fn a_pending_five_names_its_stones_and_answers() {
    let mut board = after(RuleSet::Captures, "N16,M17,O16,N18,M16,O17,L16,L17,N17,P16,K16");
    assert_eq!(names(&board, &board.pending_five().unwrap()), ["K16", "L16", "M16", "N16", "O16"]);
    assert!(board.winning_line().is_empty());
    let breaker = board.five_breakers()[0];
    assert_eq!(board.clone().try_play(breaker).unwrap().len(), 2);
    board.try_play(Point { x: 0, y: 0 }).unwrap();
    assert_eq!((board.ending(), board.pending_five()), (Some(Ending::Five(Player::First)), None));
    assert_eq!(board.winning_line().len(), 5);
    assert_eq!(board.try_play(breaker), Err(Refusal::GameOver));
}

#[test]
fn a_fifth_capture_answers_a_five_only_in_42() {
    let diagram = "XXXX... ....... ....... OXX.... ....... ....... .......";
    for (set, outcome) in [(RuleSet::Captures, Player::First), (RuleSet::FortyTwo, Player::Second)] {
        let mut board = Gomoku::new(sized(set, 7)).unwrap();
        board.set_diagram(diagram, Player::First).unwrap();
        board.set_pairs([0, 4]).unwrap();
        board.try_play(Point { x: 4, y: 0 }).unwrap();
        assert_eq!(board.try_play(Point { x: 3, y: 3 }).is_ok(), set == RuleSet::FortyTwo);
        assert_eq!(Outcome::of(&board), Some(Outcome::Win(outcome)));
    }
}

#[test]
fn six_in_a_row_depends_on_the_rules_and_the_player() {
    let six = |set, player: Player| {
        let mut board = Gomoku::new(sized(set, 9)).unwrap();
        let stones = [0, 1, 2, 4, 5].map(|x| (Point { x, y: 4 }, Some(player)));
        board.set_stones(&stones, player).unwrap();
        board.try_play(Point { x: 3, y: 4 }).map(drop).map(|()| board.winning_line().len())
    };
    assert_eq!(six(RuleSet::Freestyle, Player::First), Ok(6));
    assert_eq!(six(RuleSet::Standard, Player::Second), Ok(0));
    assert_eq!(six(RuleSet::Renju, Player::First), Err(Refusal::Overline));
    assert_eq!(six(RuleSet::Renju, Player::Second), Ok(6));
}

#[test]
fn a_renju_three_counts_only_if_its_open_four_is_legal() {
    let refusal = |black: &str, point| {
        let mut board = Gomoku::from(RuleSet::Renju);
        let stones: Vec<_> =
            black.split(' ').map(|text| (board.parse_move(text).unwrap(), Some(Player::First))).collect();
        board.set_stones(&stones, Player::First).unwrap();
        board.check(board.parse_move(point).unwrap()).err()
    };
    assert_eq!(refusal("e8 g8 h9 h10", "h8"), Some(Refusal::DoubleThree));
    // f8, the only open four of the row, would be an overline of the column.
    assert_eq!(refusal("e8 g8 h9 h10 f4 f5 f6 f7 f9", "h8"), None);
    assert_eq!(refusal("e8 g8 i8 k8", "h8"), Some(Refusal::DoubleFour));
    assert_eq!(refusal("d8 e8 f8 g8 h9 h10 i9 j10", "h8"), None);
}

#[test]
fn pente_restricts_blacks_first_two_stones() {
    let board = Gomoku::from(RuleSet::Pente);
    assert_eq!(names(&board, &board.valid_moves()), ["K10"]);
    assert_eq!(board.check(Point { x: 0, y: 0 }), Err(Refusal::NotCentre));
    assert_eq!(after(RuleSet::Pente, "K10 K11").valid_moves().len(), 359);
    let board = after(Rules { tournament: true, ..RuleSet::Pente.into() }, "K10 K11");
    assert_eq!(board.valid_moves().len(), 361 - 25);
    assert_eq!(board.check(board.parse_move("M12").unwrap()), Err(Refusal::NearCentre));
}

#[test]
fn wrong_rules_and_set_ups_are_refused() {
    assert_eq!(Gomoku::new(sized(RuleSet::Freestyle, 21)), Err(RulesError::Size(21)));
    let white_opens = |set: RuleSet| Gomoku::new(Rules { opens: Player::Second, ..set.into() });
    assert_eq!(white_opens(RuleSet::Renju), Err(RulesError::BlackOpens(RuleSet::Renju)));
    assert_eq!(white_opens(RuleSet::Captures).unwrap().next_player(), Player::Second);

    let mut board = Gomoku::from(RuleSet::Renju);
    let outside = Point { x: 15, y: 0 };
    let changes = [(Point { x: 0, y: 0 }, Some(Player::First)), (outside, None)];
    assert_eq!(board.set_stones(&changes, Player::Second), Err(SetUpError::OffBoard(outside)));
    assert_eq!(board.set_pairs([1, 0]), Err(SetUpError::Pairs(1)));
    assert_eq!(board.set_diagram("X?", Player::First), Err(SetUpError::DiagramCharacter('?')));
    assert_eq!(board.check(Point { x: 255, y: 255 }), Err(Refusal::OffBoard));
    assert_eq!(board, Gomoku::from(RuleSet::Renju));
}
