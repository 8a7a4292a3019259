//! The positions from which pairs of games start.

mod file;
mod identity;
mod judge;
mod random;
mod walks;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use gamebench_core::host::AnyMove;
use gamebench_core::rules::split_fen;
use gamebench_core::{AnyBoard, Board, Key, Notation, Position, Variant};

use crate::digest::Digest;
use crate::error::require;
use crate::{ArenaError, OpeningsPlan};
pub(crate) use identity::exact as exact_key;
use random::Generator;

/// The longest random opening, in plies.
pub const MAX_OPENING_PLIES: u32 = 200;

/// Where a game's openings come from. In a game of chance each pair has its own dice, so random openings are
/// just the start, and a list is used again and again.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Openings {
    /// Seeded, distinct and level, and just long enough that there are plenty. A longer match begins
    /// with the openings of a shorter one.
    #[default]
    Random,
    /// The same, with this many plies.
    RandomPlies(u32),
    /// These move lists or `fen`s, in order. One that leads to an earlier one's position is left out.
    List(Vec<String>),
}

/// Where a pair of games starts.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    /// The position before the moves, as text, unless it is the game's usual start.
    pub fen: Option<String>,
    pub moves: Vec<AnyMove>,
}

impl Opening {
    /// Reads an opening, which must leave something to play for, and gives its position's key.
    pub fn parse(start: &AnyBoard, text: &str) -> Result<(Self, Key), String> {
        let position = Position::parse(start.clone(), text).map_err(|error| error.to_string())?;
        if position.board().is_end_position() {
            return Err("the game is already over".into());
        }
        let fen =
            split_fen(text).0.map(|fen| position.start().format_position().unwrap_or_else(|| fen.into()));
        let opening = Self { fen, moves: position.moves().into() };
        let key = identity::exact(position.board(), &opening.moves);
        Ok((opening, key))
    }

    pub fn digest(&self) -> u64 {
        digest(self.fen.as_deref(), self.moves.iter().map(AnyMove::as_str))
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fen {
            None => f.write_str(&move_list(&self.moves)),
            Some(fen) if self.moves.is_empty() => write!(f, "fen {fen}"),
            Some(fen) => write!(f, "fen {fen} moves {}", move_list(&self.moves)),
        }
    }
}

/// The openings of one game, made as they are needed.
pub(crate) enum Book {
    Random(Box<Generator>),
    List(AnyBoard, std::vec::IntoIter<String>),
    /// With the number of those taken.
    Repeated(AnyBoard, Vec<String>, usize),
}

impl Book {
    /// A book from which up to `wanted` openings will be taken.
    pub fn new(variant: &Variant, openings: &Openings, seed: u64, wanted: u32) -> Result<Self, ArenaError> {
        let start = variant.start();
        let plies = match *openings {
            Openings::List(ref lists) if variant.has_chance() => {
                return Ok(Self::Repeated(start.clone(), distinct(start, lists, u32::MAX)?, 0));
            }
            _ if variant.has_chance() => return Ok(Self::Repeated(start.clone(), vec![move_list(&[])], 0)),
            Openings::List(ref lists) => {
                return Ok(Self::List(start.clone(), distinct(start, lists, wanted)?.into_iter()));
            }
            Openings::RandomPlies(plies) => Some(plies),
            Openings::Random => None,
        };
        require(
            plies <= Some(MAX_OPENING_PLIES),
            format_args!("an opening has at most {MAX_OPENING_PLIES} plies"),
        )?;
        Ok(Self::Random(Box::new(Generator::level(variant, plies, seed))))
    }

    /// Describes the openings that have not been taken.
    pub fn plan(&self) -> OpeningsPlan {
        match self {
            Self::Random(generator) => generator.plan.clone(),
            Self::List(_, openings) => OpeningsPlan::List(openings.as_slice().into()),
            Self::Repeated(_, openings, _) => OpeningsPlan::Repeated(openings.clone()),
        }
    }

    /// Goes on with the openings of a log that has the `stored` plan, if they may stand for this book's.
    pub fn follow(&mut self, stored: &OpeningsPlan) {
        if let Self::Random(generator) = self {
            generator.follow(stored);
        }
    }

    /// Tells it the [`digest`]s of all the openings that a log has.
    pub fn expect(&mut self, logged: impl IntoIterator<Item = u64>) {
        if let Self::Random(generator) = self {
            generator.expect(logged);
        }
    }

    /// The next opening, or `None` when there are no more distinct ones.
    pub fn next(&mut self) -> Option<Arc<Opening>> {
        self.next_as_logged(None)
    }

    /// The same, but if a log has the opening's [`digest`], `None` unless this book leads to that too.
    pub fn next_as_logged(&mut self, logged: Option<u64>) -> Option<Arc<Opening>> {
        let opening = match self {
            Self::Random(generator) => generator.next(logged)?,
            Self::List(start, openings) => Opening::parse(start, &openings.next()?).ok()?.0,
            Self::Repeated(start, openings, taken) => {
                *taken += 1;
                Opening::parse(start, &openings[(*taken - 1).checked_rem(openings.len())?]).ok()?.0
            }
        };
        logged.is_none_or(|logged| opening.digest() == logged).then(|| opening.into())
    }
}

/// Equal for an opening and its record in a log.
pub(crate) fn digest<'a>(fen: Option<&'a str>, moves: impl IntoIterator<Item = &'a str>) -> u64 {
    Digest::new().texts(fen).texts(moves).finish()
}

pub(crate) fn move_list(moves: &[AnyMove]) -> String {
    if moves.is_empty() {
        "start".into()
    } else {
        Vec::from_iter(moves.iter().map(AnyMove::as_str)).join(",")
    }
}

/// Equal for openings that a random book takes for the same.
pub(crate) fn position_key(start: &AnyBoard, moves: &[AnyMove]) -> Key {
    identity::up_to_symmetry(&after(start, moves), moves)
}

fn after(start: &AnyBoard, moves: &[AnyMove]) -> AnyBoard {
    let mut board = start.clone();
    moves.iter().for_each(|&mv| board.do_move(mv));
    board
}

fn distinct(start: &AnyBoard, lists: &[String], wanted: u32) -> Result<Vec<String>, ArenaError> {
    let (mut seen, mut openings) = (HashSet::new(), Vec::new());
    for (list, number) in lists.iter().zip(1..) {
        if openings.len() == wanted as usize {
            break;
        }
        let (opening, key) = Opening::parse(start, list)
            .map_err(|cause| ArenaError::invalid(format!("opening {number}: {cause}")))?;
        openings.extend(seen.insert(key).then(|| opening.to_string()));
    }
    Ok(openings)
}
