//! The solver's guide. It judges a position's moves side by side, one in each lane of a vector.

use gamebench_core::guides::{Candidate, MctsGuide, SearchGuide, SolverGuide};
use gamebench_core::{Board, Value};

use super::lines::{flips, playable, stable};
use super::{CORNERS, Othello, PASS, key, margin};
use crate::bits::{around, count, squares};

const LANES: usize = 8;
const QUADRANTS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];
const EDGES: u64 = 0xff81_8181_8181_81ff;
const NO_SCORE: Value = -Othello::MAX_SCORE - 1;

/// With so few squares left, a position is solved sooner than it is looked up, or than memory answers.
const KEYLESS_SQUARES: Value = 5;
const NEAR_SQUARES: Value = 9;

#[derive(Clone)]
pub(super) struct Advice;

impl SearchGuide<Othello> for Advice {}
impl MctsGuide<Othello> for Advice {}

impl SolverGuide<Othello> for Advice {
    #[inline(always)]
    fn solver_moves(
        &self,
        board: &Othello,
        target: Value,
        add: &mut impl FnMut(Candidate<u8>),
    ) -> Option<Value> {
        let &Othello { own, other, .. } = board;
        let empty = !(own | other);
        // Stable discs are counted only where the target is high enough for them to matter.
        if target > 2 * count(empty) - 4 && 64 - 2 * count(other) < target {
            let most = 64 - 2 * count(stable(other, empty));
            if most < target {
                return Some(most);
            }
        }
        // Whoever enters a region with an odd number of squares is likely to have its last move too.
        let odd = QUADRANTS.iter().fold(0, |odd, &it| odd | if count(it & empty) % 2 == 1 { it } else { 0 });
        let mut best = NO_SCORE;
        if board.playable == 0 {
            add(Candidate { mv: PASS, key: None, keeps_turn: false, order: 0 });
        } else if count(empty) == 4 {
            for square in squares(board.playable & odd).chain(squares(board.playable & !odd)) {
                let flipped = flips::<false>(square.into(), own, other);
                best = best.max(-last_three(other ^ flipped, own | flipped | 1 << square));
                if best >= target {
                    break;
                }
            }
        } else {
            best = list_moves(board, odd, add);
        }
        Some(best)
    }

    #[inline(always)]
    fn is_nearly_solved(&self, board: &Othello, _: Value) -> bool {
        count(!(board.own | board.other)) <= NEAR_SQUARES
    }
}

/// Adds the moves after which the game goes on, and returns the best score of the others.
#[inline(always)]
fn list_moves(board: &Othello, odd: u64, add: &mut impl FnMut(Candidate<u8>)) -> Value {
    let (&Othello { own, other, next, .. }, mut rest, mut best) = (board, board.playable, NO_SCORE);
    let has_keys = count(!(own | other)) - 1 > KEYLESS_SQUARES;
    while rest != 0 {
        let (mut places, lanes) = ([0; LANES], LANES.min(rest.count_ones() as usize));
        for place in &mut places {
            *place = u64::from(rest.trailing_zeros() % 64);
            rest &= rest.wrapping_sub(1);
        }
        let (mut flipped, mut replies, mut orders) = ([0; LANES], [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let disc = 1 << places[lane];
            flipped[lane] = flips::<true>(places[lane], own, other);
            let (own, other) = (own | flipped[lane] | disc, other ^ flipped[lane]);
            replies[lane] = playable::<true>(other, own);
            orders[lane] = promise(disc, own, !(own | other), replies[lane], odd);
        }
        for lane in 0..lanes {
            let (own, other) = (own | flipped[lane] | 1 << places[lane], other ^ flipped[lane]);
            if replies[lane] == 0 && playable::<false>(own, other) == 0 {
                best = best.max(margin(own, other));
            } else {
                let key = has_keys.then(|| key(other, own, next.opponent()));
                add(Candidate { mv: places[lane] as u8, key, keeps_turn: false, order: orders[lane] });
            }
        }
    }
    best
}

/// Fastest first: above all, a move that leaves few `replies` is quick to prove.
#[inline(always)]
fn promise(disc: u64, own: u64, empty: u64, replies: u64, odd: u64) -> i32 {
    let (anchored, risky) = (own & around(own & CORNERS) & EDGES, around(CORNERS & empty));
    90 * (count(disc & CORNERS) - count(replies) - count(replies & CORNERS)) - 70 * count(disc & risky)
        + 40 * count(disc & odd)
        + 20 * count(anchored)
        - 15 * count(around(own) & empty)
}

/// The score of the side to move, with three squares left. Each of their six orders gets a lane.
#[inline(always)]
fn last_three(own: u64, other: u64) -> Value {
    let empty = !(own | other);
    let [a, b, c] = [
        empty.trailing_zeros(),
        (empty & empty.wrapping_sub(1)).trailing_zeros(),
        63 - empty.leading_zeros(),
    ]
    .map(|it| u64::from(it % 64));
    // Two lanes are spare. Out of the optimiser's sight, they do not tempt it to leave the vectors.
    let [firsts, seconds, lasts] =
        std::hint::black_box([[a, a, b, b, c, c, a, a], [b, c, a, c, a, b, b, c], [c, b, c, a, b, a, c, b]]);
    let (mut own, mut other, mut sign) = (own, other, 1);
    // A second round is for the opponent, if the side to move must pass.
    for _ in 0..2 {
        // By the first square and the second: the score if the opponent takes that, if the mover does, or if
        // nobody can.
        let (mut answered, mut repeated, mut stopped) = ([0; LANES], [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let flipped = flips::<true>(firsts[lane], own, other);
            let (own, other, second) = (own | flipped | 1 << firsts[lane], other ^ flipped, seconds[lane]);
            let (by_other, by_own) = (flips::<true>(second, other, own), flips::<true>(second, own, other));
            let is_answer = by_other != 0;
            // The mover's taking it counts only if the opponent can take neither.
            let (taker, waiter, taken) =
                if is_answer { (other, own, by_other) } else { (own, other, by_own) };
            let score = last_one(lasts[lane], waiter ^ taken, taker | taken | 1 << second);
            answered[lane] = if is_answer { score } else { -NO_SCORE };
            repeated[lane] = if by_own != 0 { -score } else { NO_SCORE };
            stopped[lane] = if flipped != 0 { margin(own, other) } else { NO_SCORE };
        }
        let mut best = NO_SCORE;
        for lane in [0, 2, 4] {
            let (answered, repeated) =
                (answered[lane].min(answered[lane + 1]), repeated[lane].max(repeated[lane + 1]));
            let passed = if repeated > NO_SCORE { repeated } else { stopped[lane] };
            let score = if answered < -NO_SCORE { answered } else { passed };
            best = best.max(if stopped[lane] > NO_SCORE { score } else { NO_SCORE });
        }
        if best > NO_SCORE {
            return sign * best;
        }
        (own, other, sign) = (other, own, -sign);
    }
    margin(own, other)
}

/// The score of the side to move, with one square left.
#[inline(always)]
fn last_one(last: u64, own: u64, other: u64) -> Value {
    let (by_own, by_other) = (flips::<true>(last, own, other), flips::<true>(last, other, own));
    let lead = 2 * count(own) - 63;
    let passed = if by_other != 0 { lead - 2 * count(by_other) - 1 } else { lead + lead.signum() };
    if by_own != 0 { lead + 2 * count(by_own) + 1 } else { passed }
}
