//! Suite files: a table with a position and its right moves in each row.

use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use gamebench_core::{AnyBoard, Notation, Position};

use super::{Case, Suite};
use crate::lines::numbered_lines;
use crate::{ArenaError, LineError};

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// Where the parts of a case stand in a row.
struct Columns {
    moves: usize,
    right_moves: usize,
    plies: Option<usize>,
    name: Option<usize>,
    count: usize,
}

impl Columns {
    fn from_headings(row: &StringRecord) -> Option<Self> {
        let plain = |heading: &str| heading.to_lowercase().replace(['_', '-', ' '], "");
        let find = |names: &[&str]| row.iter().position(|heading| names.contains(&&*plain(heading)));
        let right = ["winningmoves", "rightmoves", "bestmoves", "bestmove", "best", "solution", "bm"];
        Some(Self {
            moves: find(&["moves", "position"])?,
            right_moves: find(&right)?,
            plies: find(&["plies"]),
            name: find(&["name", "id"]),
            count: row.len(),
        })
    }

    fn without_headings(count: usize) -> Self {
        Self { moves: 0, right_moves: count.max(2) - 1, plies: (count == 3).then_some(1), name: None, count }
    }

    fn case(&self, start: &AnyBoard, row: &StringRecord, line: usize) -> Result<Case, String> {
        if row.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err(
                "more cells than columns; put a list that holds the separator in double quotes".into()
            );
        }
        let cell = |column: usize| row.get(column).unwrap_or_default();
        let filled = |column: Option<usize>| column.map(cell).filter(|text| !text.is_empty());
        let position = Position::parse(start.clone(), cell(self.moves)).map_err(|error| error.to_string())?;
        let words = cell(self.right_moves).split([',', ';', ' ']).filter(|word| !word.is_empty());
        let read = |word| {
            position.board().read_move(word).map_err(|cause| format!("right move {word:.60}: {cause}"))
        };
        let right_moves: Vec<_> = words.map(read).collect::<Result<_, _>>()?;
        if right_moves.is_empty() {
            return Err("no right move; a row holds the moves and the right moves, separated by a tab".into());
        }
        // Data frames write a column of whole numbers with gaps as `5.0`.
        let plies = |text: &str| {
            text.trim_end_matches(".0").parse().map_err(|_| format!("plies: `{text:.60}` is no whole number"))
        };
        Ok(Case {
            name: filled(self.name).map_or_else(|| format!("line {line}"), String::from),
            line,
            moves: position.moves().to_vec(),
            right_moves,
            plies: filled(self.plies).map(plies).transpose()?,
        })
    }
}

impl Suite {
    /// Reads the suite in the file at `path`, as [`parse`](Self::parse) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, has a wrong row, or holds no position.
    pub fn read(start: &AnyBoard, path: impl AsRef<Path>) -> Result<Self, ArenaError> {
        let path = path.as_ref();
        let text = std::fs::read_to_string(path).map_err(ArenaError::io(path))?;
        Self::parse(start, &text).map_err(|error| ArenaError::content(path, error))
    }

    /// Reads a table with the columns `moves` and `winning_moves` (or `best_moves`), and optionally
    /// `plies` and `name`. Without headings it has tabs, the moves first and the right moves last.
    ///
    /// # Errors
    ///
    /// Names the first wrong row, and refuses a text without positions.
    pub fn parse(start: &AnyBoard, text: &str) -> Result<Self, LineError> {
        let with_headings = SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator);
            let columns = rows.find_map(|(_, row)| Columns::from_headings(&row))?;
            Some((Some(columns), rows))
        });
        let hint =
            with_headings.as_ref().map_or(" (no row has the headings moves and winning_moves)", |_| "");
        let (mut columns, rows) = with_headings.unwrap_or_else(|| (None, rows(text, b'\t')));
        let mut cases = Vec::new();
        for (line, row) in rows.filter(|(_, row)| Columns::from_headings(row).is_none()) {
            let columns = columns.get_or_insert_with(|| Columns::without_headings(row.len()));
            cases.push(columns.case(start, &row, line).map_err(|cause| LineError::new(line, cause + hint))?);
        }
        if cases.is_empty() { Err(LineError::new(1, "no row holds a position")) } else { Ok(Self { cases }) }
    }
}

/// The rows that hold something, with their lines.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    // Line by line, because the reader's own count goes wrong after blank lines and CRLF.
    let lines = numbered_lines(text).filter(|(_, line)| !line.trim_start().starts_with('#'));
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).trim(Trim::All);
    lines
        .filter_map(move |(number, line)| {
            Some((number, builder.from_reader(line.as_bytes()).records().next()?.ok()?))
        })
        .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
}
