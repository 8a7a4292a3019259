//! Finds the nodes of the first game's main line.
//!
//! `sgf-parse` builds trees that it drops by recursion, and its errors have no place. Given one node
//! at a time, it cannot overflow the stack and we know the line.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use crate::{MAX_MOVES, RecordError};

/// Each `[aa:zz]` stands for hundreds of points.
const MAX_RECTANGLES: usize = 1_000;
const MAX_VALUES: usize = 200_000;

/// The `(` that opens the first game, whatever text stands before it.
pub(crate) fn find_game(bytes: &[u8]) -> Option<usize> {
    let begins_property = |rest: &[u8]| {
        let name = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        name > 0 && rest[name..].trim_ascii_start().starts_with(b"[")
    };
    (0..bytes.len()).filter(|&index| bytes[index] == b'(').find(|&index| {
        match bytes[index + 1..].trim_ascii_start().strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
            Some(rest) => matches!(rest.first(), Some(b';' | b'(' | b')')) || begins_property(rest),
            None => {
                bytes[..index].trim_ascii_end().is_empty()
                    && begins_property(bytes[index + 1..].trim_ascii_start())
            }
        }
    })
}

/// The text of a file that is not Unicode: in the encoding that `CA` names, or else SGF's Latin-1.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, RecordError> {
    let label = bytes.windows(3).position(|window| window == b"CA[").map(|index| &bytes[index + 3..]);
    let named = label.and_then(|rest| Encoding::for_label(rest.split(|&byte| byte == b']').next()?));
    if let Some(encoding) = named.map(Encoding::output_encoding).filter(|&encoding| encoding != UTF_8) {
        return Ok(encoding.decode(bytes).0);
    }
    // In Shift_JIS, GBK and Big5 a character may end in the byte of `\` or `]`, which moves the value's end.
    let is_ambiguous = |window: &[u8]| !window[0].is_ascii() && window[1..] == *b"\\]";
    if let Some(index) = bytes.windows(3).position(is_ambiguous) {
        let line = bytes[..index].split(|&byte| byte == b'\n').count();
        let cause = "the text is not UTF-8 and where this value ends depends on its encoding; \
                     name that, as in CA[Shift_JIS], or save the file as UTF-8";
        return Err(RecordError::invalid(line, cause));
    }
    Ok(WINDOWS_1252.decode(bytes).0)
}

/// The line and the properties of each node. The main line ends at the first `)`.
pub(super) fn main_line(text: &str) -> Result<Vec<(usize, &str)>, RecordError> {
    let start = find_game(text.as_bytes()).unwrap_or_default();
    let mut line = text[..start].split('\n').count();
    let mut nodes = Vec::new();
    let (mut open_node, mut open_value) = (None, None);
    let (mut is_escaped, mut rectangles, mut values) = (false, 0, 0);
    for (index, byte) in text.bytes().enumerate().skip(start) {
        line += usize::from(byte == b'\n');
        if let Some((_, from)) = open_value {
            if byte == b']' && !is_escaped {
                open_value = None;
                rectangles += usize::from(is_rectangle(&text[from..index]));
                RecordError::check_limit(rectangles, MAX_RECTANGLES, "rectangles of points")?;
            }
            is_escaped = byte == b'\\' && !is_escaped;
        } else if matches!(byte, b';' | b'(' | b')') {
            nodes.extend(open_node.take().map(|(line, from)| (line, &text[from..index])));
            RecordError::check_limit(nodes.len(), MAX_MOVES, "nodes in its main line")?;
            match byte {
                b';' => open_node = Some((line, index + 1)),
                b')' => return Ok(nodes),
                _ => {}
            }
        } else if open_node.is_none() && !byte.is_ascii_whitespace() {
            return Err(RecordError::invalid(line, "this is not valid SGF: a `;` must follow `(`"));
        } else if byte == b'[' {
            open_value = Some((line, index + 1));
            values += 1;
            RecordError::check_limit(values, MAX_VALUES, "values in its main line")?;
        }
    }
    Err(match open_value {
        Some((line, _)) => RecordError::invalid(line, "a `[` is not closed; the file may be cut short"),
        None => RecordError::invalid(line, "the game has no closing `)`; the file may be cut short"),
    })
}

fn is_rectangle(value: &str) -> bool {
    let signs = value.bytes().filter(|&byte| byte != b'\\' && !byte.is_ascii_whitespace());
    signs.map(|byte| if byte.is_ascii_alphabetic() { b'a' } else { byte }).eq(*b"aa:aa")
}
