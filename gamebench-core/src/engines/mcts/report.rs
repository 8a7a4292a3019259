//! Reads an answer off the trees.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::Hash;

use super::block::{BlockId, Status, WIN_POINTS};
use super::estimates::share_of;
use super::tree::{Edge, Tree};
use crate::engines::engine::{Analysis, Choice, Line, Statistics};
use crate::guides::{MctsSettings, Natural};
use crate::rules::{MAX_HEURISTIC, Value, WIN};

/// The value of a move that wins every playout.
const SURE_VALUE: f64 = 1000.0;

/// Fewer playouts than this are no ground for resigning.
const PLAYOUTS_TO_RESIGN: i64 = 200;

/// The share of the points that is given up for a natural move.
const NATURAL_BONUS: f64 = 0.015;

/// Which move a [best-first search](crate::Mcts::best_first) plays, unless it has proven a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Decision {
    /// The one with the best minimax value, however new that is.
    #[default]
    Best,
    /// The one that it has chosen most often: Cohen-Solal's safe decision.
    Safest,
}

/// How to read the tree of a best-first search.
#[derive(Clone, Copy)]
pub(super) struct Minimax {
    pub decision: Decision,
    pub scale: Value,
}

/// What one or more trees know of a move.
#[derive(Clone, Copy)]
struct Tally<'a, M> {
    visits: i64,
    points: i64,
    /// The visits and points from this search's playouts alone.
    fresh: (i64, i64),
    /// What the points were rounded by.
    fraction: f64,
    status: Status,
    minimax: Option<Minimax>,
    /// Where the rest of its line is.
    tree: &'a Tree<M>,
    edge: Edge,
}

impl<'a, M: Copy + Eq> Tally<'a, M> {
    fn of_node(tree: &'a Tree<M>, node: BlockId, minimax: Option<Minimax>) -> impl Iterator<Item = Self> {
        let head_starts = if node == tree.root { &tree.head_starts[..] } else { &[] };
        tree.edges(node).enumerate().map(move |(index, edge)| {
            let (visits, points) = tree.counts(edge);
            // Counts are below their head start only after a very long search has halved them.
            let start = head_starts.get(index).filter(|start| start.0 <= visits && start.1 <= points);
            let (old_visits, old_points) = start.copied().unwrap_or_default();
            let fresh = ((visits - old_visits).into(), (points - old_points).into());
            Self {
                visits: visits.into(),
                points: points.into(),
                fresh,
                fraction: if tree.has_estimates() {
                    tree.estimates(edge.block).fractions[edge.lane].into()
                } else {
                    0.0
                },
                status: tree.status(edge),
                minimax,
                tree,
                edge,
            }
        })
    }

    /// [`share`](Self::share) without the priors, which outweigh the playouts when those are spread
    /// over many moves.
    fn fresh_share(&self) -> f64 {
        let (visits, points) = if self.fresh.0 > 0 { self.fresh } else { (self.visits, self.points) };
        Self { visits, points, ..*self }.share()
    }

    /// The heuristic's minimax value.
    fn value(&self) -> Value {
        self.tree.estimates(self.edge.block).values[self.edge.lane]
    }

    /// What unproven moves are ranked by. In MCTS visits would not do: a bad prior is many visits.
    fn merit(&self) -> [i64; 3] {
        /// Makes a whole number of a fraction.
        const FINE: f64 = 65536.0;
        match self.minimax.map(|minimax| minimax.decision) {
            Some(Decision::Safest) => [self.visits, self.value().into(), 0],
            Some(Decision::Best) => [self.value().into(), self.visits, 0],
            None if self.tree.has_estimates() => {
                let prior = f64::from(self.tree.estimates(self.edge.block).priors[self.edge.lane]);
                let guess = (prior * FINE) as i64 + i64::from(self.value());
                [((self.points as f64 + self.fraction) * FINE) as i64, self.visits, guess]
            }
            None => [self.points, self.visits, 0],
        }
    }

    fn merge(&mut self, other: Self) {
        let (visits, points) = (self.visits + other.visits, self.points + other.points);
        let proof = |tally: &Self| match tally.status {
            Status::Win(plies) | Status::Loss(plies) => Some(Reverse(plies)),
            Status::Draw => Some(Reverse(0)),
            Status::Open(_) | Status::Estimated(_) => None,
        };
        let source = if proof(&other) > proof(self) { other } else { *self };
        let fresh = (self.fresh.0 + other.fresh.0, self.fresh.1 + other.fresh.1);
        *self = Self { visits, points, fresh, fraction: self.fraction + other.fraction, ..source };
    }

    /// The share of the points that the mover can expect.
    fn share(&self) -> f64 {
        match self.status {
            Status::Win(_) => 1.0,
            Status::Loss(_) => 0.0,
            Status::Draw => 0.5,
            Status::Open(_) | Status::Estimated(_) => match self.minimax {
                Some(Minimax { scale, .. }) => share_of(self.value(), scale as f32).into(),
                None if self.visits == 0 => 0.5,
                None => {
                    let most = (self.visits * i64::from(WIN_POINTS)) as f64;
                    ((self.points as f64 + self.fraction) / most).clamp(0.0, 1.0)
                }
            },
        }
    }

    /// Whether this natural move is to be played in place of `top`.
    fn can_replace(&self, top: &Self, insists: bool) -> bool {
        let doubt = 1.0 / (self.fresh.0.min(top.fresh.0).max(1) as f64).sqrt();
        let is_close =
            !top.status.is_proven() && self.fresh_share() + NATURAL_BONUS + doubt >= top.fresh_share();
        !self.status.is_proven() && (is_close || (insists && !matches!(top.status, Status::Win(_))))
    }

    /// The result to expect of this move, given the playouts and points of `all` moves in this search.
    ///
    /// Priors are imaginary wins, and the best of many moves is mostly the luckiest: both would show the
    /// side to move ahead. So a lead over the mean counts as far as the search has settled on the move.
    fn expected(&self, all: (i64, i64)) -> f64 {
        let own = self.fresh_share();
        if self.status.is_proven() || all.0 == 0 {
            return own;
        }
        let mean = all.1 as f64 / (all.0 * i64::from(WIN_POINTS)) as f64;
        own.min(mean + (own - mean) * self.fresh.0 as f64 / all.0 as f64)
    }

    fn line(&self, max_depth: usize, all: (i64, i64)) -> Line<M> {
        let mut moves = vec![self.tree.mv(self.edge)];
        let mut edge = self.edge;
        while moves.len() < max_depth {
            let replies = ranked(Self::of_node(self.tree, self.tree.child(edge), self.minimax).collect());
            let Some(reply) = replies.first().filter(|reply| reply.status != Status::Open(0)) else { break };
            edge = reply.edge;
            moves.push(self.tree.mv(edge));
        }
        let win_in = match self.status {
            Status::Win(plies) => Some(i32::from(plies)),
            Status::Loss(plies) => Some(-i32::from(plies)),
            _ => None,
        };
        if let Some(Minimax { scale, .. }) = self.minimax.filter(|_| win_in.is_none()) {
            return Line::estimated(moves, if self.status == Status::Draw { 0 } else { self.value() }, scale);
        }
        let expected = self.expected(all);
        let value = match win_in {
            Some(plies) => plies.signum() * (WIN - plies.abs()).max(MAX_HEURISTIC + 1),
            None => ((2.0 * expected - 1.0) * SURE_VALUE).round() as Value,
        };
        let playouts = if self.minimax.is_some() { 0 } else { self.fresh.0.unsigned_abs() };
        Line { moves, value, expected, win_in, playouts }
    }
}

/// Short wins, then the unproven moves by their merit, then long defences. A sure draw comes before
/// the favourite if that promises less.
fn ranked<M: Copy + Eq>(mut tallies: Vec<Tally<'_, M>>) -> Vec<Tally<'_, M>> {
    let unproven = tallies.iter().filter(|tally| !tally.status.is_proven());
    let favourite = unproven.max_by_key(|tally| tally.merit());
    let prefers_draw = favourite.is_none_or(|favourite| favourite.share() <= 0.5);
    tallies.sort_by_key(|tally| {
        Reverse(match tally.status {
            Status::Win(plies) => (4, [-i64::from(plies), 0, 0]),
            Status::Draw => (if prefers_draw { 3 } else { 1 }, [tally.visits, 0, 0]),
            Status::Open(_) | Status::Estimated(_) => (2, tally.merit()),
            Status::Loss(plies) => (0, [plies.into(), tally.visits, 0]),
        })
    });
    tallies
}

/// The answer of `trees`, whose roots are one position. `None` if they have no moves.
pub(super) fn analysis<'a, M: Copy + Eq + Hash + 'a>(
    trees: impl Iterator<Item = &'a Tree<M>>,
    (settings, minimax): (&MctsSettings, Option<Minimax>),
    natural: &Natural<M>,
    (lines, max_depth): (usize, usize),
    statistics: Statistics,
) -> Option<Analysis<M>> {
    let (mut tallies, mut places) = (Vec::<Tally<'_, M>>::new(), HashMap::new());
    for tally in trees.flat_map(|tree| Tally::of_node(tree, tree.root, minimax)) {
        let place = *places.entry(tally.tree.mv(tally.edge)).or_insert(tallies.len());
        match tallies.get_mut(place) {
            Some(earlier) => earlier.merge(tally),
            None => tallies.push(tally),
        }
    }
    let mut tallies = ranked(tallies);
    let insists = matches!(natural, Natural::Insist(_));
    let top = *tallies.first()?;
    if let Some(place) = tallies.iter().position(|tally| natural.moves().contains(&tally.tree.mv(tally.edge)))
        && tallies[place].can_replace(&top, insists)
    {
        tallies[..=place].rotate_right(1);
    }
    let best = &tallies[0];
    let (playouts, points) =
        tallies.iter().fold((0, 0), |sum, tally| (sum.0 + tally.fresh.0, sum.1 + tally.fresh.1));
    let limit = f64::from(settings.resign_below);
    let all_fail =
        playouts >= PLAYOUTS_TO_RESIGN && (points as f64) < limit * (playouts * i64::from(WIN_POINTS)) as f64;
    let is_hopeless = !insists && (top.status.is_proven() || all_fail) && top.fresh_share() < limit;
    let choice = if is_hopeless { Choice::Resign } else { Choice::Play(best.tree.mv(best.edge)) };
    let lines: Vec<_> =
        tallies.iter().take(lines.max(1)).map(|tally| tally.line(max_depth, (playouts, points))).collect();
    let depth = lines[0].moves.len() as u32;
    Some(Analysis { choice, lines, statistics: Statistics { depth, ..statistics } })
}
