//! The latest examples, and fitting a model to them.

use std::collections::VecDeque;

use gamebench_core::Rng;

use super::model::{Example, Loss, Model, Recipe};

const MAX_BYTES: usize = 512 << 20;
/// What an example takes besides its numbers, with the allocator's share.
const OVERHEAD_BYTES: usize = 64;
const WARM_UP_STEPS: f32 = 100.0;

pub struct Replay {
    model: Box<dyn Model>,
    recipe: Recipe,
    examples: VecDeque<Example>,
    bytes: usize,
    /// The examples that the model is yet to be fitted to.
    due: usize,
    steps: u32,
}

fn size(example: &Example) -> usize {
    size_of_val(&*example.numbers) + OVERHEAD_BYTES
}

impl Replay {
    pub fn new(model: Box<dyn Model>, recipe: Recipe) -> Self {
        Self { model, recipe, examples: VecDeque::new(), bytes: 0, due: 0, steps: 0 }
    }

    pub fn model(&mut self) -> &mut dyn Model {
        &mut *self.model
    }

    /// Adds examples, and forgets all but the latest `window`. Only fresh ones are owed any steps.
    pub fn extend(&mut self, examples: Vec<Example>, are_fresh: bool, window: usize) {
        self.due += usize::from(are_fresh) * self.recipe.reuse * examples.len();
        self.bytes += examples.iter().map(size).sum::<usize>();
        self.examples.extend(examples);
        while self.examples.len() > window || self.bytes > MAX_BYTES {
            self.bytes -= self.examples.pop_front().as_ref().map_or(self.bytes, size);
        }
    }

    /// Takes the steps that are due, at this `share` of the full rate, for as long as they are wanted.
    pub fn fit(&mut self, share: f32, rng: &mut Rng, is_wanted: &dyn Fn() -> bool) -> Loss {
        let (mut loss, mut batch) = (Loss::default(), Vec::new());
        while self.due > 0 && is_wanted() {
            batch.clear();
            batch.extend(
                (0..self.recipe.batch)
                    .map(|_| &self.examples[rng.u32(..self.examples.len() as u32) as usize]),
            );
            // Reading them all at once overlaps the waits for memory.
            std::hint::black_box(
                batch.iter().flat_map(|it| it.numbers.iter().step_by(32)).fold(0, |all, it| all ^ it),
            );
            (self.due, self.steps) = (self.due.saturating_sub(batch.len()), self.steps.saturating_add(1));
            let warmth = (self.steps as f32 / WARM_UP_STEPS).min(1.0);
            loss += self.model.step(&batch, self.recipe.rate * share * warmth, rng);
        }
        loss
    }
}
