//! What steers a Monte Carlo search.

use std::hint::select_unpredictable;

use super::search::{HasMoves, SearchGuide};
use super::settings::MctsSettings;
use crate::Rng;
use crate::player::{Outcome, Player};

/// Advice for [`Mcts`](crate::Mcts). Bad advice costs strength, but makes no proof false.
///
/// ```
/// use gamebench_core::guides::{MctsGuide, MctsSettings, Natural, Prior, SearchGuide, Trace};
/// use gamebench_core::{Board, Engine, Limits, Mcts, Outcome, Rng};
/// # use gamebench_core::testkit::Nim;
///
/// #[derive(Clone)]
/// struct Expert;
///
/// impl SearchGuide<Nim> for Expert {}
/// impl MctsGuide<Nim> for Expert {
///     fn playout_move(&self, nim: &Nim, _: &mut Rng) -> Option<u8> {
///         Some(nim.stones % 4).filter(|&taken| taken > 0)
///     }
///     fn playout(&self, nim: &Nim, _: &mut Rng, _: &mut Trace) -> Option<Outcome> {
///         (nim.stones <= 3).then(|| Outcome::Win(nim.next_player()))
///     }
///     fn priors(&self, nim: &Nim, moves: &[u8], priors: &mut Vec<Prior>) {
///         priors.extend(moves.iter().map(|&mv| Prior { wins: (mv == nim.stones % 4).into(), losses: 1 }));
///     }
///     fn natural_moves(&self, _: &Nim, _has_time: &dyn Fn() -> bool) -> Natural<u8> {
///         Natural::Prefer(vec![1])
///     }
///     fn mcts_settings(&self, _: &Nim) -> MctsSettings {
///         MctsSettings { exploration: 0.3, ..MctsSettings::default() }
///     }
/// }
///
/// assert_eq!(Mcts::new().guided(Expert).search(&Nim::new(99), Limits::nodes(200))?.best_move(), Some(3));
/// # Ok::<(), gamebench_core::EngineError>(())
/// ```
#[allow(unused_variables)]
pub trait MctsGuide<B: HasMoves>: SearchGuide<B> {
    /// The playout policy: a legal move, in place of the uniform
    /// [`random_move`](crate::Board::random_move).
    #[inline(always)]
    fn playout_move(&self, board: &B, rng: &mut Rng) -> Option<B::Move> {
        None
    }

    /// The result of one whole playout from this unfinished position, whose moves `trace` hears of. It
    /// may run on a lighter board.
    #[inline(always)]
    fn playout(&self, board: &B, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome> {
        None
    }

    /// Appends a [`Prior`] for each of `moves`, or for none, to steer the search before it has results.
    #[inline(always)]
    fn priors(&self, board: &B, moves: &[B::Move], priors: &mut Vec<Prior>) {}

    /// The moves that a person would expect here, which keep the engine sensible when every move wins
    /// alike. It is asked once a search, and may think for as long as `has_time` says.
    fn natural_moves(&self, board: &B, has_time: &dyn Fn() -> bool) -> Natural<B::Move> {
        Natural::Prefer(Vec::new())
    }

    /// The settings that suit this game, unless the engine's user gives others.
    fn mcts_settings(&self, board: &B) -> MctsSettings {
        MctsSettings::default()
    }
}

/// What a game believes of a move before any playout, as the results of imaginary ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prior {
    /// The playouts that the mover won.
    pub wins: u16,
    /// The playouts that the mover lost.
    pub losses: u16,
}

/// What [`MctsGuide::natural_moves`] says of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Natural<M> {
    /// The best of these, if any, is played unless another move does clearly better.
    Prefer(Vec<M>),
    /// This move is known to be right, whatever playouts say. Only a proof overrules it.
    Insist(M),
}

impl<M> Natural<M> {
    pub(crate) fn moves(&self) -> &[M] {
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
    pub(crate) fn new(move_indices: usize) -> Self {
        Self { first_players: vec![0; move_indices] }
    }

    /// Whether anyone listens. If not, a playout need not call [`record`](Self::record).
    #[inline(always)]
    pub fn is_wanted(&self) -> bool {
        !self.first_players.is_empty()
    }

    /// `player` has played the move with this [`move_index`](crate::Board::move_index).
    #[inline(always)]
    pub fn record(&mut self, player: Player, index: usize) {
        if let Some(first) = self.first_players.get_mut(index) {
            *first = select_unpredictable(*first == 0, 1 << player.index(), *first);
        }
    }

    /// Notes a move that came before all those recorded.
    #[inline(always)]
    pub(crate) fn prepend(&mut self, player: Player, index: u16) {
        if let Some(first) = self.first_players.get_mut(usize::from(index)) {
            *first = 1 << player.index();
        }
    }

    #[inline(always)]
    pub(crate) fn first_players<const N: usize>(&self, indices: [u16; N]) -> [i32; N] {
        let mut bits = [0; N];
        for (bit, index) in bits.iter_mut().zip(indices) {
            *bit = self.first_players.get(usize::from(index)).map_or(0, |&first| first.into());
        }
        bits
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.first_players.fill(0);
    }
}
