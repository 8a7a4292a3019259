//! A board of any game.

use std::any::Any;
use std::fmt;

use arrayvec::ArrayString;

use super::Playable;
use super::erased::{Concrete, Erased};
use super::stones::{AsStones, Stones};
use crate::EngineError;
use crate::guides::Omitted;
use crate::host::{Appearance, Look};
use crate::rules::{
    Board, Key, MoveError, MoveList, MoveListError, Notation, Outcome, Player, Position, PositionError, Value,
};

/// A move of an [`AnyBoard`]: the text that its game writes for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyMove(ArrayString<{ Self::MAX_LENGTH }>);

impl AnyMove {
    /// The most bytes that a move's text may have.
    pub const MAX_LENGTH: usize = 60;

    pub(super) fn of<B: Notation>(board: &B, mv: B::Move) -> Self {
        Self::named(&board.format_move(mv))
    }

    fn named(name: &str) -> Self {
        // Longer text breaks the contract of `Notation`. Cut short, it is refused as illegal.
        let fitting = (0..=name.len().min(Self::MAX_LENGTH)).rev().find_map(|end| name.get(..end));
        Self(fitting.and_then(|name| ArrayString::from(name).ok()).unwrap_or_default())
    }

    /// The move as its game writes it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A board of a game that is chosen at run time. A [`Variant`](crate::Variant) makes one, and the
/// engines for it.
pub struct AnyBoard(Box<dyn Erased>);

impl AnyBoard {
    pub(crate) fn new<B: Playable>(position: Position<B>, stones: Option<AsStones<B>>) -> Self {
        Self(Box::new(Concrete { position, stones }))
    }

    /// The game inside, if its board is a `B`.
    pub fn downcast<B: Playable>(&self) -> Option<&Position<B>> {
        let any: &dyn Any = &*self.0;
        any.downcast_ref::<Concrete<B>>().map(|concrete| &concrete.position)
    }

    pub(crate) fn expect_game<B: Playable>(&self) -> Result<&Position<B>, EngineError> {
        self.downcast().ok_or_else(|| EngineError::Unsupported("the position is of another game".into()))
    }

    /// Plays a move list or a `fen`, as [`Position::play_list`] does but at the speed of the game's own board.
    ///
    /// # Errors
    ///
    /// Names the first wrong move, or what is wrong with the `fen`. Nothing changes then.
    pub fn play_list(&mut self, text: &str) -> Result<(), MoveListError> {
        self.0.play_list(text)
    }

    /// The moves played on this board since it was made or last set up.
    pub fn move_names(&self) -> Vec<String> {
        self.0.move_names()
    }

    /// The game that those moves make.
    pub fn to_position(&self) -> Position<Self> {
        let moves = self.move_names().iter().map(|name| AnyMove::named(name)).collect();
        Position::from_parts(Self(self.0.start()), moves, self.clone())
    }

    /// [`perft`](crate::perft()) at the speed of the game's own board.
    ///
    /// # Errors
    ///
    /// As `perft`.
    pub fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        self.0.perft(depth)
    }

    /// The result, once the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        Outcome::of(self)
    }

    /// Appends the moves that the game's guide thinks worth searching, and says what the others are.
    pub fn search_moves(&self, moves: &mut Vec<AnyMove>) -> Omitted {
        self.0.search_moves(moves)
    }

    /// Whether the game is a [`StoneBoard`](crate::host::StoneBoard).
    pub fn has_stones(&self) -> bool {
        self.stones().is_some()
    }

    pub(super) fn stones(&self) -> Option<&dyn Stones> {
        self.0.stones()
    }
}

impl Clone for AnyBoard {
    fn clone(&self) -> Self {
        Self(self.0.clone_box())
    }
}

impl fmt::Debug for AnyBoard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnyBoard").field("next_player", &self.next_player()).finish_non_exhaustive()
    }
}

impl Board for AnyBoard {
    type Move = AnyMove;

    fn next_player(&self) -> Player {
        self.0.next_player()
    }
    fn valid_moves(&self) -> MoveList<AnyMove> {
        self.0.valid_moves()
    }
    /// # Panics
    ///
    /// If `mv` is not legal here, as a move of another game or position may not be. The board stays as it
    /// was. [`play_list`](AnyBoard::play_list) and [`Position::try_play`] return an error instead.
    fn do_move(&mut self, mv: AnyMove) {
        self.0.do_move(mv);
    }
    /// # Panics
    ///
    /// If `mv` is not the last move played on this board. The board stays as it was.
    fn undo_move(&mut self, mv: AnyMove) {
        self.0.undo_move(mv);
    }
    fn winner(&self) -> Option<Player> {
        self.0.winner()
    }
    fn is_end_position(&self) -> bool {
        self.0.is_end_position()
    }
    fn is_result_certain(&self) -> bool {
        self.0.is_result_certain()
    }
    fn heuristic_value(&self) -> Value {
        self.0.heuristic_value()
    }
    fn final_score(&self) -> Value {
        self.0.final_score()
    }
    fn is_valid_move(&self, mv: AnyMove) -> bool {
        self.0.is_valid_move(mv)
    }
    fn key(&self) -> Option<Key> {
        self.0.key()
    }
    fn rules_key(&self) -> u64 {
        self.0.rules_key()
    }
    fn solver_key(&self) -> Option<Key> {
        self.0.solver_key()
    }
}

impl Notation for AnyBoard {
    fn format_move(&self, mv: AnyMove) -> String {
        mv.as_str().into()
    }
    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.0.parse_move(text)
    }
    fn read_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.0.read_move(text)
    }
    fn refusal(&self, mv: AnyMove) -> Option<String> {
        self.0.refusal(mv)
    }
    fn has_one_character_moves(&self) -> bool {
        self.0.has_one_character_moves()
    }
    fn format_position(&self) -> Option<String> {
        self.0.format_position()
    }
    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        self.0.parse_position(text).map(Self)
    }
    fn format_line(&self, moves: &[AnyMove]) -> Vec<String> {
        moves.iter().map(|&mv| self.format_move(mv)).collect()
    }
}

impl Appearance for AnyBoard {
    fn look(&self) -> Look {
        self.0.look()
    }
    fn rules_text(&self) -> Option<String> {
        self.0.rules_text()
    }
    fn move_report(&self, text: &str) -> Option<Vec<String>> {
        self.0.move_report(text)
    }
}
