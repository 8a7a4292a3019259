//! The loss of one position, and its gradient.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use gamebench_gomoku::network::{FEATURES, HIDDEN, Head, Layer, POOL_SCALE};

use crate::sample::{Sample, logistic};
use crate::table::{Features, Table, add, add_scaled};

/// The weight of the loss on the move played, beside that on the value.
const RATING_WEIGHT: f32 = 0.2;

/// Sums of cross-entropies, with the number of positions in each.
#[derive(Default)]
pub struct Loss {
    pub value: (f64, u32),
    pub rating: (f64, u32),
}

/// Space for one position's points.
#[derive(Default)]
pub struct Scratch {
    features: Vec<Features>,
    ratings: Vec<f32>,
}

#[inline(always)]
fn dot<S: Simd>(simd: S, a: &[f32], b: &[f32]) -> f32 {
    let mut sums = f32x16::splat(simd, 0.0);
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        sums += f32x16::load_array_ref(simd, a) * f32x16::load_array_ref(simd, b);
    }
    sums.reduce_sum()
}

/// Sets to zero each of `numbers` whose `gate` is not positive.
#[inline(always)]
fn gate<S: Simd>(simd: S, numbers: &mut [f32; FEATURES], gates: [f32; FEATURES]) {
    for (numbers, gates) in numbers.as_chunks_mut().0.iter_mut().zip(gates.as_chunks().0) {
        let is_open = f32x16::load_array_ref(simd, gates).simd_gt(0.0);
        *numbers = is_open.select(f32x16::load_array_ref(simd, numbers), f32x16::splat(simd, 0.0)).to_array();
    }
}

/// Adds to a layer's gradient, and returns that of its inputs, which are rectified.
#[inline(always)]
fn back<S: Simd, const I: usize, const O: usize>(
    simd: S,
    layer: &Layer<I, O>,
    gradient: &mut Layer<I, O>,
    inputs: &[f32; I],
    outputs: &[f32; O],
) -> [f32; I] {
    add(simd, &mut gradient.bias, outputs);
    let mut result = [0.0; I];
    for input in 0..I {
        add_scaled(simd, &mut gradient.weights[input], outputs, inputs[input]);
        result[input] = if inputs[input] > 0.0 { dot(simd, &layer.weights[input], outputs) } else { 0.0 };
    }
    result
}

/// Adds the sample's loss to `loss` and, if there is a `gradient` for the head, its gradients to that
/// and to the table's.
#[inline(always)]
pub fn learn<S: Simd>(
    simd: S,
    sample: &Sample,
    head: &Head,
    table: &mut Table,
    gradient: Option<&mut Head>,
    scratch: &mut Scratch,
    loss: &mut Loss,
) {
    let mut pooled = [0.0; FEATURES];
    scratch.features.clear();
    for patterns in &sample.points {
        let mut sums = [0.0; FEATURES];
        for pattern in patterns {
            add(simd, &mut sums, &table.features[pattern.index()].0);
        }
        let gates = sums;
        gate(simd, &mut sums, gates);
        add_scaled(simd, &mut pooled, &sums, POOL_SCALE);
        scratch.features.push(Features(sums));
    }
    let first = head.first_layer(simd, &pooled, sample.contexts);
    let second = head.second_layer(simd, &first);
    let terms: f32 = head.terms.iter().zip(sample.terms).map(|(weight, count)| weight * count).sum();
    let chance = logistic(head.output(simd, &second) + terms).clamp(1e-6, 1.0 - 1e-6);
    if let Some(target) = sample.target {
        loss.value.0 -= f64::from(target * chance.ln() + (1.0 - target) * (1.0 - chance).ln());
        loss.value.1 += 1;
    }

    let weights = head.rating.apply(simd, &first);
    let ratings = &mut scratch.ratings;
    ratings.clear();
    if let Some(played) = sample.played {
        for features in &scratch.features[..sample.choices] {
            ratings.push(dot(simd, &features.0, &weights));
        }
        let top = ratings.iter().copied().fold(f32::MIN, f32::max);
        ratings.iter_mut().for_each(|rating| *rating = (*rating - top).max(-30.0).exp());
        let total: f32 = ratings.iter().sum();
        loss.rating.0 -= f64::from((ratings[played] / total).ln());
        loss.rating.1 += 1;
        // From here on they are the gradients of the ratings.
        ratings.iter_mut().for_each(|rating| *rating *= RATING_WEIGHT / total);
        ratings[played] -= RATING_WEIGHT;
    }
    let Some(gradient) = gradient else { return };

    let error = sample.target.map_or(0.0, |target| chance - target);
    add_scaled(simd, &mut gradient.terms, &sample.terms, error);
    add_scaled(simd, &mut gradient.value, &second, error);
    let of_second: [f32; HIDDEN] =
        std::array::from_fn(|unit| if second[unit] > 0.0 { error * head.value[unit] } else { 0.0 });
    let mut of_weights = [0.0; FEATURES];
    for (features, &of_rating) in scratch.features.iter().zip(ratings.iter()) {
        add_scaled(simd, &mut of_weights, &features.0, of_rating);
    }
    let mut of_first = back(simd, &head.second, &mut gradient.second, &first, &of_second);
    add(simd, &mut of_first, &back(simd, &head.rating, &mut gradient.rating, &first, &of_weights));
    for context in sample.contexts {
        add(simd, &mut gradient.contexts[context], &of_first);
    }
    let of_pool =
        back(simd, &head.first, &mut gradient.first, &pooled, &of_first).map(|number| number * POOL_SCALE);
    ratings.resize(sample.points.len(), 0.0);
    for ((patterns, features), &of_rating) in sample.points.iter().zip(&scratch.features).zip(ratings.iter())
    {
        let mut of_sums = of_pool;
        add_scaled(simd, &mut of_sums, &weights, of_rating);
        gate(simd, &mut of_sums, features.0);
        for pattern in patterns {
            add(simd, &mut table.gradients[pattern.index()].0, &of_sums);
        }
    }
}
