//! The small network behind [`Patterns`](crate::Patterns), for those who fit its parameters.
//!
//! Each empty point sees four lines, and on each the four points to either side: a [`Pattern`]. A table
//! gives every pattern [`WIDTH`] numbers for each player. A point's *features* are the sums over its
//! four patterns, with negative ones cut to zero, so a stone changes those of only 32 points. The
//! [`Head`] turns the features of the whole board into a value, and those of one point into a rating
//! of the move there.

#[cfg(feature = "learn")]
pub(crate) mod fit;
mod head;
mod pattern;
mod state;
#[cfg(test)]
mod tests;

use std::sync::{Arc, OnceLock};

pub use head::{CONTEXTS, HIDDEN, Head, Layer, POOL_SCALE, contexts};
pub use pattern::Pattern;
pub(crate) use state::State;
use thiserror::Error;

use crate::RuleSet;

/// The features of a point for one player.
pub const WIDTH: usize = 16;

/// The features of a point for both: the side to move's, then the opponent's.
pub const FEATURES: usize = 2 * WIDTH;

/// The number in the table that stands for a feature of 1.
pub const UNIT: f32 = 32.0;

/// The value at which the odds of winning are e to 1.
pub const VALUE_SCALE: f32 = 200.0;

/// What a file begins with; the last byte is the version of the format.
const SIGNATURE: &[u8] = b"gomoku\0\x01";

/// Everything that is fitted.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// What turns features into a value and ratings.
    pub head: Head,
    /// By [`Pattern::class`], what a pattern adds to the features of the player who owns its `X` stones.
    pub table: Vec<[i8; WIDTH]>,
}

/// Why some bytes are no [`Parameters`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("not a Gomoku network of this version")]
pub struct FormatError;

impl Parameters {
    /// Those that come with the crate.
    pub fn built_in(set: RuleSet) -> Self {
        Self::from_bytes(built_in_file(set)).unwrap_or_default()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the signature or the length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, FormatError> {
        let (head, table) = read_head(bytes)?;
        match table.as_chunks::<WIDTH>() {
            (rows, []) if rows.len() == Pattern::CLASSES => {
                Ok(Self { head, table: rows.iter().map(|row| row.map(u8::cast_signed)).collect() })
            }
            _ => Err(FormatError),
        }
    }

    /// A signature with the version, the head as little-endian floats, and the table.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = SIGNATURE.to_vec();
        bytes.extend(self.head.clone().numbers().flat_map(|number| number.to_le_bytes()));
        bytes.extend(self.table.as_flattened().iter().map(|number| number.cast_unsigned()));
        bytes
    }
}

/// A network that says nothing.
impl Default for Parameters {
    fn default() -> Self {
        Self { head: Head::ZERO, table: vec![[0; WIDTH]; Pattern::CLASSES] }
    }
}

/// The head of a file, and the bytes after it.
pub(crate) fn read_head(bytes: &[u8]) -> Result<(Head, &[u8]), FormatError> {
    let mut rest = bytes.strip_prefix(SIGNATURE).ok_or(FormatError)?;
    let mut head = Head::ZERO;
    for number in head.numbers() {
        let (first, after) = rest.split_first_chunk().ok_or(FormatError)?;
        (*number, rest) = (f32::from_le_bytes(*first), after);
    }
    Ok((head, rest))
}

pub(crate) fn built_in_file(set: RuleSet) -> &'static [u8] {
    match set {
        RuleSet::Captures => include_bytes!("../../networks/captures.bin"),
        RuleSet::FortyTwo => include_bytes!("../../networks/42.bin"),
        RuleSet::Pente => include_bytes!("../../networks/pente.bin"),
        RuleSet::Freestyle => include_bytes!("../../networks/freestyle.bin"),
        RuleSet::Standard => include_bytes!("../../networks/standard.bin"),
        RuleSet::Renju => include_bytes!("../../networks/renju.bin"),
    }
}

/// A power of two, so that a mask keeps an index in range.
const ROWS: usize = Pattern::COUNT.next_power_of_two();

/// What a pattern adds to Black's features and to White's.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Row([i8; FEATURES]);

/// [`Parameters`], laid out for the search.
#[derive(Debug)]
pub(crate) struct Network {
    head: Head,
    rows: Box<[Row; ROWS]>,
}

impl Network {
    pub fn new(parameters: &Parameters) -> Self {
        let row = |index| {
            let mut row = [0; FEATURES];
            if let Some(pattern) = Pattern::from_index(index) {
                let half = |pattern: Pattern| parameters.table.get(pattern.class()).unwrap_or(&[0; WIDTH]);
                row[..WIDTH].copy_from_slice(half(pattern));
                row[WIDTH..].copy_from_slice(half(pattern.swapped()));
            }
            Row(row)
        };
        let rows: Box<[Row]> = (0..ROWS).map(row).collect();
        Self { head: parameters.head.clone(), rows: rows.try_into().expect("there are ROWS rows") }
    }

    /// Laid out when a search first needs it, so that other commands start at once.
    pub fn built_in(set: RuleSet) -> Arc<Self> {
        static NETWORKS: [OnceLock<Arc<Network>>; RuleSet::ALL.len()] = [const { OnceLock::new() }; _];
        NETWORKS[set as usize].get_or_init(|| Arc::new(Self::new(&Parameters::built_in(set)))).clone()
    }

    #[inline(always)]
    fn row(&self, pattern: u16) -> &[i8; FEATURES] {
        &self.rows[usize::from(pattern) % ROWS].0
    }
}
