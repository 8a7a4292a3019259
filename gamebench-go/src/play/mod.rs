//! What Monte Carlo search needs to know of Go.

mod advice;
mod ending;
mod ownership;
mod patterns;
mod policy;
mod priors;
mod rollout;
mod tactics;

pub use advice::Playout;
pub(crate) use advice::search_settings;
pub(crate) use ownership::Ownership;
