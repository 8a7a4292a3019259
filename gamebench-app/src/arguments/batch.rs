//! A file of move lists, read a line at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytes;

use crate::error::{Error, Result};

const MAX_LINE_BYTES: usize = 1 << 20;

pub struct Batch {
    path: PathBuf,
    reader: BufReader<Box<dyn Read>>,
    number: usize,
    /// Whether the last line ended with a CR, which an LF may still follow.
    is_after_cr: bool,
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
        Ok(Self {
            path: path.into(),
            reader: BufReader::with_capacity(1 << 16, text),
            number: 0,
            is_after_cr: false,
        })
    }

    /// Whether the next line can be had without waiting.
    pub fn is_ready(&self) -> bool {
        let mut rest = self.reader.buffer().iter().skip_while(|&&byte| !byte.is_ascii_alphanumeric());
        rest.any(is_line_end)
    }

    /// The next line that is not blank, with its number.
    pub fn next_line(&mut self) -> Result<Option<(usize, String)>> {
        while let Some(line) = self.read_line().map_err(|error| Error::in_file(&self.path, error))? {
            let line = String::from_utf8_lossy(&line);
            // A spreadsheet saves an empty row as its separators.
            if line.contains(|c: char| !c.is_whitespace() && !matches!(c, ',' | ';' | '"' | '\u{feff}')) {
                return Ok(Some((self.number, line.into_owned())));
            }
        }
        Ok(None)
    }

    /// A line may end with LF, CRLF or CR. Taken for white space, a CR would join two games into one.
    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if std::mem::take(&mut self.is_after_cr) && self.reader.fill_buf()?.starts_with(b"\n") {
            self.reader.consume(1);
        }
        self.number += 1;
        let mut line = Vec::new();
        for byte in self.reader.by_ref().bytes() {
            let byte = byte?;
            if is_line_end(&byte) {
                self.is_after_cr = byte == b'\r';
                return Ok(Some(line));
            } else if line.len() == MAX_LINE_BYTES {
                return Err(io::Error::other(format!("line {} is longer than 1 MiB", self.number)));
            }
            line.push(byte);
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}
