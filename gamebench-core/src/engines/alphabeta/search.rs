//! Principal variation search of one position, and the quiescence search beyond its depth.

use super::frontier::Frontier;
use super::history::Scored;
use super::lookahead::look_ahead;
use super::node::{Best, Node};
use super::picker::{MovePicker, Remainder, Selection};
use super::pruning::Pruning;
use super::variations::Variations;
use crate::ContractError;
use crate::cpu::Isa;
use crate::engines::heuristic::Heuristic;
use crate::engines::proof::ProofSearch;
use crate::engines::transpositions::{Entry, Transpositions};
use crate::engines::walker::Walker;
use crate::guides::{Omitted, SearchGuide};
use crate::rules::{Board, MAX_HEURISTIC, MAX_PLY, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

const MAX_QUIESCENCE_PLIES: i32 = 32;

/// What a thread keeps from one search to the next.
pub(super) struct Memory<M> {
    picker: MovePicker<M>,
    frontier: Frontier<M>,
    variations: Variations<M>,
}

impl<M: Copy + Eq> Memory<M> {
    pub fn new<B: Board<Move = M>>() -> Self {
        Self { picker: MovePicker::new::<B>(), frontier: Frontier::new(), variations: Variations::new() }
    }

    pub fn clear(&mut self) {
        self.picker.clear();
        self.frontier.clear();
    }
}

/// One thread's search.
pub(super) struct Search<'a, B: Board, H, G> {
    walker: Walker<'a, B, H, G>,
    table: Transpositions<'a, B>,
    memory: &'a mut Memory<B::Move>,
    proofs: ProofSearch<B::Move>,
    pruning: Pruning,
    /// The depth of the current iteration.
    root_depth: i32,
}

impl<'a, B: Board, H: Heuristic<B>, G: SearchGuide<B>> Search<'a, B, H, G> {
    pub fn new(
        walker: Walker<'a, B, H, G>,
        table: Transpositions<'a, B>,
        memory: &'a mut Memory<B::Move>,
        pruning: Pruning,
        graph_bytes: usize,
    ) -> Self {
        memory.picker.truncate(0);
        let proofs = ProofSearch::new(walker.board().next_player(), graph_bytes);
        Self { walker, table, memory, proofs, pruning, root_depth: 0 }
    }

    pub fn walker(&mut self) -> &mut Walker<'a, B, H, G> {
        &mut self.walker
    }

    pub fn pruning(&self) -> &Pruning {
        &self.pruning
    }

    pub fn root_depth(&self) -> i32 {
        self.root_depth
    }

    /// Gives the proof search [its turn](ProofSearch::take_turn) before an iteration of this `depth`.
    pub fn begin_iteration(&mut self, depth: i32, last_nodes: u64, is_undecided: bool) -> Option<B::Move> {
        self.root_depth = depth;
        self.proofs.take_turn(&mut self.walker, &self.table, last_nodes, is_undecided)
    }

    /// Does `work`, which is halted after `nodes` nodes without ending the search. Returns whether it
    /// finished.
    pub fn within(&mut self, nodes: u64, work: impl FnOnce(&mut Self)) -> bool {
        let outer = self.walker.begin_part(nodes);
        work(self);
        self.walker.end_part(outer)
    }

    /// The value of playing `mv` at `node`, unless the search is halted. See [`scout`](Self::scout).
    pub fn move_value(
        &mut self,
        isa: impl Isa,
        node: &Node,
        mv: B::Move,
        reduction: i32,
        is_first: bool,
    ) -> Option<Value> {
        if !self.walker.enter(mv) {
            return None;
        }
        let value = self.scout(isa, node, node.depth - 1, reduction, is_first);
        self.walker.leave(mv);
        (!self.walker.is_halted()).then_some(value)
    }

    /// `mv`, which has just got this `value` at the root, and the line below it if that is exact.
    pub fn line_of(&self, node: &Node, mv: B::Move, value: Value) -> Vec<B::Move> {
        let below = self.memory.variations.line(1).filter(|_| node.alpha < value && value < node.beta);
        std::iter::once(mv).chain(below).collect()
    }

    /// The value for `parent.player` of the move just played from `parent`, searched to `depth` more
    /// plies within the window.
    #[inline(always)]
    fn child(&mut self, isa: impl Isa, parent: &Node, depth: i32, alpha: Value, beta: Value) -> Value {
        let ply = parent.ply + 1;
        if beta - alpha > 1 {
            self.memory.variations.clear(ply);
        }
        if self.walker.board().is_end_position() {
            return self.walker.result(parent.player, ply);
        }
        if depth <= 0 && !self.walker.is_selective() {
            return self.walker.estimate(parent.player);
        }
        let player = self.walker.board().next_player();
        let (sign, alpha, beta) =
            if player == parent.player { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        let node = Node::new(player, ply, depth, alpha, beta);
        sign * if depth == 1 && !self.walker.is_selective() {
            self.frontier(isa, node)
        } else {
            self.search(isa, node)
        }
    }

    fn frontier(&mut self, isa: impl Isa, node: Node) -> Value {
        isa.run(
            #[inline(always)]
            move || self.memory.frontier.search(&mut self.walker, &mut self.memory.variations, node),
        )
    }

    /// The value of an unfinished position, or a bound on it outside the window.
    fn search(&mut self, isa: impl Isa, node: Node) -> Value {
        isa.run(
            #[inline(always)]
            move || self.search_inlined(isa, node),
        )
    }

    #[inline(always)]
    fn search_inlined(&mut self, isa: impl Isa, mut node: Node) -> Value {
        // Mate distance pruning: no game ends sooner than with the next move.
        let soonest = win_at(node.ply + 1);
        if node.alpha >= soonest || node.beta <= -soonest {
            return if node.alpha >= soonest { soonest } else { -soonest };
        }
        if node.ply >= MAX_PLY {
            return self.walker.estimate(node.player);
        }
        // A game with threats takes long enough over its tactics to hide the wait for the table.
        if self.walker.has_threats() && node.depth > 0 {
            self.table.prefetch(self.table.slot(&mut self.walker));
        }
        let (tactics, is_selective) = (self.walker.tactics(), self.walker.is_selective());
        let known = match tactics {
            Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => None,
            Tactics::WinsIn(plies) => Some((win_at(node.ply + usize::from(plies)), i32::from(plies))),
            Tactics::LosesIn(plies) => Some((-win_at(node.ply + usize::from(plies)), i32::from(plies))),
        };
        // Plain minimax sees only the results within its depth.
        let known = known.filter(|&(_, plies)| is_selective || plies <= node.depth);
        node.is_threatened = is_selective && tactics == Tactics::Threatened;
        node.is_pressed = tactics == Tactics::Pressed;
        if let Some((value, plies)) = known {
            if value <= node.alpha || value >= node.beta {
                return value;
            }
            // The value is settled, but the principal variation should show how.
            node = Node { depth: plies, alpha: value - 1, beta: value + 1, ..node };
        } else if node.depth < -MAX_QUIESCENCE_PLIES {
            return self.walker.estimate(node.player);
        } else if node.depth <= 0 && !node.is_threatened {
            return self.quiescence(isa, node);
        }
        let value = self.probe_and_expand(isa, node);
        known.map_or(value, |(value, _)| value)
    }

    /// Beyond the depth of a selective search, the side to move may stand pat, threaten or capture.
    #[inline(always)]
    fn quiescence(&mut self, isa: impl Isa, mut node: Node) -> Value {
        if self.walker.has_threats() && node.needs_proof() {
            // No estimate can reach such a window, so none is worked out.
            self.walker.note_estimate();
            let win = if node.beta > 0 { self.win_by_threats(&node) } else { None };
            return win.unwrap_or(MAX_HEURISTIC * node.beta.signum());
        }
        let mut best = Best { value: self.walker.estimate(node.player), id: None };
        if best.value >= node.beta {
            return best.value;
        }
        if let Some(win) = self.win_by_threats(&node) {
            return win;
        } else if !self.pruning.tries_captures(self.walker.has_policy()) {
            return best.value;
        }
        let start = self.memory.picker.end();
        self.memory.picker.list_captures(&mut self.walker, &node);
        node.alpha = node.alpha.max(best.value);
        self.try_moves(isa, &mut node, start, &mut best);
        self.memory.picker.truncate(start);
        best.value
    }

    #[inline(always)]
    fn win_by_threats(&mut self, node: &Node) -> Option<Value> {
        self.proofs.leaf_win(&mut self.walker, &self.table, node.ply, node.alpha)
    }

    #[inline(always)]
    fn probe_and_expand(&mut self, isa: impl Isa, mut node: Node) -> Value {
        let slot = self.table.slot(&mut self.walker);
        let entry = self.table.get(slot, node.ply);
        if entry.decides(node.alpha, node.beta) && node.can_trust(entry, self.walker.is_selective()) {
            self.walker.note_table_hit(entry.is_complete);
            return entry.value;
        }
        if let Some(value) = self.prune(&mut node, entry.best.is_some()) {
            return value;
        }

        let estimates = self.walker.estimates();
        let best = self.expand(isa, node, entry.best);
        if !self.walker.is_halted() {
            let entry = Entry {
                value: best.value,
                best: best.id.or(entry.best),
                depth: node.depth,
                is_lower: best.value > node.alpha,
                is_upper: best.value < node.beta,
                is_complete: self.walker.estimates() == estimates,
                is_thorough: node.is_about_distance(),
                ..entry
            };
            self.table.put(slot, entry, node.ply);
        }
        best.value
    }

    /// The node's value, if it is settled without searching its moves.
    #[inline(always)]
    fn prune(&mut self, node: &mut Node, has_table_move: bool) -> Option<Value> {
        if !self.walker.has_policy() || !self.pruning.applies(node) {
            return None;
        }
        node.depth -= self.pruning.internal_reduction(node, has_table_move);
        if !self.pruning.is_near_leaves(node) {
            return None;
        }
        let value = self.walker.estimate(node.player);
        if let Some(worst) = self.pruning.reverse_futility(node, value) {
            return Some(worst);
        }
        let best = self.pruning.razor(node, value)?;
        Some(self.win_by_threats(node).unwrap_or(best))
    }

    #[inline(always)]
    fn list(&mut self, node: &Node, table_move: Option<u16>, is_inverted: bool) -> Remainder {
        let gap_limit = self.pruning.gap_limit(node, self.walker.has_policy());
        let selection =
            Selection { table_move, gap_limit, gap_weight: self.pruning.policy_weight(), is_inverted };
        self.memory.picker.list(&mut self.walker, node, selection)
    }

    #[cold]
    fn list_pruned(&mut self, node: &Node, table_move: Option<u16>) -> Remainder {
        self.list(node, table_move, true)
    }

    /// Searches the moves in stages. Each is reached only if the result depends on it.
    #[inline(always)]
    fn expand(&mut self, isa: impl Isa, mut node: Node, table_move: Option<u16>) -> Best {
        let start = self.memory.picker.end();
        let mut rest = self.list(&node, table_move, false);
        if rest.omitted == Omitted::Nothing
            && !self.walker.has_policy()
            && !(self.walker.is_selective() && node.is_about_distance())
            && let Some(best) =
                look_ahead(&mut self.walker, &self.table, &node, self.memory.picker.moves_from(start))
        {
            self.memory.picker.truncate(start);
            return best;
        }
        let mut best = Best { value: -WIN, id: None };
        let mut next = start;
        loop {
            self.try_moves(isa, &mut node, next, &mut best);
            if best.value >= node.beta || self.walker.is_halted() {
                break;
            }
            next = self.memory.picker.end();
            let is_lost = best.value <= -LIKELY_WIN;
            if rest.has_pruned {
                self.walker.note_estimate();
                if !is_lost {
                    break;
                }
                rest = self.list_pruned(&node, table_move);
                continue;
            }
            // A table move that the guide does not list has once escaped the loss, in a failed proof.
            let tried = self.memory.picker.moves_from(start);
            let has_escape = is_lost
                && rest.omitted == Omitted::Unlikely
                && (next == start || table_move.is_some_and(|id| tried.iter().all(|tried| tried.id != id)));
            if let Some(value) = self.weigh_omitted(rest.omitted, best.value, &node).filter(|_| !has_escape) {
                best.value = value;
                break;
            }
            self.memory.picker.list_omitted(self.walker.board(), start, table_move);
            rest = Remainder::NONE;
        }
        if best.value == -WIN && !self.walker.is_halted() {
            self.walker.fail(ContractError::NoMoves);
        }
        self.memory.picker.truncate(start);
        best
    }

    /// The node's value given that its listed moves reach `best`, or `None` if the omitted moves
    /// must be searched.
    #[inline(always)]
    pub fn weigh_omitted(&mut self, omitted: Omitted, best: Value, node: &Node) -> Option<Value> {
        match omitted {
            Omitted::Nothing => Some(best),
            Omitted::LoseWithin(plies) => {
                let ceiling = -win_at(node.ply + usize::from(plies));
                (ceiling <= best.max(node.alpha)).then_some(best.max(ceiling))
            }
            Omitted::Unlikely => {
                self.walker.note_estimate();
                // Unless a proof is asked for, a loss that is merely likely will do.
                (best > -LIKELY_WIN || node.beta > -LIKELY_WIN).then_some(best.max(-LIKELY_WIN))
            }
        }
    }

    /// Searches the moves on the stack from `start`, until one reaches beta.
    #[inline(always)]
    fn try_moves(&mut self, isa: impl Isa, node: &mut Node, start: usize, best: &mut Best) {
        let (count, has_policy) = (self.memory.picker.end() - start, self.walker.has_policy());
        let is_principal = node.is_principal();
        let extension = self.pruning.extension(node, count, self.root_depth, has_policy);
        let limit = self.pruning.move_limit(node, has_policy);
        for index in 0..count {
            if index >= limit && best.value > -LIKELY_WIN {
                return self.walker.note_estimate();
            }
            let Scored { mv, id, score } = self.memory.picker.pick(start, index, node.depth);
            let reduction = self.reduction(node, index, score);
            if !self.walker.enter(mv) {
                return;
            }
            let value = self.scout(isa, node, node.depth - 1 + extension, reduction, index == 0);
            self.walker.leave(mv);
            if self.walker.is_halted() {
                return;
            }
            best.value = best.value.max(value);
            if value > node.alpha {
                best.id = Some(id);
                if value >= node.beta {
                    return self.memory.picker.record_cutoff(node, start, index);
                }
                node.alpha = value;
                if is_principal {
                    self.memory.variations.extend(node.ply, mv);
                }
            }
        }
    }

    #[inline(always)]
    pub fn reduction(&self, node: &Node, index: usize, score: i32) -> i32 {
        match self.walker.is_selective() {
            true => self.pruning.reduction(node, index, score, self.walker.has_policy()),
            false => 0,
        }
    }

    /// Searches the move just played. Later moves usually fail, so they must first pass a cheap test,
    /// with a null window and `reduction` plies less.
    #[inline(always)]
    fn scout(&mut self, isa: impl Isa, node: &Node, depth: i32, reduction: i32, is_first: bool) -> Value {
        let (mut reduced, mut beta) = (depth - reduction, if is_first { node.beta } else { node.alpha + 1 });
        loop {
            let value = self.child(isa, node, reduced, node.alpha, beta);
            if value <= node.alpha || self.walker.is_halted() {
                return value;
            } else if reduced < depth && value <= MAX_HEURISTIC {
                reduced = depth;
            } else if beta < node.beta && value < node.beta {
                (reduced, beta) = (depth, node.beta);
            } else {
                return value;
            }
        }
    }
}
