//! A suite as a table, with a position and its right moves in each row.

use std::io::{Cursor, SeekFrom};

use csv::{ReaderBuilder, StringRecord, Trim};
use gamebench_core::AnyBoard;
use gamebench_core::rules::split_fen;

use super::Case;
use super::file::Written;
use crate::LineError;
use crate::text::unfenced_lines;

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// Where the parts of a case stand in a row.
struct Columns {
    moves: usize,
    right_moves: usize,
    plies: Option<usize>,
    name: Option<usize>,
    /// Whether the positions are given as text, without the word `fen`.
    is_fen: bool,
    count: usize,
}

impl Columns {
    fn from_headings(row: &StringRecord) -> Option<Self> {
        if row.get(0).is_some_and(|cell| cell.starts_with('#') && cell != "#") {
            return None;
        }
        let is_named = |heading: &str, name: &str| {
            let letters = heading.bytes().filter(|byte| !b"_- ".contains(byte));
            letters.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
        };
        let find =
            |names: &[&str]| row.iter().position(|heading| names.iter().any(|name| is_named(heading, name)));
        let right = ["winningmoves", "rightmoves", "bestmoves", "bestmove", "best", "solution", "bm"];
        Some(Self {
            moves: find(&["moves", "position"]).or(find(&["fen"]))?,
            right_moves: find(&right)?,
            plies: find(&["plies"]),
            name: find(&["name", "id", "#"]),
            is_fen: find(&["moves", "position"]).is_none(),
            count: row.len(),
        })
    }

    fn without_headings(count: usize) -> Self {
        Self {
            moves: 0,
            right_moves: count.max(2) - 1,
            plies: (count == 3).then_some(1),
            name: None,
            is_fen: false,
            count,
        }
    }

    /// Whether `row` is a comment, rather than a case with a name such as `#1`.
    fn is_comment(&self, row: &StringRecord) -> bool {
        let Some(rest) = row.get(0).and_then(|cell| cell.strip_prefix('#')) else { return false };
        let is_name = !rest.starts_with(' ') || rest.trim_start().starts_with(|c: char| c.is_ascii_digit());
        let is_filled = |column: usize| row.get(column).is_some_and(|cell| !cell.is_empty());
        !(is_name
            && self.moves > 0
            && self.right_moves > 0
            && (is_filled(self.moves) || is_filled(self.right_moves)))
    }

    fn case(&self, start: &AnyBoard, row: &StringRecord, line: usize) -> Result<Case, String> {
        if row.iter().skip(self.count).any(|cell| !cell.is_empty()) {
            return Err(
                "more cells than columns; put a list that holds the separator in double quotes".into()
            );
        }
        let cell = |column: usize| row.get(column).unwrap_or_default();
        let filled = |column: Option<usize>| column.map(cell).filter(|text| !text.is_empty());
        let moves = filled(Some(self.moves)).ok_or("no moves; for the empty board, write `start`")?;
        // An export puts `'` before what a spreadsheet would take for a formula.
        let moves = moves.strip_prefix('\'').unwrap_or(moves);
        let keyword = if self.is_fen && split_fen(moves).0.is_none() { "fen " } else { "" };
        // Data frames write a column of whole numbers with gaps as `5.0`.
        let plies = |text: &str| {
            text.trim_end_matches(".0").parse().map_err(|_| format!("plies: `{text:.60}` is no whole number"))
        };
        let written = Written {
            name: filled(self.name),
            position: format!("{keyword}{moves}"),
            right_moves: cell(self.right_moves),
            wrong_moves: "",
            plies: filled(self.plies).map(plies).transpose()?,
        };
        written.read(start, line, "a row holds the moves and the right moves, separated by a tab")
    }
}

/// The rows of a table, from below its headings if it has any.
pub(super) struct Table<'a> {
    columns: Option<Columns>,
    rows: Box<dyn Iterator<Item = (usize, StringRecord)> + 'a>,
}

impl<'a> Table<'a> {
    pub fn with_headings(text: &'a str) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let mut rows = rows(text, separator);
            let columns = rows.find_map(|(_, row)| Columns::from_headings(&row))?;
            Some(Self { columns: Some(columns), rows: Box::new(rows) })
        })
    }

    pub fn without_headings(text: &'a str) -> Self {
        let rows = rows(text, b'\t').filter(|(_, row)| !row[0].starts_with('#'));
        Self { columns: None, rows: Box::new(rows) }
    }

    pub fn cases(self, start: &AnyBoard) -> impl Iterator<Item = Result<Case, LineError>> {
        let Self { mut columns, rows } = self;
        let hint = if columns.is_some() { "" } else { " (no row has the headings moves and winning_moves)" };
        rows.filter(|(_, row)| Columns::from_headings(row).is_none()).filter_map(move |(line, row)| {
            let columns = columns.get_or_insert_with(|| Columns::without_headings(row.len()));
            let case = || columns.case(start, &row, line).map_err(|cause| LineError::new(line, cause + hint));
            (!columns.is_comment(&row)).then(case)
        })
    }
}

/// The rows that hold something, with their lines.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    // Line by line, because the reader's own count goes wrong after blank lines and CRLF.
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Building a reader takes longer than reading a row, so this one is rewound for each.
    let mut reader = builder.from_reader(Cursor::new(""));
    unfenced_lines(text)
        .filter_map(move |(number, line)| {
            *reader.get_mut() = Cursor::new(line);
            reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
            Some((number, reader.records().next()?.ok()?))
        })
        .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
}
