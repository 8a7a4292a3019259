//! Lines from another program.

use std::io::{self, BufReader, Read};
use std::thread;

/// The longest line that either end reads.
pub const MAX_LINE_BYTES: usize = 256 << 10;

/// The lines that may wait to be read. Beyond them, a program that floods us blocks.
pub const BACKLOG: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Line(String),
    /// A line reached [`MAX_LINE_BYTES`]. The rest of it is skipped.
    TooLong,
    End,
}

/// Hands each line of `source` to `deliver` on a new thread, until that returns false.
pub fn forward(
    source: impl Read + Send + 'static,
    deliver: impl FnMut(Input) -> bool + Send + 'static,
) -> io::Result<()> {
    thread::Builder::new().name("lines".into()).spawn(move || split(source, deliver)).map(drop)
}

/// Gomocup lets a line end in CR alone, so `read_line` would wait for ever.
fn split(source: impl Read, mut deliver: impl FnMut(Input) -> bool) {
    let text = |line: &[u8]| Input::Line(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').into());
    let mut line = Vec::new();
    let (mut previous, mut is_skipping) = (0, false);
    for byte in BufReader::new(source).bytes().map_while(Result::ok) {
        let input = match (std::mem::replace(&mut previous, byte), byte) {
            (b'\r', b'\n') => None,
            (_, b'\r' | b'\n') => (!std::mem::take(&mut is_skipping)).then(|| text(&line)),
            _ if is_skipping => None,
            _ if line.len() == MAX_LINE_BYTES => {
                is_skipping = true;
                Some(Input::TooLong)
            }
            _ => {
                line.push(byte);
                None
            }
        };
        if let Some(input) = input {
            line.clear();
            if !deliver(input) {
                return;
            }
        }
    }
    if line.is_empty() || deliver(text(&line)) {
        deliver(Input::End);
    }
}
