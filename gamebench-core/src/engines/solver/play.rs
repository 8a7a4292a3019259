//! The solver as a player.

use super::Solver;
use super::run::Run;
use crate::engines::{Analysis, Choice, Engine, Line, Request};
use crate::rules::{Board, MAX_PLY, Position, Value};
use crate::{ContractError, EngineError};

/// It plays a move of the best score, which is its line's value. If a limit ends the solve, it plays
/// a move that keeps the best score proven so far, or failing that one that is not known to be worse.
impl<B: Board + Send> Engine<B> for Solver<B> {
    fn new_game(&mut self, _seed: u64) {
        self.forget();
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let board = position.board();
        if board.is_end_position() {
            return Err(EngineError::GameOver);
        }
        let mut run = self.start(board, &request.limits, request.stop.as_ref())?;
        let mut moves = board.valid_moves().to_vec();
        let mut lines = Vec::new();
        while lines.len() < request.lines.max(1) && !moves.is_empty() {
            let line = run.best_line(board, &moves, lines.is_empty())?;
            moves.retain(|&mv| mv != line.moves[0]);
            lines.push(line);
        }
        let best = lines.first().ok_or(ContractError::NoMoves)?;
        let statistics = crate::engines::Statistics { depth: best.moves.len() as u32, ..run.statistics() };
        Ok(Analysis { choice: Choice::Play(best.moves[0]), lines, statistics })
    }
}

impl<B: Board + Send> Run<'_, B> {
    /// The best of `moves`, and best play after it as far as the budget reaches.
    fn best_line(
        &mut self,
        board: &B,
        moves: &[B::Move],
        are_all: bool,
    ) -> Result<Line<B::Move>, EngineError> {
        if are_all {
            // The position's own score needs no exact score of any move.
            let bounds = self.narrow(board, |_| ())?;
            if bounds.lower == bounds.upper
                && let Some(mv) = self.move_reaching(board, bounds.lower)?
            {
                return self.line_from(board, mv, bounds.lower);
            }
        }
        let mut best = None;
        for &mv in moves {
            let (child, keeps_turn) = played(board, mv);
            let bounds = self.narrow(&child, |_| ())?.seen_by(keeps_turn);
            // A sure draw or win comes first, and otherwise the move that leaves most hope.
            let rank = (bounds.lower.max(-1), bounds.upper);
            if best.is_none_or(|(best_rank, _, _)| rank > best_rank) {
                best = Some((rank, bounds, mv));
            }
        }
        let (_, bounds, mv) = best.ok_or(ContractError::NoMoves)?;
        if bounds.lower == bounds.upper {
            return self.line_from(board, mv, bounds.lower);
        }
        Ok(Line { moves: vec![mv], value: bounds.upper.min(bounds.lower.max(0)), win_in: None })
    }

    /// The line that starts with `first`, a move of exactly this score.
    fn line_from(&mut self, board: &B, first: B::Move, value: Value) -> Result<Line<B::Move>, EngineError> {
        let (mut now, mut moves) = (played(board, first).0, vec![first]);
        while !now.is_end_position() && moves.len() < MAX_PLY {
            let score = if now.next_player() == board.next_player() { value } else { -value };
            let Some(mv) = self.move_reaching(&now, score)? else { break };
            now.do_move(mv);
            moves.push(mv);
        }
        // Unless the score tells, the line is one of many and its length proves nothing.
        let wins_at_once = value > 0 && moves.len() == 1 && now.is_end_position();
        let plies = board.plies_to_score(value).map(i32::from).or(wins_at_once.then_some(1));
        Ok(Line { moves, value, win_in: plies.filter(|_| value != 0).map(|plies| value.signum() * plies) })
    }

    /// A move that scores at least `score`. The table makes one of them cheap to confirm, so each
    /// gets a small allowance of nodes, and then larger ones.
    fn move_reaching(&mut self, board: &B, score: Value) -> Result<Option<B::Move>, EngineError> {
        let mut open = board.valid_moves();
        // Of equal scores, take a win that ends the game now and a loss that does not.
        let (ending, lasting): (Vec<_>, _) =
            open.drain(..).partition(|&mv| played(board, mv).0.is_end_position());
        open.extend(if score > 0 { [ending, lasting] } else { [lasting, ending] }.into_iter().flatten());
        let mut allowance = 0u64;
        while !open.is_empty() {
            for mv in std::mem::take(&mut open) {
                let (child, keeps_turn) = played(board, mv);
                let (sign, target) = if keeps_turn { (1, score) } else { (-1, 1 - score) };
                let verdict = match self.known_bounds(&child)?.verdict(target) {
                    None => self.test(&child, target, allowance)?,
                    known => known,
                };
                match verdict {
                    Some(verdict) if sign * verdict >= score => return Ok(Some(mv)),
                    Some(_) => {}
                    None => open.push(mv),
                }
            }
            if self.has_expired() || allowance == u64::MAX {
                break;
            }
            allowance = allowance.saturating_mul(8).max(8);
        }
        Ok(None)
    }
}

/// The position after `mv`, and whether the same player is to move in it.
pub(super) fn played<B: Board>(board: &B, mv: B::Move) -> (B, bool) {
    let mut child = board.clone();
    child.do_move(mv);
    let keeps_turn = child.next_player() == board.next_player();
    (child, keeps_turn)
}
