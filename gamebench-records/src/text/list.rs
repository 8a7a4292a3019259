//! The moves of a list, which only its game can read, and the comments between them.

use gamebench_core::host::StoneBoard;
use gamebench_core::rules::{MoveListError, split_fen, split_joined_moves, split_moves};
use gamebench_core::{MoveError, Notation, Position};

use super::{is_separator, offset, words};
use crate::error::excerpt;
use crate::result::resignation_text;
use crate::sgf::Properties;
use crate::{MAX_MOVES, RecordError, Tree};

/// Checked before a list is cut up, which takes 16 bytes for each move.
const MAX_LIST_BYTES: usize = 1 << 20;

/// A game's text with its headers and comments blanked, so that lines keep their numbers.
#[derive(Clone, Debug)]
pub(crate) struct List {
    text: String,
    first_line: usize,
    /// Each comment, after its place in `text`.
    comments: Vec<(usize, String)>,
    /// We wrote it, so even a move that looks like a number or a result is a move.
    is_verbatim: bool,
}

impl List {
    /// Takes PGN's `{comments}`, and lines that begin with `# `, out of `body`.
    pub(super) fn new(body: &str, first_line: usize, is_verbatim: bool) -> Result<Self, RecordError> {
        let mut list = Self { text: String::new(), first_line, comments: Vec::new(), is_verbatim };
        let mut open: Option<(usize, String)> = None;
        for mut line in body.lines() {
            if let Some(comment) = line.trim_start().strip_prefix("# ").filter(|_| open.is_none()) {
                list.comments.push((list.text.len(), comment.into()));
                line = "";
            }
            for character in line.chars().chain(['\n']) {
                match (&mut open, character) {
                    (None, '{') if !is_verbatim => {
                        open = Some((list.text.len(), String::new()));
                        list.text.push(' ');
                    }
                    (None, _) => list.text.push(character),
                    (Some(_), '}') => list.comments.extend(open.take()),
                    (Some((_, comment)), _) => {
                        comment.push(character);
                        list.text.extend((character == '\n').then_some('\n'));
                    }
                }
            }
        }
        match open {
            Some((place, _)) => Err(RecordError::invalid(list.line_at(place), "a `{` comment is not closed")),
            None => Ok(list),
        }
    }

    /// Adds the moves to `tree`, strictly by the rules. Gives the board that they start from.
    pub fn grow<B: Notation + StoneBoard>(
        &self,
        tree: &mut Tree,
        mut start: B,
        notes: &mut Vec<String>,
    ) -> Result<B, RecordError> {
        let (title, body) = self.text.split_at(if self.is_verbatim { 0 } else { self.title_length(&start) });
        if let Some(first) = title.lines().find(|line| words(line).next().is_some()) {
            notes.push(format!("line {} is read as a title: {}", self.line_of(first), excerpt(first)));
            super::keep_title(tree, title);
        }
        let (fen, body) = split_fen(body);
        if let Some(fen) = fen {
            start = start.parse_position(fen).map_err(|cause| {
                let error = MoveListError::new(0, fen, MoveError::Unreadable(cause.to_string()));
                RecordError::Move { line: self.line_of(fen), error }
            })?;
        }
        let moves = self.split(body, |text| {
            let text = without_ending(text, |word| start.parse_move(word).is_ok());
            Ok(split_joined_moves(&start, split_moves(text, start.has_one_character_moves())?))
        })?;
        let mut position = Position::new(start.clone());
        let ending = self.add_moves(tree, &moves, |_, word| {
            let mv = position.board().read_move(word)?;
            let properties = Properties::of_move(position.board(), mv);
            position.play_unchecked(mv);
            Ok(properties)
        })?;
        if ending.is_some_and(|word| word.to_ascii_lowercase().starts_with("resign")) {
            tree.set_info("RE", resignation_text(position.board().next_player(), &start));
        }
        Ok(start)
    }

    /// Adds moves that `read` makes nodes of, without the help of a game.
    pub(super) fn grow_with(
        &self,
        tree: &mut Tree,
        read: impl FnMut(usize, &str) -> Result<Properties, MoveError>,
    ) -> Result<(), RecordError> {
        let moves = self.split(&self.text, |text| split_moves(without_ending(text, |_| false), false))?;
        self.add_moves(tree, &moves, read).map(drop)
    }

    /// Adds a node for each of `moves`, with the comments that follow it. Unless the headers give a result,
    /// a word after the last move is taken for one, and returned.
    fn add_moves(
        &self,
        tree: &mut Tree,
        moves: &[&str],
        mut read: impl FnMut(usize, &str) -> Result<Properties, MoveError>,
    ) -> Result<Option<&str>, RecordError> {
        let mut comments = self.comments.iter().peekable();
        let mut annotate = |properties: &mut Properties, end: usize| {
            let before_the_end = std::iter::from_fn(|| comments.next_if(|(place, _)| *place <= end));
            let lines: Vec<_> = before_the_end.map(|(_, comment)| comment.trim()).collect();
            properties.set_text("C", &lines.join("\n"));
        };
        let (mut last, mut line, mut counted) = (tree.root(), self.first_line, 0);
        for (index, word) in moves.iter().enumerate() {
            let place = offset(&self.text, word);
            line += self.text[std::mem::replace(&mut counted, place)..place].matches('\n').count();
            let wrong = |cause| RecordError::Move { line, error: MoveListError::new(index + 1, word, cause) };
            annotate(tree.properties_mut(last), place);
            last = tree.add(last, read(index, word).map_err(wrong)?, line);
        }
        annotate(tree.properties_mut(last), usize::MAX);
        let after = moves.last().map_or("", |word| &self.text[counted + word.len()..]);
        let is_result = |word: &&str| !word.ends_with(['.', ')', '*']) && tree.info("RE").is_none();
        Ok(words(after).last().filter(is_result).inspect(|result| tree.set_info("RE", result)))
    }

    /// Text that is all title is left to be refused as moves.
    fn title_length(&self, board: &impl Notation) -> usize {
        let is_body = |line: &&str| {
            words(line).next().is_some() && (split_fen(line).0.is_some() || !is_title(line, board))
        };
        self.text.lines().find(is_body).map_or(0, |line| offset(&self.text, line))
    }

    /// The moves in `part` of the text.
    fn split<'a>(
        &self,
        part: &'a str,
        split: impl Fn(&'a str) -> Result<Vec<&'a str>, MoveListError>,
    ) -> Result<Vec<&'a str>, RecordError> {
        RecordError::check_limit(
            part.split_whitespace().map(str::len).sum(),
            MAX_LIST_BYTES,
            "bytes of moves",
        )?;
        let moves = if self.is_verbatim { Ok(part.split_whitespace().collect()) } else { split(part) };
        let moves = moves.map_err(|error| {
            let word = words(part).find(|word| word.ends_with(&error.text));
            RecordError::Move { line: self.line_of(word.unwrap_or(part)), error }
        })?;
        RecordError::check_limit(moves.len(), MAX_MOVES, "moves").map(|()| moves)
    }

    fn line_of(&self, part: &str) -> usize {
        self.line_at(offset(&self.text, part))
    }

    fn line_at(&self, place: usize) -> usize {
        self.first_line + self.text.get(..place).unwrap_or(&self.text).matches('\n').count()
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
