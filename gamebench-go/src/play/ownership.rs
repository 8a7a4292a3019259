//! Who ends up with each point when a position is played out many times.

use gamebench_core::Rng;

use super::policy::Policy;
use super::rollout::{Rollout, Turn, sign};
use crate::cells::{BLACK, Cell, Colour, NOWHERE, WHITE};
use crate::chains::Chains;

pub(crate) struct Ownership {
    /// The position, with each side to move.
    starts: Box<[Rollout; 2]>,
    rng: Rng,
    sums: Vec<i32>,
    playouts: usize,
}

impl Ownership {
    /// No playouts yet. Those to come depend on the stones alone.
    pub fn new(chains: &Chains) -> Self {
        let start = |colour| Rollout::new(chains, Turn { colour, ko: NOWHERE, recent: [NOWHERE; 2] });
        Self {
            starts: Box::new([BLACK, WHITE].map(start)),
            rng: Rng::with_seed(0),
            sums: vec![0; chains.shape.cell_count()],
            playouts: 0,
        }
    }

    /// Adds a playout for each side to move.
    pub fn sample_pair(&mut self) {
        let policy = Policy::new();
        for start in &*self.starts {
            let mut rollout = start.clone();
            rollout.finish(|rollout| {
                policy.choose(rollout, &mut self.rng).inspect(|&cell| rollout.play(cell)).is_some()
            });
            rollout.chains.shape.cells().for_each(|cell| self.sums[cell] += rollout.owner(cell));
            self.playouts += 1;
        }
    }

    /// From -1, if the opponent always gets `cell`, to 1 if `colour` does.
    pub fn hold(&self, cell: Cell, colour: Colour) -> f32 {
        (sign(colour) * self.sums[cell]) as f32 / self.playouts.max(1) as f32
    }
}
