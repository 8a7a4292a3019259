//! POSITION: a move list, a record or a batch.

use std::path::{Path, PathBuf};

use gamebench_core::{AnyBoard, Game, Variant};

use super::batch::Batch;
use crate::error::{Error, Result};

#[derive(Debug, clap::Args)]
pub struct PositionArgs {
    /// The moves played so far; none for the empty board
    #[arg(value_name = "POSITION")]
    moves: Vec<String>,
    /// Read the position from a record
    #[arg(long, value_name = "RECORD", conflicts_with_all = ["moves", "batch"])]
    file: Option<PathBuf>,
    /// Answer each line of a file of move lists; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    batch: Option<PathBuf>,
}

/// Where a command's positions come from.
pub enum Source {
    Moves(String),
    Record(AnyBoard),
    Batch(Batch),
}

impl PositionArgs {
    /// The variant that `game` names, and the positions to answer in it.
    pub fn open(&self, games: &[Game], game: &str) -> Result<(Variant, Source)> {
        if let Some(path) = &self.file {
            return open_record(games, game, path);
        }
        let variant = super::variant(games, game)?;
        let source = match &self.batch {
            Some(path) => Source::Batch(Batch::open(path)?),
            None => Source::Moves(self.moves.join(" ")),
        };
        Ok((variant, source))
    }
}

fn open_record(games: &[Game], game: &str, path: &Path) -> Result<(Variant, Source)> {
    let variant = super::variant(games, game)?;
    let text = std::fs::read_to_string(path).map_err(|error| Error::in_file(path, error))?;
    let mut board = variant.start().clone();
    board.play_list(&text).map_err(|error| Error::in_file(path, error))?;
    Ok((variant, Source::Record(board)))
}

/// Splits `moves score`.
pub fn split_expected_score(line: &str) -> Result<(&str, Option<i32>)> {
    let is_separator = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"');
    line.trim_matches(is_separator)
        .rsplit_once(is_separator)
        .and_then(|(moves, score)| {
            Some((moves.trim_end_matches(is_separator), Some(score.replace('−', "-").parse().ok()?)))
        })
        .ok_or_else(|| Error::input("expected the moves (or `start`) and then a whole-number score"))
}
