//! Heuristics for any game that has planes, from where the pieces stand.

use std::sync::Arc;

use super::heuristic::Heuristic;
use crate::cpu::Widest;
use crate::rules::{Feature, Layout, Planes, Value};

/// What a piece is worth at most.
const PIECE: f64 = 100.0;
/// What a line of four cells without an enemy is worth, by the pieces in it.
const LINE: [Value; 5] = [0, 2, 8, 32, 100];
const TOUCHING_PAIR: Value = 25;

/// Each player's mark on a grid, and that of a place without a cell. The sum of a line tells who has how many.
const MARKS: [u8; 2] = [1, 8];
const NO_CELL: u8 = 63;

/// A heuristic that knows only a game's [`Planes`]. It is `First`'s score less `Second`'s.
#[derive(Clone)]
pub(crate) struct Generic {
    layout: Arc<Layout>,
    scoring: Arc<Scoring>,
    words: Vec<u64>,
    grid: Vec<u8>,
}

enum Scoring {
    /// A value for each bit of an encoded position.
    Pieces(Vec<Value>),
    Lines(Lines),
}

/// Scores every row, column and diagonal of some length.
struct Lines {
    length: usize,
    /// By the sum of a line's marks.
    values: Vec<Value>,
    /// The rows lie this far apart, with a place that has no cell between them.
    stride: usize,
    empty: Vec<u8>,
    /// For each bit of an encoded position, its place on the grid and its mark.
    marks: Vec<(u16, u8)>,
}

impl Generic {
    /// Each with its name and description, for the game that begins at `start`. A wrong layout has none.
    pub fn all(start: &impl Planes) -> Vec<(&'static str, &'static str, Self)> {
        let (Ok(layout), mut words) = (start.layout().check(), Vec::new()) else { return Vec::new() };
        layout.encode(start, &mut words);
        Self::for_layout(Arc::new(layout), &words)
    }

    fn for_layout(layout: Arc<Layout>, start: &[u64]) -> Vec<(&'static str, &'static str, Self)> {
        let last = [layout.width(), layout.height()].map(|cells| cells.saturating_sub(1) as f64);
        // From -1 to 1 across the board.
        let offsets = |Feature { x, y, .. }| {
            [0, 1].map(|axis| (2.0 * [x, y][axis] as f64 - last[axis]) / last[axis].max(1.0))
        };
        let borders = |piece| offsets(piece).iter().filter(|offset| offset.abs() == 1.0).count();
        let centre =
            |piece| 1.0 - (offsets(piece).iter().map(|offset| offset * offset).sum::<f64>() / 2.0).sqrt();
        let forward = [0, 1].map(|side| {
            let is_own = |&(bit, piece): &(usize, Feature)| {
                piece.plane % 2 == side && start[bit / 64] >> (bit % 64) & 1 == 1
            };
            away_from(pieces(&layout).filter(is_own).map(|(_, piece)| offsets(piece)))
        });
        let advancement = |piece: Feature| match forward {
            [Some(first), Some(second)] => {
                let (axis, sign) = [first, second][piece.plane % 2];
                (1.0 + sign * offsets(piece)[axis]) / 2.0
            }
            _ => 0.0,
        };
        let by_piece = |share: &dyn Fn(Feature) -> f64| {
            let mut values = vec![0; 64 * layout.words()];
            for (bit, piece) in pieces(&layout) {
                values[bit] = [1, -1][piece.plane % 2] * (PIECE * share(piece)).round() as Value;
            }
            Scoring::Pieces(values)
        };
        let length = layout.width().max(layout.height()).clamp(1, LINE.len() - 1);
        let open_line = |own, other| if other == 0 { LINE[own] } else { 0 };
        let pair = |own, _| if own == 2 { TOUCHING_PAIR } else { 0 };
        let all = [
            ("generic.material", "generic: the number of pieces", by_piece(&|_| 1.0)),
            ("generic.centre", "generic: how near the pieces are to the centre", by_piece(&centre)),
            (
                "generic.edges",
                "generic: the pieces on an edge",
                by_piece(&|piece| (borders(piece) > 0).into()),
            ),
            (
                "generic.corners",
                "generic: the pieces in a corner",
                by_piece(&|piece| (borders(piece) == 2).into()),
            ),
            (
                "generic.advancement",
                "generic: how far the pieces have come from their side",
                by_piece(&advancement),
            ),
            (
                "generic.lines",
                "generic: the pieces in lines of four without an enemy",
                Lines::scoring(&layout, length, &open_line),
            ),
            (
                "generic.connectedness",
                "generic: the pairs of pieces that touch",
                Lines::scoring(&layout, 2, &pair),
            ),
        ];
        let heuristic = |scoring| Self {
            layout: layout.clone(),
            scoring: Arc::new(scoring),
            words: Vec::new(),
            grid: Vec::new(),
        };
        all.into_iter().map(|(name, about, scoring)| (name, about, heuristic(scoring))).collect()
    }

    #[inline(never)]
    fn score(&mut self) -> Value {
        let mut sum = 0;
        match &*self.scoring {
            Scoring::Pieces(values) => for_each_bit(&self.words, |bit| sum += values[bit]),
            Scoring::Lines(Lines { length, values, stride, empty, marks }) => {
                self.grid.clone_from(empty);
                for_each_bit(&self.words, |bit| self.grid[usize::from(marks[bit].0)] |= marks[bit].1);
                for step in [1, stride - 1, *stride, stride + 1] {
                    for line in self.grid.windows(step * (length - 1) + 1) {
                        let marks: u8 = (0..*length).map(|cell| line[cell * step]).sum();
                        sum += values[usize::from(marks)];
                    }
                }
            }
        }
        sum
    }
}

impl Lines {
    /// `value` is what a line is worth to a player, by the own and the other pieces in it.
    fn scoring(layout: &Layout, length: usize, value: &dyn Fn(usize, usize) -> Value) -> Scoring {
        let stride = layout.width() + 1;
        let (mut empty, mut marks) =
            (vec![NO_CELL; stride * layout.height()], vec![(0, 0); 64 * layout.words()]);
        for (bit, Feature { plane, x, y }) in pieces(layout) {
            empty[stride * y + x] = 0;
            marks[bit] = ((stride * y + x) as u16, MARKS[plane % 2]);
        }
        let mut values = vec![0; 256];
        for (first, second) in (0..=length).flat_map(|first| (0..=length).map(move |second| (first, second)))
        {
            values[first + usize::from(MARKS[1]) * second] = value(first, second) - value(second, first);
        }
        Scoring::Lines(Self { length, values, stride, empty, marks })
    }
}

/// The cells of the players' own planes, with their bits.
fn pieces(layout: &Layout) -> impl Iterator<Item = (usize, Feature)> {
    layout.features().filter(|(_, feature)| feature.plane < 2 * layout.kinds())
}

/// The axis and the direction that lead away from the side of the board where these pieces stand, if they do.
fn away_from(offsets: impl Iterator<Item = [f64; 2]>) -> Option<(usize, f64)> {
    /// Pieces whose mean is nearer to the centre than this stand on no side.
    const LEAST_OFFSET: f64 = 0.25;
    let (sums, count) =
        offsets.fold(([0.0_f64; 2], 0.0), |([x, y], count), at| ([x + at[0], y + at[1]], count + 1.0));
    let axis = usize::from(sums[1].abs() > sums[0].abs());
    (sums[axis].abs() > LEAST_OFFSET * count).then(|| (axis, -sums[axis].signum()))
}

#[inline(always)]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * index + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

impl<B: Planes> Heuristic<B> for Generic {
    const WIDEST: Widest = Widest::Portable;

    fn value(&mut self, board: &B) -> Value {
        self.layout.encode(board, &mut self.words);
        self.score()
    }
}
