//! The mate search: turns a likely result into a proven one, and a proven one into the shortest.
//!
//! The ordinary search treats all wins alike and stops at the first. It also calls a position lost
//! when every move that the guide lists loses. Both are put right here, for the root's best lines only.

use std::cmp::Reverse;

use super::node::Node;
use super::root::{Report, Root, RootLine};
use super::search::Search;
use crate::cpu::Isa;
use crate::engines::heuristic::Heuristic;
use crate::guides::{Order, SearchGuide};
use crate::rules::{Board, MAX_PLY, Value, WIN};
use crate::value::LIKELY_WIN;

/// The nodes that completing one line may take.
const LINE_NODES: u64 = 100_000;

/// What is known of one root move.
struct Claim<M> {
    line: RootLine<M>,
    /// The depth at which to look for a quicker end next.
    depth: i32,
}

impl<M> Claim<M> {
    /// Whether a search of at most `last_depth` may still find a quicker end.
    fn is_open(&self, last_depth: i32) -> bool {
        self.line.win_in().is_some_and(|plies| self.depth < plies.abs() && self.depth <= last_depth)
    }
}

/// One pass over the claims.
#[derive(Clone, Copy)]
struct Round {
    /// How many of the claims, from the first, are the root's lines.
    wanted: usize,
    last_depth: i32,
    /// Only the first tries to prove likely results.
    is_first: bool,
}

pub(super) struct MateSearch<'s, 'a, I, B: Board, H, G> {
    pub isa: I,
    pub search: &'s mut Search<'a, B, H, G>,
}

impl<'a, I: Isa, B: Board, H: Heuristic<B>, G: SearchGuide<B>> MateSearch<'_, 'a, I, B, H, G> {
    /// Tries to prove the root's likely results at the current depth, then looks for quicker ends of
    /// the proven ones, one depth after another up to `last_depth`.
    pub fn settle(
        &mut self,
        root: &mut Root<B::Move>,
        last_depth: i32,
        report: Report<'_, Search<'a, B, H, G>, B::Move>,
    ) {
        let wanted = root.lines().len();
        let mut claims: Vec<_> =
            root.lines().iter().map(|line| Claim { line: line.clone(), depth: 1 }).collect();
        // The other moves are no better than the last line, and none is known to be as good.
        let last = claims[wanted - 1].line.value;
        if last.abs() >= LIKELY_WIN {
            let others = root.all_moves().filter(|&mv| root.lines().iter().all(|line| line.moves[0] != mv));
            let unknown = if last < 0 { last } else { -WIN };
            claims.extend(
                others.map(|mv| Claim { line: RootLine { moves: vec![mv], value: unknown }, depth: 1 }),
            );
        }
        let mut round = Round { wanted, last_depth, is_first: true };
        while round.is_first || claims[..wanted].iter().any(|claim| claim.is_open(last_depth)) {
            self.hasten_wins(&mut claims, round);
            self.hasten_losses(&mut claims, round);
            // Half way through the losses, a move may be in front only because it has not been tried.
            if !self.search.walker().is_halted() || last > -LIKELY_WIN {
                root.adopt(claims[..wanted].iter().map(|claim| claim.line.clone()).collect());
                report(self.search, root);
            }
            if self.search.walker().is_halted() {
                break;
            }
            round.is_first = false;
        }
    }

    /// The depth at which to test `claim` in this round, if at all.
    fn test_depth(&self, claim: &Claim<B::Move>, round: Round) -> Option<i32> {
        if claim.line.value.abs() == LIKELY_WIN {
            round.is_first.then_some(self.search.root_depth())
        } else {
            claim.is_open(round.last_depth).then_some(claim.depth)
        }
    }

    /// Each winning line must beat its own value, and every other move that of the last line.
    fn hasten_wins(&mut self, claims: &mut [Claim<B::Move>], round: Round) {
        let (wanted, mut depth) = (round.wanted, None);
        for index in 0..claims.len() {
            let floor = claims[index.min(wanted - 1)].line.value;
            if index < wanted {
                depth = self.test_depth(&claims[index], round).filter(|_| floor > 0);
                depth.inspect(|_| claims[index].depth += i32::from(floor > LIKELY_WIN));
            }
            let Some(test_depth) = depth.filter(|_| index < wanted || floor > LIKELY_WIN) else { continue };
            let beta = if floor == LIKELY_WIN { floor + 1 } else { WIN };
            let found = self.test_move(claims[index].line.moves[0], test_depth, floor, beta);
            if let Some(found) = found.filter(|found| found.value > floor) {
                claims[index] =
                    Claim { line: self.completed(found), depth: claims[index.min(wanted - 1)].depth };
                claims[..=index].sort_by_key(|claim| Reverse(claim.line.value));
            }
            if floor == LIKELY_WIN {
                depth = None;
            }
        }
    }

    /// A losing line that turns out to end sooner gives way to the next move, until the lines hold.
    fn hasten_losses(&mut self, claims: &mut [Claim<B::Move>], round: Round) {
        let mut index = 0;
        while index < round.wanted && !self.search.walker().is_halted() {
            let claim = &mut claims[index];
            let ceiling = claim.line.value;
            let Some(depth) = self.test_depth(claim, round).filter(|_| ceiling < 0) else {
                index += 1;
                continue;
            };
            let alpha = if ceiling == -LIKELY_WIN { ceiling - 1 } else { -WIN };
            match self.test_move(claim.line.moves[0], depth, alpha, ceiling) {
                Some(found) if found.value < ceiling => {
                    claim.line = found;
                    claims[index..].sort_by_key(|claim| Reverse(claim.line.value));
                }
                _ => {
                    claim.depth += i32::from(ceiling < -LIKELY_WIN);
                    claim.line = self.completed(claim.line.clone());
                    index += 1;
                }
            }
        }
    }

    /// The value of `mv`, a move at the root, with its line if that lies within the window.
    fn test_move(&mut self, mv: B::Move, depth: i32, alpha: Value, beta: Value) -> Option<RootLine<B::Move>> {
        let node = Node::new(self.search.walker().board().next_player(), 0, depth, alpha, beta);
        let value = self.search.move_value(self.isa, &node, mv, 0, true)?;
        Some(RootLine { moves: self.search.line_of(&node, mv, value), value })
    }

    /// `line`, continued to the end of the game as far as the table and the leaves remember its proof.
    pub fn completed(&mut self, mut line: RootLine<B::Move>) -> RootLine<B::Move> {
        let Some(plies) = line.win_in().map(|plies| plies.unsigned_abs() as usize) else { return line };
        let walker = self.search.walker();
        let player = walker.board().next_player();
        line.moves.iter().for_each(|&mv| walker.play(mv));
        let outer = walker.begin_part(LINE_NODES);
        while line.moves.len() < plies.min(MAX_PLY - 1) && !self.search.walker().board().is_end_position() {
            let target =
                if self.search.walker().board().next_player() == player { line.value } else { -line.value };
            let Some(mv) = self.continuation(line.moves.len(), target) else { break };
            self.search.walker().play(mv);
            line.moves.push(mv);
        }
        let walker = self.search.walker();
        walker.end_part(outer);
        line.moves.iter().rev().for_each(|&mv| walker.leave(mv));
        line
    }

    /// The first move that is known to reach `target`, or else the best with a known result.
    fn continuation(&mut self, ply: usize, target: Value) -> Option<B::Move> {
        let mut moves = Vec::new();
        self.search.walker().search_moves(Order::BestFirst, &mut moves);
        let alpha = if target > 0 { LIKELY_WIN } else { -LIKELY_WIN - 1 };
        let node = Node::new(self.search.walker().board().next_player(), ply, 2, alpha, alpha + 1);
        let mut best = None;
        for mv in moves {
            let value = self.search.move_value(self.isa, &node, mv, 0, true)?;
            if value * target.signum() > LIKELY_WIN && best.is_none_or(|(_, best)| value > best) {
                best = Some((mv, value));
                if value == target {
                    break;
                }
            }
        }
        best.map(|(mv, _)| mv)
    }
}
