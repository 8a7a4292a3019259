//! The best moves and their lines, for the solver as a player.

use super::entry::Bounds;
use super::request::played;
use super::run::Run;
use crate::engines::engine::Line;
use crate::guides::SolverGuide;
use crate::rules::{Board, MAX_PLY, Value};
use crate::{ContractError, EngineError};

impl<B: Board + Send, G: SolverGuide<B>> Run<'_, B, G> {
    /// The best of `moves`, and best play after it as far as the budget reaches.
    pub fn best_line(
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
        Ok(Line {
            moves: vec![mv],
            value: bounds.upper.min(bounds.lower.max(0)),
            expected: bounds.expected(),
            win_in: None,
            playouts: 0,
        })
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
        let plies = self.guide.plies_to_score(board, value).map(i32::from).or(wins_at_once.then_some(1));
        Ok(Line {
            moves,
            value,
            expected: Bounds::exactly(value).expected(),
            win_in: plies.filter(|_| value != 0).map(|plies| value.signum() * plies),
            playouts: 0,
        })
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
