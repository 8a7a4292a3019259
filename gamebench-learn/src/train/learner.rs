//! The loop of self-play and fitting.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use gamebench_arena::MAX_JOBS;
use gamebench_core::engines::StopHandle;
use gamebench_core::{Rng, Variant};
use gamebench_records::output::{self, Lock};

use super::model::{Architecture, Example, Loss, architecture};
use super::replay::Replay;
use super::self_play::{SelfPlay, Survey};
use super::{LearnError, trial};
use crate::{CurvePoint, NetworkError, NetworkFile, Training};

/// A round has at least so many positions, and later a fixed share of all so far.
const ROUND_POSITIONS: u64 = 2_000;
const ROUNDS_IN_A_DOUBLING: u64 = 64;
const MAX_ROUND_POSITIONS: u64 = 100_000;
/// The searches grow with the square root of the positions played, in units of this many.
const POSITIONS_PER_GROWTH: f64 = 500_000.0;
/// The share of all positions that is fitted to, the latest ones.
const WINDOW: f64 = 0.4;
/// One thread can fit what so many play with the first searches. Under a budget of time, more search deeper.
const JOBS_PER_FITTER: f64 = 3.0;
const LAST_RATE: f64 = 0.03;
const SAVE_INTERVAL: Duration = Duration::from_secs(5);
/// The shares of the budget at which the learning curve gets a point.
const CURVE: [f64; 8] = [0.03, 0.06, 0.12, 0.25, 0.4, 0.6, 0.8, 1.0];
/// In a slow game, closer points would take much of the time.
const GAMES_PER_POINT: u64 = 100;

/// When learning ends. It counts all the runs that a file has had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// After this long.
    Time(Duration),
    /// After this many games. The same seed then gives the same file, with any number of jobs.
    Games(u64),
}

/// What learning begins with, where there is no file to resume.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start {
    /// The network of a game that has [one of its own kind](Architecture::built_in), and else random numbers.
    #[default]
    Usual,
    /// Random numbers.
    Random,
    /// The network in this file, which may be for other settings of the game.
    File(PathBuf),
}

/// Learns a network for a game, by self-play. The [crate's documentation](crate) has an example.
#[derive(Clone, Debug)]
pub struct Learner {
    /// The game.
    pub variant: Variant,
    /// When to end.
    pub budget: Budget,
    /// The file to keep the network in, and to resume from.
    pub out: Option<PathBuf>,
    /// What to begin with.
    pub start: Start,
    /// The seed of the first weights, the games and the fitting.
    pub seed: u64,
    /// The number of threads.
    pub jobs: usize,
    /// Ends the run early, with the network as far as it has come.
    pub stop: StopHandle,
}

/// The state of a run after a round of games.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    /// The share of the budget that is spent.
    pub done: f64,
    /// What has been played.
    pub training: &'a Training,
    /// The loss in the last round's fitting.
    pub loss: Loss,
}

/// A run, with the network as far as it has come.
pub(super) struct Run<'a> {
    pub learner: &'a Learner,
    pub architecture: Arc<dyn Architecture>,
    pub file: NetworkFile,
    pub survey: Survey,
}

impl Learner {
    /// A learner on every core, which keeps no file.
    pub fn new(variant: Variant, budget: Budget) -> Self {
        let jobs = std::thread::available_parallelism().map_or(1, usize::from).min(MAX_JOBS);
        Self { variant, budget, out: None, start: Start::Usual, seed: 0, jobs, stop: StopHandle::new() }
    }

    /// Learns until the budget is spent, and tells `observer` after each round.
    ///
    /// # Errors
    ///
    /// If the game has no planes or breaks its contract, or the file is another game's, is in use, or cannot
    /// be written.
    pub fn run(&self, mut observer: impl FnMut(&Progress<'_>)) -> Result<NetworkFile, LearnError> {
        self.run_observed(&mut observer)
    }

    fn run_observed(&self, observer: &mut dyn FnMut(&Progress<'_>)) -> Result<NetworkFile, LearnError> {
        let (started, _lock) = (Instant::now(), self.lock()?);
        let mut run = Run::open(self)?;
        let (earlier, mut saved, mut replay) = (run.file.training.seconds, started, run.replay()?);
        let has_time = || match self.budget {
            Budget::Time(time) => earlier + started.elapsed().as_secs_f64() < time.as_secs_f64(),
            Budget::Games(_) => true,
        };
        let is_wanted = || !self.stop.is_stopped() && has_time();
        run.save()?;
        while run.done() < 1.0 && !self.stop.is_stopped() {
            // The last round's games are fitted while this round's are played, so no core waits.
            let (mut rng, share, mut loss) = (run.rng(1), run.rate_share(), Loss::default());
            let games = run
                .play(run.next_round(), &is_wanted, &mut || loss = replay.fit(share, &mut rng, &is_wanted))?;
            run.file.training.games += games.len() as u64;
            run.file.training.positions += games.iter().map(|game| game.len() as u64).sum::<u64>();
            replay.extend(games.into_iter().flatten().collect(), true, run.window());
            if matches!(self.budget, Budget::Time(_)) {
                run.file.training.seconds = earlier + started.elapsed().as_secs_f64();
            }
            if run.done() >= 1.0 {
                loss += replay.fit(run.rate_share(), &mut rng, &|| !self.stop.is_stopped());
            }
            replay.model().store(&mut run.file);
            run.extend_curve()?;
            if saved.elapsed() >= SAVE_INTERVAL {
                saved = run.save().map(|()| Instant::now())?;
            }
            observer(&Progress { done: run.done(), training: &run.file.training, loss });
        }
        run.save()?;
        Ok(run.file)
    }

    pub(super) fn lock(&self) -> Result<Option<Lock>, LearnError> {
        let lock = |path: &PathBuf| {
            Lock::new(path).map_err(|cause| match cause.kind() {
                std::io::ErrorKind::WouldBlock => LearnError::in_file(path, "another run is writing it"),
                _ => LearnError::in_file(path, cause),
            })
        };
        self.out.as_ref().map(lock).transpose()
    }
}

impl<'a> Run<'a> {
    /// Reads the learner's file, or else begins anew.
    pub fn open(learner: &'a Learner) -> Result<Self, LearnError> {
        let Learner { variant, seed, jobs, .. } = learner;
        if !(1..=MAX_JOBS).contains(jobs) {
            return Err(LearnError::Setting(format!("the jobs must be from 1 to {MAX_JOBS}")));
        } else if variant.start().outcome().is_some() {
            return Err(LearnError::Setting("the game is over at its start".into()));
        }
        let architecture = architecture(variant);
        let (game, untrained) =
            (variant.spec().to_string(), || architecture.untrained(variant, &mut Rng::with_seed(*seed)));
        let read = |path: &PathBuf, parse: &dyn Fn(&[u8]) -> Result<NetworkFile, NetworkError>| {
            let bytes = super::read(path).map_err(|cause| LearnError::in_file(path, cause))?;
            let file = parse(&bytes).and_then(|file| architecture.play(variant, &file).map(|_| file));
            file.map_err(|cause| LearnError::in_file(path, cause))
        };
        let mut file = match (learner.out.as_ref().filter(|path| path.exists()), &learner.start) {
            (Some(path), _) => read(path, &NetworkFile::from_bytes)?,
            (None, Start::Usual) => architecture.built_in().map_or_else(untrained, Ok)?,
            (None, Start::Random) => untrained()?,
            (None, Start::File(path)) => read(path, &|bytes| {
                let file = architecture.read(bytes)?;
                file.check_game(&variant.spec().name)?;
                Ok(NetworkFile { game: game.clone(), training: Training::default(), ..file })
            })?,
        };
        (file.game, file.training.seed) = (game, *seed);
        Ok(Self { learner, architecture, file, survey: Survey::new(variant) })
    }

    pub fn replay(&self) -> Result<Replay, LearnError> {
        Ok(Replay::new(
            self.architecture.model(&self.learner.variant, &self.file)?,
            self.architecture.recipe(),
        ))
    }

    pub fn done(&self) -> f64 {
        let (spent, all) = match self.learner.budget {
            Budget::Time(time) => (self.file.training.seconds, time.as_secs_f64()),
            Budget::Games(games) => (self.file.training.games as f64, games as f64),
        };
        if spent < all { spent / all } else { 1.0 }
    }

    pub fn rate_share(&self) -> f32 {
        (1.0 - self.done()).max(LAST_RATE) as f32
    }

    /// How many of the latest positions to fit to.
    pub fn window(&self) -> usize {
        ((self.file.training.positions as f64 * WINDOW) as u64).max(4 * ROUND_POSITIONS) as usize
    }

    /// Random numbers that depend on the seed, the games so far and their `purpose`.
    pub fn rng(&self, purpose: u64) -> Rng {
        Rng::with_seed(self.seed_of(self.file.training.games) ^ purpose)
    }

    fn seed_of(&self, game: u64) -> u64 {
        Rng::with_seed(Rng::with_seed(self.learner.seed).u64(..) ^ game).u64(..)
    }

    /// The numbers of the next `games`, as far as the budget has any left.
    pub fn next_games(&self, games: u64) -> std::ops::Range<u64> {
        let (first, budget) = (self.file.training.games, self.learner.budget);
        first..first.saturating_add(games).min(if let Budget::Games(all) = budget { all } else { u64::MAX })
    }

    fn next_round(&self) -> std::ops::Range<u64> {
        let Training { games, positions, .. } = self.file.training;
        let length = positions.checked_div(games).unwrap_or(self.survey.plies as u64).max(1);
        self.next_games(
            (positions / ROUNDS_IN_A_DOUBLING).clamp(ROUND_POSITIONS, MAX_ROUND_POSITIONS).div_ceil(length),
        )
    }

    /// Plays the games of these numbers on all the jobs. This thread does its `chore` first.
    pub fn play(
        &self,
        games: std::ops::Range<u64>,
        is_wanted: &(dyn Fn() -> bool + Sync),
        chore: &mut dyn FnMut(),
    ) -> Result<Vec<Vec<Example>>, LearnError> {
        let (plain, next) = (&self.learner.variant, AtomicU64::new(games.start));
        let variant = self.architecture.play(plain, &self.file)?;
        let growth = (1.0 + self.file.training.positions as f64 / POSITIONS_PER_GROWTH).sqrt();
        let spare = if let Budget::Time(_) = self.learner.budget {
            self.learner.jobs as f64 / JOBS_PER_FITTER
        } else {
            0.0
        };
        let nodes = (self.architecture.recipe().nodes as f64 * growth.max(spare)) as u64;
        let work = || -> Result<_, LearnError> {
            let mut player =
                SelfPlay::new(&variant, self.survey, self.architecture.observer(plain, &self.file)?)?;
            let mut played = Vec::new();
            while let game = next.fetch_add(1, Relaxed)
                && game < games.end
                && let Some(examples) = player.play(self.seed_of(game), nodes, is_wanted)?
            {
                played.push((game, examples));
            }
            Ok(played)
        };
        let mut played = std::thread::scope(|scope| {
            // A thread that cannot start leaves its games to the others.
            let spawn = |_| std::thread::Builder::new().stack_size(16 << 20).spawn_scoped(scope, work).ok();
            let helpers = Vec::from_iter((1..self.learner.jobs).map_while(spawn));
            chore();
            let own = work();
            let others = helpers
                .into_iter()
                .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            Vec::from_iter(others).into_iter().chain([own]).collect::<Result<Vec<_>, _>>()
        })?
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
        played.sort_unstable_by_key(|&(game, _)| game);
        Ok(played.into_iter().map(|(_, examples)| examples).collect())
    }

    /// Adds a point to the learning curve, if the budget has passed another mark.
    pub fn extend_curve(&mut self) -> Result<(), LearnError> {
        let (marks, Training { games, curve, .. }) =
            (CURVE.iter().filter(|&&mark| mark <= self.done()).count(), &self.file.training);
        let since = games - curve.last().map_or(0, |point| point.games).min(*games);
        let has_passed_mark = marks > curve.len() || (curve.len() >= CURVE.len() && 4 * since >= *games);
        let is_due = self.done() >= 1.0 || (has_passed_mark && since >= GAMES_PER_POINT);
        if is_due
            && since > 0
            && let Some(score) = trial::quick_score(self, since)?
        {
            self.file.training.curve.push(CurvePoint { games: *games, score });
        }
        Ok(())
    }

    pub fn save(&self) -> Result<(), LearnError> {
        let Some(path) = &self.learner.out else { return Ok(()) };
        output::write(path, self.file.to_bytes()?).map_err(|cause| LearnError::in_file(path, cause))
    }
}
