//! Heuristics that are weighted sums.

use gamebench_core::cpu::Widest;
use gamebench_core::{Board, Heuristic, Value, Weight};

/// A game whose heuristics are weighted sums of `N` terms.
pub trait Terms<const N: usize>: Board {
    /// The terms' names in a weights file.
    const NAMES: [&'static str; N];

    /// As [`Heuristic::WIDEST`]. A game that counts no bits builds sooner with `Portable`.
    const WIDEST: Widest = Widest::Avx2;

    /// The terms of an unfinished position, each as `First`'s lead over `Second`.
    fn terms(&self) -> [Value; N];
}

/// A weight for each of a game's [`Terms`], which `gamebench tune` can improve.
///
/// The engines are compiled once for each type of heuristic, so heuristics that differ only in their
/// weights cost no build time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weighted<const N: usize>(pub [f32; N]);

impl<const N: usize> Weighted<N> {
    /// The weighted sum of the terms of `board`.
    #[inline(always)]
    pub fn sum(&self, board: &impl Terms<N>) -> Value {
        let terms = board.terms();
        (0..N).fold(0.0, |sum, term| sum + self.0[term] * terms[term] as f32) as Value
    }
}

impl<B: Terms<N>, const N: usize> Heuristic<B> for Weighted<N> {
    const WIDEST: Widest = B::WIDEST;

    #[inline(always)]
    fn value(&mut self, board: &B) -> Value {
        self.sum(board)
    }

    fn weights(&self) -> Vec<Weight> {
        B::NAMES.into_iter().zip(self.0).map(|(name, value)| Weight::new(name, value)).collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        self.0.iter_mut().zip(values).for_each(|(weight, &value)| *weight = value as f32);
    }
}
