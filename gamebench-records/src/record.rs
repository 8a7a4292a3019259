//! A file that has been read, but not yet played.

use std::io::Read;

use encoding_rs::{Encoding, UTF_8};
use gamebench_core::host::{Codes, Options, StoneBoard};
use gamebench_core::rules::MoveListError;
use gamebench_core::{Game, Notation, Position};

use crate::error::excerpt;
use crate::{History, RecordError, RecordedGame, Step, psq, sgf, text};

/// The largest file that is read. It bounds the length of a line too.
pub const MAX_BYTES: usize = 8 << 20;

/// The most moves in a record, or nodes in the main line of an SGF file. It bounds nesting too.
pub const MAX_MOVES: usize = 10_000;

/// The most lines in a file that is not SGF.
const MAX_LINES: usize = 100_000;

/// A kind of file. It is told from the content, never from the name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The Smart Game Format, for Go and Gomoku.
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// A move list, perhaps under a title or bracketed headers such as pente.org's.
    Text,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StoneFamily {
    Gomoku,
    Go,
}

impl StoneFamily {
    pub fn of(sgf: Option<Codes>) -> Option<Self> {
        let has = |code| sgf?.options(code);
        has("GM[1]").map(|_| Self::Go).or(has("GM[4]").map(|_| Self::Gomoku))
    }
}

/// What a file says. Of several games it holds the first, and of variations the main line.
#[derive(Clone, Debug)]
pub struct Record {
    /// The kind of file.
    pub format: Format,
    /// The players' names, by [`Player::index`](gamebench_core::Player::index).
    pub players: [Option<String>; 2],
    /// The result as the file gives it, such as `W+R`.
    pub result: Option<String>,
    /// The settings that it gives, as a game's options: `size`, `komi`, `rules` and the like.
    pub options: Options,
    pub(crate) game: Option<String>,
    pub(crate) family: Option<StoneFamily>,
    pub(crate) dimensions: Option<(u8, u8)>,
    /// Why `rules` is not simply what the file says.
    pub(crate) rules_note: Option<String>,
    pub(crate) notes: Vec<String>,
    pub(crate) steps: Vec<Step>,
    /// The line of each step, and how it is written there.
    pub(crate) sources: Vec<(usize, String)>,
    /// Moves that only the game can read.
    pub(crate) list: Option<text::List>,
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
    /// If it is past a limit or breaks its format.
    pub fn parse(bytes: &[u8]) -> Result<Self, RecordError> {
        RecordError::check_limit(bytes.len(), MAX_BYTES, "bytes")?;
        let (decoded, _, malformed) = UTF_8.decode(bytes);
        let is_unicode = !malformed || Encoding::for_bom(bytes).is_some();
        if sgf::find_game(decoded.as_bytes()).is_some_and(|start| !text::is_in_header(&decoded, start)) {
            let decoded = if is_unicode { decoded } else { sgf::decode(bytes)? };
            return sgf::read(&with_plain_line_ends(&decoded));
        }
        if decoded.contains('\0') {
            return Err(RecordError::invalid(1, "this is no text file, or UTF-16 without a byte-order mark"));
        }
        let decoded = with_plain_line_ends(&decoded);
        RecordError::check_limit(decoded.lines().count(), MAX_LINES, "lines")?;
        psq::read(&decoded).unwrap_or_else(|| text::read(&decoded))
    }

    /// The game among `games` that the file is for, if it says.
    pub fn game_among<'a>(&self, games: &'a [Game]) -> Option<&'a Game> {
        let named = self.game.as_ref().and_then(|name| Game::find(games, name).ok());
        named.or_else(|| games.iter().find(|game| self.family.is_some() && family_of(game) == self.family))
    }

    /// Plays the record. Its settings fill in what `given` leaves open.
    ///
    /// # Errors
    ///
    /// If the record is for another game or board, a setting is refused, or a move is wrong.
    pub fn open(&self, game: &Game, given: &Options) -> Result<RecordedGame, RecordError> {
        self.check_game(game)?;
        let mut options = given.clone();
        for (key, value) in self.options.iter() {
            if given.get(key).is_none() && game.options().iter().any(|option| option.name == key) {
                options.set(key, value);
            }
        }
        let variant = game.variant(&options)?;
        let mut notes = self.notes.clone();
        notes.extend(self.rules_note.clone().filter(|_| given.get("rules").is_none()));
        let history = self.replay_noting(variant.start().clone(), &mut notes)?;
        Ok(RecordedGame {
            variant,
            history,
            players: self.players.clone(),
            result: self.result.clone(),
            notes,
        })
    }

    /// Plays the record on a board that the caller has built for its [`options`](Self::options).
    ///
    /// # Errors
    ///
    /// If the board has another size, or a move is wrong.
    pub fn replay<B: Notation + StoneBoard>(&self, start: B) -> Result<History<B>, RecordError> {
        self.replay_noting(start, &mut Vec::new())
    }

    /// The moves and set-ups of a format that names points. Empty for a move list.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Keeps the first `count` moves of [`steps`](Self::steps).
    pub fn truncate(&mut self, count: usize) {
        let mut moves = self.steps.iter().enumerate().filter(|(_, step)| matches!(step, Step::Move(..)));
        if let Some((index, &Step::Move(player, _))) = moves.nth(count) {
            self.steps.truncate(index + 1);
            self.steps[index] = Step::SetUp { changes: Vec::new(), next: Some(player) };
            self.result = None;
        }
    }

    pub(crate) fn new(format: Format, family: Option<StoneFamily>) -> Self {
        Self {
            format,
            players: [None, None],
            result: None,
            options: Options::default(),
            game: None,
            family,
            dimensions: None,
            rules_note: None,
            notes: Vec::new(),
            steps: Vec::new(),
            sources: Vec::new(),
            list: None,
        }
    }

    pub(crate) fn set_dimensions(&mut self, width: u8, height: u8) {
        self.dimensions = Some((width, height));
        self.options
            .set("size", if width == height { width.to_string() } else { format!("{width}x{height}") });
    }

    /// Gomoku's formats come from games without captures, whatever our default is.
    pub(crate) fn assume_freestyle(&mut self) {
        self.options.set("rules", "freestyle");
        self.rules_note = Some("the record names no rules, so it is read as freestyle".into());
    }

    pub(crate) fn push(&mut self, step: Step, line: usize, written: &str) -> Result<(), RecordError> {
        self.steps.push(step);
        self.sources.push((line, excerpt(written)));
        RecordError::check_limit(self.steps.len(), MAX_MOVES, "moves")
    }

    pub(crate) fn move_count(&self) -> usize {
        count_moves(&self.steps)
    }

    fn check_game(&self, game: &Game) -> Result<(), RecordError> {
        let other = match (self.family, &self.game) {
            (Some(family), _) if family_of(game) != Some(family) => format!("{family:?}"),
            (None, Some(name)) if !name.eq_ignore_ascii_case(game.name()) => excerpt(name),
            _ => return Ok(()),
        };
        Err(RecordError::Mismatch(format!("this is a record of {other}, not of {}", game.name())))
    }

    fn replay_noting<B: Notation + StoneBoard>(
        &self,
        start: B,
        notes: &mut Vec<String>,
    ) -> Result<History<B>, RecordError> {
        if let Some(list) = &self.list {
            let mut position = Position::new(start);
            list.play(&mut position, notes)?;
            return Ok(position.into());
        }
        let (width, height) = start.dimensions();
        if let Some((x, y)) = self.dimensions.filter(|&wanted| wanted != (width, height)) {
            let cause = format!("the record's board is {x}x{y}, but the game's is {width}x{height}");
            return Err(RecordError::Mismatch(cause));
        }
        History::replay(start, &self.steps).map_err(|(index, cause)| {
            let (line, written) = &self.sources[index];
            match self.steps[index] {
                Step::SetUp { .. } => RecordError::invalid(*line, format!("the stones set up: {cause}")),
                Step::Move(..) => {
                    let number = count_moves(&self.steps[..=index]);
                    RecordError::Move { line: *line, error: MoveListError::new(number, written, cause) }
                }
            }
        })
    }
}

fn count_moves(steps: &[Step]) -> usize {
    steps.iter().filter(|step| matches!(step, Step::Move(..))).count()
}

fn family_of(game: &Game) -> Option<StoneFamily> {
    StoneFamily::of(game.codes("sgf"))
}

/// Also drops the Ctrl-Z with which DOS programs end a file.
fn with_plain_line_ends(text: &str) -> String {
    text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n")
}
