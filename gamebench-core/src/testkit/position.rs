//! The checks that look at one position alone.

use rustc_hash::FxHashSet;

use super::failure::{Checked, require};
use crate::Rng;
use crate::engines::search_moves;
use crate::guides::{Forcing, MctsGuide, Omitted, Order, SearchGuide, Trace};
use crate::rules::{Board, Key, Player};

/// Checks how the game ends, before anything else relies on that.
pub(super) fn check_ending<B: Board>(board: &B) -> Checked<B::Move> {
    let (is_over, winner) = (board.is_end_position(), board.winner());
    require!(is_over || winner.is_none(), Ending, "winner is {winner:?}, but is_end_position is false");
    if let Some(history) = board.history() {
        require!(
            is_over || history.draw().is_none(),
            History,
            "the history has drawn, but is_end_position is false"
        );
        require!(
            is_over || board.key().is_none_or(|key| key == history.key()),
            History,
            "the history's key is not the board's"
        );
    }
    if is_over {
        let score = board.final_score();
        require!(
            score.signum() == winner.map_or(0, Player::sign),
            FinalScore,
            "final_score is {score}, but winner is {winner:?}"
        );
        require!(
            (-B::MAX_SCORE..=B::MAX_SCORE).contains(&score),
            FinalScore,
            "final_score is {score}, but MAX_SCORE is {}",
            B::MAX_SCORE
        );
    } else {
        require!(
            !board.valid_moves().is_empty(),
            HasMove,
            "the game is not over, but there is no valid move"
        );
    }
    Ok(())
}

/// `trials` are some of the `moves` and some from other positions.
pub(super) fn check_moves<B: Board>(board: &B, moves: &[B::Move], trials: &[B::Move]) -> Checked<B::Move> {
    let (mut seen, mut indices) = (FxHashSet::default(), FxHashSet::default());
    for &mv in moves {
        require!(seen.insert(mv), ValidMoves, "valid_moves lists {mv:?} twice");
        if B::MOVE_INDICES > 0 {
            let index = board.move_index(mv);
            require!(
                index < B::MOVE_INDICES,
                MoveIndex,
                "{mv:?} has index {index}, but MOVE_INDICES is {}",
                B::MOVE_INDICES
            );
            require!(indices.insert(index), MoveIndex, "{mv:?} shares index {index} with another move");
        }
    }
    for &mv in trials {
        let is_over = board.is_end_position() && board.is_valid_move(mv);
        require!(!is_over, AfterTheEnd, "the game is over, but is_valid_move accepts {mv:?}");
        let is_listed = seen.contains(&mv);
        let but = if is_listed { "refuses a listed move:" } else { "accepts a move that is not open now:" };
        require!(board.is_valid_move(mv) == is_listed, ValidMoves, "is_valid_move {but} {mv:?}");
    }
    Ok(())
}

pub(super) fn check_key_form<B: Board>(board: &B, start: &B) -> Checked<B::Move> {
    let keys = [("key", board.key(), start.key()), ("solver_key", board.solver_key(), start.solver_key())];
    for (name, key, first) in keys {
        require!(
            key.is_some() == first.is_some(),
            KeyForm,
            "{name} is {key:?} here, but {first:?} at the start"
        );
        let bits = Key::BITS - key.unwrap_or(0).leading_zeros();
        require!(bits <= B::KEY_BITS, KeyForm, "{name} has {bits} bits, but KEY_BITS is {}", B::KEY_BITS);
    }
    require!(board.rules_key() == start.rules_key(), KeyForm, "rules_key has changed since the start");
    Ok(())
}

/// Checks that the hooks of an unfinished position offer legal moves.
pub(super) fn check_hooks<B: Board>(
    board: &B,
    moves: &[B::Move],
    earlier_own_move: Option<B::Move>,
    rng: &mut Rng,
) -> Checked<B::Move> {
    let legal: FxHashSet<_> = moves.iter().copied().collect();
    let check_offer = |hook: &str, offered: &[B::Move]| {
        let mut seen = FxHashSet::default();
        for mv in offered {
            require!(legal.contains(mv), HookMoves, "{hook} offers {mv:?}, which is not a valid move");
            require!(seen.insert(mv), HookMoves, "{hook} offers {mv:?} twice");
        }
        Ok(())
    };
    // Engines keep the moves of several plies in one list.
    let check_appended = |hook: &str, append: &dyn Fn(&mut Vec<B::Move>)| {
        let mut list: Vec<_> = moves.iter().rev().copied().collect();
        append(&mut list);
        let is_kept = list.iter().take(moves.len()).eq(moves.iter().rev());
        require!(is_kept, HookMoves, "{hook} must append, but changes what the list held");
        check_offer(hook, &list[moves.len()..])
    };
    if let Some(chances) = board.chances() {
        let (outcomes, chances): (Vec<_>, Vec<f64>) = chances.into_iter().unzip();
        check_offer("chances", &outcomes)?;
        require!(B::HAS_CHANCE, Chances, "a position has chances, but HAS_CHANCE is false");
        require!(outcomes.len() == moves.len(), Chances, "chances lists {outcomes:?} of the moves {moves:?}");
        let is_whole =
            chances.iter().all(|&chance| chance > 0.0) && (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9;
        require!(is_whole, Chances, "the probabilities are {chances:?}");
        return Ok(());
    }
    let guide = B::guide();
    for order in [Order::BestFirst, Order::Any] {
        check_appended("search_moves", &|list| _ = guide.search_moves(board, order, list))?;
    }
    let threats = [Forcing::Threats, Forcing::PromisingThreats]
        .into_iter()
        .chain(earlier_own_move.map(Forcing::ThreatsAfter));
    for kind in threats.filter(|_| guide.has_threats()).chain([Forcing::Captures]) {
        check_appended("forcing_moves", &|list| guide.forcing_moves(board, kind, list))?;
    }
    check_offer("natural_moves", guide.natural_moves(board, &|| false).moves())?;
    check_offer("playout_move", guide.playout_move(board, rng).as_slice())?;
    let random = board.random_move(rng);
    require!(random.is_some(), HookMoves, "random_move gives no move");
    check_offer("random_move", random.as_slice())?;

    let (mut searched, mut priors) = (Vec::new(), Vec::new());
    let omitted = search_moves(&guide, board, Order::BestFirst, &mut searched);
    let missing = moves.len() - searched.len();
    require!(
        omitted != Omitted::Nothing || missing == 0,
        Omitted,
        "search_moves says Nothing, but leaves out {missing} of the moves"
    );
    guide.priors(board, &searched, &mut priors);
    let (priors, searched) = (priors.len(), searched.len());
    require!([0, searched].contains(&priors), MonteCarlo, "{priors} priors for {searched} moves");
    let fault = guide.mcts_settings(board).check().err().or(guide.search_settings(board).check().err());
    require!(fault.is_none(), Settings, "{}", fault.map(|fault| fault.to_string()).unwrap_or_default());
    if rng.u8(..8) == 0 {
        guide.playout(board, rng, &mut Trace::default());
    }
    let (lower, upper) = board.score_bounds();
    require!(lower <= upper, ScoreBounds, "score_bounds run from {lower} down to {upper}");
    Ok(())
}
