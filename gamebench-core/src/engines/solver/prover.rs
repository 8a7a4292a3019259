//! One thread's depth-first test of whether a score reaches a target.
//!
//! A test returns a verdict: a lower bound if it is at least the target, and else an upper bound.
//! Each position looks up and stores its children, so their cache misses overlap, and one that is
//! known to be good enough is found before any is searched.

use super::entry::{Bounds, Entries, NO_MOVE, ScoreTable};
use super::expansion::by_playing;
use super::order::{Costs, Estimate};
use super::team::{Interrupt, Step, Team};
use crate::cpu::Isa;
use crate::engines::ranking::best_place;
use crate::engines::table::{Cache, Hash};
use crate::engines::watch::Watch;
use crate::guides::{Candidate, SolverGuide};
use crate::rules::{Board, MAX_PLY, Value};
use crate::{ContractError, EngineError};

/// A move whose worth is still open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Child<M> {
    hash: Hash,
    order: i32,
    /// What the table knew, for the player who moves.
    known: Bounds,
    mv: M,
    has_key: bool,
    keeps_turn: bool,
}

/// What a thread keeps from one test to the next.
pub(super) struct Workspace<B: Board> {
    /// The children of every position on the path, one list after another.
    pub stack: Vec<Child<B::Move>>,
    /// The children of nearly solved positions, which recur soon or never.
    pub cache: Cache<Entries<B>>,
    pub order: Option<Estimate<B>>,
}

pub(super) struct Prover<'a, B: Board, G> {
    pub board: B,
    pub guide: G,
    pub order: &'a mut Option<Estimate<B>>,
    pub table: &'a ScoreTable<B>,
    pub stack: Vec<Child<B::Move>>,
    pub cache: &'a Cache<Entries<B>>,
    pub watch: Watch,
    pub nodes: u64,
    pub table_hits: u64,
    pub interrupt: Option<Interrupt>,
    pub team: Option<Team<'a>>,
    /// Kept only with a team or an order.
    pub costs: Costs,
}

impl<B: Board, G: SolverGuide<B>> Prover<'_, B, G> {
    /// The verdict on `target` for the side to move in this unfinished position.
    pub fn test(&mut self, isa: impl Isa, ply: usize, target: Value) -> Value {
        isa.run(
            #[inline(always)]
            move || {
                let start = self.stack.len();
                let verdict = self.test_inlined(isa, ply, target, start);
                self.stack.truncate(start);
                verdict
            },
        )
    }

    #[inline(always)]
    fn test_inlined(&mut self, isa: impl Isa, ply: usize, target: Value, start: usize) -> Value {
        if (self.watch.is_due(self.nodes) || ply >= MAX_PLY) && self.is_interrupted(ply) {
            return 0;
        }
        self.nodes += 1;
        let is_near = self.guide.is_nearly_solved(&self.board, target);
        let (mut best, is_guided) = self.expand(target, is_near);
        if best >= target {
            return best;
        }
        if best == NO_MOVE && self.stack.len() == start {
            return self.fail(ContractError::NoMoves.into());
        }

        let children = &mut self.stack[start..];
        let (mut open, mut lower) = (0, NO_MOVE);
        for index in 0..children.len() {
            let mut child = children[index];
            let payload = if is_near { self.cache.get(child.hash) } else { self.table.get(child.hash) };
            let payload = std::hint::select_unpredictable(child.has_key, payload, 0);
            child.known = Entries::<B>::unpack(payload).seen_by(child.keeps_turn);
            let is_open = child.known.upper >= target;
            lower = lower.max(child.known.lower);
            best = best.max(std::hint::select_unpredictable(is_open, NO_MOVE, child.known.upper));
            children[open] = child;
            open += usize::from(is_open);
        }
        if lower >= target {
            self.table_hits += 1;
            return lower;
        }
        let refuted = self.stack.len() - start - open;
        self.stack.truncate(start + open);
        if self.order.is_some() && is_guided && open > 1 && !is_near && self.costs.deserve_order(ply) {
            self.add_estimates(start);
        }

        for index in 0..open {
            let child = self.next_child(start + index, ply, refuted + index > 0 && !is_near);
            let verdict = self.test_child(isa, ply, target, child, is_near);
            if verdict >= target || self.interrupt.is_some() {
                return verdict;
            }
            best = best.max(verdict);
        }
        best
    }

    /// Adds the heuristic's values to the order that the guide gave the moves from `start`.
    #[inline(never)]
    fn add_estimates(&mut self, start: usize) {
        let (Some(estimate), sign) = (self.order.as_mut(), self.board.next_player().sign()) else { return };
        for child in &mut self.stack[start..] {
            self.board.do_move(child.mv);
            child.order = child.order.saturating_add(sign * estimate(&self.board));
            self.board.undo_move(child.mv);
        }
        self.watch.charge(self.stack.len() - start);
    }

    /// Puts the open moves on the stack. Returns the verdict of the others, and whether the guide did it all.
    #[inline(always)]
    fn expand(&mut self, target: Value, is_near: bool) -> (Value, bool) {
        let (table, stack, mut do_keys_fit) = (self.table, &mut self.stack, true);
        // An attribute may stand on a closure only where that is an argument.
        let mut add = std::convert::identity(
            #[inline(always)]
            |Candidate { mv, key, keeps_turn, order }| {
                do_keys_fit &= key.is_none_or(ScoreTable::<B>::fits);
                let hash = ScoreTable::<B>::hash(key.unwrap_or(0));
                if !is_near {
                    table.prefetch(hash);
                }
                stack.push(Child {
                    hash,
                    order,
                    known: Bounds::exactly(0),
                    mv,
                    has_key: key.is_some(),
                    keeps_turn,
                });
            },
        );
        let guided = self.guide.solver_moves(&self.board, target, &mut add);
        let verdict = match guided {
            Some(verdict) => Ok(verdict.max(NO_MOVE)),
            None => by_playing(&self.guide, self.order, &mut self.board, target, &mut self.watch, &mut add),
        };
        let verdict = match verdict {
            Ok(verdict) if do_keys_fit => verdict,
            Ok(_) => self.fail(ContractError::KeyTooWide.into()),
            Err(error) => self.fail(error),
        };
        (verdict, guided.is_some())
    }

    /// Takes the most promising child from `next` on. Once a child has failed, all will
    /// probably need a search, so one that another thread is busy with is left for last.
    #[inline(always)]
    fn next_child(&mut self, next: usize, ply: usize, may_defer: bool) -> Child<B::Move> {
        let rest = &mut self.stack[next..];
        if let (Some(team), true) = (&self.team, may_defer) {
            team.find_busy(ply, &self.costs, |busy| {
                rest.iter_mut()
                    .filter(|child| child.hash.mixed == busy)
                    .for_each(|child| child.order = i32::MIN);
            });
        }
        let best = best_place(rest, |child| child.order);
        let child = rest[best];
        rest[best] = rest[0];
        child
    }

    #[inline(always)]
    fn test_child(
        &mut self,
        isa: impl Isa,
        ply: usize,
        target: Value,
        child: Child<B::Move>,
        is_near: bool,
    ) -> Value {
        if let Some(team) = &mut self.team {
            let step = Step {
                hash: (child.has_key && !is_near).then_some(child.hash),
                target,
                keeps_turn: child.keeps_turn,
            };
            if let Some(verdict) = team.enter(ply, step, &self.costs, self.table) {
                return verdict;
            }
        }
        let nodes = self.nodes;
        self.board.do_move(child.mv);
        let (sign, child_target) = if child.keeps_turn { (1, target) } else { (-1, 1 - target) };
        let verdict = sign * self.test(isa, ply + 1, child_target);
        self.board.undo_move(child.mv);
        if self.interrupt.is_some() {
            return self.resume(ply);
        }
        if self.team.is_some() || self.order.is_some() {
            self.costs.record(ply, self.nodes - nodes);
        }
        if child.has_key {
            let bounds = child.known.after(target, verdict).seen_by(child.keeps_turn);
            let payload = Entries::<B>::pack(bounds, self.nodes - nodes);
            if is_near {
                self.cache.put(child.hash, payload);
            } else {
                self.table.put(child.hash, payload, Entries::<B>::worth);
            }
        }
        verdict
    }

    /// Ends the interrupt if it was for this ply.
    #[cold]
    fn resume(&mut self, ply: usize) -> Value {
        match self.interrupt {
            Some(Interrupt::Settled { ply: settled, verdict }) if settled == ply => {
                self.interrupt = None;
                verdict
            }
            _ => 0,
        }
    }

    #[cold]
    fn is_interrupted(&mut self, ply: usize) -> bool {
        if ply >= MAX_PLY {
            self.fail(EngineError::Endless);
        } else if self.watch.has_expired(self.nodes) {
            self.interrupt = Some(Interrupt::Halt);
        } else if let Some(team) = &self.team {
            self.interrupt = team.poll(ply, self.table);
        }
        self.interrupt.is_some()
    }

    /// Returns a verdict that reaches any target, so that the position is left at once.
    #[cold]
    fn fail(&mut self, error: EngineError) -> Value {
        self.interrupt = Some(Interrupt::Fault(error));
        Value::MAX
    }
}
