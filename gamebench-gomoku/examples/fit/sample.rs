//! Positions in the form that training reads.

use gamebench_core::engines::{GameGuide, search_moves};
use gamebench_core::guides::Order;
use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::rules::MAX_HEURISTIC;
use gamebench_core::{Board, Tactics};
use gamebench_gomoku::network::{Pattern, VALUE_SCALE, contexts};
use gamebench_gomoku::{Gomoku, TERMS, threat_terms};

use crate::self_play::Record;

/// The share of a position's target that comes from the next position's, rather than its own search.
const HINDSIGHT: f32 = 0.65;

pub struct Sample {
    /// The patterns of each empty point: the moves that the search chose from, then the others that
    /// see a stone.
    pub points: Vec<[Pattern; 4]>,
    pub choices: usize,
    /// Which of them was played, unless that teaches nothing.
    pub played: Option<usize>,
    pub contexts: [usize; 3],
    pub terms: [f32; TERMS],
    /// The chance that the side to move wins, unless a search would never evaluate the position.
    pub target: Option<f32>,
}

pub fn logistic(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// `has_stones` says which patterns, by index, hold a stone.
pub fn samples(game: &Record, has_stones: &[bool]) -> Vec<Sample> {
    let mut targets = Vec::new();
    for &(_, value) in game.moves.iter().rev() {
        let own = logistic(value.unwrap_or(0) as f32 / VALUE_SCALE);
        targets.push(targets.last().map_or(own, |next| own + HINDSIGHT * (1.0 - next - own)));
    }
    let (mut board, mut samples) = (game.start.clone(), Vec::new());
    for (&(mv, value), &target) in game.moves.iter().zip(targets.iter().rev()) {
        if let Some(value) = value {
            samples.extend(sample(&board, (value > -MAX_HEURISTIC).then_some(mv), target, has_stones));
        }
        board.do_move(mv);
    }
    samples
}

fn sample(board: &Gomoku, played: Option<Point>, target: f32, has_stones: &[bool]) -> Option<Sample> {
    let target = match board.tactics() {
        Tactics::Unknown | Tactics::Pressed => Some(target),
        Tactics::Threatened => None,
        Tactics::WinsIn(_) | Tactics::LosesIn(_) => return None,
    };
    let mut moves = Vec::new();
    search_moves(&GameGuide, board, Order::BestFirst, &mut moves);
    let played = moves.iter().position(|&mv| Some(mv) == played).filter(|_| moves.len() > 1);
    if played.is_none() && target.is_none() {
        return None;
    }
    let around = |point| Pattern::around(board, point, board.next_player());
    let others =
        board.rules().points().filter(|point| board.stone_at(*point).is_none() && !moves.contains(point));
    let others =
        others.map(around).filter(|patterns| patterns.iter().any(|pattern| has_stones[pattern.index()]));
    let mut points: Vec<_> = moves.iter().copied().map(around).chain(others).collect();
    points.shrink_to_fit();
    let terms = threat_terms(board).map(|count| count as f32);
    Some(Sample { points, choices: moves.len(), played, contexts: contexts(board), terms, target })
}
