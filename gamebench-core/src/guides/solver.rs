//! What makes the solver fast.

use super::search::{HasMoves, SearchGuide};
use crate::value::{Key, Value};

/// Advice for the [`Solver`](crate::Solver). A wrong bound makes its scores wrong; the test kit compares
/// every claim with plain minimax.
///
/// ```
/// use gamebench_core::guides::{Candidate, SearchGuide, SolverGuide};
/// use gamebench_core::{Board, Solve, Solver, Value};
/// # use gamebench_core::testkit::Nim;
///
/// #[derive(Clone)]
/// struct Counting;
///
/// impl SearchGuide<Nim> for Counting {}
/// impl SolverGuide<Nim> for Counting {
///     fn solver_order(&self, nim: &Nim) -> Option<Value> {
///         Some(nim.next_player().sign() * Value::from(nim.stones % 4))
///     }
///     fn solver_moves(&self, nim: &Nim, target: Value, _: &mut impl FnMut(Candidate<u8>)) -> Option<Value> {
///         (nim.stones <= 3 && target <= 1).then_some(1)
///     }
///     fn is_nearly_solved(&self, nim: &Nim, _target: Value) -> bool {
///         nim.stones < 8
///     }
///     fn plies_to_score(&self, nim: &Nim, score: Value) -> Option<u16> {
///         Some(u16::from(nim.stones / 4 * 2) + u16::from(score > 0))
///     }
/// }
///
/// assert_eq!(Solver::new().guided(Counting).solve(&Nim::new(20))?.score, -1);
/// # Ok::<(), gamebench_core::EngineError>(())
/// ```
#[allow(unused_variables)]
pub trait SolverGuide<B: HasMoves>: SearchGuide<B> {
    /// An estimate for `First` by which to order the moves that lead here, in place of
    /// [`heuristic_value`](crate::Board::heuristic_value).
    #[inline(always)]
    fn solver_order(&self, board: &B) -> Option<Value> {
        None
    }

    /// Tells the solver about all moves at once, which can be much faster than its playing each.
    ///
    /// The solver asks whether the side to move scores at least `target`. If that is evident, return
    /// a lower bound on the score that reaches it. Otherwise `add` each move that might, and return an
    /// upper bound, below `target`, on the scores of all the others; a move that ends the game is one
    /// of those. `None` leaves the work to the solver.
    #[inline(always)]
    fn solver_moves(
        &self,
        board: &B,
        target: Value,
        add: &mut impl FnMut(Candidate<B::Move>),
    ) -> Option<Value> {
        None
    }

    /// Whether so few moves still matter to `target` that the solver will settle it in a few dozen
    /// nodes. It then keeps this position's children in a small table that needs no trip to memory.
    #[inline(always)]
    fn is_nearly_solved(&self, board: &B, target: Value) -> bool {
        false
    }

    /// How many plies are left under best play, in a game whose score for the side to move tells that.
    #[inline(always)]
    fn plies_to_score(&self, board: &B, score: Value) -> Option<u16> {
        None
    }
}

/// A move that [`SolverGuide::solver_moves`] leaves for the solver to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate<M> {
    /// The move, which does not end the game.
    pub mv: M,
    /// The [`solver_key`](crate::Board::solver_key) after it, or `None` to keep that position out of the table.
    pub key: Option<Key>,
    /// Whether the same player moves again.
    pub keeps_turn: bool,
    /// Higher is searched first. A heuristic that the solver is [given](crate::Solver::ordered_by) adds 256 for
    /// each factor of e in the odds.
    pub order: i32,
}
