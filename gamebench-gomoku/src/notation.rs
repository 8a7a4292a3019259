//! Points as text. Each rule set writes them as its players do.

use gamebench_core::host::Point;
use gamebench_core::{MoveError, Notation};

use crate::{Gomoku, Refusal, RuleSet, Rules};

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

    fn parse_move(&self, text: &str) -> Result<Point, MoveError> {
        self.rules.read_point(text)
    }

    fn refusal(&self, mv: Point) -> Option<String> {
        self.check(mv).err().map(|refusal| refusal.to_string())
    }

    fn format_line(&self, moves: &[Point]) -> Vec<String> {
        moves.iter().map(|&mv| self.format_move(mv)).collect()
    }
}
