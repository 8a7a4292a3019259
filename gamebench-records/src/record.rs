//! A file that has been read, but not yet played.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use gamebench_core::host::{Options, StoneBoard};
use gamebench_core::{Game, Notation, Variant};

use crate::draft::{Draft, check_dimensions};
use crate::settings::{Settings, is_marked_as, may_be_of, sgf_draft};
use crate::sgf::Properties;
use crate::walk::Walk;
use crate::{History, RecordError, RecordedGame, psq, sgf, text};

/// The largest file that is read. It bounds the length of a line too.
pub const MAX_BYTES: usize = 8 << 20;

/// The most moves in a record, or nodes in the main line of an SGF game.
pub const MAX_MOVES: usize = 10_000;

/// The most nodes in an SGF game, its variations included.
pub const MAX_NODES: usize = 1_000_000;

/// The most lines in a file that is not SGF.
const MAX_LINES: usize = 100_000;

/// The most fouls that get a note each.
const MAX_FOUL_NOTES: usize = 5;

/// A kind of file. It is told from the content, never from the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// A move list, perhaps under a title or bracketed headers such as pente.org's.
    Text,
}

/// A file, and one of its games: the first, until another is [selected](Self::select).
#[derive(Clone, Debug)]
pub struct Record {
    /// The kind of file.
    pub format: Format,
    file: Arc<File>,
    index: usize,
    draft: Arc<Draft>,
}

#[derive(Debug)]
struct File {
    text: String,
    /// Each game's text, and the line on which it begins.
    games: Vec<(Range<usize>, usize)>,
    /// SGF that is not Unicode and does not say what it is.
    has_unnamed_encoding: bool,
}

impl Record {
    /// Reads a file, stopping at [`MAX_BYTES`].
    ///
    /// # Errors
    ///
    /// If reading fails, and as [`parse`](Self::parse).
    pub fn read(file: impl Read) -> Result<Self, RecordError> {
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::parse(&bytes)
    }

    /// Reads the content of a file in any [`Format`].
    ///
    /// # Errors
    ///
    /// If it is past a limit, or its first game breaks the format.
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordError> {
        RecordError::check_limit(bytes.len(), MAX_BYTES, "bytes")?;
        let (mut decoded, _, malformed) = UTF_8.decode(bytes);
        let is_sgf = sgf::find_game(&decoded).is_some_and(|start| !text::is_in_header(&decoded, start));
        let mut is_named = !is_sgf || !malformed || Encoding::for_bom(bytes).is_some();
        if !is_named {
            (decoded, is_named) = sgf::decode(bytes)?;
        }
        // DOS programs end a file with Ctrl-Z.
        let text =
            decoded.trim_end_matches('\x1a').replace("\r\n", "\n").replace("\n\r", "\n").replace('\r', "\n");
        let (format, games) = if is_sgf { (Format::Sgf, sgf::split(&text)) } else { split_lines(&text)? };
        let (mut line, mut counted) = (1, 0);
        let with_line = |game: Range<usize>| {
            line += text[std::mem::replace(&mut counted, game.start)..game.start].matches('\n').count();
            (game, line)
        };
        let games = games.into_iter().map(with_line).collect();
        Self::of(format, Arc::new(File { text, games, has_unnamed_encoding: !is_named }), 0)
    }

    /// How many games the file holds.
    pub fn game_count(&self) -> usize {
        self.file.games.len()
    }

    /// The same file's game at `index`, counted from 0.
    ///
    /// # Errors
    ///
    /// If there is no such game, or it breaks the format.
    pub fn select(&self, index: usize) -> Result<Self, RecordError> {
        Self::of(self.format, self.file.clone(), index)
    }

    /// The game among `games` that the record is for, if it says.
    pub fn game_among<'a>(&self, games: &'a [Game]) -> Option<&'a Game> {
        let named = self.draft.spec.as_ref().and_then(|spec| Game::find(games, &spec.name).ok());
        named.or_else(|| games.iter().find(|game| is_marked_as(&self.draft, game)))
    }

    /// Whether it may well be a game of `variant` although its mark says Go. Renju editors write `GM[1]` or no
    /// `GM` at all, but no komi and no handicap.
    pub fn may_be_of(&self, variant: &Variant) -> bool {
        may_be_of(&self.draft, variant)
    }

    /// The options of `game` that the record gives, such as `size`, `komi` and `rules`.
    ///
    /// # Errors
    ///
    /// If the record is for another game.
    pub fn options_for(&self, game: &Game) -> Result<Options, RecordError> {
        Ok(Settings::read(&self.draft, game, &Options::default())?.options)
    }

    /// Plays the main line. The record's settings fill in what `given` leaves open.
    ///
    /// # Errors
    ///
    /// If the record is for another game or board, a setting is refused, or a move is wrong. A foul in SGF,
    /// `.psq` or pente.org's text is no error: it gets a note.
    pub fn open(&self, game: &Game, given: &Options) -> Result<RecordedGame, RecordError> {
        let settings = Settings::read(&self.draft, game, given)?;
        let variant = settings.variant()?;
        check_dimensions(settings.dimensions, variant.start())?;
        let mut notes = [&self.draft.notes[..], &settings.notes].concat();
        let (tree, start) = self.draft.complete(variant.start().clone(), &mut notes)?;
        let mut fouls = Vec::new();
        let walk = Walk::through(&tree, start, &mut fouls)?;
        let unnamed = fouls.len().saturating_sub(MAX_FOUL_NOTES);
        notes.extend(fouls.into_iter().take(MAX_FOUL_NOTES));
        notes.extend((unnamed > 0).then(|| format!("further moves that break the rules: {unnamed}")));
        Ok(RecordedGame::opened(variant, tree, walk, (self.clone(), game.clone()), notes))
    }

    /// Plays the main line on a board that the caller has built for the record.
    ///
    /// # Errors
    ///
    /// If the board has another size, or a move is wrong.
    pub fn replay<B: Notation + StoneBoard>(&self, start: B) -> Result<History<B>, RecordError> {
        check_dimensions(self.draft.dimensions, &start)?;
        let (tree, start) = self.draft.complete(start, &mut Vec::new())?;
        Ok(Walk::through(&tree, start, &mut Vec::new())?.into_history())
    }

    /// Ends the main line of SGF or `.psq` after `count` moves, with the player of the next one to move.
    pub fn truncate(&mut self, count: usize) {
        let tree = &mut Arc::make_mut(&mut self.draft).tree;
        let mover = |node| Some((node, tree.parent(node)?, tree.properties(node).mover()?.0));
        let Some((node, parent, player)) = tree.main_line().filter_map(mover).nth(count) else { return };
        let changes = tree.properties(node).changes().unwrap_or_default();
        let end = tree.add(parent, Properties::of_set_up(&changes, player), tree.line_in_file(node));
        tree.promote(end);
        tree.set_info("RE", "");
    }

    /// Which of the file's games this is.
    pub(crate) fn index(&self) -> usize {
        self.index
    }

    /// The text of the file's game at `index`.
    pub(crate) fn text_of(&self, index: usize) -> &str {
        &self.file.text[self.file.games[index].0.clone()]
    }

    fn of(format: Format, file: Arc<File>, index: usize) -> Result<Self, RecordError> {
        let count = file.games.len();
        let missing = || RecordError::Mismatch(format!("the file's games number {count}"));
        let (range, line) = file.games.get(index).ok_or_else(missing)?.clone();
        let text = &file.text[range.clone()];
        let mut draft = match format {
            Format::Sgf if file.has_unnamed_encoding => {
                let next = file.games.get(index + 1).map_or(file.text.len(), |(next, _)| next.start);
                read_as_latin1(text, line, &file.text[range.end..next])?
            }
            Format::Sgf => read_sgf(text, line)?,
            Format::Psq => psq::read(text, line)?,
            Format::Text => text::read(text, line)?,
        };
        if count > 1 && index == 0 {
            draft.notes.push("the file holds several games, and this is the first".into());
        }
        Ok(Self { format, file, index, draft: Arc::new(draft) })
    }
}

fn read_sgf(text: &str, line: usize) -> Result<Draft, RecordError> {
    let mut notes = Vec::new();
    sgf_draft(sgf::read(text, line, &mut notes)?, notes)
}

/// In Shift_JIS, GBK and Big5 a character may end in the byte of `]`. The value then ends too soon, which
/// breaks a node or leaves a `]` in the text `after` the game.
fn read_as_latin1(text: &str, line: usize, after: &str) -> Result<Draft, RecordError> {
    let may_end_early = text.as_bytes().windows(2).any(|pair| !pair[0].is_ascii() && pair[1] == b']');
    let mut draft = match read_sgf(text, line) {
        Err(RecordError::Invalid { line, .. }) if may_end_early => {
            Err(RecordError::invalid(line, sgf::UNNAMED_ENCODING))
        }
        Ok(_) if may_end_early && after.contains(']') => {
            Err(RecordError::invalid(line, sgf::UNNAMED_ENCODING))
        }
        other => other,
    }?;
    draft.notes.push("the text is not UTF-8 and CA names no other encoding, so it is read as Latin-1".into());
    Ok(draft)
}

/// The format and the games of a file that is not SGF.
fn split_lines(text: &str) -> Result<(Format, Vec<Range<usize>>), RecordError> {
    if text.contains('\0') {
        return Err(RecordError::invalid(1, "this is no text file, or UTF-16 without a byte-order mark"));
    }
    if let Some(format) = foreign_format(text) {
        let cause =
            format!("this is {format}, a format that is not read; save the game as SGF, .psq or a move list");
        return Err(RecordError::Mismatch(cause));
    }
    RecordError::check_limit(text.lines().count(), MAX_LINES, "lines")?;
    let (format, later_starts) = match psq::starts(text).collect::<Vec<_>>().split_first() {
        Some((_, later)) => (Format::Psq, later.to_vec()),
        None => (Format::Text, text::later_starts(text)),
    };
    let ends = later_starts.iter().copied().chain([text.len()]);
    Ok((
        format,
        [0].into_iter().chain(later_starts.iter().copied()).zip(ends).map(|(from, to)| from..to).collect(),
    ))
}

/// Names a kind of record that we know of and lack, so that it is not taken for a list of wrong moves.
fn foreign_format(text: &str) -> Option<&'static str> {
    let is_tag = |line: &str| line.starts_with('<') && line.contains('>');
    let mut lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty());
    match lines.clone().next()? {
        first if first.starts_with("\\HS") => Some("Tygem's .gib"),
        first if first.starts_with("[Header]") => Some("Pandanet's .ugf"),
        first if first.starts_with("{\"") || first.starts_with("[{") => Some("JSON"),
        first
            if is_tag(first)
                || lines.any(|line| line.starts_with("<?xml") || is_tag(line) && line.contains("</")) =>
        {
            Some("XML, such as RenjuNet's")
        }
        _ => None,
    }
}
