//! Threat-space search: a win by an unbroken run of threats, which is cheap because the replies are few.
//! In Gomoku this is VCF, victory by continuous fours.

use std::ops::Range;

use crate::engines::heuristic::Heuristic;
use crate::engines::transpositions::{Entry, Transpositions};
use crate::engines::walker::Walker;
use crate::guides::{Forcing, Omitted, Order, SearchGuide};
use crate::rules::{Board, MAX_PLY, Player, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

/// How long a run may be at a leaf.
const LEAF_PLIES: usize = 24;
/// How many nodes a leaf may spend on runs.
const LEAF_NODES: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    /// Each threat builds on the last.
    Connected,
    /// Each threat is a promising one.
    Promising,
    /// Every threat is tried, with the help of the table.
    Exhaustive,
}

/// The moves of every node on the path, one list after another.
pub(super) struct ThreatSearch<M>(Vec<M>);

impl<M: Copy> ThreatSearch<M> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// The value of a win above `alpha` by threats that follow from one another, for the side to move,
    /// which is not threatened.
    #[inline(always)]
    pub fn leaf_win<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        ply: usize,
        alpha: Value,
    ) -> Option<Value> {
        let (attacker, last_node) = (walker.board().next_player(), walker.budget.nodes() + LEAF_NODES);
        let last_ply = (ply + LEAF_PLIES).min((WIN - alpha - 1).max(0) as usize).min(MAX_PLY);
        let (moves, breadth) = (&mut self.0, Breadth::Connected);
        Run { walker, table, moves, attacker, last_ply, last_node, breadth }.attack(
            ply,
            Forcing::PromisingThreats,
            false,
        )
    }

    /// The value for `attacker` of a win by a few promising threats, whoever is to move, now or `after`
    /// a move. The few positions near the root get every threat tried.
    #[inline]
    pub fn quick_win<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
        after: Option<M>,
        attacker: Player,
        ply: usize,
    ) -> Option<Value> {
        let (last_ply, last_node) = ((ply + LEAF_PLIES).min(MAX_PLY), walker.budget.nodes() + LEAF_NODES);
        let breadth = if ply <= 2 { Breadth::Exhaustive } else { Breadth::Promising };
        let mut run = Run { walker, table, moves: &mut self.0, attacker, last_ply, last_node, breadth };
        match after {
            Some(mv) => run.search_after(mv, ply, Forcing::PromisingThreats),
            None => run.search(ply, Forcing::PromisingThreats),
        }
    }

    /// Looks for a run of any length from the root. If there is one, the table holds its proof.
    #[inline]
    pub fn prove<B: Board<Move = M>>(
        &mut self,
        walker: &mut Walker<B, impl Heuristic<B>, impl SearchGuide<B>>,
        table: &Transpositions<'_, B>,
    ) {
        let (attacker, moves, breadth) = (walker.board().next_player(), &mut self.0, Breadth::Exhaustive);
        Run { walker, table, moves, attacker, last_ply: MAX_PLY, last_node: u64::MAX, breadth }
            .search(0, Forcing::Threats);
    }
}

/// One search for a run of threats.
struct Run<'s, 't, B: Board, H, G> {
    walker: &'s mut Walker<B, H, G>,
    table: &'s Transpositions<'t, B>,
    moves: &'s mut Vec<B::Move>,
    attacker: Player,
    last_ply: usize,
    last_node: u64,
    breadth: Breadth,
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> Run<'_, '_, B, H, G> {
    /// The value for the attacker if the position is won by threats alone.
    #[inline]
    fn search(&mut self, ply: usize, kind: Forcing<B::Move>) -> Option<Value> {
        if self.walker.board().is_end_position() {
            return Some(self.walker.result(self.attacker, ply)).filter(|&value| value > LIKELY_WIN);
        }
        let is_attacking = self.walker.board().next_player() == self.attacker;
        let is_threatened = match (self.walker.tactics(), is_attacking) {
            (Tactics::WinsIn(plies), true) | (Tactics::LosesIn(plies), false) => {
                return Some(win_at(ply + usize::from(plies)));
            }
            (Tactics::Threatened, _) if ply < self.last_ply => true,
            (Tactics::Unknown | Tactics::Pressed, true) if ply < self.last_ply => false,
            _ => return None,
        };
        let sign = if is_attacking { 1 } else { -1 };
        let slot = if self.breadth == Breadth::Exhaustive { self.table.slot(self.walker) } else { None };
        let entry = self.table.probe(self.walker, slot, ply);
        if entry.is_proof() {
            return Some(sign * entry.value).filter(|&value| value > 0);
        } else if is_attacking && entry.has_no_threats {
            return None;
        }
        let win = if is_attacking { self.attack(ply, kind, is_threatened) } else { self.defend(ply, kind) };
        if let Some(value) = win {
            self.table.put_proof(self.walker, Entry::proof(value, is_attacking), ply);
        } else if is_attacking
            && !self.walker.budget.is_halted()
            && self.last_ply == MAX_PLY
            && self.walker.board().history().is_none()
        {
            self.table.put(slot, Entry { has_no_threats: true, ..entry }, ply);
        }
        win
    }

    /// An attacker who must answer a threat can only hope that the answer is a threat too.
    #[inline(always)]
    fn attack(&mut self, ply: usize, kind: Forcing<B::Move>, is_threatened: bool) -> Option<Value> {
        let start = self.moves.len();
        if is_threatened {
            self.walker.search_moves(Order::BestFirst, self.moves);
        } else {
            self.walker.forcing_moves(kind, self.moves);
        }
        let win = self.listed(start).find_map(|index| {
            let mv = self.moves[index];
            let kind = match self.breadth {
                Breadth::Connected => Forcing::ThreatsAfter(mv),
                Breadth::Promising => Forcing::PromisingThreats,
                Breadth::Exhaustive => Forcing::Threats,
            };
            self.search_after(mv, ply, kind)
        });
        self.moves.truncate(start);
        win
    }

    #[inline(always)]
    fn defend(&mut self, ply: usize, kind: Forcing<B::Move>) -> Option<Value> {
        let start = self.moves.len();
        let slowest = match self.walker.search_moves(Order::BestFirst, self.moves) {
            Omitted::Nothing if self.moves.len() > start => Some(win_at(ply)),
            Omitted::LoseWithin(plies) => Some(win_at(ply + usize::from(plies))),
            _ => None,
        };
        let win = slowest.and_then(|slowest| {
            self.listed(start).try_fold(slowest, |slowest, index| {
                Some(slowest.min(self.search_after(self.moves[index], ply, kind)?))
            })
        });
        self.moves.truncate(start);
        win
    }

    #[inline(always)]
    fn listed(&self, start: usize) -> Range<usize> {
        start..self.moves.len()
    }

    #[inline(always)]
    fn search_after(&mut self, mv: B::Move, ply: usize, kind: Forcing<B::Move>) -> Option<Value> {
        if self.walker.budget.nodes() >= self.last_node || !self.walker.enter(mv) {
            return None;
        }
        let win = self.search(ply + 1, kind);
        self.walker.leave(mv);
        win
    }
}
