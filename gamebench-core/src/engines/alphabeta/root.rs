//! The moves of the position asked about, and what is known of the best.

use super::node::Node;
use super::pruning::UNLIKELY_GAP;
use super::searcher::{Listing, Searcher};
use crate::ContractError;
use crate::engines::engine::{Analysis, Choice, Line, Statistics};
use crate::guides::Omitted;
use crate::rules::{MAX_HEURISTIC, Value, WIN};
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

pub(super) struct Root<M> {
    /// The position, with an open window.
    node: Node,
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
    /// The depth, the window and the error of an iteration that was cut short.
    unfinished: Option<(i32, Value, Value, Value)>,
}

impl<M: Copy + Eq> Root<M> {
    /// A helper thread starts `rotation` places down the list, so that the threads fill the table for
    /// each other.
    pub fn new(search: &mut dyn Searcher<M>, lines: usize, rotation: usize) -> Result<Self, ContractError> {
        let (Listing { listed, mut unlisted, mut omitted }, wanted_lines) = (search.moves(), lines.max(1));
        let (mut moves, gaps): (Vec<_>, _) = listed.into_iter().unzip();
        if moves.len() < wanted_lines || unlisted.is_empty() {
            moves.append(&mut unlisted);
            omitted = Omitted::Nothing;
        }
        let (rotation, node) =
            rotation.checked_rem(moves.len()).zip(search.node(0, 0)).ok_or(ContractError::NoMoves)?;
        moves.rotate_left(rotation);
        Ok(Self {
            node,
            moves,
            gaps,
            unlisted,
            omitted,
            wanted_lines,
            lines: Vec::new(),
            values: Vec::new(),
            unfinished: None,
        })
    }

    pub fn node(&self, depth: i32, alpha: Value, beta: Value) -> Node {
        Node { depth, alpha, beta, ..self.node }
    }

    pub fn all_moves(&self) -> impl Iterator<Item = M> {
        self.moves.iter().chain(&self.unlisted).copied()
    }

    /// The last depth completed.
    pub fn depth(&self) -> i32 {
        self.values.last().map_or(0, |&(depth, _)| depth)
    }

    pub fn has_begun(&self, depth: i32) -> bool {
        self.unfinished.is_some_and(|(begun, ..)| begun == depth)
    }

    pub fn lines(&self) -> &[RootLine<M>] {
        &self.lines
    }

    /// The plies to the best line's end, if it is a proven win.
    pub fn win(&self) -> Option<i32> {
        self.lines.first()?.win_in().filter(|&plies| plies > 0)
    }

    pub fn bring_to_front(&mut self, mv: M) {
        if let Some(place) = self.moves.iter().position(|&listed| listed == mv) {
            self.moves[..=place].rotate_right(1);
        } else if let Some(place) = self.unlisted.iter().position(|&unlisted| unlisted == mv) {
            self.moves.insert(0, self.unlisted.remove(place));
        }
    }

    /// Takes `lines` as the best known, and searches their moves first from now on.
    pub fn adopt(&mut self, lines: Vec<RootLine<M>>) {
        lines.iter().rev().for_each(|line| self.bring_to_front(line.moves[0]));
        self.lines = lines;
    }

    /// Takes `line` as the best.
    pub fn promote(&mut self, line: RootLine<M>) {
        let others = self.lines.iter().filter(|other| other.moves[0] != line.moves[0]).cloned();
        self.adopt(std::iter::once(line.clone()).chain(others).take(self.wanted_lines).collect());
    }

    fn insert(&self, lines: &mut Vec<RootLine<M>>, line: RootLine<M>) {
        lines.insert(lines.partition_point(|other| other.value >= line.value), line);
        lines.truncate(self.wanted_lines);
    }

    /// Judges the moves for one node each, so that there is a sound answer before anything dearer is tried.
    /// Unless it `is_wide`, those that the policy or the guide reject count only if the others lose.
    /// Returns whether a search of one ply would say the same.
    pub fn glance(&mut self, search: &mut dyn Searcher<M>, is_wide: bool) -> bool {
        let has_policy = search.traits().has_policy;
        let limit = search.pruning().gap_limit(&self.node(1, -WIN, WIN), has_policy);
        let (mut lines, mut is_exact, mut values) = (Vec::<RootLine<M>>::new(), !has_policy, Vec::new());
        for (index, mv) in self.all_moves().enumerate() {
            let is_rejected =
                index >= self.moves.len() || self.gaps.get(index).is_some_and(|&gap| gap > limit);
            let has_enough = lines.get(self.wanted_lines - 1).is_some_and(|line| line.value > -LIKELY_WIN);
            if is_rejected && has_enough && !is_wide {
                break;
            }
            let Some((value, is_quiet)) = search.glance(mv) else {
                // The moves not yet seen may escape.
                lines.iter_mut().for_each(|line| line.value = line.value.max(-MAX_HEURISTIC));
                is_exact = false;
                break;
            };
            is_exact &= is_quiet;
            values.push((-value, index));
            self.insert(&mut lines, RootLine { moves: vec![mv], value });
        }
        if search.traits().is_selective && !has_policy && values.len() == self.moves.len() {
            values.sort_unstable();
            self.moves = values.into_iter().map(|(_, index)| self.moves[index]).collect();
        }
        let is_whole = has_policy || !search.budget().is_halted();
        self.values.extend(lines.first().filter(|_| is_whole).map(|line| (1, line.value)));
        self.adopt(lines);
        is_exact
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
    pub fn aspire(&mut self, search: &mut dyn Searcher<M>, depth: i32) -> bool {
        let (guess, mut error) = self.forecast(depth).unwrap_or((0, WIN));
        if search.traits().is_selective {
            error = error.max(search.pruning().least_window(search.traits().has_policy));
        }
        let (mut alpha, mut beta) = ((guess - error).max(-WIN), (guess + error).min(WIN));
        if let Some(window) = self.unfinished.take().filter(|&(begun, ..)| begun == depth) {
            (_, alpha, beta, error) = window;
        }
        loop {
            let (value, lines) = self.search(search, self.node(depth, alpha, beta));
            let is_halted = search.budget().is_halted();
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
                self.unfinished = Some((depth, alpha, beta, error));
                return false;
            }
            error = (2 * error).min(WIN);
            if value <= alpha {
                alpha = (value - error).max(-WIN);
            } else if value >= beta {
                beta = (value + error).min(WIN);
            } else {
                self.values.retain(|&(earlier, _)| earlier < depth);
                self.values.push((depth, self.lines[0].value));
                return true;
            }
        }
    }

    /// The best value or a bound on it, and the best lines above alpha.
    fn search(&mut self, search: &mut dyn Searcher<M>, mut node: Node) -> (Value, Vec<RootLine<M>>) {
        let (traits, alpha) = (search.traits(), node.alpha);
        // A selective search asks only whether a move wins or loses, and leaves how soon to the mate search.
        let most = if traits.is_selective { LIKELY_WIN } else { WIN };
        let (mut lines, mut best) = (Vec::<RootLine<M>>::new(), -WIN);
        for index in 0.. {
            if index == self.moves.len() {
                let last_wanted =
                    lines.get(self.wanted_lines - 1).or(lines.last()).map_or(best, |line| line.value);
                let is_lost = last_wanted <= -LIKELY_WIN && self.omitted == Omitted::Unlikely;
                if self.unlisted.is_empty()
                    || !is_lost
                        && node.weigh_omitted(self.omitted, last_wanted, search.budget()) == Some(last_wanted)
                {
                    break;
                }
                self.moves.append(&mut self.unlisted);
            }
            let (mv, is_first) = (self.moves[index], index < self.wanted_lines);
            let score = -self.gaps.get(index).unwrap_or(&UNLIKELY_GAP) * search.pruning().policy_weight();
            let is_reduced = traits.is_selective && !is_first;
            let reduction = if is_reduced {
                search.pruning().reduction(&node, index, score, traits.has_policy)
            } else {
                0
            };
            let asked = Node {
                alpha: node.alpha.clamp(-most, most - 1),
                beta: node.beta.clamp(1 - most, most),
                ..node
            };
            let Some(value) = search.move_value(&asked, mv, reduction, is_first) else { break };
            best = best.max(value);
            if value > node.alpha {
                // A bound has no line of its own, and the search may end before the exact value is in.
                let is_bound = value >= asked.beta && value.abs() <= MAX_HEURISTIC;
                let moves = search.line_of(&asked, mv, value);
                // Nor has a value that comes from the table.
                let old = self
                    .lines
                    .iter()
                    .find(|old| old.moves.starts_with(&moves) && (is_bound || old.value == value));
                let moves = old.map_or(moves, |old| old.moves.clone());
                self.insert(&mut lines, RootLine { moves, value });
                node.alpha = lines.get(self.wanted_lines - 1).map_or(alpha, |line| line.value);
                if value >= node.beta || node.alpha >= most {
                    break;
                }
            }
        }
        (best, lines)
    }

    pub fn analysis(&self, search: &mut dyn Searcher<M>) -> Analysis<M> {
        let scale = search.pruning().scale();
        let has_chance = search.traits().has_chance;
        let line = |RootLine { moves, value }| {
            let line = Line::estimated(moves, value, scale);
            let mean = (0.5 + f64::from(value) / f64::from(2 * MAX_HEURISTIC)).clamp(1e-4, 1.0 - 1e-4);
            if has_chance && line.win_in.is_none() { Line { expected: mean, ..line } } else { line }
        };
        let mut lines: Vec<_> = self.lines.iter().cloned().map(line).collect();
        if lines.is_empty() {
            lines.push(line(RootLine { moves: vec![self.moves[0]], value: search.static_value() }));
        }
        let depth = self.depth() as u32;
        Analysis {
            choice: Choice::Play(lines[0].moves[0]),
            lines,
            statistics: Statistics { depth, ..search.budget().statistics() },
        }
    }
}
