//! `analyse`

use gamebench_core::engines::Line;
use gamebench_core::host::{AnyEngine, AnyMove};
use gamebench_core::rules::WIN;
use gamebench_core::{Analysis, AnyBoard, Board, Choice, Game, Limits, Outcome, Position, Request, Value};
use gamebench_session::text::{cost_text, names};
use serde::Serialize;

use crate::answers::{Form, Manner, Question, answer_each, json_line};
use crate::arguments::engine::EngineArgs;
use crate::arguments::position::PositionArgs;
use crate::error::Result;
use crate::interrupt;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, such as connect4:width=8,height=7
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    engine: EngineArgs,
    /// The number of best moves to report, each with its line
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    lines: u32,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (variant, source) = self.position.open(games, &self.game)?;
        let choice = self.engine.choice(&variant, games)?;
        let limits = choice.limits.or_usual_time();
        let mut engine = choice.build(&variant)?;
        let seed = choice.spec.options.number("seed", 0..=u64::MAX)?.unwrap_or(0);
        answer_each(&variant, source, Manner { json: self.json, ..Manner::default() }, |question| {
            if let Some(outcome) = question.board.outcome() {
                return finished_answer(question, outcome);
            }
            // Each line of a batch gets the answer that it would get alone.
            if question.line.is_some() {
                engine.new_game(seed);
            }
            let analysis = self.analyse(&mut engine, question, limits)?;
            Ok(match question.form {
                Form::Json => json_line(&JsonAnswer::new(&analysis))?,
                Form::Line => summary(&analysis),
                Form::Full => as_text(&analysis),
            })
        })
    }

    fn analyse(
        &self,
        engine: &mut AnyEngine,
        question: &Question<'_>,
        limits: Limits,
    ) -> Result<Analysis<AnyMove>> {
        let mut show = |analysis: &Analysis<AnyMove>| question.spinner.set_message(|| summary(analysis));
        let request = Request::new(limits).lines(self.lines as usize).stop(interrupt::stop_handle());
        let position: Position<AnyBoard> = question.board.to_position();
        Ok(engine.think(&position, request.progress(&mut show))?)
    }
}

fn finished_answer(question: &Question<'_>, outcome: Outcome) -> Result<String> {
    let (value, text) = match outcome {
        Outcome::Win(winner) => {
            (WIN * winner.sign() * question.board.next_player().sign(), format!("{winner} has won"))
        }
        Outcome::Draw => (0, "it is a draw".into()),
    };
    if question.form != Form::Json {
        return Ok(format!("no move: the game is over, and {text}"));
    }
    json_line(&JsonAnswer {
        value: Some(value),
        expected: Some(f64::from(value.signum() + 1) / 2.0),
        result: Some(outcome.name()),
        ..JsonAnswer::default()
    })
}

#[derive(Default, Serialize)]
struct JsonAnswer<'a> {
    best_move: Option<&'a str>,
    value: Option<Value>,
    expected: Option<f64>,
    win_in: Option<i32>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    line: Vec<&'a str>,
    lines: Vec<JsonLine<'a>>,
    resigns: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a str>,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    value: Value,
    expected: f64,
    win_in: Option<i32>,
    line: Vec<&'a str>,
}

impl<'a> JsonAnswer<'a> {
    fn new(analysis: &'a Analysis<AnyMove>) -> Self {
        let best_move = match &analysis.choice {
            Choice::Play(mv) => Some(mv.as_str()),
            Choice::Resign => None,
        };
        let lines = analysis.lines.iter();
        Self {
            best_move,
            value: analysis.value(),
            expected: analysis.expected(),
            win_in: analysis.win_in(),
            depth: analysis.statistics.depth,
            nodes: analysis.statistics.nodes,
            seconds: analysis.statistics.elapsed.as_secs_f64(),
            line: analysis.lines.first().map_or_else(|| Vec::from_iter(best_move), |line| names(&line.moves)),
            lines: lines
                .map(|line| JsonLine {
                    value: line.value,
                    expected: line.expected,
                    win_in: line.win_in,
                    line: names(&line.moves),
                })
                .collect(),
            resigns: best_move.is_none(),
            result: None,
        }
    }
}

fn verdict(line: &Line<AnyMove>) -> String {
    match line.win_in {
        Some(1) => "wins at once".into(),
        Some(plies) if plies > 0 => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
        None => format!("value {:+}, expected {:.0}%", line.value, 100.0 * line.expected),
    }
}

fn choice_text(analysis: &Analysis<AnyMove>) -> String {
    match analysis.choice {
        Choice::Play(mv) => mv.to_string(),
        Choice::Resign => "resign".into(),
    }
}

fn summary(analysis: &Analysis<AnyMove>) -> String {
    match analysis.lines.first() {
        Some(line) => {
            format!("{} {}, depth {}", choice_text(analysis), verdict(line), analysis.statistics.depth)
        }
        None => choice_text(analysis),
    }
}

fn as_text(analysis: &Analysis<AnyMove>) -> String {
    let mut text = format!("best move: {}\n", choice_text(analysis));
    for line in &analysis.lines {
        text += &format!("{}: {}\n", verdict(line), names(&line.moves).join(" "));
    }
    text + &format!("depth {}, {}", analysis.statistics.depth, cost_text(&analysis.statistics))
}
