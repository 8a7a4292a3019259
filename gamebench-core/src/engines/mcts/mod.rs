//! Monte Carlo tree search with or without a heuristic, and best-first minimax on the same tree.

mod block;
mod estimates;
mod evaluator;
mod playout;
mod report;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{iter, ptr};

use evaluator::Evaluator;
pub(super) use playout::play_out;
pub use report::Decision;
use report::Minimax;
use worker::Worker;

use super::engine::{Analysis, Engine, Request, Statistics};
use super::game_guide::GameGuide;
use super::heuristic::{Heuristic, scale_of};
use super::limits::StopHandle;
use super::mixed::Mixed;
use super::watch::Watch;
use super::{table, threads};
use crate::cpu::{Cpu, Isa};
use crate::guides::{MctsGuide, MctsSettings, Natural};
use crate::rules::{Board, MAX_PLY, Position, Value};
use crate::{ContractError, EngineError, Rng, dispatch};

/// What one ply of a depth limit allows.
const PLAYOUTS_PER_PLY: u64 = 1000;
/// The game may use one of so many parts of the time to find its natural moves.
const PARTS_FOR_NATURAL_MOVES: u32 = 4;
/// A best-first search gives its table one of so many parts of the memory, up to what stays in a cache.
const PARTS_FOR_TABLE: usize = 16;
const MAX_TABLE_BYTES: usize = 4 << 20;
const FIRST_PROGRESS: Duration = Duration::from_millis(10);
const PROGRESS_PERIOD: Duration = Duration::from_millis(250);

/// Monte Carlo tree search: UCT with proven wins, losses and draws, and optionally RAVE.
///
/// - A node is a playout. A depth limit of `n` allows a tree `n` plies deep and `1000 * n` playouts.
/// - A value runs from -1000 to 1000 with the share of playouts won, unless the result is proven.
/// - It keeps its tree when the next [`Position`] continues the last one or a clone of it.
/// - When its memory is full, it gives up the least used branches and searches on.
///
/// It follows the game's [`MctsGuide`], and is plain UCT without one. It can also
/// [use a heuristic](Self::with_heuristic), or [only that](Self::best_first).
pub struct Mcts<B: Board, G = GameGuide> {
    guide: G,
    heuristic: Option<Mixed<B>>,
    /// Makes it a best-first search.
    decision: Option<Decision>,
    /// The heuristic's scale, once it has been measured in this game.
    scale: Option<Value>,
    /// `None` stands for the guide's.
    settings: Option<MctsSettings>,
    in_force: MctsSettings,
    seed: Option<u64>,
    cpu: Cpu,
    workers: Vec<Worker<B, G>>,
    /// Where the roots of the trees are.
    root: Option<Position<B>>,
    /// The playouts of the last search and of the slices that it has gone on from.
    playouts: u64,
    /// The source of the workers' seeds, once the game's first search has begun.
    rng: Option<Rng>,
}

impl<B: Board> Default for Mcts<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: Board> Mcts<B> {
    /// An engine with the game's own guide and settings.
    pub fn new() -> Self {
        Self::of(GameGuide, None, Cpu::best())
    }

    /// An engine with these settings. If they are out of range, it refuses to search.
    pub fn with_settings(settings: MctsSettings) -> Self {
        Self::of(GameGuide, Some(settings), Cpu::best())
    }
}

impl MctsSettings {
    /// These settings, if each is in its range.
    pub(crate) fn check(self) -> Result<Self, EngineError> {
        threads::check_count(self.threads)?;
        table::bytes_of(self.table_mb)?;
        let checks = [
            ((0.0..=100.0).contains(&self.exploration), "exploration must be from 0 to 100"),
            ((0.0..=1.0).contains(&self.minimax), "minimax must be from 0 to 1"),
            ((0.0..=1000.0).contains(&self.bias), "bias must be from 0 to 1000"),
            ((0.0..=100.0).contains(&self.puct), "puct must be from 0 to 100"),
            (self.cutoff.is_none_or(|plies| usize::from(plies) <= MAX_PLY), "cutoff must be from 0 to 1000"),
            ((0.0..=1.0).contains(&self.resign_below), "resign_below must be from 0 to 1"),
        ];
        let fault = checks.into_iter().find(|(holds, _)| !holds);
        fault.map_or(Ok(self), |(_, fault)| Err(EngineError::Unsupported(fault.into())))
    }
}

impl<B: Board, G: MctsGuide<B>> Mcts<B, G> {
    fn of(guide: G, settings: Option<MctsSettings>, cpu: Cpu) -> Self {
        let (in_force, seed, workers, root, playouts, rng) = Default::default();
        let (heuristic, decision, scale) = Default::default();
        Self {
            guide,
            heuristic,
            decision,
            scale,
            settings,
            in_force,
            seed,
            cpu,
            workers,
            root,
            playouts,
            rng,
        }
    }

    /// This engine with `guide` in place of the game's own.
    pub fn guided<Other: MctsGuide<B>>(self, guide: Other) -> Mcts<B, Other> {
        Mcts {
            heuristic: self.heuristic,
            decision: self.decision,
            ..Mcts::of(guide, self.settings, self.cpu)
        }
    }

    /// This engine with a heuristic, for cut-off playouts, implicit minimax backups, progressive bias or PUCT.
    /// Its [settings](Mcts::with_settings) say which, or else [`MctsSettings::for_heuristic`] does.
    ///
    /// ```
    /// use gamebench_core::guides::MctsSettings;
    /// use gamebench_core::{Board, Engine, Limits, Mcts};
    /// # use gamebench_core::testkit::Nim;
    ///
    /// let remainder = |nim: &Nim| nim.next_player().sign() * if nim.stones % 4 == 0 { -100 } else { 100 };
    /// let settings = MctsSettings { cutoff: Some(0), minimax: 0.4, ..MctsSettings::default() };
    /// let mut engine = Mcts::with_settings(settings).with_heuristic(remainder);
    /// assert_eq!(engine.search(&Nim::new(99), Limits::nodes(200))?.best_move(), Some(3));
    /// # Ok::<(), gamebench_core::EngineError>(())
    /// ```
    #[must_use]
    pub fn with_heuristic(self, heuristic: impl Heuristic<B> + 'static) -> Self {
        self.judging(Mixed::of(heuristic), None)
    }

    /// Makes this engine unbounded best-first minimax, which has no playouts. It extends the line that is best
    /// by the heuristic's minimax values, again and again, and leaves out what it has proven. Transpositions
    /// share their values.
    ///
    /// A node is a position that is valued, and a value is the heuristic's. Of the settings, only the memory
    /// counts.
    ///
    /// ```
    /// use gamebench_core::engines::Decision;
    /// use gamebench_core::{Board, Engine, Limits, Mcts};
    /// # use gamebench_core::testkit::Nim;
    ///
    /// let remainder = |nim: &Nim| nim.next_player().sign() * if nim.stones % 4 == 0 { -100 } else { 100 };
    /// let analysis = Mcts::new().best_first(remainder, Decision::Best).search(&Nim::new(99), Limits::nodes(50))?;
    /// assert_eq!((analysis.best_move(), analysis.value()), (Some(3), Some(100)));
    /// # Ok::<(), gamebench_core::EngineError>(())
    /// ```
    #[must_use]
    pub fn best_first(self, heuristic: impl Heuristic<B> + 'static, decision: Decision) -> Self {
        self.judging(Mixed::of(heuristic), Some(decision))
    }

    pub(crate) fn judging(self, heuristic: Mixed<B>, decision: Option<Decision>) -> Self {
        Self { heuristic: Some(heuristic), decision, ..Self::of(self.guide, self.settings, self.cpu) }
    }

    fn settings_for(&self, board: &B) -> MctsSettings {
        let settings = self.settings.unwrap_or_else(|| {
            let own = self.guide.mcts_settings(board);
            self.heuristic.as_ref().map_or(own, |heuristic| own.for_heuristic(heuristic.rates_moves()))
        });
        let best_first = MctsSettings {
            expand_after: 0,
            cutoff: Some(0),
            table_mb: settings.table_mb,
            ..Default::default()
        };
        if self.decision.is_some() { best_first } else { settings }
    }

    fn worker(&self, settings: MctsSettings) -> Result<Worker<B, G>, EngineError> {
        let bytes = table::bytes_of(settings.table_mb)? / settings.threads;
        let table_bytes = self.decision.map(|_| (bytes / PARTS_FOR_TABLE).min(MAX_TABLE_BYTES));
        let evaluator =
            self.heuristic.clone().map(|heuristic| Evaluator::new(heuristic, settings, table_bytes));
        let evaluator = evaluator.transpose()?.map(Box::new);
        Worker::new(self.guide.clone(), settings, bytes - table_bytes.unwrap_or(0), evaluator)
    }

    /// Gives every thread the heuristic, if there is one, and returns its scale.
    fn hand_out_heuristic(&mut self, start: &B, watch: &Watch) -> Option<Value> {
        let heuristic = self.heuristic.as_ref()?;
        let scale = scale_of(heuristic, start, &mut self.scale, watch);
        for (index, evaluator) in self.workers.iter_mut().flat_map(|worker| &mut worker.evaluator).enumerate()
        {
            (evaluator.heuristic, evaluator.scale) = (heuristic.clone(), scale as f32);
            (evaluator.watch, evaluator.is_helper, evaluator.evaluations) =
                (Some(watch.clone()), index > 0, 0);
        }
        Some(scale)
    }

    /// Uses this instruction set in place of the fastest.
    #[must_use]
    pub fn on_cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Gives every thread a tree whose root is `position`.
    fn prepare(&mut self, position: &Position<B>) -> Result<(), EngineError> {
        let mut last = self.root.take();
        let settings = self.settings_for(position.board()).check()?;
        if self.workers.is_empty() || settings != self.in_force {
            self.workers.clear();
            self.workers = (0..settings.threads).map(|_| self.worker(settings)).collect::<Result<_, _>>()?;
            (self.in_force, last) = (settings, None);
        }
        // The very same start, not an equal key: a key may collide or leave out the history.
        let moves_since = last
            .filter(|last| ptr::eq(last.start(), position.start()))
            .filter(|_| !position.board().history().is_some_and(|history| history.is_near_repetition()))
            .and_then(|last| position.moves().strip_prefix(last.moves()));
        if moves_since.is_none_or(|moves| !moves.is_empty()) {
            self.playouts = 0;
        }
        let rng = self.rng.get_or_insert_with(|| Rng::with_seed(self.seed.unwrap_or(settings.seed)));
        for worker in &mut self.workers {
            worker.rng = rng.fork();
            if self.playouts == 0 {
                worker.tree.head_starts.clear();
            }
            match moves_since {
                Some(moves) => moves.iter().for_each(|&mv| worker.tree.advance(mv)),
                None => {
                    worker.tree.clear();
                    worker.evaluator.iter_mut().for_each(|evaluator| evaluator.forget());
                }
            }
        }
        Ok(())
    }
}

impl<B: Board + Send + Sync, G: MctsGuide<B>> Engine<B> for Mcts<B, G> {
    fn new_game(&mut self, seed: u64) {
        (self.seed, self.root, self.rng, self.scale) = (Some(seed), None, None, None);
        self.heuristic.iter_mut().for_each(|heuristic| heuristic.reseed(seed));
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        self.playouts = 0;
        self.think_on(position, request)
    }

    fn think_on(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let Request { limits, lines, stop, mut progress } = request;
        let board = position.board();
        super::engine::require_choice(position.board())?;
        let watch = Watch::start(&limits, board.next_player(), stop.as_ref());
        self.prepare(position)?;
        let by_depth = limits.depth.map_or(u64::MAX, |depth| u64::from(depth) * PLAYOUTS_PER_PLY);
        let watch = watch.until(by_depth.saturating_sub(self.playouts));
        let settings = self.in_force;
        let scale = self.hand_out_heuristic(position.start(), &watch);
        let minimax = self.decision.zip(scale).map(|(decision, scale)| Minimax { decision, scale });
        let natural = match minimax {
            Some(_) => Natural::Prefer(Vec::new()),
            None => self.guide.natural_moves(board, &|| watch.is_early(PARTS_FOR_NATURAL_MOVES)),
        };
        let job = Job {
            board,
            natural: natural.moves(),
            cpu: self.cpu,
            watch: watch.shared_by(settings.threads),
            max_depth: limits.depth.map_or(MAX_PLY, |depth| MAX_PLY.min(depth as usize)),
            playouts: AtomicU64::new(0),
            done: StopHandle::new(),
        };
        let statistics = || Statistics {
            nodes: job.playouts.load(Relaxed),
            elapsed: watch.elapsed(),
            ..Statistics::default()
        };
        let mut next_report = FIRST_PROGRESS;
        job.run_all(&mut self.workers, &mut |worker| {
            if let Some(progress) = &mut progress
                && watch.elapsed() >= next_report
            {
                next_report = watch.elapsed() + next_report.min(PROGRESS_PERIOD);
                let trees = iter::once(&worker.tree);
                report::analysis(trees, (&settings, minimax), &natural, (lines, job.max_depth), statistics())
                    .inspect(progress);
            }
        })?;
        (self.root, self.playouts) = (Some(position.clone()), self.playouts + job.playouts.load(Relaxed));
        let trees = self.workers.iter().map(|worker| &worker.tree);
        Ok(report::analysis(trees, (&settings, minimax), &natural, (lines, job.max_depth), statistics())
            .ok_or(ContractError::NoMoves)?)
    }
}

/// What the threads of one search share.
struct Job<'a, B: Board> {
    board: &'a B,
    natural: &'a [B::Move],
    cpu: Cpu,
    watch: Watch,
    max_depth: usize,
    playouts: AtomicU64,
    /// Set by a thread that has solved the position or failed, and when the first ends.
    done: StopHandle,
}

type Poll<'a, B, G> = &'a mut dyn FnMut(&Worker<B, G>);

impl<B: Board + Send + Sync> Job<'_, B> {
    /// The first worker runs on the caller's thread, and calls `poll` now and then.
    fn run_all<G: MctsGuide<B>>(
        &self,
        workers: &mut [Worker<B, G>],
        poll: Poll<'_, B, G>,
    ) -> Result<(), EngineError> {
        let [first, helpers @ ..] = workers else { return Ok(()) };
        let (mut own, mut results) = (Ok(()), vec![Ok(()); helpers.len()]);
        let helpers = helpers.iter_mut().zip(&mut results);
        let helpers =
            helpers.map(|(worker, result)| Box::new(move || *result = self.run(worker, &mut |_| ())) as _);
        threads::with_helpers(helpers.collect(), &self.done, &mut || own = self.run(first, poll))?;
        own?;
        results.into_iter().collect()
    }

    fn run<G: MctsGuide<B>>(
        &self,
        worker: &mut Worker<B, G>,
        poll: Poll<'_, B, G>,
    ) -> Result<(), EngineError> {
        let result = self.search(worker, poll);
        if worker.is_solved || result.is_err() {
            self.done.stop();
        }
        result
    }

    fn search<G: MctsGuide<B>>(
        &self,
        worker: &mut Worker<B, G>,
        poll: Poll<'_, B, G>,
    ) -> Result<(), EngineError> {
        let mut board = self.board.clone();
        worker.begin(&mut board, self.max_depth, self.natural)?;
        let (mut watch, mut playouts) = (self.watch.due_every(MAX_UNWATCHED_PLAYOUTS), 0);
        while !worker.is_solved && !self.done.is_stopped() && !watch.has_expired(playouts) {
            let before = playouts;
            if worker.evaluator.is_some() {
                while !watch.is_due(playouts) && !worker.is_solved {
                    playouts += worker.simulate_with_heuristic(&mut board)?;
                }
            } else {
                playouts = dispatch!(self.cpu, isa => simulate_until_due(isa, worker, &mut board, &watch, playouts))?;
            }
            self.playouts.fetch_add(playouts - before, Relaxed);
            poll(worker);
        }
        Ok(worker.finish_playouts()?)
    }
}

/// A run of quick playouts says little about the next, which may be a thousand times as long.
const MAX_UNWATCHED_PLAYOUTS: u64 = 32;

fn simulate_until_due<B: Board, G: MctsGuide<B>>(
    isa: impl Isa,
    worker: &mut Worker<B, G>,
    board: &mut B,
    watch: &Watch,
    mut playouts: u64,
) -> Result<u64, ContractError> {
    isa.run(
        #[inline(always)]
        || {
            while !watch.is_due(playouts) && !worker.is_solved {
                worker.simulate(isa.simd(), board)?;
                playouts += 1;
            }
            Ok(playouts)
        },
    )
}
