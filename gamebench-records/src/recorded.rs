//! A game with its settings, ready to play on or to save.

use gamebench_core::host::Scoring;
use gamebench_core::{AnyBoard, Board, Position, Variant};

use crate::{History, RecordError, sgf, stones, text};

/// A game that came from a file or is on its way to one.
#[derive(Clone, Debug)]
pub struct RecordedGame {
    /// The game and its settings.
    pub variant: Variant,
    /// What was played.
    pub history: History<AnyBoard>,
    /// The players' names, by [`Player::index`](gamebench_core::Player::index).
    pub players: [Option<String>; 2],
    /// The result to write, such as `W+R` when Black resigned. With none, it is the board's.
    pub result: Option<String>,
    /// What a user should know of how the file was read, such as that it names rules that we lack.
    pub notes: Vec<String>,
}

/// The content of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedFile {
    /// The usual ending of its name, without the dot.
    pub extension: &'static str,
    /// Its text.
    pub text: String,
}

impl RecordedGame {
    /// A game of `variant` between unnamed players.
    pub fn new(variant: Variant, position: Position<AnyBoard>) -> Self {
        Self { variant, history: position.into(), players: [None, None], result: None, notes: Vec::new() }
    }

    /// The game since the last break in its [`History`].
    pub fn position(&self) -> &Position<AnyBoard> {
        self.history.position()
    }

    /// A file that opens to the same settings and position: SGF for Go and Gomoku, and a move list
    /// under headers for any other game.
    pub fn save(&self) -> SavedFile {
        match self.to_sgf() {
            Ok(text) => SavedFile { extension: "sgf", text },
            Err(_) => SavedFile { extension: "txt", text: text::write(self) },
        }
    }

    /// The game as text to copy, which [`Record::parse`](crate::Record::parse) reads back: a move
    /// list under headers or, where moves alone do not tell the game, SGF.
    pub fn to_text(&self) -> String {
        let (start, usual) = (self.position().start(), self.variant.start());
        let is_usual = start.next_player() == usual.next_player() && stones(start).eq(stones(usual));
        if is_usual && !self.history.has_breaks() { text::write(self) } else { self.save().text }
    }

    /// The game as SGF. The same game always gives the same bytes.
    ///
    /// # Errors
    ///
    /// If it is neither Go nor Gomoku, or its board is larger than SGF's 52 lines.
    pub fn to_sgf(&self) -> Result<String, RecordError> {
        sgf::write(self)
    }
}

/// A count as SGF and GTP write it: `B+3.5`, `W+12` or `0`.
pub fn score_text(scoring: &Scoring) -> String {
    let margin = scoring.points[0] - scoring.points[1];
    if margin == 0.0 {
        "0".into()
    } else {
        format!("{}+{}", if margin > 0.0 { 'B' } else { 'W' }, margin.abs())
    }
}
