//! Monte Carlo tree search, for games without a good heuristic.

mod block;
mod playout;
mod report;
#[cfg(test)]
mod tests;
mod tree;
mod worker;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{iter, ptr};

pub(super) use playout::play_out;
use worker::Worker;

use super::engine::{Analysis, Engine, Request, Statistics};
use super::game_guide::GameGuide;
use super::limits::{Limits, StopHandle};
use super::watch::Watch;
use super::{table, threads};
use crate::cpu::{Cpu, Isa};
use crate::guides::{MctsGuide, MctsSettings};
use crate::rules::{Board, MAX_PLY, Position};
use crate::{ContractError, EngineError, Rng, dispatch};

/// What one ply of a depth limit allows.
const PLAYOUTS_PER_PLY: u64 = 1000;
/// The game may use one of so many parts of the time to find its natural moves.
const PARTS_FOR_NATURAL_MOVES: u32 = 4;
const FIRST_PROGRESS: Duration = Duration::from_millis(10);
const PROGRESS_PERIOD: Duration = Duration::from_millis(250);

/// Monte Carlo tree search: UCT with proven wins, losses and draws, and optionally RAVE.
///
/// - A node is a playout. A depth limit of `n` allows a tree `n` plies deep and `1000 * n` playouts.
/// - A value runs from -1000 to 1000 with the share of playouts won, unless the result is proven.
/// - It keeps its tree when the next [`Position`] continues the last one or a clone of it.
/// - When its memory is full, it gives up the least used branches and searches on.
///
/// It follows the game's [`MctsGuide`], and is plain UCT without one.
pub struct Mcts<B: Board, G = GameGuide> {
    guide: G,
    /// `None` stands for the guide's.
    settings: Option<MctsSettings>,
    in_force: MctsSettings,
    seed: Option<u64>,
    cpu: Cpu,
    workers: Vec<Worker<B, G>>,
    /// Where the roots of the trees are.
    root: Option<Position<B>>,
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
            ((0.0..=1.0).contains(&self.resign_below), "resign_below must be from 0 to 1"),
        ];
        let fault = checks.into_iter().find(|(holds, _)| !holds);
        fault.map_or(Ok(self), |(_, fault)| Err(EngineError::Unsupported(fault.into())))
    }
}

impl<B: Board, G: MctsGuide<B>> Mcts<B, G> {
    fn of(guide: G, settings: Option<MctsSettings>, cpu: Cpu) -> Self {
        let (in_force, seed, workers, root, rng) = Default::default();
        Self { guide, settings, in_force, seed, cpu, workers, root, rng }
    }

    /// This engine with `guide` in place of the game's own.
    pub fn guided<Other: MctsGuide<B>>(self, guide: Other) -> Mcts<B, Other> {
        Mcts::of(guide, self.settings, self.cpu)
    }

    /// Uses this instruction set in place of the fastest.
    #[must_use]
    pub fn on_cpu(self, cpu: Cpu) -> Self {
        Self { cpu, ..self }
    }

    /// Gives every thread a tree whose root is `position`.
    fn prepare(&mut self, position: &Position<B>) -> Result<(), EngineError> {
        let mut last = self.root.take();
        let settings = self.settings.unwrap_or_else(|| self.guide.mcts_settings(position.board())).check()?;
        if self.workers.is_empty() || settings != self.in_force {
            self.workers.clear();
            self.workers = (0..settings.threads)
                .map(|_| Worker::new(self.guide.clone(), settings))
                .collect::<Result<_, _>>()?;
            (self.in_force, last) = (settings, None);
        }
        // The very same start, not an equal key: a key may collide or leave out the history.
        let moves_since = last
            .filter(|last| ptr::eq(last.start(), position.start()))
            .filter(|_| !position.board().history().is_some_and(|history| history.is_near_repetition()))
            .and_then(|last| position.moves().strip_prefix(last.moves()));
        let rng = self.rng.get_or_insert_with(|| Rng::with_seed(self.seed.unwrap_or(settings.seed)));
        for worker in &mut self.workers {
            worker.rng = rng.fork();
            match moves_since {
                Some(moves) => moves.iter().for_each(|&mv| worker.tree.advance(mv)),
                None => worker.tree.clear(),
            }
        }
        Ok(())
    }
}

impl<B: Board + Send + Sync, G: MctsGuide<B>> Engine<B> for Mcts<B, G> {
    fn new_game(&mut self, seed: u64) {
        (self.seed, self.root, self.rng) = (Some(seed), None, None);
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let Request { limits, lines, stop, mut progress } = request;
        let board = position.board();
        super::engine::require_choice(position.board())?;
        let depth_nodes = limits.depth.map(|depth| u64::from(depth) * PLAYOUTS_PER_PLY);
        let limits = Limits { nodes: limits.nodes.into_iter().chain(depth_nodes).min(), ..limits };
        let watch = Watch::start(&limits, board.next_player(), stop.as_ref());
        self.prepare(position)?;
        let settings = self.in_force;
        let natural = self.guide.natural_moves(board, &|| watch.is_early(PARTS_FOR_NATURAL_MOVES));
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
                report::analysis(trees, &settings, &natural, (lines, job.max_depth), statistics())
                    .inspect(progress);
            }
        })?;
        self.root = Some(position.clone());
        let trees = self.workers.iter().map(|worker| &worker.tree);
        Ok(report::analysis(trees, &settings, &natural, (lines, job.max_depth), statistics())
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
            playouts =
                dispatch!(self.cpu, isa => simulate_until_due(isa, worker, &mut board, &watch, playouts))?;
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
