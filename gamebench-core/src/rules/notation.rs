//! Moves and positions as text.

use thiserror::Error;

use crate::rules::Board;

/// How a game writes and reads its moves.
pub trait Notation: Board {
    /// Writes `mv`, a move in this position, in at most 60 bytes without white space, commas or
    /// semicolons.
    fn format_move(&self, mv: Self::Move) -> String;

    /// A small number that stands for the text of `mv` in every position, so that a caller who lists moves
    /// all the time, as Python does, writes each only once.
    #[inline]
    fn text_index(&self, _mv: Self::Move) -> Option<u16> {
        None
    }

    /// Reads a move, which need not be legal. The default finds the legal move that is written so,
    /// in any letter case.
    ///
    /// # Errors
    ///
    /// If `text` names no move of this game.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        let moves = self.valid_moves();
        let exact = moves.iter().find(|&&mv| self.format_move(mv) == text);
        exact
            .or_else(|| moves.iter().find(|&&mv| self.format_move(mv).eq_ignore_ascii_case(text)))
            .copied()
            .ok_or_else(MoveError::not_legal)
    }

    /// Why the rules refuse `mv` in this unfinished position, such as "the column is full".
    fn refusal(&self, _mv: Self::Move) -> Option<String> {
        None
    }

    /// Whether every move is one character, so that a list needs no separators.
    fn has_one_character_moves(&self) -> bool {
        false
    }

    /// Writes this position as one line of text, which `fen TEXT` reads. `None` if the game has no such
    /// form.
    fn format_position(&self) -> Option<String> {
        None
    }

    /// Reads what [`format_position`](Self::format_position) writes, under this board's size and rules.
    ///
    /// # Errors
    ///
    /// If `text` is no position that the rules allow.
    fn parse_position(&self, _text: &str) -> Result<Self, PositionError> {
        Err(PositionError("this game has no text form for positions; give the moves instead".into()))
    }

    /// Reads a move and checks that it may be played now.
    ///
    /// # Errors
    ///
    /// If the game is over, or `text` is no legal move.
    fn read_move(&self, text: &str) -> Result<Self::Move, MoveError> {
        if self.is_end_position() {
            return Err(MoveError::GameOver);
        }
        let mv = self.parse_move(text.trim())?;
        if self.is_valid_move(mv) {
            Ok(mv)
        } else {
            Err(self.refusal(mv).map_or_else(MoveError::not_legal, MoveError::Illegal))
        }
    }

    /// Writes legal moves that follow one another from this position.
    fn format_line(&self, moves: &[Self::Move]) -> Vec<String> {
        let mut board = self.clone();
        let format_and_play = |&mv| {
            let text = board.format_move(mv);
            board.do_move(mv);
            text
        };
        moves.iter().map(format_and_play).collect()
    }
}

/// Why a move was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum MoveError {
    /// No move may be played any more.
    #[error("the game is over")]
    GameOver,
    /// The text is not a move; this says what a move looks like.
    #[error("{0}")]
    Unreadable(String),
    /// The rules forbid the move; this says why.
    #[error("{0}")]
    Illegal(String),
    /// A list has moves with and without separators, as in `4453 2`.
    #[error("ambiguous: each move is one character, so separate all of them or none")]
    Ambiguous,
}

impl MoveError {
    pub(crate) fn not_legal() -> Self {
        Self::Illegal("not a legal move here".into())
    }
}

/// Why the text of a position was refused.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct PositionError(pub String);
