//! A heuristic that is given at run time, and judges many positions in one call.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::any::{AnyBoard, Playable};
use crate::engines::{Heuristic, search_moves};
use crate::guides::Order;
use crate::rules::{Key, Position, Value};

/// So many values are kept, for the deeper iterations of a search.
const MAX_KNOWN: usize = 1 << 18;

/// A heuristic whose every call is costly, such as one in another language or on a graphics card.
///
/// When a search asks for a value, the position's siblings are judged in the same call, and their values are
/// kept until the next search. [`Variant::with_heuristic`](super::Variant::with_heuristic) adds it to a game.
#[derive(Clone)]
pub struct BatchHeuristic {
    /// The most boards in one call.
    pub batch_size: usize,
    /// Gives the value of each board for `First`. The boards are unfinished, and have no moves to take back.
    pub values: Arc<dyn Fn(Vec<AnyBoard>) -> Vec<Value> + Send + Sync>,
}

/// A [`BatchHeuristic`] in one search.
#[derive(Clone)]
pub(super) struct Batched<B: Playable> {
    heuristic: BatchHeuristic,
    /// The moves from the root.
    path: Vec<B::Move>,
    known: FxHashMap<Key, Value>,
}

impl<B: Playable> Batched<B> {
    pub fn new(heuristic: BatchHeuristic) -> Self {
        Self { heuristic, path: Vec::new(), known: FxHashMap::default() }
    }

    /// A board without a key is known by the way to it.
    fn key(&self, board: &B) -> Key {
        let hasher = std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new();
        board.key().unwrap_or_else(|| hasher.hash_one(&self.path).into())
    }

    /// Adds to `batch` those siblings of `board` that a search is likely to ask for.
    fn add_siblings(&mut self, board: &B, batch: &mut Vec<(Key, B)>) {
        let Some(last) = self.path.pop() else { return };
        let (mut board, mut moves) = (board.clone(), Vec::new());
        board.undo_move(last);
        search_moves(&B::guide(), &board, Order::BestFirst, &mut moves);
        for mv in moves.into_iter().filter(|&mv| mv != last) {
            if batch.len() >= self.heuristic.batch_size {
                break;
            }
            self.path.push(mv);
            board.do_move(mv);
            let key = (!board.is_end_position()).then(|| self.key(&board));
            batch.extend(key.filter(|key| !self.known.contains_key(key)).map(|key| (key, board.clone())));
            board.undo_move(mv);
            self.path.pop();
        }
        self.path.push(last);
    }
}

impl<B: Playable> Heuristic<B> for Batched<B> {
    fn value(&mut self, board: &B) -> Value {
        let key = self.key(board);
        if let Some(&value) = self.known.get(&key) {
            return value;
        }
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        let mut batch = vec![(key, board.clone())];
        if self.heuristic.batch_size > 1 {
            self.add_siblings(board, &mut batch);
        }
        let erase = |(key, board)| (key, AnyBoard::new(Position::new(board), None));
        let (keys, boards): (Vec<_>, _) = batch.into_iter().map(erase).unzip();
        let values = (self.heuristic.values)(boards);
        self.known.extend(keys.into_iter().zip(values.iter().copied()));
        values.first().copied().unwrap_or(0)
    }

    fn reset(&mut self, _board: &B) {
        self.path.clear();
        self.known.clear();
    }

    fn before_move(&mut self, _board: &B, mv: B::Move) {
        self.path.push(mv);
    }

    fn after_undo(&mut self, _board: &B, _mv: B::Move) {
        self.path.pop();
    }
}
