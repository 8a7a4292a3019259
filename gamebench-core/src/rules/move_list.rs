//! Move lists as people type them.

use std::fmt;

use crate::rules::{MoveError, Notation, PositionError};

const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "0.5-0.5", "½-½", "*"];

/// The first wrong move of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveListError {
    /// Its place in the list, from 1. It is 0 if the fault is in the TEXT of `fen TEXT`.
    pub number: usize,
    /// The move as written, cut short if it is very long.
    pub text: String,
    /// What is wrong with it.
    pub cause: MoveError,
}

impl MoveListError {
    /// The error for the move `text`, the `number`th of its list.
    pub fn new(number: usize, text: &str, cause: MoveError) -> Self {
        Self { number, text: text.chars().take(60).collect(), cause }
    }

    pub(super) fn in_fen(text: &str, PositionError(cause): PositionError) -> Self {
        Self { number: 0, text: text.chars().take(120).collect(), cause: MoveError::Unreadable(cause) }
    }
}

impl fmt::Display for MoveListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (text, cause) = (self.text.escape_debug(), &self.cause);
        match self.number {
            0 => write!(f, "fen `{text}`: {cause}"),
            number => write!(f, "move {number} ({text}): {cause}"),
        }
    }
}

impl std::error::Error for MoveListError {}

/// Cuts `fen TEXT` or `fen TEXT moves MOVES` into TEXT and MOVES. Anything else is all moves.
///
/// ```
/// # use gamebench_core::rules::split_fen;
/// assert_eq!(split_fen("fen 3/1x1/3 o moves a1 c3"), (Some("3/1x1/3 o"), " a1 c3"));
/// assert_eq!(split_fen("b2 a1"), (None, "b2 a1"));
/// ```
pub fn split_fen(text: &str) -> (Option<&str>, &str) {
    let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
    let mut words = words(text);
    let Some(first) = words.next().filter(|word| word.eq_ignore_ascii_case("fen")) else {
        return (None, text);
    };
    let keyword = words.find(|word| word.eq_ignore_ascii_case("moves"));
    let (end, moves) =
        keyword.map_or((text.len(), ""), |word| (offset(word), &text[offset(word) + word.len()..]));
    (Some(text[offset(first) + first.len()..end].trim_matches(is_separator)), moves)
}

/// Cuts a move list at its separators, and drops its move numbers and result. `one_character` is the
/// game's [`Notation::has_one_character_moves`].
///
/// # Errors
///
/// If one-character moves come both with and without separators.
pub fn split_moves(text: &str, one_character: bool) -> Result<Vec<&str>, MoveListError> {
    let mut words: Vec<&str> = words(text).collect();
    // A game whose moves look like results, such as `from-to`, has other moves of that shape.
    let dashed = words.iter().filter(|word| word.contains('-')).count();
    if words.len() > 1 && dashed <= 1 && words.last().is_some_and(|last| RESULTS.contains(last)) {
        words.pop();
    }
    if words.first().is_some_and(|first| first.eq_ignore_ascii_case("start")) {
        words.remove(0);
    }
    // After a `fen`, the numbers need not begin with 1.
    let is_number = |word: &&str| {
        word.starts_with("1.") || word.starts_with("1)") || without_move_number(word).is_empty()
    };
    if words.first().is_some_and(is_number) {
        words.iter_mut().for_each(|word| *word = without_move_number(word));
        words.retain(|word| !word.is_empty());
    }
    if !one_character {
        return Ok(words);
    }
    if let [joined] = words[..] {
        return Ok(joined.split_inclusive(|_| true).collect());
    }
    match words.iter().position(|word| word.chars().nth(1).is_some()) {
        Some(index) => Err(MoveListError::new(index + 1, words[index], MoveError::Ambiguous)),
        None => Ok(words),
    }
}

/// Cuts up the `words`, played from `board`, that join several moves of a letter and a number, as
/// `h8i9j8` does. A word stays whole where the game has a move of that shape, such as `a2a3`.
pub fn split_joined_moves<'a, B: Notation>(board: &B, words: Vec<&'a str>) -> Vec<&'a str> {
    if !words.iter().any(|word| is_joined(word)) {
        return words;
    }
    // What a word means may change in the course of a game, as when pieces are first placed and then moved.
    let mut board = board.clone();
    let mut is_cut = false;
    let mut is_legal = true;
    let mut moves = Vec::with_capacity(words.len());
    for word in words {
        let known = moves.len();
        // Past a wrong move, words are read as the last one was.
        if is_legal && is_joined(word) && !board.is_end_position() {
            is_cut = board.parse_move(word).is_err() && has_only_single_squares(&board);
        }
        if is_cut && is_joined(word) {
            moves.extend(squares(word));
        } else {
            moves.push(word);
        }
        let mut play = |text: &&str| board.read_move(text).map(|mv| board.do_move(mv)).is_ok();
        is_legal = is_legal && moves[known..].iter().all(&mut play);
    }
    moves
}

/// Whether some valid move is one square, and none names two.
fn has_only_single_squares(board: &impl Notation) -> bool {
    let names: Vec<String> = board.valid_moves().iter().map(|&mv| board.format_move(mv)).collect();
    names.iter().any(|name| is_square(name)) && !names.iter().any(|name| is_joined(name))
}

fn is_joined(word: &str) -> bool {
    squares(word).nth(1).is_some() && squares(word).all(is_square)
}

fn is_square(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, digits @ ..]
        if letter.is_ascii_alphabetic() && !digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
}

/// Cuts `word` before each letter.
fn squares(mut word: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next_letter = word.bytes().skip(1).position(|byte| byte.is_ascii_alphabetic());
        let square;
        (square, word) = word.split_at(next_letter.map_or(word.len(), |index| index + 1));
        (!square.is_empty()).then_some(square)
    })
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// `12.K10` is `K10`, and `12.` or `12)` is nothing.
fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches(['.', ')']);
    let is_numbered = after_dots.len() < after_digits.len() && after_digits.len() < word.len();
    if is_numbered { after_dots } else { word }
}
