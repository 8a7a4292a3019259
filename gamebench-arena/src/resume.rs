//! Decides whether a match may go on with a log.

use std::collections::HashMap;
use std::path::Path;

use crate::experiment::{Stage, in_game_code};
use crate::ledger::Account;
use crate::log::{LogWriter, Origin, header};
use crate::openings::Opening;
use crate::play::{Fixture, Pool};
use crate::{ArenaError, GameRecord, Plan, Shard, programs};

/// The games that are played again for each pairing and seat, to check a log that lacks fingerprints.
const REPLAYS: usize = 2;

/// A match that is about to use a log.
pub(crate) struct Resumption<'a> {
    pub path: &'a Path,
    pub shard: Shard,
    pub may_mix_programs: bool,
    pub stages: &'a mut [Stage],
    pub pool: &'a mut Pool<Fixture>,
}

impl Resumption<'_> {
    /// Begins the log of `plan`, or reads the games that it holds. The first account is the one to go on with.
    pub fn open(mut self, mut plan: Plan) -> Result<(LogWriter, Vec<Account>), ArenaError> {
        let (mut samples, mut counts) = (Vec::new(), HashMap::new());
        let (mut log, mut accounts) = LogWriter::open(self.path, &mut |game| {
            let count =
                counts.entry((game.game.clone(), game.first.clone(), game.second.clone())).or_insert(0);
            if *count < REPLAYS && !game.reason.is_fault() {
                *count += 1;
                samples.push(game);
            }
        })?;
        let mut origin = Origin::of(self.shard);
        if let Some(stored) = accounts.first() {
            for ((stage, wanted), stored) in
                self.stages.iter_mut().zip(&mut plan.games).zip(&stored.plan().games)
            {
                stage.book.follow(&stored.openings);
                wanted.openings = stage.book.plan();
            }
        }
        for account in &accounts {
            self.check_design(account.plan(), &plan)?;
            if let Some(change) = self.change_of_programs(account, &plan, &samples)? {
                if !self.may_mix_programs {
                    return Err(ArenaError::ChangedProgram { path: self.path.into(), change });
                }
                origin.mixed = true;
            }
        }
        log.mend()?;
        match accounts.first() {
            None => {
                log.append(&header(&plan, origin))?;
                accounts.push(Account::new(plan.clone()));
            }
            Some(stored) => {
                forget_new_files(&mut plan, stored.plan());
                let is_as_stored = plan.pairs == stored.plan().pairs && plan.is_same(stored.plan());
                if accounts.len() > 1 || !is_as_stored || !stored.shards.contains(&self.shard) {
                    log.pending = Some((plan.clone(), Origin { continues: accounts.len() == 1, ..origin }));
                }
            }
        }
        accounts[0].continue_with(plan, origin);
        Ok((log, accounts))
    }

    fn check_design(&self, stored: &Plan, wanted: &Plan) -> Result<(), ArenaError> {
        let shortened = (wanted.pairs < stored.pairs).then(|| {
            format!("pairs is {} there and {} here, and a log only grows", stored.pairs, wanted.pairs)
        });
        match stored.difference_in_design(wanted).or(shortened) {
            Some(difference) => Err(ArenaError::DifferentExperiment { path: self.path.into(), difference }),
            None => Ok(()),
        }
    }

    fn change_of_programs(
        &mut self,
        stored: &Account,
        wanted: &Plan,
        samples: &[GameRecord],
    ) -> Result<Option<String>, ArenaError> {
        let setups = || stored.plan().setups().zip(wanted.setups()).zip(wanted.engines.iter().cycle());
        let changed = setups().find_map(|((stored, wanted), engine)| {
            Some(format!(
                "{}, which plays {engine}, has changed since",
                programs::changed(&stored.programs, &wanted.programs)?
            ))
        });
        let is_unknown =
            setups().any(|((stored, wanted), _)| stored.programs.is_empty() && !wanted.programs.is_empty());
        if changed.is_some() || !is_unknown {
            return Ok(changed);
        }
        for game in samples {
            if !self.goes_alike(stored, game)? {
                let GameRecord { game, pair, first, second, .. } = game;
                return Ok(Some(format!(
                    "it does not say which programs played it, and {first} - {second} now play pair {pair} of {game} otherwise"
                )));
            }
        }
        Ok(None)
    }

    /// Plays a logged game again.
    fn goes_alike(&mut self, stored: &Account, logged: &GameRecord) -> Result<bool, ArenaError> {
        let played = stored.tallies[0].place(logged).map_err(ArenaError::Invalid)?;
        let stage = &self.stages[played.place.0];
        let text = logged.position(logged.opening);
        let Ok((opening, _)) = in_game_code(&logged.game, || Opening::parse(&stage.start, &text))? else {
            return Ok(false);
        };
        self.pool.submit(stage.fixture(logged.pair, opening.into(), played.engines, stored.plan().rules));
        // A run that is stopped meanwhile must not show the old results as its own.
        Ok(self.pool.next()?.is_some_and(|(_, again)| again.course() == played.course))
    }
}

/// A file that an engine names, but that was not there when the log began, is the engine's output.
fn forget_new_files(plan: &mut Plan, stored: &Plan) {
    let setups = plan.games.iter_mut().flat_map(|game| &mut game.engines).zip(stored.setups());
    for (setup, stored) in setups.filter(|(_, stored)| !stored.programs.is_empty()) {
        setup.programs.retain(|name, _| stored.programs.contains_key(name));
    }
}
