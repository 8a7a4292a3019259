//! First opinions of moves, as the results of imaginary playouts.

use gamebench_core::guides::Prior;

use super::patterns::PATTERNS;
use crate::cells::{Cell, Cells, EDGE, EMPTY, NOWHERE, colour_of, other};
use crate::{Go, Move};

/// Every move starts with this many wins and as many losses.
const EVEN: u16 = 9;

/// Wins that a move is credited with.
const CAPTURE_ONE: u16 = 12;
const CAPTURE_MORE: u16 = 24;
const RESCUE: u16 = 16;
const LADDER_ATTACK: u16 = 16;
const ATARI: u16 = 4;
const PATTERN: u16 = 8;
const OPEN_GROUND: u16 = 8;
/// By the steps from the last stone, where a whole chain is one step.
const NEAR_1: u16 = 12;
const NEAR_2: u16 = 7;
const NEAR_3: u16 = 3;

/// Losses that a move is charged with.
const SELF_ATARI: u16 = 20;
const LADDER_RUN: u16 = 20;
const LONELY_EDGE: u16 = 20;
const FIRST_LINE: u16 = 3;
const EARLY_PASS: u16 = 20;

impl Go {
    pub(crate) fn add_priors(&self, moves: &[Move], priors: &mut Vec<Prior>) {
        let (chains, colour) = (&self.chains, colour_of(self.state.next));
        let mut opinions = Cells::filled(Prior { wins: EVEN, losses: EVEN });
        if self.last_move() != Some(Move::PASS) {
            opinions[Move::PASS.cell()].losses += EARLY_PASS;
        }
        self.credit_nearness(&mut opinions);
        for head in
            chains.shape.cells().filter(|&cell| chains.colour(cell) != EMPTY && chains.head(cell) == cell)
        {
            self.credit_tactics(head, &mut opinions);
        }
        let patterns = &*PATTERNS;
        priors.extend(moves.iter().map(|&mv| {
            let (cell, mut prior) = (mv.cell(), opinions[mv.cell()]);
            if !mv.is_stone() {
                return prior;
            }
            if chains.is_self_atari(cell, colour) {
                prior.losses +=
                    if chains.is_sacrifice(cell, colour) { SELF_ATARI / 2 } else { 2 * SELF_ATARI };
            } else if patterns.suggest(chains.ring(cell), colour) {
                prior.wins += PATTERN;
            }
            match self.line(cell) {
                1 | 2 if self.is_lonely(cell) => prior.losses += LONELY_EDGE,
                1 => prior.losses += FIRST_LINE,
                3 | 4 if self.is_lonely(cell) => prior.wins += OPEN_GROUND,
                _ => {}
            }
            prior
        }));
    }

    /// The line that `cell` is on, from 1 at the edge.
    fn line(&self, cell: Cell) -> u8 {
        let point = self.chains.shape.point(cell);
        (point.x + 1).min(point.y + 1).min(self.settings.width - point.x).min(self.settings.height - point.y)
    }

    /// Whether no stone is within two steps of `cell` or a knight's move from it.
    fn is_lonely(&self, cell: Cell) -> bool {
        let chains = &self.chains;
        let is_bare = |cell| chains.colour(cell) == EMPTY || chains.colour(cell) == EDGE;
        let is_clear = |cell| chains.colour(cell) == EDGE || chains.shape.ring(cell).into_iter().all(is_bare);
        is_clear(cell) && chains.shape.neighbours(cell).into_iter().all(is_clear)
    }

    fn credit_nearness(&self, opinions: &mut Cells<Prior>) {
        let chains = &self.chains;
        let Some(last) = self.last_move().filter(|mv| mv.is_stone()) else { return };
        let mut seen = Cells::filled(false);
        let mut queue = arrayvec::ArrayVec::<u16, { crate::cells::CELLS }>::new();
        let mut reach = |cell, queue: &mut arrayvec::ArrayVec<u16, _>| {
            if !seen[cell] && chains.colour(cell) != EDGE {
                for member in chains.stones(cell) {
                    seen[member] = true;
                    queue.push(member as u16);
                }
            }
        };
        reach(last.cell(), &mut queue);
        let mut done = 0;
        for wins in [NEAR_1, NEAR_2, NEAR_3] {
            let frontier = done..queue.len();
            done = queue.len();
            for place in frontier {
                chains
                    .shape
                    .neighbours(queue[place].into())
                    .into_iter()
                    .for_each(|next| reach(next, &mut queue));
            }
            queue[done..].iter().for_each(|&cell| opinions[cell.into()].wins += wins);
        }
    }

    /// Judges the moves that capture or save the chain at `head`.
    fn credit_tactics(&self, head: Cell, opinions: &mut Cells<Prior>) {
        let (chains, colour) = (&self.chains, colour_of(self.state.next));
        let is_own = chains.colour(head) == colour;
        if chains.in_atari(head) {
            let liberty = chains.liberties(head).only();
            let mut rescue = NOWHERE;
            if !is_own {
                opinions[liberty].wins += if chains.size(head) > 1 { CAPTURE_MORE } else { CAPTURE_ONE };
                return;
            }
            chains.counter_captures(head, |cell| rescue = cell);
            opinions[rescue].wins += if rescue == NOWHERE { 0 } else { RESCUE };
            if chains.clone().is_caught_running(head) {
                opinions[liberty].losses += LADDER_RUN;
            } else {
                opinions[liberty].wins += RESCUE;
            }
        } else if !is_own && let Some([one, another]) = chains.two_liberties(head) {
            for (chase, run) in [(one, another), (another, one)] {
                if chains.is_self_atari(chase, colour) {
                    continue;
                }
                let is_ladder = !chains.gains_liberties(other(colour), run, chase) && {
                    let mut chains = chains.clone();
                    chains.play(chase, colour, |_| ());
                    let mut can_capture = false;
                    chains.counter_captures(head, |_| can_capture = true);
                    !can_capture && chains.is_caught_running(head)
                };
                opinions[chase].wins += if is_ladder { LADDER_ATTACK } else { ATARI };
            }
        }
    }
}
