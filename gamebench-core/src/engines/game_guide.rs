//! The guide that an engine has unless it is given another.

use crate::Rng;
use crate::guides::{
    Candidate, Forcing, MctsGuide, MctsSettings, Natural, NoGuide, Omitted, Order, Prior, SearchGuide,
    SearchSettings, SolverGuide, Trace,
};
use crate::rules::{Board, Outcome, Value};

/// Whatever [`Board::guide`] advises. As an `Option`, it can be switched off at run time.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameGuide;

macro_rules! forward {
    ($guide:ident { $(fn $hook:ident($($argument:ident: $type:ty),*) $(-> $answer:ty)?;)* }) => {
        impl<B: Board> $guide<B> for GameGuide {
            $(#[inline(always)]
            fn $hook(&self, $($argument: $type),*) $(-> $answer)? {
                B::guide().$hook($($argument),*)
            })*
        }

        impl<B: Board> $guide<B> for Option<GameGuide> {
            $(#[inline(always)]
            fn $hook(&self, $($argument: $type),*) $(-> $answer)? {
                match self {
                    Some(_) => B::guide().$hook($($argument),*),
                    None => $guide::<B>::$hook(&NoGuide, $($argument),*),
                }
            })*
        }
    };
}

forward!(SearchGuide {
    fn search_moves(board: &B, order: Order, moves: &mut Vec<B::Move>) -> Option<Omitted>;
    fn forcing_moves(board: &B, kind: Forcing<B::Move>, moves: &mut Vec<B::Move>);
    fn has_threats() -> bool;
    fn do_null_move(board: &mut B) -> bool;
    fn undo_null_move(board: &mut B);
    fn estimate_result(board: &B, rng: &mut Rng) -> Option<Outcome>;
    fn search_settings(board: &B) -> SearchSettings;
});

forward!(SolverGuide {
    fn solver_order(board: &B) -> Option<Value>;
    fn solver_moves(board: &B, target: Value, add: &mut impl FnMut(Candidate<B::Move>)) -> Option<Value>;
    fn is_nearly_solved(board: &B, target: Value) -> bool;
    fn plies_to_score(board: &B, score: Value) -> Option<u16>;
});

forward!(MctsGuide {
    fn playout_move(board: &B, rng: &mut Rng) -> Option<B::Move>;
    fn playout(board: &B, rng: &mut Rng, trace: &mut Trace) -> Option<Outcome>;
    fn priors(board: &B, moves: &[B::Move], priors: &mut Vec<Prior>);
    fn natural_moves(board: &B, has_time: &dyn Fn() -> bool) -> Natural<B::Move>;
    fn mcts_settings(board: &B) -> MctsSettings;
});

/// Appends the moves that `guide` thinks worth searching, or else all, and says what the others are.
#[inline(always)]
pub fn search_moves<B: Board>(
    guide: &impl SearchGuide<B>,
    board: &B,
    order: Order,
    moves: &mut Vec<B::Move>,
) -> Omitted {
    match guide.search_moves(board, order, moves) {
        Some(omitted) => omitted,
        None => {
            moves.extend_from_slice(&board.valid_moves());
            Omitted::Nothing
        }
    }
}
