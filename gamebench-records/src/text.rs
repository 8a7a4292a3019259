//! Move lists, bare or under a title or `[Key "value"]` headers.

use std::fmt::Write;

use gamebench_core::host::{Point, Spec};
use gamebench_core::rules::{MoveListError, split_joined_moves, split_moves};
use gamebench_core::{MoveError, Notation, Outcome, Player, Position};

use crate::error::excerpt;
use crate::record::StoneFamily;
use crate::{Format, MAX_MOVES, Record, RecordError, RecordedGame, Step};

const VERSION: &str = "1";
/// Checked before a list is cut up, which takes 16 bytes for each move.
const MAX_LIST_BYTES: usize = 1 << 20;
const MOVES_PER_LINE: usize = 16;
const PENTE_COLUMNS: &str = "ABCDEFGHJKLMNOPQRST";

/// The file with everything but its moves blanked, so that lines keep their numbers.
#[derive(Clone, Debug)]
pub(crate) struct List {
    text: String,
    /// We wrote it, so even a move that looks like a number or a result is a move.
    is_verbatim: bool,
}

pub(crate) fn read(text: &str) -> Result<Record, RecordError> {
    let mut record = Record::new(Format::Text, None);
    let mut headers: Vec<(usize, String, String)> = Vec::new();
    let mut body = String::new();
    let mut has_moves = false;
    let mut above_headers = None;
    for (number, line) in (1..).zip(text.lines()) {
        match header(line) {
            Some(_) if has_moves && !headers.is_empty() => {
                record.notes.push("the file holds several games, and this is the first".into());
                break;
            }
            Some((key, value)) => {
                if std::mem::take(&mut has_moves) {
                    above_headers = Some((number, body.clone()));
                    body.retain(|c| c == '\n');
                }
                headers.push((number, key, value));
            }
            None if line.trim_start().starts_with("# ") || line.starts_with("```") => {}
            None => {
                has_moves |= words(line).next().is_some();
                body.push_str(line);
            }
        }
        body.push('\n');
    }
    match above_headers {
        Some((line, _)) if has_moves => {
            record.notes.push(format!("the text before line {line} is read as a title"))
        }
        Some((_, moves)) => body = moves,
        None => {}
    }
    if headers.is_empty() && !has_moves {
        return Err(RecordError::invalid(1, "the file holds no moves; for the empty board, write `start`"));
    }
    let find = |key: &str| headers.iter().find(|(_, name, _)| name == key);
    let value = |key: &str| find(key).map(|(_, _, value)| value.clone());
    record.players = [value("player 1 name"), value("player 2 name")];
    record.result = value("result").filter(|result| result != "*");
    if let Some((line, _, version)) = find("gamebench").filter(|(_, _, version)| version != VERSION) {
        let cause = format!("format version {} is unknown; this program reads {VERSION}", excerpt(version));
        return Err(RecordError::invalid(*line, cause));
    }
    let is_verbatim = find("gamebench").is_some();
    let list = List { text: if is_verbatim { body } else { without_comments(&body)? }, is_verbatim };
    let names_pente = |key| value(key).is_some_and(|name| name.to_lowercase().contains("pente"));
    let game = value("game").unwrap_or_default();
    if !is_verbatim && !game.contains(':') && (names_pente("game") || names_pente("site")) {
        return read_pente_org(record, &game, &list);
    }
    if let Some((line, _, game)) = find("game") {
        let spec: Spec = game.parse().map_err(|cause| RecordError::invalid(*line, cause))?;
        (record.game, record.options) = (Some(spec.name), spec.options);
    }
    record.list = Some(list);
    Ok(record)
}

pub(crate) fn write(game: &RecordedGame) -> String {
    let outcome = game.history.board().outcome().map(|outcome| match outcome {
        Outcome::Win(Player::First) => "1-0",
        Outcome::Win(Player::Second) => "0-1",
        Outcome::Draw => "1/2-1/2",
    });
    let spec = game.variant.spec().to_string();
    let headers = [
        ("Gamebench", Some(VERSION)),
        ("Game", Some(&spec)),
        ("Player 1 Name", game.players[0].as_deref()),
        ("Player 2 Name", game.players[1].as_deref()),
        ("Result", game.result.as_deref().or(outcome)),
    ];
    let mut text = String::new();
    for (key, value) in headers {
        if let Some(value) = value {
            let _ = writeln!(text, "[{key} \"{}\"]", value.replace(char::is_control, " "));
        }
    }
    text.push('\n');
    for line in game.history.move_names().chunks(MOVES_PER_LINE) {
        let _ = writeln!(text, "{}", line.join(" "));
    }
    text
}

/// Whether byte `index` is in a header, whose value may look like anything.
pub(crate) fn is_in_header(text: &str, index: usize) -> bool {
    let line_start = text[..index].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    text[line_start..].split(['\n', '\r']).next().and_then(header).is_some()
}

/// The key in lower case, and the value: all that stands between the outer quotes.
fn header(line: &str) -> Option<(String, String)> {
    let is_quote = |c| matches!(c, '"' | '“' | '”');
    let inner = line.trim_matches(is_separator).strip_prefix('[')?.strip_suffix(']')?;
    let (key, value) = inner.trim_end().strip_suffix(is_quote)?.split_once(is_quote)?;
    Some((words(key).collect::<Vec<_>>().join(" ").to_lowercase(), value.trim().into()))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Blanks PGN's `{comments}`.
fn without_comments(text: &str) -> Result<String, RecordError> {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, opened)) = rest.split_once('{') {
        kept.push_str(before);
        let (comment, after) = opened
            .split_once('}')
            .ok_or_else(|| RecordError::invalid(kept.split('\n').count(), "a `{` comment is not closed"))?;
        kept.push(' ');
        kept.extend(comment.matches('\n'));
        rest = after;
    }
    Ok(kept + rest)
}

/// The site's points do not depend on the rules, so they are read here and not by the game.
fn read_pente_org(mut record: Record, game: &str, list: &List) -> Result<Record, RecordError> {
    let name = game.to_lowercase();
    let (rules, size) =
        match name.trim_start_matches("speed").trim_start_matches("tb").trim_matches([' ', '-']) {
            // The last two differ from Pente only in how the first moves are chosen.
            "" | "pente" | "d-pente" | "g-pente" => ("pente", 19),
            "gomoku" => ("standard", 19),
            "renju" => ("renju", 15),
            other => (other, 19),
        };
    record.family = Some(StoneFamily::Gomoku);
    record.options.set("rules", excerpt(rules));
    record.set_dimensions(size, size);
    for (index, (line, word)) in
        list.moves(0, |_| false, |text| split_moves(text, false))?.into_iter().enumerate()
    {
        let point = pente_point(word, size).ok_or_else(|| {
            let cause = format!("a move is a letter other than I and a number from 1 to {size}, such as K10");
            RecordError::Move {
                line,
                error: MoveListError::new(index + 1, word, MoveError::Unreadable(cause)),
            }
        })?;
        record.push(Step::Move(Player::BOTH[index % 2], Some(point)), line, word)?;
    }
    Ok(record)
}

fn pente_point(word: &str, size: u8) -> Option<Point> {
    let (letter, number) = word.split_at_checked(1)?;
    let x = PENTE_COLUMNS.find(&letter.to_ascii_uppercase())? as u8;
    let row = number.parse().ok().filter(|row| (1..=size).contains(row))?;
    Some(Point { x, y: size - row })
}

impl List {
    pub fn play<B: Notation>(
        &self,
        position: &mut Position<B>,
        notes: &mut Vec<String>,
    ) -> Result<(), RecordError> {
        let board = position.board();
        let start = if self.is_verbatim { 0 } else { self.skip_title(board, notes) };
        let moves = self.moves(
            start,
            |word| board.parse_move(word).is_ok(),
            |text| Ok(split_joined_moves(board, split_moves(text, board.has_one_character_moves())?)),
        )?;
        for (index, (line, word)) in moves.into_iter().enumerate() {
            let wrong = |cause| RecordError::Move { line, error: MoveListError::new(index + 1, word, cause) };
            position.play_text(word).map_err(wrong)?;
        }
        Ok(())
    }

    /// Where the moves begin. Text that is all title is left to be refused as moves.
    fn skip_title(&self, board: &impl Notation, notes: &mut Vec<String>) -> usize {
        let mut start = 0;
        let mut first_title = None;
        for (number, line) in (1..).zip(self.text.split_inclusive('\n')) {
            if words(line).next().is_some() {
                if !is_title(line, board) {
                    notes.extend(first_title);
                    return start;
                }
                first_title
                    .get_or_insert_with(|| format!("line {number} is read as a title: {}", excerpt(line)));
            }
            start += line.len();
        }
        0
    }

    /// The moves from byte `start` on, each with its line.
    fn moves(
        &self,
        start: usize,
        is_move: impl Fn(&str) -> bool,
        split: impl Fn(&str) -> Result<Vec<&str>, MoveListError>,
    ) -> Result<Vec<(usize, &str)>, RecordError> {
        let text = &self.text[start..];
        let length = text.split_whitespace().map(str::len).sum();
        RecordError::check_limit(length, MAX_LIST_BYTES, "bytes of moves")?;
        let moves = if self.is_verbatim {
            text.split_whitespace().collect()
        } else {
            split(without_ending(text, is_move)).map_err(|error| {
                let line = words(text).find(|word| word.ends_with(&error.text));
                RecordError::Move {
                    line: self.text[..self.offset(line.unwrap_or(text))].split('\n').count(),
                    error,
                }
            })?
        };
        RecordError::check_limit(moves.len(), MAX_MOVES, "moves")?;
        let (mut line, mut counted) = (1, 0);
        let with_line = |word| {
            let offset = self.offset(word);
            line += self.text[counted..offset].matches('\n').count();
            counted = offset;
            (line, word)
        };
        Ok(moves.into_iter().map(with_line).collect())
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }
}

/// Drops a closing `resign` or a result in Go's style, such as `W+R`, unless the game has it as a move.
fn without_ending(text: &str, is_move: impl Fn(&str) -> bool) -> &str {
    let trimmed = text.trim_end_matches(is_separator);
    let last = trimmed.rsplit(is_separator).next().unwrap_or_default();
    let lower = last.to_ascii_lowercase();
    let is_ending = ["b+", "w+", "resign"].iter().any(|start| lower.starts_with(start));
    if is_ending && !is_move(last) { &trimmed[..trimmed.len() - last.len()] } else { text }
}

/// A title has a real word in it and no move, except for a number or two as in "Round 3". A line of
/// moves with a typo in it must not pass for one.
fn is_title(line: &str, board: &impl Notation) -> bool {
    const LONGEST_TITLE: usize = 500;
    if line.len() > LONGEST_TITLE {
        return false;
    }
    let is_prose = |word: &str| {
        let is_word = word.split(|c: char| !c.is_alphabetic()).any(|run| run.len() >= 3);
        is_word && !word.eq_ignore_ascii_case("start")
    };
    let (moves, others): (Vec<_>, Vec<_>) = words(line).partition(|word| board.parse_move(word).is_ok());
    let is_rule = line.trim().len() >= 3 && !line.contains(char::is_alphanumeric);
    let prose = others.iter().filter(|word| is_prose(word)).count();
    let only_numbers = moves.iter().all(|word| word.parse::<u32>().is_ok());
    (prose > 0 || is_rule) && moves.len() <= prose && only_numbers
}
