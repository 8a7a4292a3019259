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
/// The sides need different things. When the board fills up, the first player is given the odd rows,
/// so only a threat there is worth much. The second player wins with almost any threat that lasts.
#[derive(Clone, Debug)]
pub struct Threats([Value; 11]);

impl Threats {
    const NAMES: [&str; 11] = [
        "one",
        "two",
        "upright",
        "centre",
        "odd_line",
        "odd_two",
        "first_threat",
        "odd_threat",
        "second_threat",
        "tempo",
        "offset",
    ];
    /// docs/connect4.md has the commands that fit them. 100 is about a factor of e in the odds.
    pub(crate) const DEFAULT: Self = Self([8, 18, 10, 2, 5, 16, 17, 230, 104, 55, -28]);

    #[inline(always)]
    pub(crate) fn judge<S: Size>(&self, board: &Connect4<S>) -> Value {
        let [
            one,
            two,
            upright,
            centre,
            odd_line,
            odd_two,
            first_threat,
            odd_threat,
            second_threat,
            tempo,
            offset,
        ] = self.0;
        let (size, cells, odd_rows) = (board.size, board.size.cells(), board.size.odd_rows());
        let [first, second] = [board.stones(Player::First), board.stones(Player::Second)];
        let lead = |of_first: S::Bits, of_second: S::Bits| of_first.count() - of_second.count();
        let middle = size.column((size.width() - 1) / 2) | size.column(size.width() / 2);
        let mut value =
            offset + tempo * board.next_player().sign() + centre * lead(first & middle, second & middle);

        let [up, sideways @ ..] = steps(size);
        value += upright
            * lead(
                fours(cells ^ second, up) & holding_two(first, up),
                fours(cells ^ first, up) & holding_two(second, up),
            );
        for step in sideways {
            let (open_to_first, open_to_second) = (fours(cells ^ second, step), fours(cells ^ first, step));
            let (odd_lines, pairs) = (fours((first | odd_rows) & !second, step), holding_two(first, step));
            value += one
                * lead(open_to_first & touching(first, step), open_to_second & touching(second, step))
                + two * lead(open_to_first & pairs, open_to_second & holding_two(second, step))
                + odd_line * odd_lines.count()
                + odd_two * (odd_lines & pairs).count();
        }

        // A threat above one of the opponent's is never reached.
        let [first, second] = [threats(size, first, board.filled), threats(size, second, board.filled)];
        let lasting = first & odd_rows & size.up_to(second & !odd_rows) & !board.playable();
        value + first_threat * (first & size.up_to(second)).count() + odd_threat * Value::from(lasting.any())
            - second_threat * (second & size.up_to(first)).count()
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

    fn scale(&self) -> Option<Value> {
        Some(100)
    }

    fn weights(&self) -> Vec<Weight> {
        Self::NAMES.into_iter().zip(self.0).map(|(name, value)| Weight::new(name, value)).collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        assign(&mut self.0, values);
    }
}
