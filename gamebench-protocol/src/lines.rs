//! Lines from another program.

use std::io::{self, BufRead, BufReader, Read};
use std::{mem, thread};

/// The longest line that either end reads.
pub const MAX_LINE_BYTES: usize = 256 << 10;

/// The lines that may wait to be read. Beyond them, a program that floods us blocks.
pub const BACKLOG: usize = 64;

/// What a [`LineReader`] finds next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// A line, without its ending or a byte-order mark.
    Line(String),
    /// A line passed the limit. The rest of it is skipped.
    TooLong,
    /// There are no more lines.
    End,
}

/// Reads lines of a limited length that end in LF, CRLF or CR, and never waits for more than the line.
///
/// Gomocup lets a line end in CR alone, for which `read_line` would wait for ever.
#[derive(Debug)]
pub struct LineReader<R> {
    source: BufReader<R>,
    max_bytes: usize,
    /// Whether the last line ended with a CR, which an LF may still follow.
    is_after_cr: bool,
    is_skipping: bool,
}

impl<R: Read> LineReader<R> {
    /// Reads lines of up to `max_bytes` from `source`.
    pub fn new(source: R, max_bytes: usize) -> Self {
        let source = BufReader::with_capacity(1 << 16, source);
        Self { source, max_bytes, is_after_cr: false, is_skipping: false }
    }

    /// Whether a line with a letter or a digit can be had without waiting.
    pub fn is_ready(&self) -> bool {
        self.source.buffer().iter().skip_while(|byte| !byte.is_ascii_alphanumeric()).any(is_line_end)
    }

    /// The next line. Bytes that are not UTF-8 become U+FFFD.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn read(&mut self) -> io::Result<Input> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.source.fill_buf() {
                Ok([]) if line.is_empty() => return Ok(Input::End),
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if mem::take(&mut self.is_after_cr) && buffer.starts_with(b"\n") {
                self.source.consume(1);
                continue;
            }
            let length = buffer.iter().position(is_line_end).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            if !self.is_skipping {
                line.extend_from_slice(&buffer[..length]);
            }
            self.source.consume(length + usize::from(ending.is_some()));
            self.is_after_cr = ending == Some(b'\r');
            if line.len() > self.max_bytes {
                self.is_skipping = ending.is_none();
                return Ok(Input::TooLong);
            }
            if ending.is_some() && !mem::take(&mut self.is_skipping) {
                break;
            }
        }
        Ok(Input::Line(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').into()))
    }
}

/// What either end says of [`Input::TooLong`].
pub fn too_long() -> String {
    format!("a line of more than {MAX_LINE_BYTES} bytes")
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Hands each line of `source` to `deliver` on a new thread, until that returns false.
pub fn forward(
    source: impl Read + Send + 'static,
    mut deliver: impl FnMut(Input) -> bool + Send + 'static,
) -> io::Result<()> {
    let mut reader = LineReader::new(source, MAX_LINE_BYTES);
    let pass_on = move || {
        loop {
            let input = reader.read().unwrap_or(Input::End);
            let is_end = input == Input::End;
            if !deliver(input) || is_end {
                return;
            }
        }
    };
    thread::Builder::new().name("lines".into()).spawn(pass_on).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_do_not_depend_on_how_the_bytes_arrive() {
        let text = b"ab\r\n\r\nabcd\rabcde\r\nabcdefgh\n\nz";
        let line = |text: &str| Input::Line(text.into());
        let expected = [
            line("ab"),
            line(""),
            line("abcd"),
            Input::TooLong,
            Input::TooLong,
            line(""),
            line("z"),
            Input::End,
        ];
        for cut in 0..text.len() {
            let mut reader = LineReader::new(text[..cut].chain(&text[cut..]), 4);
            assert_eq!(expected.each_ref().map(|_| reader.read().unwrap()), expected, "cut at {cut}");
        }
    }
}
