//! One thread's state, and the steps that every kind of node shares.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::entry::SearchTable;
use super::ordering::{Ordering, Scored};
use crate::engines::table::Hash;
use crate::engines::watch::Watch;
use crate::engines::{Heuristic, StopHandle};
use crate::guides::Trace;
use crate::rules::{Board, MAX_HEURISTIC, MAX_PLY, Outcome, Player, Value, WIN};
use crate::value::LIKELY_WIN;
use crate::{ContractError, Rng};

/// What a thread keeps from one search to the next, so that searching allocates nothing.
#[derive(Clone, Debug)]
pub(super) struct Workspace<M> {
    pub ordering: Ordering,
    /// The moves of every node on the path, one list after another.
    pub stack: Vec<Scored<M>>,
    /// Where the game's hooks write their moves.
    pub listed: Vec<M>,
    /// The move that last refuted a position at each ply of the frontier.
    pub refutations: Vec<Option<M>>,
    /// The hashes of the children of the node that is looking ahead.
    pub hashes: Vec<(Option<Hash>, Player)>,
    /// Where the heuristic rates them.
    pub ratings: Vec<i16>,
    /// The best line from each ply of the path, last move first.
    pub lines: Vec<Vec<M>>,
}

impl<M: Copy> Workspace<M> {
    pub fn new<B: Board<Move = M>>() -> Self {
        Self {
            ordering: Ordering::new::<B>(),
            stack: Vec::new(),
            listed: Vec::new(),
            refutations: vec![None; MAX_PLY + 1],
            hashes: Vec::new(),
            ratings: Vec::new(),
            lines: vec![Vec::new(); MAX_PLY + 2],
        }
    }

    pub fn forget(&mut self) {
        self.ordering.clear();
        self.refutations.fill(None);
    }

    /// The best line at `ply` becomes `mv` and the line below it.
    pub fn extend_line(&mut self, ply: usize, mv: M) {
        self.lines.swap(ply, ply + 1);
        self.lines[ply].push(mv);
    }
}

/// What the threads of one search share.
pub(super) struct Shared<'a, B: Board> {
    pub table: Option<&'a SearchTable<B>>,
    pub age: u8,
    /// The memory that each thread may take for its proof-number search.
    pub graph_bytes: usize,
    pub is_selective: bool,
    pub done: StopHandle,
    pub nodes: AtomicU64,
    pub table_hits: AtomicU64,
}

pub(super) struct Worker<'a, B: Board, H> {
    pub board: B,
    pub heuristic: H,
    pub space: &'a mut Workspace<B::Move>,
    pub shared: &'a Shared<'a, B>,
    pub table: Option<&'a SearchTable<B>>,
    pub is_selective: bool,
    pub watch: Watch,
    pub nodes: u64,
    pub table_hits: u64,
    /// Counts the estimates made. A subtree that adds none is searched to the end of the game.
    pub estimates: u64,
    /// The depth of the current iteration.
    pub root_depth: i32,
    /// Once set, every value is meaningless and the search unwinds.
    pub is_halted: bool,
    pub fault: Option<ContractError>,
    published_nodes: u64,
}

impl<'a, B: Board, H: Heuristic<B>> Worker<'a, B, H> {
    pub fn new(
        board: B,
        mut heuristic: H,
        space: &'a mut Workspace<B::Move>,
        shared: &'a Shared<'a, B>,
        watch: Watch,
    ) -> Self {
        heuristic.reset(&board);
        space.stack.clear();
        Self {
            board,
            heuristic,
            space,
            shared,
            table: shared.table,
            is_selective: shared.is_selective,
            watch,
            nodes: 0,
            table_hits: 0,
            estimates: 0,
            root_depth: 0,
            is_halted: false,
            fault: None,
            published_nodes: 0,
        }
    }

    /// Plays `mv`, unless the search must end.
    #[inline(always)]
    #[must_use]
    pub fn enter(&mut self, mv: B::Move) -> bool {
        if self.watch.is_due(self.nodes) && self.must_halt() {
            return false;
        }
        self.nodes += 1;
        self.play(mv);
        true
    }

    #[inline(always)]
    pub fn play(&mut self, mv: B::Move) {
        self.heuristic.before_move(&self.board, mv);
        self.board.do_move(mv);
    }

    #[inline(always)]
    pub fn leave(&mut self, mv: B::Move) {
        self.board.undo_move(mv);
        self.heuristic.after_undo(&self.board, mv);
    }

    #[cold]
    fn must_halt(&mut self) -> bool {
        self.publish();
        self.is_halted |= self.watch.has_expired(self.nodes) || self.shared.done.is_stopped();
        self.is_halted
    }

    /// Does `work`, which is halted after `nodes` nodes without ending the search. Returns whether it
    /// finished.
    pub fn within(&mut self, nodes: u64, work: impl FnOnce(&mut Self)) -> bool {
        let inner = self.watch.until(self.nodes.saturating_add(nodes));
        let outer = std::mem::replace(&mut self.watch, inner);
        work(self);
        self.watch = outer;
        let has_finished = !std::mem::replace(&mut self.is_halted, self.fault.is_some());
        if !has_finished {
            self.must_halt();
        }
        has_finished
    }

    /// Adds this thread's new counts to the search's.
    pub fn publish(&mut self) {
        self.shared.nodes.fetch_add(self.nodes - self.published_nodes, Relaxed);
        self.shared.table_hits.fetch_add(std::mem::take(&mut self.table_hits), Relaxed);
        self.published_nodes = self.nodes;
    }

    #[cold]
    pub fn fail(&mut self, fault: ContractError) -> Value {
        self.fault.get_or_insert(fault);
        self.is_halted = true;
        0
    }

    /// The heuristic's value for `player`.
    #[inline(always)]
    pub fn estimate(&mut self, player: Player) -> Value {
        self.estimates += 1;
        player.sign() * self.heuristic.value(&self.board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC)
    }

    /// The value of this finished position for `player`.
    #[inline(always)]
    pub fn result(&self, player: Player, ply: usize) -> Value {
        let win = if self.board.is_result_certain() { win_at(ply) } else { MAX_HEURISTIC };
        // Estimating the winner, as of Go, can take longer than the whole search may.
        if !self.board.is_result_certain()
            && self.is_selective
            && let Some(outcome) = self.board.playout(&mut Rng::with_seed(0), &mut Trace::default())
        {
            return match outcome {
                Outcome::Win(winner) => winner.sign() * player.sign() * win,
                Outcome::Draw => 0,
            };
        }
        self.board.winner().map_or(0, |winner| if winner == player { win } else { -win })
    }
}

/// The value of a win `ply` plies from the root.
#[inline(always)]
pub(super) fn win_at(ply: usize) -> Value {
    (WIN - ply as Value).max(LIKELY_WIN + 1)
}
