//! Runs engines over a suite.

use std::fmt;
use std::sync::Arc;
use std::time::Instant;

use gamebench_core::engines::StopHandle;
use gamebench_core::host::AnyMove;
use gamebench_core::{Analysis, AnyBoard, Limits, Request, Variant};
use serde::Serialize;

use super::{Case, Suite};
use crate::entrant::Competitor;
use crate::experiment::full_spec;
use crate::openings::move_list;
use crate::play::{Allowance, Desk, Failure, Fault, Job, Pool};
use crate::report::{Table, duration};
use crate::{ArenaError, Entrant, Rules};

/// How engines are run over a [`Suite`].
#[derive(Clone, Debug)]
pub struct SuiteRunner {
    /// The engines.
    pub entrants: Vec<Entrant>,
    /// Every engine's budget for a position, overriding the same limits of its own.
    pub limits: Limits,
    /// When an engine has overrun or hangs.
    pub rules: Rules,
    /// How many searches run at once.
    pub jobs: usize,
    /// Ends the run early.
    pub stop: StopHandle,
}

/// Who solved what, and how fast. It prints as tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SuiteResults {
    /// The engines, in the order given.
    pub engines: Vec<EngineAttempts>,
}

/// One engine's results on a suite.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct EngineAttempts {
    /// Its name.
    pub name: String,
    /// How many positions it solved.
    pub solved: usize,
    /// Its answers, in the order of the suite.
    pub attempts: Vec<Attempt>,
}

/// One engine's answer to one position.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Attempt {
    /// The position's name.
    pub position: String,
    /// The position's right moves, with commas between them, or else `not` and those to avoid.
    pub right_moves: String,
    /// The move that the engine chose.
    pub best_move: Option<String>,
    /// Whether that move is right.
    pub solved: bool,
    /// The plies to the forced win that it announced, negative for a loss.
    pub win_in: Option<i32>,
    /// The time until it settled on a right move for good, or else until it answered.
    pub seconds: f64,
    /// The nodes until then.
    pub nodes: u64,
    /// Why it gave no move.
    pub fault: Option<String>,
}

impl SuiteRunner {
    /// Runs `entrants` one search at a time, within their own limits or else for 0.5 s.
    pub fn new(entrants: impl IntoIterator<Item = Entrant>) -> Self {
        let (limits, rules, stop) = Default::default();
        Self { entrants: entrants.into_iter().collect(), limits, rules, jobs: 1, stop }
    }

    /// Gives each engine each position of `suite`, and calls `on_attempt` with each answer.
    ///
    /// # Errors
    ///
    /// If a setting is wrong, an engine cannot play the game, or the game's own code is at fault.
    pub fn run(
        &self,
        variant: &Variant,
        suite: &Suite,
        on_attempt: &mut dyn FnMut(&Attempt),
    ) -> Result<SuiteResults, ArenaError> {
        self.rules.validate()?;
        let field = Competitor::all(&self.entrants, &full_spec("the game", variant), variant, self.limits)?;
        field.iter().try_for_each(|competitor| competitor.check())?;
        let mut problems = field.iter().enumerate().flat_map(|(engine, competitor)| {
            suite.cases.iter().enumerate().map(move |(number, case)| Problem {
                place: (engine, number),
                competitor: competitor.clone(),
                start: variant.start().clone(),
                case: case.clone(),
                rules: self.rules,
            })
        });
        let mut attempts = vec![vec![None; suite.cases.len()]; field.len()];
        let mut pool = Pool::new(self.jobs, &self.stop)?;
        while let Some((problem, attempt)) = pool.next_from(&mut problems)? {
            on_attempt(&attempt);
            attempts[problem.place.0][problem.place.1] = Some(attempt);
        }
        let engines = field.iter().zip(attempts).map(|(competitor, attempts)| {
            let attempts: Vec<Attempt> = attempts.into_iter().flatten().collect();
            let solved = attempts.iter().filter(|attempt| attempt.solved).count();
            EngineAttempts { name: competitor.name.clone(), solved, attempts }
        });
        Ok(SuiteResults { engines: engines.collect() })
    }
}

struct Problem {
    /// The numbers of the engine and the case.
    place: (usize, usize),
    competitor: Arc<Competitor>,
    start: AnyBoard,
    case: Case,
    rules: Rules,
}

impl Problem {
    fn blank(&self) -> Attempt {
        let right_moves = match &self.case.right_moves[..] {
            [] => format!("not {}", move_list(&self.case.wrong_moves)),
            moves => move_list(moves),
        };
        Attempt { position: self.case.name.clone(), right_moves, ..Attempt::default() }
    }

    fn is_solved_by(&self, analysis: &Analysis<AnyMove>) -> bool {
        analysis.best_move().is_some_and(|mv| self.case.accepts(mv))
    }
}

impl Job for Problem {
    type Output = Attempt;

    fn run(&self, desk: &Desk) -> Result<Attempt, Failure> {
        let position =
            self.case.play(&self.start).map_err(|cause| Failure::Fatal(ArenaError::invalid(cause)))?;
        desk.retain(|owner| Arc::ptr_eq(owner, &self.competitor));
        desk.new_game(&self.competitor, 0, &self.rules)?;
        let limits = self.competitor.setup.limits;
        let allowance =
            Allowance::for_move(&limits, limits.clocks.map(|[own, _]| own.remaining), &self.rules);
        let (started, mut settled) = (Instant::now(), None);
        let mut progress = |analysis: &Analysis<AnyMove>| {
            let now = (started.elapsed(), analysis.statistics.nodes);
            settled = self.is_solved_by(analysis).then(|| settled.unwrap_or(now));
        };
        let (analysis, elapsed) = desk.call(&self.competitor, allowance, |engine, stop| {
            engine.think(&position, Request::new(limits).stop(stop).progress(&mut progress))
        })?;
        let solved = self.is_solved_by(&analysis);
        let (time, nodes) = settled.filter(|_| solved).unwrap_or((elapsed, analysis.statistics.nodes));
        let best_move = analysis.best_move().map(|mv| mv.to_string());
        Ok(Attempt {
            best_move,
            solved,
            win_in: analysis.win_in(),
            seconds: time.as_secs_f64(),
            nodes,
            ..self.blank()
        })
    }

    fn forfeit(&self, fault: Fault) -> Attempt {
        Attempt { fault: Some(format!("{}: {}", fault.reason, fault.detail)), ..self.blank() }
    }
}

impl fmt::Display for SuiteResults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut details = Table::new(
            &["engine", "position", "right moves", "chosen", "result", "win in", "time", "nodes"],
            5,
        );
        let mut totals = Table::new(&["engine", "solved", "mean time to solve", "mean nodes"], 1);
        for EngineAttempts { name, solved, attempts } in &self.engines {
            for attempt in attempts {
                let result =
                    attempt.fault.as_deref().unwrap_or(if attempt.solved { "solved" } else { "missed" });
                details.rows.push(vec![
                    name.clone(),
                    attempt.position.clone(),
                    attempt.right_moves.clone(),
                    attempt.best_move.clone().unwrap_or_default(),
                    format!("{result:.80}"),
                    attempt.win_in.map(|plies| plies.to_string()).unwrap_or_default(),
                    duration(attempt.seconds),
                    attempt.nodes.to_string(),
                ]);
            }
            let mean = |figure: fn(&Attempt) -> f64| {
                let total: f64 = attempts.iter().filter(|attempt| attempt.solved).map(figure).sum();
                (*solved > 0).then(|| total / *solved as f64)
            };
            totals.rows.push(vec![
                name.clone(),
                format!("{solved}/{}", attempts.len()),
                mean(|attempt| attempt.seconds).map(duration).unwrap_or_default(),
                mean(|attempt| attempt.nodes as f64).map(|nodes| format!("{nodes:.0}")).unwrap_or_default(),
            ]);
        }
        write!(f, "{details}\n{totals}")
    }
}
