//! [`StoneBoard`] behind a dynamic interface.

use super::erased::Concrete;
use super::{AnyBoard, AnyMove, Playable};
use crate::host::{Point, Scoring, StoneBoard};
use crate::rules::{MoveError, Player, Position};

/// Finds the stones of a board that is not known to have any.
pub(crate) type AsStones<B> = fn(&Concrete<B>) -> &dyn Stones;

pub(crate) trait Stones {
    fn dimensions(&self) -> (u8, u8);
    fn move_at(&self, point: Option<Point>) -> Option<AnyMove>;
    fn point_of(&self, mv: AnyMove) -> Option<Point>;
    fn stone_at(&self, point: Point) -> Option<Player>;
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring>;
    fn after_set_up(&self, changes: &[(Point, Option<Player>)], next: Player) -> Result<AnyBoard, MoveError>;
    fn after_foul(&self, point: Point) -> Result<AnyBoard, MoveError>;
    fn with_dead(&self, dead: &[Point]) -> Option<AnyBoard>;
}

impl<B: Playable + StoneBoard> Stones for Concrete<B> {
    fn dimensions(&self) -> (u8, u8) {
        self.board().dimensions()
    }
    fn move_at(&self, point: Option<Point>) -> Option<AnyMove> {
        let mv = point.map_or_else(|| self.board().pass_move(), |point| self.board().move_at(point));
        mv.map(|mv| self.erase(mv))
    }
    fn point_of(&self, mv: AnyMove) -> Option<Point> {
        self.board().point_of(self.restore(mv)?)
    }
    fn stone_at(&self, point: Point) -> Option<Player> {
        self.board().stone_at(point)
    }
    fn scoring(&self, dead: Option<&[Point]>) -> Option<Scoring> {
        self.board().scoring(dead)
    }
    fn after_set_up(&self, changes: &[(Point, Option<Player>)], next: Player) -> Result<AnyBoard, MoveError> {
        let mut board = self.board().clone();
        board.set_up(changes, next).map(|()| AnyBoard::new(Position::new(board), self.stones))
    }
    fn after_foul(&self, point: Point) -> Result<AnyBoard, MoveError> {
        let mut board = self.board().clone();
        board.play_foul(point).map(|()| AnyBoard::new(Position::new(board), self.stones))
    }
    fn with_dead(&self, dead: &[Point]) -> Option<AnyBoard> {
        let mut position = self.position.clone();
        position.board_mut().set_dead(dead).then(|| AnyBoard::new(position, self.stones))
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
        self.stones().ok_or_else(no_stones)?.after_set_up(changes, next).map(|board| *self = board)
    }
    fn play_foul(&mut self, point: Point) -> Result<(), MoveError> {
        self.stones().ok_or_else(no_stones)?.after_foul(point).map(|board| *self = board)
    }
    fn set_dead(&mut self, dead: &[Point]) -> bool {
        self.stones().and_then(|stones| stones.with_dead(dead)).map(|board| *self = board).is_some()
    }
}

fn no_stones() -> MoveError {
    MoveError::Illegal("this game has no stones to set up".into())
}
