//! Finds the games in a text, and the nodes of a game.
//!
//! The SGF crates recurse, which deep nesting turns into a crash, and they rewrite what they read.

use std::ops::Range;

use super::Properties;
use super::properties::value_end;
use crate::{MAX_MOVES, MAX_NODES, NodeId, RecordError, Tree};

/// Where the first game begins, whatever text stands before it. Servers leave out the first `;`, or the
/// `(` before it.
pub(crate) fn find_game(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let begins_property = |rest: &[u8]| {
        let name = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        name > 0 && rest[name..].trim_ascii_start().starts_with(b"[")
    };
    let begins_short_property =
        |rest: &[u8]| matches!(rest, [b'A'..=b'Z', b'[', ..] | [b'A'..=b'Z', b'A'..=b'Z', b'[', ..]);
    let begins_line = |index: usize| {
        matches!(text[..index].trim_end_matches([' ', '\t']).bytes().last(), None | Some(b'\n' | b'\r'))
    };
    (0..bytes.len()).find(|&index| match &bytes[index..] {
        [b'(', rest @ ..] => match rest.trim_ascii_start().strip_prefix(b";").map(<[u8]>::trim_ascii_start) {
            Some(rest) => matches!(rest.first(), Some(b';' | b'(' | b')')) || begins_property(rest),
            None => begins_short_property(rest.trim_ascii_start()) && begins_line(index),
        },
        [b';', rest @ ..] => begins_short_property(rest.trim_ascii_start()),
        rest => {
            [b"GM[", b"FF[", b"CA[", b"SZ["].iter().any(|name| rest.starts_with(*name)) && begins_line(index)
        }
    })
}

/// The text of each game. One that cannot be read takes the rest of the file.
pub(crate) fn split(text: &str) -> Vec<Range<usize>> {
    let mut games = Vec::new();
    let mut end = 0;
    while let Some(start) = find_game(&text[end..]).map(|start| end + start) {
        end = scan(&text[start..], 1, &mut Vec::new()).map_or(text.len(), |(_, length)| start + length);
        games.push(start..end);
    }
    games
}

/// The game with which `text` begins, on line `line` of its file. Only its main line must be sound.
pub(crate) fn read(text: &str, line: usize, notes: &mut Vec<String>) -> Result<Tree, RecordError> {
    let (tree, _) = scan(text, line, notes)?;
    RecordError::check_limit(tree.depth(tree.main_end()), MAX_MOVES, "nodes in its main line")?;
    for node in tree.main_line() {
        tree.properties(node)
            .check()
            .map_err(|cause| RecordError::invalid(tree.line_in_file(node), cause))?;
    }
    Ok(tree)
}

/// The game, and the length of its text.
fn scan(text: &str, mut line: usize, notes: &mut Vec<String>) -> Result<(Tree, usize), RecordError> {
    let mut growth = Growth::new(line);
    let is_bracketed = text.starts_with('(');
    // The node from which each open variation branches.
    let mut forks = Vec::new();
    let mut has_main_line = false;
    let mut index = usize::from(is_bracketed);
    loop {
        let (length, open_value) = node_length(&text[index..]);
        let node = &text[index..index + length];
        if open_value.is_none() && (text[..index].ends_with(';') || node.contains(['[', ']'])) {
            growth.add(node, line)?;
        }
        line += node[..open_value.unwrap_or(length)].matches('\n').count();
        index += length + 1;
        match text.as_bytes().get(index - 1) {
            Some(b'(') => forks.push(growth.last),
            Some(b')') => {
                let Some(fork) = forks.pop() else { return Ok((growth.tree, index)) };
                (growth.last, has_main_line) = (fork, true);
            }
            Some(_) => {}
            None if !is_bracketed && forks.is_empty() && open_value.is_none() => {
                return Ok((growth.tree, text.len()));
            }
            None => {
                let cause = open_value.map_or("the game has no closing `)`", |_| "a `[` is not closed");
                let error = RecordError::invalid(line, format!("{cause}; the file may be cut short"));
                if !has_main_line {
                    return Err(error);
                }
                notes.push(error.to_string());
                return Ok((growth.tree, text.len()));
            }
        }
    }
}

/// How far it is to the next `;` or bracket outside a value, and where a value begins that never ends.
fn node_length(text: &str) -> (usize, Option<usize>) {
    let mut index = 0;
    loop {
        match text.as_bytes().get(index) {
            None | Some(b';' | b'(' | b')') => return (index, None),
            Some(b'[') => match value_end(&text[index..]) {
                Some(end) => index += end + 1,
                None => return (text.len(), Some(index)),
            },
            Some(_) => index += 1,
        }
    }
}

/// A tree whose nodes arrive in the file's order.
struct Growth {
    tree: Tree,
    last: NodeId,
    has_root: bool,
}

impl Growth {
    fn new(line: usize) -> Self {
        let tree = Tree::new(Properties::default(), line);
        Self { last: tree.root(), tree, has_root: false }
    }

    /// A move in the root, or a second in one node, gets a node of its own, so that every position has one.
    fn add(&mut self, text: &str, line: usize) -> Result<(), RecordError> {
        let mut properties = Properties::from_text(text);
        let moves = properties.split_off_moves(self.has_root.into());
        if std::mem::replace(&mut self.has_root, true) {
            self.last = self.tree.add(self.last, properties, line);
        } else {
            *self.tree.properties_mut(self.last) = properties;
        }
        RecordError::check_limit(self.last.index() + moves.len(), MAX_NODES, "nodes")?;
        for properties in moves {
            self.last = self.tree.add(self.last, properties, line);
            self.tree.join_to_parent(self.last);
        }
        Ok(())
    }
}
