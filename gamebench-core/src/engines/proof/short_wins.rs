//! The mate search: whether a move wins within a few plies, with no estimate and no pruning by one.

use crate::engines::heuristic::Heuristic;
use crate::engines::transpositions::{Entry, Transpositions};
use crate::engines::walker::Walker;
use crate::guides::{Forcing, Omitted, SearchGuide};
use crate::rules::{Board, Player, Tactics, Value};
use crate::value::{LIKELY_WIN, win_at};

/// Which of the attacker's moves are tried. Every reply of the defender is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::engines) enum Width {
    /// Those after which the defender is pressed or threatened.
    Forcing,
    /// Those that the guide lists, and in the last three plies its threats.
    Listed,
    Full,
}

pub(super) struct ShortWins<'s, 't, B: Board, H, G> {
    pub walker: &'s mut Walker<B, H, G>,
    pub table: &'s Transpositions<'t, B>,
    pub attacker: Player,
    pub last_ply: usize,
    pub width: Width,
    /// The moves of every node on the path, one list after another.
    pub moves: Vec<B::Move>,
    /// The move that last settled a position at each ply.
    pub killers: &'s mut [Option<B::Move>],
}

impl<B: Board, H: Heuristic<B>, G: SearchGuide<B>> ShortWins<'_, '_, B, H, G> {
    /// The value for the attacker of playing `mv` at `ply`, if that wins in time.
    #[inline(never)]
    pub fn search_after(&mut self, mv: B::Move, ply: usize) -> Option<Value> {
        if !self.walker.enter(mv) {
            return None;
        }
        let win = self.search(ply + 1);
        self.walker.leave(mv);
        win
    }

    #[inline(always)]
    fn search(&mut self, ply: usize) -> Option<Value> {
        if self.walker.board().is_end_position() {
            return Some(self.walker.result(self.attacker, ply)).filter(|&value| value > LIKELY_WIN);
        }
        let (left, is_attacking) = (self.last_ply - ply, self.walker.board().next_player() == self.attacker);
        let tactics = if left > 0 { self.walker.tactics() } else { return None };
        // In a game with threats, the tactics know every win in one ply.
        let is_too_slow = match (tactics, is_attacking) {
            (Tactics::WinsIn(plies), true) | (Tactics::LosesIn(plies), false) => {
                return (usize::from(plies) <= left).then(|| win_at(ply + usize::from(plies)));
            }
            (Tactics::WinsIn(_) | Tactics::LosesIn(_), _) => true,
            (Tactics::Threatened, _) => false,
            (_, true) => left == 1 && self.walker.has_threats(),
            (Tactics::Unknown, false) if self.width == Width::Forcing => true,
            (_, false) => left <= 2 && self.width != Width::Full,
        };
        if is_too_slow {
            return None;
        }
        let start = self.moves.len();
        let win = if is_attacking { self.attack(ply, tactics) } else { self.defend(ply) };
        self.moves.truncate(start);
        if let Some(value) = win {
            self.table.put_proof(self.walker, Entry::proof(value, is_attacking), ply);
        }
        win
    }

    fn attack(&mut self, ply: usize, tactics: Tactics) -> Option<Value> {
        let start = self.moves.len();
        if self.width != Width::Full && self.last_ply - ply <= 3 && tactics != Tactics::Threatened {
            self.walker.forcing_moves(Forcing::Threats, &mut self.moves);
        } else if self.walker.best_moves(&mut self.moves) == Omitted::Unlikely && self.width == Width::Full {
            self.walker.other_moves(&mut self.moves, start);
        }
        self.killer_first(start, ply);
        (start..self.moves.len()).find_map(|index| {
            let win = self.search_after(self.moves[index], ply)?;
            self.killers[ply] = Some(self.moves[index]);
            Some(win)
        })
    }

    fn defend(&mut self, ply: usize) -> Option<Value> {
        let start = self.moves.len();
        let omitted = self.walker.best_moves(&mut self.moves);
        self.killer_first(start, ply);
        let slowest = self.refute(start, ply)?;
        match omitted {
            Omitted::Nothing => Some(slowest).filter(|_| self.moves.len() > start),
            Omitted::LoseWithin(plies) if ply + usize::from(plies) <= self.last_ply => {
                Some(slowest.min(win_at(ply + usize::from(plies))))
            }
            _ => {
                let end = self.moves.len();
                self.walker.other_moves(&mut self.moves, start);
                Some(slowest.min(self.refute(end, ply)?)).filter(|_| self.moves.len() > start)
            }
        }
    }

    /// The slowest win, if all the defender's moves from `start` lose.
    fn refute(&mut self, start: usize, ply: usize) -> Option<Value> {
        (start..self.moves.len()).try_fold(win_at(ply), |slowest, index| {
            let win = self.search_after(self.moves[index], ply);
            self.killers[ply] = if win.is_none() { Some(self.moves[index]) } else { self.killers[ply] };
            Some(slowest.min(win?))
        })
    }

    fn killer_first(&mut self, start: usize, ply: usize) {
        if let Some(place) = self.moves[start..].iter().position(|&mv| Some(mv) == self.killers[ply]) {
            self.moves[start..=start + place].rotate_right(1);
        }
    }
}
