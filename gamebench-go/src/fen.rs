//! A position as one line of text: `2X2/1XOX1/2O2/5/5 w - 0 0 0`.

use std::iter;

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::rules::PositionError;
use gamebench_core::{Notation, Player};

use crate::cells::{EMPTY, NOWHERE, colour_of, other};
use crate::{Ending, Go, Move};

const SIDES: [&str; 2] = ["b", "w"];

/// The most prisoners or handicap stones. The key has room for so many.
const MAX_COUNT: u32 = 1_000_000;

fn expected(what: &str, found: &str) -> PositionError {
    PositionError(format!("expected {what}, not `{found:.60}`"))
}

fn side(word: &str) -> Result<Player, PositionError> {
    let is_named = |player: &Player| word.eq_ignore_ascii_case(SIDES[player.index()]);
    Player::BOTH.into_iter().find(is_named).ok_or_else(|| expected("b or w", word))
}

fn count(what: &str, word: &str, most: u32) -> Result<u32, PositionError> {
    let count = word.parse().ok().filter(|&count| count <= most);
    count.ok_or_else(|| expected(&format!("0 to {most} {what}"), word))
}

/// The endings that passes do not tell of, each brought about by `last`, who has just moved.
fn endings(last: Player) -> [(&'static str, Ending); 3] {
    [
        ("resignation", Ending::Resignation(last)),
        ("repetition", Ending::Repetition),
        ("cycle", Ending::LosingCycle(last)),
    ]
}

/// The points of a row, or more than `width` of them if it is too long.
fn read_row(mut text: &str, width: usize) -> Result<Vec<Option<Player>>, PositionError> {
    let mut points = Vec::new();
    while let Some(letter) = text.chars().next().filter(|_| points.len() <= width) {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        match letter.to_ascii_uppercase() {
            'X' | 'B' => points.push(Some(Player::First)),
            'O' | 'W' => points.push(Some(Player::Second)),
            '.' => points.push(None),
            '1'..='9' => {
                points.extend(iter::repeat_n(None, text[..digits].parse().unwrap_or(u8::MAX).into()))
            }
            _ => return Err(expected("X, O or a number of empty points", &letter.to_string())),
        }
        text = &text[digits.max(1)..];
    }
    Ok(points)
}

impl Go {
    pub(crate) fn to_fen(&self) -> String {
        let state = &self.state;
        let rows: Vec<_> = (0..self.settings.height).map(|y| self.row_text(y)).collect();
        let ko =
            if state.ko == NOWHERE as u16 { "-".into() } else { self.format_move(Move::at(state.ko.into())) };
        let ([by_black, by_white], next) = (state.captures, SIDES[state.next.index()]);
        let mut words =
            vec![format!("{} {next} {ko} {by_black} {by_white} {}", rows.join("/"), state.passes)];
        if self.handicap_stones != self.agreed_handicap() {
            words.push(format!("handicap={}", self.handicap_stones));
        }
        words.extend(state.button.map(|player| format!("button={}", SIDES[player.index()])));
        let ending = endings(state.next.opponent()).into_iter().find(|&(_, one)| state.ending == Some(one));
        words.extend(ending.map(|(name, _)| format!("end={name}")));
        words.join(" ")
    }

    fn agreed_handicap(&self) -> u32 {
        if self.settings.handicap < 2 { 0 } else { self.settings.handicap.into() }
    }

    fn row_text(&self, y: u8) -> String {
        let points: Vec<_> = (0..self.settings.width).map(|x| self.stone_at(Point { x, y })).collect();
        let written = |run: &[Option<Player>]| match run[0] {
            Some(player) => ["X", "O"][player.index()].repeat(run.len()),
            None => run.len().to_string(),
        };
        points.chunk_by(PartialEq::eq).map(written).collect()
    }

    /// A game with these settings that starts from the position `text`.
    pub(crate) fn with_fen(&self, text: &str) -> Result<Self, PositionError> {
        let (named, fields): (Vec<_>, Vec<_>) = text.split_whitespace().partition(|word| word.contains('='));
        if let Some(extra) = fields.get(6) {
            return Err(expected("at most six fields, and `moves` before any moves", extra));
        }
        let field = |place: usize, usual| fields.get(place).copied().unwrap_or(usual);
        let stones = self.read_stones(field(0, ""))?;
        let next =
            side(fields.get(1).ok_or_else(|| PositionError("the side to move, b or w, is missing".into()))?)?;
        let mut go = Self::new(self.settings).map_err(|error| PositionError(error.to_string()))?;
        go.set_up(&stones, next).map_err(|error| PositionError(error.to_string()))?;
        go.has_forgotten_moves = true;
        go.handicap_stones = go.agreed_handicap();
        go.state.captures =
            [count("prisoners", field(3, "0"), MAX_COUNT)?, count("prisoners", field(4, "0"), MAX_COUNT)?];
        go.state.passes = count("passes", field(5, "0"), 2)? as u8;
        go.state.ending = (go.state.passes == 2).then_some(Ending::Passes);
        if field(2, "-") != "-" {
            go.read_ko(field(2, "-"))?;
        }
        named.into_iter().try_for_each(|word| go.read_named_field(word))?;
        Ok(go)
    }

    fn read_stones(&self, text: &str) -> Result<Vec<(Point, Option<Player>)>, PositionError> {
        let (width, height) = (self.settings.width, self.settings.height);
        let rows = text.split('/').count();
        if rows != height.into() {
            return Err(PositionError(format!("the board has {height} rows, but the position has {rows}")));
        }
        let mut stones = Vec::new();
        for (y, row) in (0..height).zip(text.split('/')) {
            let points = read_row(row, width.into())?;
            if points.len() != width.into() {
                return Err(expected(&format!("{width} points in row {}", height - y), row));
            }
            stones.extend((0..width).map(|x| Point { x, y }).zip(points));
        }
        Ok(stones)
    }

    fn read_ko(&mut self, word: &str) -> Result<(), PositionError> {
        let (chains, colour) = (&self.chains, colour_of(self.state.next));
        let is_ko = |mv: &Move| {
            self.state.passes == 0
                && chains.colour(mv.cell()) == EMPTY
                && chains.ring(mv.cell()).is_surrounded(other(colour))
                && chains.victims(mv.cell(), colour).map(|head| chains.size(head)).eq([1])
        };
        let ko = self.parse_move(word).ok().filter(is_ko);
        self.state.ko = ko
            .ok_or_else(|| expected("- or the point of a ko that has just been taken", word))?
            .cell() as u16;
        Ok(())
    }

    fn read_named_field(&mut self, word: &str) -> Result<(), PositionError> {
        match word.to_ascii_lowercase().split_once('=') {
            Some(("handicap", stones)) => self.handicap_stones = count("handicap stones", stones, MAX_COUNT)?,
            Some(("button", owner)) if self.clauses.has_button => self.state.button = Some(side(owner)?),
            Some(("end", name)) => {
                let found = endings(self.state.next.opponent()).into_iter().find(|&(one, _)| one == name);
                let (_, ending) = found.ok_or_else(|| expected("resignation, repetition or cycle", name))?;
                self.state.ending = Some(ending);
            }
            _ => return Err(expected("handicap=, end= or, under rules with a button, button=", word)),
        }
        Ok(())
    }
}
