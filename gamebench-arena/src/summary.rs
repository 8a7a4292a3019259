//! What a set of games shows.

use std::path::Path;

use serde::Serialize;

use crate::ledger::Ledger;
use crate::stats::{Estimate, PairCounts, Rating, SprtRun};
use crate::{ArenaError, Budget, Cost, Difference, EnginePlan, LogReader, Plan, Reason};

/// The results of one or more experiments. It prints as tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    /// The results in each game, and in a sweep at each budget.
    pub games: Vec<GameSummary>,
    /// The games that were left out because the very same had been counted already.
    pub repeated_games: u64,
    /// Sentences on what the logs lack: shards, games, or programs that stayed the same.
    pub warnings: Vec<String>,
    /// The experiments.
    pub experiments: Vec<Plan>,
}

/// The results in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct GameSummary {
    /// Its name.
    pub name: String,
    /// The game with every setting in force.
    pub spec: String,
    /// The limits that its engines share, if the same game was also played at others.
    pub budget: Option<Budget>,
    /// The engines, in the order in which they were given.
    pub engines: Vec<EngineSummary>,
    /// Every setting in which they differ.
    pub differences: Vec<Difference>,
    /// The pairings.
    pub pairings: Vec<PairingSummary>,
    /// All its games, for the side that is `First`.
    pub first_seat: Score,
    /// The games that were drawn for their length.
    pub move_limit_draws: u64,
    /// The games that are left out because the other game of their pair is missing.
    pub unpaired_games: u64,
    /// The pairs that were planned but not played, over all pairings.
    pub missing_pairs: u64,
    /// The pairs in which two engines played an opening again, and otherwise. They count.
    pub replayed_pairs: u64,
}

impl GameSummary {
    /// Its name, with its budget in a sweep: `connect4 at 100 nodes`.
    pub fn title(&self) -> String {
        crate::plan::title(&self.name, self.budget)
    }
}

/// One engine's results in one game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EngineSummary {
    /// Its name. Where another setup has the same, what tells them apart follows in brackets.
    pub name: String,
    /// The same without its budget, and so equal along a sweep.
    pub family: String,
    /// How it was set up.
    pub setup: EnginePlan,
    /// Its games against all the others.
    pub total: Score,
    /// Its place in the pool.
    pub rating: Rating,
    /// What it spent.
    pub cost: Cost,
    /// The games that it forfeited.
    pub faults: Vec<Faults>,
}

/// The games that an engine forfeited for one reason.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Faults {
    /// The reason.
    pub reason: Reason,
    /// How many games.
    pub games: u64,
    /// The particulars of one.
    pub example: String,
}

/// The results of one engine against another in one game. Only whole pairs count.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PairingSummary {
    /// The engine whose results these are.
    pub engine: String,
    /// The other engine.
    pub opponent: String,
    /// The pairs, by the points that they gave.
    pub pairs: PairCounts,
    /// The games.
    pub total: Score,
    /// The games as `First` and as `Second`.
    pub by_seat: [Score; 2],
    /// The pairs in which the same seat won both games, which say nothing of the engines.
    pub decided_by_seat: u64,
    /// The lead, once there is a pair.
    pub estimate: Option<Estimate>,
    /// The sequential test of each experiment that had one.
    pub sprt: Vec<SprtRun>,
}

/// Wins, draws and losses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Score {
    /// The games won.
    pub wins: u64,
    /// The games drawn.
    pub draws: u64,
    /// The games lost.
    pub losses: u64,
}

impl Score {
    /// The number of games.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The share of the points, if there was a game.
    pub fn share(&self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    pub(crate) fn add(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}-{}-{}", self.wins, self.draws, self.losses)
    }
}

impl Summary {
    /// Merges logs: shards of one experiment, or different experiments. A pair of games counts once,
    /// however many logs hold it.
    ///
    /// # Errors
    ///
    /// If a file cannot be read, is no log of this version, or has a damaged line before its last.
    pub fn read(logs: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, ArenaError> {
        let (mut ledger, mut empty) = (Ledger::default(), Vec::new());
        for path in logs {
            let mut has_games = false;
            ledger.read(&mut LogReader::open(&path)?, &mut |_| has_games = true)?;
            empty.extend((!has_games).then(|| format!("{} holds no games.", path.as_ref().display())));
        }
        let mut summary = crate::merge::summarise(&ledger.close()?);
        summary.warnings.extend(empty);
        Ok(summary)
    }

    /// The results of `engine` against `opponent`, who was given after it, in the game with this
    /// [`title`](GameSummary::title).
    pub fn pairing(&self, game: &str, engine: &str, opponent: &str) -> Option<&PairingSummary> {
        let game = self.games.iter().find(|other| other.title() == game)?;
        game.pairings.iter().find(|pairing| pairing.engine == engine && pairing.opponent == opponent)
    }
}
