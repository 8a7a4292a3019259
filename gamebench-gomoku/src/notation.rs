//! Points and positions as text. Each rule set writes points as its players do.

use gamebench_core::host::Point;
use gamebench_core::rules::{PositionError, format_rows, parse_rows};
use gamebench_core::{MoveError, Notation, Player};

use crate::{Gomoku, PAIRS_TO_WIN, Refusal, RuleSet, Rules};

/// Black's and White's letters, as they are written and as they are also read.
const STONES: [char; 4] = ['X', 'O', 'B', 'W'];
const SIDES: [&str; 2] = ["b", "w"];

/// The last move can take a pair in each of eight directions.
const MOST_PAIRS: u8 = PAIRS_TO_WIN - 1 + 8;

impl Rules {
    fn letters(self) -> &'static [u8; 20] {
        match self.set {
            RuleSet::Captures | RuleSet::FortyTwo => b"ABCDEFGHIJKLMNOPQRST",
            RuleSet::Pente => b"ABCDEFGHJKLMNOPQRSTU",
            RuleSet::Freestyle | RuleSet::Standard | RuleSet::Renju => b"abcdefghijklmnopqrst",
        }
    }

    /// Whether the letter is the row from the top and the number the column from 0. Otherwise the
    /// letter is the column and the number the row from 1 at the bottom.
    fn has_lettered_rows(self) -> bool {
        matches!(self.set, RuleSet::Captures | RuleSet::FortyTwo)
    }

    fn letter(self, index: u8) -> char {
        self.letters().get(usize::from(index)).map_or('?', |&letter| char::from(letter))
    }

    pub(crate) fn column_name(self, x: u8) -> String {
        if self.has_lettered_rows() { x.to_string() } else { self.letter(x).into() }
    }

    pub(crate) fn row_name(self, y: u8) -> String {
        if self.has_lettered_rows() { self.letter(y).into() } else { self.size.saturating_sub(y).to_string() }
    }

    pub(crate) fn point_name(self, Point { x, y }: Point) -> String {
        let (letter, number) =
            if self.has_lettered_rows() { (y, x) } else { (x, self.size.saturating_sub(y)) };
        format!("{}{number}", self.letter(letter))
    }

    pub(crate) fn point_names(self, points: &[Point]) -> String {
        points.iter().map(|&point| self.point_name(point)).collect::<Vec<_>>().join(", ")
    }

    fn read_pairs(self, fields: &[&str]) -> Result<[u8; 2], PositionError> {
        let refuse = |cause: &str| Err(PositionError(cause.into()));
        let pairs = match fields.iter().map(|field| field.parse::<u8>().ok()).collect::<Vec<_>>()[..] {
            [] => [0, 0],
            [Some(black), Some(white)] => [black, white],
            _ => {
                return refuse(
                    "only Black's and White's captured pairs may follow the side to move, and then `moves`",
                );
            }
        };
        if pairs != [0, 0] && !self.set.has_captures() {
            refuse("these rules have no captures")
        } else if pairs[0].min(pairs[1]) >= PAIRS_TO_WIN || pairs[0].max(pairs[1]) > MOST_PAIRS {
            refuse("the game would have ended before so many pairs were captured")
        } else {
            Ok(pairs)
        }
    }

    fn read_point(self, text: &str) -> Result<Point, MoveError> {
        let unreadable = |more: &str| {
            let example = self.point_name(self.centre());
            MoveError::Unreadable(format!("a move is a letter{more} and a number, such as {example}"))
        };
        let (letter, digits) = match text.as_bytes() {
            [letter, digits @ ..] if letter.is_ascii_alphabetic() && !digits.is_empty() => {
                (letter, &text[1..])
            }
            _ => return Err(unreadable("")),
        };
        if !digits.bytes().all(|digit| digit.is_ascii_digit()) {
            return Err(unreadable(""));
        }
        if self.set == RuleSet::Pente && letter.eq_ignore_ascii_case(&b'I') {
            return Err(unreadable(" other than I"));
        }
        let index = self.letters().iter().position(|known| known.eq_ignore_ascii_case(letter));
        let point = index.zip(digits.parse::<u8>().ok()).and_then(|(index, number)| {
            let index = index as u8;
            Some(match self.has_lettered_rows() {
                true => Point { x: number, y: index },
                false => Point { x: index, y: self.size.checked_sub(number)? },
            })
        });
        point
            .filter(|&point| self.contains(point))
            .ok_or_else(|| MoveError::Illegal(Refusal::OffBoard.to_string()))
    }
}

impl Notation for Gomoku {
    fn format_move(&self, mv: Point) -> String {
        self.rules.point_name(mv)
    }

    #[inline]
    fn text_index(&self, mv: Point) -> Option<u16> {
        Some(u16::from(mv.y) * 32 + u16::from(mv.x))
    }

    fn parse_move(&self, text: &str) -> Result<Point, MoveError> {
        self.rules.read_point(text)
    }

    fn refusal(&self, mv: Point) -> Option<String> {
        self.check(mv).err().map(|refusal| refusal.to_string())
    }

    fn format_position(&self) -> Option<String> {
        let size = (self.rules.size, self.rules.size);
        let rows = format_rows(&STONES, size, |x, y| self.stones.at(Point { x, y }).map(Player::index));
        let ([black, white], side) = (self.pairs, SIDES[self.next.index()]);
        let pairs = if self.rules.set.has_captures() { format!(" {black} {white}") } else { String::new() };
        Some(format!("{rows} {side}{pairs}"))
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        let mut fields = text.split_whitespace();
        let stones =
            parse_rows(&STONES, (self.rules.size, self.rules.size), fields.next().unwrap_or_default())?;
        let side = fields.next().unwrap_or_default();
        let next = Player::BOTH.into_iter().find(|player| side.eq_ignore_ascii_case(SIDES[player.index()]));
        let next = next.ok_or_else(|| PositionError("the side to move must be given as b or w".into()))?;
        let mut board = Self::empty(self.rules);
        board.pairs = self.rules.read_pairs(&fields.take(3).collect::<Vec<_>>())?;
        let placed = |&(x, y, letter): &(u8, u8, usize)| (Point { x, y }, Some(Player::BOTH[letter % 2]));
        let stones: Vec<_> = stones.iter().map(placed).collect();
        board.set_stones(&stones, next).map_err(|error| PositionError(error.to_string()))?;
        Ok(board)
    }

    fn format_line(&self, moves: &[Point]) -> Vec<String> {
        moves.iter().map(|&mv| self.format_move(mv)).collect()
    }
}
