//! The methods of a concrete board behind one dynamic interface.

use std::any::Any;

use super::stones::{AsStones, Stones};
use super::{AnyMove, Playable};
use crate::EngineError;
use crate::host::Look;
use crate::rules::{Key, MoveError, MoveList, MoveListError, Player, Position, PositionError, Value, perft};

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

    pub fn erase(&self, mv: B::Move) -> AnyMove {
        AnyMove::of(self.board(), mv)
    }

    pub fn restore(&self, mv: AnyMove) -> Option<B::Move> {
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
        let omitted = crate::engines::search_moves(
            &B::guide(),
            self.board(),
            crate::guides::Order::BestFirst,
            &mut own,
        );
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
    fn rules_text(&self) -> Option<String> {
        self.board().rules_text()
    }
    fn move_report(&self, text: &str) -> Option<Vec<String>> {
        self.board().move_report(text)
    }
    fn perft(&self, depth: u32) -> Result<u64, EngineError> {
        perft(self.board(), depth)
    }
    fn stones(&self) -> Option<&dyn Stones> {
        self.stones.map(|as_stones| as_stones(self))
    }
}
