//! Matches between engines over any games, with statistics that a paper can cite, and a tuner for
//! heuristics' weights.
//!
//! Is one heuristic better than another? Any closure is a heuristic, and any
//! [`Playable`](gamebench_core::host::Playable) board a game:
//!
//! ```
//! use gamebench_arena::{Entrant, Experiment};
//! use gamebench_connect4::Connect4;
//! use gamebench_core::{Board, Limits, Variant};
//!
//! let variant = Variant::builder(Connect4::new())
//!     .heuristic("own", "the board's value", |board: &Connect4| board.heuristic_value())
//!     .heuristic("contrary", "its opposite", |board: &Connect4| -board.heuristic_value())
//!     .build();
//! let summary = Experiment::new(30)
//!     .game("connect4", variant)
//!     .entrant(Entrant::heuristic("own"))
//!     .entrant(Entrant::heuristic("contrary"))
//!     .limits(Limits::depth(3))
//!     .run()?;
//! println!("{summary}");
//!
//! let lead = summary.pairing("connect4", "own", "contrary").unwrap().estimate.unwrap();
//! assert!(lead.elo.lower > Some(0.0));
//! # Ok::<(), gamebench_arena::ArenaError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | play on several threads, keep a log, resume, or play a shard | [`Runner`] |
//! | enter an engine of your own | [`Entrant::new`] and [`Setup::new`] |
//! | merge logs, and write CSV, HTML or SVG | [`Summary`] |
//! | compute Elo, an SPRT or ratings from counts | [`stats`] |
//! | test engines on positions | [`Suite`] and [`SuiteRunner`] |
//! | compare heuristics with the solver | [`Examiner`] |
//! | improve weights | [`Tuner`] and [`WeightsFile`] |

mod digest;
mod entrant;
mod epd;
mod error;
mod evaluation;
mod experiment;
mod ledger;
mod linear;
mod log;
mod merge;
mod openings;
mod plan;
mod play;
mod programs;
mod record;
mod report;
mod resume;
mod runner;
mod schedule;
mod settings;
mod shard;
pub mod stats;
mod suite;
mod summary;
mod tally;
mod text;
mod tune;
mod weights;

pub use entrant::{Entrant, Setup};
pub use error::{ArenaError, LineError};
pub use evaluation::{Agreement, Candidate, Evaluated, Evaluation, Examiner, MAX_SAMPLES, Sample};
pub use experiment::Experiment;
pub use log::{LOG_VERSION, LogEntry, LogReader};
pub use openings::{MAX_OPENING_PLIES, Openings};
pub use plan::{
    Budget, EnginePlan, Format, GamePlan, MAX_ENGINES, MAX_GAMES, MAX_PAIRS, OpeningsPlan, Plan, Rules,
};
pub use play::MAX_JOBS;
pub use programs::{named_files, set_program};
pub use record::{Cost, GameRecord, Reason};
pub use report::score_figure;
pub use runner::{Progress, Run, Runner};
pub use settings::Difference;
pub use shard::Shard;
pub use suite::{Attempt, Case, EngineAttempts, Suite, SuiteResults, SuiteRunner};
pub use summary::{EngineSummary, Faults, GameSummary, PairingSummary, Score, Summary};
pub use text::read_toml;
pub use tune::{Evolution, Fit, FitQuality, Step, Tuned, Tuner};
pub use weights::{WEIGHTS_VERSION, WeightsFile};
