//! Killer moves and the history heuristic: which moves have refuted other positions.

use crate::engines::move_id::id_count;
use crate::rules::{Board, MAX_PLY, Player};

const MAX_HISTORY: i32 = 1 << 14;
const NO_MOVE: u16 = u16::MAX;

const FIRST_KILLER_SCORE: i32 = 1024;

/// A move, with what the engine knows it by and how promising it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored<M> {
    pub mv: M,
    pub id: u16,
    pub score: i32,
}

/// What one thread has learnt in this game about which moves refute others.
#[derive(Clone, Debug)]
pub(super) struct MoveHistory {
    history: Vec<[i16; 2]>,
    killers: Vec<[u16; 2]>,
}

impl MoveHistory {
    pub fn new<B: Board>() -> Self {
        Self { history: vec![[0; 2]; id_count::<B>()], killers: vec![[NO_MOVE; 2]; MAX_PLY + 1] }
    }

    pub fn clear(&mut self) {
        self.history.fill([0; 2]);
        self.killers.fill([NO_MOVE; 2]);
    }

    /// How promising a move is, apart from its place in the game's list.
    #[inline(always)]
    pub fn score(&self, player: Player, ply: usize, id: u16) -> i32 {
        let [first, second] = self.killers[ply];
        i32::from(self.history[usize::from(id)][player.index()])
            + i32::from(id == first) * FIRST_KILLER_SCORE
            + i32::from(id == second) * FIRST_KILLER_SCORE / 2
    }

    /// The last of `tried` refuted the position; the others had failed to.
    #[inline(always)]
    pub fn learn<M>(&mut self, player: Player, ply: usize, depth: i32, tried: &[Scored<M>]) {
        let Some((best, failed)) = tried.split_last() else { return };
        let killers = &mut self.killers[ply];
        if killers[0] != best.id {
            *killers = [best.id, killers[0]];
        }
        let bonus = (8 * depth * depth + 32).min(MAX_HISTORY / 8);
        self.nudge(player, best.id, bonus * failed.len().clamp(1, 6) as i32);
        for tried in failed {
            self.nudge(player, tried.id, -bonus);
        }
    }

    /// Shrinks the old value in proportion, so that history stays in range and follows the search.
    #[inline(always)]
    fn nudge(&mut self, player: Player, id: u16, bonus: i32) {
        let history = &mut self.history[usize::from(id)][player.index()];
        *history += (bonus - i32::from(*history) * bonus.abs() / MAX_HISTORY) as i16;
    }
}
