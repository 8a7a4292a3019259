//! Plays an experiment.

use std::collections::VecDeque;
use std::io::Write;
use std::path::PathBuf;

use gamebench_core::engines::StopHandle;

use crate::experiment::{Stage, in_game_code};
use crate::log::{LogWriter, header, write_line};
use crate::merge::summarise;
use crate::play::{Fixture, Pool};
use crate::stats::{PairCounts, SprtRun};
use crate::tally::{Series, Tally};
use crate::{ArenaError, Experiment, GameRecord, Shard, Summary};

type Observer<'a> = Box<dyn FnMut(&Progress<'_>) + 'a>;

/// How an [`Experiment`] is played. None of this changes its games.
#[must_use]
pub struct Runner<'a> {
    jobs: usize,
    log: Option<PathBuf>,
    stream: Option<Box<dyn Write + 'a>>,
    shard: Shard,
    stop: StopHandle,
    observer: Observer<'a>,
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
            log: None,
            stream: None,
            shard: Shard::WHOLE,
            stop: StopHandle::new(),
            observer: Box::new(|_| ()),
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

    /// Appends each game to the log at `path`, and plays only those that it lacks.
    pub fn log(self, path: impl Into<PathBuf>) -> Self {
        Self { log: Some(path.into()), ..self }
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

    /// Plays `experiment`.
    ///
    /// # Errors
    ///
    /// Before any game, if a setting is wrong, an engine cannot play a game, or the log is another
    /// experiment's. Later, if the log cannot be written or a game's own code is at fault.
    pub fn run(mut self, experiment: &Experiment) -> Result<Run, ArenaError> {
        let mut pool = Pool::new(self.jobs, &self.stop)?;
        let (plan, stages) = experiment.prepare()?;
        let mut tally = Tally::new(plan);
        let mut log = self.log.as_ref().map(|path| LogWriter::resume(path, &mut tally)).transpose()?;
        self.send(&header(&tally.plan))?;
        let resumed_games = self.games_played(&tally);
        let series = (tally.games.len() * tally.pairings.len()) as u64;
        let planned = 2 * series * u64::from(self.shard.share(tally.plan.pairs));
        let mut schedule =
            Schedule { stages, game: 0, pair: 0, ready: VecDeque::new(), out_of_openings: Vec::new() };
        let mut played = resumed_games;
        loop {
            while pool.wants_more()
                && let Some(fixture) = schedule.next(&tally, &self)?
            {
                pool.submit(fixture);
            }
            let Some((_, record)) = pool.next()? else { break };
            let (game, pairing) = tally.place(&record).map_err(ArenaError::Invalid)?;
            if tally.games[game].series[pairing].is_decided() {
                continue;
            }
            log.as_mut().map(|log| log.append(&record)).transpose()?;
            self.send(&record)?;
            tally.add(&record).map_err(ArenaError::Invalid)?;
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
        log.as_mut().map(LogWriter::sync).transpose()?;
        Ok(Run {
            summary: summarise(&[tally]),
            resumed_games,
            was_stopped: self.stop.is_stopped(),
            out_of_openings: schedule.out_of_openings,
        })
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

/// The games still to be played: one game after another, so that few engines are alive at once, and
/// within it one opening after another, so that an interrupted run is balanced.
struct Schedule {
    stages: Vec<Stage>,
    game: usize,
    pair: u32,
    ready: VecDeque<Fixture>,
    out_of_openings: Vec<(String, u32)>,
}

impl Schedule {
    fn next(&mut self, tally: &Tally, runner: &Runner<'_>) -> Result<Option<Fixture>, ArenaError> {
        while self.ready.is_empty() && self.game < self.stages.len() && !runner.stop.is_stopped() {
            let is_over =
                self.pair == tally.plan.pairs || tally.games[self.game].series.iter().all(Series::is_decided);
            if is_over || !self.deal(tally, runner)? {
                (self.game, self.pair) = (self.game + 1, 0);
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Readies the missing games of the next opening. Returns whether there was one.
    fn deal(&mut self, tally: &Tally, runner: &Runner<'_>) -> Result<bool, ArenaError> {
        let (stage, name, number) =
            (&mut self.stages[self.game], &tally.plan.games[self.game].name, self.pair);
        let series = &tally.games[self.game].series;
        let played = series.iter().map(|series| series.pair(number)).filter(|pair| pair.games() > 0);
        let mut digests = played.map(|pair| pair.opening);
        let logged = digests.next();
        let opening = in_game_code(name, || stage.book.next_as_logged(logged))?;
        if logged.is_some() && (opening.is_none() || digests.any(|other| Some(other) != logged)) {
            return Err(ArenaError::DifferentExperiment {
                path: runner.log.clone().unwrap_or_default(),
                difference: format!("opening {number} of {name} differs, so the game's code has changed"),
            });
        }
        let Some(opening) = opening else {
            self.out_of_openings.push((name.clone(), number));
            return Ok(false);
        };
        self.pair += 1;
        for (&[a, b], series) in tally.pairings.iter().zip(series) {
            let pair = series.pair(number);
            for (places, outcome) in [[a, b], [b, a]].into_iter().zip(pair.outcomes) {
                if outcome.is_none() && runner.shard.plays(number) && !series.is_decided() {
                    let (opening, rules) = ((number, opening.clone()), tally.plan.rules);
                    self.ready.push_back(Fixture::new(
                        &stage.start,
                        opening,
                        &stage.field,
                        places,
                        stage.seed,
                        rules,
                    ));
                }
            }
        }
        Ok(true)
    }
}
