//! The best moves and their lines, for the solver as a player.

use std::cmp::Reverse;

use super::entry::Bounds;
use super::request::played;
use super::run::Run;
use crate::engines::engine::{Line, Statistics};
use crate::guides::SolverGuide;
use crate::rules::{Board, MAX_PLY, Value};
use crate::{ContractError, EngineError};

type Report<'a, M> = &'a mut dyn FnMut(&[Line<M>], Statistics);

fn unsolved_line<M>(mv: M, bounds: Bounds) -> Line<M> {
    Line {
        moves: vec![mv],
        value: bounds.upper.min(bounds.lower.max(0)),
        expected: bounds.expected(),
        win_in: None,
        playouts: 0,
    }
}

impl<B: Board + Send, G: SolverGuide<B>> Run<'_, B, G> {
    /// The best `wanted` moves, with best play after each as far as the budget reaches. `report` hears of
    /// each better answer.
    pub fn best_lines(
        &mut self,
        board: &B,
        wanted: usize,
        mut report: Option<Report<'_, B::Move>>,
    ) -> Result<Vec<Line<B::Move>>, EngineError> {
        let (mut moves, mut lines, mut bounds) = (board.valid_moves(), Vec::new(), self.known_bounds(board)?);
        let first = *moves.first().ok_or(ContractError::NoMoves)?;
        // The position's own score needs no exact score of any move.
        while let Some(narrower) = self.narrow_once(board, bounds)? {
            bounds = narrower;
            if let Some(report) = &mut report {
                let mv = self.move_reaching(board, bounds.lower)?.unwrap_or(first);
                report(&[unsolved_line(mv, bounds)], self.statistics());
            }
        }
        if bounds.lower == bounds.upper
            && let Some(mv) = self.move_reaching(board, bounds.lower)?
        {
            lines.push(self.line_from(board, mv, bounds.lower)?);
            moves.retain(|other| *other != mv);
        }
        if lines.len() < wanted {
            let mut rated = Vec::new();
            for mv in moves {
                // Out of time, it gives the rest no look at all.
                let mut known = Bounds { lower: -B::MAX_SCORE, ..bounds };
                if self.has_time_to_answer() {
                    let (child, keeps_turn) = played(board, mv);
                    known = self.narrow(&child, |_| ())?.seen_by(keeps_turn);
                }
                rated.push((known, mv));
            }
            // A sure draw or win comes first, and otherwise the move that leaves most hope.
            rated.sort_by_key(|(known, _)| Reverse((known.lower.max(-1), known.upper)));
            for (known, mv) in rated.into_iter().take(wanted - lines.len()) {
                let is_solved = known.lower == known.upper;
                lines.push(if is_solved {
                    self.line_from(board, mv, known.lower)?
                } else {
                    unsolved_line(mv, known)
                });
            }
        }
        report.into_iter().for_each(|report| report(&lines, self.statistics()));
        Ok(lines)
    }

    /// The line that starts with `first`, a move of exactly this score.
    fn line_from(&mut self, board: &B, first: B::Move, value: Value) -> Result<Line<B::Move>, EngineError> {
        let (mut now, mut moves) = (played(board, first).0, vec![first]);
        while !now.is_end_position() && moves.len() < MAX_PLY && self.has_time_to_answer() {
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
