//! Exact chances in a game with dice: expectiminimax over every position, each valued once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::expansion::table_key;
use crate::engines::engine::{Line, Statistics};
use crate::engines::watch::Watch;
use crate::rules::{Board, Key, MAX_PLY, Player, Value};
use crate::{ContractError, EngineError};

/// The score of a certain win.
const CERTAIN: Value = 1000;
/// With the slack of a hash map, also while it grows.
const BYTES_PER_POSITION: usize = 128;

pub(super) fn score_of(expected: f64) -> Value {
    (f64::from(CERTAIN) * (2.0 * expected - 1.0)).round() as Value
}

pub(super) struct Expectimax<B> {
    board: B,
    watch: Watch,
    /// The expected result for the side to move.
    known: FxHashMap<Key, f64>,
    capacity: usize,
    path: FxHashSet<Key>,
    statistics: Statistics,
}

impl<B: Board> Expectimax<B> {
    pub fn new(board: B, watch: Watch, table_mb: usize) -> Self {
        let (known, path, statistics) = Default::default();
        Self { board, watch, known, capacity: (table_mb << 20) / BYTES_PER_POSITION, path, statistics }
    }

    pub fn statistics(&self) -> Statistics {
        Statistics { elapsed: self.watch.elapsed(), ..self.statistics }
    }

    /// A line for each move, the best first. One that time does not allow for counts as level.
    pub fn lines(&mut self) -> Result<Vec<Line<B::Move>>, EngineError> {
        let mut lines = Vec::new();
        for mv in self.board.valid_moves() {
            let expected = match self.after(mv, 0) {
                Err(EngineError::Unsolved { .. }) => 0.5,
                result => result?,
            };
            lines.push(Line {
                moves: vec![mv],
                value: score_of(expected),
                expected,
                win_in: None,
                playouts: 0,
            });
        }
        lines.sort_by(|a, b| b.expected.total_cmp(&a.expected));
        if lines.is_empty() { Err(ContractError::NoMoves.into()) } else { Ok(lines) }
    }

    fn after(&mut self, mv: B::Move, ply: usize) -> Result<f64, EngineError> {
        let player = self.board.next_player();
        self.board.do_move(mv);
        let result = self.expected(player, ply + 1);
        self.board.undo_move(mv);
        result
    }

    /// The expected result for `player`, from 0 to 1.
    pub fn expected(&mut self, player: Player, ply: usize) -> Result<f64, EngineError> {
        if self.board.is_end_position() {
            return Ok(self.board.winner().map_or(0.5, |winner| (winner == player).into()));
        } else if self.watch.is_due(self.statistics.nodes) && self.watch.has_expired(self.statistics.nodes) {
            return Err(EngineError::Unsolved { lower: -CERTAIN, upper: CERTAIN });
        }
        self.statistics.nodes += 1;
        let (key, is_mover) = (table_key(&self.board), self.board.next_player() == player);
        let seen = |expected: f64| if is_mover { expected } else { 1.0 - expected };
        if let Some(&expected) = key.and_then(|key| self.known.get(&key)) {
            self.statistics.table_hits += 1;
            return Ok(seen(expected));
        } else if ply >= MAX_PLY || key.is_some_and(|key| !self.path.insert(key)) {
            return Err(EngineError::Endless);
        }
        let mut expected = 0.0;
        if let Some(chances) = self.board.chances() {
            for (outcome, chance) in chances {
                expected += chance * self.after(outcome, ply)?;
            }
        } else {
            for mv in self.board.valid_moves() {
                expected = if expected < 1.0 { self.after(mv, ply)?.max(expected) } else { expected };
            }
        }
        if self.known.len() >= self.capacity {
            self.known.clear();
        }
        self.known.extend(key.filter(|key| self.path.remove(key)).map(|key| (key, expected)));
        Ok(seen(expected))
    }
}
