//! A part of an experiment.

use std::fmt;
use std::str::FromStr;

use crate::ArenaError;

/// One of several disjoint parts of an experiment, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u32,
    count: u32,
}

impl Shard {
    /// The whole experiment.
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    /// Part `number` of `count`, if `number` is from 1 to `count`.
    pub fn new(number: u32, count: u32) -> Option<Self> {
        (1..=count).contains(&number).then_some(Self { number, count })
    }

    /// Whether this part plays `pair`. Parts take the pairs in turn, so each is a fair sample.
    pub fn plays(self, pair: u32) -> bool {
        pair % self.count == self.number - 1
    }

    /// How many of the first `pairs` it plays.
    pub(crate) fn share(self, pairs: u32) -> u32 {
        pairs / self.count + u32::from(pairs % self.count >= self.number)
    }
}

impl FromStr for Shard {
    type Err = ArenaError;

    fn from_str(text: &str) -> Result<Self, ArenaError> {
        let read = |(number, count): (&str, &str)| {
            Self::new(number.trim().parse().ok()?, count.trim().parse().ok()?)
        };
        let shard = text.split_once('/').and_then(read);
        shard.ok_or_else(|| ArenaError::invalid("a shard is I/N with I from 1 to N, such as 2/8"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
