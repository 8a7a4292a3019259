//! GAME, ENGINE and POSITION, which several commands take.

pub mod arena;
pub mod batch;
pub mod engine;
mod limits;
pub mod position;

use std::time::Duration;

use gamebench_core::host::Spec;
use gamebench_core::{Game, Variant};

use crate::error::Result;

/// The variant that a GAME argument names.
pub fn variant(games: &[Game], text: &str) -> Result<Variant> {
    let spec: Spec = text.parse()?;
    Ok(Game::find(games, &spec.name)?.variant(&spec.options)?)
}

/// Reads a time such as `0.5s` or `100ms`. A bare number is seconds.
pub fn duration(text: &str) -> std::result::Result<Duration, String> {
    let time = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    time.ok_or_else(|| "a time such as 0.5s, 100ms or 2min".into())
}

/// Whether a heuristic's name is that of a network's file.
pub fn is_network(name: &str) -> bool {
    name.to_ascii_lowercase().ends_with(".safetensors")
}
