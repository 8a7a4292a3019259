//! Estimates of who stands better that need no state.

use gamebench_core::{Player, Value};

use crate::geometry::{LINES, Line};
use crate::shapes::{Shape, View};
use crate::{Gomoku, PAIRS_TO_WIN};

/// What is counted: the lines on which a player could make a shape, named after what they hold now.
const SHAPES: [(&str, Shape); 7] = [
    ("four", Shape::Five),
    ("open_three", Shape::OpenFour),
    ("three", Shape::Four),
    ("open_two", Shape::OpenThree),
    ("two", Shape::Three),
    ("capture", Shape::Capture),
    ("open_pair", Shape::Flank),
];

/// The number of [`threat_terms`].
pub const TERMS: usize = 2 * SHAPES.len() + PAIRS_TO_WIN as usize - 1;

/// The weights of the [`threat_terms`] in the board's own `heuristic_value`.
pub const TERM_WEIGHTS: [Value; TERMS] =
    [300, 400, 70, 45, 14, 120, 16, 200, 70, 50, 30, 10, 50, 12, 130, 280, 480, 800];

pub(crate) fn term_names() -> impl Iterator<Item = String> {
    let shapes =
        ["own", "enemy"].into_iter().flat_map(|side| SHAPES.map(|(name, _)| format!("{side}_{name}")));
    shapes.chain((1..PAIRS_TO_WIN).map(|pairs| format!("pairs_{pairs}")))
}

/// Counts that favour the side to move: its lines with each kind of threat, the opponent's negated,
/// then for one to four captured pairs 1 if it has just so many and -1 if the opponent has.
#[inline(always)]
pub fn threat_terms(board: &Gomoku) -> [Value; TERMS] {
    let (player, enemy) = (board.next, board.next.opponent());
    let mut terms = [0; TERMS];
    for (index, (_, shape)) in SHAPES.into_iter().enumerate() {
        terms[index] = board.shapes.line_count(player, shape) as Value;
        terms[SHAPES.len() + index] = -(board.shapes.line_count(enemy, shape) as Value);
    }
    for (pairs, term) in (1..).zip(&mut terms[2 * SHAPES.len()..]) {
        *term = Value::from(board.pairs(player) == pairs) - Value::from(board.pairs(enemy) == pairs);
    }
    terms
}

/// The value for the side to move.
#[inline(always)]
pub(crate) fn weighted_terms(board: &Gomoku, weights: &[Value; TERMS]) -> Value {
    let mut value = 0;
    for (count, weight) in threat_terms(board).into_iter().zip(weights) {
        value += count * weight;
    }
    value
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
