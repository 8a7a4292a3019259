//! Heuristics that work on any game, to measure better ones against.

use super::heuristic::Heuristic;
use super::mcts::play_out;
use crate::Rng;
use crate::cpu::Widest;
use crate::guides::{NoGuide, Trace};
use crate::rules::{Board, Outcome, Value};

/// A heuristic that knows nothing of the game but its rules.
///
/// Every [`Variant`](crate::Variant) offers these as `zero`, `random`, `mobility` and `playouts`. The
/// random ones give a position the same value throughout a game if the board has a
/// [`key`](Board::key).
#[derive(Clone, Debug)]
pub struct Baseline {
    kind: Kind,
    seed: u64,
    rng: Rng,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Zero,
    Random,
    Mobility,
    Playouts(u16),
}

/// The size of the largest random value, and the value of winning every playout.
const SCALE: Value = 1000;
const MOVE_VALUE: Value = 12;
const SAMPLED_MOVES: usize = 4;

impl Baseline {
    /// Every position is level, so only the wins and losses in reach of the search count.
    pub fn zero() -> Self {
        Self::of(Kind::Zero)
    }

    /// Noise from -1000 to 1000, which follows from the seed of the game.
    pub fn random() -> Self {
        Self::of(Kind::Random)
    }

    /// How many more moves `First` has than `Second`, times 12. The side that is not to move is counted
    /// after each of up to four moves.
    pub fn mobility() -> Self {
        Self::of(Kind::Mobility)
    }

    /// The mean result of `count` uniformly random playouts, from -1000 to 1000.
    pub fn playouts(count: u16) -> Self {
        Self::of(Kind::Playouts(count.max(1)))
    }

    /// Each with its name and description.
    pub(crate) fn all() -> [(&'static str, &'static str, Self); 4] {
        [
            ("generic.zero", "baseline: every position is level", Self::zero()),
            ("generic.random", "baseline: seeded noise", Self::random()),
            ("generic.mobility", "baseline: the difference in legal moves", Self::mobility()),
            ("generic.playouts", "baseline: the mean of 8 random playouts", Self::playouts(8)),
        ]
    }

    fn of(kind: Kind) -> Self {
        Self { kind, seed: 0, rng: Rng::with_seed(0) }
    }

    fn rng_for(&mut self, board: &impl Board) -> &mut Rng {
        if let Some(key) = board.key() {
            let mix = |word| Rng::with_seed(word).u64(..);
            self.rng.seed(mix(mix(mix(self.seed) ^ key as u64) ^ (key >> 64) as u64));
        }
        &mut self.rng
    }
}

impl<B: Board> Heuristic<B> for Baseline {
    const WIDEST: Widest = Widest::Portable;

    #[inline(never)]
    fn value(&mut self, board: &B) -> Value {
        match self.kind {
            Kind::Zero => 0,
            Kind::Random => self.rng_for(board).i32(-SCALE..=SCALE),
            _ if board.is_end_position() => 0,
            Kind::Mobility => mobility(board),
            Kind::Playouts(count) => {
                let rng = self.rng_for(board);
                let result = |_| match play_out(&NoGuide, board, rng, &mut Trace::default()) {
                    Ok(Outcome::Win(player)) => player.sign(),
                    _ => 0,
                };
                SCALE * (0..count).map(result).sum::<Value>() / Value::from(count)
            }
        }
    }

    /// Playouts are too slow to measure theirs, and near a level game a logistic curve of this scale fits.
    fn scale(&self) -> Option<Value> {
        matches!(self.kind, Kind::Playouts(_)).then_some(SCALE / 2)
    }

    fn reseed(&mut self, seed: u64) {
        (self.seed, self.rng) = (seed, Rng::with_seed(seed));
    }
}

fn mobility<B: Board>(board: &B) -> Value {
    let (mover, moves, mut board) = (board.next_player(), board.valid_moves(), board.clone());
    let (mut replies, mut samples) = (0, 0);
    for &mv in moves.iter().step_by(moves.len().div_ceil(SAMPLED_MOVES).max(1)) {
        board.do_move(mv);
        if !board.is_end_position() && board.next_player() != mover {
            replies += board.valid_moves().len() as Value;
            samples += 1;
        }
        board.undo_move(mv);
    }
    mover.sign() * (MOVE_VALUE * moves.len() as Value - MOVE_VALUE * replies / samples.max(1))
}
