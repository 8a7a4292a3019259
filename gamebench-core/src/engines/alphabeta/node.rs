//! Principal variation search of one position.

use super::entry::{Entry, SearchTable};
use super::listing::Remainder;
use super::ordering::{Scored, TABLE_MOVE_SCORE, bring_forward, move_id, place_cost};
use super::worker::{Worker, win_at};
use crate::ContractError;
use crate::cpu::Isa;
use crate::engines::Heuristic;
use crate::engines::table::Hash;
use crate::guides::Omitted;
use crate::rules::{Board, MAX_HEURISTIC, MAX_PLY, Player, Tactics, Value, WIN};
use crate::value::LIKELY_WIN;

/// How far beyond the search depth forcing moves are followed.
const MAX_LEAF_PLIES: i32 = 32;

/// A position being searched. Values are for `player`, its side to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub player: Player,
    pub ply: usize,
    pub depth: i32,
    pub alpha: Value,
    pub beta: Value,
    pub is_threatened: bool,
    pub is_pressed: bool,
}

impl Node {
    #[inline(always)]
    pub fn new(player: Player, ply: usize, depth: i32, alpha: Value, beta: Value) -> Self {
        Self { player, ply, depth, alpha, beta, is_threatened: false, is_pressed: false }
    }

    /// Whether the exact value and its line are wanted, rather than a bound.
    #[inline(always)]
    pub fn is_principal(&self) -> bool {
        self.beta - self.alpha > 1
    }

    /// Whether only the length of a forced result is in question. Estimates cannot settle that, so
    /// nothing is pruned or reduced.
    #[inline(always)]
    pub fn is_about_distance(&self) -> bool {
        self.alpha > LIKELY_WIN || self.beta < -LIKELY_WIN
    }

    /// Whether a win that is merely likely is not enough.
    #[inline(always)]
    pub fn needs_proof(&self) -> bool {
        self.alpha >= LIKELY_WIN || self.beta <= -LIKELY_WIN
    }
}

/// The best move of a node so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Best {
    pub value: Value,
    pub id: Option<u16>,
}

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// The value for `parent.player` of the move just played from `parent`, searched to `depth` more
    /// plies within the window.
    #[inline(always)]
    pub fn child(&mut self, isa: impl Isa, parent: &Node, depth: i32, alpha: Value, beta: Value) -> Value {
        let ply = parent.ply + 1;
        if beta - alpha > 1 {
            self.space.lines[ply].clear();
        }
        if self.board.is_end_position() {
            return self.result(parent.player, ply);
        }
        if depth <= 0 && !self.is_selective {
            return self.estimate(parent.player);
        }
        let player = self.board.next_player();
        let (sign, alpha, beta) =
            if player == parent.player { (1, alpha, beta) } else { (-1, -beta, -alpha) };
        let node = Node::new(player, ply, depth, alpha, beta);
        sign * if depth == 1 && !self.is_selective {
            self.frontier(isa, node)
        } else {
            self.search(isa, node)
        }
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
        // No game ends sooner than with the next move.
        let soonest = win_at(node.ply + 1);
        if node.alpha >= soonest || node.beta <= -soonest {
            return if node.alpha >= soonest { soonest } else { -soonest };
        }
        if node.ply >= MAX_PLY {
            return self.estimate(node.player);
        }
        // A game with threats takes long enough over its tactics to hide the wait for the table.
        if B::HAS_THREATS
            && node.depth > 0
            && let Some((table, hash)) = self.slot()
        {
            table.prefetch(hash);
        }
        let tactics = self.board.tactics();
        let known = match tactics {
            Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => None,
            Tactics::WinsIn(plies) => Some((win_at(node.ply + usize::from(plies)), i32::from(plies))),
            Tactics::LosesIn(plies) => Some((-win_at(node.ply + usize::from(plies)), i32::from(plies))),
        };
        // Plain minimax sees only the results within its depth.
        let known = known.filter(|&(_, plies)| self.is_selective || plies <= node.depth);
        node.is_threatened = self.is_selective && tactics == Tactics::Threatened;
        node.is_pressed = tactics == Tactics::Pressed;
        if let Some((value, plies)) = known {
            if value <= node.alpha || value >= node.beta {
                return value;
            }
            // The value is settled, but the principal line should show how.
            node = Node { depth: plies, alpha: value - 1, beta: value + 1, ..node };
        } else if node.depth < -MAX_LEAF_PLIES {
            return self.estimate(node.player);
        } else if node.depth <= 0 && !node.is_threatened {
            return self.leaf(isa, node);
        }
        let value = self.probe_and_expand(isa, node);
        known.map_or(value, |(value, _)| value)
    }

    #[inline(always)]
    fn probe_and_expand(&mut self, isa: impl Isa, mut node: Node) -> Value {
        let slot = self.slot();
        let entry =
            slot.map_or_else(Entry::default, |(table, hash)| Entry::unpack(table.get(hash), node.ply));
        if entry.decides(node.alpha, node.beta) && self.can_trust(entry, &node) {
            self.table_hits += 1;
            self.estimates += u64::from(!entry.is_complete);
            return entry.value;
        }
        if let Some(value) = self.prune_node(&mut node, entry.best.is_some()) {
            return value;
        }

        let estimates = self.estimates;
        let best = self.expand(isa, node, entry.best);
        if let (Some((table, hash)), false) = (slot, self.is_halted) {
            let entry = Entry {
                value: best.value,
                best: best.id.or(entry.best),
                depth: node.depth,
                is_lower: best.value > node.alpha,
                is_upper: best.value < node.beta,
                is_complete: self.estimates == estimates,
                is_thorough: node.is_about_distance(),
                ..entry
            };
            self.store(table, hash, entry, node.ply);
        }
        best.value
    }

    #[inline(always)]
    pub fn can_trust(&self, entry: Entry, node: &Node) -> bool {
        if !self.is_selective {
            // A deeper estimate may be better, but it is not this depth's minimax value.
            let is_this_depth = entry.depth == node.depth || (entry.is_complete && entry.depth < node.depth);
            return is_this_depth && !node.is_principal();
        }
        if entry.value.abs() == LIKELY_WIN && node.needs_proof() {
            return false;
        }
        let is_deep_enough = entry.depth >= node.depth && (entry.is_thorough || !node.is_about_distance());
        entry.decides_by_a_win(node.alpha, node.beta)
            || (!node.is_principal() && (is_deep_enough || entry.is_complete))
    }

    /// Searches the moves that the game lists, and the others too if the result depends on them.
    #[inline(always)]
    fn expand(&mut self, isa: impl Isa, mut node: Node, table_move: Option<u16>) -> Best {
        let start = self.space.stack.len();
        let mut rest = self.list_moves(&node, table_move, false);
        if rest.omitted == Omitted::Nothing
            && self.selectivity().is_none()
            && !(self.is_selective && node.is_about_distance())
            && let Some(best) = self.look_ahead(&node, start)
        {
            self.space.stack.truncate(start);
            return best;
        }
        let mut best = Best { value: -WIN, id: None };
        let mut next = start;
        loop {
            self.try_moves(isa, &mut node, next, &mut best);
            if best.value >= node.beta || self.is_halted {
                break;
            }
            next = self.space.stack.len();
            let is_lost = best.value <= -LIKELY_WIN;
            if rest.has_doubtful {
                self.estimates += 1;
                if !is_lost {
                    break;
                }
                rest = self.list_doubtful(&node, table_move);
                continue;
            }
            // A table move that the game does not list has once escaped the loss, in a failed proof.
            let has_escape = is_lost
                && rest.omitted == Omitted::Unlikely
                && (next == start
                    || table_move
                        .is_some_and(|id| self.space.stack[start..].iter().all(|tried| tried.id != id)));
            if let Some(value) = self.weigh_omitted(rest.omitted, best.value, &node).filter(|_| !has_escape) {
                best.value = value;
                break;
            }
            self.list_omitted(start, table_move);
            rest = Remainder { has_doubtful: false, omitted: Omitted::Nothing };
        }
        if best.value == -WIN && !self.is_halted {
            self.fail(ContractError::NoMoves);
        }
        self.space.stack.truncate(start);
        best
    }

    #[cold]
    fn list_doubtful(&mut self, node: &Node, table_move: Option<u16>) -> Remainder {
        self.list_moves(node, table_move, true)
    }

    /// Searches the moves on the stack from `start`, until one reaches beta.
    #[inline(always)]
    pub fn try_moves(&mut self, isa: impl Isa, node: &mut Node, start: usize, best: &mut Best) {
        let count = self.space.stack.len() - start;
        let is_principal = node.is_principal();
        let extension = self.extension(node, count);
        let limit = self.move_limit(node);
        for index in 0..count {
            if index >= limit && best.value > -LIKELY_WIN {
                self.estimates += 1;
                return;
            }
            bring_forward(&mut self.space.stack[start..], index, node.depth);
            let Scored { mv, id, score } = self.space.stack[start + index];
            let reduction = self.reduction(node, index, score);
            if !self.enter(mv) {
                return;
            }
            let value = self.scout(isa, node, node.depth - 1 + extension, reduction, index == 0);
            self.leave(mv);
            if self.is_halted {
                return;
            }
            best.value = best.value.max(value);
            if value > node.alpha {
                best.id = Some(id);
                if value >= node.beta {
                    let tried = &self.space.stack[start..=start + index];
                    self.space.ordering.learn(node.player, node.ply, node.depth, tried);
                    return;
                }
                node.alpha = value;
                if is_principal {
                    self.space.extend_line(node.ply, mv);
                }
            }
        }
    }

    /// Searches the move just played. Later moves usually fail, so they must first pass a cheap test,
    /// with a null window and `reduction` plies less.
    #[inline(always)]
    pub fn scout(&mut self, isa: impl Isa, node: &Node, depth: i32, reduction: i32, is_first: bool) -> Value {
        let (mut reduced, mut beta) = (depth - reduction, if is_first { node.beta } else { node.alpha + 1 });
        loop {
            let value = self.child(isa, node, reduced, node.alpha, beta);
            if value <= node.alpha || self.is_halted {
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

    #[inline(always)]
    pub fn push_moves(&mut self, node: &Node, moves: &[B::Move], table_move: Option<u16>) {
        let Some(&mv) = moves.first() else { return };
        let start = self.space.stack.len();
        // A plain loop over reserved slots stays inlined, and so keeps the chosen instruction set.
        self.space.stack.resize(start + moves.len(), Scored { mv, id: 0, score: 0 });
        let mut are_ids_valid = true;
        for (place, (slot, &mv)) in self.space.stack[start..].iter_mut().zip(moves).enumerate() {
            let id = move_id(&self.board, mv);
            are_ids_valid &= id.is_some();
            let id = id.unwrap_or(0);
            let bonus = i32::from(Some(id) == table_move) * TABLE_MOVE_SCORE - place_cost(place);
            *slot = Scored { mv, id, score: self.space.ordering.score(node.player, node.ply, id) + bonus };
        }
        if !are_ids_valid {
            self.fail(ContractError::MoveIndexOutOfRange);
        }
    }
}

impl<'a, B: Board, H: Heuristic<B>> Worker<'a, B, H> {
    /// Where the table keeps this position.
    #[inline(always)]
    pub fn slot(&mut self) -> Option<(&'a SearchTable<B>, Hash)> {
        let (table, key) = (self.table?, self.board.key()?);
        if !SearchTable::<B>::fits(key) {
            self.fail(ContractError::KeyTooWide);
        }
        Some((table, SearchTable::<B>::hash(key)))
    }

    #[inline(always)]
    pub fn store(&self, table: &SearchTable<B>, hash: Hash, entry: Entry, ply: usize) {
        let age = self.shared.age;
        table.put(hash, Entry { age, ..entry }.pack(ply), |other| Entry::worth(other, age));
    }
}
