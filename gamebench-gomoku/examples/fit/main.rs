//! Fits the network of the `patterns` heuristic to self-play. docs/gomoku.md has the recipe.

mod adam;
mod gradient;
mod sample;
mod self_play;
mod table;
mod train;

use std::error::Error;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::PathBuf;

use clap::Parser;
use gamebench_core::Rng;
use gamebench_gomoku::network::Parameters;
use gamebench_gomoku::{Patterns, RuleSet};

use self_play::Record;
use train::Trainer;

/// Plays games with a network, fits it to them, and repeats.
#[derive(Parser)]
struct Arguments {
    /// The rule set
    #[arg(value_parser = rule_set)]
    rules: RuleSet,
    /// The network to improve; if there is no such file, a random one
    network: PathBuf,
    /// The file that collects the games, one a line
    games: PathBuf,
    /// How often to play and fit
    #[arg(long, default_value_t = 1)]
    rounds: u32,
    /// The games to play in a round
    #[arg(long, default_value_t = 5000)]
    play: u32,
    /// The nodes to search for a move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
    /// How many of the latest games to fit to
    #[arg(long, default_value_t = 60_000)]
    window: usize,
    /// The passes over their positions in a round
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The learning rate at the start of a round
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
}

fn rule_set(name: &str) -> Result<RuleSet, &'static str> {
    RuleSet::ALL.into_iter().find(|set| set.name() == name).ok_or("no such rule set")
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let mut log = OpenOptions::new().create(true).append(true).open(&arguments.games)?;
    let text = fs::read_to_string(&arguments.games)?;
    let mut games =
        text.lines().map(|line| Record::parse(arguments.rules, line)).collect::<Result<Vec<_>, _>>()?;
    let mut rng = Rng::with_seed(games.len() as u64);
    let mut trainer = match arguments.network.try_exists()? {
        true => Trainer::resume(&Parameters::from_bytes(&fs::read(&arguments.network)?)?),
        false => Trainer::random(&mut rng),
    };
    for round in 1..=arguments.rounds {
        let mut engine = self_play::engine(Patterns::with_parameters(&trainer.parameters()))?;
        for _ in 0..arguments.play {
            let game = self_play::play(&mut engine, arguments.rules, arguments.nodes, &mut rng)?;
            writeln!(log, "{game}")?;
            games.push(game);
        }
        if arguments.epochs > 0 {
            trainer.follow(&games, arguments.window);
            let report = trainer.fit(arguments.epochs, arguments.rate, &mut rng);
            gamebench_records::output::write(&arguments.network, trainer.parameters().to_bytes())?;
            println!("round {round}: {report}");
        }
    }
    Ok(())
}
