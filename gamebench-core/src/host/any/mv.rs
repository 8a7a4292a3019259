//! A move of any game.

use std::fmt;

use arrayvec::ArrayString;

use crate::rules::Notation;

/// A move of an [`AnyBoard`](crate::AnyBoard): the text that its game writes for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AnyMove(ArrayString<{ Self::MAX_LENGTH }>);

impl AnyMove {
    /// The most bytes that a move's text may have.
    pub const MAX_LENGTH: usize = 60;

    pub(super) fn of<B: Notation>(board: &B, mv: B::Move) -> Self {
        Self::named(&board.format_move(mv))
    }

    pub(super) fn named(name: &str) -> Self {
        // Longer text breaks the contract of `Notation`. Cut short, it is refused as illegal.
        let fitting = (0..=name.len().min(Self::MAX_LENGTH)).rev().find_map(|end| name.get(..end));
        Self(fitting.and_then(|name| ArrayString::from(name).ok()).unwrap_or_default())
    }

    /// The move as its game writes it.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for AnyMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
