//! The table of patterns while it is fitted.
//!
//! A pattern's numbers are the sum of several rows, most of which it shares with similar patterns. So
//! one that is seldom seen still learns from the others.

use std::collections::HashMap;

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use gamebench_core::Rng;
use gamebench_core::cpu::Cpu;
use gamebench_core::dispatch;
use gamebench_learn::train::Adam;

use crate::network::{FEATURES, Pattern, UNIT, WIDTH};

const SHARED_ROWS: usize = 5;
const SHARED_DECAY: f32 = 0.01;
const OWN_DECAY: f32 = 0.5;
/// It is large, to damp the steps of patterns that are seldom seen.
pub const EPSILON: f32 = 0.02;

type Row = [f32; WIDTH];

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Features(pub [f32; FEATURES]);

/// Rows with their gradients.
struct Rows {
    numbers: Vec<Row>,
    gradients: Vec<Row>,
    adam: Adam,
}

impl Rows {
    fn zeros(count: usize, decay: f32) -> Self {
        Self {
            numbers: vec![[0.0; WIDTH]; count],
            gradients: vec![[0.0; WIDTH]; count],
            adam: Adam::new(decay, EPSILON, f32::MAX),
        }
    }

    fn step(&mut self, rate: f32) {
        self.adam.step(self.numbers.as_flattened_mut(), self.gradients.as_flattened_mut(), rate);
    }
}

pub struct Table {
    /// By class: where fitting began, which of the shared rows it has, if it holds a stone, and its own row.
    base: Vec<Row>,
    shares: Vec<Option<[usize; SHARED_ROWS]>>,
    own: Rows,
    shared: Rows,
    /// By pattern: its class, and that of the pattern with the colours exchanged.
    classes: Vec<[usize; 2]>,
    /// By class: the sum of its rows, rounded as the file will hold it.
    totals: Vec<Row>,
    /// By pattern: what it adds to a point's features, and the gradient of that.
    pub features: Vec<Features>,
    pub gradients: Vec<Features>,
}

pub fn has_stones(pattern: Pattern) -> bool {
    pattern.sides().concat().contains(['X', 'O'])
}

/// The names of the rows that a pattern shares: for each player, what it can use of the line and how
/// full its best window is; then the six nearest points, which show captures.
fn shared_names(pattern: Pattern) -> [String; SHARED_ROWS] {
    let unordered = |mut sides: [&str; 2]| {
        sides.sort_unstable();
        sides.join("*")
    };
    let sides = pattern.sides();
    let [[own_room, own_best], [enemy_room, enemy_best]] = [('X', 'O'), ('O', 'X')].map(|(own, enemy)| {
        let [behind, ahead] = sides.each_ref().map(|side| side.split(enemy).next().unwrap_or_default());
        let line: Vec<char> = behind.chars().rev().chain(['.']).chain(ahead.chars()).collect();
        let counts: Vec<_> =
            line.windows(5).map(|window| window.iter().filter(|&&c| c == own).count()).collect();
        let best = counts.iter().max();
        let windows = counts.iter().filter(|&count| Some(count) == best).count();
        [format!("{own} has {}", unordered([behind, ahead])), format!("{own} has {best:?} {windows} times")]
    });
    [
        own_best,
        enemy_best,
        own_room,
        enemy_room,
        unordered(sides.each_ref().map(|side| &side[..side.len().min(3)])),
    ]
}

impl Table {
    pub fn new(start: &[[i8; WIDTH]]) -> Self {
        let patterns = || (0..).map_while(Pattern::from_index);
        let mut rows = HashMap::new();
        let mut shares = vec![None; Pattern::CLASSES];
        for pattern in patterns().filter(|&pattern| has_stones(pattern)) {
            shares[pattern.class()] = Some(shared_names(pattern).map(|name| {
                let next = rows.len();
                *rows.entry(name).or_insert(next)
            }));
        }
        let mut table = Self {
            base: start.iter().map(|row| row.map(|number| f32::from(number) / UNIT)).collect(),
            shares,
            own: Rows::zeros(Pattern::CLASSES, OWN_DECAY),
            shared: Rows::zeros(rows.len(), SHARED_DECAY),
            classes: patterns().map(|pattern| [pattern.class(), pattern.swapped().class()]).collect(),
            totals: vec![[0.0; WIDTH]; Pattern::CLASSES],
            features: vec![Features([0.0; FEATURES]); Pattern::COUNT],
            gradients: vec![Features([0.0; FEATURES]); Pattern::COUNT],
        };
        dispatch!(Cpu::best(), vectors simd => table.add_up(simd));
        table
    }

    /// Sets the coarsest rows at random, so that the features differ from the start.
    pub fn randomise(&mut self, rng: &mut Rng) {
        for &row in self.shares.iter().flatten().flat_map(|rows| &rows[..2]) {
            self.shared.numbers[row].fill_with(|| 0.4 * (rng.f32() - 0.5));
        }
        dispatch!(Cpu::best(), vectors simd => self.add_up(simd));
    }

    pub fn rounded(&self) -> Vec<[i8; WIDTH]> {
        self.totals.iter().map(|row| row.map(|number| (number * UNIT) as i8)).collect()
    }

    #[inline(always)]
    fn add_up<S: Simd>(&mut self, simd: S) {
        for (class, total) in self.totals.iter_mut().enumerate() {
            let (own, base) = (&mut self.own.numbers[class], &self.base[class]);
            if self.shares[class].is_none() {
                // A point that sees no stone has no features, so the size of the board does not matter.
                own.iter_mut().zip(base).for_each(|(own, base)| *own = own.min(-base));
            }
            let mut sum = *base;
            add(simd, &mut sum, own);
            for &row in self.shares[class].iter().flatten() {
                add(simd, &mut sum, &self.shared.numbers[row]);
            }
            *total = ((f32x16::load_array(simd, sum) * UNIT).round_ties_even().clamp(-127.0, 127.0) / UNIT)
                .to_array();
        }
        for (features, &[own, enemy]) in self.features.iter_mut().zip(&self.classes) {
            features.0[..WIDTH].copy_from_slice(&self.totals[own]);
            features.0[WIDTH..].copy_from_slice(&self.totals[enemy]);
        }
    }

    /// Applies the gradients, and sets them to zero.
    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, rate: f32) {
        for (gradient, &[own, enemy]) in self.gradients.iter_mut().zip(&self.classes) {
            add(simd, &mut self.own.gradients[own], &gradient.0[..WIDTH]);
            add(simd, &mut self.own.gradients[enemy], &gradient.0[WIDTH..]);
            gradient.0 = [0.0; FEATURES];
        }
        for (gradient, rows) in self.own.gradients.iter().zip(&self.shares) {
            for &row in rows.iter().flatten() {
                add(simd, &mut self.shared.gradients[row], gradient);
            }
        }
        self.own.step(rate);
        self.shared.step(rate);
        self.add_up(simd);
    }
}

#[inline(always)]
fn add<S: Simd>(simd: S, sums: &mut Row, numbers: &[f32]) {
    *sums = (f32x16::load_array_ref(simd, sums) + f32x16::from_slice(simd, numbers)).to_array();
}
