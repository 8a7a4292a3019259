//! What a game adds to take part in the protocols and record formats of Go and Gomoku.

use crate::rules::{Board, MoveError, Player};

/// A point of a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

/// Which protocols and records apply to a [`StoneBoard`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoneFamily {
    /// Five in a row: Gomocup, `.psq` and SGF's `GM[4]`.
    Gomoku,
    /// Go: GTP and SGF's `GM[1]`.
    Go,
}

/// A game in which a move puts a stone on a point. `First` is Black.
pub trait StoneBoard: Board {
    /// Which protocols and records apply.
    fn family(&self) -> StoneFamily;

    /// The width and the height.
    fn dimensions(&self) -> (u8, u8);

    /// The move, legal or not, that puts a stone on `point`; `None` off the board.
    fn move_at(&self, point: Point) -> Option<Self::Move>;

    /// Where `mv` puts its stone; `None` for a pass.
    fn point_of(&self, mv: Self::Move) -> Option<Point>;

    /// The pass, if the game has one.
    fn pass_move(&self) -> Option<Self::Move> {
        None
    }

    /// Whose stone is on `point`.
    fn stone_at(&self, point: Point) -> Option<Player>;

    /// Puts stones on points or clears them, gives the move to `next`, and reopens a game that passes
    /// have ended. Capture counts stay. Earlier moves cannot be undone afterwards.
    ///
    /// # Errors
    ///
    /// If a point is off the board or the rules allow no such position. Nothing changes then.
    fn set_up(&mut self, changes: &[(Point, Option<Player>)], next: Player) -> Result<(), MoveError>;

    /// Counts the position as if the game ended here, in a game that is won by counting. The dead
    /// stones are `dead`, or else estimated.
    fn scoring(&self, _dead: Option<&[Point]>) -> Option<Scoring> {
        None
    }
}

/// The count of a finished game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// Each player's points, komi included, by [`Player::index`].
    pub points: [f64; 2],
    /// Each player's territory.
    pub territory: [Vec<Point>; 2],
    /// The stones counted as dead.
    pub dead: Vec<Point>,
    /// The stones that live in seki.
    pub seki: Vec<Point>,
}
