use std::collections::HashSet;

use gamebench_connect4::{Column, Columns, Connect4, Custom, Largest, Size, SizeError, Standard, Threats};
use gamebench_core::testkit::TestKit;
use gamebench_core::{Board, Heuristic, Player, Position, perft};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{after, position};

#[test]
fn perft_matches_the_known_counts() {
    let counts = [7, 49, 343, 2_401, 16_807, 117_649, 823_536, 5_673_234, 39_394_572];
    for (depth, count) in (1..).zip(counts) {
        assert_eq!(perft(&Connect4::new(), depth), Ok(count));
    }
}

#[test]
fn keys_count_the_distinct_positions() {
    let mut level = HashSet::from([Connect4::new()]);
    for count in [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275] {
        let open = level.iter().filter(|board| !board.is_end_position());
        level = open.flat_map(|board| board.valid_moves().into_iter().map(|mv| after(board, mv))).collect();
        assert_eq!(level.iter().map(Board::key).collect::<HashSet<_>>().len(), count);
        assert_eq!(level.len(), count);
    }
}

fn has_four_by_looking<S: Size>(board: &Connect4<S>, player: Player) -> bool {
    let holds = |x: i32, y: i32| board.stone_at(x as u32, y as u32) == Some(player);
    let starts_line = |x, y| {
        [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(dx, dy)| (0..4).all(|n| holds(x + n * dx, y + n * dy)))
    };
    (0..9).any(|x| (0..7).any(|y| starts_line(x, y)))
}

fn check_game<S: Size>(size: S, choices: &[usize]) {
    let mut board = Connect4::with_size(size);
    let mut heights = [0; 9];
    for choice in choices {
        let mut moves = board.valid_moves().into_vec();
        moves.sort();
        let open = (0..size.width() as u8).filter(|&column| heights[usize::from(column)] < size.height());
        assert_eq!(moves, open.map(Column).collect::<Vec<_>>());
        let (before, mv) = (board, moves[choice % moves.len()]);
        board.do_move(mv);
        assert_eq!(board.stone_at(mv.0.into(), heights[usize::from(mv.0)]), Some(before.next_player()));
        heights[usize::from(mv.0)] += 1;
        let mut undone = board;
        undone.undo_move(mv);
        assert_eq!(undone, before);
        let winner = Player::BOTH.into_iter().find(|&player| has_four_by_looking(&board, player));
        assert_eq!(board.winner(), winner);
        let is_full = heights.iter().sum::<u32>() == size.width() * size.height();
        assert_eq!(board.is_end_position(), winner.is_some() || is_full);
        if board.is_end_position() {
            return;
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn every_size_follows_the_rules(width in 4..=9u32, height in 4..=7u32, choices in prop::collection::vec(0..999usize, 63)) {
        check_game(Standard, &choices);
        check_game(Largest, &choices);
        if let Ok(size) = Custom::new(width, height) {
            check_game(size, &choices);
        }
    }
}

#[test]
fn the_test_kit_passes() {
    fn check(size: impl Size) {
        gamebench_core::testkit::check_planes(&Connect4::with_size(size));
        let kit = TestKit::for_game(Connect4::with_size(size)).positions(1_000);
        let report =
            kit.heuristic("columns", Columns::new(size)).heuristic("threats", Threats::default()).assert();
        assert!(report.warnings.is_empty(), "{:?}", report.warnings);
    }
    check(Standard);
    check(Custom::new(9, 4).unwrap());
    check(Largest);
}

#[test]
fn only_sizes_in_range_exist() {
    assert_eq!(Custom::new(3, 6), Err(SizeError::OutOfRange));
    assert_eq!(Custom::new(9, 8), Err(SizeError::OutOfRange));
    assert_eq!(Custom::new(9, 7), Err(SizeError::NeedsLargest));
}

#[test]
fn a_position_is_written_in_three_ways() {
    assert_eq!([position("4,4,5,3"), position("4 4 5 3")], [position("4453"); 2]);
}

#[test]
fn a_wrong_move_is_named_with_its_cause() {
    for (moves, message) in [
        ("4444444", "move 7 (4): the column is full"),
        ("448", "move 3 (8): off the board: the columns are 1 to 7"),
        ("40", "move 2 (0): off the board: the columns are 1 to 7"),
        ("4x", "move 2 (x): not a column from 1 to 7"),
        ("43434341", "move 8 (1): the game is over"),
        ("4453 2", "move 1 (4453): ambiguous: each move is one character, so separate all of them or none"),
    ] {
        assert_eq!(Position::parse(Connect4::new(), moves).unwrap_err().to_string(), message);
    }
    assert!(!Connect4::new().is_valid_move(Column(200)));
}

#[test]
fn columns_weighs_each_stone() {
    let mut columns = Columns::new(Standard);
    let weights: Vec<_> =
        Heuristic::<Connect4>::weights(&columns).iter().map(|weight| weight.value).collect();
    assert_eq!(weights, [10.0, 20.0, 40.0, 80.0, 40.0, 20.0, 10.0]);
    columns.reset(&position("4152"));
    assert_eq!(columns.value(&position("4152")), 80 - 10 + 40 - 20);
}
