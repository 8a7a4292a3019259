//! Checks a heuristic's range, state and sign.

use super::cursor::{Cursor, moves_of};
use super::failure::{Checked, require};
use crate::Rng;
use crate::engines::Heuristic;
use crate::rules::{Board, MAX_HEURISTIC, MAX_PLY, Player, Value};

/// A named heuristic of any type.
pub(super) trait Judge<B: Board> {
    fn name(&self) -> &'static str;

    /// The value of `board`, computed afresh.
    fn value(&self, board: &B) -> Value;

    /// Follows `line` from the cursor and back, as a search does.
    fn check_line(&self, cursor: &mut Cursor<B>, line: &[B::Move]) -> Checked<B::Move>;
}

impl<B: Board, H: Heuristic<B>> Judge<B> for (&'static str, H) {
    fn name(&self) -> &'static str {
        self.0
    }

    fn value(&self, board: &B) -> Value {
        let mut heuristic = self.1.clone();
        heuristic.reset(board);
        heuristic.value(board)
    }

    fn check_line(&self, cursor: &mut Cursor<B>, line: &[B::Move]) -> Checked<B::Move> {
        let (name, mut heuristic) = self.clone();
        let check = |heuristic: &H, board: &B, when| {
            if !board.is_end_position() {
                let (found, fresh) = (heuristic.clone().value(board), self.value(board));
                require!(
                    (-MAX_HEURISTIC..=MAX_HEURISTIC).contains(&fresh),
                    HeuristicRange,
                    "{name} is {fresh}"
                );
                require!(found == fresh, HeuristicState, "{name} is {found} {when}, but {fresh} after reset");
                let (moves, mut ratings) = (board.valid_moves(), Vec::new());
                heuristic.clone().rate_moves(board, &moves, &mut ratings);
                let (moves, ratings) = (moves.len(), ratings.len());
                require!(
                    [0, moves].contains(&ratings),
                    Ratings,
                    "{name} gives {ratings} ratings for {moves} moves"
                );
            }
            Ok(())
        };
        heuristic.reset(&cursor.board);
        for &mv in line {
            check(&heuristic, &cursor.board, "after these moves")?;
            heuristic.before_move(&cursor.board, mv);
            cursor.play(mv);
        }
        check(&heuristic, &cursor.board, "after these moves")?;
        for &mv in line.iter().rev() {
            cursor.undo();
            heuristic.after_undo(&cursor.board, mv);
            check(&heuristic, &cursor.board, "after later moves were undone")?;
        }
        Ok(())
    }
}

/// How many standard errors below 0 a correlation must be.
const SIGNIFICANT: f64 = -3.0;
const LAST_PLIES: usize = 6;

/// Warns of each judge whose values late in random games point to the loser.
pub(super) fn sign_warnings<B: Board>(
    cursor: &mut Cursor<B>,
    judges: &[Box<dyn Judge<B>>],
    mut plies: usize,
    rng: &mut Rng,
) -> Vec<String> {
    let start = cursor.board.clone();
    // For each judge and side to move: a game's mean value, and its result.
    let mut samples = vec![[Vec::new(), Vec::new()]; judges.len()];
    for _ in 0..plies / 20 {
        *cursor = Cursor { board: start.clone(), line: Vec::new() };
        while cursor.line.len() < MAX_PLY
            && let Some(mv) = rng.choice(moves_of(&cursor.board))
        {
            cursor.play(mv);
        }
        let (length, result) = (cursor.line.len(), cursor.board.winner().map_or(0, Player::sign));
        let mut sums = vec![[(0.0, 0.0); 2]; judges.len()];
        for _ in 0..LAST_PLIES.min(length) {
            cursor.undo();
            for (judge, sums) in judges.iter().zip(&mut sums) {
                let (sum, count) = &mut sums[cursor.board.next_player().index()];
                (*sum, *count) = (*sum + f64::from(judge.value(&cursor.board)), *count + 1.0);
            }
        }
        for (samples, (sum, count)) in samples.iter_mut().flatten().zip(sums.into_iter().flatten()) {
            samples.extend((count > 0.0).then(|| (sum / count, f64::from(result))));
        }
        let Some(left) = plies.checked_sub(length) else { break };
        plies = left;
    }
    let warning = |(judge, samples): (&dyn Judge<B>, [Vec<_>; 2])| {
        let when = match samples.map(|samples| significance(&samples) < SIGNIFICANT) {
            [false, false] => return None,
            [true, true] => "",
            [true, false] => " when First is to move",
            [false, true] => " when Second is to move",
        };
        Some(format!(
            "{} seems to have the wrong sign{when}: it favours the side that goes on to lose. \
             Make it positive when First stands better, whoever is to move",
            judge.name()
        ))
    };
    judges.iter().map(Box::as_ref).zip(samples).filter_map(warning).collect()
}

/// The correlation of the pairs, in standard errors. Not a number if either side is constant.
fn significance(pairs: &[(f64, f64)]) -> f64 {
    let count = pairs.len() as f64;
    let mean = |term: &dyn Fn(f64, f64) -> f64| pairs.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / count;
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let spread = mean(&|x, _| (x - mean_x).powi(2)) * mean(&|_, y| (y - mean_y).powi(2));
    mean(&|x, y| (x - mean_x) * (y - mean_y)) * (count / spread).sqrt()
}
