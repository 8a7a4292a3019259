//! Estimates of who stands better.

use crate::cpu::Widest;
use crate::guides::Selectivity;
use crate::rules::{Board, Value};

/// An estimate that an engine uses in place of [`Board::heuristic_value`].
///
/// Any closure `Fn(&B) -> Value` is one. Implement the trait for named weights or incremental state.
pub trait Heuristic<B: Board>: Clone + Send {
    /// Whether [`rate_moves`](Self::rate_moves) is implemented.
    const RATES_MOVES: bool = false;

    /// The estimate for an unfinished position: positive when `First` stands better.
    fn value(&mut self, board: &B) -> Value;

    /// The widest instruction set to compile alpha-beta for. Each one adds to the build time.
    const WIDEST: Widest = Widest::Avx2;

    /// A search starts from `board`: compute any incremental state afresh.
    #[inline]
    fn reset(&mut self, _board: &B) {}

    /// `mv` is about to be played on `board`.
    #[inline]
    fn before_move(&mut self, _board: &B, _mv: B::Move) {}

    /// `mv` has been taken back, so `board` is as [`before_move`](Self::before_move) saw it.
    #[inline]
    fn after_undo(&mut self, _board: &B, _mv: B::Move) {}

    /// About the most that one quiet move changes the value. Knowing it lets a selective search skip
    /// positions that are far out of reach.
    #[inline]
    fn margin(&self) -> Option<Value> {
        None
    }

    /// Appends a rating for each of `moves`: 256 times the natural logarithm of its chance to be the
    /// best, plus any constant. With [`RATES_MOVES`](Self::RATES_MOVES), a selective search goes by them.
    #[inline]
    fn rate_moves(&mut self, _board: &B, _moves: &[B::Move], _ratings: &mut Vec<i16>) {}

    /// Lets a selective search drop and reduce late moves far more boldly than it otherwise does.
    #[inline]
    fn selectivity(&self) -> Option<Selectivity> {
        None
    }

    /// A new game starts. A heuristic that draws random numbers takes them from `seed`.
    fn reseed(&mut self, _seed: u64) {}

    /// The weights that a tuner may change.
    fn weights(&self) -> Vec<Weight> {
        Vec::new()
    }

    /// Replaces the weights. `values` has the length and order of [`weights`](Self::weights), and
    /// each is finite.
    fn set_weights(&mut self, _values: &[f64]) {}
}

/// A named number in a [`Heuristic`].
#[derive(Clone, Debug, PartialEq)]
pub struct Weight {
    /// Its name in a weights file.
    pub name: String,
    /// Its value.
    pub value: f64,
}

impl Weight {
    /// A weight of this name and value.
    pub fn new(name: impl Into<String>, value: impl Into<f64>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

/// The default heuristic: the board's own [`Board::heuristic_value`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardValue;

impl<B: Board> Heuristic<B> for BoardValue {
    #[inline(always)]
    fn value(&mut self, board: &B) -> Value {
        board.heuristic_value()
    }
}

impl<B: Board, F: Fn(&B) -> Value + Clone + Send> Heuristic<B> for F {
    #[inline(always)]
    fn value(&mut self, board: &B) -> Value {
        self(board)
    }
}
