//! Looks for a win by an unbroken run of threats, which is cheap because the replies are few.

use super::entry::Entry;
use super::node::Node;
use super::ordering::Scored;
use super::worker::{Worker, win_at};
use crate::engines::Heuristic;
use crate::guides::{Omitted, ThreatScope};
use crate::rules::{Board, MAX_PLY, Player, Tactics, Value, WIN};
use crate::value::LIKELY_WIN;

/// How long a run may be at a leaf.
const LEAF_PLIES: usize = 24;
/// How many nodes a leaf may spend on runs.
const LEAF_NODES: u64 = 100;

/// One search for a run of threats.
#[derive(Clone, Copy)]
struct Hunt {
    attacker: Player,
    last_ply: usize,
    last_node: u64,
    breadth: Breadth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Breadth {
    /// Each threat builds on the last.
    Connected,
    /// Each threat is a promising one.
    Promising,
    /// Every threat is tried, with the help of the table.
    Exhaustive,
}

impl Breadth {
    /// For the proof-number search, which has few positions near its root.
    fn at(ply: usize) -> Self {
        if ply <= 2 { Self::Exhaustive } else { Self::Promising }
    }
}

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// The value of a win by threats that follow from one another, at a node that is not threatened.
    #[inline(always)]
    pub fn leaf_threats(&mut self, node: &Node) -> Option<Value> {
        if !B::HAS_THREATS {
            return None;
        }
        // A win that takes too long to beat alpha is of no use.
        let hunt = self.short_hunt(
            node.player,
            (node.ply + LEAF_PLIES).min((WIN - node.alpha - 1).max(0) as usize),
            Breadth::Connected,
        );
        self.try_threats(hunt, node.ply, ThreatScope::Promising, false)
    }

    /// The value for `attacker` of a win by a few promising threats, whoever is to move.
    pub fn quick_win(&mut self, attacker: Player, ply: usize) -> Option<Value> {
        self.pursue(
            self.short_hunt(attacker, ply + LEAF_PLIES, Breadth::at(ply)),
            ply,
            ThreatScope::Promising,
        )
    }

    /// [`quick_win`](Self::quick_win) after `mv`.
    pub fn quick_win_after(&mut self, mv: B::Move, attacker: Player, ply: usize) -> Option<Value> {
        self.pursue_after(
            mv,
            self.short_hunt(attacker, ply + LEAF_PLIES, Breadth::at(ply)),
            ply,
            ThreatScope::Promising,
        )
    }

    #[inline(always)]
    fn short_hunt(&self, attacker: Player, last_ply: usize, breadth: Breadth) -> Hunt {
        let last_node = self.nodes + LEAF_NODES;
        Hunt { attacker, last_ply: last_ply.min(MAX_PLY), last_node, breadth }
    }

    /// Looks for a run of any length from the root. If there is one, the table holds its proof.
    pub fn root_threats(&mut self) {
        let attacker = self.board.next_player();
        self.pursue(
            Hunt { attacker, last_ply: MAX_PLY, last_node: u64::MAX, breadth: Breadth::Exhaustive },
            0,
            ThreatScope::All,
        );
    }

    /// The value for the attacker if the position is won by threats alone.
    fn pursue(&mut self, hunt: Hunt, ply: usize, scope: ThreatScope<B::Move>) -> Option<Value> {
        if self.board.is_end_position() {
            return Some(self.result(hunt.attacker, ply)).filter(|&value| value > LIKELY_WIN);
        }
        let is_attacking = self.board.next_player() == hunt.attacker;
        let is_threatened = match (self.board.tactics(), is_attacking) {
            (Tactics::WinsIn(plies), true) | (Tactics::LosesIn(plies), false) => {
                return Some(win_at(ply + usize::from(plies)));
            }
            (Tactics::Threatened, _) if ply < hunt.last_ply => true,
            (Tactics::Unknown | Tactics::Pressed, true) if ply < hunt.last_ply => false,
            _ => return None,
        };
        let sign = if is_attacking { 1 } else { -1 };
        let slot = if hunt.breadth == Breadth::Exhaustive { self.slot() } else { None };
        let entry = slot.map_or_else(Entry::default, |(table, hash)| Entry::unpack(table.get(hash), ply));
        if entry.is_proof() {
            return Some(sign * entry.value).filter(|&value| value > 0);
        } else if is_attacking && entry.has_no_threats {
            return None;
        }
        let win = match is_attacking {
            true => self.try_threats(hunt, ply, scope, is_threatened),
            false => self.try_answers(hunt, ply, scope),
        };
        let is_whole = !self.is_halted && hunt.last_ply == MAX_PLY;
        if let Some((table, hash)) = slot.filter(|_| win.is_some() || (is_attacking && is_whole)) {
            let (is_lower, is_upper) = (is_attacking, !is_attacking);
            let proof = |value| Entry { value: sign * value, is_lower, is_upper, ..entry };
            self.store(table, hash, win.map_or(Entry { has_no_threats: true, ..entry }, proof), ply);
        }
        win
    }

    /// An attacker who must answer a threat can only hope that the answer is a threat too.
    #[inline(always)]
    fn try_threats(
        &mut self,
        hunt: Hunt,
        ply: usize,
        scope: ThreatScope<B::Move>,
        is_threatened: bool,
    ) -> Option<Value> {
        self.space.listed.clear();
        if is_threatened {
            self.board.search_moves(&mut self.space.listed);
        } else {
            self.board.threat_moves(scope, &mut self.space.listed);
        }
        let moves = self.stack_listed();
        let win = moves.clone().find_map(|index| {
            let mv = self.space.stack[index].mv;
            let scope = match hunt.breadth {
                Breadth::Connected => ThreatScope::Following(mv),
                Breadth::Promising => ThreatScope::Promising,
                Breadth::Exhaustive => ThreatScope::All,
            };
            self.pursue_after(mv, hunt, ply, scope)
        });
        self.space.stack.truncate(moves.start);
        win
    }

    #[inline(always)]
    fn try_answers(&mut self, hunt: Hunt, ply: usize, scope: ThreatScope<B::Move>) -> Option<Value> {
        self.space.listed.clear();
        let slowest = match self.board.search_moves(&mut self.space.listed) {
            Omitted::Nothing if !self.space.listed.is_empty() => win_at(ply),
            Omitted::LoseWithin(plies) => win_at(ply + usize::from(plies)),
            _ => return None,
        };
        let moves = self.stack_listed();
        let win = moves.clone().try_fold(slowest, |slowest, index| {
            Some(slowest.min(self.pursue_after(self.space.stack[index].mv, hunt, ply, scope)?))
        });
        self.space.stack.truncate(moves.start);
        win
    }

    #[inline(always)]
    fn pursue_after(
        &mut self,
        mv: B::Move,
        hunt: Hunt,
        ply: usize,
        scope: ThreatScope<B::Move>,
    ) -> Option<Value> {
        if self.nodes >= hunt.last_node || !self.enter(mv) {
            return None;
        }
        let win = self.pursue(hunt, ply + 1, scope);
        self.leave(mv);
        win
    }

    #[inline(always)]
    fn stack_listed(&mut self) -> std::ops::Range<usize> {
        let start = self.space.stack.len();
        self.space.stack.extend(self.space.listed.iter().map(|&mv| Scored { mv, id: 0, score: 0 }));
        start..self.space.stack.len()
    }
}
