//! Matches between engines over any games, with statistics that a paper can cite, and a tuner for
//! heuristics' weights.

mod digest;
mod entrant;
mod error;
mod experiment;
mod linear;
mod log;
mod merge;
mod openings;
mod plan;
mod play;
mod record;
mod report;
mod runner;
mod shard;
pub mod stats;
mod suite;
mod summary;
mod tally;
mod tune;
mod weights;

pub use entrant::{Entrant, Setup};
pub use error::{ArenaError, LineError};
pub use experiment::Experiment;
pub use log::{LOG_VERSION, LogEntry, LogReader};
pub use openings::{MAX_OPENING_PLIES, Openings};
pub use plan::{Budget, EnginePlan, Format, GamePlan, MAX_ENGINES, MAX_PAIRS, OpeningsPlan, Plan, Rules};
pub use play::MAX_JOBS;
pub use record::{Cost, GameRecord, Reason};
pub use runner::{Progress, Run, Runner};
pub use shard::Shard;
pub use suite::{Attempt, Case, EngineAttempts, Suite, SuiteResults, SuiteRunner};
pub use summary::{EngineSummary, Faults, GameSummary, PairingSummary, Score, Summary};
pub use tune::{Evolution, Fit, FitQuality, Step, Tuned, Tuner};
pub use weights::{WEIGHTS_VERSION, WeightsFile};
