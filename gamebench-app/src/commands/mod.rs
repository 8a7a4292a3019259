//! One module for each command: its arguments, and what it does with them.

pub mod analyse;
pub mod engine;
pub mod evaluate;
pub mod games;
pub mod learn;
pub mod matches;
pub mod perft;
#[cfg(feature = "play")]
pub mod play;
pub mod report;
#[cfg(feature = "serve")]
pub mod serve;
pub mod show;
#[cfg(feature = "serve")]
pub mod site;
pub mod solve;
pub mod suite;
pub mod tune;
