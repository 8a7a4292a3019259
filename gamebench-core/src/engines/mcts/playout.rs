//! Plays a game out, a move at a time.

use crate::engines::move_id::move_id;
use crate::guides::{MctsGuide, NoGuide, Trace};
use crate::rules::{Board, MAX_PLY, Outcome, roll};
use crate::{ContractError, Rng};

/// A playout that is under way.
#[derive(Debug)]
pub(super) struct Playout<B> {
    board: B,
    plies_left: usize,
}

impl<B: Board> Playout<B> {
    #[inline(always)]
    pub fn new(board: &B) -> Self {
        Self { board: board.clone(), plies_left: MAX_PLY }
    }

    /// Plays one move, and gives the result if that was the last. An endless game is a draw.
    #[inline(always)]
    pub fn step(
        &mut self,
        guide: &impl MctsGuide<B>,
        rng: &mut Rng,
        trace: &mut Trace,
    ) -> Result<Option<Outcome>, ContractError> {
        let mv = roll(&self.board, rng)
            .or_else(
                #[inline(always)]
                || guide.playout_move(&self.board, rng),
            )
            .or_else(
                #[inline(always)]
                || self.board.random_move(rng),
            )
            .ok_or(ContractError::NoMoves)?;
        if trace.is_wanted() {
            trace.record(self.board.next_player(), move_id(&self.board, mv).map_or(usize::MAX, usize::from));
        }
        self.board.do_move(mv);
        self.plies_left -= 1;
        Ok(Outcome::of(&self.board).or((self.plies_left == 0).then_some(Outcome::Draw)))
    }
}

/// The result of one uniformly random game from an unfinished position.
#[inline(always)]
pub(crate) fn play_out<B: Board>(board: &B, rng: &mut Rng) -> Result<Outcome, ContractError> {
    let mut trace = Trace::default();
    let mut playout = Playout::new(board);
    loop {
        if let Some(outcome) = playout.step(&NoGuide, rng, &mut trace)? {
            return Ok(outcome);
        }
    }
}
