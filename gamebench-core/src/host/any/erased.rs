//! The methods of a concrete board behind one dynamic interface.

use std::any::Any;

use super::{AnyMove, Playable};
use crate::EngineError;
use crate::host::{Look, Point, Scoring, StoneBoard, StoneFamily};
use crate::rules::{Key, MoveError, MoveList, MoveListError, Player, Position, PositionError, Value, perft};

type Changes<'a> = &'a [(Point, Option<Player>)];

/// The methods of [`StoneBoard`], for a board that is not known to have them.
pub(crate) struct StoneMethods<B: Playable> {
    family: fn(&B) -> StoneFamily,
    dimensions: fn(&B) -> (u8, u8),
    move_at: fn(&B, Point) -> Option<B::Move>,
    point_of: fn(&B, B::Move) -> Option<Point>,
    pass_move: fn(&B) -> Option<B::Move>,
    stone_at: fn(&B, Point) -> Option<Player>,
    set_up: fn(&mut B, Changes<'_>, Player) -> Result<(), MoveError>,
    scoring: fn(&B, Option<&[Point]>) -> Option<Scoring>,
}

impl<B: Playable + StoneBoard> StoneMethods<B> {
    pub fn get() -> &'static Self {
        &const {
            Self {
                family: B::family,
                dimensions: B::dimensions,
                move_at: B::move_at,
                point_of: B::point_of,
                pass_move: B::pass_move,
                stone_at: B::stone_at,
                set_up: B::set_up,
                scoring: B::scoring,
            }
        }
    }
}

pub(super) trait Erased: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn Erased>;
    fn start(&self) -> Box<dyn Erased>;
    fn move_names(&self) -> Vec<String>;
    fn next_player(&self) -> Player;
    fn valid_moves(&self) -> MoveList<AnyMove>;
    fn do_move(&mut self, mv: AnyMove);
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
    fn search_moves(&self, moves: &mut Vec<AnyMove>) -> crate::guides::Omitted;
    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError>;
    fn refusal(&self, mv: AnyMove) -> Option<String>;
    fn has_one_character_moves(&self) -> bool;
    fn format_position(&self) -> Option<String>;
    fn parse_position(&self, text: &str) -> Result<Box<dyn Erased>, PositionError>;
    fn play_list(&mut self, text: &str) -> Result<(), MoveListError>;
    fn look(&self) -> Look;
    fn move_report(&self, text: &str) -> Option<Vec<String>>;
    fn perft(&self, depth: u32) -> Result<u64, EngineError>;
    fn family(&self) -> Option<StoneFamily>;
    fn dimensions(&self) -> Option<(u8, u8)>;
    fn move_at(&self, point: Point) -> Option<AnyMove>;
    fn point_of(&self, mv: AnyMove) -> Option<Point>;
    fn pass_move(&self) -> Option<AnyMove>;
    fn stone_at(&self, point: Point) -> Option<Player>;
    fn set_up(&mut self, changes: Changes<'_>, next: Player) -> Result<(), MoveError>;
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring>;
}

/// It keeps the whole game, so that an engine gets its own moves without any conversion.
pub(super) struct Concrete<B: Playable> {
    pub position: Position<B>,
    pub stones: Option<&'static StoneMethods<B>>,
}

impl<B: Playable> Concrete<B> {
    fn board(&self) -> &B {
        self.position.board()
    }

    fn erase(&self, mv: B::Move) -> AnyMove {
        AnyMove::of(self.board(), mv)
    }

    fn restore(&self, mv: AnyMove) -> Option<B::Move> {
        self.board().parse_move(mv.as_str()).ok()
    }
}

impl<B: Playable> Erased for Concrete<B> {
    fn clone_box(&self) -> Box<dyn Erased> {
        Box::new(Self { position: self.position.clone(), stones: self.stones })
    }
    fn start(&self) -> Box<dyn Erased> {
        Box::new(Self { position: Position::new(self.position.start().clone()), stones: self.stones })
    }
    fn move_names(&self) -> Vec<String> {
        self.position.move_names()
    }
    fn next_player(&self) -> Player {
        self.board().next_player()
    }
    fn valid_moves(&self) -> MoveList<AnyMove> {
        if self.is_end_position() {
            return MoveList::new();
        }
        self.board().valid_moves().into_iter().map(|mv| self.erase(mv)).collect()
    }
    fn do_move(&mut self, mv: AnyMove) {
        if let Err(cause) = self.position.play_text(mv.as_str()) {
            panic!("do_move({mv}): {cause}");
        }
    }
    fn undo_move(&mut self, mv: AnyMove) {
        let Some(last) = self.position.undo() else { panic!("undo_move({mv}): no move has been played") };
        let name = self.erase(last);
        if name != mv {
            self.position.play_unchecked(last);
            panic!("undo_move({mv}): the last move was {name}");
        }
    }
    fn winner(&self) -> Option<Player> {
        self.board().winner()
    }
    fn is_end_position(&self) -> bool {
        self.board().is_end_position()
    }
    fn is_result_certain(&self) -> bool {
        self.board().is_result_certain()
    }
    fn heuristic_value(&self) -> Value {
        self.board().heuristic_value()
    }
    fn final_score(&self) -> Value {
        self.board().final_score()
    }
    fn is_valid_move(&self, mv: AnyMove) -> bool {
        !self.is_end_position() && self.restore(mv).is_some_and(|mv| self.board().is_valid_move(mv))
    }
    fn key(&self) -> Option<Key> {
        self.board().key()
    }
    fn rules_key(&self) -> u64 {
        self.board().rules_key()
    }
    fn solver_key(&self) -> Option<Key> {
        self.board().solver_key()
    }
    fn search_moves(&self, moves: &mut Vec<AnyMove>) -> crate::guides::Omitted {
        let mut own = Vec::new();
        let omitted = self.board().search_moves(&mut own);
        moves.extend(own.into_iter().map(|mv| self.erase(mv)));
        omitted
    }
    fn parse_move(&self, text: &str) -> Result<AnyMove, MoveError> {
        self.board().parse_move(text).map(|mv| self.erase(mv))
    }
    fn refusal(&self, mv: AnyMove) -> Option<String> {
        self.board().refusal(self.restore(mv)?)
    }
    fn has_one_character_moves(&self) -> bool {
        self.board().has_one_character_moves()
    }
    fn format_position(&self) -> Option<String> {
        self.board().format_position()
    }
    fn parse_position(&self, text: &str) -> Result<Box<dyn Erased>, PositionError> {
        let position = Position::new(self.board().parse_position(text)?);
        Ok(Box::new(Self { position, ..*self }))
    }
    fn play_list(&mut self, text: &str) -> Result<(), MoveListError> {
        self.position.play_list(text)
    }
    fn look(&self) -> Look {
        self.board().look()
    }
    fn move_report(&self, text: &str) -> Option<Vec<String>> {
        self.board().move_report(text)
    }
    fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        perft(self.board(), depth)
    }
    fn family(&self) -> Option<StoneFamily> {
        Some((self.stones?.family)(self.board()))
    }
    fn dimensions(&self) -> Option<(u8, u8)> {
        Some((self.stones?.dimensions)(self.board()))
    }
    fn move_at(&self, point: Point) -> Option<AnyMove> {
        (self.stones?.move_at)(self.board(), point).map(|mv| self.erase(mv))
    }
    fn point_of(&self, mv: AnyMove) -> Option<Point> {
        (self.stones?.point_of)(self.board(), self.restore(mv)?)
    }
    fn pass_move(&self) -> Option<AnyMove> {
        (self.stones?.pass_move)(self.board()).map(|mv| self.erase(mv))
    }
    fn stone_at(&self, point: Point) -> Option<Player> {
        (self.stones?.stone_at)(self.board(), point)
    }
    fn set_up(&mut self, changes: Changes<'_>, next: Player) -> Result<(), MoveError> {
        let stones =
            self.stones.ok_or_else(|| MoveError::Illegal("this game has no stones to set up".into()))?;
        let mut board = self.board().clone();
        (stones.set_up)(&mut board, changes, next)?;
        self.position = Position::new(board);
        Ok(())
    }
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring> {
        (self.stones?.scoring)(self.board(), dead)
    }
}
