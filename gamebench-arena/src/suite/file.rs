//! Suite files: a table, or EPD.

use std::path::Path;

use gamebench_core::{AnyBoard, Notation, Position};

use super::table::Table;
use super::{Case, Suite};
use crate::epd::{Epd, has_solution};
use crate::text::{check_lines, content_lines, read_text};
use crate::{ArenaError, LineError};

const MAX_FILE_MIB: u64 = 16;
const MAX_CASES: usize = 250_000;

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

    /// Reads one of these:
    ///
    /// - A table with the columns `moves` (or `fen`) and `winning_moves` (or `best_moves`), and optionally
    ///   `plies` and `name`. Without headings it has tabs, the moves first and the right moves last.
    /// - EPD, with `bm` or `am`, and optionally `id` and `dm`.
    /// - Positions whose moves have scores, as in Othello's `.obf`: `TEXT; G8:+18; H1:+12;`.
    ///
    /// # Errors
    ///
    /// Names the first wrong row, and refuses a text with no position or more than 250,000.
    pub fn parse(start: &AnyBoard, text: &str) -> Result<Self, LineError> {
        check_lines(text)?;
        match Table::with_headings(text) {
            Some(table) => Self::collect(table.cases(start)),
            None if content_lines(text).any(|(_, line)| has_solution(line)) => {
                Self::collect(epd_cases(start, text))
            }
            None => Self::collect(Table::without_headings(text).cases(start)),
        }
    }

    fn collect(cases: impl Iterator<Item = Result<Case, LineError>>) -> Result<Self, LineError> {
        let cases: Vec<Case> = cases.take(MAX_CASES + 1).collect::<Result<_, _>>()?;
        match cases.get(MAX_CASES) {
            Some(case) => Err(LineError::new(case.line, "more than 250,000 positions, which is the limit")),
            None if cases.is_empty() => Err(LineError::new(1, "no row holds a position")),
            None => Ok(Self { cases }),
        }
    }
}

fn epd_cases(start: &AnyBoard, text: &str) -> impl Iterator<Item = Result<Case, LineError>> {
    let is_title = |&(_, line): &(usize, &str)| !has_solution(line) && Epd::parse(start, line).is_err();
    // `%` begins a comment too, and a spreadsheet saves an empty row as its separators.
    let is_filler = |line: &str| line.starts_with('%') || line.chars().all(|c| ",; \t".contains(c));
    let lines = content_lines(text).filter(move |(_, line)| !is_filler(line)).skip_while(is_title);
    lines.map(|(number, line)| epd_case(start, line, number).map_err(|cause| LineError::new(number, cause)))
}

fn epd_case(start: &AnyBoard, text: &str, line: usize) -> Result<Case, String> {
    let epd = Epd::parse(start, text).map_err(|cause| format!("not a position of this game: {cause}"))?;
    let best_scored = Vec::from_iter(epd.best_scored()).join(" ");
    let plies = |moves: &str| match moves.parse::<u16>() {
        Ok(moves @ 1..) => Ok(2 * u32::from(moves) - 1),
        _ => Err(format!("dm: `{moves:.60}` is no number of moves")),
    };
    let written = Written {
        name: epd.operands("id"),
        right_moves: epd.operands("bm").unwrap_or(&best_scored),
        wrong_moves: epd.operands("am").unwrap_or_default(),
        plies: epd.operands("dm").map(plies).transpose()?,
        position: epd.position,
    };
    written.read(start, line, "a line needs `bm MOVES;` or `am MOVES;`")
}

/// A case as a file has it.
pub(super) struct Written<'a> {
    pub name: Option<&'a str>,
    pub position: String,
    pub right_moves: &'a str,
    pub wrong_moves: &'a str,
    pub plies: Option<u32>,
}

impl Written<'_> {
    /// `layout` says where the right moves belong, in case there are none.
    pub fn read(self, start: &AnyBoard, line: usize, layout: &str) -> Result<Case, String> {
        let played = Position::parse(start.clone(), &self.position).map_err(|error| error.to_string())?;
        let moves = |list: &str, kind: &str| {
            let mut moves = Vec::new();
            for word in list.split([',', ';', ' ', '\t']).filter(|word| !word.is_empty()) {
                let read = |word| played.board().read_move(word);
                let mv = read(word).or_else(|_| read(word.trim_end_matches(['!', '?'])));
                let mv = mv.map_err(|cause| format!("{kind} {word:.60}: {cause}"))?;
                if !moves.contains(&mv) {
                    moves.push(mv);
                }
            }
            moves.shrink_to_fit();
            Ok::<_, String>(moves)
        };
        let right_moves = moves(self.right_moves, "right move")?;
        let wrong_moves = moves(self.wrong_moves, "move to avoid")?;
        if right_moves.is_empty() && wrong_moves.is_empty() {
            return Err(format!("no right move; {layout}"));
        }
        let name = self.name.map_or_else(|| format!("line {line}"), String::from);
        Ok(Case { name, line, position: self.position, right_moves, wrong_moves, plies: self.plies })
    }
}
