//! What a game adds for the protocols and record formats that name points and not moves.

use crate::rules::{Board, MoveError, Player};

/// A point of a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

/// A game in which a move puts a stone on a point. `First` is Black.
pub trait StoneBoard: Board {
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

    /// Plays a stone that the rules forbid on an empty point, as a record may hold one. It cannot be
    /// undone. The default makes no captures.
    ///
    /// # Errors
    ///
    /// As [`set_up`](Self::set_up).
    fn play_foul(&mut self, point: Point) -> Result<(), MoveError> {
        self.set_up(&[(point, Some(self.next_player()))], self.next_player().opponent())
    }

    /// Counts the position as if the game ended here, in a game that is won by counting. The dead
    /// stones are `dead`, or else estimated.
    fn scoring(&self, _dead: Option<&[Point]>) -> Option<Scoring> {
        None
    }

    /// Replaces the estimate of the dead stones, until the position changes. Says whether it could.
    fn set_dead(&mut self, _dead: &[Point]) -> bool {
        false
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
    /// Other points that the game tells apart, under its own names for them.
    pub marks: Vec<(&'static str, Vec<Point>)>,
}

impl Scoring {
    /// The points among the [`marks`](Self::marks) that are called `name`.
    pub fn marked(&self, name: &str) -> &[Point] {
        self.marks.iter().find(|(mark, _)| *mark == name).map_or(&[], |(_, points)| points)
    }
}
