//! Two estimates of who stands better.

use gamebench_core::{Board, Heuristic, Player, Value, Weight};

use crate::lines::{fours, holding_two, steps, threats, touching};
use crate::size::{Geometry, MAX_WIDTH};
use crate::{Bits, Column, Connect4, Size};

/// Far beyond any useful weight, and small enough that no sum overflows.
const MAX_WEIGHT: f64 = 1e6;

fn assign(weights: &mut [Value], values: &[f64]) {
    for (weight, value) in weights.iter_mut().zip(values) {
        *weight = value.clamp(-MAX_WEIGHT, MAX_WEIGHT).round() as Value;
    }
}

/// Each stone is worth its column's weight: 80 in the centre, halving outwards. A move costs one addition.
#[derive(Clone, Debug)]
pub struct Columns {
    weights: [Value; MAX_WIDTH],
    width: usize,
    total: Value,
}

impl Columns {
    /// The default weights for a board of this size.
    pub fn new(size: impl Size) -> Self {
        let width = size.width() as usize;
        let weights = std::array::from_fn(|column| 80 >> ((2 * column).abs_diff(width - 1) / 2));
        Self { weights, width, total: 0 }
    }

    #[inline(always)]
    fn worth(&self, player: Player, mv: Column) -> Value {
        player.sign() * self.weights[usize::from(mv.0)]
    }
}

impl<S: Size> Heuristic<Connect4<S>> for Columns {
    #[inline(always)]
    fn value(&mut self, _board: &Connect4<S>) -> Value {
        self.total
    }

    fn reset(&mut self, board: &Connect4<S>) {
        let of_column = |column: u32, player| {
            (board.stones(player) & board.size.column(column)).count()
                * self.worth(player, Column(column as u8))
        };
        self.total = (0..board.size.width())
            .flat_map(|column| Player::BOTH.map(|player| of_column(column, player)))
            .sum();
    }

    #[inline(always)]
    fn before_move(&mut self, board: &Connect4<S>, mv: Column) {
        self.total += self.worth(board.next_player(), mv);
    }

    #[inline(always)]
    fn after_undo(&mut self, board: &Connect4<S>, mv: Column) {
        self.total -= self.worth(board.next_player(), mv);
    }

    fn weights(&self) -> Vec<Weight> {
        (0..self.width)
            .map(|column| Weight::new(format!("column{}", column + 1), self.weights[column]))
            .collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        assign(&mut self.weights, values);
    }
}

/// Counts the lines that each side can still complete, and above all its threats: empty cells that
/// would win. It is also the board's own [`heuristic_value`](Board::heuristic_value).
///
/// When the board fills up, each side gets the rows of one parity. A threat on such a row is *timely*,
/// and *decisive* if the opponent has no threat below it.
#[derive(Clone, Debug)]
pub struct Threats([Value; 7]);

impl Threats {
    const NAMES: [&str; 7] = ["one", "two", "timely_line", "threat", "timely", "decisive", "stacked"];
    pub(crate) const DEFAULT: Self = Self([4, 10, 10, 20, 30, 90, 150]);

    #[inline(always)]
    pub(crate) fn judge<S: Size>(&self, board: &Connect4<S>) -> Value {
        let size = board.size;
        let [first, second] = [board.stones(Player::First), board.stones(Player::Second)];
        let threats = [threats(size, first, board.filled), threats(size, second, board.filled)];
        self.side(size, [first, second], threats, size.odd_rows())
            - self.side(size, [second, first], [threats[1], threats[0]], size.cells() ^ size.odd_rows())
    }

    #[inline(always)]
    fn side<S: Size>(
        &self,
        size: S,
        [own, enemy]: [S::Bits; 2],
        threats: [S::Bits; 2],
        rows: S::Bits,
    ) -> Value {
        let [one, two, timely_line, threat, timely, decisive, stacked] = self.0;
        let mut value = 0;
        let [_, sideways @ ..] = steps(size);
        for step in sideways {
            let open = fours(size.cells() ^ enemy, step);
            let started = open & touching(own, step);
            value += one * started.count()
                + two * (open & holding_two(own, step)).count()
                + timely_line * (started & fours((own | rows) & !enemy, step)).count();
        }
        let [own, enemy] = threats;
        let reachable = own & size.up_to(enemy);
        value
            + threat * own.count()
            + timely * (own & rows).count()
            + decisive * Value::from((reachable & rows).any())
            + stacked * Value::from((reachable & own >> 1).any())
    }
}

impl Default for Threats {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl<S: Size> Heuristic<Connect4<S>> for Threats {
    #[inline(always)]
    fn value(&mut self, board: &Connect4<S>) -> Value {
        self.judge(board)
    }

    fn weights(&self) -> Vec<Weight> {
        Self::NAMES.into_iter().zip(self.0).map(|(name, value)| Weight::new(name, value)).collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        assign(&mut self.0, values);
    }
}
