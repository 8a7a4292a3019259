//! Compares what the hooks claim with plain minimax, where that is small enough.

use rustc_hash::FxHashMap;

use super::cursor::Cursor;
use super::failure::{Checked, Fault, Rule, require};
use super::position::check_ending;
use crate::Rng;
use crate::engines::{GameGuide, search_moves};
use crate::guides::{Omitted, Order, SolverGuide};
use crate::rules::{Board, Key, Player, Tactics, Value};

/// Keeps the recursion within a test thread's stack.
const MAX_DEPTH: u16 = 40;
const OMITTED_MOVES_TRIED: usize = 3;

pub(super) struct Oracle<M> {
    /// The positions that the present question may still visit.
    pub nodes_left: usize,
    pub solved: usize,
    /// The score for the side to move under each solver key, and a line that leads there.
    scores: FxHashMap<Key, (Value, Vec<M>)>,
}

/// A move's exact score for the mover, and the game's claim of the plies that it leaves.
struct Reply<M> {
    mv: M,
    score: Value,
    plies: Option<u16>,
}

impl<M: Copy + Eq + std::fmt::Debug> Oracle<M> {
    pub fn new() -> Self {
        Self { nodes_left: 0, solved: 0, scores: FxHashMap::default() }
    }

    fn visit(&mut self) -> Option<()> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        Some(())
    }

    /// Checks the forced results that `tactics` and `search_moves` claim in an unfinished position.
    pub fn check_claims<B: Board<Move = M>>(&mut self, cursor: &mut Cursor<B>, rng: &mut Rng) -> Checked<M> {
        let (mover, tactics) = (cursor.board.next_player(), cursor.board.tactics());
        if let Tactics::WinsIn(plies) | Tactics::LosesIn(plies) = tactics {
            let winner = if tactics == Tactics::WinsIn(plies) { mover } else { mover.opponent() };
            let in_time = self.wins_within(cursor, winner, plies);
            require!(in_time != Some(false), Tactics, "tactics says {tactics:?}, but that can be avoided");
            let sooner = self.wins_within(cursor, winner, plies.saturating_sub(1));
            require!(sooner != Some(true), Tactics, "tactics says {tactics:?}, but {winner} can win sooner");
        }
        let mut searched = Vec::new();
        if let Omitted::LoseWithin(plies) =
            search_moves(&GameGuide, &cursor.board, Order::BestFirst, &mut searched)
        {
            let omitted = cursor.board.valid_moves().into_iter().filter(|mv| !searched.contains(mv));
            for mv in rng.choose_multiple(omitted, OMITTED_MOVES_TRIED) {
                cursor.play(mv);
                let loses = self.wins_within(cursor, mover.opponent(), plies.saturating_sub(1));
                require!(
                    loses != Some(false),
                    Omitted,
                    "search_moves left out the last move as LoseWithin({plies}), but it does not"
                );
                cursor.undo();
            }
        }
        Ok(())
    }

    /// Whether `player` can force a win within `plies`; `None` if that is too much work to tell.
    fn wins_within<B: Board<Move = M>>(
        &mut self,
        cursor: &mut Cursor<B>,
        player: Player,
        plies: u16,
    ) -> Option<bool> {
        let board = &cursor.board;
        self.visit().filter(|()| plies <= MAX_DEPTH)?;
        // A claim may ignore the history.
        if board.history().is_some_and(|history| history.draw().is_some()) {
            return None;
        } else if board.is_end_position() {
            return Some(board.is_result_certain() && board.winner() == Some(player));
        }
        if plies == 0 {
            return Some(false);
        }
        // The hook only puts the likely moves first. None is left out.
        let (is_mover, mut moves, mut likely) =
            (board.next_player() == player && board.chances().is_none(), board.valid_moves(), Vec::new());
        if board.chances().is_none() {
            search_moves(&GameGuide, board, Order::BestFirst, &mut likely);
        }
        likely.truncate(8);
        moves.sort_by_key(|mv| !likely.contains(mv));
        for mv in moves {
            cursor.play(mv);
            let wins = self.wins_within(cursor, player, plies - 1);
            cursor.undo();
            if wins? == is_mover {
                return Some(is_mover);
            }
        }
        Some(!is_mover)
    }

    /// The exact score for `First`, if it is within reach. Checks every position that it solves.
    pub fn solve<B: Board<Move = M>>(
        &mut self,
        cursor: &mut Cursor<B>,
        depth: u16,
    ) -> Checked<M, Option<Value>> {
        if B::HAS_CHANCE || depth > MAX_DEPTH || self.visit().is_none() {
            return Ok(None);
        }
        let is_drawn = cursor.board.history().is_some_and(|history| history.draw().is_some());
        if is_drawn || cursor.board.is_end_position() && !cursor.board.is_result_certain() {
            return Ok(None);
        }
        check_ending(&cursor.board)?;
        if cursor.board.is_end_position() {
            return Ok(Some(cursor.board.final_score()));
        }
        let (sign, mut replies) = (cursor.board.next_player().sign(), Vec::new());
        for mv in cursor.board.valid_moves() {
            cursor.play(mv);
            let score = self.solve(cursor, depth + 1)?;
            let board = &cursor.board;
            let plies = if board.is_end_position() {
                Some(0)
            } else {
                score.and_then(|score| GameGuide.plies_to_score(board, score * board.next_player().sign()))
            };
            cursor.undo();
            let Some(score) = score else { return Ok(None) };
            replies.push(Reply { mv, score: sign * score, plies });
        }
        let score = replies.iter().map(|reply| reply.score).max().unwrap_or(0);
        self.solved += 1;
        self.check_solver_key(cursor, score)?;
        check_scores(&cursor.board, score, &replies)?;
        for target in [score - 1, score, score + 1, 0, 1] {
            if (1 - B::MAX_SCORE..=B::MAX_SCORE).contains(&target) {
                check_solver_moves(cursor, target, score, &replies)?;
            }
        }
        Ok(Some(sign * score))
    }

    fn check_solver_key<B: Board<Move = M>>(&mut self, cursor: &Cursor<B>, score: Value) -> Checked<M> {
        let Some(key) = cursor.board.solver_key() else { return Ok(()) };
        let (other, line) = self.scores.entry(key).or_insert_with(|| (score, cursor.line.clone()));
        if *other == score {
            return Ok(());
        }
        // Unless the game has written a solver key, repetition may be the cause, which the key check weighs.
        let is_own = cursor.board.key() != Some(key) || (*other != 0 && score != 0);
        let problem = format!(
            "two positions have the solver key {key:#x}, but score {score} and {other} for the side to move"
        );
        if is_own {
            Err(Fault { rule: Rule::SolverKey, problem, other_line: Some(line.clone()) })
        } else {
            Ok(())
        }
    }
}

/// `score` is the exact one for the side to move.
fn check_scores<B: Board>(board: &B, score: Value, replies: &[Reply<B::Move>]) -> Checked<B::Move> {
    let (for_first, (lower, upper)) = (score * board.next_player().sign(), board.score_bounds());
    require!(
        (lower..=upper).contains(&for_first),
        ScoreBounds,
        "score_bounds are {lower} to {upper}, but best play scores {for_first}"
    );
    let tactics = board.tactics();
    let is_true = match tactics {
        Tactics::WinsIn(_) => score > 0,
        Tactics::LosesIn(_) => score < 0,
        Tactics::Unknown | Tactics::Pressed | Tactics::Threatened => true,
    };
    require!(is_true, Tactics, "tactics says {tactics:?}, but best play scores {score} for the side to move");
    let mut searched = Vec::new();
    if let Omitted::LoseWithin(_) = search_moves(&GameGuide, board, Order::BestFirst, &mut searched) {
        for Reply { mv, score, .. } in replies.iter().filter(|reply| !searched.contains(&reply.mv)) {
            require!(*score < 0, Omitted, "search_moves leaves out {mv:?} as losing, but it scores {score}");
        }
    }
    if let Some(plies) = GameGuide.plies_to_score(board, score) {
        let mut best = replies.iter().filter(|reply| reply.score == score);
        let is_met = best.any(|reply| reply.plies.is_none_or(|left| left + 1 == plies));
        require!(
            is_met,
            PliesToScore,
            "plies_to_score({score}) is {plies}, but no best move leaves one ply less"
        );
    }
    Ok(())
}

fn check_solver_moves<B: Board>(
    cursor: &mut Cursor<B>,
    target: Value,
    score: Value,
    replies: &[Reply<B::Move>],
) -> Checked<B::Move> {
    let (mover, mut candidates) = (cursor.board.next_player(), Vec::new());
    let Some(bound) =
        GameGuide.solver_moves(&cursor.board, target, &mut |candidate| candidates.push(candidate))
    else {
        return Ok(());
    };
    if bound >= target {
        require!(
            bound <= score,
            SolverMoves,
            "solver_moves({target}) promises {bound}, but best play scores {score}"
        );
        return Ok(());
    }
    let mut reach = bound;
    for candidate in candidates {
        let reply = replies.iter().find(|reply| reply.mv == candidate.mv);
        require!(
            reply.is_some(),
            HookMoves,
            "solver_moves offers {:?}, which is not a valid move",
            candidate.mv
        );
        reach = reply.map_or(reach, |reply| reach.max(reply.score));
        cursor.play(candidate.mv);
        let board = &cursor.board;
        require!(
            !board.is_end_position(),
            SolverMoves,
            "solver_moves({target}) offered the last move, which ends the game"
        );
        let is_true = candidate.keeps_turn == (board.next_player() == mover)
            && candidate.key.is_none_or(|key| board.solver_key() == Some(key));
        require!(
            is_true,
            SolverMoves,
            "solver_moves({target}) got the key or the turn wrong in {candidate:?}"
        );
        cursor.undo();
    }
    require!(
        reach >= score,
        SolverMoves,
        "solver_moves({target}) allows at most {reach}, but best play scores {score}"
    );
    Ok(())
}
