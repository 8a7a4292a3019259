//! How a playout chooses its moves: it answers the last one if it can, and else plays at random.

use gamebench_core::Rng;

use super::patterns::{PATTERNS, Patterns};
use super::rollout::{Rollout, below};
use crate::cells::{Cell, EMPTY, NOWHERE, other};

/// How often, in 256 moves, each kind of reply is looked for.
const NAKADE_RATE: u8 = 230;
const ATARI_RATE: u8 = 240;
const TWO_LIBERTY_RATE: u8 = 200;
const EYE_RATE: u8 = 200;
const PATTERN_RATE: u8 = 240;

/// One of the moves offered to it, each as likely as any other.
struct Candidates {
    cells: [u16; 16],
    count: usize,
}

impl Candidates {
    #[inline(always)]
    fn offer_if(&mut self, cell: Cell, condition: bool) {
        self.cells[self.count % self.cells.len()] = cell as u16;
        self.count = (self.count + usize::from(condition)).min(self.cells.len() - 1);
    }

    /// Empties the list, and returns a random one that `suits`.
    #[inline(always)]
    fn draw(&mut self, rng: &mut Rng, suits: impl Fn(Cell) -> bool) -> Option<Cell> {
        while self.count > 0 {
            let place = below(rng, self.count) % self.cells.len();
            let cell = self.cells[place].into();
            if suits(cell) {
                return Some(cell);
            }
            self.count -= 1;
            self.cells[place] = self.cells[self.count % self.cells.len()];
        }
        None
    }
}

/// Chooses moves with Go's knowledge.
#[derive(Clone, Copy)]
pub(super) struct Policy {
    patterns: &'static Patterns,
}

impl Policy {
    pub fn new() -> Self {
        Self { patterns: &PATTERNS }
    }

    /// The stone to play, or `None` to pass.
    #[inline(always)]
    pub fn choose(self, rollout: &mut Rollout, rng: &mut Rng) -> Option<Cell> {
        if rollout.turn.recent[0] != NOWHERE
            && let Some(reply) = self.reply(rollout, rng)
        {
            return Some(reply);
        }
        rollout.sample(
            rng,
            #[inline(always)]
            |rollout, cell, _| rollout.improved(cell),
        )
    }

    #[inline(always)]
    fn reply(self, rollout: &Rollout, rng: &mut Rng) -> Option<Cell> {
        let (chains, colour, last) = (&rollout.chains, rollout.turn.colour, rollout.turn.recent[0]);
        let dice = rng.u64(..).to_le_bytes();
        let mut candidates = Candidates { cells: [0; 16], count: 0 };
        let is_safe = |cell| cell != rollout.turn.ko && !chains.is_self_atari(cell, colour);
        if dice[0] < NAKADE_RATE
            && rollout.captured != NOWHERE
            && let Some(vital) = chains.vital_point(rollout.captured, other(colour))
        {
            return Some(vital);
        }
        // The last stone's chain, and the own chains that it touches.
        let mut pressed = Candidates { cells: [0; 16], count: 0 };
        pressed.offer_if(last, chains.liberties(last).contacts() <= 6);
        for neighbour in chains.shape.neighbours(last) {
            let is_short = chains.liberties(neighbour).contacts() <= 6;
            pressed.offer_if(neighbour, (chains.colour(neighbour) == colour) & is_short);
        }
        let pressed = pressed.cells[..pressed.count].iter().map(|&stone| Cell::from(stone));
        if dice[1] < ATARI_RATE {
            for stone in pressed.clone().filter(|&stone| chains.in_atari(stone)) {
                candidates.offer_if(chains.liberties(stone).only(), true);
                if stone != last {
                    chains.counter_captures(stone, |cell| candidates.offer_if(cell, true));
                }
            }
            if let Some(cell) = candidates.draw(rng, is_safe) {
                return Some(cell);
            }
        }
        if dice[2] < TWO_LIBERTY_RATE {
            for stone in pressed {
                let Some([one, another]) = chains.two_liberties(stone) else { continue };
                let owner = chains.colour(stone);
                let gains = [
                    chains.gains_liberties(owner, one, another),
                    chains.gains_liberties(owner, another, one),
                ];
                candidates.offer_if(one, gains[0]);
                candidates.offer_if(another, gains[1]);
            }
            if let Some(cell) = candidates.draw(rng, |cell| is_safe(cell) && !chains.is_eye(cell, colour)) {
                return Some(cell);
            }
        }
        let mut around = Candidates { cells: [0; 16], count: 0 };
        for cell in chains.shape.ring(last) {
            around.offer_if(cell, chains.colour(cell) == EMPTY);
        }
        let around = around.cells[..around.count].iter().map(|&cell| Cell::from(cell));
        if dice[3] < EYE_RATE {
            for cell in around.clone() {
                candidates.offer_if(cell, rollout.makes_eye(cell));
            }
            if let Some(cell) = candidates.draw(rng, is_safe) {
                return Some(cell);
            }
        }
        if dice[4] < PATTERN_RATE {
            for cell in around {
                candidates.offer_if(cell, self.patterns.suggest(chains, cell, colour));
            }
        }
        candidates.draw(rng, |cell| is_safe(cell) && !chains.is_eye(cell, colour))
    }
}

impl Rollout {
    /// Whether a stone on the empty `cell` would finish an eye next to it.
    #[inline(always)]
    fn makes_eye(&self, cell: Cell) -> bool {
        let chains = &self.chains;
        let is_pocket = |next| (chains.colour(next) == EMPTY) & (chains.liberties(next).contacts() == 1);
        let mut neighbours = chains.shape.neighbours(cell).into_iter();
        neighbours.any(|next| is_pocket(next) && chains.would_be_eye(next, self.turn.colour))
    }

    /// The move to play when chance has picked the empty `cell`: that, a better one next to it, or none.
    #[inline(always)]
    pub fn improved(&self, cell: Cell) -> Option<Cell> {
        let (chains, colour) = (&self.chains, self.turn.colour);
        if chains.liberties(cell).contacts() >= 2 {
            return Some(cell);
        }
        if chains.is_eye(cell, colour) || !self.is_legal(cell) {
            return None;
        }
        let is_safe = |cell| cell != self.turn.ko && !chains.is_self_atari(cell, colour);
        // One step further makes an eye of the point instead of filling it.
        if chains.liberties(cell).contacts() == 1 && chains.would_be_eye(cell, colour) {
            let further = chains.liberties(cell).only();
            if is_safe(further) {
                return Some(further);
            }
        }
        if is_safe(cell) {
            return Some(cell);
        }
        // Approach from the other side first.
        let other_liberty = chains.joined(cell, colour).liberties.only();
        if other_liberty != NOWHERE && is_safe(other_liberty) && !chains.is_eye(other_liberty, colour) {
            return Some(other_liberty);
        }
        chains.is_sacrifice(cell, colour).then_some(cell)
    }
}
