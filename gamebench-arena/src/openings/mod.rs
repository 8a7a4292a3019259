//! The positions from which pairs of games start.

mod file;
mod identity;
mod random;

use std::collections::HashSet;
use std::sync::Arc;

use gamebench_core::host::AnyMove;
use gamebench_core::{AnyBoard, Board, Key, Position, Variant};

use crate::digest::Digest;
use crate::error::require;
use crate::{ArenaError, OpeningsPlan};
use random::Generator;

/// The longest random opening, in plies.
pub const MAX_OPENING_PLIES: u32 = 200;

/// Where a game's openings come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Openings {
    /// Seeded, distinct and not already decided, and just long enough that there are plenty.
    #[default]
    Random,
    /// The same, with this many plies.
    RandomPlies(u32),
    /// These move lists, in order. One that leads to an earlier one's position is left out.
    List(Vec<String>),
}

/// The openings of one game, made as they are needed.
pub(crate) enum Book {
    Random(Box<Generator>),
    List(std::vec::IntoIter<Arc<[AnyMove]>>),
}

impl Book {
    /// A book from which up to `wanted` openings will be taken.
    pub fn new(variant: &Variant, openings: &Openings, seed: u64, wanted: u32) -> Result<Self, ArenaError> {
        let start = variant.start();
        let plies = match *openings {
            Openings::List(ref lists) => return Ok(Self::List(distinct(start, lists, wanted)?.into_iter())),
            Openings::RandomPlies(plies) => plies,
            Openings::Random => random::fitting_length(start, wanted),
        };
        require(
            plies <= MAX_OPENING_PLIES,
            format_args!("an opening has at most {MAX_OPENING_PLIES} plies"),
        )?;
        Ok(Self::Random(Box::new(Generator::new(variant, plies, seed))))
    }

    /// Describes the openings that have not been taken.
    pub fn plan(&self) -> OpeningsPlan {
        match self {
            Self::Random(generator) => OpeningsPlan::RandomPlies(generator.plies),
            Self::List(openings) => {
                OpeningsPlan::List(openings.as_slice().iter().map(|moves| move_list(moves)).collect())
            }
        }
    }

    /// The next opening, or `None` when there are no more distinct ones.
    pub fn next(&mut self) -> Option<Arc<[AnyMove]>> {
        self.next_as_logged(None)
    }

    /// The same, but if a log has the opening's [`digest`], `None` unless this book leads to that too.
    pub fn next_as_logged(&mut self, logged: Option<u64>) -> Option<Arc<[AnyMove]>> {
        match self {
            Self::Random(generator) => generator.next(logged).map(Arc::from),
            Self::List(openings) => {
                openings.next().filter(|moves| logged.is_none_or(|logged| digest(moves) == logged))
            }
        }
    }
}

/// As [`GameRecord::opening_digest`](crate::GameRecord::opening_digest).
fn digest(moves: &[AnyMove]) -> u64 {
    Digest::new().texts(moves.iter().map(AnyMove::as_str)).finish()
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
    let mut board = start.clone();
    moves.iter().for_each(|&mv| board.do_move(mv));
    identity::up_to_symmetry(&board, moves)
}

/// Plays an opening, which must leave something to play for.
fn play_opening(start: &AnyBoard, list: &str) -> Result<Position<AnyBoard>, String> {
    let position = Position::parse(start.clone(), list).map_err(|error| error.to_string())?;
    if position.board().is_end_position() { Err("the game is already over".into()) } else { Ok(position) }
}

fn distinct(start: &AnyBoard, lists: &[String], wanted: u32) -> Result<Vec<Arc<[AnyMove]>>, ArenaError> {
    let (mut seen, mut openings) = (HashSet::new(), Vec::new());
    for (list, number) in lists.iter().zip(1..) {
        if openings.len() == wanted as usize {
            break;
        }
        let position = play_opening(start, list)
            .map_err(|cause| ArenaError::invalid(format!("opening {number}: {cause}")))?;
        if seen.insert(identity::exact(position.board(), position.moves())) {
            openings.push(position.moves().into());
        }
    }
    Ok(openings)
}
