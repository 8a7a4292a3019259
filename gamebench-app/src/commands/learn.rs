//! `learn`

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use gamebench_arena::{MAX_JOBS, MAX_PAIRS, Summary};
use gamebench_core::engines::StopHandle;
use gamebench_core::{Game, Limits};
use gamebench_learn::train::{Progress, Start, plot};
use gamebench_learn::{Budget, LearnError, Learner, NetworkFile};
use gamebench_records::output;
use serde_json::{Value, json};

use crate::arguments::{duration, variant};
use crate::error::{Error, Result, warn};
use crate::interrupt;
use crate::progress::Spinner;

const USUAL_TIME: Duration = Duration::from_secs(300);
const SHARDS: &str = "On several machines";

#[derive(Debug, clap::Args)]
#[command(after_help = "The budget counts earlier runs on the same file, so the same command resumes.")]
pub struct Args {
    /// The game and its options
    game: String,
    /// The network file to write, and to resume from
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// How long to learn, such as 30s or 1h [default: 5min]
    #[arg(long, value_parser = duration, conflicts_with = "games")]
    time: Option<Duration>,
    /// How many games to play instead. The same seed then gives the same file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    games: Option<u64>,
    /// The seed of the first weights, the games and the fitting
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The number of threads [default: one for each core]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS as i64))]
    jobs: Option<u16>,
    /// Begin with this network, or with `random` numbers even where the game has a network of its own kind
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Where to draw the learning curve, as SVG [default: the network's name with .svg added]
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Afterwards, play this many pairs against the game's best other player
    #[arg(long, value_name = "PAIRS", default_value_t = 50)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_PAIRS)))]
    verify: u32,
    /// The time for a move in that match
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "10ms")]
    verify_time: Duration,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// Only play this part of the next round, such as 2/8, and write it to standard output
    #[arg(long, value_name = "I/N", value_parser = part, requires = "games", conflicts_with = "time", help_heading = SHARDS)]
    shard: Option<(u32, u32)>,
    /// The games in a round of shards
    #[arg(long, value_name = "N", default_value_t = 1000, requires = "shard", help_heading = SHARDS)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=100_000))]
    round: u64,
    /// Only fit the network to these shards: any of earlier rounds, and then the next round's in order
    #[arg(long, value_name = "SHARD", num_args = 0.., requires = "games", conflicts_with_all = ["shard", "time"], help_heading = SHARDS)]
    fit: Option<Vec<PathBuf>>,
}

fn part(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let numbers =
        text.split_once('/').and_then(|(it, all)| it.trim().parse().ok().zip(all.trim().parse().ok()));
    numbers.ok_or("a part and the number of parts, such as 2/8")
}

impl From<LearnError> for Error {
    fn from(error: LearnError) -> Self {
        match error {
            LearnError::Engine(error) => error.into(),
            LearnError::Arena(error) => error.into(),
            LearnError::Stopped => Self::Interrupted("interrupted; the same command resumes".into()),
            _ => Self::input(error),
        }
    }
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let learner = self.learner(games, interrupt::stop_handle())?;
        if let Some((number, count)) = self.shard {
            return Ok(io::stdout().write_all(&learner.play_shard(number, count, self.round)?)?);
        }
        let bar = Spinner::bar();
        let (file, summary) = self.learn(&learner, Some(&bar))?;
        drop(bar);
        let printed = self.print(&file, summary.as_ref().filter(|_| !learner.stop.is_stopped()));
        if learner.stop.is_stopped() { Err(LearnError::Stopped.into()) } else { printed }
    }

    /// Learns without a word, and gives the answer of `--json`.
    pub fn answer(&self, games: &[Game], stop: &StopHandle) -> Result<Value> {
        if self.shard.is_some() {
            return Err(Error::input("only the program plays a shard"));
        }
        let (file, summary) = self.learn(&self.learner(games, stop)?, None)?;
        Ok(as_json(&file, summary.as_ref()))
    }

    /// The network, and its match against the best other player.
    fn learn(&self, learner: &Learner, bar: Option<&Spinner>) -> Result<(NetworkFile, Option<Summary>)> {
        let figure = self
            .plot
            .clone()
            .unwrap_or_else(|| std::ffi::OsString::from_iter([self.out.as_os_str(), ".svg".as_ref()]).into());
        let inputs = self.from.iter().chain(self.fit.iter().flatten()).cloned();
        output::check([&self.out, &figure], inputs.chain(std::env::current_exe()))?;
        if let Some(shards) = &self.fit {
            return Ok((learner.fit_shards(shards)?, None));
        }
        let mut reported = 0;
        let file = learner.run(|Progress { done, training, loss }| {
            let Some(bar) = bar else { return };
            bar.set_count((100.0 * done) as u64, 100);
            let (value, rating) = (loss.value.get(), loss.rating.get());
            bar.set_message(|| {
                format!("{} games; loss {value:.4} on values, {rating:.2} on moves", training.games)
            });
            if let Some(point) = training.curve.last().filter(|_| training.curve.len() > reported) {
                let score = 100.0 * point.score;
                bar.suspend(|| {
                    warn(format_args!(
                        "after {} games: {score:.0}% against the default engine at equal nodes",
                        point.games
                    ))
                });
                reported = training.curve.len();
            }
        })?;
        output::write(&figure, plot(&file))
            .map_err(|cause| Error::Failed(format!("{}: {cause}", figure.display())))?;
        bar.inspect(|bar| bar.set_message(|| "playing the game's best other player".into()));
        let wants_match = self.verify > 0 && !learner.stop.is_stopped();
        let summary = wants_match
            .then(|| learner.verify(&file, self.verify, Limits::time(self.verify_time)))
            .transpose()?;
        Ok((file, summary))
    }

    fn learner(&self, games: &[Game], stop: &StopHandle) -> Result<Learner> {
        if self.time.into_iter().chain([self.verify_time]).any(|time| time.is_zero()) {
            return Err(Error::input("a time must be above zero"));
        }
        let budget = self.games.map_or(Budget::Time(self.time.unwrap_or(USUAL_TIME)), Budget::Games);
        let usual = Learner::new(variant(games, &self.game)?, budget);
        let start = match self.from.clone() {
            None => Start::Usual,
            Some(word) if word.as_os_str() == "random" => Start::Random,
            Some(path) => Start::File(path),
        };
        let (out, jobs) = (Some(self.out.clone()), self.jobs.map_or(usual.jobs, usize::from));
        Ok(Learner { out, start, seed: self.seed, jobs, stop: stop.clone(), ..usual })
    }

    fn print(
        &self,
        file @ NetworkFile { game, training, .. }: &NetworkFile,
        summary: Option<&Summary>,
    ) -> Result<()> {
        let (mut out, pairing) =
            (io::stdout(), summary.and_then(|summary| summary.games.first()?.pairings.first()));
        if self.json {
            return Ok(writeln!(out, "{}", as_json(file, summary))?);
        }
        writeln!(out, "{game}: learned from {} positions of {} games", training.positions, training.games)?;
        writeln!(out, "Use it with alphabeta:network={}", self.out.display())?;
        let Some((summary, pairing)) = summary.zip(pairing) else { return Ok(()) };
        let verdict = match pairing.total.wins.cmp(&pairing.total.losses) {
            std::cmp::Ordering::Greater => "won",
            std::cmp::Ordering::Equal => "drew",
            std::cmp::Ordering::Less => "lost",
        };
        let (score, rival) = (100.0 * pairing.total.share().unwrap_or_default(), &pairing.opponent);
        Ok(write!(
            out,
            "\nThe network {verdict} its match against {rival}, the best other player, with {score:.0}%.\n\n{summary}"
        )?)
    }
}

fn as_json(NetworkFile { game, training, .. }: &NetworkFile, summary: Option<&Summary>) -> Value {
    let pairing = summary.and_then(|summary| summary.games.first()?.pairings.first());
    json!({ "game": game, "training": training, "verification": pairing })
}
