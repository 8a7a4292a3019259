//! Tests of the program, the example games and the guide.

mod arena;
mod commands;
mod engines;
mod examples;
mod guide;
mod heuristics;
mod learn;
mod limits;
mod opponents;
mod outside;
mod play;
mod positions;
mod program;
mod soak;
mod uci;
