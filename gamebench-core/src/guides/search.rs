//! Which moves are worth searching.

use super::settings::SearchSettings;
use crate::Rng;
use crate::player::Outcome;

/// Every [`Board`](crate::Board). It lets the guides name a board's moves, and needs no `impl`.
pub trait HasMoves {
    /// [`Board::Move`](crate::Board::Move).
    type Move;
}

/// Advice for alpha-beta. The other engines also take their moves from it.
///
/// A hook appends to the list that it is given, and only legal moves, each once. An illegal move is
/// played as it is, with whatever that does to the board. The test kit checks every hook.
///
/// ```
/// use gamebench_core::guides::{Forcing, Omitted, Order, SearchGuide, SearchSettings};
/// use gamebench_core::{AlphaBeta, Board, Engine, Limits};
/// # use gamebench_core::testkit::Nim;
///
/// #[derive(Clone)]
/// struct Careful;
///
/// impl SearchGuide<Nim> for Careful {
///     fn search_moves(&self, nim: &Nim, _: Order, moves: &mut Vec<u8>) -> Option<Omitted> {
///         moves.extend(nim.valid_moves().into_iter().filter(|taken| !(1..=3).contains(&(nim.stones - taken))));
///         Some(Omitted::LoseWithin(2))
///     }
///     fn forcing_moves(&self, nim: &Nim, _: Forcing<u8>, moves: &mut Vec<u8>) {
///         moves.extend(nim.valid_moves().into_iter().filter(|taken| nim.stones - taken == 4));
///     }
///     fn has_threats(&self) -> bool {
///         true
///     }
///     fn search_settings(&self, _: &Nim) -> SearchSettings {
///         SearchSettings { late_reduction: 20, ..SearchSettings::default() }
///     }
/// }
///
/// let analysis = AlphaBeta::new().guided(Careful).search(&Nim::new(10), Limits::depth(6))?;
/// assert_eq!((analysis.best_move(), analysis.win_in()), (Some(2), Some(5)));
/// # Ok::<(), gamebench_core::EngineError>(())
/// ```
#[allow(unused_variables)]
pub trait SearchGuide<B: HasMoves>: Clone + Send + Sync {
    /// Appends the moves worth searching, and says what the others are. With `None` it appends nothing,
    /// and engines search all the valid moves. A wrong [`Omitted::LoseWithin`] makes proofs false.
    #[inline(always)]
    fn search_moves(&self, board: &B, order: Order, moves: &mut Vec<B::Move>) -> Option<Omitted> {
        None
    }

    /// Appends the captures or the threats, the most promising first.
    #[inline(always)]
    fn forcing_moves(&self, board: &B, kind: Forcing<B::Move>, moves: &mut Vec<B::Move>) {}

    /// Whether to ask [`forcing_moves`](Self::forcing_moves) for threats, and search runs of them for a
    /// forced win (VCF in Gomoku). [`tactics`](crate::Board::tactics) should then know every win at once,
    /// unless the player is threatened. Return a constant.
    #[inline(always)]
    fn has_threats(&self) -> bool {
        false
    }

    /// Hands the turn to the opponent for null move pruning, and says whether it did. Decline where having
    /// to move may be a disadvantage (zugzwang). The key must change, and a
    /// [`History`](crate::rules::History) takes it as irreversible. A heuristic is not told.
    ///
    /// ```
    /// # use gamebench_core::{Player, guides::SearchGuide, testkit::Nim};
    /// # #[derive(Clone)] struct Passing;
    /// impl SearchGuide<Nim> for Passing {
    ///     fn do_null_move(&self, nim: &mut Nim) -> bool {
    ///         let may_pass = nim.stones % 4 != 0;
    ///         nim.next = if may_pass { nim.next.opponent() } else { nim.next };
    ///         may_pass
    ///     }
    ///     fn undo_null_move(&self, nim: &mut Nim) {
    ///         nim.next = nim.next.opponent();
    ///     }
    /// }
    /// assert!(Passing.do_null_move(&mut Nim::new(5)));
    /// ```
    #[inline(always)]
    fn do_null_move(&self, board: &mut B) -> bool {
        false
    }

    /// Takes back the null move that was played last.
    #[inline(always)]
    fn undo_null_move(&self, board: &mut B) {}

    /// A quick guess at a result that is [not certain](crate::Board::is_result_certain), where
    /// [`winner`](crate::Board::winner) is too slow for a search.
    ///
    /// ```
    /// # use gamebench_core::{Board, Outcome, Rng, guides::SearchGuide, testkit::Nim};
    /// # #[derive(Clone)] struct Hasty;
    /// impl SearchGuide<Nim> for Hasty {
    ///     fn estimate_result(&self, nim: &Nim, _: &mut Rng) -> Option<Outcome> {
    ///         Some(Outcome::Win(nim.next_player().opponent()))
    ///     }
    /// }
    /// assert_eq!(Hasty.estimate_result(&Nim::new(0), &mut Rng::with_seed(0)), Outcome::of(&Nim::new(0)));
    /// ```
    #[inline(always)]
    fn estimate_result(&self, board: &B, rng: &mut Rng) -> Option<Outcome> {
        None
    }

    /// How alpha-beta prunes in this game, unless its user says otherwise.
    fn search_settings(&self, board: &B) -> SearchSettings {
        SearchSettings::default()
    }
}

/// The order in which [`SearchGuide::search_moves`] is asked to list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The best guess first.
    BestFirst,
    /// Whatever is cheapest, since the heuristic rates the moves.
    Any,
}

/// The legal moves that [`SearchGuide::search_moves`] left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omitted {
    /// There are none.
    Nothing,
    /// Each provably loses within this many plies, itself included.
    LoseWithin(u16),
    /// They look useless. Engines search them last, and before they claim a forced result.
    Unlikely,
}

/// Which moves [`SearchGuide::forcing_moves`] is asked for. A threat is a move after which the opponent
/// is likely to be [`Tactics::Threatened`](crate::Tactics::Threatened). A game may always list more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forcing<M> {
    /// The moves that change the heuristic's value sharply, for the quiescence search.
    Captures,
    /// Every threat.
    Threats,
    /// The threats that may lead to a further one.
    PromisingThreats,
    /// The promising threats that build on this move, the player's last.
    ThreatsAfter(M),
}
