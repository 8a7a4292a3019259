//! Estimates of who stands better.

use gamebench_core::{Heuristic, Player, Selectivity, Value, Weight};

use crate::geometry::{LINES, Line};
use crate::shapes::{Shape, View};
use crate::{Gomoku, PAIRS_TO_WIN};

/// What is counted: the lines on which a player could make a shape, by what they hold now.
const TERMS: [(&str, Shape); 7] = [
    ("four", Shape::Five),
    ("open_three", Shape::OpenFour),
    ("three", Shape::Four),
    ("open_two", Shape::OpenThree),
    ("two", Shape::Three),
    ("capture", Shape::Capture),
    ("open_pair", Shape::Flank),
];

/// The terms of the side to move, those of the other side, then one to four captured pairs.
const WEIGHTS: [Value; 18] = [300, 400, 70, 45, 14, 120, 16, 200, 70, 50, 30, 10, 50, 12, 130, 280, 480, 800];

#[inline]
fn weighted(board: &Gomoku, weights: &[Value; 18]) -> Value {
    let side = |player, terms: &[Value]| {
        let count = |shape| board.shapes.line_set(player, shape).count_ones() as Value;
        let pairs = usize::from(board.pairs(player).min(PAIRS_TO_WIN - 1));
        let threats: Value = TERMS.iter().zip(terms).map(|(&(_, shape), weight)| count(shape) * weight).sum();
        threats + if pairs == 0 { 0 } else { weights[13 + pairs] }
    };
    board.next.sign() * (side(board.next, &weights[..7]) - side(board.next.opponent(), &weights[7..14]))
}

#[inline]
pub(crate) fn threat_value(board: &Gomoku) -> Value {
    weighted(board, &WEIGHTS)
}

/// The default heuristic: twos, threes, fours and captures, each with a named weight.
#[derive(Clone, Debug)]
pub struct Patterns([Value; 18]);

impl Patterns {
    /// The heuristic with its default weights for `set`.
    pub fn new(_set: crate::RuleSet) -> Self {
        Self(WEIGHTS)
    }
}

impl Heuristic<Gomoku> for Patterns {
    #[inline]
    fn value(&mut self, board: &Gomoku) -> Value {
        weighted(board, &self.0)
    }

    #[inline]
    fn margin(&self) -> Option<Value> {
        Some(90)
    }

    #[inline]
    fn selectivity(&self) -> Option<Selectivity> {
        Some(Selectivity {
            razor_margin: 200,
            doubt_limit: 600,
            doubt_per_ply: 110,
            move_limit: 5,
            moves_per_square: 100,
            late_reduction: 64,
            doubt_reduction: 100,
            doubt_weight: 32,
        })
    }

    fn weights(&self) -> Vec<Weight> {
        let terms =
            ["own", "enemy"].into_iter().flat_map(|side| TERMS.map(|(term, _)| format!("{side}_{term}")));
        let names = terms.chain((1..PAIRS_TO_WIN).map(|pairs| format!("pairs_{pairs}")));
        names.zip(self.0).map(|(name, value)| Weight::new(name, value)).collect()
    }

    fn set_weights(&mut self, values: &[f64]) {
        self.0
            .iter_mut()
            .zip(values)
            .for_each(|(weight, value)| *weight = value.clamp(-1e5, 1e5).round() as Value);
    }
}

/// A simple heuristic: every stretch of five points that only one player has stones in counts for
/// that player, four times as much with each further stone.
pub fn lines(board: &Gomoku) -> Value {
    let count = |player| -> u32 {
        let views = (0..LINES as u32).map(|line| board.stones.view(Line::new(line), player));
        let worth = |view: View| (0..4).map(move |more| view.windows(1 + more).count_ones() << (2 * more));
        views.filter(|view| view.own != 0).flat_map(worth).sum()
    };
    count(Player::First) as Value - count(Player::Second) as Value
}

/// A heuristic that counts captured pairs alone, 100 each.
pub fn captures(board: &Gomoku) -> Value {
    100 * (Value::from(board.pairs(Player::First)) - Value::from(board.pairs(Player::Second)))
}
