//! A part of an experiment.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::ArenaError;

/// One of several disjoint parts of an experiment, written `I/N` with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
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

    /// Names the parts that `present` lacks, if those are all parts of one division.
    pub(crate) fn describe_missing(present: &HashSet<Self>) -> Option<String> {
        const MAX_NAMED: usize = 20;
        let count = present.iter().next()?.count;
        present.iter().all(|shard| shard.count == count).then_some(())?;
        let absent = (1..=count).filter(|&number| !present.contains(&Self { number, count }));
        let named = Vec::from_iter(absent.take(MAX_NAMED).map(|number| number.to_string())).join(", ");
        Some(match count as usize - present.len() {
            0 => return None,
            1 => format!("Shard {named} of {count} is missing."),
            2..=MAX_NAMED => format!("Shards {named} of {count} are missing."),
            missing => format!("Shards {named} and {} more of {count} are missing.", missing - MAX_NAMED),
        })
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = ArenaError;

    fn try_from(text: String) -> Result<Self, ArenaError> {
        text.parse()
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
