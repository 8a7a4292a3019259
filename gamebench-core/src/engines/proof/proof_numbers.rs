//! Depth-first proof-number search (df-pn) for a win by slower threats, too long for alpha-beta to reach.
//!
//! It always works on the line that needs the fewest further proofs. Every reply of the defender is
//! refuted or provably loses, so what it finds is true; it hands that over through the table.

use rustc_hash::FxHashMap;

use super::threat_space::ThreatSearch;
use crate::ContractError;
use crate::engines::heuristic::Heuristic;
use crate::engines::transpositions::{Entry, Transpositions};
use crate::engines::walker::Walker;
use crate::guides::{Omitted, SearchGuide};
use crate::rules::{Board, Key, Player, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

const INFINITE: u32 = 1 << 28;
const LAST_PLY: usize = 120;
/// The defender's replies that are taken up at a time, where no threat narrows them down.
const REPLIES_AT_ONCE: usize = 3;
/// The attacker's moves that are looked at first. Three times as many follow whenever the best of those
/// so far needs more proofs than there are moves.
const FIRST_ATTACKS: u16 = 6;
/// The policy gap that counts as one more position to prove.
const GAP_PER_PROOF: i32 = 256;

/// How far a position is from being settled, for the attacker.
#[derive(Clone, Copy)]
struct Numbers {
    /// Roughly the positions still to be won; 0 once it is a win.
    proof: u32,
    /// Roughly the positions still to be held; 0 once the threats have run out.
    disproof: u32,
    /// In a win, the plies to the end.
    plies: u16,
}

impl Numbers {
    const HELD: Self = Self { proof: INFINITE, disproof: 0, plies: 0 };

    fn won(plies: u16) -> Self {
        Self { proof: 0, disproof: INFINITE, plies }
    }

    /// From the value for the attacker, `ply` plies from the root.
    fn of(value: Value, ply: usize) -> Self {
        if value > LIKELY_WIN { Self::won((WIN - value) as u16 - ply as u16) } else { Self::HELD }
    }

    /// The number that the side to move wants to bring to zero, then the other.
    fn pair(self, is_attacking: bool) -> (u32, u32) {
        if is_attacking { (self.proof, self.disproof) } else { (self.disproof, self.proof) }
    }
}

/// A position whose moves are being worked on.
#[derive(Clone, Copy, Default)]
struct Branch {
    /// Where they are among the graph's edges.
    start: u32,
    end: u32,
    /// Where the moves that have yet to be taken up are among the graph's waiting ones. They are listed
    /// once, since a game may order them by the way to the position.
    waiting: (u32, u32),
    /// How many have been taken up.
    taken: u16,
    /// Whether the defender has unlikely moves besides.
    has_unlisted: bool,
    /// The longest that those which are no longer edges hold out.
    plies: u16,
}

/// What the search has learnt, kept while alpha-beta takes its turn.
pub(super) struct Graph<M> {
    attacker: Player,
    branches: FxHashMap<Key, Branch>,
    edges: Vec<(M, Numbers)>,
    /// Moves with their policy gaps, in proofs.
    waiting: Vec<(M, u8)>,
    /// The move that last stood in for a pass.
    idle: Option<M>,
    bytes: usize,
}

impl<M> Graph<M> {
    /// A graph that starts afresh whenever it has taken `bytes` of memory.
    pub fn new(attacker: Player, bytes: usize) -> Self {
        Self {
            attacker,
            branches: FxHashMap::default(),
            edges: Vec::new(),
            waiting: Vec::new(),
            idle: None,
            bytes,
        }
    }

    /// A hash map takes up to three times the size of its entries while it grows.
    fn is_full(&self) -> bool {
        size_of_val(&self.edges[..])
            + size_of_val(&self.waiting[..])
            + 3 * size_of::<(Key, Branch)>() * self.branches.len()
            >= self.bytes
    }
}

/// One turn of the search.
pub(super) struct ProofNumbers<'s, 't, B: Board, H, G> {
    pub walker: &'s mut Walker<B, H, G>,
    pub table: &'s Transpositions<'t, B>,
    pub threats: &'s mut ThreatSearch<B::Move>,
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> ProofNumbers<'_, '_, B, H, G> {
    /// Goes on until it is halted or has nothing left to try. Returns the winning move, if it finds one.
    #[inline]
    pub fn prove(&mut self, graph: &mut Graph<B::Move>) -> Option<B::Move> {
        // The table keeps the proofs that a full graph has found, so the next one gets further.
        while self.work_on(graph, 0, INFINITE, INFINITE).proof > 0
            && graph.is_full()
            && !self.walker.budget.is_halted()
        {
            graph.branches.clear();
            graph.edges.clear();
            graph.waiting.clear();
        }
        let root = graph.branches.get(&self.walker.board().key()?)?;
        graph.edges[root.start as usize..root.end as usize]
            .iter()
            .find(|edge| edge.1.proof == 0)
            .map(|edge| edge.0)
    }

    /// Searches until either number reaches its limit.
    #[inline]
    fn work_on(
        &mut self,
        graph: &mut Graph<B::Move>,
        ply: usize,
        proof_limit: u32,
        disproof_limit: u32,
    ) -> Numbers {
        if self.walker.board().is_end_position() {
            return Numbers::of(self.walker.result(graph.attacker, ply), ply);
        }
        let is_attacking = self.walker.board().next_player() == graph.attacker;
        let tactics = self.walker.tactics();
        let key = match (tactics, self.walker.board().key()) {
            (Tactics::WinsIn(plies), _) if is_attacking => return Numbers::won(plies),
            (Tactics::LosesIn(plies), _) if !is_attacking => return Numbers::won(plies),
            (Tactics::Unknown | Tactics::Pressed | Tactics::Threatened, Some(key)) if ply < LAST_PLY => key,
            _ => return Numbers::HELD,
        };
        let mut branch = match graph.branches.get(&key) {
            Some(&branch) => branch,
            None => {
                let entry = self.table.get(self.table.slot(self.walker), ply);
                if entry.is_proof() && ply > 0 {
                    return Numbers::of(if is_attacking { entry.value } else { -entry.value }, ply);
                } else if !is_attacking && tactics == Tactics::Unknown && !self.is_under_threat(graph, ply) {
                    return Numbers::HELD;
                } else if is_attacking
                    && ply > 0
                    && let Some(value) =
                        self.threats.quick_win(self.walker, self.table, None, graph.attacker, ply)
                {
                    return Numbers::of(value, ply);
                }
                self.list(graph, is_attacking)
            }
        };
        let limits = Numbers { proof: proof_limit, disproof: disproof_limit, plies: 0 }.pair(is_attacking);
        loop {
            let edges = &graph.edges[branch.start as usize..branch.end as usize];
            let (mut numbers, best, mut runner_up) = summarise(edges, is_attacking);
            numbers.plies = numbers.plies.max(branch.plies);
            if branch.waiting.0 < branch.waiting.1 || branch.has_unlisted {
                let taken = u32::from(branch.taken);
                let needs_more = if is_attacking { numbers.proof > taken } else { numbers.proof == 0 };
                if needs_more && !self.walker.budget.is_halted() {
                    let more = match is_attacking {
                        true => self.take_attacks(graph, branch, ply),
                        false => {
                            self.take_replies(graph, Branch { plies: numbers.plies, ..branch }, tactics, ply)
                        }
                    };
                    // A halted search may have taken a cut-short run of threats for none.
                    branch = if self.walker.budget.is_halted() { branch } else { more };
                    continue;
                }
                // The moves still to be taken up count as one more.
                if is_attacking {
                    (numbers.disproof, runner_up) =
                        ((numbers.disproof + 1).min(INFINITE), runner_up.min(taken));
                } else {
                    numbers.proof = (numbers.proof + 1).min(INFINITE);
                }
            }
            let (own, other) = numbers.pair(is_attacking);
            let is_settled = numbers.proof == 0 || numbers.disproof == 0;
            if is_settled
                || own >= limits.0
                || other >= limits.1
                || self.walker.budget.is_halted()
                || graph.is_full()
            {
                graph.branches.insert(key, branch);
                self.record_proof(numbers, is_attacking, ply);
                return numbers;
            }
            let (mv, child) = edges[best];
            // Staying a little beyond the runner-up saves much switching between the two.
            let own_limit = limits.0.min(runner_up + runner_up / 4 + 1);
            let other_limit = limits.1 - other + child.pair(is_attacking).1;
            let (proof_limit, disproof_limit) =
                if is_attacking { (own_limit, other_limit) } else { (other_limit, own_limit) };
            if !self.walker.board().is_valid_move(mv) {
                // Two positions share a key.
                return Numbers::HELD;
            }
            if self.walker.enter(mv) {
                let child = self.work_on(graph, ply + 1, proof_limit, disproof_limit);
                self.walker.leave(mv);
                if !self.walker.budget.is_halted() {
                    graph.edges[branch.start as usize + best].1 = child;
                }
            }
        }
    }

    fn record_proof(&mut self, numbers: Numbers, is_attacking: bool, ply: usize) {
        if numbers.proof == 0 {
            self.table.put_proof(
                self.walker,
                Entry::proof(win_at(ply + usize::from(numbers.plies)), is_attacking),
                ply,
            );
        }
    }

    /// A position none of whose moves has been taken up.
    #[inline]
    fn list(&mut self, graph: &mut Graph<B::Move>, is_attacking: bool) -> Branch {
        let (mut listed, start) = (Vec::new(), graph.waiting.len() as u32);
        let omitted = self.walker.best_moves(&mut listed);
        if listed.is_empty() && omitted == Omitted::Nothing {
            self.walker.budget.fail(ContractError::NoMoves);
        }
        let rated = self.walker.by_policy(&listed).into_iter();
        graph.waiting.extend(rated.map(|(mv, gap)| (mv, (gap / GAP_PER_PROOF).min(u8::MAX.into()) as u8)));
        let plies = if let (Omitted::LoseWithin(plies), false) = (omitted, is_attacking) { plies } else { 0 };
        let has_unlisted = omitted == Omitted::Unlikely && !is_attacking;
        Branch { waiting: (start, graph.waiting.len() as u32), has_unlisted, plies, ..Branch::default() }
    }

    /// Takes up more of the attacker's moves, and keeps those that threaten something.
    #[inline]
    fn take_attacks(&mut self, graph: &mut Graph<B::Move>, old: Branch, ply: usize) -> Branch {
        let (start, taken) = (graph.edges.len() as u32, FIRST_ATTACKS.max(old.taken.saturating_mul(3)));
        let next = old.waiting.1.min(old.waiting.0 + u32::from(taken - old.taken).max(1));
        graph.edges.extend_from_within(old.start as usize..old.end as usize);
        for index in old.waiting.0..next {
            let (mv, gap) = graph.waiting[index as usize];
            if self.walker.board().is_valid_move(mv) && self.walker.enter(mv) {
                let is_threat = self.walker.board().is_end_position()
                    || self.walker.tactics() != Tactics::Unknown
                    || self.is_under_threat(graph, ply + 1);
                self.walker.leave(mv);
                graph.edges.extend(
                    is_threat.then_some((mv, Numbers { proof: 1 + u32::from(gap), disproof: 1, plies: 0 })),
                );
            }
        }
        Branch { start, end: graph.edges.len() as u32, waiting: (next, old.waiting.1), taken, ..old }
    }

    /// Whether the defender's least useful move loses quickly, which stands in for a pass.
    #[inline]
    fn is_under_threat(&mut self, graph: &mut Graph<B::Move>, ply: usize) -> bool {
        let kept = graph.idle.filter(|&mv| self.walker.board().is_valid_move(mv));
        graph.idle = kept.or_else(|| self.walker.board().valid_moves().last().copied());
        graph.idle.is_some_and(|mv| {
            self.threats.quick_win(self.walker, self.table, Some(mv), graph.attacker, ply).is_some()
        })
    }

    /// Takes up the defender's next replies that do not lose quickly, once all before them have lost.
    #[inline]
    fn take_replies(
        &mut self,
        graph: &mut Graph<B::Move>,
        mut branch: Branch,
        tactics: Tactics,
        ply: usize,
    ) -> Branch {
        if branch.waiting.0 == branch.waiting.1 {
            let listed = &graph.waiting
                [(branch.waiting.0 - u32::from(branch.taken)) as usize..branch.waiting.1 as usize];
            let (mut moves, start): (Vec<_>, _) =
                (listed.iter().map(|&(mv, _)| mv).collect(), graph.waiting.len() as u32);
            self.walker.other_moves(&mut moves, 0);
            graph.waiting.extend(moves[branch.taken.into()..].iter().map(|&mv| (mv, 0)));
            (branch.waiting, branch.has_unlisted) = ((start, graph.waiting.len() as u32), false);
        }
        let at_once = if tactics == Tactics::Unknown { REPLIES_AT_ONCE } else { usize::MAX };
        let start = graph.edges.len();
        while branch.waiting.0 < branch.waiting.1 && graph.edges.len() - start < at_once {
            let (mv, _) = graph.waiting[branch.waiting.0 as usize];
            let reply = Some(mv).filter(|&mv| self.walker.board().is_valid_move(mv));
            match reply
                .and_then(|_| self.threats.quick_win(self.walker, self.table, reply, graph.attacker, ply))
            {
                Some(value) => branch.plies = branch.plies.max(Numbers::of(value, ply).plies),
                None => graph.edges.push((mv, Numbers { proof: 2, disproof: 1, plies: 0 })),
            }
            (branch.waiting.0, branch.taken) = (branch.waiting.0 + 1, branch.taken.saturating_add(1));
        }
        Branch { start: start as u32, end: graph.edges.len() as u32, ..branch }
    }
}

/// A position's numbers from its moves', the move to work on, and the number of the next best.
fn summarise<M>(edges: &[(M, Numbers)], is_attacking: bool) -> (Numbers, usize, u32) {
    let (mut least, mut best, mut runner_up, mut total, mut longest) = (INFINITE, 0, INFINITE, 0, 0);
    for (index, &(_, numbers)) in edges.iter().enumerate() {
        let (own, other) = numbers.pair(is_attacking);
        if own < least {
            (runner_up, least, best) = (least, own, index);
        } else {
            runner_up = runner_up.min(own);
        }
        // The defender's replies often lose to the same attack, so the easier proofs count for less.
        let (harder, easier) = (other.max(total), other.min(total));
        total = (harder + if is_attacking { easier } else { easier.div_ceil(3) }).min(INFINITE);
        longest = longest.max(numbers.plies + 1);
    }
    // Only a settled move makes a sum infinite.
    let total = if least == 0 { INFINITE } else { total.min(INFINITE - 1) };
    let numbers = match is_attacking {
        true => Numbers {
            proof: least,
            disproof: total,
            plies: edges.get(best).map_or(0, |edge| edge.1.plies + 1),
        },
        false => Numbers { proof: total, disproof: least, plies: longest },
    };
    (numbers, best, runner_up)
}
