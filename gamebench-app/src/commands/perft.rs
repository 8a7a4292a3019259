//! `perft`

use std::time::Instant;

use gamebench_core::Game;
use serde_json::json;

use crate::answers::{Form, Manner, answer_each};
use crate::arguments::position::PositionArgs;
use crate::error::Result;
use crate::interrupt;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The game and its options, such as connect4:width=8,height=7
    game: String,
    /// The length of the sequences, in plies
    depth: u32,
    #[command(flatten)]
    position: PositionArgs,
    /// Print each answer as one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, games: &[Game]) -> Result<()> {
        let (variant, source) = self.position.open(games, &self.game)?;
        answer_each(&variant, source, Manner { json: self.json, ..Manner::default() }, |question| {
            question.spinner.set_message(|| "counting".into());
            let started = Instant::now();
            let count = interrupt::while_waiting(|| question.board.perft(self.depth))?;
            Ok(match question.form {
                Form::Json => {
                    json!({ "depth": self.depth, "count": count, "seconds": started.elapsed().as_secs_f64() })
                        .to_string()
                }
                Form::Full | Form::Line => count.to_string(),
            })
        })
    }
}
