//! Files of openings: on each line a move list, a position as text, or Gomocup's offsets from the centre.

use std::collections::HashSet;
use std::path::Path;

use gamebench_core::host::{AnyMove, Point, StoneBoard};
use gamebench_core::{AnyBoard, Board};

use super::{Opening, Openings, move_list};
use crate::digest::Digest;
use crate::epd::Epd;
use crate::text::{check_lines, content_lines, read_text};
use crate::{ArenaError, LineError};

const MAX_FILE_MIB: u64 = 32;

impl Openings {
    /// Reads the openings in the file at `path`, as [`parse`](Self::parse) does.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is larger than 32 MiB, has a wrong line, or holds no opening.
    pub fn read(start: &AnyBoard, path: impl AsRef<Path>) -> Result<Self, ArenaError> {
        let path = path.as_ref();
        Self::parse(start, &read_text(path, MAX_FILE_MIB)?).map_err(|error| ArenaError::content(path, error))
    }

    /// Reads one opening from each line: a move list, `fen TEXT [moves MOVES]`, EPD or, in a game of
    /// stones, Gomocup's `dx,dy, dx,dy`. Blank lines, `#` comments, a title and repeated positions are skipped.
    ///
    /// # Errors
    ///
    /// Names the first line with a wrong move or a finished game, and refuses a text without openings.
    pub fn parse(start: &AnyBoard, text: &str) -> Result<Self, LineError> {
        check_lines(text)?;
        let (mut lists, mut lines, mut positions) = (Vec::new(), HashSet::new(), HashSet::new());
        for (number, line) in content_lines(text) {
            if words(line).next().is_none_or(|word| word.starts_with('#'))
                || !lines.insert(Digest::new().text(line).finish())
            {
                continue;
            }
            let line = line.split_once(" #").map_or(line, |(moves, _)| moves);
            let offsets = words(line).map(|word| word.parse().ok()).collect::<Option<Vec<i32>>>();
            let list = match offsets.filter(|_| start.has_stones()) {
                Some(offsets) => {
                    from_offsets(start, &offsets).map_err(|cause| LineError::new(number, cause))?
                }
                None => line.into(),
            };
            let as_epd = |cause| Opening::parse(start, &Epd::parse(start, line).or(Err(cause))?.position);
            match Opening::parse(start, &list).or_else(as_epd) {
                Ok((opening, key)) => lists.extend(positions.insert(key).then(|| opening.to_string())),
                Err(_) if lists.is_empty() && is_title(start, line) => {}
                Err(cause) => return Err(LineError::new(number, cause)),
            }
        }
        if lists.is_empty() {
            return Err(LineError::new(1, "no line holds an opening of this game"));
        }
        Ok(Self::List(lists))
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"')).filter(|word| !word.is_empty())
}

/// A title begins with a plain word, which a mistyped move or position does not.
fn is_title(start: &AnyBoard, line: &str) -> bool {
    let is_plain = |word: &str| {
        word.chars().take_while(|c| c.is_alphabetic()).count() > 2
            && !word.eq_ignore_ascii_case("fen")
            && !word.contains('/')
    };
    words(line).next().is_some_and(|word| is_plain(word) && start.clone().play_list(word).is_err())
}

fn from_offsets(start: &AnyBoard, offsets: &[i32]) -> Result<String, String> {
    let (points, []) = offsets.as_chunks() else {
        return Err("Gomocup's offsets come in twos: dx,dy, dx,dy".into());
    };
    let (width, height) = start.dimensions();
    let place = |offset: i32, size: u8| u8::try_from(offset.checked_add(i32::from(size / 2))?).ok();
    let mut board = start.clone();
    let mut moves: Vec<AnyMove> = Vec::new();
    for (&[dx, dy], number) in points.iter().zip(1..) {
        let mv = place(dx, width).zip(place(dy, height)).and_then(|(x, y)| board.move_at(Point { x, y }));
        let mv = mv.ok_or_else(|| format!("move {number} ({dx},{dy}): off the board"))?;
        moves.push(mv);
        if !board.is_valid_move(mv) {
            // Playing the list names the cause.
            break;
        }
        board.do_move(mv);
    }
    Ok(move_list(&moves))
}
