//! POSITION: a move list, a `fen`, a record or a batch.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use gamebench_core::host::Spec;
use gamebench_core::{AnyBoard, Game, Variant};
use gamebench_records::{Record, RecordError, RecordedGame};

use super::batch::Batch;
use crate::error::{Error, Result, warn};

#[derive(Debug, clap::Args)]
pub struct PositionArgs {
    /// The moves played so far, or "fen TEXT [moves MOVES]"; none for the start position
    #[arg(value_name = "POSITION")]
    moves: Vec<String>,
    /// Read the position from a file: SGF, .psq, pente.org text or a move list
    #[arg(long, value_name = "RECORD", conflicts_with_all = ["moves", "batch"])]
    file: Option<PathBuf>,
    /// Answer each line of a file of positions; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    batch: Option<PathBuf>,
}

/// Where a command's positions come from.
pub enum Source {
    Moves(String),
    Record { board: AnyBoard, earlier_moves: Vec<String> },
    Batch(Batch),
}

impl PositionArgs {
    /// The file that it reads, if any.
    pub fn path(&self) -> Option<&PathBuf> {
        self.file.as_ref().or(self.batch.as_ref())
    }

    /// The variant that `game` names, and the positions to answer in it.
    pub fn open(&self, games: &[Game], game: &str) -> Result<(Variant, Source)> {
        if let Some(path) = &self.file {
            let recorded = open_record(games, game, path)?;
            let (variant, history) = (recorded.variant.clone(), recorded.history());
            let mut earlier_moves = history.move_names();
            earlier_moves.truncate(earlier_moves.len() - history.position().moves().len());
            return Ok((variant, Source::Record { board: history.board().clone(), earlier_moves }));
        }
        let variant = super::variant(games, game)?;
        let source = match &self.batch {
            Some(path) => Source::Batch(Batch::open(path)?),
            None => Source::Moves(self.moves.join(" ")),
        };
        Ok((variant, source))
    }
}

/// The record at `path` (`-` is standard input), whose settings fill in what `game` leaves open.
pub fn open_record(games: &[Game], game: &str, path: &Path) -> Result<RecordedGame> {
    let spec: Spec = game.parse()?;
    let game = Game::find(games, &spec.name)?;
    let record = if path == Path::new("-") {
        Record::read(io::stdin())
    } else {
        File::open(path).map_err(RecordError::Io).and_then(Record::read)
    };
    let opened = record.and_then(|record| record.open(game, &spec.options));
    let opened = opened.map_err(|error| Error::in_file(path, error))?;
    opened.notes.iter().for_each(|note| warn(format_args!("note: {}: {note}", path.display())));
    Ok(opened)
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
