//! The methods of a concrete board behind one dynamic interface.

use std::any::Any;

use super::mv::AnyMove;
use crate::EngineError;
use crate::engines::search_moves;
use crate::guides::{Omitted, Order};
use crate::host::{Appearance, Look, Point, Scoring, StoneBoard};
use crate::rules::{
    Key, MoveError, MoveList, MoveListError, Notation, Player, Position, PositionError, Value, perft,
};

/// A board that the command line, the arena and the frontends can use. It needs no `impl`.
pub trait Playable: Notation + Appearance + Send + Sync + 'static {}

impl<B: Notation + Appearance + Send + Sync + 'static> Playable for B {}

/// Methods that pass the call on to `self.board()`.
macro_rules! forward {
    ($(fn $name:ident(&self $(, $argument:ident: $kind:ty)*) -> $result:ty;)*) => {
        $(fn $name(&self $(, $argument: $kind)*) -> $result {
            self.board().$name($($argument),*)
        })*
    };
}
pub(super) use forward;

pub(crate) trait Erased: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn Erased>;
    fn start(&self) -> Box<dyn Erased>;
    fn move_names(&self) -> Vec<String>;
    fn next_player(&self) -> Player;
    fn valid_moves(&self) -> MoveList<AnyMove>;
    fn text_indices(&self, indices: &mut Vec<u16>) -> bool;
    fn play_text(&mut self, text: &str) -> Result<(), MoveError>;
    fn undo(&mut self) -> bool;
    fn undo_move(&mut self, mv: AnyMove);
    fn winner(&self) -> Option<Player>;
    fn is_end_position(&self) -> bool;
    fn is_result_certain(&self) -> bool;
    fn heuristic_value(&self) -> Value;
    fn final_score(&self) -> Value;
    fn is_valid_move(&self, mv: AnyMove) -> bool;
    fn key(&self) -> Option<Key>;
    fn rules_key(&self) -> u64;
    fn solver_key(&self) -> Option<Key>;
    fn search_moves(&self, moves: &mut Vec<AnyMove>) -> Omitted;
    fn chances(&self) -> Option<MoveList<(AnyMove, f64)>>;
    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError>;
    fn read_move(&self, text: &str) -> Result<AnyMove, MoveError>;
    fn refusal(&self, mv: AnyMove) -> Option<String>;
    fn has_one_character_moves(&self) -> bool;
    fn format_position(&self) -> Option<String>;
    fn parse_position(&self, text: &str) -> Result<Box<dyn Erased>, PositionError>;
    fn play_list(&mut self, text: &str) -> Result<(), MoveListError>;
    fn look(&self) -> Look;
    fn rules_text(&self) -> Option<String>;
    fn move_report(&self, text: &str) -> Option<Vec<String>>;
    fn perft(&self, depth: u32) -> Result<u64, EngineError>;
    fn stones(&self) -> Option<&dyn Stones>;
}

/// It keeps the whole game, so that an engine gets its own moves without any conversion.
pub(crate) struct Concrete<B: Playable> {
    pub position: Position<B>,
    pub stones: Option<AsStones<B>>,
}

impl<B: Playable> Concrete<B> {
    pub fn board(&self) -> &B {
        self.position.board()
    }

    fn with(&self, position: Position<B>) -> Box<dyn Erased> {
        Box::new(Self { position, ..*self })
    }

    pub fn erase(&self, mv: B::Move) -> AnyMove {
        AnyMove::of(self.board(), mv)
    }

    pub fn restore(&self, mv: AnyMove) -> Option<B::Move> {
        self.board().parse_move(mv.as_str()).ok()
    }
}

impl<B: Playable> Erased for Concrete<B> {
    fn clone_box(&self) -> Box<dyn Erased> {
        self.with(self.position.clone())
    }
    fn start(&self) -> Box<dyn Erased> {
        self.with(Position::new(self.position.start().clone()))
    }
    fn move_names(&self) -> Vec<String> {
        self.position.move_names()
    }
    fn valid_moves(&self) -> MoveList<AnyMove> {
        if self.is_end_position() {
            return MoveList::new();
        }
        self.board().valid_moves().into_iter().map(|mv| self.erase(mv)).collect()
    }
    fn text_indices(&self, indices: &mut Vec<u16>) -> bool {
        let moves = if self.is_end_position() { MoveList::new() } else { self.board().valid_moves() };
        indices.clear();
        indices.resize(moves.len(), 0);
        let write = |(&mv, slot): (_, &mut u16)| self.board().text_index(mv).map(|index| *slot = index);
        moves.iter().zip(indices).try_for_each(write).is_some()
    }
    fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.position.play_text(text).map(drop)
    }
    fn undo(&mut self) -> bool {
        self.position.undo().is_some()
    }
    fn undo_move(&mut self, mv: AnyMove) {
        let Some(last) = self.position.undo() else { panic!("undo_move({mv}): no move has been played") };
        let name = self.erase(last);
        if name != mv {
            self.position.play_unchecked(last);
            panic!("undo_move({mv}): the last move was {name}");
        }
    }
    fn is_valid_move(&self, mv: AnyMove) -> bool {
        !self.is_end_position() && self.restore(mv).is_some_and(|mv| self.board().is_valid_move(mv))
    }
    fn chances(&self) -> Option<MoveList<(AnyMove, f64)>> {
        let chances = self.board().chances().filter(|_| !self.is_end_position())?;
        Some(chances.into_iter().map(|(mv, chance)| (self.erase(mv), chance)).collect())
    }
    fn search_moves(&self, moves: &mut Vec<AnyMove>) -> Omitted {
        let mut own = Vec::new();
        let omitted = search_moves(&B::guide(), self.board(), Order::BestFirst, &mut own);
        moves.extend(own.into_iter().map(|mv| self.erase(mv)));
        omitted
    }
    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.board().parse_move(text).map(|mv| self.erase(mv))
    }
    fn read_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.board().read_move(text).map(|mv| self.erase(mv))
    }
    fn refusal(&self, mv: AnyMove) -> Option<String> {
        self.board().refusal(self.restore(mv)?)
    }
    fn parse_position(&self, text: &str) -> Result<Box<dyn Erased>, PositionError> {
        Ok(self.with(Position::new(self.board().parse_position(text)?)))
    }
    fn play_list(&mut self, text: &str) -> Result<(), MoveListError> {
        self.position.play_list(text)
    }
    fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        perft(self.board(), depth)
    }
    fn stones(&self) -> Option<&dyn Stones> {
        self.stones.map(|as_stones| as_stones(self))
    }
    forward! {
        fn next_player(&self) -> Player;
        fn winner(&self) -> Option<Player>;
        fn is_end_position(&self) -> bool;
        fn is_result_certain(&self) -> bool;
        fn heuristic_value(&self) -> Value;
        fn final_score(&self) -> Value;
        fn key(&self) -> Option<Key>;
        fn rules_key(&self) -> u64;
        fn solver_key(&self) -> Option<Key>;
        fn has_one_character_moves(&self) -> bool;
        fn format_position(&self) -> Option<String>;
        fn look(&self) -> Look;
        fn rules_text(&self) -> Option<String>;
        fn move_report(&self, text: &str) -> Option<Vec<String>>;
    }
}

/// Finds the stones of a board that is not known to have any.
pub(crate) type AsStones<B> = fn(&Concrete<B>) -> &dyn Stones;

pub(crate) trait Stones {
    fn dimensions(&self) -> (u8, u8);
    fn move_at(&self, point: Option<Point>) -> Option<AnyMove>;
    fn point_of(&self, mv: AnyMove) -> Option<Point>;
    fn stone_at(&self, point: Point) -> Option<Player>;
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring>;
    fn after_set_up(
        &self,
        changes: &[(Point, Option<Player>)],
        next: Player,
    ) -> Result<Box<dyn Erased>, MoveError>;
    fn after_foul(&self, point: Point) -> Result<Box<dyn Erased>, MoveError>;
    fn with_dead(&self, dead: &[Point]) -> Option<Box<dyn Erased>>;
}

impl<B: Playable + StoneBoard> Stones for Concrete<B> {
    fn move_at(&self, point: Option<Point>) -> Option<AnyMove> {
        let mv = point.map_or_else(|| self.board().pass_move(), |point| self.board().move_at(point));
        mv.map(|mv| self.erase(mv))
    }
    fn point_of(&self, mv: AnyMove) -> Option<Point> {
        self.board().point_of(self.restore(mv)?)
    }
    fn after_set_up(
        &self,
        changes: &[(Point, Option<Player>)],
        next: Player,
    ) -> Result<Box<dyn Erased>, MoveError> {
        let mut board = self.board().clone();
        board.set_up(changes, next).map(|()| self.with(Position::new(board)))
    }
    fn after_foul(&self, point: Point) -> Result<Box<dyn Erased>, MoveError> {
        let mut board = self.board().clone();
        board.play_foul(point).map(|()| self.with(Position::new(board)))
    }
    fn with_dead(&self, dead: &[Point]) -> Option<Box<dyn Erased>> {
        let mut position = self.position.clone();
        position.board_mut().set_dead(dead).then(|| self.with(position))
    }
    forward! {
        fn dimensions(&self) -> (u8, u8);
        fn stone_at(&self, point: Point) -> Option<Player>;
        fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring>;
    }
}
