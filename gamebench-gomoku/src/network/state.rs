//! The features of a position, kept up to date lazily.
//!
//! Most moves of a search are threats and answers that nobody evaluates, so the state does not follow
//! them. It catches up with the board when it is asked, by the stones that differ.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i8x32, i16x32, i32x16, u32x16};
use gamebench_core::Player;
use gamebench_core::host::Point;

use super::pattern::{DIGITS, REACH, STEPS};
use super::{FEATURES, HIDDEN, Network, POOL_SCALE, Pattern, UNIT, WIDTH, contexts};
use crate::geometry::{MAX_SIZE, places};
use crate::{Gomoku, Rules};

/// The cells lie in rows with a margin, so that every point has all its 32 neighbours.
const STRIDE: usize = MAX_SIZE + REACH;
const MARGIN: usize = REACH * (STRIDE + 1);
const CELLS: usize = MAX_SIZE * STRIDE + 2 * MARGIN;

/// Added to the sums of a cell that is occupied or off the board, so that it has no features.
const MUTED: i16 = -8192;

/// The weights that rate a move are scaled to give 256ths, with these bits more for precision.
const RATING_BITS: u32 = 7;

/// A number for each feature, Black's first. Arithmetic wraps, so an absurd board is merely misjudged.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Lanes([i16; FEATURES]);

impl Lanes {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> i16x32<S> {
        i16x32::load_array_ref(simd, &self.0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct State {
    network: Arc<Network>,
    pub size: u8,
    /// Black's and White's stones in each row, and rows of padding to fill whole vectors.
    rows: [[u32; 2]; MAX_SIZE.next_multiple_of(8)],
    /// For each cell, the sum of the rows of its four patterns.
    sums: [Lanes; CELLS],
    patterns: [[u16; 4]; CELLS],
    /// The sum of the features of all cells.
    pool: Lanes,
}

#[inline(always)]
fn cell(point: Point) -> usize {
    MARGIN + usize::from(point.y).min(MAX_SIZE - 1) * STRIDE + usize::from(point.x).min(MAX_SIZE - 1)
}

#[inline(always)]
fn widened<S: Simd>(simd: S, row: &[i8; FEATURES]) -> i16x32<S> {
    let (black, white) = i8x32::load_array_ref(simd, row).widen();
    black.combine(white)
}

impl State {
    /// The state of the empty board.
    #[cold]
    pub fn new(network: Arc<Network>, rules: Rules) -> Box<Self> {
        let (sums, patterns, pool) =
            ([Lanes([MUTED; FEATURES]); CELLS], [[0; 4]; CELLS], Lanes([0; FEATURES]));
        let mut state =
            Box::new(Self { network, size: rules.size, rows: Default::default(), sums, patterns, pool });
        let board = Gomoku::empty(rules);
        for point in rules.points() {
            let patterns = Pattern::around(&board, point, Player::First).map(|pattern| pattern.0);
            let rows = patterns.map(|pattern| state.network.row(pattern));
            for lane in 0..FEATURES {
                let sum: i16 = rows.iter().map(|row| i16::from(row[lane])).sum();
                state.sums[cell(point)].0[lane] = sum;
                state.pool.0[lane] = state.pool.0[lane].wrapping_add(sum.max(0));
            }
            state.patterns[cell(point)] = patterns;
        }
        state
    }

    /// The pool after a stone has come (`sign` 1) or gone (-1). The cells change only if `KEEP`.
    #[inline(always)]
    fn shift<S: Simd, const KEEP: bool>(
        &mut self,
        simd: S,
        point: Point,
        player: Player,
        sign: i16,
    ) -> i16x32<S> {
        let (network, centre) = (&*self.network, cell(point));
        let digit = (sign * (player as i16 + 1)).cast_unsigned();
        let old = self.sums[centre].load(simd);
        let new = old + sign * MUTED;
        let mut pool = self.pool.load(simd) + (new.max(0) - old.max(0));
        if KEEP {
            self.sums[centre].0 = new.to_array();
        }
        for (direction, (dx, dy)) in STEPS.into_iter().enumerate() {
            let step = dy as isize * STRIDE as isize + dx as isize;
            #[expect(clippy::needless_range_loop, reason = "a plain range is sure to be unrolled")]
            for distance in 0..REACH {
                // A cell ahead of the stone has it behind.
                for (side, offset) in [step, -step].into_iter().enumerate() {
                    let at = centre.wrapping_add_signed(offset * (distance as isize + 1));
                    let pattern = self.patterns[at][direction];
                    let next = pattern.wrapping_add(digit.wrapping_mul(DIGITS[side][distance]));
                    let old = self.sums[at].load(simd);
                    let new = old + widened(simd, network.row(next)) - widened(simd, network.row(pattern));
                    pool += new.max(0) - old.max(0);
                    if KEEP {
                        (self.sums[at].0, self.patterns[at][direction]) = (new.to_array(), next);
                    }
                }
            }
        }
        pool
    }

    /// Adds and removes stones until they are the board's, but for `spared`, which is not added.
    /// Returns whether that one is missing.
    #[inline(always)]
    fn follow<S: Simd>(&mut self, simd: S, board: &Gomoku, spared: Option<Point>) -> bool {
        let target = board.stones.rows();
        let (mut differing, mut is_missing) = (0, false);
        let parts = self.rows.as_flattened().as_chunks().0.iter().zip(target.as_flattened().as_chunks().0);
        for (part, (have, want)) in parts.enumerate() {
            let differ = u32x16::load_array_ref(simd, have).simd_ne(u32x16::load_array_ref(simd, want));
            differing |= differ.to_bitmask() << (16 * part);
        }
        while differing != 0 {
            let (y, colour) =
                (differing.trailing_zeros() as usize / 2, differing.trailing_zeros() as usize % 2);
            differing &= differing - 1;
            for x in places(self.rows[y][colour] ^ target[y][colour]) {
                let (point, is_added) = (Point { x: x as u8, y: y as u8 }, target[y][colour] >> x & 1 != 0);
                if is_added && Some(point) == spared {
                    is_missing = true;
                    continue;
                }
                let sign = 2 * i16::from(is_added) - 1;
                self.pool.0 = self.shift::<S, true>(simd, point, Player::BOTH[colour], sign).to_array();
                self.rows[y][colour] ^= 1 << x;
            }
        }
        is_missing
    }

    #[inline(always)]
    fn first_layer<S: Simd>(&self, pool: i16x32<S>, board: &Gomoku) -> [f32; HIDDEN] {
        let mut pooled = [0.0; FEATURES];
        let (black, white) = pool.widen();
        for (player, sums) in [(Player::First, black), (Player::Second, white)] {
            let half = &mut pooled.as_chunks_mut::<WIDTH>().0[usize::from(player != board.next)];
            *half = (sums.to_float::<f32x16<S>>() * (POOL_SCALE / UNIT)).to_array();
        }
        self.network.head.first_layer(pool.simd, &pooled, contexts(board))
    }

    /// The network's value for the side to move.
    #[inline(always)]
    pub fn value<S: Simd>(&mut self, simd: S, board: &Gomoku) -> f32 {
        // The last move is most likely taken back next, so its effect is worked out but not kept.
        let last = board.last_move();
        let pool = match (self.follow(simd, board, last), last) {
            (true, Some(point)) => self.shift::<S, false>(simd, point, board.next.opponent(), 1),
            _ => self.pool.load(simd),
        };
        let head = &self.network.head;
        head.output(simd, &head.second_layer(simd, &self.first_layer(pool, board)))
    }

    #[inline(always)]
    pub fn rate<S: Simd>(&mut self, simd: S, board: &Gomoku, moves: &[Point], ratings: &mut Vec<i16>) {
        self.follow(simd, board, None);
        let exact = self.network.head.rating.apply(simd, &self.first_layer(self.pool.load(simd), board));
        let mut halves = [i32x16::splat(simd, 0); 2];
        for (player, half) in Player::BOTH.into_iter().zip(&mut halves) {
            let exact = f32x16::load_array_ref(simd, &exact.as_chunks().0[usize::from(player != board.next)]);
            *half = (exact * ((256 << RATING_BITS) as f32 / UNIT)).to_int();
        }
        let weights = halves[0].saturating_narrow(halves[1]);
        let start = ratings.len();
        ratings.resize(start + moves.len(), 0);
        for (rating, &point) in ratings[start..].iter_mut().zip(moves) {
            let products = self.sums[cell(point)].load(simd).max(0).pairwise_dot_product(weights);
            *rating = (products.reduce_sum() >> RATING_BITS) as i16;
        }
    }
}
