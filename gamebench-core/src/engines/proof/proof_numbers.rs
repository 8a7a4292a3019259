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
use crate::guides::{Omitted, Order, SearchGuide};
use crate::rules::{Board, Key, Player, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_at};

const INFINITE: u32 = 1 << 28;
const LAST_PLY: usize = 120;
/// The defender's replies that are taken up at a time, where no threat narrows them down.
const REPLIES_AT_ONCE: usize = 3;
/// The attacker's moves that are looked at first. Three times as many follow whenever the best of those
/// so far needs more proofs than there are moves.
const FIRST_ATTACKS: usize = 6;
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
    /// How many of its moves have been taken up, unless that is all of them.
    taken: Option<u16>,
    /// The longest that those which are no longer edges hold out.
    plies: u16,
}

/// What the search has learnt, kept while alpha-beta takes its turn.
pub(super) struct Graph<M> {
    attacker: Player,
    branches: FxHashMap<Key, Branch>,
    edges: Vec<(M, Numbers)>,
    /// The move that last stood in for a pass.
    idle: Option<M>,
    bytes: usize,
}

impl<M> Graph<M> {
    /// A graph that starts afresh whenever it has taken `bytes` of memory.
    pub fn new(attacker: Player, bytes: usize) -> Self {
        Self { attacker, branches: FxHashMap::default(), edges: Vec::new(), idle: None, bytes }
    }

    /// A hash map takes up to three times the size of its entries while it grows.
    fn is_full(&self) -> bool {
        size_of_val(&self.edges[..]) + 3 * size_of::<(Key, Branch)>() * self.branches.len() >= self.bytes
    }
}

/// One turn of the search.
pub(super) struct ProofNumbers<'s, 'a, B: Board, H, G> {
    pub walker: &'s mut Walker<'a, B, H, G>,
    pub table: &'s Transpositions<'a, B>,
    pub threats: &'s mut ThreatSearch<B::Move>,
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> ProofNumbers<'_, '_, B, H, G> {
    /// Goes on until it is halted or has nothing left to try. Returns the winning move, if it finds one.
    pub fn prove(&mut self, graph: &mut Graph<B::Move>) -> Option<B::Move> {
        // The table keeps the proofs that a full graph has found, so the next one gets further.
        while self.work_on(graph, 0, INFINITE, INFINITE).proof > 0
            && graph.is_full()
            && !self.walker.is_halted()
        {
            graph.branches.clear();
            graph.edges.clear();
        }
        let root = graph.branches.get(&self.walker.board().key()?)?;
        graph.edges[root.start as usize..root.end as usize]
            .iter()
            .find(|edge| edge.1.proof == 0)
            .map(|edge| edge.0)
    }

    /// Searches until either number reaches its limit.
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
                Branch { taken: Some(0), ..Branch::default() }
            }
        };
        let limits = Numbers { proof: proof_limit, disproof: disproof_limit, plies: 0 }.pair(is_attacking);
        loop {
            let edges = &graph.edges[branch.start as usize..branch.end as usize];
            let (mut numbers, best, mut runner_up) = summarise(edges, is_attacking);
            numbers.plies = numbers.plies.max(branch.plies);
            if let Some(taken) = branch.taken.map(u32::from) {
                let needs_more = if is_attacking { numbers.proof > taken } else { numbers.proof == 0 };
                if needs_more && !self.walker.is_halted() {
                    let more = match is_attacking {
                        true => self.list_attacks(graph, branch, ply),
                        false => {
                            self.list_replies(graph, Branch { plies: numbers.plies, ..branch }, tactics, ply)
                        }
                    };
                    // A halted search may have taken a cut-short run of threats for none.
                    branch = if self.walker.is_halted() { branch } else { more };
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
                || self.walker.is_halted()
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
                if !self.walker.is_halted() {
                    graph.edges[branch.start as usize + best].1 = child;
                }
            }
        }
    }

    fn record_proof(&mut self, numbers: Numbers, is_attacking: bool, ply: usize) {
        if numbers.proof == 0 {
            let value = win_at(ply + usize::from(numbers.plies)) * if is_attacking { 1 } else { -1 };
            let entry = Entry { value, is_lower: is_attacking, is_upper: !is_attacking, ..Entry::default() };
            self.table.put(self.table.slot(self.walker), entry, ply);
        }
    }

    /// Takes up more of the attacker's moves, and keeps those that threaten something.
    fn list_attacks(&mut self, graph: &mut Graph<B::Move>, old: Branch, ply: usize) -> Branch {
        let mut listed = Vec::new();
        self.walker.search_moves(Order::BestFirst, &mut listed);
        let (count, before) = (listed.len(), old.taken.map_or(0, usize::from));
        let taken = FIRST_ATTACKS.max(3 * before);
        let mut moves: Vec<_> = self.walker.by_policy(listed).into_iter().take(taken).skip(before).collect();
        moves.retain(|&(mv, _)| {
            self.walker.enter(mv) && {
                let is_threat = self.walker.board().is_end_position()
                    || self.walker.tactics() != Tactics::Unknown
                    || self.is_under_threat(graph, ply + 1);
                self.walker.leave(mv);
                is_threat
            }
        });
        let start = graph.edges.len() as u32;
        let numbers = |gap: i32| Numbers { proof: 1 + (gap / GAP_PER_PROOF) as u32, disproof: 1, plies: 0 };
        graph.edges.extend_from_within(old.start as usize..old.end as usize);
        graph.edges.extend(moves.into_iter().map(|(mv, gap)| (mv, numbers(gap))));
        let taken = u16::try_from(taken).ok().filter(|_| taken < count);
        Branch { start, end: graph.edges.len() as u32, taken, plies: 0 }
    }

    /// Whether the defender's least useful move loses quickly, which stands in for a pass.
    fn is_under_threat(&mut self, graph: &mut Graph<B::Move>, ply: usize) -> bool {
        let kept = graph.idle.filter(|&mv| self.walker.board().is_valid_move(mv));
        graph.idle = kept.or_else(|| self.walker.board().valid_moves().last().copied());
        graph.idle.is_some_and(|mv| {
            self.threats.quick_win(self.walker, self.table, Some(mv), graph.attacker, ply).is_some()
        })
    }

    /// Takes up the defender's next replies that do not lose quickly, once all before them have lost.
    fn list_replies(
        &mut self,
        graph: &mut Graph<B::Move>,
        old: Branch,
        tactics: Tactics,
        ply: usize,
    ) -> Branch {
        let mut listed = Vec::new();
        let omitted = self.walker.search_moves(Order::BestFirst, &mut listed);
        let mut moves: Vec<_> = self.walker.by_policy(listed).into_iter().map(|(mv, _)| mv).collect();
        let (count, mut taken, mut plies) = (moves.len(), old.taken.map_or(0, usize::from), old.plies);
        match omitted {
            Omitted::LoseWithin(within) => plies = plies.max(within),
            Omitted::Unlikely if taken >= count => {
                let rest: Vec<_> =
                    self.walker.board().valid_moves().into_iter().filter(|mv| !moves.contains(mv)).collect();
                moves.extend(rest);
            }
            _ => {}
        }
        if moves.is_empty() && !matches!(omitted, Omitted::LoseWithin(_)) {
            self.walker.fail(ContractError::NoMoves);
        }
        let is_whole = omitted != Omitted::Unlikely || taken >= count;
        let at_once = if tactics == Tactics::Unknown { REPLIES_AT_ONCE } else { usize::MAX };
        let start = graph.edges.len();
        while taken < moves.len() && graph.edges.len() - start < at_once {
            match self.threats.quick_win(self.walker, self.table, Some(moves[taken]), graph.attacker, ply) {
                Some(value) => plies = plies.max(Numbers::of(value, ply).plies),
                None => graph.edges.push((moves[taken], Numbers { proof: 2, disproof: 1, plies: 0 })),
            }
            taken += 1;
        }
        let taken = (!is_whole || taken < moves.len()).then(|| u16::try_from(taken).unwrap_or(u16::MAX));
        Branch { start: start as u32, end: graph.edges.len() as u32, taken, plies }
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
        total = (total + other).min(INFINITE);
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
