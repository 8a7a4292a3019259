//! ENGINE: which engine plays, under what name and within what limits.

use gamebench_core::{AnyEngine, Game, Limits, MAX_PLY, OptionError, Options, Spec, Variant};

use crate::error::Result;

/// An ENGINE argument, as it applies to one game.
#[derive(Clone, Debug)]
pub struct EngineChoice {
    /// The value of `name=`, or else the argument itself.
    pub name: String,
    /// What `time=`, `depth=` and `nodes=` set.
    pub limits: Limits,
    /// The engine and its remaining options.
    pub spec: Spec,
}

impl EngineChoice {
    /// Reads `text` for `variant`. An option written `key.GAME=` applies to that one of `games` alone.
    pub fn parse(text: &str, variant: &Variant, games: &[Game]) -> Result<Self> {
        let Spec { name: kind, options } = text.parse()?;
        let mut options = options_for(&options, &variant.spec().name, games)?;
        let time = options
            .get("time")
            .map(|time| super::duration(time).map_err(|expected| OptionError::value("time", time, expected)));
        let limits = Limits {
            time: time.transpose()?,
            depth: options.number("depth", 1..=MAX_PLY as u32)?,
            nodes: options.number("nodes", 1..=u64::MAX)?,
            clocks: None,
        };
        for key in ["time", "depth", "nodes"] {
            options.take(key);
        }
        let name = options.take("name").unwrap_or_else(|| text.trim().into());
        Ok(Self { name, limits, spec: Spec { name: kind, options } })
    }

    /// Starts the engine.
    pub fn build(&self, variant: &Variant) -> Result<AnyEngine> {
        Ok(variant.engine(&self.spec, &[])?)
    }
}

fn options_for(all: &Options, game: &str, games: &[Game]) -> Result<Options> {
    let mut options = Options::default();
    for (key, value) in all.iter() {
        match key.split_once('.') {
            Some((key, scope)) if Game::find(games, scope)?.name() == game => options.set(key, value),
            None if options.get(key).is_none() => options.set(key, value),
            _ => {}
        }
    }
    Ok(options)
}
