//! `games`

use std::collections::HashSet;
use std::io::{self, Write};

use gamebench_core::host::Options;
use gamebench_core::{Game, Variant, Weight};
use serde_json::{Map, json};

use crate::error::Result;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let out = &mut io::stdout().lock();
        for game in games {
            if self.json { write_json(out, game)? } else { write_text(out, game)? }
        }
        if !self.json {
            writeln!(
                out,
                "engines; each also takes name, time, depth and nodes, and with a heuristic weights=FILE"
            )?;
            let variants = games.iter().map(|game| game.variant(&Options::default()));
            let variants = variants.collect::<std::result::Result<Vec<_>, _>>()?;
            let mut listed = HashSet::new();
            for engine in
                variants.iter().flat_map(Variant::engines).filter(|engine| listed.insert(engine.name))
            {
                writeln!(out, "  {:<11} {} ({})", engine.name, engine.about, engine.options.join(", "))?;
            }
        }
        Ok(())
    }
}

fn write_text(out: &mut impl Write, game: &Game) -> Result<()> {
    let variant = game.variant(&Options::default())?;
    writeln!(out, "{}", format!("{}  {}", game.name(), game.about()).trim_end())?;
    for option in game.options() {
        writeln!(out, "  option     {:<11} {}", option.name, option.about)?;
    }
    for (index, heuristic) in variant.heuristics().iter().enumerate() {
        let note = if index == 0 { " (default)" } else { "" };
        writeln!(out, "  heuristic  {:<11} {}{note}", heuristic.name, heuristic.about)?;
    }
    Ok(writeln!(out, "  engine     {:<11} (default)\n", variant.default_engine())?)
}

fn write_json(out: &mut impl Write, game: &Game) -> Result<()> {
    let variant = game.variant(&Options::default())?;
    let options = game.options().iter().map(|option| {
        let default = variant.spec().options.get(option.name);
        json!({ "name": option.name, "about": option.about, "default": default, "choices": option.choices })
    });
    let heuristics = variant.heuristics().into_iter().map(|heuristic| {
        let named = |weight: Weight| (weight.name, json!(weight.value));
        let weights: Map<_, _> =
            heuristic.weights.into_iter().map(named).collect();
        let settings: Map<_, _> = heuristic.search_weights.into_iter().map(named).collect();
        json!({ "name": heuristic.name, "about": heuristic.about, "weights": weights, "search_weights": settings })
    });
    let answer = json!({
        "name": game.name(),
        "about": game.about(),
        "options": options.collect::<Vec<_>>(),
        "heuristics": heuristics.collect::<Vec<_>>(),
        "engines": variant.engines().iter().map(|engine| engine.name).collect::<Vec<_>>(),
        "default_engine": variant.default_engine(),
    });
    Ok(writeln!(out, "{answer}")?)
}
