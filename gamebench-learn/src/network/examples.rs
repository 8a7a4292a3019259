//! A position in the form that fitting reads.
//!
//! Its numbers are the set of weights, the features and the hints, each after their count, and then each
//! candidate move: its share of the target, what to add to its rating, the number of its changes, and the changes.

use gamebench_core::host::{AnyMove, PlaneModel};
use gamebench_core::rules::Layout;
use gamebench_core::{AnyBoard, Board, EngineError, Player, Rng, Variant};

use super::Network;
use super::evaluator::{Evaluator, SCALE};
use super::geometry::{Input, pass_turn};
use crate::train::Observer;

/// The moves kept: those rated best, and a sample that stands for the rest.
const BEST_RATED: usize = 20;
const SAMPLED: usize = 12;
/// The share of the target that goes to the move that the search chose. The rest goes by the values after
/// each move, which tell something of them all, and keep a move that the ratings hide from being forgotten.
const CHOSEN_SHARE: f32 = 0.6;
/// The difference in value that makes a move e times less likely there.
const TEMPERATURE: f32 = 0.1 * SCALE as f32;

pub struct Candidate<'a> {
    pub share: f32,
    pub offset: f32,
    /// Twice each feature that it changes, plus one if it sets it.
    pub changes: &'a [u16],
}

/// The set of weights, the features, the hints and the candidates.
#[inline(always)]
pub fn parts(numbers: &[u16]) -> (usize, &[u16], &[u16], impl Iterator<Item = Candidate<'_>> + Clone) {
    let (features, rest) = numbers[2..].split_at(numbers[1].into());
    let (hints, mut rest) = rest[1..].split_at(rest[0].into());
    let candidates = std::iter::from_fn(move || {
        let (&[share, offset, count], after) = rest.split_first_chunk()?;
        let changes;
        (changes, rest) = after.split_at(count.into());
        Some(Candidate {
            share: f32::from(share) / f32::from(u16::MAX),
            offset: f32::from(offset) / SCALE as f32,
            changes,
        })
    });
    (numbers[0].into(), features, hints, candidates)
}

/// Appends the number of the features that `words` have, and those features.
pub fn push_features(numbers: &mut Vec<u16>, input: &Input, viewer: Player, words: &[u64]) {
    let start = numbers.len();
    numbers.push(0);
    input.differences(viewer, &vec![0; words.len()], words, |feature, _| numbers.push(feature as u16));
    numbers[start] = (numbers.len() - start - 1) as u16;
}

pub struct PlaneObserver {
    variant: Variant,
    network: Network,
    evaluator: Evaluator,
    position: Vec<u64>,
    other: Vec<u64>,
    children: Vec<u64>,
    ratings: Vec<i16>,
}

impl PlaneObserver {
    pub fn new(variant: Variant, network: Network) -> Self {
        let (position, other, children, ratings) = Default::default();
        Self { variant, evaluator: network.evaluator(), network, position, other, children, ratings }
    }

    /// The indices of the moves to keep, the chosen one first.
    fn candidates(&mut self, chosen: usize, hints: &[u64], rng: &mut Rng) -> Vec<usize> {
        let mut moves = Vec::from_iter(0..self.children.len() / self.position.len());
        moves.swap(0, chosen);
        if moves.len() > BEST_RATED + SAMPLED {
            self.ratings.clear();
            self.evaluator.rate_moves(&self.position, hints, &self.children, &mut self.ratings);
            moves[1..].select_nth_unstable_by_key(BEST_RATED, |&index| (!self.ratings[index], index));
            for place in BEST_RATED..BEST_RATED + SAMPLED {
                let other = rng.u32(place as u32..moves.len() as u32);
                moves.swap(place, other as usize);
            }
            moves.truncate(BEST_RATED + SAMPLED);
        }
        moves
    }
}

impl Observer for PlaneObserver {
    fn observe(
        &mut self,
        board: &mut AnyBoard,
        best: Option<AnyMove>,
        rng: &mut Rng,
    ) -> Result<Option<Vec<u16>>, EngineError> {
        let network = self.network.clone();
        let (geometry, player) = (&network.0.geometry, board.next_player());
        let (layout, length) = (&*geometry.planes.layout, geometry.planes.layout.words());
        self.variant.encode(layout, board, &mut self.position)?;
        let hints = self.variant.encode_hints(&geometry.hints.layout, board, &[])?;
        let mut numbers = vec![(player.index() % geometry.sets) as u16];
        push_features(&mut numbers, &geometry.planes, player, &self.position);
        push_features(&mut numbers, &geometry.hints, player, &hints);
        let Some(best) = best else { return Ok(Some(numbers)) };

        self.variant.encode_children(layout, board, &mut self.children)?;
        board.do_move(best);
        self.variant.encode(layout, board, &mut self.other)?;
        board.undo_move(best);
        let count = self.children.len() / length;
        let chosen = self.children.chunks(length).position(|child| child == self.other);
        let Some(chosen) = chosen.filter(|_| count > 1) else { return Ok(Some(numbers)) };
        let candidates = self.candidates(chosen, &hints, rng);
        let later_hints = self.variant.encode_hints(&geometry.hints.layout, board, &candidates)?;
        let child = |index: usize| &self.children[index * length..][..length];
        let sign = Layout::next_player(&self.position).sign();
        let after = candidates.iter().zip(later_hints.chunks(hints.len()).skip(1));
        let values =
            Vec::from_iter(after.map(|(&index, hints)| sign * self.evaluator.value(child(index), hints)));
        let top = values.iter().copied().max().unwrap_or_default();
        let weights =
            Vec::from_iter(values.iter().map(|value| libm::expf((value - top) as f32 / TEMPERATURE)));
        let total: f32 = weights.iter().sum();
        let unseen =
            SCALE as f32 * libm::logf(count.saturating_sub(BEST_RATED).max(SAMPLED) as f32 / SAMPLED as f32);
        pass_turn(&self.position, &mut self.other);
        for (place, (&index, weight)) in candidates.iter().zip(weights).enumerate() {
            let share = (1.0 - CHOSEN_SHARE) * weight / total + if place == 0 { CHOSEN_SHARE } else { 0.0 };
            let offset = if place < BEST_RATED { 0 } else { unseen as u16 };
            numbers.extend([(share * f32::from(u16::MAX)).round() as u16, offset, 0]);
            let start = numbers.len();
            geometry.planes.differences(player, &self.other, child(index), |feature, is_set| {
                numbers.push(2 * feature as u16 + u16::from(is_set))
            });
            numbers[start - 1] = (numbers.len() - start) as u16;
        }
        Ok(Some(numbers))
    }
}
