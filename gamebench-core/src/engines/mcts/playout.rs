//! What passes between a game and the Monte Carlo search.

use std::hint::select_unpredictable;

use crate::rules::{Board, MAX_PLY, Outcome, Player};
use crate::{ContractError, Rng};

/// What a game believes of a move before any playout, as the results of imaginary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prior {
    /// The playouts that the mover won.
    pub wins: u16,
    /// The playouts that the mover lost.
    pub losses: u16,
}

/// What [`Board::natural_moves`] says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Natural<M> {
    /// The best of these, if any, is played unless another move does clearly better.
    Prefer(Vec<M>),
    /// This move is known to be right, whatever playouts say. Only a proof overrules it.
    Insist(M),
}

impl<M> Natural<M> {
    pub(super) fn moves(&self) -> &[M] {
        match self {
            Self::Prefer(moves) => moves,
            Self::Insist(mv) => std::slice::from_ref(mv),
        }
    }
}

/// Notes who was first to play each move of a playout, for RAVE. The default notes nothing.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// A bit for the player, or none. Plain numbers need no branches.
    first_players: Vec<u8>,
}

impl Trace {
    pub(super) fn new(move_indices: usize) -> Self {
        Self { first_players: vec![0; move_indices] }
    }

    /// Whether anyone listens. If not, a playout need not call [`record`](Self::record).
    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        !self.first_players.is_empty()
    }

    /// `player` has played the move with this [`move_index`](Board::move_index).
    #[inline(always)]
    pub fn record(&mut self, player: Player, index: usize) {
        if let Some(first) = self.first_players.get_mut(index) {
            *first = select_unpredictable(*first == 0, 1 << player.index(), *first);
        }
    }

    /// Notes a move that came before all those recorded.
    #[inline(always)]
    pub(super) fn prepend(&mut self, player: Player, index: u16) {
        if let Some(first) = self.first_players.get_mut(usize::from(index)) {
            *first = 1 << player.index();
        }
    }

    #[inline(always)]
    pub(super) fn first_players<const N: usize>(&self, indices: [u16; N]) -> [i32; N] {
        let mut bits = [0; N];
        for (bit, index) in bits.iter_mut().zip(indices) {
            *bit = self.first_players.get(usize::from(index)).map_or(0, |&first| first.into());
        }
        bits
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.first_players.fill(0);
    }
}

/// The default of [`Board::random_move`].
#[inline(always)]
pub(crate) fn uniform_move<B: Board>(board: &B, rng: &mut Rng) -> Option<B::Move> {
    let moves = board.valid_moves();
    let pick = (u64::from(rng.u32(..)) * moves.len() as u64) >> 32;
    moves.get(pick as usize).copied()
}

/// A playout of [`Board::random_move`]s that is under way.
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
    pub fn step(&mut self, rng: &mut Rng, trace: &mut Trace) -> Result<Option<Outcome>, ContractError> {
        let mv = self.board.random_move(rng).ok_or(ContractError::NoMoves)?;
        if B::MOVE_INDICES > 0 && trace.is_wanted() {
            trace.record(self.board.next_player(), self.board.move_index(mv));
        }
        self.board.do_move(mv);
        self.plies_left -= 1;
        Ok(self.board.outcome().or((self.plies_left == 0).then_some(Outcome::Draw)))
    }
}

/// The result of one playout from an unfinished position.
#[inline(always)]
pub(crate) fn play_out<B: Board>(board: &B, rng: &mut Rng) -> Result<Outcome, ContractError> {
    let mut trace = Trace::default();
    if let Some(outcome) = board.playout(rng, &mut trace) {
        return Ok(outcome);
    }
    let mut playout = Playout::new(board);
    loop {
        if let Some(outcome) = playout.step(rng, &mut trace)? {
            return Ok(outcome);
        }
    }
}
