//! `--time`, `--depth` and `--nodes`.

use std::time::Duration;

use gamebench_core::Limits;
use gamebench_core::rules::MAX_PLY;

/// What one move may cost.
#[derive(Clone, Copy, Debug, clap::Args)]
pub struct LimitArgs {
    /// The most time for a move, such as 0.5s or 100ms
    #[arg(long, value_parser = super::duration)]
    time: Option<Duration>,
    /// The greatest depth, in plies
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_PLY as i64))]
    depth: Option<u32>,
    /// The most nodes for a move
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
}

impl LimitArgs {
    pub fn limits(self) -> Limits {
        Limits { time: self.time, depth: self.depth, nodes: self.nodes, clocks: None }
    }
}
