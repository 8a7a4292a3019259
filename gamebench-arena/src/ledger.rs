//! Sorts the games of logs by experiment, and tells a repeated game from one that was played again.

use std::collections::{HashMap, HashSet};

use crate::log::Origin;
use crate::tally::{Played, Tally};
use crate::{ArenaError, GameRecord, LogEntry, LogReader, Plan, Shard};

/// All that is known of one experiment.
#[derive(Debug)]
pub(crate) struct Account {
    /// A pair that went otherwise than in one tally stands in the next. Most experiments need one.
    pub tallies: Vec<Tally>,
    /// Its plan in each version that a log has.
    plans: Vec<Plan>,
    pub shards: HashSet<Shard>,
    /// Whether it was resumed with changed programs.
    pub is_mixed: bool,
    pub repeats: u64,
    /// The games that wait for the other of their pair, by their place and opening.
    waiting: HashMap<((usize, usize, u32), u64), Played>,
    /// Those whose log ended without it.
    unpaired: Vec<Played>,
}

impl Account {
    pub fn new(plan: Plan) -> Self {
        let (shards, is_mixed, repeats, waiting, unpaired) = Default::default();
        Self {
            tallies: vec![Tally::new(plan.clone())],
            plans: vec![plan],
            shards,
            is_mixed,
            repeats,
            waiting,
            unpaired,
        }
    }

    /// The plan with the most pairs, and among those the latest.
    pub fn plan(&self) -> &Plan {
        &self.tallies[0].plan
    }

    /// Goes on under `plan`, which differs at most in its pairs and programs.
    pub fn continue_with(&mut self, plan: Plan, origin: Origin) {
        self.shards.insert(origin.shard.unwrap_or(Shard::WHOLE));
        self.is_mixed |= origin.mixed;
        if self.plans.contains(&plan) {
            return;
        }
        if plan.pairs >= self.plan().pairs {
            self.tallies.iter_mut().for_each(|tally| tally.plan = plan.clone());
        }
        self.plans.push(plan);
    }

    /// Pairs are compared whole, since one game of a pair that was played again may well go as before.
    fn take(&mut self, game: Played) -> Result<(), ArenaError> {
        let key = (game.place, game.opening);
        match self.waiting.remove(&key) {
            Some(other) if other.seat() != game.seat() => self.count([other, game]),
            other => {
                self.unpaired.extend(other);
                self.waiting.insert(key, game);
                Ok(())
            }
        }
    }

    fn count<const N: usize>(&mut self, games: [Played; N]) -> Result<(), ArenaError> {
        if self.tallies.iter().any(|tally| games.iter().all(|game| tally.holds(game))) {
            self.repeats += N as u64;
            return Ok(());
        }
        let roomy = self.tallies.iter().position(|tally| games.iter().all(|game| tally.has_room_for(game)));
        let index = roomy.unwrap_or_else(|| {
            self.tallies.push(Tally::new(self.plan().clone()));
            self.tallies.len() - 1
        });
        games.into_iter().try_for_each(|game| self.tallies[index].add(game))
    }

    fn end_log(&mut self) {
        self.unpaired.extend(self.waiting.drain().map(|(_, game)| game));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Ledger {
    accounts: Vec<Account>,
}

impl Ledger {
    /// Adds the games of a log, and shows each to `visit`.
    pub fn read(
        &mut self,
        reader: &mut LogReader,
        visit: &mut dyn FnMut(GameRecord),
    ) -> Result<(), ArenaError> {
        let mut current = None;
        while let Some(entry) = reader.read()? {
            match (entry, current) {
                (LogEntry::Plan(plan), _) => current = Some(self.open(plan, reader.origin(), current)),
                (LogEntry::Game(record), Some(index)) => {
                    let account = &mut self.accounts[index];
                    account.take(account.tallies[0].place(&record).map_err(|cause| reader.error(cause))?)?;
                    visit(record);
                }
                (LogEntry::Game(_), None) => return Err(reader.error("a game before its experiment")),
            }
        }
        self.accounts.iter_mut().for_each(Account::end_log);
        Ok(())
    }

    /// The account for the games below a header.
    fn open(&mut self, plan: Plan, origin: Origin, above: Option<usize>) -> usize {
        let is_continued = |&index: &usize| {
            origin.continues && self.accounts[index].plan().difference_in_design(&plan).is_none()
        };
        let index = above.filter(is_continued).unwrap_or_else(|| {
            self.accounts.iter_mut().for_each(Account::end_log);
            let is_its_own = |account: &Account| account.plans.iter().any(|other| other.is_same(&plan));
            self.accounts.iter().position(is_its_own).unwrap_or_else(|| {
                self.accounts.push(Account::new(plan.clone()));
                self.accounts.len() - 1
            })
        });
        self.accounts[index].continue_with(plan, origin);
        index
    }

    pub fn close(mut self) -> Result<Vec<Account>, ArenaError> {
        for account in &mut self.accounts {
            let mut unpaired = std::mem::take(&mut account.unpaired);
            // The order of the logs must not matter.
            unpaired.sort_by_key(|game| (game.place, game.course));
            unpaired.into_iter().try_for_each(|game| account.count([game]))?;
        }
        Ok(self.accounts)
    }
}
