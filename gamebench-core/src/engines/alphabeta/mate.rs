//! The mate search: finds short wins, turns a likely result into a proven one, and a proven one into the
//! shortest.
//!
//! The ordinary search may prune a win away, treats all wins alike and stops at the first. It also calls a
//! position lost when every move that the guide lists loses. All that is put right here, at the root.

use std::cmp::Reverse;

use super::node::Node;
use super::root::{Root, RootLine};
use super::searcher::{Searcher, Traits};
use crate::engines::proof::Width;
use crate::rules::{MAX_PLY, Value, WIN};
use crate::value::LIKELY_WIN;

/// The nodes that completing one line may take.
const LINE_NODES: u64 = 100_000;

/// A search of every root move for a win within some plies, which gets one part in `share` of the nodes.
#[derive(Clone, Copy)]
struct Probe {
    plies: usize,
    width: Width,
    share: u64,
}

/// A probe with at least this share is cheap, and is finished before the search ends of its own accord.
const CHEAP_SHARE: u64 = 16;

const PROBES_BY_THREATS: &[Probe] = &[
    Probe { plies: 5, width: Width::Forcing, share: 4 },
    Probe { plies: 5, width: Width::Listed, share: CHEAP_SHARE },
    Probe { plies: 7, width: Width::Forcing, share: 64 },
    Probe { plies: 5, width: Width::Full, share: 128 },
];
const PLAIN_PROBES: &[Probe] =
    &[Probe { plies: 3, width: Width::Full, share: 32 }, Probe { plies: 5, width: Width::Full, share: 64 }];

/// The searches for a short win, cheapest first, which take turns with alpha-beta.
pub(super) struct WinProbes<M> {
    probes: &'static [Probe],
    moves: Vec<M>,
    /// How many of the moves the first probe has tried.
    tried: usize,
}

impl<M: Copy + Eq> WinProbes<M> {
    pub fn new(root: &Root<M>, traits: Traits) -> Self {
        let probes = match traits {
            Traits { has_chance: true, .. } => &[],
            Traits { has_threats: true, .. } => PROBES_BY_THREATS,
            _ => PLAIN_PROBES,
        };
        Self { probes, moves: root.all_moves().collect(), tried: 0 }
    }

    /// Works for a share of the last iteration's `nodes`. If the search may end now, the cheap probes within
    /// its `last_depth` are finished.
    pub fn take_turn(
        &mut self,
        search: &mut dyn Searcher<M>,
        root: &mut Root<M>,
        nodes: u64,
        last_depth: Option<i32>,
    ) {
        while let [probe, later @ ..] = self.probes {
            let is_due =
                probe.share <= CHEAP_SHARE && last_depth.is_some_and(|depth| probe.plies as i32 <= depth);
            let outer = search.budget().begin_part(if is_due { u64::MAX } else { nodes / probe.share });
            while let Some(&mv) = self.moves.get(self.tried) {
                let plies = root.win().map_or(probe.plies, |known| probe.plies.min(known as usize - 1));
                let win = if plies > 0 { search.short_win(mv, plies, probe.width) } else { None };
                if let Some(value) = win {
                    // The same move may win sooner still.
                    root.promote(RootLine { moves: vec![mv], value });
                } else if search.budget().is_halted() {
                    break;
                } else {
                    self.tried += 1;
                }
            }
            if !search.budget().end_part(outer) {
                break;
            }
            (self.probes, self.tried) = (later, 0);
        }
    }
}

/// What is known of one root move.
struct Claim<M> {
    line: RootLine<M>,
    /// The depth at which to look for a quicker end next.
    depth: i32,
}

/// The root's likely and proven results, and the moves that might take their place.
pub(super) struct Claims<M> {
    claims: Vec<Claim<M>>,
    /// How many of the claims, from the first, are the root's lines.
    wanted: usize,
    is_loss: bool,
    /// The depth at which the first round tries to prove likely results.
    proof_depth: Option<i32>,
    last_depth: i32,
}

impl<M: Copy + Eq> Claims<M> {
    pub fn new(root: &Root<M>, depth: i32, last_depth: i32) -> Self {
        let wanted = root.lines().len();
        let mut claims: Vec<_> =
            root.lines().iter().map(|line| Claim { line: line.clone(), depth: 1 }).collect();
        // The other moves are no better than the last line, and none is known to be as good.
        let last = claims[wanted - 1].line.value;
        if last.abs() >= LIKELY_WIN {
            let others = root.all_moves().filter(|&mv| root.lines().iter().all(|line| line.moves[0] != mv));
            let value = if last < 0 { last } else { -WIN };
            claims.extend(others.map(|mv| Claim { line: RootLine { moves: vec![mv], value }, depth: 1 }));
        }
        Self { claims, wanted, is_loss: last <= -LIKELY_WIN, proof_depth: Some(depth), last_depth }
    }

    /// Looks one ply deeper for quicker ends. Returns whether there was any need and time to.
    pub fn settle_further(&mut self, search: &mut dyn Searcher<M>, root: &mut Root<M>) -> bool {
        if search.budget().is_halted() || (0..self.wanted).all(|index| self.test_depth(index).is_none()) {
            return false;
        }
        self.hasten_wins(search, root);
        self.hasten_losses(search, root);
        self.proof_depth = None;
        // Half way through the losses, a move may be in front only because it has not been tried.
        let is_sound = !(search.budget().is_halted() && self.is_loss);
        if is_sound {
            root.adopt(self.claims[..self.wanted].iter().map(|claim| claim.line.clone()).collect());
        }
        is_sound
    }

    /// The depth at which to test a claim in this round, if at all.
    fn test_depth(&self, index: usize) -> Option<i32> {
        let Claim { line, depth } = &self.claims[index];
        match line.win_in() {
            Some(plies) => Some(*depth).filter(|&depth| depth < plies.abs() && depth <= self.last_depth),
            None => self.proof_depth.filter(|_| line.value.abs() == LIKELY_WIN),
        }
    }

    /// Moves a claim up or down to its place among those of `range`.
    fn sort(&mut self, range: std::ops::Range<usize>) {
        self.claims[range].sort_by_key(|claim| Reverse(claim.line.value));
    }

    /// Each winning line must beat its own value, and every other move that of the last line.
    fn hasten_wins(&mut self, search: &mut dyn Searcher<M>, root: &Root<M>) {
        let (wanted, mut depth) = (self.wanted, None);
        for index in 0..self.claims.len() {
            let floor = self.claims[index.min(wanted - 1)].line.value;
            if index < wanted {
                depth = self.test_depth(index).filter(|_| floor > 0);
                self.claims[index].depth += i32::from(depth.is_some() && floor > LIKELY_WIN);
            }
            let Some(test_depth) = depth.filter(|_| index < wanted || floor > LIKELY_WIN) else { continue };
            let node = root.node(test_depth, floor, if floor == LIKELY_WIN { floor + 1 } else { WIN });
            if let Some(found) = self.test(search, index, &node).filter(|found| found.value > floor) {
                self.claims[index] =
                    Claim { line: completed(search, found), depth: self.claims[index.min(wanted - 1)].depth };
                self.sort(0..index + 1);
            }
            depth = depth.filter(|_| floor != LIKELY_WIN);
        }
    }

    /// A losing line that turns out to end sooner gives way to the next move, until the lines hold.
    fn hasten_losses(&mut self, search: &mut dyn Searcher<M>, root: &Root<M>) {
        let mut index = 0;
        while index < self.wanted && !search.budget().is_halted() {
            let ceiling = self.claims[index].line.value;
            let Some(depth) = self.test_depth(index).filter(|_| ceiling < 0) else {
                index += 1;
                continue;
            };
            let node = root.node(depth, if ceiling == -LIKELY_WIN { ceiling - 1 } else { -WIN }, ceiling);
            if let Some(found) = self.test(search, index, &node).filter(|found| found.value < ceiling) {
                self.claims[index].line = found;
                self.sort(index..self.claims.len());
            } else {
                let claim = &mut self.claims[index];
                claim.depth += i32::from(ceiling < -LIKELY_WIN);
                claim.line = completed(search, claim.line.clone());
                index += 1;
            }
        }
    }

    /// The value of a claim's move, with its line if that lies within the window.
    fn test(&self, search: &mut dyn Searcher<M>, index: usize, node: &Node) -> Option<RootLine<M>> {
        let mv = self.claims[index].line.moves[0];
        let value = search.move_value(node, mv, 0, true)?;
        Some(RootLine { moves: search.line_of(node, mv, value), value })
    }
}

/// `line`, continued to the end of the game as far as the table and the leaves remember its proof.
pub(super) fn completed<M: Copy>(search: &mut dyn Searcher<M>, mut line: RootLine<M>) -> RootLine<M> {
    let (Some(plies), Some(root)) = (line.win_in(), search.node(0, 0)) else { return line };
    line.moves.iter().for_each(|&mv| search.play(mv));
    let outer = search.budget().begin_part(LINE_NODES);
    while line.moves.len() < (plies.unsigned_abs() as usize).min(MAX_PLY - 1)
        && let Some(node) = search.node(line.moves.len(), 2)
        && let Some(mv) =
            continuation(search, node, if node.player == root.player { line.value } else { -line.value })
    {
        search.play(mv);
        line.moves.push(mv);
    }
    search.budget().end_part(outer);
    line.moves.iter().rev().for_each(|&mv| search.undo(mv));
    line
}

/// The first move that is known to reach `target`, or else the best with a known result.
fn continuation<M: Copy>(search: &mut dyn Searcher<M>, node: Node, target: Value) -> Option<M> {
    let alpha = if target > 0 { LIKELY_WIN } else { -LIKELY_WIN - 1 };
    let (node, mut best) = (Node { alpha, beta: alpha + 1, ..node }, None);
    for (mv, _) in search.moves().listed {
        let value = search.move_value(&node, mv, 0, true)?;
        if value * target.signum() > LIKELY_WIN && best.is_none_or(|(_, best)| value > best) {
            best = Some((mv, value));
            if value == target {
                break;
            }
        }
    }
    best.map(|(mv, _)| mv)
}
