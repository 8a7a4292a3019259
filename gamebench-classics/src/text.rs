//! Squares such as `d3`, and positions in the manner of FEN.

use gamebench_core::rules::{PositionError, format_rows, parse_rows};
use gamebench_core::{MoveError, Player};

/// Refuses a position for `cause` unless the condition `holds`.
pub fn require(holds: bool, cause: impl Into<String>) -> Result<(), PositionError> {
    if holds { Ok(()) } else { Err(PositionError(cause.into())) }
}

/// The name of a square, whose column and row count from 0.
pub fn square_name(column: u8, row: u8) -> String {
    format!("{}{}", char::from(b'a' + column), row + 1)
}

/// The columns and rows of the `N` squares in a move such as `a2a3` or `D1-D7/G7`, on a square board.
pub fn parse_squares<const N: usize>(
    text: &str,
    size: u8,
    example: &str,
) -> Result<[(u8, u8); N], MoveError> {
    let unreadable = || {
        let last = square_name(size - 1, size - 1);
        MoveError::Unreadable(format!("a move looks like {example}, with squares from a1 to {last}"))
    };
    let (mut rest, mut squares) = (text, [(0, 0); N]);
    for square in &mut squares {
        let (letter, after) = rest.split_at_checked(1).ok_or_else(unreadable)?;
        let (number, after) = after.split_at(after.bytes().take_while(u8::is_ascii_digit).count());
        let column =
            letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < size);
        let row = number.parse::<u8>().ok().filter(|row| (1..=size).contains(row)).map(|row| row - 1);
        *square = column.zip(row).ok_or_else(unreadable)?;
        rest = after.strip_prefix(['-', 'x', 'X', ':', '/', '(', ')', '*']).unwrap_or(after);
    }
    if rest.is_empty() { Ok(squares) } else { Err(unreadable()) }
}

/// How a game writes a square board as FEN does: the rows from the top with slashes between them, a
/// letter for each piece and a number for each run of empty squares, and then the side to move.
pub struct Fen {
    /// The letter of each kind of piece. Case matters only where two letters differ in nothing else.
    pub pieces: &'static [char],
    /// The letter of each side, by [`Player::index`].
    pub sides: [char; 2],
}

/// The column and the row of a piece, from the top left, and its kind.
pub type Placement = (u8, u8, usize);

impl Fen {
    /// Writes the position whose pieces `kind_at(column, row)` gives, counted from the top left.
    pub fn format(&self, size: u8, next: Player, kind_at: impl Fn(u8, u8) -> Option<usize>) -> String {
        format!("{} {}", format_rows(self.pieces, (size, size), kind_at), self.sides[next.index()])
    }

    /// Reads the pieces and the side to move. Chess programs add `- - 0 1`, which is passed over.
    pub fn parse(&self, text: &str, size: u8) -> Result<(Vec<Placement>, Player), PositionError> {
        let mut fields = text.split_whitespace();
        let pieces = self.parse_rows(fields.next().unwrap_or_default(), size)?;
        let next = parse_side(fields.next().unwrap_or_default(), self.sides)?;
        match fields.find(|field| *field != "-" && field.parse::<u32>().is_err()) {
            Some(extra) => Err(PositionError(format!("`{extra:.20}` follows the side to move"))),
            None => Ok((pieces, next)),
        }
    }

    /// Reads the first field alone.
    pub fn parse_rows(&self, text: &str, size: u8) -> Result<Vec<Placement>, PositionError> {
        parse_rows(self.pieces, (size, size), text)
    }
}

/// Reads the side to move, which is one of two letters in either case.
pub fn parse_side(text: &str, letters: [char; 2]) -> Result<Player, PositionError> {
    let is_named = |player: &Player| text.eq_ignore_ascii_case(&letters[player.index()].to_string());
    let [first, second] = letters;
    let error = || PositionError(format!("the side to move must be given as {first} or {second}"));
    Player::BOTH.into_iter().find(is_named).ok_or_else(error)
}
