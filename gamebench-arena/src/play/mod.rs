//! Plays games on several threads, and survives whatever the engines do.

mod desk;
mod pool;
mod referee;

pub(crate) use desk::{Allowance, Desk, Failure, Fault, caught};
pub use pool::MAX_JOBS;
pub(crate) use pool::{Host, Job, Pool};
pub(crate) use referee::Fixture;
