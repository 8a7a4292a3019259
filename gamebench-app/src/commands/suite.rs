//! `suite`

use std::io::{self, Write};
use std::path::PathBuf;

use gamebench_arena::{Suite, SuiteRunner};
use gamebench_core::Game;

use crate::arguments::arena::{BudgetArgs, entrants};
use crate::arguments::variant;
use crate::error::{Error, Result};
use crate::interrupt;
use crate::progress::Spinner;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options
    game: String,
    /// EPD, .obf, or a table with the columns `moves` and `winning_moves` or `best_moves`
    file: PathBuf,
    /// An engine; give several to compare them [default: the game's own choice]
    #[arg(long = "engine", short, value_name = "ENGINE")]
    engines: Vec<String>,
    /// Exit with 1 unless every engine solves every position
    #[arg(long)]
    check: bool,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(mut self, games: &[Game]) -> Result<()> {
        let variant = variant(games, &self.game)?;
        let suite = Suite::read(variant.start(), &self.file)?;
        if self.engines.is_empty() {
            self.engines.push(variant.default_engine().into());
        }
        let (entrants, own_limits) = entrants(&self.engines, false, std::slice::from_ref(&variant), games)?;
        let (limits, rules, jobs) =
            (self.budget.limits()?, self.budget.rules(), self.budget.jobs(own_limits));
        let runner = SuiteRunner { entrants, limits, rules, jobs, stop: interrupt::stop_handle().clone() };
        let planned = (suite.cases.len() * self.engines.len()) as u64;
        let (bar, mut tried, mut solved) = (Spinner::bar(), 0, 0);
        let results = runner.run(&variant, &suite, &mut |attempt| {
            (tried, solved) = (tried + 1, solved + u64::from(attempt.solved));
            bar.set_count(tried, planned);
            bar.set_message(|| format!("{solved} solved"));
        })?;
        drop(bar);
        let text = if self.json { format!("{}\n", serde_json::json!(results)) } else { results.to_string() };
        // A reader that has left must not turn a failure into a success.
        let printed = io::stdout().write_all(text.as_bytes());
        if tried < planned {
            Err(Error::Interrupted(format!("interrupted after {tried} of {planned} searches")))
        } else if self.check && solved < planned {
            Err(Error::Failed(format!("{} of {planned} searches found no right move", planned - solved)))
        } else {
            Ok(printed?)
        }
    }
}
