//! The Adam optimiser, with decoupled weight decay.

#[derive(Default)]
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    /// Moves `numbers` against `gradients`, and sets those to zero. The caller warms `rate` up, in place
    /// of a correction for the first steps.
    #[inline(always)]
    pub fn step(&mut self, numbers: &mut [f32], gradients: &mut [f32], rate: f32, decay: f32) {
        self.means.resize(numbers.len(), 0.0);
        self.squares.resize(numbers.len(), 0.0);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((number, gradient), (mean, square)) in numbers.iter_mut().zip(gradients).zip(moments) {
            // The tiny constants keep idle moments from sinking into slow subnormal numbers.
            *mean = 0.9 * *mean + 0.1 * *gradient + 1e-20;
            *square = 0.995 * *square + 0.005 * *gradient * *gradient + 1e-20;
            // The large constant damps the steps of patterns that are seldom seen.
            *number -= rate * (*mean / (square.sqrt() + 0.02) + decay * *number);
            *gradient = 0.0;
        }
    }
}
