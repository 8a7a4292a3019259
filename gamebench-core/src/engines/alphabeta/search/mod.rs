//! Principal variation search of one position, and the quiescence search beyond its depth.

mod draws;
mod rolls;
mod root_calls;

use arrayvec::ArrayVec;

use super::cycles::Assumptions;
use super::frontier::Frontier;
use super::history::{Context, Scored};
use super::lookahead::look_ahead;
use super::node::{Best, INDEPENDENT, Node};
use super::picker::{MovePicker, Remainder, Selection};
use super::pruning::{Pruning, UNLIKELY_GAP};
use super::risk::{Case, DROP_DEPTH, Risks, STAND_DEPTH};
use super::variations::Variations;
use crate::ContractError;
use crate::cpu::{Cpu, Isa};
use crate::engines::heuristic::Heuristic;
use crate::engines::proof::ProofSearch;
use crate::engines::transpositions::{Entry, Transpositions};
use crate::engines::walker::Walker;
use crate::guides::{Omitted, SearchGuide};
use crate::rules::{Board, Draw, MAX_HEURISTIC, MAX_PLY, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

const MAX_QUIESCENCE_PLIES: i32 = 32;

/// What a thread keeps from one search to the next.
pub(super) struct Memory<M> {
    picker: MovePicker<M>,
    frontier: Frontier<M>,
    variations: Variations<M>,
    risks: Risks,
}

impl<M: Copy + Eq> Memory<M> {
    pub fn new<B: Board<Move = M>>() -> Self {
        Self {
            picker: MovePicker::new::<B>(),
            frontier: Frontier::new(),
            variations: Variations::new(),
            risks: Risks::new(),
        }
    }

    pub fn clear(&mut self) {
        self.picker.clear();
        self.frontier.clear();
        self.risks.clear();
    }
}

/// One thread's search.
pub(super) struct Search<'a, B: Board, H, G> {
    walker: Walker<B, H, G>,
    table: Transpositions<'a, B>,
    memory: &'a mut Memory<B::Move>,
    proofs: ProofSearch<B::Move>,
    pruning: Pruning,
    assumptions: Assumptions,
    /// The depth of the current iteration.
    root_depth: i32,
    /// The [`dependence`](Best::dependence) of the value that was returned last.
    dependence: i32,
    /// Counts the draws by a move limit, and the entries used that rest on one.
    limit_draws: u64,
    /// The ply after the last null move on the path.
    null_ply: usize,
    /// Whether it goes on with an earlier search, whose work it must find in the table.
    is_resumed: bool,
    cpu: Cpu,
}

impl<'a, B: Board, H: Heuristic<B>, G: SearchGuide<B>> Search<'a, B, H, G> {
    pub fn new(
        walker: Walker<B, H, G>,
        table: Transpositions<'a, B>,
        memory: &'a mut Memory<B::Move>,
        pruning: Pruning,
        graph_bytes: usize,
        is_resumed: bool,
        cpu: Cpu,
    ) -> Self {
        memory.picker.truncate(0);
        let proofs = ProofSearch::new(walker.board().next_player(), graph_bytes);
        Self {
            walker,
            table,
            memory,
            proofs,
            pruning,
            assumptions: Assumptions::default(),
            root_depth: 0,
            dependence: INDEPENDENT,
            limit_draws: 0,
            null_ply: 0,
            is_resumed,
            cpu,
        }
    }

    /// Whether it prunes by what it measures of the heuristic, for want of a policy.
    #[inline(always)]
    fn is_measuring(&self) -> bool {
        self.walker.is_selective() && !self.walker.has_policy()
    }

    /// The value for `parent.player` of the move just played from `parent`, searched to `depth` less
    /// `reduction` more plies, from its alpha to `beta`.
    #[inline(always)]
    fn child(&mut self, isa: impl Isa, parent: &Node, depth: i32, reduction: i32, beta: Value) -> Value {
        let (ply, alpha) = (parent.ply + 1, parent.alpha);
        if beta - alpha > 1 {
            self.memory.variations.clear(ply);
        }
        if let Some(history) = self.walker.board().history() {
            let cycle = history.cycle().filter(|&cycle| cycle as usize <= ply && self.walker.is_selective());
            self.dependence = if history.draw() == Some(Draw::Repetition) { -1 } else { INDEPENDENT };
            self.limit_draws += u64::from(history.draw() == Some(Draw::MoveLimit));
            if let Some(cycle) = cycle {
                return self.repetition(&Node { ply, depth: depth - reduction, beta, ..*parent }, cycle);
            }
        }
        if self.walker.board().is_end_position() {
            return self.walker.result(parent.player, ply);
        }
        if depth <= 0 && !self.walker.is_selective() {
            return self.walker.estimate(parent.player);
        }
        let node = Node {
            depth: depth - reduction,
            ..Node { beta, ..*parent }.below(self.walker.board().next_player())
        };
        let sign = if node.player == parent.player { 1 } else { -1 };
        let is_frontier = depth == 1
            && !self.walker.is_selective()
            && self.walker.board().history().is_none()
            && !B::HAS_CHANCE;
        sign * if is_frontier { self.frontier(isa, node) } else { self.search(isa, node, reduction) }
    }

    #[inline(always)]
    fn note_hit(&mut self, entry: Entry) {
        self.walker.budget.note_table_hit(entry.is_complete);
        if self.walker.board().history().is_some() {
            self.limit_draws += u64::from(entry.plies_left.is_some());
        }
    }

    fn frontier(&mut self, isa: impl Isa, node: Node) -> Value {
        isa.run(
            #[inline(always)]
            move || self.memory.frontier.search(&mut self.walker, &mut self.memory.variations, node),
        )
    }

    /// The value of an unfinished position, or a bound on it outside the window. Its depth has been
    /// lowered by `reduction`.
    fn search(&mut self, isa: impl Isa, node: Node, reduction: i32) -> Value {
        isa.run(
            #[inline(always)]
            move || self.search_inlined(isa, node, reduction),
        )
    }

    #[inline(always)]
    fn search_inlined(&mut self, isa: impl Isa, mut node: Node, reduction: i32) -> Value {
        // Mate distance pruning: no game ends sooner than with the next move.
        let soonest = win_at(node.ply + 1);
        if node.alpha >= soonest || node.beta <= -soonest {
            return if node.alpha >= soonest { soonest } else { -soonest };
        }
        let is_roll_due = self.walker.board().chances().is_some();
        if is_roll_due && !B::HAS_CHANCE {
            return self.walker.budget.fail(ContractError::UndeclaredChance);
        } else if node.ply >= MAX_PLY || (is_roll_due && node.depth <= 0) {
            return self.walker.estimate(node.player);
        }
        // Tactics and the static value hide the wait for the table.
        if (self.walker.has_threats() || self.is_measuring()) && node.depth > 0 {
            self.table.prefetch(self.table.slot(&mut self.walker));
        }
        let (tactics, is_selective) = (self.walker.tactics(), self.walker.is_selective());
        // Plain minimax sees only the results within its depth.
        let known = known_result(tactics, node.ply).filter(|&(_, plies)| is_selective || plies <= node.depth);
        node.is_threatened = is_selective && tactics == Tactics::Threatened;
        node.is_pressed = tactics == Tactics::Pressed;
        if node.is_threatened && self.is_measuring() {
            // The move that made the threat is not reduced after all.
            node.depth += reduction;
        }
        if let Some((value, plies)) = known {
            if value <= node.alpha || value >= node.beta {
                return value;
            }
            // The value is settled, but the principal variation should show how.
            node = Node { depth: plies, alpha: value - 1, beta: value + 1, ..node };
        } else if node.depth < -MAX_QUIESCENCE_PLIES {
            return self.walker.estimate(node.player);
        } else if node.is_threatened {
            // Neither the static value nor the tactics can be trusted.
        } else if self.walker.has_threats() && is_selective && node.alpha >= win_at(node.ply + 3) {
            // The tactics know of no win at once.
            return win_at(node.ply + 3);
        } else if node.depth <= 0 {
            return self.quiescence(isa, node);
        }
        let value = self.probe_and_expand(isa, node, is_roll_due);
        known.map_or(value, |(value, _)| value)
    }

    /// Beyond the depth of a selective search, the side to move may stand pat, threaten or capture.
    #[inline(always)]
    fn quiescence(&mut self, isa: impl Isa, mut node: Node) -> Value {
        if self.walker.has_threats() && node.needs_proof() {
            // No estimate can reach such a window, so none is worked out.
            self.walker.budget.note_estimate();
            let win = if node.beta > 0 { self.win_by_threats(&node) } else { None };
            return win.unwrap_or(MAX_HEURISTIC * node.beta.signum());
        }
        let mut best = Best::new(self.walker.estimate(node.player), None);
        if best.value >= node.beta {
            return best.value;
        }
        if let Some(win) = self.win_by_threats(&node) {
            return win;
        }
        let start = self.memory.picker.end();
        if self.pruning.tries_captures(self.walker.has_policy()) {
            self.memory.picker.list_captures(&mut self.walker);
        }
        if self.memory.picker.end() > start {
            node.alpha = node.alpha.max(best.value);
            self.try_moves(isa, &mut node, start, &mut best);
            self.memory.picker.truncate(start);
            self.dependence = best.dependence;
        }
        best.value
    }

    #[inline(always)]
    fn win_by_threats(&mut self, node: &Node) -> Option<Value> {
        self.proofs.leaf_win(&mut self.walker, &self.table, node.ply, node.alpha)
    }

    #[inline(always)]
    fn probe_and_expand(&mut self, isa: impl Isa, mut node: Node, is_roll_due: bool) -> Value {
        let slot = self.table.slot(&mut self.walker);
        let may_prune = self.walker.is_selective() && self.pruning.applies(&node) && !is_roll_due;
        let static_value = (may_prune && self.is_measuring()).then(
            #[inline(always)]
            || self.walker.static_value(node.player),
        );
        // Next to the leaves, waiting for the table would cost more than it can tell.
        let (is_shallow, mut case) = (node.depth <= 2, None);
        if is_shallow
            && let Some(value) = static_value
            && let Some(bound) = self.stand(&node, value, &mut case)
        {
            return bound;
        }
        let old = self.table.probe(&self.walker, slot, node.ply);
        let asked_depth = node.depth;
        if may_prune {
            node.depth -= self.pruning.internal_reduction(&node, old, self.walker.has_policy());
        }
        // With move ratings, only an entry of the full depth will do.
        let asked = if self.walker.has_policy() && !self.is_resumed {
            Node { depth: asked_depth, ..node }
        } else {
            node
        };
        // Below a roll, nearly every window is open.
        let is_settled = match B::HAS_CHANCE || self.is_resumed {
            true => asked.is_settled_by(old, self.walker.is_selective()),
            false => old.decides(node.alpha, node.beta) && asked.can_trust(old, self.walker.is_selective()),
        };
        if is_settled {
            self.note_hit(old);
            case.into_iter().for_each(|case| self.memory.risks.record(case, old.value < node.beta));
            return old.value;
        }
        let has_history = self.walker.board().history().is_some();
        if has_history
            && let Some((entry, dependence)) = self.assumptions.get(slot)
            && entry.decides(node.alpha, node.beta)
            && asked.can_trust(entry, true)
            && self
                .walker
                .board()
                .history()
                .is_some_and(|history| (entry.depth as u32) < history.plies_left())
        {
            self.walker.budget.note_table_hit(false);
            self.dependence = dependence;
            return entry.value;
        }
        let (estimates, limit_draws, mark) =
            (self.walker.budget.estimates(), self.limit_draws, self.assumptions.mark());
        if may_prune {
            if !is_shallow
                && let Some(value) = static_value
                && let Some(bound) = self.stand(&node, value, &mut case)
            {
                return bound;
            }
            let value = match static_value {
                None => self.prune_by_margins(&node).inspect(|_| self.walker.budget.note_estimate()),
                Some(value) => self.prune_by_searches(isa, &node, value, old),
            };
            node.static_value = static_value.filter(|_| node.depth <= DROP_DEPTH && !node.is_pressed);
            if has_history {
                self.assumptions.drop_from(mark);
            }
            if let Some(value) = value {
                case.into_iter().for_each(|case| self.memory.risks.record(case, value < node.beta));
                return value;
            }
        }

        let best = if B::HAS_CHANCE && is_roll_due {
            self.expect(isa, node)
        } else {
            self.expand(isa, node, old.best)
        };
        self.dependence = best.dependence;
        if self.walker.budget.is_halted() {
            return best.value;
        }
        case.into_iter().for_each(|case| self.memory.risks.record(case, best.value < node.beta));
        let new = Entry {
            value: best.value,
            best: best.id.or(old.best),
            // A slice must find all that the one before has finished.
            depth: if self.is_resumed { asked_depth } else { node.depth },
            is_lower: best.value > node.alpha,
            is_upper: best.value < node.beta,
            is_complete: self.walker.budget.estimates() == estimates,
            is_thorough: node.is_about_distance(),
            ..old
        };
        let kept = if has_history {
            self.weigh_path(slot, &node, new, mark, self.limit_draws > limit_draws)
        } else {
            Some(new)
        };
        match kept {
            Some(new) if self.walker.is_selective() && old.outranks(new) => {}
            Some(new) => self.table.put(slot, new, node.ply),
            None => {
                self.table.put(slot, Entry { best: new.best, ..self.table.get(slot, node.ply) }, node.ply)
            }
        }
        best.value
    }

    /// The node's value, if its static value lies far enough outside the window.
    #[inline(always)]
    fn prune_by_margins(&mut self, node: &Node) -> Option<Value> {
        let value = self.pruning.is_near_leaves(node).then(
            #[inline(always)]
            || self.walker.estimate(node.player),
        )?;
        if let Some(worst) = self.pruning.reverse_futility(node, value) {
            return Some(worst);
        }
        let best = self.pruning.razor(node, value)?;
        Some(self.win_by_threats(node).unwrap_or(best))
    }

    /// Reverse futility pruning by measured risk: a bound, if the static `value` seldom fails to hold so far
    /// above beta. Otherwise `case` gets what the result should be counted as.
    #[inline(always)]
    fn stand(&mut self, node: &Node, value: Value, case: &mut Option<Case>) -> Option<Value> {
        if value <= node.beta || node.depth > STAND_DEPTH {
            return None;
        }
        let standing = Case::standing(node.depth, value - node.beta);
        if !self.memory.risks.may_skip(standing, self.pruning.settings().futility_risk) {
            *case = Some(standing);
            return None;
        }
        self.walker.budget.note_estimate();
        Some(node.beta + (value - node.beta) / 2)
    }

    /// The node's value, if null move pruning or ProbCut settles it.
    #[inline(always)]
    fn prune_by_searches(&mut self, isa: impl Isa, node: &Node, value: Value, entry: Entry) -> Option<Value> {
        let risk = self.pruning.settings().probcut_risk;
        if value >= node.beta && node.depth >= 2 && node.ply != self.null_ply && self.walker.enter_null_move()
        {
            let outer = std::mem::replace(&mut self.null_ply, node.ply + 1);
            let depth = Pruning::null_move_depth(node);
            let reply = Node::new(node.player.opponent(), node.ply + 1, depth, -node.beta, -node.alpha);
            self.memory.picker.history().note_move(node.ply, 0);
            let value =
                if self.walker.board().is_end_position() { node.alpha } else { -self.search(isa, reply, 0) };
            self.walker.leave_null_move();
            (self.null_ply, self.dependence) = (outer, INDEPENDENT);
            if value >= node.beta {
                self.walker.budget.note_estimate();
                return Some(value.min(MAX_HEURISTIC));
            }
        }
        let depth =
            Pruning::probcut_depth(node).filter(|_| value >= node.beta && risk > 0 && !entry.is_complete)?;
        let alpha =
            Some(node.alpha + self.memory.risks.margin(risk)?).filter(|&alpha| alpha + 1 < MAX_HEURISTIC)?;
        (self.search(isa, Node::new(node.player, node.ply, depth, alpha, alpha + 1), 0) > alpha)
            .then_some(node.beta)
    }

    #[inline(always)]
    fn context(&mut self, node: &Node) -> Context {
        self.memory.picker.history().context(node.player, node.ply, self.walker.is_selective())
    }

    #[inline(always)]
    fn list(&mut self, node: &Node, table_move: Option<u16>, is_inverted: bool) -> Remainder {
        let (context, gap_limit) =
            (self.context(node), self.pruning.gap_limit(node, self.walker.has_policy()));
        let selection =
            Selection { table_move, gap_limit, gap_weight: self.pruning.policy_weight(), is_inverted };
        self.memory.picker.list(&mut self.walker, &context, selection)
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
        if !self.walker.is_selective()
            && let Some(best) =
                look_ahead(&mut self.walker, &self.table, &node, self.memory.picker.moves_from(start))
        {
            self.memory.picker.truncate(start);
            return best;
        }
        let mut best = Best::new(-WIN, None);
        let mut next = start;
        loop {
            let is_cut_short = self.try_moves(isa, &mut node, next, &mut best);
            if best.value >= node.beta || self.walker.budget.is_halted() || is_cut_short {
                break;
            }
            next = self.memory.picker.end();
            let is_lost = best.value <= -LIKELY_WIN;
            if rest.has_pruned {
                self.walker.budget.note_estimate();
                if !is_lost {
                    break;
                }
                rest = self.list_pruned(&node, table_move);
                continue;
            }
            // A table move that the guide does not list has done better before.
            let tried = self.memory.picker.moves_from(start);
            let has_escape = is_lost
                && rest.omitted == Omitted::Unlikely
                && (next == start || table_move.is_some_and(|id| tried.iter().all(|tried| tried.id != id)));
            if let Some(value) =
                node.weigh_omitted(rest.omitted, best.value, &mut self.walker.budget).filter(|_| !has_escape)
            {
                best.value = value;
                break;
            }
            let base = -UNLIKELY_GAP * self.pruning.policy_weight();
            self.memory.picker.list_omitted(self.walker.board(), start, table_move, base);
            rest = Remainder::NONE;
        }
        if best.value == -WIN && !self.walker.budget.is_halted() {
            self.walker.budget.fail(ContractError::NoMoves);
        }
        self.memory.picker.truncate(start);
        best
    }

    /// Searches the moves on the stack from `start`, until one reaches beta. Returns whether it dropped
    /// the late ones.
    #[inline(always)]
    fn try_moves(&mut self, isa: impl Isa, node: &mut Node, start: usize, best: &mut Best) -> bool {
        let (count, has_policy) = (self.memory.picker.end() - start, self.walker.has_policy());
        let is_principal = node.is_principal();
        let extension = Pruning::extension(node, self.root_depth);
        let limit = self.pruning.move_limit(node, count, has_policy);
        let (mut cases, mut checkpoint, mut is_cut_short) = (ArrayVec::<Case, 16>::new(), 1, false);
        for index in 0..count {
            let may_drop = best.value > -LIKELY_WIN;
            if index >= limit && may_drop {
                is_cut_short = true;
                break;
            }
            let Scored { mv, id, is_capture, score } = self.memory.picker.pick(start, index, node.depth);
            if let Some(value) = node.static_value.filter(|_| index >= checkpoint && may_drop && !is_capture)
            {
                let case = Case::dropping(node.depth, index, node.alpha - value);
                is_cut_short = self.memory.risks.may_skip(case, self.pruning.settings().late_move_risk);
                if is_cut_short {
                    best.value = best.value.max(value.min(node.alpha));
                    break;
                }
                checkpoint =
                    if cases.try_push(case).is_ok() { (index + 1).next_power_of_two() } else { usize::MAX };
            }
            let is_reduced = self.walker.is_selective() && !is_capture;
            let reduction =
                if is_reduced { self.pruning.reduction(node, index, score, has_policy) } else { 0 };
            if !self.walker.enter(mv) {
                return false;
            }
            self.memory.picker.history().note_move(node.ply, id);
            let value = self.scout(isa, node, node.depth - 1 + extension, reduction, index == 0);
            self.walker.leave(mv);
            if self.walker.budget.is_halted() {
                return false;
            }
            (best.value, best.dependence) = (best.value.max(value), best.dependence.min(self.dependence));
            if value > node.alpha {
                best.id = Some(id);
                if value >= node.beta {
                    let context = self.context(node);
                    self.memory.picker.record_cutoff(&context, node.depth, start, index);
                    best.dependence = self.dependence;
                    break;
                }
                node.alpha = value;
                if is_principal {
                    self.memory.variations.extend(node.ply, mv);
                }
            }
        }
        cases.into_iter().for_each(|case| self.memory.risks.record(case, best.value >= node.beta));
        if is_cut_short {
            self.walker.budget.note_estimate();
        }
        is_cut_short
    }

    /// Searches the move just played. Later moves usually fail, so they must first pass a cheap test,
    /// with a null window and `reduction` plies less.
    #[inline(always)]
    fn scout(&mut self, isa: impl Isa, node: &Node, depth: i32, mut reduction: i32, is_first: bool) -> Value {
        let mut beta = if is_first { node.beta } else { node.alpha + 1 };
        loop {
            let value = self.child(isa, node, depth, reduction, beta);
            if value <= node.alpha || self.walker.budget.is_halted() {
                return value;
            } else if reduction > 0 && value <= MAX_HEURISTIC {
                reduction = 0;
            } else if beta < node.beta && value < node.beta {
                (reduction, beta) = (0, node.beta);
            } else {
                return value;
            }
        }
    }
}

/// The value and the plies of a forced result that `tactics` claim at `ply`.
#[inline(always)]
fn known_result(tactics: Tactics, ply: usize) -> Option<(Value, i32)> {
    match tactics {
        Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => None,
        Tactics::WinsIn(plies) => Some((win_at(ply + usize::from(plies)), plies.into())),
        Tactics::LosesIn(plies) => Some((-win_at(ply + usize::from(plies)), plies.into())),
    }
}
