//! Plays an experiment.

use std::io::Write;
use std::path::PathBuf;

use gamebench_core::engines::StopHandle;

use crate::ledger::Account;
use crate::log::{LogWriter, Origin, header, write_line};
use crate::merge::summarise;
use crate::play::{Fixture, Host, Pool};
use crate::resume::Resumption;
use crate::schedule::Schedule;
use crate::stats::{PairCounts, SprtRun};
use crate::tally::{Series, Tally};
use crate::{ArenaError, Experiment, GameRecord, Shard, Summary};

type Observer<'a> = Box<dyn FnMut(&Progress<'_>) + 'a>;
type Rescue<'a> = Box<dyn FnMut(&Summary) + 'a>;

/// How an [`Experiment`] is played. None of this changes its games.
#[must_use]
pub struct Runner<'a> {
    jobs: usize,
    host: Option<Host>,
    log: Option<PathBuf>,
    stream: Option<Box<dyn Write + 'a>>,
    shard: Shard,
    stop: StopHandle,
    may_mix_programs: bool,
    observer: Observer<'a>,
    rescue: Rescue<'a>,
}

/// The state of a run just after a game.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The game that ended.
    pub record: &'a GameRecord,
    /// Its pairing.
    pub engines: [&'a str; 2],
    /// That pairing's pairs in this game so far, for the first of the two.
    pub pairs: &'a PairCounts,
    /// That pairing's test.
    pub sprt: Option<&'a SprtRun>,
    /// The games played, those of earlier runs included.
    pub played: u64,
    /// The games to be played in all, unless a test or the openings end it sooner.
    pub planned: u64,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The results, those of earlier runs included.
    pub summary: Summary,
    /// How many games the log held already.
    pub resumed_games: u64,
    /// Whether the stop handle ended it.
    pub was_stopped: bool,
    /// Each game whose distinct openings ran out, with the number that it had.
    pub out_of_openings: Vec<(String, u32)>,
}

impl Default for Runner<'_> {
    fn default() -> Self {
        Self {
            jobs: 1,
            host: None,
            log: None,
            stream: None,
            shard: Shard::WHOLE,
            stop: StopHandle::new(),
            may_mix_programs: false,
            observer: Box::new(|_| ()),
            rescue: Box::new(|_| ()),
        }
    }
}

impl<'a> Runner<'a> {
    /// Plays one game at a time, without a log.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays this many games at once.
    pub fn jobs(self, jobs: usize) -> Self {
        Self { jobs, ..self }
    }

    /// Lets `host` run the work of each job's thread, so that it can register the thread with an interpreter.
    pub fn around_jobs(self, host: fn(&mut (dyn FnMut() + Send))) -> Self {
        Self { host: Some(host), ..self }
    }

    /// Appends each game to the log at `path`, and plays only those that it lacks. The log may be
    /// that of the same experiment with fewer pairs.
    pub fn log(self, path: impl Into<PathBuf>) -> Self {
        Self { log: Some(path.into()), ..self }
    }

    /// Resumes a log even if an engine's program has changed. Its reports then say so.
    pub fn mix_programs(self, may_mix_programs: bool) -> Self {
        Self { may_mix_programs, ..self }
    }

    /// Writes a log of this run's games to `output`, such as a pipe.
    pub fn stream(self, output: impl Write + 'a) -> Self {
        Self { stream: Some(Box::new(output)), ..self }
    }

    /// Plays only this part. It cannot see the others, so an SPRT does not end it early.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard, ..self }
    }

    /// Lets `stop` end the run. The games under way are discarded.
    pub fn stop(self, stop: &StopHandle) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Calls `observer` after each game, on the caller's thread.
    pub fn on_game(self, observer: impl FnMut(&Progress<'_>) + 'a) -> Self {
        Self { observer: Box::new(observer), ..self }
    }

    /// Calls `rescue` with the results so far if a full disk or an engine's refusal ends the run.
    pub fn on_failure(self, rescue: impl FnMut(&Summary) + 'a) -> Self {
        Self { rescue: Box::new(rescue), ..self }
    }

    /// Plays `experiment`.
    ///
    /// # Errors
    ///
    /// Before any game, if a setting is wrong, or the log is that of another experiment or other programs.
    /// At any time, if an engine cannot play a game, the log cannot be written or a game's own code is at fault.
    pub fn run(mut self, experiment: &Experiment) -> Result<Run, ArenaError> {
        let mut pool = Pool::new(self.jobs, &self.stop)?;
        pool.host = self.host.unwrap_or(pool.host);
        let (plan, mut stages) = experiment.prepare(self.log.is_some() || self.stream.is_some())?;
        let Self { shard, may_mix_programs, .. } = self;
        let (log, mut accounts) = match &self.log {
            Some(path) => {
                let resumption =
                    Resumption { path, shard, may_mix_programs, stages: &mut stages, pool: &mut pool };
                resumption.open(plan).map(|(log, accounts)| (Some(log), accounts))?
            }
            None => (None, vec![Account::new(plan)]),
        };
        accounts[0].shards.insert(shard);
        let tally = &mut accounts[0].tallies[0];
        self.send(&header(&tally.plan, Origin::of(shard)))?;
        let resumed_games = self.games_played(tally);
        let mut schedule = Schedule::new(stages, tally, shard, self.log.clone());
        let ending = self.play(&mut schedule, pool, tally, log);
        let has_new_games = self.games_played(tally) > resumed_games;
        let summary = summarise(&accounts);
        if has_new_games && ending.as_ref().is_err_and(|error| !matches!(error, ArenaError::BrokenGame(_))) {
            (self.rescue)(&summary);
        }
        let (was_stopped, out_of_openings) = (self.stop.is_stopped(), schedule.out_of_openings);
        ending.map(|()| Run { summary, resumed_games, was_stopped, out_of_openings })
    }

    fn play(
        &mut self,
        schedule: &mut Schedule,
        mut pool: Pool<Fixture>,
        tally: &mut Tally,
        mut log: Option<LogWriter>,
    ) -> Result<(), ArenaError> {
        let series = (tally.games.len() * tally.pairings.len()) as u64;
        let planned = 2 * series * u64::from(self.shard.share(tally.plan.pairs));
        let mut played = self.games_played(tally);
        loop {
            while pool.wants_more()
                && let Some(fixture) = schedule.next(tally, &self.stop)?
            {
                pool.submit(fixture);
            }
            let Some((_, record)) = pool.next()? else { break };
            let placed = tally.place(&record).map_err(ArenaError::Invalid)?;
            let (game, pairing, _) = placed.place;
            if tally.games[game].series[pairing].is_decided() {
                continue;
            }
            tally.add(placed)?;
            log.as_mut().map(|log| log.append(&record)).transpose()?;
            self.send(&record)?;
            played += 1;
            let series = &tally.games[game].series[pairing];
            let engines = tally.pairings[pairing].map(|engine| tally.plan.engines[engine].as_str());
            let (pairs, sprt) = (&series.counts, series.sprt.as_ref());
            (self.observer)(&Progress { record: &record, engines, pairs, sprt, played, planned });
            if series.is_decided() && tally.games.iter().flat_map(|game| &game.series).all(Series::is_decided)
            {
                break;
            }
        }
        log.as_mut().map_or(Ok(()), LogWriter::sync)
    }

    fn send(&mut self, entry: &impl serde::Serialize) -> Result<(), ArenaError> {
        self.stream.as_mut().map_or(Ok(()), |output| write_line(output, entry).map_err(ArenaError::Stream))
    }

    fn games_played(&self, tally: &Tally) -> u64 {
        let series = tally.games.iter().flat_map(|game| &game.series);
        let pairs = series.flat_map(|series| series.pairs.iter().zip(0..));
        pairs.filter(|&(_, number)| self.shard.plays(number)).map(|(pair, _)| pair.games()).sum()
    }
}
