//! Sorts a position's moves into settled and open ones, for a game that leaves this to the solver.

use super::entry::{Bounds, NO_MOVE};
use super::order::Estimate;
use crate::engines::watch::Watch;
use crate::guides::{Candidate, Omitted, Order, SolverGuide};
use crate::rules::{Board, Key, Player, Tactics, Value};
use crate::{ContractError, EngineError};

/// Does the work of [`SolverGuide::solver_moves`] by playing each move.
#[inline(always)]
pub(super) fn by_playing<B: Board>(
    guide: &impl SolverGuide<B>,
    order: &mut Option<Estimate<B>>,
    board: &mut B,
    target: Value,
    watch: &mut Watch,
    add: &mut impl FnMut(Candidate<B::Move>),
) -> Result<Value, EngineError> {
    let player = board.next_player();
    let mut best = NO_MOVE;
    let mut moves = board.valid_moves();
    // Moves that provably lose matter only to the question of how badly.
    if target >= 0 && tactics(board) == Tactics::Threatened {
        let mut defences = Vec::new();
        if let Some(Omitted::LoseWithin(_)) = guide.search_moves(board, Order::BestFirst, &mut defences) {
            (moves, best) = (defences.into(), -1);
        }
    }
    watch.charge(moves.len());
    for (place, &mv) in moves.iter().enumerate() {
        board.do_move(mv);
        let verdict = static_bounds(board, player).map(|bounds| bounds.verdict(target));
        if let Ok(None) = verdict {
            let given = if let Some(order) = order { Some(order(board)) } else { guide.solver_order(board) };
            let estimate = given.unwrap_or_else(
                #[inline(always)]
                || board.heuristic_value(),
            );
            let order = estimate.clamp(-(1 << 20), 1 << 20) * player.sign() * 1024 - place.min(1023) as i32;
            add(Candidate { mv, key: table_key(board), keeps_turn: board.next_player() == player, order });
        }
        board.undo_move(mv);
        best = best.max(verdict?.unwrap_or(NO_MOVE));
        if best >= target {
            break;
        }
    }
    Ok(best)
}

/// The position's key, unless its score may depend on the way there.
#[inline(always)]
pub(super) fn table_key(board: &impl Board) -> Option<Key> {
    board.solver_key().filter(|_| board.history().is_none_or(|history| history.is_irrelevant()))
}

/// A game's claims ignore its history.
#[inline(always)]
fn tactics(board: &impl Board) -> Tactics {
    if board.history().is_some() { Tactics::Unknown } else { board.tactics() }
}

/// What the game says of `player`'s score without a search.
#[inline(always)]
pub(super) fn static_bounds<B: Board>(board: &B, player: Player) -> Result<Bounds, EngineError> {
    let possible = Bounds { lower: -B::MAX_SCORE, upper: B::MAX_SCORE };
    if board.is_end_position() {
        if !board.is_result_certain() {
            return Err(EngineError::Unsupported(
                "this game's results are estimates, so it cannot be solved".into(),
            ));
        }
        let score = board.final_score();
        if !(possible.lower..=possible.upper).contains(&score) {
            return Err(ContractError::ScoreOutOfRange.into());
        }
        return Ok(Bounds::exactly(player.sign() * score));
    }
    let (lower, upper) = board.score_bounds();
    let tactical = match tactics(board) {
        Tactics::WinsIn(_) => Bounds { lower: 1, ..possible },
        Tactics::LosesIn(_) => Bounds { upper: -1, ..possible },
        Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => possible,
    };
    let declared = Bounds { lower, upper }.and(possible).seen_by(player == Player::First);
    Ok(declared.and(tactical.seen_by(board.next_player() == player)))
}
