//! Moves and boards as text.

use std::fmt;

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::rules::PositionError;
use gamebench_core::{Board, MoveError, Notation, Player};

use crate::board::Ban;
use crate::{Go, Letters, Move};

impl Ban {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::Occupied => "the point is occupied",
            Self::Suicide => "suicide: the stone would have no liberty",
            Self::Ko => "ko: it may not be retaken at once",
            Self::Superko => "superko: it would bring back an earlier position",
        }
    }
}

impl Go {
    pub(crate) fn column_letters(&self) -> impl Iterator<Item = char> {
        self.settings.letters.alphabet()[..self.settings.width.into()].iter().map(|&letter| letter.into())
    }

    fn read_point(&self, text: &str) -> Option<Point> {
        let (letter, digits) = text.split_at_checked(1)?;
        let letter = letter.chars().next()?.to_ascii_uppercase();
        let x = self.column_letters().position(|column| column == letter)?;
        let row: u8 = digits.parse().ok().filter(|_| !digits.starts_with('+'))?;
        Some(Point { x: x as u8, y: self.settings.height.checked_sub(row)? })
    }
}

impl Notation for Go {
    fn format_move(&self, mv: Move) -> String {
        match self.point_of(mv) {
            Some(Point { x, y }) => {
                let letter = char::from(self.settings.letters.alphabet()[usize::from(x)]);
                format!("{letter}{}", self.settings.height - y)
            }
            None if mv == Move::RESIGN => "resign".into(),
            None => "pass".into(),
        }
    }

    #[inline]
    fn text_index(&self, mv: Move) -> Option<u16> {
        u16::try_from(mv.cell()).ok()
    }

    fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        if text.eq_ignore_ascii_case("pass") {
            return Ok(Move::PASS);
        }
        if text.eq_ignore_ascii_case("resign") {
            return Ok(Move::RESIGN);
        }
        self.read_point(text).and_then(|point| self.move_at(point)).ok_or_else(|| {
            let last = self.column_letters().last().unwrap_or('A');
            let skips_i = self.settings.letters == Letters::WithoutI && last > 'I';
            let gap = if skips_i { " (there is no column I)" } else { "" };
            let rows = self.settings.height;
            MoveError::Unreadable(format!("expected a point from A1 to {last}{rows}{gap}, or pass"))
        })
    }

    fn refusal(&self, mv: Move) -> Option<String> {
        self.ban(mv.cell()).filter(|_| mv.is_stone()).map(|ban| ban.reason().into())
    }

    fn format_position(&self) -> Option<String> {
        Some(self.to_fen())
    }

    fn parse_position(&self, text: &str) -> Result<Self, PositionError> {
        self.with_fen(text)
    }

    /// Under AGA rules this also reads White's closing pass, although the game is over without it.
    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        match self.parse_move(text.trim()) {
            Ok(Move::PASS) if self.awaits_closing_pass() => Ok(Move::PASS),
            _ if self.is_end_position() => Err(MoveError::GameOver),
            Ok(mv) => self.refusal(mv).map_or(Ok(mv), |reason| Err(MoveError::Illegal(reason))),
            unreadable => unreadable,
        }
    }
}

/// Black is `@`, White is `O` and an empty point is `+`, under lettered columns.
impl fmt::Display for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "  ")?;
        self.column_letters().try_for_each(|letter| write!(f, " {letter}"))?;
        for y in 0..self.settings.height {
            write!(f, "\n{:2}", self.settings.height - y)?;
            for x in 0..self.settings.width {
                f.write_str(match self.stone_at(Point { x, y }) {
                    Some(Player::First) => " @",
                    Some(Player::Second) => " O",
                    None => " +",
                })?;
            }
        }
        Ok(())
    }
}
