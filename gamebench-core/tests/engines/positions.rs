//! Positions as text, joined move lists, and moves that are none.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gamebench_core::rules::PositionError;
use gamebench_core::{AnyBoard, Appearance, Board, MoveList, Notation, Player, Position, Value, Variant};

/// Each move is any name of the list for its ply. The game ends with the lists.
#[derive(Clone, Debug)]
struct Script {
    names: &'static [&'static [&'static str]],
    ply: usize,
}

const SQUARES: &[&str] = &["a1", "b2", "c10"];
const STEPS: &[&str] = &["a1b2", "b2c10"];
const PLACING: Script = Script { names: &[SQUARES; 5], ply: 0 };
const MOVING: Script = Script { names: &[STEPS; 5], ply: 0 };
const PLACING_THEN_MOVING: Script = Script { names: &[SQUARES, SQUARES, STEPS, STEPS], ply: 0 };

impl Board for Script {
    type Move = &'static str;

    fn next_player(&self) -> Player {
        Player::BOTH[self.ply % 2]
    }
    fn valid_moves(&self) -> MoveList<&'static str> {
        self.names.get(self.ply).into_iter().copied().flatten().copied().collect()
    }
    fn do_move(&mut self, _mv: &'static str) {
        self.ply += 1;
    }
    fn undo_move(&mut self, _mv: &'static str) {
        self.ply -= 1;
    }
    fn winner(&self) -> Option<Player> {
        None
    }
    fn is_end_position(&self) -> bool {
        self.ply == self.names.len()
    }
    fn heuristic_value(&self) -> Value {
        0
    }
}

impl Notation for Script {
    fn format_move(&self, mv: &'static str) -> String {
        mv.into()
    }
    fn format_position(&self) -> Option<String> {
        Some(format!("ply, {}", self.ply))
    }
    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let ply = text.strip_prefix("ply, ").and_then(|ply| ply.parse().ok());
        Ok(Self { ply: ply.ok_or_else(|| PositionError("expected a ply".into()))?, ..*self })
    }
}

impl Appearance for Script {}

fn any(board: Script) -> AnyBoard {
    Variant::builder(board).build().start().clone()
}

/// The start and the moves that `text` gives, which must not depend on how the board is held.
fn read(board: Script, text: &str) -> String {
    fn describe<B: Notation>(position: Position<B>) -> String {
        format!("{}: {}", position.start().format_position().unwrap(), position.move_names().join(" "))
    }
    let mut erased = any(board.clone());
    let answers = [
        Position::parse(erased.clone(), text).map(describe),
        erased.play_list(text).map(|()| describe(erased.to_position())),
        Position::parse(board, text).map(describe),
    ];
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
    answers[0].clone().unwrap_or_else(|error| error.to_string())
}

#[test]
fn a_fen_may_stand_for_a_move_list() {
    assert_eq!(read(PLACING, "fen ply, 2"), "ply, 2: ");
    assert_eq!(read(PLACING, "fen ply, 2 moves"), "ply, 2: ");
    for text in ["fen ply, 2 moves a1 b2", "\u{feff}\"FEN\tply, 2\", Moves 2. a1b2;\r\n"] {
        assert_eq!(read(PLACING, text), "ply, 2: a1 b2");
    }
    assert_eq!(read(PLACING, "fen two moves a1"), "fen `two`: expected a ply");
    assert_eq!(read(PLACING, "fen ply, 4 moves a1 b2"), "move 2 (b2): the game is over");
    assert_eq!(read(PLACING, "ply, 2"), "move 1 (ply): this is a position, so write `fen` before it");
}

#[test]
fn a_wrong_list_changes_nothing() {
    let mut position = Position::parse(PLACING, "a1").unwrap();
    for wrong in ["b2 z9", "fen ply, 3 moves z9", "fen"] {
        assert!(position.play_list(wrong).is_err());
        assert_eq!((position.start().ply, position.moves()), (0, &["a1"][..]));
    }
}

#[test]
fn joined_moves_are_cut_only_where_a_move_is_one_square() {
    for text in ["a1c10b2a1", "A1C10 b2a1", "1. a1c10 2. b2 a1"] {
        assert_eq!(read(PLACING, text), "ply, 0: a1 c10 b2 a1");
    }
    assert_eq!(read(PLACING, "a1b2c3a1"), "move 3 (c3): not a legal move here");
    assert_eq!(read(PLACING, "a1a1a1a1a1 b2b2"), "move 6 (b2): the game is over");
    assert_eq!(read(MOVING, "a1b2 b2c10"), "ply, 0: a1b2 b2c10");
    assert_eq!(read(MOVING, "a1b2 b2a1"), "move 2 (b2a1): not a legal move here");
    assert_eq!(read(PLACING_THEN_MOVING, "a1b2 a1b2 b2c10"), "ply, 0: a1 b2 a1b2 b2c10");
}

#[test]
fn a_move_that_is_none_is_neither_played_nor_taken_back() {
    let mut board = any(PLACING);
    let (foreign, other) = (any(MOVING).valid_moves()[0], board.valid_moves()[1]);
    let mut complaint = |misuse: &dyn Fn(&mut AnyBoard)| {
        let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut board))).unwrap_err();
        *panic.downcast::<String>().unwrap()
    };
    assert_eq!(complaint(&|board| board.undo_move(other)), "undo_move(b2): no move has been played");
    let play_both =
        |board: &mut AnyBoard| [board.valid_moves()[0], foreign].into_iter().for_each(|mv| board.do_move(mv));
    assert_eq!(complaint(&play_both), "do_move(a1b2): not a legal move here");
    assert_eq!(complaint(&|board| board.undo_move(foreign)), "undo_move(a1b2): the last move was a1");
    assert_eq!(complaint(&|board| board.undo_move(other)), "undo_move(b2): the last move was a1");
    assert_eq!(board.move_names(), ["a1"]);
}
