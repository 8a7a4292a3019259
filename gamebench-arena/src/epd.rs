//! EPD: a position as text, and then operations such as `bm Qg6; id "WAC.001";`.
//!
//! Othello's `.obf` files have the same form, with a score for each move: `G8:+18; H1:+12;`.

use gamebench_core::rules::{PositionError, split_fen};
use gamebench_core::{AnyBoard, Notation};

/// The operations that a suite reads. None of them is a field of any position.
const SUITE_OPCODES: [&str; 4] = ["bm", "am", "dm", "id"];

/// The most words that a position is taken to have.
const MAX_FIELDS: usize = 12;

/// One line of EPD.
pub(crate) struct Epd<'a> {
    /// The position, as `fen TEXT`.
    pub position: String,
    /// Each operation's code, and its operands.
    operations: Vec<(&'a str, &'a str)>,
}

impl<'a> Epd<'a> {
    pub fn parse(start: &AnyBoard, line: &'a str) -> Result<Self, PositionError> {
        let line = line.trim();
        let line =
            if split_fen(line).0.is_some() && !line.starts_with('"') { first_word(line).1 } else { line };
        let mut parts = operations(line);
        let first = parts.next().unwrap_or_default();
        // Nothing marks the end of a position, so it is as many words as the game accepts.
        let words = first.split_whitespace().take_while(|word| !is_suite_opcode(word)).take(MAX_FIELDS);
        let mut ends =
            Vec::from_iter(words.map(|word| word.as_ptr().addr() + word.len() - first.as_ptr().addr()));
        let mut refusal = None;
        let end = loop {
            let end = ends.pop().unwrap_or(0);
            match start.parse_position(&first[..end]) {
                Ok(_) => break end,
                Err(cause) if ends.is_empty() => return Err(refusal.unwrap_or(cause)),
                Err(cause) => refusal = refusal.or(Some(cause)),
            }
        };
        let operations: Vec<_> = [&first[end..]].into_iter().chain(parts).map(first_word).collect();
        // A field that the game refused must not pass for an operation.
        if let Some(cause) = refusal.filter(|_| !is_opcode(operations[0].0) || operations[0].1.is_empty()) {
            return Err(cause);
        }
        let mut epd = Self { position: format!("fen {}", &first[..end]), operations };
        if let Some(clock) = epd.operands("hmvc") {
            let counted = format!("{} {clock} {}", &first[..end], epd.operands("fmvn").unwrap_or("1"));
            if start.parse_position(&counted).is_ok() {
                epd.position = format!("fen {counted}");
            }
        }
        Ok(epd)
    }

    /// What follows `opcode`, without its quotes.
    pub fn operands(&self, opcode: &str) -> Option<&'a str> {
        let found = self.operations.iter().find(|(code, _)| code.eq_ignore_ascii_case(opcode));
        found.map(|(_, operands)| operands.trim_matches('"'))
    }

    /// The moves that share the highest score, if moves have scores.
    pub fn best_scored(&self) -> impl Iterator<Item = &'a str> {
        let scored = || self.operations.iter().filter_map(|&(code, _)| scored_move(code));
        let best = scored().map(|(_, score)| score).max();
        scored().filter(move |&(_, score)| Some(score) == best).map(|(mv, _)| mv)
    }
}

/// Whether `line` tells its right moves as EPD does.
pub(crate) fn has_solution(line: &str) -> bool {
    let is_move_opcode = |word: &str| ["bm", "am"].iter().any(|code| word.eq_ignore_ascii_case(code));
    let names_moves = |part: &str| part.split_whitespace().rev().skip(1).any(is_move_opcode);
    operations(line).any(names_moves) || operations(line).skip(1).any(|part| scored_move(part).is_some())
}

/// The parts between the semicolons that are outside quotes.
fn operations(line: &str) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    let parts = line.split(move |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    });
    parts.map(str::trim)
}

fn first_word(text: &str) -> (&str, &str) {
    text.trim().split_once(char::is_whitespace).map_or((text.trim(), ""), |(word, rest)| (word, rest.trim()))
}

fn is_suite_opcode(word: &str) -> bool {
    SUITE_OPCODES.iter().any(|code| word.eq_ignore_ascii_case(code))
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn scored_move(text: &str) -> Option<(&str, i32)> {
    let (mv, score) = text.split_once(':')?;
    Some((mv, score.parse().ok()?))
}
