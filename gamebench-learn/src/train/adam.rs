//! The Adam optimiser, with decoupled weight decay.

use gamebench_core::cpu::{Cpu, Isa};
use gamebench_core::dispatch;

/// The optimiser of one tensor.
#[derive(Clone, Debug)]
pub struct Adam {
    decay: f32,
    epsilon: f32,
    limit: f32,
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    /// Gradients that stay below `epsilon` take smaller steps, and no weight leaves ±`limit`.
    pub fn new(decay: f32, epsilon: f32, limit: f32) -> Self {
        Self { decay, epsilon, limit, means: Vec::new(), squares: Vec::new() }
    }

    /// Moves `weights` against `gradients`, and sets those to zero. The caller warms `rate` up, in place of a
    /// correction for the first steps.
    pub fn step(&mut self, weights: &mut [f32], gradients: &mut [f32], rate: f32) {
        let Self { decay, epsilon, limit, .. } = *self;
        self.means.resize(weights.len(), 0.0);
        self.squares.resize(weights.len(), 0.0);
        dispatch!(Cpu::best(), isa => isa.run(#[inline(always)] || {
            let moments = self.means.iter_mut().zip(&mut self.squares);
            for ((weight, gradient), (mean, square)) in weights.iter_mut().zip(&mut *gradients).zip(moments) {
                // The tiny constants keep idle numbers from sinking into slow subnormal ones.
                *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
                *square = 0.995 * *square + 0.005 * *gradient * *gradient + 1e-20;
                let moved = *weight - rate * (*mean / (square.sqrt() + epsilon) + decay * *weight);
                (*weight, *gradient) = (moved.max(-limit).min(limit), 0.0);
            }
        }));
    }
}
