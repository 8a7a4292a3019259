//! Finds the dead stones.

use super::{Diagram, Set};
use crate::cells::{BLACK, WHITE};
use crate::chains::Chains;
use crate::play::Ownership;

const PAIRS: usize = 128;

pub(super) fn estimate(diagram: &Diagram) -> Set {
    let mut chains = Chains::new(diagram.shape);
    let stones = &diagram.cells_of(BLACK) | &diagram.cells_of(WHITE);
    for stone in stones.iter() {
        chains.put(stone, diagram.colours[stone]);
    }
    let mut ownership = Ownership::new(&chains);
    (0..PAIRS).for_each(|_| ownership.sample_pair());
    let mut dead = Set::none(diagram.shape);
    for chain in stones.split(|seed| diagram.chains_at(seed.iter())) {
        if chain.iter().map(|stone| ownership.hold(stone, diagram.colours[stone])).sum::<f32>() < 0.0 {
            dead = &dead | &chain;
        }
    }
    dead
}
