//! A file of move lists, read a line at a time.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;
use gamebench_protocol::{Input, LineReader};

use crate::error::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 20;

pub struct Batch {
    path: PathBuf,
    reader: LineReader<Box<dyn Read>>,
    number: usize,
}

impl Batch {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        // The decoder waits for three bytes, which a program that pipes in one move would never supply.
        let text: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(DecodeReaderBytes::new(File::open(path).map_err(|error| Error::in_file(path, error))?))
        };
        Ok(Self { path: path.into(), reader: LineReader::new(text, MAX_LINE_BYTES), number: 0 })
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        self.reader.is_ready()
    }

    /// The next line that is not blank, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        // A spreadsheet saves an empty row as its separators.
        let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '\u{feff}');
        loop {
            self.number += 1;
            match self.reader.read().map_err(|error| Error::in_file(&self.path, error))? {
                Input::Line(line) if line.chars().all(is_filler) => {}
                Input::Line(line) => return Ok(Some((self.number, line))),
                Input::TooLong => {
                    let cause = format!("line {} is longer than 1 MiB", self.number);
                    return Err(Error::in_file(&self.path, cause));
                }
                Input::End => return Ok(None),
            }
        }
    }
}
