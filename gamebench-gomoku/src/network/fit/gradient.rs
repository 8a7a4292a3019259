//! The loss of one position, and its gradient.

use fearless_simd::prelude::*;
use gamebench_learn::train::Loss;
use gamebench_learn::train::vector::{Row, softmax_error, value_error};

use super::sample::Sample;
use super::table::{Features, Table};
use crate::network::{FEATURES, HIDDEN, Head, Layer, POOL_SCALE};

/// The weight of the loss on the move played, beside that on the value.
const RATING_WEIGHT: f32 = 0.2;

/// Space for one position's points.
#[derive(Default)]
pub struct Scratch {
    features: Vec<Features>,
    ratings: Vec<f32>,
    shares: Vec<f32>,
}

/// Adds to a layer's gradient, and returns that of its inputs, which are rectified.
#[inline(always)]
fn back<S: Simd, const I: usize>(
    simd: S,
    layer: &Layer<I, HIDDEN>,
    gradient: &mut Layer<I, HIDDEN>,
    inputs: &[f32; I],
    outputs: Row<S>,
) -> [f32; I] {
    outputs.add_to(&mut gradient.bias);
    let mut result = [0.0; I];
    for input in 0..I {
        outputs.times(inputs[input]).add_to(&mut gradient.weights[input]);
        result[input] =
            if inputs[input] > 0.0 { (Row::load(simd, &layer.weights[input]) * outputs).sum() } else { 0.0 };
    }
    result
}

/// Adds the sample's loss to `loss`, and its gradients to the head's `gradient` and to the table's.
#[inline(always)]
pub fn learn<S: Simd>(
    simd: S,
    (sample, target): (&Sample<'_>, f32),
    (head, gradient): (&Head, &mut Head),
    table: &mut Table,
    Scratch { features, ratings, shares }: &mut Scratch,
    loss: &mut Loss,
) {
    let (zero, mut pooled) = (Row::splat(simd, 0.0), [0.0; FEATURES]);
    features.clear();
    for patterns in sample.points {
        let mut sums = zero;
        for &pattern in patterns {
            sums = sums + Row::load(simd, &table.features[usize::from(pattern)].0);
        }
        sums.clipped(f32::MAX).times(POOL_SCALE).add_to(&mut pooled);
        features.push(Features(sums.clipped(f32::MAX).to_array()));
    }
    let first = head.first_layer(simd, &pooled, sample.contexts);
    let second = head.second_layer(simd, &first);
    let terms: f32 = head.terms.iter().zip(sample.terms).map(|(weight, count)| weight * count).sum();
    let error =
        if sample.is_valued { value_error(head.output(simd, &second) + terms, target, loss) } else { 0.0 };

    let (weights, mut of_weights) = (Row::load(simd, &head.rating.apply(simd, &first)), zero);
    ratings.clear();
    shares.clear();
    for (choice, features) in features.iter().enumerate().take(sample.played.map_or(0, |_| sample.choices)) {
        ratings.push((Row::load(simd, &features.0) * weights).sum());
        shares.push(f32::from(sample.played == Some(choice)));
    }
    softmax_error(ratings, shares, loss);
    for (features, of_rating) in features.iter().zip(ratings.iter_mut()) {
        *of_rating *= RATING_WEIGHT;
        of_weights = of_weights + Row::load(simd, &features.0).times(*of_rating);
    }

    gradient.terms.iter_mut().zip(sample.terms).for_each(|(of_weight, count)| *of_weight += error * count);
    Row::load(simd, &second).times(error).add_to(&mut gradient.value);
    let of_second =
        Row::load(simd, &head.value).times(error).where_unclipped(Row::load(simd, &second), f32::MAX);
    let of_first = Row::load(simd, &back(simd, &head.second, &mut gradient.second, &first, of_second))
        + Row::load(simd, &back(simd, &head.rating, &mut gradient.rating, &first, of_weights));
    for context in sample.contexts {
        of_first.add_to(&mut gradient.contexts[context]);
    }
    let of_pool =
        Row::load(simd, &back(simd, &head.first, &mut gradient.first, &pooled, of_first)).times(POOL_SCALE);
    ratings.resize(sample.points.len(), 0.0);
    for ((patterns, features), &of_rating) in sample.points.iter().zip(features.iter()).zip(ratings.iter()) {
        let of_sums =
            (of_pool + weights.times(of_rating)).where_unclipped(Row::load(simd, &features.0), f32::MAX);
        for &pattern in patterns {
            of_sums.add_to(&mut table.gradients[usize::from(pattern)].0);
        }
    }
}
