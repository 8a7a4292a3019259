//! Move lists, bare or under a title or `[Key "value"]` headers.

mod list;
mod pente_org;

use std::fmt::Write;

use gamebench_core::host::Spec;

use crate::draft::{Draft, Origin};
use crate::error::excerpt;
use crate::sgf::{Properties, private};
use crate::{RecordError, Tree};
pub(crate) use list::List;
pub(crate) use pente_org::grow as grow_pente_org;

const VERSION: &str = "1";
const MOVES_PER_LINE: usize = 16;

/// The headers that SGF has a property for.
pub(crate) const HEADERS: [(&str, &str); 8] = [
    ("Title", "GN"),
    ("Event", "EV"),
    ("Site", "PC"),
    ("Date", "DT"),
    ("Round", "RO"),
    ("Player 1 Name", "PB"),
    ("Player 2 Name", "PW"),
    ("Result", "RE"),
];

/// Where the second and each later game begins: at a header that follows other headers and their moves.
pub(crate) fn later_starts(text: &str) -> Vec<usize> {
    let (mut has_headers, mut has_moves) = (false, false);
    let begins_game = |line: &&str| {
        if header(line).is_none() {
            has_moves |= is_moves(line);
            return false;
        }
        std::mem::take(&mut has_moves) & std::mem::replace(&mut has_headers, true)
    };
    text.lines().filter(begins_game).map(|line| offset(text, line)).collect()
}

/// One game, whose text begins on line `first_line` of its file.
pub(crate) fn read(text: &str, first_line: usize) -> Result<Draft, RecordError> {
    let mut draft = Draft::new(Origin::List, first_line);
    let lines = || (first_line..).zip(text.lines());
    let mut headers: Vec<_> = lines().filter_map(|(number, line)| Some((number, header(line)?))).collect();
    let moves_lines = || lines().filter(|(_, line)| header(line).is_none() && is_moves(line));
    let (Some(top), bottom) = (headers.first().map(|&(number, _)| number), moves_lines().last()) else {
        if moves_lines().next().is_none() {
            return Err(RecordError::invalid(
                1,
                "the file holds no moves; for the empty board, write `start`",
            ));
        }
        return Ok(Draft { list: Some(List::new(&body(lines(), 0), first_line, false)?), ..draft });
    };
    // Text above the headers is the moves, unless there are moves below them.
    let body_starts = if bottom.is_some_and(|(number, _)| number > top) { top } else { 0 };
    let title: Vec<_> =
        moves_lines().take_while(|&(number, _)| number < body_starts).map(|(_, line)| line).collect();
    if !title.is_empty() {
        draft.notes.push(format!("the text before line {top} is read as a title"));
    }
    let mut take = |key: &str| {
        let index = headers.iter().position(|(_, (name, _))| name.eq_ignore_ascii_case(key))?;
        let (line, (_, value)) = headers.remove(index);
        Some((line, value))
    };
    let version = take("Gamebench");
    if let Some((line, version)) = version.as_ref().filter(|(_, version)| version != VERSION) {
        let cause = format!("format version {} is unknown; this program reads {VERSION}", excerpt(version));
        return Err(RecordError::invalid(*line, cause));
    }
    let (game, tree) = (take("Game"), &mut draft.tree);
    for (key, property) in HEADERS.into_iter().chain([("FEN", private::POSITION)]) {
        take(key).filter(|(_, value)| value != "*").inspect(|(_, value)| tree.set_info(property, value));
    }
    keep_title(tree, &title.join("\n"));
    let others = headers.iter().map(|(_, (key, value))| format!("{key}\"{value}"));
    tree.properties_mut(tree.root()).set(private::HEADERS, others);
    let name = game.as_ref().map(|(_, name)| name.as_str());
    if version.is_none() && pente_org::is_its_text(name, tree.info("PC").as_deref()) {
        draft.origin = Origin::PenteOrg { game: name.map(pente_org::game_name) };
    } else if let Some((line, spec)) = game {
        draft.spec = Some(spec.parse().map_err(|cause| RecordError::invalid(line, cause))?);
    }
    Ok(Draft { list: Some(List::new(&body(lines(), body_starts), first_line, version.is_some())?), ..draft })
}

/// A list of `moves` under the headers that `root` has, from the position `fen` if that is given.
pub(crate) fn write(spec: &Spec, root: &Properties, fen: Option<&str>, moves: &[String]) -> String {
    let mut text = String::new();
    let mut add_header = |key: &str, value: &str| {
        let _ = writeln!(text, "{}", format!("[{key} \"{value}\"]").replace(char::is_control, " "));
    };
    add_header("Gamebench", VERSION);
    add_header("Game", &spec.to_string());
    for (key, property) in HEADERS {
        root.simple_text(property).inspect(|value| add_header(key, value));
    }
    for other in root.values(private::HEADERS) {
        other.split_once('"').inspect(|(key, value)| add_header(key, value));
    }
    text.push('\n');
    if let Some(fen) = fen {
        let _ = writeln!(text, "fen {fen}{}", if moves.is_empty() { "" } else { " moves" });
    }
    for line in moves.chunks(MOVES_PER_LINE) {
        let _ = writeln!(text, "{}", line.join(" "));
    }
    text
}

/// Whether byte `index` is in a header, whose value may look like anything.
pub(crate) fn is_in_header(text: &str, index: usize) -> bool {
    let line_start = text[..index].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    text[line_start..].split(['\n', '\r']).next().and_then(header).is_some()
}

/// Where `part` begins in `text`, of which it is a slice.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())
}

/// The `lines` with the headers, Markdown's fences and any title above line `first` left empty.
fn body<'a>(lines: impl Iterator<Item = (usize, &'a str)>, first: usize) -> String {
    let is_blanked = |number, line: &str| {
        header(line).is_some() || line.starts_with("```") || (number < first && is_moves(line))
    };
    lines.flat_map(|(number, line)| [if is_blanked(number, line) { "" } else { line }, "\n"]).collect()
}

fn keep_title(tree: &mut Tree, text: &str) {
    let known = tree.info("GN");
    let lines = text.lines().chain(known.as_deref()).filter(|line| line.contains(char::is_alphanumeric));
    let title = lines.map(str::trim).collect::<Vec<_>>().join(" ");
    tree.set_info("GN", &title);
}

/// Whether a line that is no header has more in it than separators, a comment or a fence.
fn is_moves(line: &str) -> bool {
    words(line).next().is_some() && !line.trim_start().starts_with("# ") && !line.starts_with("```")
}

/// The key, and the value: all that stands between the outer quotes.
fn header(line: &str) -> Option<(String, String)> {
    let is_quote = |c| matches!(c, '"' | '“' | '”');
    let inner = line.trim_matches(is_separator).strip_prefix('[')?.strip_suffix(']')?;
    let (key, value) = inner.trim_end().strip_suffix(is_quote)?.split_once(is_quote)?;
    Some((words(key).collect::<Vec<_>>().join(" "), value.trim().into()))
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}')
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}
