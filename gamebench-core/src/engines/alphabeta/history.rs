//! Which moves have refuted other positions: killers, countermoves, history and continuation history.

use crate::engines::move_id::id_count;
use crate::rules::{Board, MAX_PLY, Player};

const MAX_HISTORY: i32 = 1 << 14;
const NO_MOVE: u16 = u16::MAX;
const FIRST_KILLER_SCORE: i32 = 1024;
/// Pairs of moves are hashed into at most so many places.
const MAX_PAIRS: usize = 1 << 16;

/// A move, with what the engine knows it by and how promising it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scored<M> {
    pub mv: M,
    pub id: u16,
    pub is_capture: bool,
    pub score: i32,
}

/// What the scores of one node's moves depend on.
#[derive(Clone, Copy)]
pub(super) struct Context {
    player: usize,
    ply: usize,
    killers: [u16; 2],
    /// The last move and the rows of the continuation history for the last two, where those are used.
    continuation: Option<(usize, [usize; 2])>,
}

/// What one thread has learnt in this game.
#[derive(Clone, Debug)]
pub(super) struct MoveHistory {
    history: Vec<[i16; 2]>,
    continuations: Vec<i16>,
    countermoves: Vec<[u16; 2]>,
    killers: Vec<[u16; 2]>,
    /// The move played at each ply of the path, after two for the plies before the root.
    path: Vec<u16>,
}

impl MoveHistory {
    pub fn new<B: Board>() -> Self {
        let ids = id_count::<B>();
        Self {
            history: vec![[0; 2]; ids],
            continuations: vec![0; (8 * ids * ids).min(MAX_PAIRS).next_power_of_two()],
            countermoves: vec![[NO_MOVE; 2]; ids],
            killers: vec![[NO_MOVE; 2]; MAX_PLY + 1],
            path: vec![0; MAX_PLY + 3],
        }
    }

    pub fn clear(&mut self) {
        self.history.fill([0; 2]);
        self.continuations.fill(0);
        self.countermoves.fill([NO_MOVE; 2]);
        self.killers.fill([NO_MOVE; 2]);
        self.path.fill(0);
    }

    #[inline(always)]
    pub fn note_move(&mut self, ply: usize, id: u16) {
        self.path[ply + 2] = id;
    }

    #[inline(always)]
    pub fn context(&self, player: Player, ply: usize, has_continuations: bool) -> Context {
        let row = |back: usize| {
            let pair = 4 * u32::from(self.path[ply + 1 - back]) + 2 * back as u32 + player.index() as u32;
            (pair.wrapping_mul(0x9e37_79b9) >> 16) as usize
        };
        let continuation = has_continuations.then(
            #[inline(always)]
            || (self.path[ply + 1].into(), [row(0), row(1)]),
        );
        Context { player: player.index(), ply, killers: self.killers[ply], continuation }
    }

    /// How promising a move is, apart from its place in the game's list.
    #[inline(always)]
    pub fn score(&self, context: &Context, id: u16) -> i32 {
        let [first, second] = context.killers;
        let mut score = i32::from(self.history[usize::from(id)][context.player]);
        let mut killers = 2 * i32::from(id == first) + i32::from(id == second);
        if let Some((last, rows)) = context.continuation {
            killers = 4 * (killers + i32::from(id == self.countermoves[last][context.player]));
            for row in rows {
                score +=
                    i32::from(self.continuations[(row + usize::from(id)) & (self.continuations.len() - 1)]);
            }
        }
        score + killers * FIRST_KILLER_SCORE / 2
    }

    /// The last of `tried` refuted the position; the others had failed to. Captures need no history.
    #[inline(always)]
    pub fn learn<M>(&mut self, context: &Context, depth: i32, tried: &[Scored<M>]) {
        let Some((best, failed)) = tried.split_last().filter(|(best, _)| !best.is_capture) else { return };
        if context.killers[0] != best.id {
            self.killers[context.ply] = [best.id, context.killers[0]];
        }
        if let Some((last, _)) = context.continuation {
            self.countermoves[last][context.player] = best.id;
        }
        let bonus = (8 * depth * depth + 32).min(MAX_HISTORY / 8)
            * if context.continuation.is_some() { 2 } else { 1 };
        self.reward(context, best.id, (bonus * failed.len().clamp(1, 6) as i32).min(MAX_HISTORY));
        for tried in failed.iter().filter(|tried| !tried.is_capture) {
            self.reward(context, tried.id, -bonus);
        }
    }

    /// Shrinks the old value in proportion, so that history stays in range and follows the search.
    #[inline(always)]
    fn reward(&mut self, context: &Context, id: u16, bonus: i32) {
        let update = |old: &mut i16| *old += (bonus - i32::from(*old) * bonus.abs() / MAX_HISTORY) as i16;
        update(&mut self.history[usize::from(id)][context.player]);
        if let Some((_, rows)) = context.continuation {
            let mask = self.continuations.len() - 1;
            for row in rows {
                update(&mut self.continuations[(row + usize::from(id)) & mask]);
            }
        }
    }
}
