//! One call of the solver: the tests that close in on a score, within one budget.

use std::sync::OnceLock;
use std::time::Duration;

use super::entry::{Bounds, Entries, ScoreTable};
use super::expansion::{static_bounds, table_key};
use super::order::Costs;
use super::prover::{Prover, Workspace};
use super::request::{Progress, SolverConfig};
use super::team::{Interrupt, PublicPath, Team};
use crate::engines::engine::Statistics;
use crate::engines::limits::StopHandle;
use crate::engines::threads;
use crate::engines::watch::Watch;
use crate::guides::SolverGuide;
use crate::rules::{Board, Value};
use crate::{ContractError, EngineError, dispatch};

/// A test this small is over before threads would pay.
const SOLO_NODES: u64 = 5_000;
const GRACE: Duration = Duration::from_millis(3);

pub(super) struct Run<'a, B: Board, G> {
    pub guide: &'a G,
    pub table: &'a ScoreTable<B>,
    pub workspaces: &'a mut [Workspace<B>],
    pub config: SolverConfig,
    pub watch: Watch,
    pub statistics: Statistics,
}

impl<B: Board + Send, G: SolverGuide<B>> Run<'_, B, G> {
    pub fn statistics(&self) -> Statistics {
        Statistics { elapsed: self.watch.elapsed(), ..self.statistics }
    }

    pub fn has_expired(&mut self) -> bool {
        self.watch.has_expired(self.statistics.nodes)
    }

    /// Whether the deadline has passed by so little that the table may still be read for an answer.
    pub fn has_time_to_answer(&self) -> bool {
        !self.watch.is_overdue(GRACE)
    }

    /// What the game and the table say of the score for the side to move.
    pub fn known_bounds(&self, board: &B) -> Result<Bounds, EngineError> {
        let bounds = static_bounds(board, board.next_player())?;
        match table_key(board).filter(|_| !board.is_end_position()) {
            Some(key) if !ScoreTable::<B>::fits(key) => Err(ContractError::KeyTooWide.into()),
            Some(key) => Ok(bounds.and(Entries::<B>::unpack(self.table.get(ScoreTable::<B>::hash(key))))),
            None => Ok(bounds),
        }
    }

    /// Narrows the bounds on the score until they meet or the budget ends.
    pub fn narrow(&mut self, board: &B, mut progress: impl FnMut(&Progress)) -> Result<Bounds, EngineError> {
        let mut bounds = self.known_bounds(board)?;
        while let Some(narrower) = self.narrow_once(board, bounds)? {
            bounds = narrower;
            progress(&Progress { lower: bounds.lower, upper: bounds.upper, nodes: self.statistics.nodes });
        }
        Ok(bounds)
    }

    /// The bounds after one more test, unless they have met or the budget ends.
    pub fn narrow_once(&mut self, board: &B, bounds: Bounds) -> Result<Option<Bounds>, EngineError> {
        if bounds.lower >= bounds.upper {
            return Ok(None);
        }
        let (target, nodes) = (next_target(bounds, B::MAX_SCORE), self.statistics.nodes);
        let Some(verdict) = self.test(board, target, u64::MAX)? else { return Ok(None) };
        let bounds = bounds.after(target, verdict.clamp(bounds.lower, bounds.upper));
        if let Some(key) = table_key(board) {
            let payload = Entries::<B>::pack(bounds, self.statistics.nodes - nodes);
            self.table.put(ScoreTable::<B>::hash(key), payload, Entries::<B>::worth);
        }
        Ok(Some(bounds))
    }

    /// The verdict on `target` in an unfinished position, unless `nodes` or the budget end first.
    pub fn test(&mut self, board: &B, target: Value, nodes: u64) -> Result<Option<Value>, EngineError> {
        if self.config.threads == 1 || nodes <= SOLO_NODES {
            return self.test_on(1, board, target, nodes);
        }
        match self.test_on(1, board, target, SOLO_NODES)? {
            None => self.test_on(self.config.threads, board, target, nodes),
            verdict => Ok(verdict),
        }
    }

    fn test_on(
        &mut self,
        count: usize,
        board: &B,
        target: Value,
        nodes: u64,
    ) -> Result<Option<Value>, EngineError> {
        let watch = self.watch.for_part(self.statistics.nodes, nodes).shared_by(count);
        let (guide, table, cpu) = (self.guide, self.table, self.config.cpu);
        let work = |board, space: &mut Workspace<B>, team: Option<Team<'_>>| {
            let (stack, cache, watch) = (std::mem::take(&mut space.stack), &space.cache, watch.clone());
            let mut prover = Prover {
                board,
                guide: guide.clone(),
                order: &mut space.order,
                table,
                stack,
                cache,
                watch,
                nodes: 0,
                table_hits: 0,
                interrupt: None,
                team,
                costs: Costs::new(),
            };
            let verdict = dispatch!(cpu, isa => prover.test(isa, 0, target));
            space.stack = prover.stack;
            let answer = match prover.interrupt {
                None => Some(Ok(verdict)),
                Some(Interrupt::Fault(error)) => Some(Err(error)),
                Some(Interrupt::Halt | Interrupt::Settled { .. }) => None,
            };
            Share { answer, nodes: prover.nodes, table_hits: prover.table_hits }
        };
        if count == 1 {
            let share = work(board.clone(), &mut self.workspaces[0], None);
            return self.collect([share]);
        }

        let done = StopHandle::new();
        let paths: Vec<PublicPath> = (0..count).map(|_| PublicPath::default()).collect();
        let shares: Vec<OnceLock<Share>> = (0..count).map(|_| OnceLock::new()).collect();
        let mut members =
            self.workspaces.iter_mut().zip(&shares).enumerate().map(|(index, (space, share))| {
                let (board, team, work, done) =
                    (board.clone(), Team::new(&paths, index, &done), &work, &done);
                Box::new(move || {
                    share.get_or_init(|| work(board, space, Some(team)));
                    done.stop();
                }) as Box<dyn FnOnce() + Send>
            });
        let mut lead = members.next();
        threads::with_helpers(members.collect(), &done, &mut || {
            lead.take().into_iter().for_each(|lead| lead())
        })?;
        drop(lead);
        self.collect(shares.into_iter().filter_map(OnceLock::into_inner))
    }

    fn collect(&mut self, shares: impl IntoIterator<Item = Share>) -> Result<Option<Value>, EngineError> {
        let mut answer = None;
        for share in shares {
            self.statistics.nodes += share.nodes;
            self.statistics.table_hits += share.table_hits;
            answer = answer.or(share.answer);
        }
        answer.transpose()
    }
}

/// What one thread brings back from a test.
struct Share {
    answer: Option<Result<Value, EngineError>>,
    nodes: u64,
    table_hits: u64,
}

/// The next target to test, above `bounds.lower` and at most `bounds.upper`.
///
/// Tests far from a draw are cheap, as few moves can still matter, and they catch quick wins. So the outer
/// halves of the scores are bisected from the outside first. Of the rest, those near a draw are the likeliest.
fn next_target(Bounds { lower, upper }: Bounds, max_score: Value) -> Value {
    /// Over more scores than this, the steps outwards from a draw grow.
    const MAX_STEPS: Value = 9;
    let (middle, inner) = (lower + (upper - lower) / 2, MAX_STEPS.max(max_score / 2));
    if upper > inner || lower < -inner {
        let outer = if middle <= 0 { middle.min(lower / 2) } else { middle.max(upper / 2) };
        return outer.min(upper - 1) + 1;
    }
    let leap = if upper - lower > MAX_STEPS { lower.abs().min(upper.abs()) / 2 } else { 0 };
    match (lower, upper) {
        (0.., _) => (lower + leap).min(middle) + 1,
        (_, ..=0) => (upper - leap).max(middle + 1),
        _ => 1,
    }
}
