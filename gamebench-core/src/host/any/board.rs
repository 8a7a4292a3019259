//! A board of any game.

use std::any::Any;
use std::fmt;

use super::erased::{AsStones, Concrete, Erased, Playable, Stones, forward};
use super::mv::AnyMove;
use crate::EngineError;
use crate::guides::{Guide, MctsGuide, Omitted, Order, SearchGuide, SolverGuide};
use crate::host::{Appearance, Look, Point, Scoring, StoneBoard};
use crate::rules::{
    Board, Key, MoveError, MoveList, MoveListError, Notation, Outcome, Player, Position, PositionError, Value,
};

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

    /// Plays the move written `text`.
    ///
    /// # Errors
    ///
    /// If it is no legal move. Nothing changes then.
    pub fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.0.play_text(text)
    }

    /// Takes back the last move, and says whether there was one.
    pub fn undo(&mut self) -> bool {
        self.0.undo()
    }

    /// Replaces `indices` with the [`Notation::text_index`] of each valid move, and says whether all have one.
    pub fn text_indices(&self, indices: &mut Vec<u16>) -> bool {
        self.0.text_indices(indices)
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

    fn board(&self) -> &dyn Erased {
        &*self.0
    }

    fn stones(&self) -> Option<&dyn Stones> {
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

    /// # Panics
    ///
    /// If `mv` is not legal here, as a move of another game or position may not be. The board stays as it
    /// was. [`play_list`](AnyBoard::play_list) and [`Position::try_play`] return an error instead.
    fn do_move(&mut self, mv: AnyMove) {
        if let Err(cause) = self.play_text(mv.as_str()) {
            panic!("do_move({mv}): {cause}");
        }
    }
    /// # Panics
    ///
    /// If `mv` is not the last move played on this board. The board stays as it was.
    fn undo_move(&mut self, mv: AnyMove) {
        self.0.undo_move(mv);
    }
    fn guide() -> impl Guide<Self> {
        Forwarded
    }
    forward! {
        fn next_player(&self) -> Player;
        fn valid_moves(&self) -> MoveList<AnyMove>;
        fn chances(&self) -> Option<MoveList<(AnyMove, f64)>>;
        fn winner(&self) -> Option<Player>;
        fn is_end_position(&self) -> bool;
        fn is_result_certain(&self) -> bool;
        fn heuristic_value(&self) -> Value;
        fn final_score(&self) -> Value;
        fn is_valid_move(&self, mv: AnyMove) -> bool;
        fn key(&self) -> Option<Key>;
        fn rules_key(&self) -> u64;
        fn solver_key(&self) -> Option<Key>;
    }
}

/// Of the game's own guide, only its choice of moves can be asked at run time.
#[derive(Clone)]
struct Forwarded;

impl SearchGuide<AnyBoard> for Forwarded {
    fn search_moves(&self, board: &AnyBoard, _: Order, moves: &mut Vec<AnyMove>) -> Option<Omitted> {
        // A claim that the other moves lose may rest on a history that this board does not show.
        Some(if board.search_moves(moves) == Omitted::Nothing { Omitted::Nothing } else { Omitted::Unlikely })
    }
}
impl SolverGuide<AnyBoard> for Forwarded {}
impl MctsGuide<AnyBoard> for Forwarded {}

impl Notation for AnyBoard {
    fn format_move(&self, mv: AnyMove) -> String {
        mv.as_str().into()
    }
    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        self.0.parse_position(text).map(Self)
    }
    fn format_line(&self, moves: &[AnyMove]) -> Vec<String> {
        moves.iter().map(|&mv| self.format_move(mv)).collect()
    }
    forward! {
        fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError>;
        fn read_move(&self, text: &str) -> Result<AnyMove, MoveError>;
        fn refusal(&self, mv: AnyMove) -> Option<String>;
        fn has_one_character_moves(&self) -> bool;
        fn format_position(&self) -> Option<String>;
    }
}

impl Appearance for AnyBoard {
    forward! {
        fn look(&self) -> Look;
        fn rules_text(&self) -> Option<String>;
        fn move_report(&self, text: &str) -> Option<Vec<String>>;
    }
}

/// A game that [has no stones](AnyBoard::has_stones) is a board without points.
impl StoneBoard for AnyBoard {
    fn dimensions(&self) -> (u8, u8) {
        self.stones().map(Stones::dimensions).unwrap_or_default()
    }
    fn move_at(&self, point: Point) -> Option<AnyMove> {
        self.stones()?.move_at(Some(point))
    }
    fn point_of(&self, mv: AnyMove) -> Option<Point> {
        self.stones()?.point_of(mv)
    }
    fn pass_move(&self) -> Option<AnyMove> {
        self.stones()?.move_at(None)
    }
    fn stone_at(&self, point: Point) -> Option<Player> {
        self.stones()?.stone_at(point)
    }
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring> {
        self.stones()?.scoring(dead)
    }
    fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<(), MoveError> {
        self.stones().ok_or_else(no_stones)?.after_set_up(changes, next).map(|board| self.0 = board)
    }
    fn play_foul(&mut self, point: Point) -> Result<(), MoveError> {
        self.stones().ok_or_else(no_stones)?.after_foul(point).map(|board| self.0 = board)
    }
    fn set_dead(&mut self, dead: &[Point]) -> bool {
        self.stones().and_then(|stones| stones.with_dead(dead)).map(|board| self.0 = board).is_some()
    }
}

fn no_stones() -> MoveError {
    MoveError::Illegal("this game has no stones to set up".into())
}
