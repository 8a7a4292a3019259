//! The network in floating point: the loss of one example, and its gradient.

use fearless_simd::prelude::*;

use super::examples::parts;
use super::geometry::{Geometry, Tap};
use super::rows::{ROW, Rows};
use super::weights::{GLOBAL, INPUTS, LEAK_SHIFT, MAX_SUM, RATING, SUMS, Weights};
use crate::train::vector::{Row, softmax_error, value_error};
use crate::train::{Example, Loss};

/// The weight of the loss on the moves, beside that on the value.
pub const RATING_WEIGHT: f32 = 0.15;

/// The sums of what one set's dense layers have read in the latest examples.
#[derive(Clone)]
pub struct Seen {
    pub examples: f32,
    pub features: Vec<f32>,
    pub inputs: [[f32; ROW]; INPUTS],
}

/// Space for one example.
pub struct Scratch {
    pub seen: Vec<Seen>,
    /// The local layer's sums, and the gradient of its outputs.
    cells: Rows<f32>,
    of_cells: Rows<f32>,
    /// The changes that some candidate makes, and for every change its rating and that rating's gradient.
    changed: Vec<usize>,
    changes: Vec<Option<(f32, f32)>>,
    ratings: Vec<f32>,
    shares: Vec<f32>,
}

impl Scratch {
    pub fn new(geometry: &Geometry) -> Self {
        let (cells, (changed, ratings, shares)) = (Rows::zeros(geometry.cells), Default::default());
        let seen = vec![
            Seen {
                examples: 0.0,
                features: vec![0.0; geometry.planes.features],
                inputs: [[0.0; ROW]; INPUTS]
            };
            geometry.sets
        ];
        Self {
            seen,
            of_cells: cells.clone(),
            cells,
            changed,
            changes: vec![None; 2 * geometry.planes.features],
            ratings,
            shares,
        }
    }
}

/// Adds a feature's rows of the `kernel` to the cells that see it.
#[inline(always)]
fn spread<S: Simd>(simd: S, taps: &[Tap], kernel: &[[f32; ROW]], cells: &mut [[f32; ROW]]) {
    for tap in taps {
        Row::load(simd, &kernel[usize::from(tap.kernel)]).add_to(&mut cells[usize::from(tap.cell)]);
    }
}

/// The way back, for gradients.
#[inline(always)]
fn gather<S: Simd>(simd: S, taps: &[Tap], of_cells: &[[f32; ROW]], of_kernel: &mut [[f32; ROW]]) {
    for tap in taps {
        Row::load(simd, &of_cells[usize::from(tap.cell)]).add_to(&mut of_kernel[usize::from(tap.kernel)]);
    }
}

/// Adds the example's gradient to `gradients`, and its loss to `loss`. The images map its features and hints.
#[inline(always)]
pub fn learn<S: Simd>(
    simd: S,
    (geometry, [image, hint_image]): (&Geometry, &[Vec<u16>; 2]),
    (weights, gradients): (&[Weights<f32>], &mut [Weights<f32>]),
    example: &Example,
    scratch: &mut Scratch,
    loss: &mut Loss,
) {
    let (set, features, hints, candidates) = parts(&example.numbers);
    let (weights, gradient, seen) = (&weights[set], &mut gradients[set], &mut scratch.seen[set]);
    seen.examples += 1.0;
    let (cells, of_cells, kernel) = (&mut *scratch.cells, &mut *scratch.of_cells, &*weights.local);
    let (zero, pool_scale) = (Row::splat(simd, 0.0), 1.0 / (1 << geometry.pool_shift()) as f32);

    let mut sums = [zero; SUMS];
    for (sum, bias) in sums.iter_mut().zip(&weights.global_bias[..SUMS]) {
        *sum = Row::load(simd, bias);
    }
    cells.copy_from_slice(&weights.local_bias);
    for &feature in features {
        let feature = usize::from(image[usize::from(feature)]);
        let rows = &weights.global.as_chunks::<SUMS>().0[feature];
        seen.features[feature] += 1.0;
        for row in 0..SUMS {
            sums[row] = sums[row] + Row::load(simd, &rows[row]);
        }
        spread(simd, geometry.planes.taps(feature), kernel, cells);
    }
    let hints = hints.iter().map(|&hint| usize::from(hint_image[usize::from(hint)]));
    for hint in hints.clone() {
        spread(simd, geometry.hints.taps(hint), &weights.local_hints, cells);
    }
    let mut inputs = [zero; INPUTS];
    for row in 0..GLOBAL {
        inputs[row] = sums[row].clipped(1.0) * sums[GLOBAL + row].clipped(1.0);
    }
    for (cell, weight) in cells.iter().zip(weights.pool.iter()) {
        inputs[GLOBAL] = inputs[GLOBAL] + Row::load(simd, cell).clipped(1.0) * Row::load(simd, weight);
    }
    inputs[GLOBAL] = inputs[GLOBAL].times(pool_scale);
    let mut numbers = [[0.0; ROW]; INPUTS];
    for row in 0..INPUTS {
        numbers[row] = inputs[row].to_array();
        inputs[row].add_to(&mut seen.inputs[row]);
    }
    let mut hidden = [Row::load(simd, &weights.hidden_bias[0]), zero];
    for (pair, rows) in
        numbers.as_flattened().as_chunks::<2>().0.iter().zip(weights.hidden.as_chunks::<2>().0)
    {
        for index in 0..2 {
            hidden[index] = hidden[index] + Row::load(simd, &rows[index]).times(pair[index]);
        }
    }
    let (hidden, to_value) = (hidden[0] + hidden[1], Row::load(simd, &weights.value[0]));
    let (negated, leak) = (hidden.times(-1.0), 1.0 / (1 << LEAK_SHIFT) as f32);
    let units = hidden.clipped(MAX_SUM) + negated.clipped(f32::MAX).times(-leak);
    let error = value_error((units * to_value).sum(), example.target, loss);

    units.times(error).add_to(&mut gradient.value[0]);
    let of_units = to_value.times(error);
    let of_hidden =
        of_units.where_unclipped(hidden, MAX_SUM) + of_units.times(leak).where_unclipped(negated, f32::MAX);
    of_hidden.add_to(&mut gradient.hidden_bias[0]);
    let rows = weights.hidden.iter().zip(gradient.hidden.iter_mut());
    for (number, (row, of_row)) in numbers.as_flattened_mut().iter_mut().zip(rows) {
        of_hidden.times(*number).add_to(of_row);
        *number = (Row::load(simd, row) * of_hidden).sum();
    }
    let mut of_inputs = [zero; INPUTS];
    for row in 0..INPUTS {
        of_inputs[row] = Row::load(simd, &numbers[row]);
    }
    let of_pool = of_inputs[GLOBAL].times(pool_scale);
    let pool = weights.pool.iter().zip(gradient.pool.iter_mut());
    for ((cell, of_cell), (weight, of_weight)) in cells.iter().zip(of_cells.iter_mut()).zip(pool) {
        *of_cell = (of_pool * Row::load(simd, weight)).to_array();
        (of_pool * Row::load(simd, cell).clipped(1.0)).add_to(of_weight);
    }

    let mapped = |change: u16| 2 * usize::from(image[usize::from(change / 2)]) + usize::from(change % 2);
    let site = |change: usize| {
        let site = geometry.planes.sites.get(change / 2)?;
        Some((usize::from(site.cell), 2 * usize::from(site.plane) + change % 2))
    };
    scratch.ratings.clear();
    scratch.shares.clear();
    for candidate in candidates.clone() {
        let mut rating = candidate.offset;
        for &change in candidate.changes {
            let change = mapped(change);
            if scratch.changes[change].is_none() {
                let mut sum = zero;
                for (row, &input) in inputs.iter().enumerate().take(RATING) {
                    sum = sum + input * Row::load(simd, &weights.global_rating[RATING * change + row]);
                }
                if let Some((cell, row)) = site(change) {
                    sum = sum
                        + Row::load(simd, &cells[cell]).clipped(1.0)
                            * Row::load(simd, &weights.local_rating[row]);
                }
                scratch.changes[change] = Some((sum.sum(), 0.0));
                scratch.changed.push(change);
            }
            rating += scratch.changes[change].map_or(0.0, |(rating, _)| rating);
        }
        scratch.ratings.push(rating);
        scratch.shares.push(candidate.share);
    }
    softmax_error(&mut scratch.ratings, &scratch.shares, loss);
    for (candidate, error) in candidates.zip(&scratch.ratings) {
        for &change in candidate.changes {
            scratch.changes[mapped(change)]
                .iter_mut()
                .for_each(|(_, of_rating)| *of_rating += RATING_WEIGHT * error);
        }
    }
    for change in scratch.changed.drain(..) {
        let (_, error) = scratch.changes[change].take().unwrap_or_default();
        for row in 0..RATING {
            inputs[row].times(error).add_to(&mut gradient.global_rating[RATING * change + row]);
            of_inputs[row] =
                of_inputs[row] + Row::load(simd, &weights.global_rating[RATING * change + row]).times(error);
        }
        if let Some((cell, row)) = site(change) {
            Row::load(simd, &cells[cell]).clipped(1.0).times(error).add_to(&mut gradient.local_rating[row]);
            Row::load(simd, &weights.local_rating[row]).times(error).add_to(&mut of_cells[cell]);
        }
    }

    let mut of_sums = [zero; SUMS];
    for row in 0..SUMS {
        let partner = sums[(row + GLOBAL) % SUMS].clipped(1.0);
        of_sums[row] = (of_inputs[row % GLOBAL] * partner).where_unclipped(sums[row], 1.0);
        of_sums[row].add_to(&mut gradient.global_bias[row]);
    }
    for ((of_cell, cell), of_bias) in
        of_cells.iter_mut().zip(cells.iter()).zip(gradient.local_bias.iter_mut())
    {
        let gated = Row::load(simd, of_cell).where_unclipped(Row::load(simd, cell), 1.0);
        *of_cell = gated.to_array();
        gated.add_to(of_bias);
    }
    for hint in hints {
        gather(simd, geometry.hints.taps(hint), of_cells, &mut gradient.local_hints);
    }
    let (of_global, of_kernel) = (gradient.global.as_chunks_mut::<SUMS>().0, &mut *gradient.local);
    for &feature in features {
        let feature = usize::from(image[usize::from(feature)]);
        let rows = &mut of_global[feature];
        for row in 0..SUMS {
            of_sums[row].add_to(&mut rows[row]);
        }
        gather(simd, geometry.planes.taps(feature), of_cells, of_kernel);
    }
}
