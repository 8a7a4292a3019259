//! A position as one line of text: `2X2/1XOX1/2O2/5/5 w - 0 0 0`.

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::rules::{PositionError, format_rows, parse_rows};
use gamebench_core::{Notation, Player};

use crate::cells::{EMPTY, NOWHERE, colour_of, other};
use crate::{Ending, Go, Move};

/// Black's and White's letters, as they are written and as they are also read.
const STONES: [char; 4] = ['X', 'O', 'B', 'W'];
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

impl Go {
    pub(crate) fn to_fen(&self) -> String {
        let state = &self.state;
        let rows =
            format_rows(&STONES, self.dimensions(), |x, y| self.stone_at(Point { x, y }).map(Player::index));
        let ko =
            if state.ko == NOWHERE as u16 { "-".into() } else { self.format_move(Move::at(state.ko.into())) };
        let ([by_black, by_white], next) = (state.captures, SIDES[state.next.index()]);
        let mut words = vec![format!("{rows} {next} {ko} {by_black} {by_white} {}", state.passes)];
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

    /// What every point holds, so that no handicap stone stays.
    fn read_stones(&self, text: &str) -> Result<Vec<(Point, Option<Player>)>, PositionError> {
        let (width, height) = self.dimensions();
        let mut points: Vec<_> =
            (0..height).flat_map(|y| (0..width).map(move |x| (Point { x, y }, None))).collect();
        for (x, y, letter) in parse_rows(&STONES, (width, height), text)? {
            points[usize::from(y) * usize::from(width) + usize::from(x)].1 = Some(Player::BOTH[letter % 2]);
        }
        Ok(points)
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
