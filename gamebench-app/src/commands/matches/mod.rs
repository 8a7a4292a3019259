//! `match`

mod config;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use gamebench_arena::stats::Sprt;
use gamebench_arena::{
    Experiment, Format, MAX_ENGINES, MAX_GAMES, Openings, Progress, Rules, Run, Runner, Shard, Summary,
};
use gamebench_core::{Game, Variant};

use super::report::{OutputArgs, is_standard_output};
use crate::arguments::arena::{BudgetArgs, entrants, files_named_by, heuristic_engines};
use crate::arguments::variant;
use crate::error::{Error, Result, warn};
use crate::interrupt;
use crate::progress::Spinner;

const DEFAULT_PAIRS: u32 = 100;
const DEFAULT_SPRT_CAP: u32 = 20_000;
const REDRAW_PERIOD: Duration = Duration::from_millis(100);

#[derive(Debug, clap::Parser)]
pub struct Args {
    /// The games and their options, such as connect4 gomoku:size=15
    #[arg(value_name = "GAME")]
    games: Vec<String>,
    /// An engine, given at least twice. `heuristic.gomoku=lines` sets an option for one game
    #[arg(long = "engine", short, value_name = "ENGINE")]
    engines: Vec<String>,
    /// Heuristics or weights files to compare in one search, with all else equal. NAME= before one names it. One --engine may set that search
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    heuristics: Vec<String>,
    /// The openings for each pairing in each game, each played twice [default: 100, or 20000 with --sprt]
    #[arg(long, value_name = "N")]
    pairs: Option<u32>,
    /// The seed of the openings and the engines [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play only the first engine against each other one, instead of a round robin
    #[arg(long)]
    gauntlet: bool,
    /// Stop each pairing once it is clear which lead holds. Also takes alpha=, beta= and model=logistic
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// A file with one opening on each line, for every game or for one
    #[arg(long, value_name = "[GAME=]FILE")]
    openings: Vec<String>,
    /// The length of the random openings [default: just long enough that there are plenty]
    #[arg(long, value_name = "N")]
    opening_plies: Option<u32>,
    /// Call a game of this many plies a draw [default: 5000]
    #[arg(long, value_name = "N")]
    max_plies: Option<u32>,
    /// Append each game to this log, and resume or extend it (`-` is standard output, in place of the tables)
    #[arg(long, short, value_name = "LOG")]
    out: Option<PathBuf>,
    /// Resume the log even if an engine's program has changed since
    #[arg(long)]
    mix_programs: bool,
    /// Play only part I of N, from 1; `report` merges the parts' logs
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// A TOML file with any of these flags as its keys. Flags override it
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    budget: BudgetArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let args = self.completed()?;
        let (experiment, runner) = args.prepare(games, Runner::new())?;
        let (bar, mut drawn, mut forfeits) = (Spinner::bar(), None::<Instant>, 0);
        let runner = runner.stop(interrupt::stop_handle()).on_game(|progress| {
            forfeits += u64::from(progress.record.reason.is_fault());
            if drawn.is_none_or(|drawn| drawn.elapsed() > REDRAW_PERIOD) {
                drawn = Some(Instant::now());
                bar.set_count(progress.played, progress.planned);
                bar.set_message(|| running_score(progress, forfeits));
            }
        });
        let rescue = |summary: &Summary| {
            if !args.streams() {
                // The failure that ended the match is the one to report.
                let _ = bar.suspend(|| args.output.print(summary));
            }
        };
        let run = runner.on_failure(rescue).run(&experiment)?;
        drop(bar);
        args.conclude(&run)
    }

    /// Plays the match and saves its reports, without a word.
    pub fn play(self, games: &[Game], runner: Runner<'_>) -> Result<Run> {
        let args = self.completed()?;
        let (experiment, runner) = args.prepare(games, runner)?;
        let run = runner.run(&experiment)?;
        args.output.save(&run.summary).map(|()| run)
    }

    fn completed(self) -> Result<Self> {
        let args = self.with_config()?.with_heuristics()?;
        args.output.check(args.out.as_deref(), &args.inputs()).map(|()| args)
    }

    fn prepare<'a>(&self, games: &[Game], runner: Runner<'a>) -> Result<(Experiment, Runner<'a>)> {
        let (experiment, jobs) = self.experiment(games)?;
        let runner =
            runner.jobs(jobs).mix_programs(self.mix_programs).shard(self.shard.unwrap_or(Shard::WHOLE));
        Ok(match &self.out {
            Some(_) if self.streams() => (experiment, runner.stream(std::io::stdout())),
            Some(path) => (experiment, runner.log(path)),
            None => (experiment, runner),
        })
    }

    /// These arguments, with an engine for each of `--heuristics`.
    fn with_heuristics(self) -> Result<Self> {
        let base = match (&self.engines[..], self.heuristics.len()) {
            (_, 0) => return Ok(self),
            (_, 1) => {
                return Err(Error::input(
                    "--heuristics needs at least two, as in `--heuristics mobility,zero`",
                ));
            }
            ([], _) => "alphabeta",
            ([base], _) => base,
            _ => {
                return Err(Error::input(
                    "--heuristics compares them in one search, so give at most one --engine",
                ));
            }
        };
        Ok(Self { engines: heuristic_engines(base, &self.heuristics)?, ..self })
    }

    /// Every file that the match reads.
    fn inputs(&self) -> Vec<PathBuf> {
        let openings = self
            .openings
            .iter()
            .flat_map(|text| [text.as_str(), text.split_once('=').map_or("", |(_, path)| path)]);
        let mut inputs = files_named_by(self.games.iter().chain(&self.engines));
        inputs.extend(openings.map(PathBuf::from).chain(self.config.clone()));
        inputs
    }

    fn streams(&self) -> bool {
        self.out.as_deref().is_some_and(is_standard_output)
    }

    fn experiment(&self, games: &[Game]) -> Result<(Experiment, usize)> {
        if self.games.is_empty() || self.engines.len() < 2 {
            let example = "match connect4 --engine alphabeta --engine mcts --nodes 1000";
            return Err(Error::Input(format!(
                "a match needs a GAME and at least two engines or heuristics, as in `{example}`"
            )));
        }
        // Each engine is set up for each game before the arena sees how many there are.
        if self.games.len() > MAX_GAMES || self.engines.len() > MAX_ENGINES {
            return Err(Error::Input(format!(
                "a match has at most {MAX_GAMES} games and {MAX_ENGINES} engines"
            )));
        }
        let variants: Vec<Variant> =
            self.games.iter().map(|text| variant(games, text)).collect::<Result<_>>()?;
        let (entrants, own_limits) = entrants(&self.engines, !self.heuristics.is_empty(), &variants, games)?;
        let pairs = self.pairs.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_CAP } else { DEFAULT_PAIRS });
        let rules = self.budget.rules();
        let mut experiment = Experiment::new(pairs)
            .seed(self.seed.unwrap_or(0))
            .format(if self.gauntlet { Format::Gauntlet } else { Format::RoundRobin })
            .limits(self.budget.fixed_limits())
            .sweep(self.budget.sweep()?)
            .rules(Rules { max_plies: self.max_plies.unwrap_or(rules.max_plies), ..rules });
        let files = self.opening_files(&variants, games)?;
        for ((text, variant), file) in self.games.iter().zip(variants).zip(files) {
            let openings = match file {
                Some(path) => Openings::read(variant.start(), path)?,
                None => self.opening_plies.map_or(Openings::Random, Openings::RandomPlies),
            };
            experiment = experiment.game_from(text.trim(), variant, openings);
        }
        experiment = self.sprt.into_iter().fold(experiment, Experiment::sprt);
        Ok((entrants.into_iter().fold(experiment, Experiment::entrant), self.budget.jobs(own_limits)))
    }

    /// The file of openings for each of `variants`: its own, or else the one for all.
    fn opening_files(&self, variants: &[Variant], games: &[Game]) -> Result<Vec<Option<&str>>> {
        let mut files: Vec<(Option<&str>, &str)> = Vec::new();
        for text in &self.openings {
            let scoped = text
                .split_once('=')
                .and_then(|(game, path)| Some((Game::find(games, game).ok()?.name(), path)));
            let (game, path) = scoped.map_or((None, text.as_str()), |(game, path)| (Some(game), path));
            if game.is_some_and(|game| variants.iter().all(|variant| variant.spec().name != game)) {
                return Err(Error::Input(format!("--openings {text}: that game is not in the match")));
            }
            if files.iter().any(|&(other, _)| other == game) {
                return Err(Error::Input(format!(
                    "--openings {text}: a game takes one file; write GAME=FILE for each"
                )));
            }
            files.push((game, path));
        }
        let file_of =
            |game: Option<&str>| files.iter().find(|&&(other, _)| other == game).map(|&(_, path)| path);
        Ok(variants.iter().map(|variant| file_of(Some(&variant.spec().name)).or(file_of(None))).collect())
    }

    fn conclude(&self, run: &Run) -> Result<()> {
        if let (Some(path), 1..) = (&self.out, run.resumed_games) {
            warn(format_args!("{}: resumed; games already played: {}", path.display(), run.resumed_games));
        }
        for (game, count) in &run.out_of_openings {
            warn(format_args!(
                "{game}: distinct openings ran out after {count}, so play stopped there; \
                 --opening-plies or --openings may give more"
            ));
        }
        let saved = self.output.save(&run.summary);
        let printed = if self.streams() { Ok(()) } else { self.output.print(&run.summary) };
        saved?;
        match (run.was_stopped, self.out.as_ref().filter(|_| !self.streams())) {
            (false, _) => printed,
            (true, Some(_)) => Err(Error::Interrupted("interrupted; the same command resumes".into())),
            (true, None) => {
                Err(Error::Interrupted("interrupted; with --out LOG a match can be resumed".into()))
            }
        }
    }
}

fn running_score(progress: &Progress<'_>, forfeits: u64) -> String {
    let Progress { record, engines: [engine, opponent], pairs, sprt, .. } = progress;
    let score = pairs.estimate().map(|lead| format!("{:.1}%, Elo {}", 100.0 * lead.score, lead.elo));
    let ratio = sprt.map(|sprt| format!(", LLR {:.2}", sprt.llr)).unwrap_or_default();
    let forfeits = if forfeits > 0 { format!(", {forfeits} forfeited") } else { String::new() };
    // The figures come first, since a narrow terminal cuts the end off.
    format!("{}{ratio}{forfeits}  {engine} - {opponent}, {}", score.unwrap_or_default(), record.game)
}
