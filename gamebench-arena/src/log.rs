//! Match logs: JSON Lines, with the experiment on the first line and a game on each of the others.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::ops::Not;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::digest::Digest;
use crate::ledger::{Account, Ledger};
use crate::{ArenaError, GameRecord, LineError, Plan, Reason, Shard};

/// The version of the log format.
pub const LOG_VERSION: u32 = 1;

const FORMAT: &str = "gamebench-match";
const MAX_LINE_BYTES: u64 = 64 << 20;

/// A written game survives the process at once, and a power cut after this long.
const SYNC_PERIOD: Duration = Duration::from_secs(10);

#[derive(Serialize, Deserialize)]
struct Header<P> {
    format: String,
    version: u32,
    /// The release that began the log, for the reader's information.
    #[serde(default)]
    gamebench: String,
    #[serde(flatten)]
    origin: Origin,
    experiment: P,
}

/// How the games below a header came about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Whether they belong with those above, as when a match is extended to more pairs.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub continues: bool,
    /// Whether they do so although the programs have changed.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub mixed: bool,
}

impl Origin {
    pub fn of(shard: Shard) -> Self {
        Self { shard: (shard != Shard::WHOLE).then_some(shard), ..Self::default() }
    }
}

/// What a line of a log holds.
#[derive(Clone, Debug, PartialEq)]
pub enum LogEntry {
    /// The experiment to which the following games belong. Logs that were extended or joined have several.
    Plan(Plan),
    /// A finished game.
    Game(GameRecord),
}

/// Reads a log one line at a time. A last line that was cut short is left out.
#[derive(Debug)]
pub struct LogReader {
    path: PathBuf,
    input: BufReader<File>,
    line: Vec<u8>,
    number: usize,
    has_plan: bool,
    origin: Origin,
    /// The length of the lines that were read whole.
    intact_bytes: u64,
    lacks_newline: bool,
}

impl LogReader {
    /// Opens the log at `path`.
    ///
    /// # Errors
    ///
    /// If the file cannot be opened.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ArenaError> {
        let path = path.as_ref();
        Ok(Self::new(path, File::open(path).map_err(ArenaError::io(path))?))
    }

    fn new(path: &Path, file: File) -> Self {
        let input = BufReader::with_capacity(1 << 16, file);
        let (line, number, has_plan, origin, intact_bytes, lacks_newline) = Default::default();
        Self { path: path.into(), input, line, number, has_plan, origin, intact_bytes, lacks_newline }
    }

    /// The next entry, which is a plan at first, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is no log of this version, or has a damaged line.
    pub fn read(&mut self) -> Result<Option<LogEntry>, ArenaError> {
        loop {
            self.line.clear();
            self.number += 1;
            let read = self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.line);
            let length = read.map_err(ArenaError::io(&self.path))? as u64;
            if length == MAX_LINE_BYTES {
                return Err(self.error("longer than 64 MiB, which is the limit"));
            }
            let is_whole = self.line.ends_with(b"\n");
            let text = self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii();
            let entry = match (!text.is_empty()).then(|| self.parse(text)).transpose() {
                Ok(None) if !is_whole => return Ok(None),
                Ok(entry) => entry,
                Err(_) if !is_whole && self.is_cut_short(text) => return Ok(None),
                Err(cause) => return Err(self.error(cause)),
            };
            self.intact_bytes += length;
            self.lacks_newline = !is_whole;
            if let Some((entry, origin)) = entry {
                (self.has_plan, self.origin) = (true, origin);
                return Ok(Some(entry));
            }
        }
    }

    fn parse(&self, text: &[u8]) -> Result<(LogEntry, Origin), String> {
        let text = str::from_utf8(text).map_err(|_| "not UTF-8 text, so not a match log")?;
        let cause = match serde_json::from_str(text) {
            Ok(record) if self.has_plan => return Ok((LogEntry::Game(record), self.origin)),
            Err(error) if self.has_plan => {
                format!("not a game: {}", json_cause(&error))
            }
            _ if text.contains('\r') => {
                "its lines end in CR alone; those of a match log end in LF or CRLF".into()
            }
            _ => "not a match log: its first line must describe the experiment".into(),
        };
        let header = serde_json::from_str::<Header<IgnoredAny>>(text).ok();
        let header = header.filter(|header| header.format == FORMAT).ok_or(cause)?;
        if header.version != LOG_VERSION {
            return Err(format!(
                "a log of version {}; this program reads version {LOG_VERSION}",
                header.version
            ));
        }
        let Header::<Plan> { experiment: plan, origin, .. } = serde_json::from_str(text)
            .map_err(|error| format!("not an experiment: {}", json_cause(&error)))?;
        plan.validate().map_err(|error| error.to_string())?;
        Ok((LogEntry::Plan(plan), origin))
    }

    /// Whether an unfinished last line is what an interrupted write leaves, and so safe to discard.
    fn is_cut_short(&self, text: &[u8]) -> bool {
        let start = format!(r#"{{"format":"{FORMAT}""#);
        let is_ours = self.has_plan || text.iter().zip(start.bytes()).all(|(&a, b)| a == b);
        // A power cut may leave zeros in place of the last bytes.
        let written = &text[..text.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
        let ends_early = |rest: &[u8]| {
            serde_json::from_reader::<_, IgnoredAny>(written.chain(rest)).is_err_and(|error| error.is_eof())
        };
        // A number that stops at its point or sign needs a digit before it counts as unfinished.
        let is_torn = ends_early(b"") || ends_early(b"0");
        let is_padded = written.len() < text.len() && serde_json::from_slice::<IgnoredAny>(written).is_ok();
        is_ours && (is_torn || is_padded)
    }

    /// That of the last plan.
    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    /// An error about the line that was read last.
    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> ArenaError {
        ArenaError::content(&self.path, LineError::new(self.number, cause))
    }
}

/// The `count` games of `spec` with the lowest fingerprints, but no forfeits: a fair sample without repeats,
/// whatever the order of the logs.
pub(crate) fn sample_games(
    logs: &[impl AsRef<Path>],
    spec: &str,
    count: usize,
) -> Result<BTreeMap<u64, GameRecord>, ArenaError> {
    let mut games = BTreeMap::new();
    for path in logs {
        let (mut reader, mut name) = (LogReader::open(path)?, None);
        while let Some(entry) = reader.read()? {
            match entry {
                LogEntry::Plan(plan) => {
                    name = plan.games.into_iter().find(|game| game.spec == spec).map(|game| game.name)
                }
                LogEntry::Game(game) => {
                    if name.as_deref() == Some(&game.game)
                        && matches!(game.reason, Reason::Rules | Reason::Resignation)
                    {
                        games.insert(
                            Digest::new()
                                .texts(game.fen.as_deref())
                                .texts(game.moves.iter().map(|mv| mv.as_str()))
                                .finish(),
                            game,
                        );
                    }
                    if games.len() > count {
                        games.pop_last();
                    }
                }
            }
        }
    }
    Ok(games)
}

fn json_cause(error: &serde_json::Error) -> String {
    format!("{:.200}", error.to_string().replace("line 1 ", ""))
}

/// The first line of `plan`'s log.
pub(crate) fn header(plan: &Plan, origin: Origin) -> impl Serialize {
    let gamebench = env!("CARGO_PKG_VERSION").into();
    Header { format: FORMAT.into(), version: LOG_VERSION, gamebench, origin, experiment: plan }
}

/// Writes one line with one call, so that an interruption can damage no other.
pub(crate) fn write_line(output: &mut dyn Write, entry: &impl Serialize) -> io::Result<()> {
    let mut line = Vec::with_capacity(1024);
    serde_json::to_writer(&mut line, entry)?;
    line.push(b'\n');
    if line.len() as u64 >= MAX_LINE_BYTES {
        return Err(io::Error::other(
            "a line would be longer than 64 MiB, so the log could not be read back",
        ));
    }
    output.write_all(&line)?;
    output.flush()
}

/// Appends to a log, which it keeps locked.
pub(crate) struct LogWriter {
    path: PathBuf,
    file: File,
    synced: Instant,
    /// What was read of the file, until its end has been mended.
    unmended: Option<LogReader>,
    /// A header that is to go before the next game.
    pub pending: Option<(Plan, Origin)>,
}

impl LogWriter {
    /// Opens a log and reads what it holds, showing each game to `visit`. It changes nothing yet.
    pub fn open(path: &Path, visit: &mut dyn FnMut(GameRecord)) -> Result<(Self, Vec<Account>), ArenaError> {
        let io = ArenaError::io(path);
        // A pipe or a device has no games to resume.
        let is_file = path.metadata().map_or(true, |file| file.is_file());
        let file = File::options().read(is_file).append(true).create(true).open(path).map_err(&io)?;
        // Some network file systems have no locks, and a match must run there too.
        if is_file && let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(ArenaError::Locked(path.into()));
        }
        let mut writer =
            Self { path: path.into(), file, synced: Instant::now(), unmended: None, pending: None };
        let mut ledger = Ledger::default();
        if is_file {
            let reader = LogReader::new(path, writer.file.try_clone().map_err(&io)?);
            ledger.read(writer.unmended.insert(reader), visit)?;
        }
        Ok((writer, ledger.close()?))
    }

    /// Removes a last line that was cut short.
    pub fn mend(&mut self) -> Result<(), ArenaError> {
        let (Some(reader), io) = (self.unmended.take(), ArenaError::io(&self.path)) else { return Ok(()) };
        if !reader.has_plan || self.file.metadata().map_err(&io)?.len() > reader.intact_bytes {
            // Windows does not shorten a file through a handle that appends.
            let file = File::options().write(true).open(&self.path).map_err(&io)?;
            file.set_len(if reader.has_plan { reader.intact_bytes } else { 0 }).map_err(&io)?;
        }
        if reader.lacks_newline { self.file.write_all(b"\n").map_err(&io) } else { Ok(()) }
    }

    pub fn append(&mut self, entry: &impl Serialize) -> Result<(), ArenaError> {
        if let Some((plan, origin)) = self.pending.take() {
            write_line(&mut self.file, &header(&plan, origin)).map_err(ArenaError::io(&self.path))?;
        }
        write_line(&mut self.file, entry).map_err(ArenaError::io(&self.path))?;
        if self.synced.elapsed() > SYNC_PERIOD { self.sync() } else { Ok(()) }
    }

    pub fn sync(&mut self) -> Result<(), ArenaError> {
        self.synced = Instant::now();
        match self.file.sync_data() {
            // Pipes and devices have nothing to store.
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => Ok(()),
            result => result.map_err(ArenaError::io(&self.path)),
        }
    }
}

impl Drop for LogWriter {
    fn drop(&mut self) {
        // A child process between fork and exec shares the lock, and would hold it past the close.
        let _ = self.file.unlock();
    }
}
