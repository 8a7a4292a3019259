//! `evaluate`

use std::io::{self, Write};
use std::path::PathBuf;

use gamebench_arena::{Candidate, Evaluation, Examiner, MAX_SAMPLES, Sample};
use gamebench_core::engines::StopHandle;
use gamebench_core::{Game, Notation, Variant};
use gamebench_learn::train::HEURISTIC;
use gamebench_records::output;
use serde_json::{Map, Value, json};

use super::report::is_standard_output;
use crate::answers::{Form, Manner, answer_each};
use crate::arguments::arena::{files_named_by, heuristic_engines};
use crate::arguments::engine::EngineChoice;
use crate::arguments::position::{PositionArgs, Source};
use crate::error::{Error, Result, warn};
use crate::interrupt;
use crate::progress::Spinner;

const DEFAULT_POSITIONS: usize = 300;
const MANY: &str = "Many positions";

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("study").args(["solve", "export"]).multiple(true))]
pub struct Args {
    /// The game and its options
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    /// A heuristic, a weights file or a .safetensors network, or several with commas between them [default: the game's first]
    #[arg(long = "heuristic", visible_alias = "heuristics", value_name = "NAME", value_delimiter = ',')]
    heuristics: Vec<String>,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
    /// Compare the values with the solver's: rank correlation, sign accuracy and blunders, by phase
    #[arg(long, help_heading = MANY)]
    solve: bool,
    /// Write the positions as CSV, with their values, their games' results and, with --solve, their scores
    #[arg(long, value_name = "FILE", help_heading = MANY)]
    export: Option<PathBuf>,
    /// Take the positions from the games in these match logs [default: quick self-play]
    #[arg(long, value_name = "LOG", num_args = 1.., help_heading = MANY)]
    #[arg(requires = "study", conflicts_with_all = ["moves", "file", "batch"])]
    logs: Vec<PathBuf>,
    /// How many positions to take from self-play or logs [default: 300]
    #[arg(long, value_name = "N", help_heading = MANY)]
    #[arg(requires = "study", conflicts_with_all = ["moves", "file", "batch"])]
    positions: Option<usize>,
    /// The seed of that choice [default: 0]
    #[arg(long, value_name = "N", requires = "study", help_heading = MANY)]
    seed: Option<u64>,
    /// The most nodes for solving a position, and each of its moves [default: 1000000]
    #[arg(long, value_name = "N", requires = "solve", help_heading = MANY)]
    nodes: Option<u64>,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (variant, source) = self.position.open(games, &self.game)?;
        let examiner = self.examiner(variant, games)?;
        if !self.solve && self.export.is_none() {
            return self.answer(&examiner, source);
        }
        let inputs =
            files_named_by(heuristic_engines("alphabeta", &self.heuristics)?.iter().chain([&self.game]));
        let inputs = inputs.iter().chain(&self.logs).chain(self.position.path());
        let outputs = self.export.iter().filter(|path| !is_standard_output(path));
        output::check(outputs, inputs.cloned().chain(std::env::current_exe()))?;
        self.study(&Examiner { stop: interrupt::stop_handle().clone(), ..examiner }, source)
    }

    /// Evaluates `positions`, or else those that the flags ask for, without a word.
    pub fn evaluation(
        &self,
        games: &[Game],
        positions: Option<Vec<String>>,
        stop: &StopHandle,
    ) -> Result<Evaluation> {
        let (variant, source) = self.position.open(games, &self.game)?;
        let examiner = Examiner { stop: stop.clone(), ..self.examiner(variant, games)? };
        drop(examiner.values()?);
        let parse = |text: &String| Ok(Sample::parse(&examiner.variant, text)?);
        let samples = positions
            .map_or_else(|| self.samples(&examiner, source), |texts| texts.iter().map(parse).collect())?;
        Ok(examiner.run(samples, &mut || ())?)
    }

    fn examiner(&self, mut variant: Variant, games: &[Game]) -> Result<Examiner> {
        let engines = heuristic_engines("alphabeta", &self.heuristics)?;
        let mut candidates = Vec::<Candidate>::new();
        for text in &engines {
            let EngineChoice { name, mut spec, weights, .. } = EngineChoice::parse(text, &variant, games)?;
            if let Some(path) = spec.options.take("network") {
                if candidates.iter().any(|earlier| earlier.heuristic == HEURISTIC) {
                    return Err(Error::input("only one network can be evaluated at a time"));
                }
                variant = gamebench_learn::load(&variant, path.as_ref())?;
                spec.options.set("heuristic", HEURISTIC);
            }
            let heuristic = spec.options.get("heuristic").unwrap_or(variant.heuristics()[0].name).into();
            candidates.push(Candidate { name, heuristic, weights });
        }
        if candidates.is_empty() {
            candidates.push(Candidate::new(variant.heuristics()[0].name));
        }
        let solver_nodes = self.solve.then(|| self.nodes.unwrap_or(Examiner::SOLVER_NODES));
        Ok(Examiner { solver_nodes, ..Examiner::new(variant, candidates) })
    }

    /// Prints the static values of each position.
    fn answer(&self, examiner: &Examiner, source: Source) -> Result<()> {
        let mut values_of = examiner.values()?;
        answer_each(&examiner.variant, source, Manner { json: self.json, ..Manner::default() }, |question| {
            let values = values_of(question.board)?;
            let named = examiner.candidates.iter().map(|candidate| &candidate.name).zip(&values);
            Ok(match question.form {
                Form::Json => {
                    let all: Map<_, _> =
                        named.map(|(name, &value)| (name.clone(), Value::from(value))).collect();
                    json!({ "heuristic": examiner.candidates[0].name, "value": values[0], "values": all })
                        .to_string()
                }
                Form::Line => {
                    values.iter().fold(question.text.to_owned(), |line, value| format!("{line} {value}"))
                }
                Form::Full => {
                    Vec::from_iter(named.map(|(name, value)| format!("{name}: {value} for the side to move")))
                        .join("\n")
                }
            })
        })
    }

    fn study(&self, examiner: &Examiner, source: Source) -> Result<()> {
        // A wrong name is refused before the positions are made.
        drop(examiner.values()?);
        let bar = Spinner::bar();
        bar.set_message(|| "gathering positions".into());
        let samples = self.samples(examiner, source)?;
        let (planned, mut done) = (samples.len() as u64, 0);
        bar.set_message(|| "evaluating".into());
        let evaluation = examiner.run(samples, &mut || {
            done += 1;
            bar.set_count(done, planned);
        })?;
        drop(bar);
        // An export is whole, or it leaves the old one alone.
        if examiner.stop.is_stopped() {
            let _ = self.print(&evaluation);
            return Err(Error::Interrupted(format!("interrupted after {done} positions")));
        }
        let mut csv = Vec::new();
        let Some(path) = &self.export else { return self.print(&evaluation) };
        evaluation.write_csv(&mut csv)?;
        if is_standard_output(path) {
            return Ok(io::stdout().write_all(&csv)?);
        }
        let (saved, printed) = (output::write(path, csv), self.print(&evaluation));
        saved.map_err(|error| Error::Failed(format!("{}: {error}", path.display()))).and(printed)
    }

    fn samples(&self, Examiner { variant, stop, .. }: &Examiner, source: Source) -> Result<Vec<Sample>> {
        let (count, seed) = (self.positions.unwrap_or(DEFAULT_POSITIONS), self.seed.unwrap_or(0));
        let drawn = match source {
            Source::Moves(text) if !text.is_empty() => return Ok(vec![Sample::parse(variant, &text)?]),
            Source::Moves(_) if self.logs.is_empty() => Sample::from_self_play(variant, count, seed, stop)?,
            Source::Moves(_) => Sample::from_logs(variant, &self.logs, count, seed)?,
            Source::Record { board, .. } => {
                let fen = board.format_position().map(|text| format!("fen {text}"));
                return Ok(vec![Sample::parse(
                    variant,
                    &fen.unwrap_or_else(|| board.move_names().join(" ")),
                )?]);
            }
            Source::Batch(mut batch) => {
                let mut samples = Vec::new();
                while let Some((number, text)) = interrupt::while_waiting(|| batch.next_line())? {
                    if samples.len() == MAX_SAMPLES {
                        return Err(Error::Input(format!(
                            "an evaluation has at most {MAX_SAMPLES} positions"
                        )));
                    }
                    let sample = Sample::parse(variant, &text);
                    samples.push(sample.map_err(|cause| Error::Input(format!("line {number}: {cause}")))?);
                }
                return Ok(samples);
            }
        };
        if drawn.len() < count && !stop.is_stopped() {
            warn(format_args!("note: distinct positions ran out after {}", drawn.len()));
        }
        Ok(drawn)
    }

    fn print(&self, evaluation: &Evaluation) -> Result<()> {
        let positions = evaluation.positions.len();
        let text = match (self.json, self.solve) {
            (true, true) => {
                format!("{}\n", json!({ "positions": positions, "agreements": evaluation.agreements() }))
            }
            (true, false) => format!("{}\n", json!({ "positions": positions })),
            (false, true) => evaluation.to_string(),
            (false, false) => format!("positions: {positions}\n"),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
