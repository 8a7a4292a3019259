//! `analyse`

use gamebench_core::{
    Analysis, AnyBoard, AnyEngine, AnyMove, Board, Choice, Game, Limits, Line, Outcome, Position, Request,
    Statistics, WIN,
};
use serde_json::{Value, json};

use super::show::names;
use crate::answers::{Form, Manner, Question, answer_each};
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
        answer_each(&variant, source, Manner { json: self.json, ..Manner::default() }, |question| {
            if let Some(outcome) = question.board.outcome() {
                return Ok(finished_answer(question, outcome));
            }
            let analysis = self.analyse(&mut engine, question, limits)?;
            Ok(match question.form {
                Form::Json => as_json(&analysis).to_string(),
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
        // Each line of a batch gets the answer that it would get alone.
        if question.line.is_some() {
            engine.new_game(0);
        }
        let mut show = |analysis: &Analysis<AnyMove>| question.spinner.set_message(|| summary(analysis));
        let request = Request::new(limits).lines(self.lines as usize).stop(interrupt::stop_handle());
        let position: Position<AnyBoard> = question.board.to_position();
        Ok(engine.think(&position, request.progress(&mut show))?)
    }
}

fn finished_answer(question: &Question<'_>, outcome: Outcome) -> String {
    let (value, text) = match outcome {
        Outcome::Win(winner) => {
            (WIN * winner.sign() * question.board.next_player().sign(), format!("{winner} has won"))
        }
        Outcome::Draw => (0, "it is a draw".into()),
    };
    if question.form != Form::Json {
        return format!("no move: the game is over, and {text}");
    }
    let mut answer = as_json(&Analysis::bare(Choice::Resign));
    answer["value"] = value.into();
    answer["resigns"] = false.into();
    answer["result"] = outcome.name().into();
    answer.to_string()
}

fn as_json(analysis: &Analysis<AnyMove>) -> Value {
    let best = analysis.best_move();
    let line = analysis.lines.first().map_or(best.as_slice(), |line| &line.moves);
    let lines = analysis
        .lines
        .iter()
        .map(|line| json!({ "value": line.value, "win_in": line.win_in, "line": names(&line.moves) }));
    json!({
        "best_move": best.as_ref().map(AnyMove::as_str),
        "value": analysis.value(),
        "win_in": analysis.win_in(),
        "depth": analysis.statistics.depth,
        "nodes": analysis.statistics.nodes,
        "seconds": analysis.statistics.elapsed.as_secs_f64(),
        "line": names(line),
        "lines": lines.collect::<Vec<_>>(),
        "resigns": analysis.choice == Choice::Resign,
    })
}

fn verdict(line: &Line<AnyMove>) -> String {
    match line.win_in {
        Some(1) => "wins at once".into(),
        Some(plies) if plies > 0 => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
        None => format!("value {:+}", line.value),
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

/// The nodes and the time of a search.
pub fn cost_text(statistics: &Statistics) -> String {
    format!("{} nodes in {:.3} s", indicatif::HumanCount(statistics.nodes), statistics.elapsed.as_secs_f64())
}
