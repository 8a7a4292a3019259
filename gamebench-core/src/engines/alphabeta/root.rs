//! The moves of the position asked about, and what is known of the best.

use super::node::Node;
use super::search::Search;
use crate::ContractError;
use crate::cpu::Isa;
use crate::engines::engine::{Analysis, Choice, Line, Statistics};
use crate::engines::heuristic::Heuristic;
use crate::engines::walker::Walker;
use crate::guides::{Omitted, Order, SearchGuide};
use crate::rules::{Board, MAX_HEURISTIC, Tactics, Value, WIN};
use crate::value::{LIKELY_WIN, win_in};

/// A move at the root, with the play that is expected after it.
#[derive(Clone, Debug)]
pub(super) struct RootLine<M> {
    pub moves: Vec<M>,
    pub value: Value,
}

impl<M> RootLine<M> {
    pub fn win_in(&self) -> Option<i32> {
        win_in(self.value)
    }
}

/// Hears of each better answer.
pub(super) type Report<'a, S, M> = &'a mut dyn FnMut(&mut S, &Root<M>);

#[derive(Clone, Debug)]
pub(super) struct Root<M> {
    /// The best first.
    moves: Vec<M>,
    /// How far the policy rated each below the best, at first. A move that gains a place gains its gap.
    gaps: Vec<i32>,
    /// Legal moves that the guide did not think worth searching, and why.
    unlisted: Vec<M>,
    omitted: Omitted,
    wanted_lines: usize,
    lines: Vec<RootLine<M>>,
    /// The depths completed, each with its best value.
    values: Vec<(i32, Value)>,
}

impl<M: Copy + Eq> Root<M> {
    /// A helper thread starts `rotation` places down the list, so that the threads fill the table for
    /// each other.
    pub fn new<B: Board<Move = M>>(
        walker: &mut Walker<'_, B, impl Heuristic<B>, impl SearchGuide<B>>,
        lines: usize,
        rotation: usize,
    ) -> Result<Self, ContractError> {
        let (mut moves, mut unlisted, wanted_lines) = (Vec::new(), Vec::new(), lines.max(1));
        let mut omitted = if walker.is_selective() {
            walker.search_moves(Order::BestFirst, &mut moves)
        } else {
            Omitted::Unlikely
        };
        if omitted != Omitted::Nothing {
            unlisted.extend(walker.board().valid_moves().into_iter().filter(|mv| !moves.contains(mv)));
        }
        if moves.len() < wanted_lines || unlisted.is_empty() {
            moves.append(&mut unlisted);
            omitted = Omitted::Nothing;
        }
        let rotation = rotation.checked_rem(moves.len()).ok_or(ContractError::NoMoves)?;
        moves.rotate_left(rotation);
        let (moves, gaps) = walker.by_policy(moves).into_iter().unzip();
        Ok(Self { moves, gaps, unlisted, omitted, wanted_lines, lines: Vec::new(), values: Vec::new() })
    }

    pub fn all_moves(&self) -> impl Iterator<Item = M> {
        self.moves.iter().chain(&self.unlisted).copied()
    }

    pub fn lines(&self) -> &[RootLine<M>] {
        &self.lines
    }

    pub fn bring_to_front(&mut self, mv: M) {
        if let Some(place) = self.moves.iter().position(|&listed| listed == mv) {
            self.moves[..=place].rotate_right(1);
        }
    }

    /// Takes `lines` as the best known, and searches their moves first from now on.
    pub fn adopt(&mut self, lines: Vec<RootLine<M>>) {
        lines.iter().rev().for_each(|line| self.bring_to_front(line.moves[0]));
        self.lines = lines;
    }

    /// The expected value and the error to allow for. Values swing with the side that moves last, so
    /// it goes by the last depth of the same parity, whose change stands in for the heuristic's scale.
    fn forecast(&self, depth: i32) -> Option<(Value, Value)> {
        let mut alike = self.values.iter().rev().filter(|(earlier, _)| (depth - earlier) % 2 == 0);
        let (&(_, guess), &(_, before), &(_, last)) = (alike.next()?, alike.next()?, self.values.last()?);
        let is_estimate = guess.abs().max(last.abs()) <= MAX_HEURISTIC;
        (is_estimate && self.wanted_lines == 1).then_some((guess, (guess - before).abs() / 8 + 1))
    }

    /// Searches one depth in an aspiration window, widened until the value lies within. Returns whether
    /// it finished.
    pub fn aspire<B: Board<Move = M>>(
        &mut self,
        isa: impl Isa,
        search: &mut Search<'_, B, impl Heuristic<B>, impl SearchGuide<B>>,
    ) -> bool {
        let (depth, has_policy) = (search.root_depth(), search.walker().has_policy());
        let (guess, mut error) = self.forecast(depth).unwrap_or((0, WIN));
        error = error.max(search.pruning().least_window(has_policy));
        let (mut alpha, mut beta) = ((guess - error).max(-WIN), (guess + error).min(WIN));
        loop {
            let (value, lines) = self.search(isa, search, alpha, beta);
            let is_halted = search.walker().is_halted();
            // The old best move is searched first, so any line found is at least as good. A proven
            // win is not given up for the estimate that a reduced search returns.
            let keeps_proof = self.lines.first().is_some_and(|old| old.value > LIKELY_WIN.max(value));
            let is_whole = lines.len() >= self.lines.len().max(1);
            // Cut short after a lost move, the search knows too little to call the position lost.
            let is_partial_loss = is_halted && value < -MAX_HEURISTIC;
            if is_whole && !keeps_proof && !is_partial_loss {
                self.adopt(lines);
            }
            if is_halted {
                return false;
            }
            error = (2 * error).min(WIN);
            if value <= alpha {
                alpha = (value - error).max(-WIN);
            } else if value >= beta {
                beta = (value + error).min(WIN);
            } else {
                self.values.push((depth, self.lines[0].value));
                return true;
            }
        }
    }

    /// The best value or a bound on it, and the best lines above `alpha`.
    fn search<B: Board<Move = M>>(
        &mut self,
        isa: impl Isa,
        search: &mut Search<'_, B, impl Heuristic<B>, impl SearchGuide<B>>,
        alpha: Value,
        beta: Value,
    ) -> (Value, Vec<RootLine<M>>) {
        let (player, is_selective) = (search.walker().board().next_player(), search.walker().is_selective());
        let is_threatened = is_selective && search.walker().tactics() == Tactics::Threatened;
        let mut node = Node { is_threatened, ..Node::new(player, 0, search.root_depth(), alpha, beta) };
        // A selective search asks only whether a move wins or loses, and leaves how soon to the mate search.
        let most = if is_selective { LIKELY_WIN } else { WIN };
        let (mut lines, mut best) = (Vec::<RootLine<M>>::new(), -WIN);
        for index in 0.. {
            if index == self.moves.len() {
                let last_wanted =
                    lines.get(self.wanted_lines - 1).or(lines.last()).map_or(best, |line| line.value);
                let is_lost = last_wanted <= -LIKELY_WIN && self.omitted == Omitted::Unlikely;
                if !is_lost && search.weigh_omitted(self.omitted, last_wanted, &node) == Some(last_wanted) {
                    break;
                }
                self.moves.append(&mut self.unlisted);
                self.omitted = Omitted::Nothing;
            }
            let (mv, is_first) = (self.moves[index], index < self.wanted_lines);
            let score = -self.gaps.get(index).unwrap_or(&0) * search.pruning().policy_weight();
            let reduction = if is_first { 0 } else { search.reduction(&node, index, score) };
            let asked = Node {
                alpha: node.alpha.clamp(-most, most - 1),
                beta: node.beta.clamp(1 - most, most),
                ..node
            };
            let Some(value) = search.move_value(isa, &asked, mv, reduction, is_first) else { break };
            best = best.max(value);
            if value > node.alpha {
                // A bound has no line of its own, and the search may end before the exact value is in.
                let is_bound = value >= asked.beta && value.abs() <= MAX_HEURISTIC;
                let old = self.lines.iter().find(|old| is_bound && old.moves[0] == mv);
                let moves = old.map_or_else(|| search.line_of(&asked, mv, value), |old| old.moves.clone());
                lines.insert(lines.partition_point(|line| line.value >= value), RootLine { moves, value });
                lines.truncate(self.wanted_lines);
                node.alpha = lines.get(self.wanted_lines - 1).map_or(alpha, |line| line.value);
                if value >= beta || node.alpha >= most {
                    break;
                }
            }
        }
        (best, lines)
    }

    /// `scale` is the value at which the odds of winning are e to 1.
    pub fn analysis<B: Board<Move = M>>(
        &self,
        walker: &mut Walker<'_, B, impl Heuristic<B>, impl SearchGuide<B>>,
        scale: Value,
    ) -> Analysis<M> {
        let line = |RootLine { moves, value }| Line::estimated(moves, value, scale);
        let mut lines: Vec<_> = self.lines.iter().cloned().map(line).collect();
        if lines.is_empty() {
            let value = walker.static_value(walker.board().next_player());
            lines.push(line(RootLine { moves: vec![self.moves[0]], value }));
        }
        let depth = self.values.last().map_or(0, |&(depth, _)| depth as u32);
        Analysis {
            choice: Choice::Play(lines[0].moves[0]),
            lines,
            statistics: Statistics { depth, ..walker.statistics() },
        }
    }
}
