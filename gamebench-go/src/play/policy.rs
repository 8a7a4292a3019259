//! How a playout chooses its moves: it answers the last one if it can, and else plays at random.

use gamebench_core::Rng;

use super::patterns::{PATTERNS, Patterns};
use super::rollout::{Rollout, below};
use super::tactics::FEW_CONTACTS;
use crate::cells::{Cell, NOWHERE, other};
use crate::ring::{each_side, sides};

/// How often, in 256 moves, each kind of reply is looked for.
const ATARI_RATE: u8 = 240;
const NAKADE_RATE: u8 = 230;
const TWO_LIBERTY_RATE: u8 = 200;
const EYE_RATE: u8 = 200;
const PATTERN_RATE: u8 = 250;

/// Moves to draw from.
#[derive(Default)]
struct Candidates {
    cells: [u16; 16],
    count: usize,
}

impl Candidates {
    #[inline(always)]
    fn offer_if(&mut self, cell: Cell, condition: bool) {
        self.cells[self.count % self.cells.len()] = cell as u16;
        self.count += usize::from(condition);
    }

    /// A random one that is safe to play. If there is none, the list is left empty.
    #[inline(always)]
    fn draw(&mut self, rollout: &Rollout, rng: &mut Rng) -> Option<Cell> {
        while self.count > 0 {
            let place = below(rng, self.count) % self.cells.len();
            let cell = self.cells[place].into();
            if rollout.is_safe(cell) {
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
        let mut candidates = Candidates::default();
        let (neighbours, own) = (chains.shape.neighbours(last), chains.ring(last).stones(colour));

        let ataris = own & chains.ataris(last);
        if ((ataris != 0) | chains.in_atari(last)) & (dice[0] < ATARI_RATE) {
            if chains.in_atari(last) {
                candidates.offer_if(chains.liberties(last).only(), true);
            }
            for stone in each_side(ataris).map(|side| neighbours[side]) {
                candidates.offer_if(chains.liberties(stone).only(), true);
                chains.counter_captures(stone, |cell| candidates.offer_if(cell, true));
            }
            if let Some(cell) = candidates.draw(rollout, rng) {
                return Some(cell);
            }
        }

        // After a capture, or a stone inside the opponent's own eye, a small space may be left.
        let space = if rollout.captured == NOWHERE { chains.a_liberty_of(last) } else { rollout.captured };
        if (space != NOWHERE) & chains.ring(space).may_be_nakade(other(colour)) & (dice[1] < NAKADE_RATE)
            && let Some(vital) = chains.vital_point(space, other(colour))
        {
            return Some(vital);
        }

        if dice[2] < TWO_LIBERTY_RATE {
            let is_short = |stone| chains.liberties(stone).contacts() <= FEW_CONTACTS;
            let mut pressed = Candidates::default();
            pressed.offer_if(last, is_short(last));
            let short = own & !ataris & sides(|side| is_short(neighbours[side]));
            (0..4).for_each(|side| pressed.offer_if(neighbours[side], short >> side & 1 == 1));
            for &stone in &pressed.cells[..pressed.count] {
                if let Some([one, another]) = chains.two_liberties(stone.into()) {
                    let owner = chains.colour(stone.into());
                    candidates.offer_if(one, chains.gains_liberties(owner, one, another));
                    candidates.offer_if(another, chains.gains_liberties(owner, another, one));
                }
            }
            if let Some(cell) = candidates.draw(rollout, rng) {
                return Some(cell);
            }
        }

        let (around, empty) = (chains.shape.ring(last), chains.ring(last).all_empty());
        if dice[3] < EYE_RATE {
            for side in each_side(chains.ring(last).empty()) {
                candidates.offer_if(around[side], chains.makes_eye(around[side], colour));
            }
            if let Some(cell) = candidates.draw(rollout, rng) {
                return Some(cell);
            }
        }

        let empty = if dice[4] < PATTERN_RATE { empty } else { 0 };
        for (place, cell) in around.into_iter().enumerate() {
            let fits = self.patterns.suggest(chains.ring(cell), colour);
            candidates.offer_if(cell, u32::from(fits) & empty >> place != 0);
        }
        candidates.draw(rollout, rng)
    }
}

impl Rollout {
    /// Whether a stone on the empty `cell` is legal, and neither a self-atari nor fills an eye.
    #[inline(always)]
    pub fn is_safe(&self, cell: Cell) -> bool {
        let Self { chains, turn, .. } = self;
        !chains.ring(cell).is_cramped()
            || (cell != turn.ko
                && !chains.is_precious(cell, turn.colour)
                && !chains.is_self_atari(cell, turn.colour))
    }

    /// The move to play when chance has picked the empty `cell`: that, a better one next to it, or none.
    #[inline(always)]
    pub fn improved(&self, cell: Cell) -> Option<Cell> {
        let (chains, colour) = (&self.chains, self.turn.colour);
        let ring = chains.ring(cell);
        if !ring.is_cramped() {
            return Some(cell);
        }
        if ring.empty() == 0 && (chains.is_precious(cell, colour) || !self.is_legal(cell)) {
            return None;
        }
        // One step further makes an eye of the point instead of filling it.
        if ring.is_almost_eye(colour) && self.is_safe(chains.a_liberty_of(cell)) {
            return Some(chains.a_liberty_of(cell));
        }
        if !chains.is_self_atari(cell, colour) {
            return Some(cell);
        }
        // Approach from the other side first.
        let other_liberty = chains.joined(cell, colour).liberties.only();
        if self.is_safe(other_liberty) {
            return Some(other_liberty);
        }
        chains.is_sacrifice(cell, colour).then_some(cell)
    }
}
