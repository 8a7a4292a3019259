//! The arithmetic that the gradients of all models share. Its order is fixed, so every processor gets the
//! same result.

use std::ops::{Add, Mul};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::Loss;

/// 32 numbers in vector registers.
#[derive(Clone, Copy)]
pub struct Row<S: Simd>(f32x16<S>, f32x16<S>);

impl<S: Simd> Row<S> {
    /// `number` in every place.
    #[inline(always)]
    pub fn splat(simd: S, number: f32) -> Self {
        Self(f32x16::splat(simd, number), f32x16::splat(simd, number))
    }

    /// These numbers.
    #[inline(always)]
    pub fn load(simd: S, numbers: &[f32; 32]) -> Self {
        let halves = numbers.as_chunks().0;
        Self(f32x16::load_array_ref(simd, &halves[0]), f32x16::load_array_ref(simd, &halves[1]))
    }

    /// Its numbers.
    #[inline(always)]
    pub fn to_array(self) -> [f32; 32] {
        let mut numbers = [0.0; 32];
        let halves = numbers.as_chunks_mut().0;
        (halves[0], halves[1]) = (self.0.to_array(), self.1.to_array());
        numbers
    }

    /// Adds it to `sums`.
    #[inline(always)]
    pub fn add_to(self, sums: &mut [f32; 32]) {
        let (total, halves) = (Self::load(self.0.simd, sums) + self, sums.as_chunks_mut().0);
        (halves[0], halves[1]) = (total.0.to_array(), total.1.to_array());
    }

    /// Each number times `factor`.
    #[inline(always)]
    #[must_use]
    pub fn times(self, factor: f32) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }

    /// Each number, kept from 0 to `most`.
    #[inline(always)]
    #[must_use]
    pub fn clipped(self, most: f32) -> Self {
        Self(self.0.max(0.0).min(most), self.1.max(0.0).min(most))
    }

    /// Its numbers where [clipping](Self::clipped) does not change `sums`, and 0 elsewhere.
    #[inline(always)]
    #[must_use]
    pub fn where_unclipped(self, sums: Self, most: f32) -> Self {
        let zero = f32x16::splat(self.0.simd, 0.0);
        Self(
            (sums.0.simd_gt(0.0) & sums.0.simd_lt(most)).select(self.0, zero),
            (sums.1.simd_gt(0.0) & sums.1.simd_lt(most)).select(self.1, zero),
        )
    }

    /// The sum of its numbers.
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let (low, high) = (self.0 + self.1).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + c) + (b + d)
    }
}

impl<S: Simd> Add for Row<S> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<S: Simd> Mul for Row<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1)
    }
}

/// e to the power of `x`, from -20 to 0, within a few percent where it is not tiny.
#[inline(always)]
fn exp(x: f32) -> f32 {
    let small = x.max(-20.0) / 64.0;
    (0..6).fold(1.0 + small * (1.0 + small * (0.5 + small / 6.0)), |power, _| power * power)
}

/// The gradient of the cross-entropy between a chance of winning and the `target`, by the chance's `logit`.
/// The squared error is added to `loss`.
#[inline(always)]
pub fn value_error(logit: f32, target: f32, loss: &mut Loss) -> f32 {
    let odds = exp(-logit.abs());
    let error = if logit > 0.0 { 1.0 } else { odds } / (1.0 + odds) - target;
    loss.value.add(error * error);
    error
}

/// Replaces the `ratings` of moves with the gradient of the cross-entropy between their softmax and the
/// `shares`, which is added to `loss`.
#[inline(always)]
pub fn softmax_error(ratings: &mut [f32], shares: &[f32], loss: &mut Loss) {
    let Some(top) = ratings.iter().copied().reduce(f32::max) else { return };
    let gaps: f32 = ratings.iter().zip(shares).map(|(rating, share)| share * (top - rating)).sum();
    for rating in ratings.iter_mut() {
        *rating = exp(*rating - top);
    }
    let total: f32 = ratings.iter().sum();
    loss.rating.add(gaps + libm::logf(total));
    for (rating, share) in ratings.iter_mut().zip(shares) {
        *rating = *rating / total - share;
    }
}
