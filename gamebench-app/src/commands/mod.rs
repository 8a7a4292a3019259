//! One module for each command: its arguments, and what it does with them.

pub mod analyse;
pub mod games;
pub mod perft;
pub mod show;
pub mod solve;
