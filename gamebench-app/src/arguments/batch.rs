//! A file of move lists, read a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, Result};

const MAX_LINE_BYTES: u64 = 1 << 20;

pub struct Batch {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
    number: usize,
}

impl Batch {
    /// Opens `path`, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        let bytes: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(path).map_err(|error| Error::in_file(path, error))?)
        };
        // The decoder waits for three bytes, which a program that sends one move would never supply.
        let mut bytes = BufReader::with_capacity(1 << 16, bytes);
        let is_ascii =
            bytes.fill_buf().map_err(|error| Error::in_file(path, error))?.first().is_none_or(u8::is_ascii);
        let text: Box<dyn Read> =
            if is_ascii { Box::new(bytes) } else { Box::new(DecodeReaderBytes::new(bytes)) };
        Ok(Self { path: path.into(), reader: BufReader::with_capacity(1 << 16, text), number: 0 })
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        self.reader.buffer().trim_ascii_start().contains(&b'\n')
    }

    /// The next line that is not blank, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        loop {
            let mut line = Vec::new();
            let read = self.reader.by_ref().take(MAX_LINE_BYTES + 1).read_until(b'\n', &mut line);
            self.number += 1;
            match read.map_err(|error| Error::in_file(&self.path, error))? as u64 {
                0 => return Ok(None),
                1..=MAX_LINE_BYTES => {}
                _ => {
                    return Err(Error::in_file(
                        &self.path,
                        format!("line {} is longer than 1 MiB", self.number),
                    ));
                }
            }
            let line = String::from_utf8_lossy(&line);
            // A spreadsheet saves an empty row as its separators.
            if line.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';' | '"' | '\u{feff}')) {
                return Ok(Some((self.number, line.into_owned())));
            }
        }
    }
}
