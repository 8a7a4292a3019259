//! A grid as FEN writes it, for a game's [`format_position`](crate::Notation::format_position).

use crate::rules::PositionError;

/// Writes the rows from the top with slashes between them: one of `letters` for each piece, and a number
/// for each run of empty squares. `kind_at(column, row)` counts from the top left.
///
/// ```
/// # use gamebench_core::rules::{format_rows, parse_rows};
/// assert_eq!(format_rows(&['x', 'o'], (3, 2), |x, y| (x == y).then_some(y.into())), "x2/1o1");
/// assert_eq!(parse_rows(&['x', 'o'], (3, 2), "x2/.O."), Ok(vec![(0, 0, 0), (1, 1, 1)]));
/// ```
pub fn format_rows(letters: &[char], size: (u8, u8), kind_at: impl Fn(u8, u8) -> Option<usize>) -> String {
    let format_row = |row| {
        let kinds: Vec<_> = (0..size.0).map(|column| kind_at(column, row)).collect();
        let runs = kinds.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), |kind| letters[kind].into())).collect()
    };
    (0..size.1).map(format_row).collect::<Vec<String>>().join("/")
}

/// Reads what [`format_rows`] writes as each piece's column, row and place among `letters`. A dot is an
/// empty square too, and case matters only where two letters differ in nothing else.
///
/// # Errors
///
/// If a letter is unknown, or the rows do not fit the board.
pub fn parse_rows(
    letters: &[char],
    (width, height): (u8, u8),
    text: &str,
) -> Result<Vec<(u8, u8, usize)>, PositionError> {
    let rows = text.split('/').count();
    if rows != height.into() {
        return Err(PositionError(format!("the board needs {height} rows with / between them, not {rows}")));
    }
    let kind_of = |letter: char| {
        let exact = letters.iter().position(|&known| known == letter);
        let unknown = || {
            PositionError(format!("{letter:?} is no piece; the letters are {}", String::from_iter(letters)))
        };
        exact
            .or_else(|| letters.iter().position(|known| known.eq_ignore_ascii_case(&letter)))
            .ok_or_else(unknown)
    };
    let mut pieces = Vec::new();
    for (row, mut rest) in (0..height).zip(text.split('/')) {
        let mut column = 0;
        while let Some(letter) = rest.chars().next().filter(|_| column <= usize::from(width)) {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            if digits == 0 && letter != '.' {
                pieces.push((column as u8, row, kind_of(letter)?));
            }
            column += if digits == 0 { 1 } else { rest[..digits].parse().unwrap_or(u16::MAX).into() };
            rest = &rest[digits.max(letter.len_utf8())..];
        }
        if column != width.into() {
            return Err(PositionError(format!("row {} from the top does not have {width} squares", row + 1)));
        }
    }
    Ok(pieces)
}
