//! What passes between a game and the Monte Carlo search.

use crate::{Board, ContractError, MAX_PLY, Outcome, Player, Rng};

/// What a game believes of a move before any playout, as the results of imaginary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prior {
    /// The playouts that the mover won.
    pub wins: u16,
    /// The playouts that the mover lost.
    pub losses: u16,
}

/// Notes who was first to play each move of a playout, for RAVE. The default notes nothing.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    first_players: Vec<Option<Player>>,
}

impl Trace {
    pub(super) fn new(move_indices: usize) -> Self {
        Self { first_players: vec![None; move_indices] }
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
            *first = first.or(Some(player));
        }
    }

    /// Notes a move that came before all those recorded.
    #[inline(always)]
    pub(super) fn prepend(&mut self, player: Player, index: u16) {
        if let Some(first) = self.first_players.get_mut(usize::from(index)) {
            *first = Some(player);
        }
    }

    #[inline(always)]
    pub(super) fn was_played_by(&self, player: Player, index: u16) -> bool {
        self.first_players.get(usize::from(index)) == Some(&Some(player))
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.first_players.fill(None);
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
