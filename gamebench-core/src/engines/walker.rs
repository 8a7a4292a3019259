//! One thread's walk through the game tree: its board, its heuristic and its budget.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::engine::Statistics;
use super::game_guide::search_moves;
use super::heuristic::Heuristic;
use super::limits::StopHandle;
use super::watch::Watch;
use crate::guides::{Forcing, Omitted, Order, SearchGuide};
use crate::rules::{Board, MAX_HEURISTIC, Outcome, Player, Tactics, Value};
use crate::value::win_at;
use crate::{ContractError, Rng};

/// What the threads of one search have done together.
#[derive(Default)]
pub(super) struct Totals {
    pub done: StopHandle,
    nodes: AtomicU64,
    table_hits: AtomicU64,
}

pub(super) struct Walker<'a, B, H, G> {
    board: B,
    heuristic: H,
    guide: G,
    is_selective: bool,
    totals: &'a Totals,
    watch: Watch,
    nodes: u64,
    published_nodes: u64,
    table_hits: u64,
    estimates: u64,
    is_halted: bool,
    fault: Option<ContractError>,
}

impl<'a, B: Board, H: Heuristic<B>, G: SearchGuide<B>> Walker<'a, B, H, G> {
    pub fn new(
        board: B,
        mut heuristic: H,
        guide: G,
        is_selective: bool,
        totals: &'a Totals,
        watch: Watch,
    ) -> Self {
        heuristic.reset(&board);
        let (nodes, published_nodes, table_hits, estimates, is_halted, fault) = Default::default();
        Self {
            board,
            heuristic,
            guide,
            is_selective,
            totals,
            watch,
            nodes,
            published_nodes,
            table_hits,
            estimates,
            is_halted,
            fault,
        }
    }

    #[inline(always)]
    pub fn board(&self) -> &B {
        &self.board
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts the estimates made. A subtree that adds none is searched to the end of the game.
    #[inline(always)]
    pub fn estimates(&self) -> u64 {
        self.estimates
    }

    /// Once it is, every value is meaningless and the search unwinds.
    #[inline(always)]
    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// If not, the value at each depth is that of plain minimax.
    #[inline(always)]
    pub fn is_selective(&self) -> bool {
        self.is_selective
    }

    #[inline(always)]
    pub fn has_threats(&self) -> bool {
        self.guide.has_threats()
    }

    /// Whether the heuristic's move ratings steer the search.
    #[inline(always)]
    pub fn has_policy(&self) -> bool {
        self.heuristic.rates_moves() && self.is_selective
    }

    /// Plays `mv` as a node, unless the search must end.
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
        self.statistics();
        self.is_halted |= self.watch.has_expired(self.nodes) || self.totals.done.is_stopped();
        self.is_halted
    }

    /// Halts after `nodes` more, until [`end_part`](Self::end_part) gets what this returns.
    pub fn begin_part(&mut self, nodes: u64) -> Watch {
        let inner = self.watch.until(self.nodes.saturating_add(nodes));
        std::mem::replace(&mut self.watch, inner)
    }

    /// Returns whether the part finished. The search goes on in any case, within its own limits.
    pub fn end_part(&mut self, outer: Watch) -> bool {
        self.watch = outer;
        let has_finished = !std::mem::replace(&mut self.is_halted, self.fault.is_some());
        if !has_finished {
            self.must_halt();
        }
        has_finished
    }

    /// Adds this thread's new counts to the search's, and returns those.
    pub fn statistics(&mut self) -> Statistics {
        let add = |total: &AtomicU64, more| total.fetch_add(more, Relaxed) + more;
        let new_nodes = self.nodes - std::mem::replace(&mut self.published_nodes, self.nodes);
        Statistics {
            depth: 0,
            nodes: add(&self.totals.nodes, new_nodes),
            table_hits: add(&self.totals.table_hits, std::mem::take(&mut self.table_hits)),
            elapsed: self.watch.elapsed(),
        }
    }

    #[cold]
    pub fn fail(&mut self, fault: ContractError) -> Value {
        self.fault.get_or_insert(fault);
        self.is_halted = true;
        0
    }

    pub fn fault(&self) -> Option<ContractError> {
        self.fault
    }

    /// Something has gone unsearched, so the values above it are no exact results.
    #[inline(always)]
    pub fn note_estimate(&mut self) {
        self.estimates += 1;
    }

    #[inline(always)]
    pub fn note_table_hit(&mut self, is_complete: bool) {
        self.table_hits += 1;
        self.estimates += u64::from(!is_complete);
    }

    /// The heuristic's value for `player`, where it only guides the search.
    #[inline(always)]
    pub fn static_value(&mut self, player: Player) -> Value {
        player.sign() * self.heuristic.value(&self.board).clamp(-MAX_HEURISTIC, MAX_HEURISTIC)
    }

    /// The heuristic's value for `player`, where it stands in for a search.
    #[inline(always)]
    pub fn estimate(&mut self, player: Player) -> Value {
        self.estimates += 1;
        self.static_value(player)
    }

    /// The value of this finished position for `player`.
    #[inline(always)]
    pub fn result(&self, player: Player, ply: usize) -> Value {
        let is_certain = self.board.is_result_certain();
        let guess = match !is_certain && self.is_selective {
            true => self.guide.estimate_result(&self.board, &mut Rng::with_seed(0)),
            false => None,
        };
        match guess.unwrap_or_else(
            #[inline(always)]
            || self.board.winner().into(),
        ) {
            Outcome::Win(winner) => {
                winner.sign() * player.sign() * if is_certain { win_at(ply) } else { MAX_HEURISTIC }
            }
            Outcome::Draw => 0,
        }
    }

    #[inline(always)]
    pub fn tactics(&self) -> Tactics {
        self.board.tactics()
    }

    #[inline(always)]
    pub fn search_moves(&self, order: Order, moves: &mut Vec<B::Move>) -> Omitted {
        search_moves(&self.guide, &self.board, order, moves)
    }

    #[inline(always)]
    pub fn forcing_moves(&self, kind: Forcing<B::Move>, moves: &mut Vec<B::Move>) {
        self.guide.forcing_moves(&self.board, kind, moves);
    }

    /// Replaces `ratings` with those of `moves`, and says whether there are any.
    #[inline(always)]
    pub fn rate(&mut self, moves: &[B::Move], ratings: &mut Vec<i16>) -> bool {
        ratings.clear();
        if self.has_policy() && moves.len() > 1 {
            self.heuristic.rate_moves(&self.board, moves, ratings);
        }
        self.has_policy() && ratings.len() == moves.len()
    }

    /// The moves with how far each is rated below the best, the best first.
    pub fn by_policy(&mut self, moves: Vec<B::Move>) -> Vec<(B::Move, i32)> {
        let mut ratings = Vec::new();
        self.rate(&moves, &mut ratings);
        ratings.resize(moves.len(), 0);
        let top = ratings.iter().copied().max().map_or(0, i32::from);
        let mut rated: Vec<_> =
            moves.into_iter().zip(ratings.into_iter().map(|rating| top - i32::from(rating))).collect();
        rated.sort_by_key(|&(_, gap)| gap);
        rated
    }
}
