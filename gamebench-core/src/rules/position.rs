//! A game so far.

use std::sync::Arc;

use crate::rules::{Board, MoveError, MoveListError, Notation, split_fen, split_joined_moves, split_moves};

/// A start position, the moves played since, and the board that they lead to.
#[derive(Clone, Debug)]
pub struct Position<B: Board> {
    start: Arc<B>,
    moves: Vec<B::Move>,
    board: B,
}

impl<B: Board> Position<B> {
    /// A game that starts from `board`.
    pub fn new(board: B) -> Self {
        Self { start: Arc::new(board.clone()), moves: Vec::new(), board }
    }

    /// The game in which `moves` have led from `start` to `board`.
    pub(crate) fn from_parts(start: B, moves: Vec<B::Move>, board: B) -> Self {
        Self { start: Arc::new(start), moves, board }
    }

    /// The board before the first move.
    pub fn start(&self) -> &B {
        &self.start
    }

    /// The moves since the start.
    pub fn moves(&self) -> &[B::Move] {
        &self.moves
    }

    /// The board now.
    pub fn board(&self) -> &B {
        &self.board
    }

    pub(crate) fn board_mut(&mut self) -> &mut B {
        &mut self.board
    }

    /// Plays `mv`.
    ///
    /// # Errors
    ///
    /// If the game is over or the move is illegal. Nothing changes then.
    pub fn try_play(&mut self, mv: B::Move) -> Result<(), MoveError> {
        if self.board.is_end_position() {
            return Err(MoveError::GameOver);
        }
        if !self.board.is_valid_move(mv) {
            return Err(MoveError::not_legal());
        }
        self.play_unchecked(mv);
        Ok(())
    }

    /// Plays a move that the caller knows to be legal.
    pub fn play_unchecked(&mut self, mv: B::Move) {
        self.board.do_move(mv);
        self.moves.push(mv);
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<B::Move> {
        let mv = self.moves.pop()?;
        self.board.undo_move(mv);
        Some(mv)
    }
}

impl<B: Notation> Position<B> {
    /// The game that `text` describes: a move list from `start`, or `fen TEXT` under its rules.
    ///
    /// # Errors
    ///
    /// As [`play_list`](Self::play_list).
    pub fn parse(start: B, text: &str) -> Result<Self, MoveListError> {
        let mut position = Self::new(start);
        position.play_list(text)?;
        Ok(position)
    }

    /// Plays the move written `text`.
    ///
    /// # Errors
    ///
    /// If `text` is no legal move. Nothing changes then.
    pub fn play_text(&mut self, text: &str) -> Result<B::Move, MoveError> {
        let mv = self.board.read_move(text)?;
        self.play_unchecked(mv);
        Ok(mv)
    }

    /// Plays a move list as people type it: with commas, semicolons or white space between the moves,
    /// with or without move numbers and a closing result. `start` is the empty list. Moves of a letter
    /// and a number need no separator, as in `h8i9j8`.
    ///
    /// `fen TEXT` and `fen TEXT moves MOVES` begin a new game from the position that
    /// [`Notation::parse_position`] reads.
    ///
    /// # Errors
    ///
    /// Names the first wrong move, or what is wrong with TEXT. Nothing changes then.
    pub fn play_list(&mut self, text: &str) -> Result<(), MoveListError> {
        let (Some(fen), moves) = split_fen(text) else {
            return self.play_moves(text).map_err(|mut error| {
                if error.number == 1 && self.board.parse_position(text.trim()).is_ok() {
                    error.cause =
                        MoveError::Unreadable("this is a position, so write `fen` before it".into());
                }
                error
            });
        };
        let start = self.board.parse_position(fen).map_err(|cause| MoveListError::in_fen(fen, cause))?;
        let mut position = Self::new(start);
        position.play_moves(moves)?;
        *self = position;
        Ok(())
    }

    fn play_moves(&mut self, text: &str) -> Result<(), MoveListError> {
        let before = self.moves.len();
        let words = split_joined_moves(&self.board, split_moves(text, self.board.has_one_character_moves())?);
        self.moves.reserve(words.len());
        for (index, word) in words.into_iter().enumerate() {
            if let Err(cause) = self.play_text(word) {
                while self.moves.len() > before {
                    self.undo();
                }
                return Err(MoveListError::new(index + 1, word, cause));
            }
        }
        Ok(())
    }

    /// The moves since the start, as text.
    pub fn move_names(&self) -> Vec<String> {
        self.start.format_line(&self.moves)
    }
}
