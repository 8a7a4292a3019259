//! `solve`

use gamebench_core::engines::{Progress, Solution, SolveRequest, SolverConfig};
use gamebench_core::host::{AnyMove, AnySolver};
use gamebench_core::{Board, EngineError, Game, Outcome, Value};
use gamebench_learn::train::HEURISTIC;
use gamebench_session::text::{cost_text, sorted_moves};
use serde::Serialize;

use crate::answers::{Form, Manner, Question, answer_each, json_line};
use crate::arguments::is_network;
use crate::arguments::position::PositionArgs;
use crate::error::{Error, Result, warn};
use crate::interrupt;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, such as connect4:width=8,height=7
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    /// Score every move
    #[arg(long)]
    all_moves: bool,
    /// Read `moves score` lines, and fail if any score differs
    #[arg(long, conflicts_with = "file")]
    check: bool,
    /// Order the moves by this heuristic, or by this .safetensors network
    #[arg(long, value_name = "NAME")]
    heuristic: Option<String>,
    /// The number of threads
    #[arg(long, value_name = "N", default_value_t = SolverConfig::default().threads)]
    threads: usize,
    /// The most memory for the table, in MiB
    #[arg(long, value_name = "N", default_value_t = SolverConfig::default().table_mb)]
    table_mb: usize,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
}

/// A position's solution, and the score of each move if they were asked for.
struct Scores {
    solution: Solution,
    moves: Vec<(AnyMove, Value)>,
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    result: &'a str,
    score: Value,
    /// In a game of chance, the expected result for the side to move.
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<f64>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<serde_json::Value>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected: Option<Value>,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (variant, source) = self.position.open(games, &self.game)?;
        let config =
            SolverConfig { threads: self.threads, table_mb: self.table_mb, ..SolverConfig::default() };
        let solver = match self.heuristic.as_deref() {
            None => variant.solver(config),
            Some(path) if is_network(path) => {
                gamebench_learn::load(&variant, path.as_ref())?.ordered_solver(config, HEURISTIC)
            }
            Some(name) => variant.ordered_solver(config, name),
        };
        let mut solver = solver.map_err(Error::input)?;
        let (mut checked, mut wrong) = (0, 0);
        answer_each(&variant, source, Manner { json: self.json, has_scores: self.check }, |question| {
            let scores = self.score(&mut solver, question)?;
            checked += 1;
            if let Some(expected) = question.expected.filter(|&expected| expected != scores.solution.score) {
                wrong += 1;
                let place = question.line.map(|line| format!("line {line}: ")).unwrap_or_default();
                let score = scores.solution.score;
                question
                    .spinner
                    .suspend(|| warn(format!("{place}{} scores {score}, not {expected}", question.text)));
            }
            self.describe(question, &scores, variant.has_chance())
        })?;
        match (self.check, checked, wrong) {
            (true, 0, _) => Err(Error::input("there is no line to check")),
            (_, _, 0) => Ok(()),
            _ => Err(Error::Failed(format!("{wrong} of {checked} scores differ"))),
        }
    }

    fn score(&self, solver: &mut AnySolver, question: &Question<'_>) -> Result<Scores> {
        let mut solve = |mv: Option<AnyMove>| {
            let subject = || mv.map(|mv| format!("move {mv}: ")).unwrap_or_default();
            let mut show = |&Progress { lower, upper, nodes }: &Progress| {
                let nodes = indicatif::HumanCount(nodes);
                question.spinner.set_message(|| {
                    format!("{}score from {lower} to {upper} after {nodes} nodes", subject())
                });
            };
            let stop = Some(interrupt::stop_handle().clone());
            let request = SolveRequest { stop, progress: Some(&mut show), ..SolveRequest::default() };
            let solution = match mv {
                Some(mv) => solver.solve_move(question.board, mv, request),
                None => solver.solve_with(question.board, request),
            };
            solution.map_err(|error| match error {
                EngineError::Unsolved { .. } => Error::Interrupted(format!("{}{error}", subject())),
                error => error.into(),
            })
        };
        let mut scores = Scores { solution: solve(None)?, moves: Vec::new() };
        for mv in if self.all_moves { sorted_moves(question.board) } else { Vec::new() } {
            let Solution { score, statistics, .. } = solve(Some(mv))?;
            scores.moves.push((mv, score));
            scores.solution.statistics.nodes += statistics.nodes;
            scores.solution.statistics.elapsed += statistics.elapsed;
        }
        Ok(scores)
    }

    fn describe(
        &self,
        question: &Question<'_>,
        Scores { solution, moves }: &Scores,
        has_chance: bool,
    ) -> Result<String> {
        let Solution { score, expected, statistics } = solution;
        let mover = question.board.next_player();
        let outcome = Outcome::from((*score != 0).then(|| if *score > 0 { mover } else { mover.opponent() }));
        let is_open =
            has_chance && !question.board.is_end_position() && (1e-12..1.0 - 1e-12).contains(expected);
        Ok(match question.form {
            Form::Json => {
                let scored = |(mv, score): &(AnyMove, Value)| serde_json::json!({ "move": mv.as_str(), "score": score });
                json_line(&JsonAnswer {
                    result: if is_open { "open" } else { outcome.name() },
                    chances: has_chance.then_some(*expected),
                    score: *score,
                    nodes: statistics.nodes,
                    seconds: statistics.elapsed.as_secs_f64(),
                    moves: self.all_moves.then(|| moves.iter().map(scored).collect()),
                    expected: question.expected,
                })?
            }
            Form::Line => moves.iter().fold(format!("{} {score}", question.text), |line, (mv, score)| {
                format!("{line} {mv}:{score}")
            }),
            Form::Full => {
                let result = match outcome {
                    _ if is_open => format!("{mover} expects {:.4}%", 100.0 * expected),
                    Outcome::Win(winner) => format!("{winner} wins"),
                    Outcome::Draw => "draw".into(),
                };
                let moves: String =
                    moves.iter().map(|(mv, score)| format!("move {mv}: {score:>3}\n")).collect();
                format!("{result}: score {score} for the side to move\n{moves}{}", cost_text(statistics))
            }
        })
    }
}
