//! A position's look, as data that any frontend can draw.

use crate::rules::{Board, Player};

/// How a game looks. With an empty `impl`, frontends show the list of moves.
pub trait Appearance: Board {
    /// Describes this position.
    fn look(&self) -> Look {
        Look::default()
    }

    /// Sentences on what either side would achieve at the move or point written `text`, which need
    /// not be legal. `None` if the game makes no such reports.
    fn move_report(&self, _text: &str) -> Option<Vec<String>> {
        None
    }
}

/// Everything that a frontend shows of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Look {
    /// The board, if it is a grid.
    pub grid: Option<Grid>,
    /// The board as text, for a game without a grid.
    pub text: Option<String>,
    /// What the players are called, by [`Player::index`].
    pub player_names: [&'static str; 2],
    /// Numbers kept for each player.
    pub counters: Vec<Counter>,
    /// Something that the players should know, such as that a five can still be broken.
    pub notice: Option<String>,
    /// How the game ended, such as "five in a row".
    pub ending: Option<String>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            grid: None,
            text: None,
            player_names: ["First", "Second"],
            counters: Vec::new(),
            notice: None,
            ending: None,
        }
    }
}

/// A rectangular board.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// How it is drawn.
    pub surface: Surface,
    /// The cells of each row, from the top left.
    pub rows: Vec<Vec<Cell>>,
    /// The columns' names from the left, or none.
    pub column_labels: Vec<String>,
    /// The rows' names from the top, or none.
    pub row_labels: Vec<String>,
}

impl Grid {
    /// A grid without labels whose cells come from `cell(column, row)`, counted from the top left.
    pub fn new(
        surface: Surface,
        width: usize,
        height: usize,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Self {
        let rows = (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect();
        Self { surface, rows, column_labels: Vec::new(), row_labels: Vec::new() }
    }

    /// Names the columns from the left and the rows from the top, as in `labelled('a'.., 1..)`.
    #[must_use]
    pub fn labelled(
        self,
        columns: impl IntoIterator<Item: ToString>,
        rows: impl IntoIterator<Item: ToString>,
    ) -> Self {
        let width = self.rows.first().map_or(0, Vec::len);
        Self {
            column_labels: columns.into_iter().take(width).map(|name| name.to_string()).collect(),
            row_labels: rows.into_iter().take(self.rows.len()).map(|name| name.to_string()).collect(),
            ..self
        }
    }
}

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Pieces stand in squares, as in Othello.
    Squares,
    /// Stones lie where lines cross, as in Go.
    Intersections,
    /// Discs fall down columns, as in Connect Four.
    Slots,
    /// Hollows hold a number of seeds, as in Kalah. The first [`Counter`] fills the two stores.
    Pits,
}

/// One place on a [`Grid`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    /// Whose piece is here.
    pub piece: Option<Player>,
    /// Text to show here, such as a number of seeds.
    pub label: Option<String>,
    /// The move, legal or not, that a click here stands for. A move that joins several actions, as
    /// `a1a2` and `a1-a2xb2` do, is made by clicking their cells in turn.
    pub action: Option<String>,
    /// What is special about this place.
    pub marks: Vec<Mark>,
}

/// Something to highlight on a [`Cell`].
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// The last move was played here.
    LastMove,
    /// The piece is part of the winning line.
    Winning,
    /// The last move captured a piece of this player here.
    Captured(Player),
    /// The side to move may not play here, for this reason.
    Forbidden(String),
    /// A star point of the board.
    Star,
    /// The stone counts as dead.
    Dead,
    /// The point counts for this player.
    Territory(Player),
}

/// A number that each player has.
#[derive(Clone, Debug, PartialEq)]
pub struct Counter {
    /// What it counts, in lower case: its name in the `details` of `show --json`.
    pub name: &'static str,
    /// The numbers, by [`Player::index`].
    pub values: [i32; 2],
}
