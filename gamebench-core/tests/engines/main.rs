//! What alpha-beta and the solver promise, checked on random games against plain minimax.

mod chance;
mod cycles;
mod exactness;
mod input;
mod layers;
mod limits;
mod maze;
mod planes;
mod positions;
mod reference;
mod robustness;
mod slices;
mod wide;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
