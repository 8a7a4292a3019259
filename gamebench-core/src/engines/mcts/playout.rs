//! Plays a game out, a move at a time.

use crate::engines::move_id::move_id;
use crate::guides::{MctsGuide, Trace};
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
        let mv = next_move(guide, &self.board, rng, trace)?;
        self.board.do_move(mv);
        self.plies_left -= 1;
        Ok(Outcome::of(&self.board).or((self.plies_left == 0).then_some(Outcome::Draw)))
    }
}

/// Draws the next move of a playout, and tells `trace`.
#[inline(always)]
pub(super) fn next_move<B: Board>(
    guide: &impl MctsGuide<B>,
    board: &B,
    rng: &mut Rng,
    trace: &mut Trace,
) -> Result<B::Move, ContractError> {
    let mv = roll(board, rng)
        .or_else(
            #[inline(always)]
            || guide.playout_move(board, rng),
        )
        .or_else(
            #[inline(always)]
            || board.random_move(rng),
        )
        .ok_or(ContractError::NoMoves)?;
    if trace.is_wanted() {
        trace.record(board.next_player(), move_id(board, mv).map_or(usize::MAX, usize::from));
    }
    Ok(mv)
}

/// The result of one whole playout from an unfinished position.
#[inline(always)]
pub(crate) fn play_out<B: Board>(
    guide: &impl MctsGuide<B>,
    board: &B,
    rng: &mut Rng,
    trace: &mut Trace,
) -> Result<Outcome, ContractError> {
    if let Some(outcome) = guide.playout(board, rng, trace) {
        return Ok(outcome);
    }
    let mut playout = Playout::new(board);
    loop {
        if let Some(outcome) = playout.step(guide, rng, trace)? {
            return Ok(outcome);
        }
    }
}
