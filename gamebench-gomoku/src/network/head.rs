//! The layers that turn features into a value and ratings.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::FEATURES;
use crate::{Gomoku, PAIRS_TO_WIN, TERMS};

/// The width of the hidden layers.
pub const HIDDEN: usize = 32;

/// What the sum of the features of all points is multiplied by, on its way into the head.
pub const POOL_SCALE: f32 = 0.125;

/// The facts that stones do not show: each player's captured pairs, and whether fouls bind the mover.
pub const CONTEXTS: usize = 2 * PAIRS_TO_WIN as usize + 2;

/// Which three of the [`CONTEXTS`] hold.
#[inline(always)]
pub fn contexts(board: &Gomoku) -> [usize; 3] {
    let pairs = |player| usize::from(board.pairs(player).min(PAIRS_TO_WIN - 1));
    let is_bound = board.rules.set.has_fouls(board.next);
    [
        pairs(board.next),
        usize::from(PAIRS_TO_WIN) + pairs(board.next.opponent()),
        CONTEXTS - 1 - usize::from(is_bound),
    ]
}

/// A matrix and a bias, from `I` numbers to `O`.
#[derive(Clone, Debug, PartialEq)]
#[repr(align(64))]
pub struct Layer<const I: usize, const O: usize> {
    /// What each input adds to each output.
    pub weights: [[f32; O]; I],
    /// The outputs for inputs of zero.
    pub bias: [f32; O],
}

impl<const I: usize, const O: usize> Layer<I, O> {
    const ZERO: Self = Self { weights: [[0.0; O]; I], bias: [0.0; O] };

    /// The outputs. The order of the additions is fixed, so every processor gives the same result.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, inputs: &[f32; I]) -> [f32; O] {
        let mut outputs = self.bias;
        for (part, outputs) in outputs.as_chunks_mut().0.iter_mut().enumerate() {
            // Four sums, so that each addition need not wait for the last.
            let mut sums = [f32x16::splat(simd, 0.0); 4];
            for (inputs, rows) in inputs.as_chunks::<4>().0.iter().zip(self.weights.as_chunks::<4>().0) {
                for index in 0..4 {
                    sums[index] +=
                        f32x16::load_array_ref(simd, &rows[index].as_chunks().0[part]) * inputs[index];
                }
            }
            *outputs = ((sums[0] + sums[1]) + (sums[2] + sums[3]) + f32x16::load_array_ref(simd, outputs))
                .to_array();
        }
        outputs
    }

    fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        self.weights.as_flattened_mut().iter_mut().chain(&mut self.bias)
    }
}

/// Everything above the table. Values are for the side to move, in units of
/// [`VALUE_SCALE`](super::VALUE_SCALE).
#[derive(Clone, Debug, PartialEq)]
pub struct Head {
    /// The weights of the [threat terms](crate::threat_terms), which add to the value directly.
    pub terms: [f32; TERMS],
    /// From the pooled features to the first hidden layer.
    pub first: Layer<FEATURES, HIDDEN>,
    /// What each of the [`contexts`] adds to the first hidden layer.
    pub contexts: [[f32; HIDDEN]; CONTEXTS],
    /// From the first hidden layer to the second.
    pub second: Layer<HIDDEN, HIDDEN>,
    /// From the second hidden layer to the value.
    pub value: [f32; HIDDEN],
    /// From the first hidden layer to the weights by which a point's features rate the move there.
    pub rating: Layer<HIDDEN, FEATURES>,
}

impl Head {
    /// All zeros.
    pub const ZERO: Self = Self {
        terms: [0.0; TERMS],
        first: Layer::ZERO,
        contexts: [[0.0; HIDDEN]; CONTEXTS],
        second: Layer::ZERO,
        value: [0.0; HIDDEN],
        rating: Layer::ZERO,
    };

    /// Every number, in a fixed order.
    pub fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let hidden =
            self.first.numbers().chain(self.contexts.as_flattened_mut()).chain(self.second.numbers());
        self.terms.iter_mut().chain(hidden).chain(&mut self.value).chain(self.rating.numbers())
    }

    /// The first hidden layer.
    #[inline(always)]
    pub fn first_layer<S: Simd>(
        &self,
        simd: S,
        pooled: &[f32; FEATURES],
        contexts: [usize; 3],
    ) -> [f32; HIDDEN] {
        let mut sums = self.first.apply(simd, pooled);
        for (part, sums) in sums.as_chunks_mut().0.iter_mut().enumerate() {
            let mut added = f32x16::splat(simd, 0.0);
            for context in contexts {
                added += f32x16::load_array_ref(simd, &self.contexts[context].as_chunks().0[part]);
            }
            *sums = (f32x16::load_array_ref(simd, sums) + added).max(0.0).to_array();
        }
        sums
    }

    /// The second hidden layer.
    #[inline(always)]
    pub fn second_layer<S: Simd>(&self, simd: S, first: &[f32; HIDDEN]) -> [f32; HIDDEN] {
        let mut sums = self.second.apply(simd, first);
        for sums in sums.as_chunks_mut().0 {
            *sums = f32x16::load_array_ref(simd, sums).max(0.0).to_array();
        }
        sums
    }

    /// The value, without the threat terms.
    #[inline(always)]
    pub fn output<S: Simd>(&self, simd: S, second: &[f32; HIDDEN]) -> f32 {
        let mut sums = f32x16::splat(simd, 0.0);
        for (units, weights) in second.as_chunks().0.iter().zip(self.value.as_chunks().0) {
            sums += f32x16::load_array_ref(simd, units) * f32x16::load_array_ref(simd, weights);
        }
        // Halves are added by hand, because the order of a vector's own sum depends on the processor.
        let (low, high) = sums.split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}
