//! The network on planes as something to train.

use gamebench_core::cpu::{Cpu, Isa};
use gamebench_core::{Rng, Variant, dispatch};

use super::examples::PlaneObserver;
use super::geometry::Geometry;
use super::gradient::{Scratch, learn};
use super::rows::{ROW, Rows};
use super::weights::{MAX_SUM, TENSORS, Weights, limit, shapes};
use super::{Network, layout_of};
use crate::train::{Adam, Architecture, Example, HEURISTIC, Loss, Model, Observer};
use crate::{NetworkError, NetworkFile, Tensor};

const DECAY: f32 = 0.03;
const EPSILON: f32 = 1e-3;
/// Each tensor's share of the learning rate. The local layer's weights see every cell, so their gradient is
/// the least noisy.
const PACES: [f32; TENSORS] = [0.15, 0.15, 1.0, 1.0, 0.5, 1.0, 0.25, 0.25, 0.25, 0.5, 1.0];
/// What a step leaves of the sums behind the inputs' means.
const MEMORY: f32 = 0.9;

pub fn random_file(geometry: &Geometry, rng: &mut Rng) -> NetworkFile {
    let spread = |count: usize| 1.0 / (count.max(1) as f32).sqrt();
    let planes = &geometry.planes;
    let (global, local) = (spread(planes.features), spread(planes.offsets * planes.layout.planes()));
    // The middle and the spread of each tensor. Sums start where their units are neither off nor clipped.
    let ranges: [_; TENSORS] = [
        (0.0, global),
        (0.3, 0.0),
        (0.0, 2.0 * local),
        (0.0, 0.3),
        (0.0, 0.0),
        (1.0, 0.0),
        (0.0, 0.1),
        (0.1, 0.0),
        (0.0, 0.1),
        (0.0, 0.0),
        (0.0, 0.0),
    ];
    let mut file = NetworkFile { model: geometry.model(), ..NetworkFile::default() };
    for ((name, shape), (middle, spread)) in
        (0..geometry.sets).flat_map(|set| shapes(geometry, set).into_iter().zip(ranges))
    {
        let values = (0..shape.iter().product()).map(|_| middle + spread * (2.0 * rng.f32() - 1.0)).collect();
        file.tensors.insert(name, Tensor { shape, values });
    }
    file
}

pub struct OnPlanes;

impl Architecture for OnPlanes {
    fn untrained(&self, variant: &Variant, rng: &mut Rng) -> Result<NetworkFile, NetworkError> {
        Ok(random_file(&Geometry::new(layout_of(variant)?)?, rng))
    }

    fn play(&self, variant: &Variant, file: &NetworkFile) -> Result<Variant, NetworkError> {
        file.check_game(&variant.spec().to_string())?;
        Network::new(file, layout_of(variant)?)?.add_to(variant, HEURISTIC)
    }

    fn observer(&self, variant: &Variant, file: &NetworkFile) -> Result<Box<dyn Observer>, NetworkError> {
        Ok(Box::new(PlaneObserver::new(variant.clone(), Network::new(file, layout_of(variant)?)?)))
    }

    fn model(&self, variant: &Variant, file: &NetworkFile) -> Result<Box<dyn Model>, NetworkError> {
        Ok(Box::new(Fitting::new(Geometry::new(layout_of(variant)?)?, file, Cpu::best())?))
    }
}

pub struct Fitting {
    geometry: Geometry,
    /// Where each symmetry that keeps the players takes each feature, and each hint.
    images: Vec<[Vec<u16>; 2]>,
    weights: Vec<Weights<f32>>,
    gradients: Vec<Weights<f32>>,
    optimisers: Vec<[Adam; TENSORS]>,
    scratch: Scratch,
    cpu: Cpu,
}

impl Fitting {
    pub fn new(geometry: Geometry, file: &NetworkFile, cpu: Cpu) -> Result<Self, NetworkError> {
        let symmetries =
            geometry.planes.layout.symmetries().iter().filter(|symmetry| !symmetry.swaps_players());
        let images = symmetries.map(|&it| [geometry.planes.images(it), geometry.hints.images(it)]).collect();
        let zeros = shapes(&geometry, 0).map(|(_, shape)| Rows::zeros(shape.iter().product::<usize>() / ROW));
        Ok(Self {
            images,
            weights: Weights::read(file, &geometry, |weight| weight)?,
            gradients: vec![Weights::new(zeros); geometry.sets],
            optimisers: vec![
                shapes(&geometry, 0).map(|(name, _)| Adam::new(DECAY, EPSILON, limit(&name)));
                geometry.sets
            ],
            scratch: Scratch::new(&geometry),
            geometry,
            cpu,
        })
    }
}

/// Makes a layer's gradient that of inputs with a mean of 0. Inputs that are never negative would push all
/// of a unit's weights the same way, and soon push it out of its range.
#[inline(always)]
fn centre(of_weights: &mut [[f32; ROW]], of_bias: &[[f32; ROW]], sums: &[f32], share: f32) {
    for (of_weights, sum) in of_weights.chunks_exact_mut(of_bias.len()).zip(sums) {
        add_scaled(of_weights, of_bias, -sum * share);
    }
}

/// Adds to a bias what the mean input adds to the layer's sums.
#[inline(always)]
fn shift(bias: &mut [[f32; ROW]], weights: &[[f32; ROW]], sums: &[f32], share: f32) {
    for (weights, sum) in weights.chunks_exact(bias.len()).zip(sums) {
        add_scaled(bias, weights, sum * share);
    }
}

#[inline(always)]
fn add_scaled(sums: &mut [[f32; ROW]], rows: &[[f32; ROW]], factor: f32) {
    for (sum, number) in sums.as_flattened_mut().iter_mut().zip(rows.as_flattened()) {
        *sum += factor * number;
    }
}

impl Model for Fitting {
    fn step(&mut self, batch: &[&Example], rate: f32, rng: &mut Rng) -> Loss {
        let mut loss = Loss::default();
        dispatch!(self.cpu, vectors simd => for example in batch {
            let image = &self.images[rng.u32(..self.images.len() as u32) as usize];
            learn(simd, (&self.geometry, image), (&self.weights, &mut self.gradients), example, &mut self.scratch, &mut loss);
        });
        for (set, seen) in self.scratch.seen.iter_mut().enumerate() {
            let (weights, gradients) = (&mut self.weights[set], &mut self.gradients[set]);
            let inputs = seen.inputs.as_flattened_mut();
            let share = 1.0 / seen.examples.max(1.0);
            dispatch!(self.cpu, isa => isa.run(#[inline(always)] || {
                centre(&mut gradients.global, &gradients.global_bias, &seen.features, share);
                centre(&mut gradients.hidden, &gradients.hidden_bias, inputs, share);
                shift(&mut weights.global_bias, &weights.global, &seen.features, share);
                shift(&mut weights.hidden_bias, &weights.hidden, inputs, share);
            }));
            let tensors = weights.tensors().into_iter().zip(gradients.tensors());
            for (((weights, gradients), adam), pace) in tensors.zip(&mut self.optimisers[set]).zip(PACES) {
                adam.step(weights, gradients, pace * rate);
            }
            dispatch!(self.cpu, isa => isa.run(#[inline(always)] || {
                shift(&mut weights.global_bias, &weights.global, &seen.features, -share);
                shift(&mut weights.hidden_bias, &weights.hidden, inputs, -share);
            }));
            let biases = [&mut weights.global_bias, &mut weights.hidden_bias];
            biases
                .into_iter()
                .flat_map(|it| it.as_flattened_mut())
                .for_each(|it| *it = it.clamp(-MAX_SUM, MAX_SUM));
            seen.features.iter_mut().chain(inputs).for_each(|sum| *sum = MEMORY * *sum + f32::EPSILON);
            seen.examples *= MEMORY;
        }
        loss
    }

    fn store(&mut self, file: &mut NetworkFile) {
        for (set, weights) in self.weights.iter_mut().enumerate() {
            for ((name, shape), values) in shapes(&self.geometry, set).into_iter().zip(weights.tensors()) {
                file.tensors.insert(name, Tensor { shape, values: values.to_vec() });
            }
        }
    }
}
