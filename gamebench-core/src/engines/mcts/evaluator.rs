//! Brings a heuristic into the tree: as values and priors of moves, and as the end of a short playout.

use std::marker::PhantomData;

use super::block::{BlockId, LANES, NO_BLOCK, WIN_POINTS, points_for};
use super::estimates::{WON, expectation, scores, share_of, softmax};
use super::playout::next_move;
use super::tree::{Edge, Tree};
use crate::cpu::{Isa, Portable};
use crate::engines::heuristic::Heuristic;
use crate::engines::mixed::Mixed;
use crate::engines::table::{Cache, Layout};
use crate::engines::watch::Watch;
use crate::guides::{MctsGuide, MctsSettings, Trace};
use crate::rules::{Board, Outcome, Player, Tactics, Value};
use crate::{ContractError, EngineError, Rng};

/// First-play urgency: in PUCT an untried move counts as its node's mean, less this much times the root of
/// the probability that the tried moves have.
const FIRST_PLAY_REDUCTION: f32 = 0.15;

/// The clock is read once in so many of a node's moves, since a heuristic may be slow.
const MOVES_PER_READING: usize = 8;

/// Threads whose playouts have no random move would all grow the same tree, so helpers blur their results.
const HELPER_NOISE: f32 = 0.1;

struct ValueLayout<B>(PhantomData<fn() -> B>);

impl<B: Board> Layout for ValueLayout<B> {
    const KEY_BITS: u32 = B::KEY_BITS;
    const PAYLOAD_BITS: u32 = 16;
}

/// Keeps every stored value above 0, which stands for none.
const VALUE_OFFSET: Value = 1 << 15;

/// One thread's heuristic. It must hear of every move that is played or taken back.
pub(super) struct Evaluator<B: Board> {
    pub heuristic: Mixed<B>,
    pub scale: f32,
    pub watch: Option<Watch>,
    pub is_helper: bool,
    /// The positions that have been valued as a node's children, since this was last taken.
    pub evaluations: u64,
    settings: MctsSettings,
    /// Only in a best-first search: the backed-up value of each position, for its transpositions.
    table: Option<Cache<ValueLayout<B>>>,
    moves: Vec<B::Move>,
    ratings: Vec<i16>,
    priors: Vec<f32>,
}

pub(super) fn value_of(outcome: Outcome) -> Value {
    WON * (points_for(Player::First, outcome) - 1)
}

pub(super) fn share_in(outcome: Outcome) -> f32 {
    points_for(Player::First, outcome) as f32 / WIN_POINTS as f32
}

impl<B: Board> Evaluator<B> {
    /// With `table_bytes`, it searches best-first.
    pub fn new(
        heuristic: Mixed<B>,
        settings: MctsSettings,
        table_bytes: Option<usize>,
    ) -> Result<Self, EngineError> {
        let table = table_bytes.map(Cache::with_bytes).transpose()?;
        let (watch, is_helper, evaluations, moves, ratings, priors) = Default::default();
        let scale = 1.0;
        Ok(Self { heuristic, scale, watch, is_helper, evaluations, settings, table, moves, ratings, priors })
    }

    pub fn is_best_first(&self) -> bool {
        self.table.is_some()
    }

    /// Whether a node's moves are all valued as it enters the tree.
    pub fn values_moves(&self) -> bool {
        self.is_best_first() || self.settings.minimax > 0.0 || self.settings.bias > 0.0
    }

    /// Whether the guide's priors would only blur what the heuristic says.
    pub fn replaces_priors(&self) -> bool {
        self.is_best_first() || self.settings.puct > 0.0
    }

    pub fn forget(&mut self) {
        self.table.iter_mut().for_each(Cache::clear);
    }

    /// The result, where the rules or the game's tactics tell it. It only steers, and proves nothing.
    fn result(guide: &impl MctsGuide<B>, board: &B, rng: &mut Rng) -> Option<Outcome> {
        if board.is_end_position() {
            let estimate = if board.is_result_certain() { None } else { guide.estimate_result(board, rng) };
            return Some(estimate.unwrap_or_else(|| board.winner().into()));
        }
        match board.tactics() {
            Tactics::WinsIn(_) => Some(Outcome::Win(board.next_player())),
            Tactics::LosesIn(_) => Some(Outcome::Win(board.next_player().opponent())),
            Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => None,
        }
    }

    /// The value for `First`.
    #[inline(never)]
    fn value(&mut self, guide: &impl MctsGuide<B>, board: &B, rng: &mut Rng) -> Value {
        if let Some(outcome) = Self::result(guide, board, rng) {
            return value_of(outcome);
        }
        let stored = self
            .table
            .as_ref()
            .and_then(|table| Some(table.get(Cache::<ValueLayout<B>>::hash(board.key()?))));
        match stored {
            None | Some(0) => self.heuristic.value(board).clamp(1 - WON, WON - 1),
            Some(payload) => payload as Value - VALUE_OFFSET,
        }
    }

    /// `First`'s share of the points after up to `plies` of a playout from this unfinished position.
    pub fn cut_off_playout(
        &mut self,
        guide: &impl MctsGuide<B>,
        board: &mut B,
        plies: u16,
        rng: &mut Rng,
        trace: &mut Trace,
    ) -> Result<f32, ContractError> {
        self.moves.clear();
        while self.moves.len() < plies.into() && !board.is_end_position() {
            let mv = next_move(guide, board, rng, trace)?;
            self.heuristic.before_move(board, mv);
            board.do_move(mv);
            self.moves.push(mv);
        }
        let value = self.value(guide, board, rng);
        while let Some(mv) = self.moves.pop() {
            board.undo_move(mv);
            self.heuristic.after_undo(board, mv);
        }
        Ok(share_of(value, self.scale))
    }

    /// `share` as this thread backs it up.
    pub fn blurred(&self, share: f32, rng: &mut Rng) -> f32 {
        if self.is_helper { share + HELPER_NOISE * (rng.f32() - share) } else { share }
    }

    /// Asks the heuristic about the moves from block `first` to the end of its node, where `board` is.
    fn fill(
        &mut self,
        tree: &mut Tree<B::Move>,
        first: BlockId,
        guide: &impl MctsGuide<B>,
        board: &mut B,
        rng: &mut Rng,
    ) {
        self.moves.clear();
        self.moves.extend(tree.edges(first).map(|edge| tree.mv(edge)));
        self.priors.clear();
        if self.settings.puct > 0.0 && board.chances().is_none() {
            self.ratings.clear();
            self.heuristic.rate_moves(board, &self.moves, &mut self.ratings);
            self.ratings.resize(self.moves.len(), 0);
            softmax(&self.ratings, &mut self.priors);
        }
        let (sign, mut id, mut index, mut has_time) = (board.next_player().sign(), first, 0, true);
        while id != NO_BLOCK {
            for lane in 0..tree.block(id).len.into() {
                tree.estimates_mut(id).priors[lane] = self.priors.get(index).copied().unwrap_or(0.0);
                index += 1;
                if !self.values_moves() {
                    continue;
                }
                if has_time && index % MOVES_PER_READING == 0 {
                    has_time = self.watch.as_ref().is_none_or(|watch| watch.is_early(1));
                }
                if has_time {
                    let mv = tree.mv(Edge { block: id, lane });
                    self.heuristic.before_move(board, mv);
                    board.do_move(mv);
                    let value = sign * self.value(guide, board, rng);
                    board.undo_move(mv);
                    self.heuristic.after_undo(board, mv);
                    let estimates = tree.estimates_mut(id);
                    (estimates.values[lane], estimates.shares[lane]) = (value, share_of(value, self.scale));
                    self.evaluations += 1;
                }
            }
            tree.estimates_mut(id).is_filled = true;
            id = tree.block(id).next;
        }
        if self.settings.bias > 0.0 {
            let blocks = Vec::from_iter(tree.chain(first));
            let sum: f32 = blocks.iter().flat_map(|&id| tree.estimates(id).shares).sum();
            blocks.into_iter().for_each(|id| tree.estimates_mut(id).mean_share = sum / index as f32);
        }
        // What the deadline has cut short is asked again in the next search.
        tree.estimates_mut(first).is_filled = has_time;
    }

    /// Chooses the next move through `node`, where `board` is, and gives its minimax value for `First`.
    /// `exploration` is UCT's term for a move tried once.
    #[inline(never)]
    pub fn revise(
        &mut self,
        tree: &mut Tree<B::Move>,
        (node, exploration): (BlockId, f32),
        guide: &impl MctsGuide<B>,
        board: &mut B,
        rng: &mut Rng,
    ) -> Value {
        let unfilled = tree.chain(node).find(|&id| !tree.estimates(id).is_filled);
        if let Some(first) = unfilled {
            self.fill(tree, first, guide, board, rng);
        }
        let value = match board.chances() {
            Some(chances) => {
                let chance =
                    |mv| chances.iter().find(|&&(roll, _)| roll == mv).map_or(0.0, |&(_, chance)| chance);
                let value =
                    |edge: Edge| (tree.estimates(edge.block).values[edge.lane], chance(tree.mv(edge)));
                expectation(tree.edges(node).map(value), self.scale)
            }
            None => self.choose(tree, node, exploration),
        };
        let value = board.next_player().sign() * value;
        if let Some(table) = &self.table
            && let Some(key) = board.key()
        {
            table.put(Cache::<ValueLayout<B>>::hash(key), (value + VALUE_OFFSET) as u64);
        }
        value
    }

    /// Selection. It gives the best value of any move, for the mover.
    fn choose(&self, tree: &mut Tree<B::Move>, node: BlockId, exploration: f32) -> Value {
        let (exploration, untried) =
            if self.settings.puct > 0.0 { self.puct_terms(tree, node) } else { (exploration, 0.5) };
        let (mut best, mut chosen, mut value) = (f32::MIN, Edge { block: node, lane: 0 }, -WON);
        for id in tree.chain(node) {
            let (block, estimates) = (tree.block(id), tree.estimates(id));
            let scores = if self.is_best_first() {
                estimates.values.map(|value| value as f32)
            } else {
                let means = match self.settings.rave {
                    0 => estimates.means(&block.visits, &block.points, untried),
                    rave => block.rave_scores(Portable.simd(), tree.rave(id), 0.0, 1.0 / rave as f32).into(),
                };
                scores(&self.settings, self.scale, exploration, estimates, &block.visits, means)
            };
            for (lane, score) in scores.into_iter().enumerate() {
                value = value.max(estimates.values[lane]);
                if score > best && block.selectable >> lane & 1 == 1 {
                    (best, chosen) = (score, Edge { block: id, lane });
                }
            }
        }
        let first = tree.block_mut(node);
        (first.chosen_block, first.chosen_lane) = (chosen.block, chosen.lane as u8);
        value
    }

    /// The weight of the priors in `node`, and the mean that its untried moves are taken to have.
    fn puct_terms(&self, tree: &Tree<B::Move>, node: BlockId) -> (f32, f32) {
        let (mut points, mut tried) = (0.0, 0.0);
        for id in tree.chain(node) {
            let (block, estimates) = (tree.block(id), tree.estimates(id));
            for lane in 0..LANES {
                points += block.points[lane] as f32 + estimates.fractions[lane];
                tried += if block.visits[lane] > 0 { estimates.priors[lane] } else { 0.0 };
            }
        }
        let visits = tree.block(node).total.max(1) as f32;
        let mean = points / (visits * WIN_POINTS as f32);
        (self.settings.puct * visits.sqrt(), mean - FIRST_PLAY_REDUCTION * tried.sqrt())
    }
}
