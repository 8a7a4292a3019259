//! A board that remembers how it got there, and what can be seen of it from outside.

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use crate::rules::{Board, Key, MoveList, Outcome, Player, Value};

pub(super) struct Cursor<B: Board> {
    pub board: B,
    /// It includes a move while that is played or undone, so a panic there is reported with it.
    pub line: Vec<B::Move>,
}

impl<B: Board> Cursor<B> {
    pub fn play(&mut self, mv: B::Move) {
        self.line.push(mv);
        self.board.do_move(mv);
    }

    pub fn undo(&mut self) {
        if let Some(&mv) = self.line.last() {
            self.board.undo_move(mv);
            self.line.pop();
        }
    }
}

/// The legal moves, also of a finished position.
pub(super) fn moves_of<B: Board>(board: &B) -> MoveList<B::Move> {
    if board.is_end_position() { MoveList::new() } else { board.valid_moves() }
}

/// The board after `line`, if all its moves are legal.
pub(super) fn replay<B: Board>(start: &B, line: &[B::Move]) -> Option<B> {
    let mut board = start.clone();
    for &mv in line {
        if !moves_of(&board).contains(&mv) {
            return None;
        }
        board.do_move(mv);
    }
    Some(board)
}

/// A hash of `moves` that ignores their order.
pub(super) fn digest<M: Hash>(moves: &[M]) -> u64 {
    let mixed = |mv| crate::Rng::with_seed(FxBuildHasher.hash_one(mv)).u64(..);
    moves.iter().map(mixed).fold(0, u64::wrapping_add)
}

/// Boards need not be comparable, so the kit compares what their methods say.
pub(super) struct Snapshot<M> {
    pub next: Option<Player>,
    pub moves: MoveList<M>,
    pub result: Option<(Outcome, Value)>,
    pub value: Option<Value>,
    pub key: Option<Key>,
    solver_key: Option<Key>,
}

impl<M: Hash + Debug> Snapshot<M> {
    pub fn of<B: Board<Move = M>>(board: &B) -> Self {
        let playing = (!board.is_end_position()).then_some(board);
        Self {
            value: playing.map(B::heuristic_value),
            key: playing.and_then(B::key),
            solver_key: playing.and_then(B::solver_key),
            ..Self::of_rules(board)
        }
    }

    /// Leaves out the heuristic value and the keys.
    pub fn of_rules<B: Board<Move = M>>(board: &B) -> Self {
        let result = Outcome::of(board).map(|outcome| (outcome, board.final_score()));
        let next = result.is_none().then(|| board.next_player());
        Self { next, moves: moves_of(board), result, value: None, key: None, solver_key: None }
    }

    /// The first thing that is not as `expected`, in words.
    pub fn difference(&self, expected: &Self) -> Option<String> {
        fn compare<T: PartialEq + Debug>(
            name: &str,
            found: Option<T>,
            expected: Option<T>,
        ) -> Option<String> {
            let show = |value: &Option<T>| value.as_ref().map_or("none".into(), |value| format!("{value:?}"));
            (found != expected).then(|| format!("{name} as {}, not {}", show(&found), show(&expected)))
        }
        let moves = || format!("the valid moves as {:?}, not {:?}", self.moves, expected.moves);
        compare("the result and score", self.result, expected.result)
            .or_else(|| compare("the next player", self.next, expected.next))
            .or_else(|| (digest(&self.moves) != digest(&expected.moves)).then(moves))
            .or_else(|| compare("the heuristic value", self.value, expected.value))
            .or_else(|| compare("the key", self.key, expected.key))
            .or_else(|| compare("the solver's key", self.solver_key, expected.solver_key))
    }
}
