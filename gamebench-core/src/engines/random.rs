//! The weakest opponent.

use super::engine::{Analysis, Choice, Engine, Request, require_choice};
use crate::rules::{Board, Position};
use crate::{ContractError, EngineError, Rng};

/// Plays a uniformly random legal move.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// An engine whose moves follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }
}

impl<B: Board> Engine<B> for Random {
    fn new_game(&mut self, seed: u64) {
        *self = Self::new(seed);
    }

    fn think(
        &mut self,
        position: &Position<B>,
        _request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        require_choice(position.board())?;
        let mv = self.0.choice(position.board().valid_moves()).ok_or(ContractError::NoMoves)?;
        Ok(Analysis::bare(Choice::Play(mv)))
    }
}
