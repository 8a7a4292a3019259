//! Results as text: SGF's `B+R` in a game of stones, and PGN's `1-0` in any other.

use gamebench_core::host::{Scoring, StoneBoard};
use gamebench_core::{Outcome, Player};

use crate::sgf::has_points;

/// The results of a game that the first or the second player has resigned: with stones, and without.
const RESIGNED: [[&str; 2]; 2] = [["W+R", "0-1 by resignation"], ["B+R", "1-0 by resignation"]];

/// Each outcome in a move list, and in SGF.
const OUTCOMES: [(Outcome, &str, &str); 3] = [
    (Outcome::Win(Player::First), "1-0", "B+"),
    (Outcome::Win(Player::Second), "0-1", "W+"),
    (Outcome::Draw, "1/2-1/2", "0"),
];

/// A count as SGF and GTP write it: `B+3.5`, `W+12` or `0`.
pub fn score_text(scoring: &Scoring) -> String {
    let margin = scoring.points[0] - scoring.points[1];
    if margin == 0.0 {
        "0".into()
    } else {
        format!("{}+{}", if margin > 0.0 { 'B' } else { 'W' }, margin.abs())
    }
}

pub(crate) fn resignation_text(loser: Player, board: &impl StoneBoard) -> &'static str {
    RESIGNED[loser.index()][usize::from(!has_points(board))]
}

pub(crate) fn resigner(result: &str) -> Option<Player> {
    let starts_with = |start: &&str| result.to_lowercase().starts_with(&start.to_lowercase());
    Player::BOTH.into_iter().find(|player| RESIGNED[player.index()].iter().any(starts_with))
}

pub(crate) fn outcome_text(outcome: Outcome) -> &'static str {
    OUTCOMES.iter().find(|(known, ..)| *known == outcome).map_or("", |&(_, text, _)| text)
}

/// `result` as SGF writes it.
pub(crate) fn in_sgf(result: &str) -> &str {
    OUTCOMES.iter().find(|(_, text, _)| *text == result).map_or(result, |&(.., text)| text)
}
