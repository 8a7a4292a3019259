//! Puts a node's moves on the stack, in stages: each is reached only if every earlier move loses.

use super::node::Node;
use super::ordering::{Scored, TABLE_MOVE_SCORE, move_id};
use super::worker::{Worker, win_at};
use crate::ContractError;
use crate::engines::Heuristic;
use crate::guides::Omitted;
use crate::rules::{Board, Value};
use crate::value::LIKELY_WIN;

/// What [`Worker::list_moves`] has left off the stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remainder {
    /// Whether the heuristic held back some of the moves that the game lists.
    pub has_doubtful: bool,
    /// The moves that the game does not list.
    pub omitted: Omitted,
}

impl<B: Board, H: Heuristic<B>> Worker<'_, B, H> {
    /// Lists the moves that the heuristic trusts enough for this depth, or else the `doubtful` ones.
    #[inline(always)]
    pub fn list_moves(&mut self, node: &Node, table_move: Option<u16>, doubtful: bool) -> Remainder {
        if !self.is_selective {
            self.push_moves(node, &self.board.valid_moves(), table_move);
            return Remainder { has_doubtful: false, omitted: Omitted::Nothing };
        }
        let mut listed = std::mem::take(&mut self.space.listed);
        listed.clear();
        let omitted = match H::RATES_MOVES {
            true => self.board.unordered_search_moves(&mut listed),
            false => self.board.search_moves(&mut listed),
        };
        self.space.ratings.clear();
        if H::RATES_MOVES && listed.len() > 1 {
            self.heuristic.rate_moves(&self.board, &listed, &mut self.space.ratings);
        }
        let mut has_doubtful = false;
        if H::RATES_MOVES && self.space.ratings.len() == listed.len() {
            has_doubtful = self.push_rated(node, &listed, table_move, doubtful) < listed.len() && !doubtful;
        } else {
            self.push_moves(node, &listed, table_move);
        }
        self.space.listed = listed;
        Remainder { has_doubtful, omitted }
    }

    /// Returns how many moves it has pushed.
    #[inline(always)]
    fn push_rated(
        &mut self,
        node: &Node,
        moves: &[B::Move],
        table_move: Option<u16>,
        doubtful: bool,
    ) -> usize {
        let limit = self.doubt_limit(node);
        let weight = self.doubt_weight();
        let space = &mut *self.space;
        let (start, top) = (space.stack.len(), space.ratings.iter().copied().fold(i16::MIN, i16::max));
        let floor = i32::from(top).saturating_sub(limit).clamp(i16::MIN.into(), top.into()) as i16;
        let table_place =
            table_move.and_then(|id| moves.iter().position(|&mv| move_id(&self.board, mv) == Some(id)));
        for (part, ratings) in space.ratings.chunks(64).enumerate() {
            // Few moves pass, and a mask finds them without a branch for each.
            let mut passed = 0_u64;
            for (place, &rating) in ratings.iter().enumerate() {
                passed |= u64::from(rating >= floor) << place;
            }
            passed |= table_place.filter(|place| place / 64 == part).map_or(0, |place| 1 << (place % 64));
            if doubtful {
                passed ^= u64::MAX >> (64 - ratings.len());
            }
            while passed != 0 {
                let place = 64 * part + passed.trailing_zeros() as usize;
                passed &= passed - 1;
                let Some(id) = move_id(&self.board, moves[place]) else {
                    self.fail(ContractError::MoveIndexOutOfRange);
                    return 0;
                };
                let doubt = i32::from(top) - i32::from(space.ratings[place]);
                let bonus = i32::from(Some(place) == table_place) * TABLE_MOVE_SCORE - doubt * weight;
                let score = space.ordering.score(node.player, node.ply, id) + bonus;
                space.stack.push(Scored { mv: moves[place], id, score });
            }
        }
        space.stack.len() - start
    }

    /// The moves with the heuristic's doubt of each, the least doubted first.
    pub fn by_doubt(&mut self, moves: Vec<B::Move>) -> Vec<(B::Move, i32)> {
        let mut ratings = Vec::new();
        if H::RATES_MOVES && self.is_selective && moves.len() > 1 {
            self.heuristic.rate_moves(&self.board, &moves, &mut ratings);
        }
        ratings.resize(moves.len(), 0);
        let top = ratings.iter().copied().max().map_or(0, i32::from);
        let mut rated: Vec<_> =
            moves.into_iter().zip(ratings.into_iter().map(|rating| top - i32::from(rating))).collect();
        rated.sort_by_key(|&(_, doubt)| doubt);
        rated
    }

    #[inline(always)]
    pub fn doubt_weight(&self) -> i32 {
        self.heuristic.selectivity().map_or(16, |bold| bold.doubt_weight)
    }

    /// Adds the legal moves that are not on the stack from `start`.
    #[cold]
    pub fn list_omitted(&mut self, start: usize, table_move: Option<u16>) {
        let end = self.space.stack.len();
        for (place, mv) in self.board.valid_moves().into_iter().enumerate() {
            if self.space.stack[start..end].iter().all(|listed| listed.mv != mv) {
                let id = move_id(&self.board, mv).unwrap_or(0);
                let score = i32::from(Some(id) == table_move) * TABLE_MOVE_SCORE - place as i32;
                self.space.stack.push(Scored { mv, id, score });
            }
        }
    }

    /// The node's value given that its listed moves reach `best`, or `None` if the omitted moves
    /// must be searched.
    #[inline(always)]
    pub fn weigh_omitted(&mut self, omitted: Omitted, best: Value, node: &Node) -> Option<Value> {
        match omitted {
            Omitted::Nothing => Some(best),
            Omitted::LoseWithin(plies) => {
                let ceiling = -win_at(node.ply + usize::from(plies));
                (ceiling <= best.max(node.alpha)).then_some(best.max(ceiling))
            }
            Omitted::Unlikely => {
                self.estimates += 1;
                // Unless a proof is asked for, a loss that is merely likely will do.
                (best > -LIKELY_WIN || node.beta > -LIKELY_WIN).then_some(best.max(-LIKELY_WIN))
            }
        }
    }
}
