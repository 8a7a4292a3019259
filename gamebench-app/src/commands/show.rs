//! `show`

use gamebench_core::{AnyBoard, Appearance, Board, Game, Look, Mark, Notation, Outcome};
use gamebench_session::text::{names, sorted_moves};
use serde::Serialize;
use serde_json::{Map, Value, json};

use crate::answers::{Form, Manner, Question, answer_each, json_line};
use crate::arguments::position::PositionArgs;
use crate::board_text::{board_text, status_text};
use crate::error::{Error, Result};

/// More valid moves than this are counted rather than listed, where a grid shows them anyway.
const MAX_LISTED_MOVES: usize = 40;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, such as connect4:width=8,height=7
    game: String,
    #[command(flatten)]
    position: PositionArgs,
    /// Report what a move at this point would do for either side
    #[arg(long, value_name = "POINT")]
    at: Option<String>,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (variant, source) = self.position.open(games, &self.game)?;
        let first_look = variant.start().look();
        answer_each(&variant, source, Manner { json: self.json, ..Manner::default() }, |question| {
            // Whose turn it is takes only the players' names, which are not worth drawing each board for.
            if question.form == Form::Line && !question.board.is_end_position() {
                self.answer(question, &first_look)
            } else {
                self.answer(question, &question.board.look())
            }
        })
    }

    fn answer(&self, question: &Question<'_>, look: &Look) -> Result<String> {
        let board = question.board;
        let report = self.at.as_deref().map(|point| move_report(board, point)).transpose()?;
        let status = || status_text(look, board.next_player(), board.outcome());
        Ok(match question.form {
            Form::Json => as_json(question, look, report)?,
            Form::Line => {
                [status()].into_iter().chain(report.into_iter().flatten()).collect::<Vec<_>>().join("; ")
            }
            Form::Full => {
                let moves = sorted_moves(board);
                let choices = match moves.len() {
                    0 => None,
                    count if count > MAX_LISTED_MOVES && look.grid.is_some() => {
                        Some(format!("{count} valid moves"))
                    }
                    _ => Some(format!("valid moves: {}", names(&moves).join(" "))),
                };
                let forbidden = forbidden_points(look).map(|(point, why)| format!("{point} (!): {why}"));
                let lines = [status()]
                    .into_iter()
                    .chain(board.format_position().map(|text| format!("fen {text}")))
                    .chain(choices)
                    .chain(forbidden)
                    .chain(report.into_iter().flatten());
                board_text(look) + &lines.collect::<Vec<_>>().join("\n")
            }
        })
    }
}

fn move_report(board: &AnyBoard, point: &str) -> Result<Vec<String>> {
    let refused = |cause: &dyn std::fmt::Display| Error::input(format!("--at {point}: {cause}"));
    board.parse_move(point).map_err(|error| refused(&error))?;
    board.move_report(point).ok_or_else(|| refused(&"this game has no report for that move"))
}

fn forbidden_points(look: &Look) -> impl Iterator<Item = (&str, &str)> {
    look.grid.iter().flat_map(|grid| grid.rows.iter().flatten()).filter_map(|cell| {
        let why = cell
            .marks
            .iter()
            .find_map(|mark| if let Mark::Forbidden(why) = mark { Some(why) } else { None })?;
        Some((cell.action.as_deref()?, why.as_str()))
    })
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    next: &'a str,
    result: Option<&'a str>,
    moves: Vec<&'a String>,
    fen: Option<String>,
    valid_moves: Vec<&'a str>,
    details: Map<String, Value>,
}

fn as_json(question: &Question<'_>, look: &Look, report: Option<Vec<String>>) -> Result<String> {
    let board = question.board;
    let by_player = |[first, second]: [i32; 2]| json!({ "first": first, "second": second });
    let mut details: Map<_, _> =
        look.counters.iter().map(|counter| (counter.name.into(), by_player(counter.values))).collect();
    let forbidden: Map<_, _> =
        forbidden_points(look).map(|(point, why)| (point.into(), why.into())).collect();
    details.extend((!forbidden.is_empty()).then(|| ("forbidden".into(), forbidden.into())));
    details.extend(look.notice.as_deref().map(|notice| ("notice".into(), notice.into())));
    details.extend(look.ending.as_deref().map(|ending| ("ending".into(), ending.into())));
    details.extend(report.map(|report| ("report".into(), report.into())));
    json_line(&JsonAnswer {
        next: board.next_player().name(),
        result: board.outcome().map(Outcome::name),
        moves: question.earlier_moves.iter().chain(&board.move_names()).collect(),
        fen: board.format_position(),
        valid_moves: names(&sorted_moves(board)),
        details,
    })
}
