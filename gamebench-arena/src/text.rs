//! The text files that people write: openings, suites, weights and settings.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use toml::Table;

use crate::{ArenaError, LineError};

const MAX_LINE_BYTES: usize = 1 << 20;
const MAX_TOML_MIB: u64 = 1;

/// The content of a file of at most `max_mib`: UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn read_text(path: &Path, max_mib: u64) -> Result<String, ArenaError> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take((max_mib << 20) + 1).read_to_end(&mut bytes));
    if read.map_err(ArenaError::io(path))? as u64 > max_mib << 20 {
        return Err(ArenaError::content(path, format!("larger than {max_mib} MiB, which is the limit")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    let is_wrong = |c| c == '\0' || (is_malformed && c == char::REPLACEMENT_CHARACTER);
    if let Some((line, _)) = numbered_lines(&text).find(|(_, line)| line.contains(is_wrong)) {
        return Err(ArenaError::content(
            path,
            LineError::new(line, "not UTF-8 text; save the file as UTF-8"),
        ));
    }
    Ok(text.into_owned())
}

/// Reads a TOML file of at most 1 MiB, such as the settings of a match.
///
/// # Errors
///
/// If it cannot be read, is larger, or has a line that is not TOML.
pub fn read_toml(path: &Path) -> Result<Table, ArenaError> {
    let text = read_text(path, MAX_TOML_MIB)?;
    // The parser's own message would quote the whole line, however long.
    text.parse().map_err(|error: toml::de::Error| {
        let place = error.span().map_or(0, |span| span.start);
        let before = text.bytes().take(place).filter(|&byte| byte == b'\n').count();
        let line = text.lines().nth(before).unwrap_or_default().replace(char::is_control, " ");
        let cause = format!("not TOML: {}, in `{:.60}`", error.message(), line.trim());
        ArenaError::content(path, LineError::new(before + 1, cause))
    })
}

/// Refuses a text with a line too long to be cut into moves.
pub(crate) fn check_lines(text: &str) -> Result<(), LineError> {
    match numbered_lines(text).find(|(_, line)| line.len() > MAX_LINE_BYTES) {
        Some((line, _)) => Err(LineError::new(line, "longer than 1 MiB, which is the limit")),
        None => Ok(()),
    }
}

/// The lines that are no Markdown fence, with their numbers.
pub(crate) fn unfenced_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    numbered_lines(text).filter(|(_, line)| !line.trim_start().starts_with("```"))
}

/// Those of them that are neither blank nor a `#` comment.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    unfenced_lines(text).filter(|(_, line)| line.trim_start().starts_with(|c| c != '#'))
}

/// Each line with its number from 1, whichever system ended the lines.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines)
}
