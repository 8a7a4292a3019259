//! Random openings: the walks that the judge lets through.

use std::collections::HashMap;

use gamebench_core::Variant;

use super::judge::Judge;
use super::walks::Walks;
use super::{Opening, after};
use crate::OpeningsPlan;

/// The most walks that are judged for one opening, and that are kept in reserve.
const PATIENCE: usize = 5000;

pub(crate) struct Generator {
    pub plan: OpeningsPlan,
    variant: Variant,
    seed: u64,
    walks: Walks,
    /// The walks on which a judge is calibrated: the same for every seed.
    sample: Option<Walks>,
    judge: Option<Judge>,
    /// The openings of a log by their digests, each with its walk if that came before its turn.
    logged: HashMap<u64, Option<Opening>>,
    /// The walks that were passed over. A small game needs them too.
    reserve: Vec<Opening>,
    is_reserve_sorted: bool,
}

impl Generator {
    pub fn level(variant: &Variant, plies: Option<u32>, seed: u64) -> Self {
        let walks = Walks::new(variant.start(), plies, seed);
        let (judge, logged, reserve, is_reserve_sorted) = Default::default();
        let (plan, sample) = (OpeningsPlan::Level { plies }, Some(walks.reseeded(0)));
        Self {
            plan,
            variant: variant.clone(),
            seed,
            walks,
            sample,
            judge,
            logged,
            reserve,
            is_reserve_sorted,
        }
    }

    /// A log whose openings are only undecided goes on with such, so that all its pairs are one sample.
    pub fn follow(&mut self, stored: &OpeningsPlan) {
        if let (&OpeningsPlan::RandomPlies(stored), &OpeningsPlan::Level { plies }) = (stored, &self.plan)
            && plies.is_none_or(|plies| plies == stored)
            && stored <= super::MAX_OPENING_PLIES
        {
            (self.plan, self.sample) = (OpeningsPlan::RandomPlies(stored), None);
            self.walks = Walks::new(self.variant.start(), Some(stored), self.seed);
        }
    }

    pub fn expect(&mut self, logged: impl IntoIterator<Item = u64>) {
        self.logged.extend(logged.into_iter().map(|digest| (digest, None)));
    }

    /// With the digest that a log has for this opening, no judge is needed to tell which walk it was.
    pub fn next(&mut self, logged: Option<u64>) -> Option<Opening> {
        if let Some(early) = logged.and_then(|digest| self.logged.remove(&digest)?) {
            return Some(early);
        }
        for _ in 0..PATIENCE {
            let Some((board, moves)) = self.walks.next() else { break };
            let opening = Opening { fen: None, moves };
            if let Some(early) = self.logged.get_mut(&opening.digest()) {
                *early = Some(opening);
                continue;
            }
            let is_wanted = match logged {
                Some(logged) => opening.digest() == logged,
                None => opening.moves.is_empty() || self.judge().is_level(&board),
            };
            if is_wanted {
                return Some(opening);
            }
            if self.reserve.len() < PATIENCE {
                self.reserve.push(opening);
                self.is_reserve_sorted = false;
            }
        }
        let Some(logged) = logged else { return self.best_in_reserve() };
        let place = self.reserve.iter().position(|opening| opening.digest() == logged)?;
        Some(self.reserve.remove(place))
    }

    fn judge(&mut self) -> &mut Judge {
        self.judge.get_or_insert_with(|| Judge::new(&self.variant, self.sample.take()))
    }

    fn best_in_reserve(&mut self) -> Option<Opening> {
        if !std::mem::replace(&mut self.is_reserve_sorted, true) {
            let (reserve, start) = (std::mem::take(&mut self.reserve), self.variant.start().clone());
            let judged =
                |opening: Opening| Some((self.judge().tilt(&after(&start, &opening.moves))?, opening));
            let mut undecided: Vec<_> = reserve.into_iter().filter_map(judged).collect();
            undecided.sort_by_key(|&(tilt, _)| tilt);
            self.reserve = undecided.into_iter().rev().map(|(_, opening)| opening).collect();
        }
        self.reserve.pop()
    }
}
