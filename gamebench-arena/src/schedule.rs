//! The order of an experiment's games.

use std::collections::VecDeque;
use std::path::PathBuf;

use gamebench_core::engines::StopHandle;

use crate::experiment::{Stage, in_game_code};
use crate::play::Fixture;
use crate::tally::{Series, Tally};
use crate::{ArenaError, Shard};

/// The games still to be played: one game after another, so that few engines are alive at once, and
/// within it one opening after another, so that an interrupted run is balanced.
pub(crate) struct Schedule {
    stages: Vec<Stage>,
    game: usize,
    pair: u32,
    ready: VecDeque<Fixture>,
    shard: Shard,
    log: Option<PathBuf>,
    pub out_of_openings: Vec<(String, u32)>,
}

impl Schedule {
    pub fn new(mut stages: Vec<Stage>, tally: &Tally, shard: Shard, log: Option<PathBuf>) -> Self {
        for (stage, game) in stages.iter_mut().zip(&tally.games) {
            let pairs = game.series.iter().flat_map(|series| &series.pairs);
            stage.book.expect(pairs.filter(|pair| pair.games() > 0).map(|pair| pair.opening));
        }
        Self { stages, game: 0, pair: 0, ready: VecDeque::new(), shard, log, out_of_openings: Vec::new() }
    }

    pub fn next(&mut self, tally: &Tally, stop: &StopHandle) -> Result<Option<Fixture>, ArenaError> {
        while self.ready.is_empty() && self.game < self.stages.len() && !stop.is_stopped() {
            let is_over =
                self.pair == tally.plan.pairs || tally.games[self.game].series.iter().all(Series::is_decided);
            if is_over || !self.deal(tally)? {
                (self.game, self.pair) = (self.game + 1, 0);
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Readies the missing games of the next opening. Returns whether there was one.
    fn deal(&mut self, tally: &Tally) -> Result<bool, ArenaError> {
        let (stage, name, number) =
            (&mut self.stages[self.game], &tally.plan.games[self.game].name, self.pair);
        let series = &tally.games[self.game].series;
        let played = series.iter().map(|series| series.pair(number)).filter(|pair| pair.games() > 0);
        let mut digests = played.map(|pair| pair.opening);
        let logged = digests.next();
        let opening = in_game_code(name, || stage.book.next_as_logged(logged))?;
        if logged.is_some() && (opening.is_none() || digests.any(|other| Some(other) != logged)) {
            return Err(ArenaError::DifferentExperiment {
                path: self.log.clone().unwrap_or_default(),
                difference: format!("opening {number} of {name} differs, so the game's code has changed"),
            });
        }
        let Some(opening) = opening else {
            self.out_of_openings.push((tally.plan.games[self.game].title(), number));
            return Ok(false);
        };
        self.pair += 1;
        for (&[a, b], series) in tally.pairings.iter().zip(series) {
            let pair = series.pair(number);
            for (places, outcome) in [[a, b], [b, a]].into_iter().zip(pair.outcomes) {
                if outcome.is_none() && self.shard.plays(number) && !series.is_decided() {
                    self.ready.push_back(stage.fixture(number, opening.clone(), places, tally.plan.rules));
                }
            }
        }
        Ok(true)
    }
}
