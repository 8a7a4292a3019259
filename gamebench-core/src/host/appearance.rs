//! A position's look, as data that any frontend can draw.

use crate::rules::{Board, Player};

/// How a game looks. With an empty `impl`, frontends show the list of moves.
pub trait Appearance: Board {
    /// Describes this position.
    fn look(&self) -> Look {
        Look::default()
    }

    /// How to play under the rules in force, for a visitor: a few short sentences, one a line.
    fn rules_text(&self) -> Option<String> {
        None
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
    /// The game's own colours.
    pub colours: Colours,
    /// Numbers kept for each player.
    pub counters: Vec<Counter>,
    /// What the counters count, in their order. A counter without a unit is shown by its name.
    pub units: Vec<Unit>,
    /// What a piece can become. Moves that differ only after their cells, as `e7e8q` and `e7e8r` do,
    /// are offered as a choice, which shows the kind whose letter ends the move.
    pub promotions: Vec<PieceKind>,
    /// The faces of the dice that lie on the table.
    pub dice: Vec<u8>,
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
            colours: Colours::default(),
            counters: Vec::new(),
            units: Vec::new(),
            promotions: Vec::new(),
            dice: Vec::new(),
            notice: None,
            ending: None,
        }
    }
}

/// Colours as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Colours {
    /// Of the pieces, by [`Player::index`]. Without them, a player with a name such as "White" or "Red"
    /// has that colour.
    pub players: Option<[u32; 2]>,
    /// Of the board or its dark squares. Each [`Surface`] has its own.
    pub board: Option<u32>,
}

/// A board of rows and columns.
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
    /// In a game of joining edges, who has the top and the bottom. The opponent has the sides.
    pub edges: Option<Player>,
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
        Self { surface, rows, column_labels: Vec::new(), row_labels: Vec::new(), edges: None }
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

    /// Gives the top and the bottom edge to `player`, and the sides to the opponent.
    #[must_use]
    pub fn with_edges(self, player: Player) -> Self {
        Self { edges: Some(player), ..self }
    }
}

/// The kind of board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Pieces stand in squares, as in Othello.
    Squares,
    /// Squares are light and dark in turn, with a dark one at the bottom left, as in chess.
    Chequered,
    /// Each row of hexagons lies half a cell to the right of the one above, as in Hex.
    Hexagons,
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
    /// What kind of piece it is, unless it is a plain disc.
    pub kind: Option<PieceKind>,
    /// Text to show here, such as a number of seeds or the number on a piece.
    pub label: Option<String>,
    /// The move, legal or not, that a click here stands for. A move that joins several actions, as
    /// `a1a2`, `a1-a2xb2` and `a1a2/b2` do, is made by clicking their cells in turn.
    pub action: Option<String>,
    /// What is special about this place.
    pub marks: Vec<Mark>,
}

/// A kind of piece. A game uses those below, or draws its own.
///
/// ```
/// # use gamebench_core::host::PieceKind;
/// const TENT: PieceKind = PieceKind { name: "tent", letters: ['T', 't'], shape: "M50 15 88 85H12z" };
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceKind {
    /// What it is called, in lower case.
    pub name: &'static str,
    /// What stands for it in text, by [`Player::index`].
    pub letters: [char; 2],
    /// An SVG path within 100 by 100. It is filled with the player's colour, and outlined.
    pub shape: &'static str,
}

/// A chessman, whose `body` stands on the common base.
macro_rules! chessman {
    ($name:literal, $letters:expr, $body:literal) => {
        PieceKind {
            name: $name,
            letters: $letters,
            shape: concat!($body, "M23 89h54v-8q0-5-5-5H28q-5 0-5 5z"),
        }
    };
}

impl PieceKind {
    /// The pawn of chess. All six chessmen have their letters of FEN.
    pub const PAWN: Self =
        chessman!("pawn", ['P', 'p'], "M43 42a12 12 0 1 1 14 0l8 4v6h-8q0 15 12 24H31q12-9 12-24h-8v-6z");
    /// The knight.
    pub const KNIGHT: Self = chessman!(
        "knight",
        ['N', 'n'],
        "M30 76c0-14 15-19 18-31-5 4-10 4-15 8-3 4-6 5-10 3-5-2-7-6-4-11l13-21 2-12 9 7 5-7 3 8c19 4 26 26 22 56z\
         M35 32l1-2"
    );
    /// The bishop.
    pub const BISHOP: Self = chessman!(
        "bishop",
        ['B', 'b'],
        "M47 19a5 5 0 1 1 6 0c17 12 17 27 8 37h4v6h-7q2 9 11 14H31q9-5 11-14h-7v-6h4c-9-10-9-25 8-37z\
         M57 32l-8 11M39 56h22"
    );
    /// The rook.
    pub const ROOK: Self = chessman!(
        "rook",
        ['R', 'r'],
        "M27 17h10v8h8v-8h10v8h8v-8h10v16l-8 7 2 29 4 7H29l4-7 2-29-8-7zM35 40h30"
    );
    /// The queen.
    pub const QUEEN: Self = chessman!(
        "queen",
        ['Q', 'q'],
        "M30 76 14 36a4 4 0 1 1 3-1l17 18-3-28a4 4 0 1 1 3-1l10 25 4-29a4 4 0 1 1 4 0l4 29 10-25a4 4 0 1 1 3 1\
         l-3 28 17-18a4 4 0 1 1 3 1L70 76z"
    );
    /// The king.
    pub const KING: Self = chessman!(
        "king",
        ['K', 'k'],
        "M47 31v-9h-7v-6h7V9h6v7h7v6h-7v9M30 76c-2-12-14-17-14-28 0-15 20-18 27-7q0-10 7-10t7 10\
         c7-11 27-8 27 7 0 11-12 16-14 28zM43 41q6 9 7 24 1-15 7-24"
    );
    /// A disc with a crown, like a king in draughts.
    pub const CROWNED: Self = Self {
        name: "king",
        letters: ['K', 'k'],
        shape: "M9 50a41 41 0 1 1 82 0 41 41 0 1 1-82 0zM32 65l-5-28 14 12 9-19 9 19 14-12-5 28z",
    };
    /// The X of tic-tac-toe.
    pub const CROSS: Self = Self {
        name: "cross",
        letters: ['X'; 2],
        shape: "M18 28l10-10 22 22 22-22 10 10-22 22 22 22-10 10-22-22-22 22-10-10 22-22z",
    };
    /// The O of tic-tac-toe.
    pub const NOUGHT: Self = Self {
        name: "nought",
        letters: ['O'; 2],
        shape: "M16 50a34 34 0 1 1 68 0 34 34 0 1 1-68 0zM30 50a20 20 0 1 0 40 0 20 20 0 1 0-40 0z",
    };
}

/// Something to highlight on a [`Cell`].
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// The last move was played here.
    LastMove,
    /// The piece is part of the winning line.
    Winning,
    /// The piece is part of a line that wins unless the side to move breaks it.
    Pending,
    /// The place is out of play, like a square that an Amazon's arrow has hit.
    Blocked,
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

/// What a [`Counter`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit {
    /// The word for one, such as "pair".
    pub one: &'static str,
    /// The word for any other number.
    pub many: &'static str,
    /// The number that wins the game, if there is one.
    pub goal: Option<i32>,
}
