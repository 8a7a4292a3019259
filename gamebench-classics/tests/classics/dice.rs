//! Pig and EinStein würfelt nicht.

use gamebench_classics::einstein::{self, EinStein};
use gamebench_classics::pig::{self, HoldAt20, Pig};
use gamebench_core::testkit::{TestKit, check_planes};
use gamebench_core::{
    AlphaBeta, Board, Engine, EngineError, Limits, Mcts, Notation, Player, Position, Solve, Solver,
};

use crate::fen;

fn after<B: Notation>(board: B, moves: &str) -> B {
    let mut position = Position::new(board);
    position.play_list(moves).unwrap();
    position.board().clone()
}

fn choice<B: Notation>(engine: &mut impl Engine<B>, board: &B) -> String {
    board.format_move(engine.search(board, Limits::nodes(5000)).unwrap().best_move().unwrap())
}

#[test]
fn both_keep_the_contract() {
    check_planes(&Pig::default());
    check_planes(&EinStein::default());
    let pig = TestKit::for_game(Pig::new(30).unwrap()).heuristic("race", pig::Race).run().unwrap();
    let einstein = TestKit::for_game(EinStein::default()).heuristic("cubes", einstein::CUBES).run().unwrap();
    assert_eq!([pig.warnings, einstein.warnings], [Vec::<String>::new(), Vec::new()]);
}

#[test]
fn a_one_loses_the_turn_total_and_holding_banks_it() {
    let pig = after(Pig::default(), "roll 6 roll 5 hold roll 4 roll 1 roll 2");
    assert_eq!(pig.format_position().unwrap(), "11 0 2 f");
    assert_eq!(after(fen::<Pig>("90 99 4 f"), "roll 6").winner(), Some(Player::First));
}

#[test]
fn the_engines_roll_on_at_20_where_holding_loses_the_race() {
    let (behind, ahead) = (fen::<Pig>("60 99 22 f"), fen::<Pig>("40 0 30 f"));
    assert_eq!(choice(&mut HoldAt20, &behind), "hold");
    assert_eq!(choice(&mut AlphaBeta::with_heuristic(pig::Race), &behind), "roll");
    assert_eq!(choice(&mut AlphaBeta::with_heuristic(pig::Race), &ahead), "hold");
    assert_eq!(choice(&mut Mcts::new(), &behind), "roll");
}

#[test]
fn pig_can_go_on_for_ever_and_so_has_no_exact_value() {
    assert_eq!(Solver::new().solve(&Pig::default()), Err(EngineError::Endless));
}

#[test]
fn a_missing_cube_lets_either_neighbour_move() {
    let names =
        |board: EinStein| Vec::from_iter(board.valid_moves().into_iter().map(|mv| board.format_move(mv)));
    assert_eq!(names(fen("B3E/5/5/5/F2a1 r 3")), ["e5e4", "a5b4", "a5b5", "a5a4"]);
    assert_eq!(names(fen("B3E/5/5/5/F2a1 r 6")), ["a1b1"]);
    assert_eq!(after(EinStein::default(), "1 a5b4").format_position().unwrap(), "1BC2/DA3/F3f/3ed/2cba b");
}

#[test]
fn the_solver_gives_the_chance_of_the_winning_face() {
    // Only a 6 moves the cube beside the goal, and Blue wins next turn in any case.
    let board = fen::<EinStein>("3E1/1a3/5/3F1/5 r");
    assert!((Solver::new().solve(&board).unwrap().expected - 1.0 / 6.0).abs() < 1e-12);
}
