//! The earlier positions of a game, which can be found by their stones in constant time.

use std::iter;

use crate::board::State;

const FIRST_BUCKETS: usize = 64;

/// The place of no state.
const NONE: usize = usize::MAX;

/// A stack of states that is also a hash table. Each links to the one before it in its bucket, so
/// the last is always at the front of its own.
#[derive(Clone, Default)]
pub(crate) struct History {
    states: Vec<(State, usize)>,
    /// The place of the latest state in each. Their number is a power of two, and at least that of the states.
    buckets: Vec<usize>,
}

impl History {
    pub fn len(&self) -> usize {
        self.states.len()
    }

    pub fn last(&self) -> Option<&State> {
        self.states.last().map(|(state, _)| state)
    }

    /// The state in which the first capture was made, or else the last.
    pub fn before_first_capture(&self) -> Option<&State> {
        let count = self.states.partition_point(|(state, _)| !state.has_captures());
        self.states[..count].last().map(|(state, _)| state)
    }

    #[inline]
    pub fn push(&mut self, state: State) {
        if self.states.len() == self.buckets.len() {
            self.grow();
        }
        let bucket = self.bucket(state.hash);
        let link = std::mem::replace(&mut self.buckets[bucket], self.states.len());
        self.states.push((state, link));
    }

    #[inline]
    pub fn pop(&mut self) -> Option<State> {
        let (state, link) = self.states.pop()?;
        let bucket = self.bucket(state.hash);
        self.buckets[bucket] = link;
        Some(state)
    }

    /// The states whose stones have this hash.
    #[inline]
    pub fn with_stones(&self, hash: u64) -> impl Iterator<Item = &State> {
        let latest = self.buckets.get(self.bucket(hash)).and_then(|&place| self.states.get(place));
        let bucket = iter::successors(latest, |&&(_, link)| self.states.get(link));
        bucket.map(|(state, _)| state).filter(move |state| state.hash == hash)
    }

    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & self.buckets.len().wrapping_sub(1)
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![NONE; FIRST_BUCKETS.max(2 * self.buckets.len())];
        let states = std::mem::replace(&mut self.states, Vec::with_capacity(self.buckets.len()));
        states.into_iter().for_each(|(state, _)| self.push(state));
    }
}
