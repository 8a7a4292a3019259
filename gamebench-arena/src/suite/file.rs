//! Suite files: a table with a position and its right moves in each row.

use std::io::{Cursor, SeekFrom};
use std::path::Path;

use csv::{ReaderBuilder, StringRecord, Trim};
use gamebench_core::{AnyBoard, Notation, Position};

use super::{Case, Suite};
use crate::text::{check_lines, content_lines, read_text};
use crate::{ArenaError, LineError};

const MAX_FILE_MIB: u64 = 16;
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
        let is_named = |heading: &str, name: &str| {
            let letters = heading.bytes().filter(|byte| !b"_- ".contains(byte));
            letters.map(|byte| byte.to_ascii_lowercase()).eq(name.bytes())
        };
        let find =
            |names: &[&str]| row.iter().position(|heading| names.iter().any(|name| is_named(heading, name)));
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
        let moves = filled(Some(self.moves)).ok_or("no moves; for the empty board, write `start`")?;
        let position = Position::parse(start.clone(), moves).map_err(|error| error.to_string())?;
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
    /// If the file cannot be read, is larger than 16 MiB, has a wrong row, or holds no position.
    pub fn read(start: &AnyBoard, path: impl AsRef<Path>) -> Result<Self, ArenaError> {
        let path = path.as_ref();
        Self::parse(start, &read_text(path, MAX_FILE_MIB)?).map_err(|error| ArenaError::content(path, error))
    }

    /// Reads a table with the columns `moves` and `winning_moves` (or `best_moves`), and optionally
    /// `plies` and `name`. Without headings it has tabs, the moves first and the right moves last.
    ///
    /// # Errors
    ///
    /// Names the first wrong row, and refuses a text without positions.
    pub fn parse(start: &AnyBoard, text: &str) -> Result<Self, LineError> {
        check_lines(text)?;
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
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    // Building a reader takes longer than reading a row, so this one is rewound for each.
    let mut reader = builder.from_reader(Cursor::new(""));
    content_lines(text)
        .filter_map(move |(number, line)| {
            *reader.get_mut() = Cursor::new(line);
            reader.seek_raw(SeekFrom::Start(0), csv::Position::new()).ok()?;
            Some((number, reader.records().next()?.ok()?))
        })
        .filter(|(_, row)| row.iter().any(|cell| !cell.is_empty()))
}
