//! The network in integers, updated by the features that differ from the position that it saw last.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16, u16x32};
use gamebench_core::cpu::Cpu;
use gamebench_core::host::PlaneModel;
use gamebench_core::rules::Layout;
use gamebench_core::{Player, Value, dispatch};

use super::geometry::{Geometry, Tap, pass_turn};
use super::rows::{ROW, Rows};
use super::weights::{GLOBAL, INPUTS, LEAK_SHIFT, MAX_SUM, RATING, SUMS, Weights};
use crate::{NetworkError, NetworkFile};

/// Weights and activations have this many bits after the point.
const BITS: u32 = 9;
const ONE: i16 = 1 << BITS;
/// Values and ratings count 256 for a factor of e in the odds.
pub const SCALE: Value = 256;
const TO_SCALE: u32 = 2 * BITS - SCALE.ilog2();
/// So many activations fit one sum.
const POOLED_AT_ONCE: usize = 32;
/// The weights of that sum keep so many bits after the point, for their products to fit.
const POOL_BITS: u32 = 5;
const UNRATED: i32 = i32::MIN;

/// What all the searches with one network share.
#[derive(Debug)]
pub struct Quantised {
    pub geometry: Geometry,
    sets: Vec<Weights<i16>>,
    pool_shift: u32,
}

impl Quantised {
    pub fn new(file: &NetworkFile, geometry: Geometry) -> Result<Self, NetworkError> {
        let mut sets = Weights::read(file, &geometry, |weight| (weight * f32::from(ONE)).round() as i16)?;
        // A dot product takes two inputs at a time, so their weights go side by side.
        for pair in sets.iter_mut().flat_map(|set| set.hidden.as_chunks_mut::<2>().0) {
            let rows = *pair;
            pair.as_flattened_mut()
                .iter_mut()
                .enumerate()
                .for_each(|(at, weight)| *weight = rows[at % 2][at / 2]);
        }
        for weight in sets.iter_mut().flat_map(|set| set.pool.as_flattened_mut()) {
            *weight = (*weight + (ONE >> (POOL_BITS + 1))) >> (BITS - POOL_BITS);
        }
        Ok(Self { pool_shift: geometry.pool_shift(), geometry, sets })
    }

    #[inline(always)]
    fn weights(&self, player: Player) -> &Weights<i16> {
        &self.sets[player.index() & (self.sets.len() - 1)]
    }
}

/// The first layers' sums for the position that one side last had to move in. They wrap, so they are exact
/// after any number of updates.
#[derive(Clone)]
struct Accumulator {
    position: Vec<u64>,
    hints: Vec<u64>,
    global: Rows<i16>,
    local: Rows<i16>,
}

/// An encoded position and its hints.
type Seen<'a> = (&'a [u64], &'a [u64]);

#[derive(Clone)]
pub struct Evaluator {
    network: Arc<Quantised>,
    accumulators: [Accumulator; 2],
    passed: Vec<u64>,
    /// The rating of each change of a feature, once a move has made it.
    changes: Vec<i32>,
    cpu: Cpu,
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[i16; ROW]) -> i16x32<S> {
    i16x32::load_array_ref(simd, row)
}

#[inline(always)]
fn clipped<S: Simd>(simd: S, row: &[i16; ROW]) -> i16x32<S> {
    load(simd, row).max(0).min(ONE - 1)
}

/// One row of the global layer's outputs.
#[inline(always)]
fn product<S: Simd>(simd: S, sums: &[[i16; ROW]], row: usize) -> i16x32<S> {
    let left: u16x32<S> = clipped(simd, &sums[row]).bitcast();
    let right: u16x32<S> = clipped(simd, &sums[GLOBAL + row]).bitcast();
    (((left >> 1) * (right >> 1)) >> (BITS - 2)).bitcast()
}

/// Adds a feature to the local layer's sums, or takes it away.
#[inline(always)]
fn spread<S: Simd>(cells: &mut [[i16; ROW]], taps: &[Tap], kernel: &[[i16; ROW]], sign: i16x32<S>) {
    for tap in taps {
        let (cell, row) = (&mut cells[usize::from(tap.cell)], &kernel[usize::from(tap.kernel)]);
        *cell = (load(sign.simd, cell) + load(sign.simd, row) * sign).to_array();
    }
}

impl Accumulator {
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, network: &Quantised, player: Player, (position, hints): Seen<'_>) {
        let (geometry, weights) = (&network.geometry, network.weights(player));
        let (rows, kernel, cells) = (weights.global.as_chunks::<SUMS>().0, &*weights.local, &mut *self.local);
        let (stored, mut sums) = (&mut self.global[..SUMS], [i16x32::splat(simd, 0); SUMS]);
        for row in 0..SUMS {
            sums[row] = load(simd, &stored[row]);
        }
        geometry.planes.differences(
            player,
            &self.position,
            position,
            #[inline(always)]
            |feature, is_set| {
                // Multiplying is cheaper than a branch that cannot be predicted.
                let (rows, sign) = (&rows[feature], i16x32::splat(simd, if is_set { 1 } else { -1 }));
                for row in 0..SUMS {
                    sums[row] += load(simd, &rows[row]) * sign;
                }
                spread(cells, geometry.planes.taps(feature), kernel, sign);
            },
        );
        for row in 0..SUMS {
            stored[row] = sums[row].to_array();
        }
        self.position.copy_from_slice(position);
        if hints.len() > 1 {
            geometry.hints.differences(
                player,
                &self.hints,
                hints,
                #[inline(always)]
                |hint, is_set| {
                    let sign = i16x32::splat(simd, if is_set { 1 } else { -1 });
                    spread(cells, geometry.hints.taps(hint), &weights.local_hints, sign);
                },
            );
            self.hints.copy_from_slice(hints);
        }
    }

    /// The value for the side to move.
    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, weights: &Weights<i16>, pool_shift: u32) -> Value {
        let mut pooled = i16x32::splat(simd, 0);
        for (cells, weights) in self.local.chunks(POOLED_AT_ONCE).zip(weights.pool.chunks(POOLED_AT_ONCE)) {
            let mut sum = i16x32::splat(simd, 0);
            for (cell, weight) in cells.iter().zip(weights) {
                sum += (clipped(simd, cell) * load(simd, weight)) >> POOL_BITS;
            }
            pooled += sum >> pool_shift;
        }
        let mut inputs = [[0; ROW / 2]; INPUTS];
        for (row, pairs) in inputs.iter_mut().enumerate() {
            let row = if row < GLOBAL { product(simd, &self.global[..SUMS], row) } else { pooled };
            *pairs = row.bitcast::<i32x16<S>>().to_array();
        }
        // Out of sight of the optimiser, the pairs are spread from memory, which is faster than by shuffles.
        let inputs = std::hint::black_box(&inputs).as_flattened();
        let mut sums = [i32x16::splat(simd, 0); 8];
        for (pairs, rows) in
            inputs.as_chunks::<4>().0.iter().zip(weights.hidden[..INPUTS * ROW].as_chunks::<8>().0)
        {
            for index in 0..8 {
                let pair: i16x32<S> = i32x16::splat(simd, pairs[index / 2]).bitcast();
                sums[index] += pair.pairwise_dot_product(load(simd, &rows[index]));
            }
        }
        let (low, high) = (sums[0] + sums[2] + sums[4] + sums[6], sums[1] + sums[3] + sums[5] + sums[7]);
        let hidden = (low >> BITS).saturating_narrow(high >> BITS);
        let hidden = hidden.saturating_add(load(simd, &weights.hidden_bias[0]));
        let hidden = hidden.max(hidden >> LEAK_SHIFT).min(MAX_SUM as i16 * ONE);
        hidden.pairwise_dot_product(load(simd, &weights.value[0])).reduce_sum() >> TO_SCALE
    }
}

impl Evaluator {
    pub fn new(network: Arc<Quantised>, cpu: Cpu) -> Self {
        let passed = vec![0; network.geometry.planes.layout.words()];
        let accumulators = Player::BOTH.map(|player| {
            let Weights { global_bias, local_bias, .. } = network.weights(player);
            let hints = vec![0; network.geometry.hints.layout.words()];
            Accumulator {
                position: passed.clone(),
                hints,
                global: global_bias.clone(),
                local: local_bias.clone(),
            }
        });
        Self {
            changes: vec![UNRATED; 2 * network.geometry.planes.features],
            network,
            accumulators,
            passed,
            cpu,
        }
    }

    /// A move's rating is the sum of those of the features that it changes.
    #[inline(always)]
    fn rate<S: Simd>(
        &mut self,
        simd: S,
        seen @ (position, _): Seen<'_>,
        children: &[u64],
        ratings: &mut Vec<i16>,
    ) {
        let player = Layout::next_player(position);
        let (geometry, weights) = (&self.network.geometry, self.network.weights(player));
        let accumulator = &mut self.accumulators[player.index()];
        accumulator.follow(simd, &self.network, player, seen);
        let mut outputs = [i16x32::splat(simd, 0); RATING];
        for (row, output) in outputs.iter_mut().enumerate() {
            *output = product(simd, &accumulator.global, row);
        }
        let (cells, by_feature, by_plane) =
            (&*accumulator.local, weights.global_rating.as_chunks::<RATING>().0, &*weights.local_rating);
        pass_turn(position, &mut self.passed);
        self.changes.fill(UNRATED);
        for child in children.chunks_exact(position.len()) {
            let mut rating = 0_i32;
            geometry.planes.differences(
                player,
                &self.passed,
                child,
                #[inline(always)]
                |feature, is_set| {
                    let change = 2 * feature + usize::from(is_set);
                    if self.changes[change] == UNRATED {
                        let mut sums = i32x16::splat(simd, 0);
                        for (output, row) in outputs.iter().zip(&by_feature[change]) {
                            sums += output.pairwise_dot_product(load(simd, row));
                        }
                        if let Some(site) = geometry.planes.sites.get(feature) {
                            let row = &by_plane[2 * usize::from(site.plane) + usize::from(is_set)];
                            sums += clipped(simd, &cells[usize::from(site.cell)])
                                .pairwise_dot_product(load(simd, row));
                        }
                        self.changes[change] = sums.reduce_sum() >> TO_SCALE;
                    }
                    rating += self.changes[change];
                },
            );
            ratings.push(rating.clamp(i16::MIN.into(), i16::MAX.into()) as i16);
        }
    }
}

impl PlaneModel for Evaluator {
    fn boxed(&self) -> Box<dyn PlaneModel> {
        Box::new(self.clone())
    }

    fn layout(&self) -> Arc<Layout> {
        self.network.geometry.planes.layout.clone()
    }

    fn scale(&self) -> Value {
        SCALE
    }

    fn value(&mut self, position: &[u64], hints: &[u64]) -> Value {
        let (player, network) = (Layout::next_player(position), &*self.network);
        let accumulator = &mut self.accumulators[player.index()];
        dispatch!(self.cpu, vectors simd => {
            accumulator.follow(simd, network, player, (position, hints));
            player.sign() * accumulator.value(simd, network.weights(player), network.pool_shift)
        })
    }

    fn rate_moves(&mut self, position: &[u64], hints: &[u64], children: &[u64], ratings: &mut Vec<i16>) {
        dispatch!(self.cpu, vectors simd => self.rate(simd, (position, hints), children, ratings));
    }
}
