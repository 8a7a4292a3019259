//! Tests of the rules, the search hooks and the engine on Gomoku.

mod corpus;
mod engine;
mod fen;
mod hooks;
mod interface;
mod referee;
mod rules;
mod short_wins;

use gamebench_core::host::{Point, StoneBoard};
use gamebench_core::{Board, Player, Position, Rng};
use gamebench_gomoku::{Gomoku, RuleSet, Rules};

fn after(rules: impl Into<Rules>, moves: &str) -> Gomoku {
    Position::parse(Gomoku::new(rules.into()).unwrap(), moves).unwrap().board().clone()
}

fn sized(set: RuleSet, size: u8) -> Rules {
    Rules { size, ..set.into() }
}

fn names(board: &Gomoku, points: &[Point]) -> Vec<String> {
    gamebench_core::Notation::format_line(board, points)
}

/// A legal move near the last one, so that games are full of rows, captures and forbidden points.
fn close_move(board: &Gomoku, rng: &mut Rng) -> Point {
    let moves = board.valid_moves();
    let Some(last) = board.last_move() else { return rng.choice(moves).unwrap() };
    if rng.u8(..4) == 0 {
        return moves[rng.usize(..moves.len().min(6))];
    }
    let samples = (0..moves.len() / 8 + 1).map(|_| moves[rng.usize(..moves.len())]);
    samples.min_by_key(|mv| mv.x.abs_diff(last.x).max(mv.y.abs_diff(last.y))).unwrap()
}

/// Calls `visit` with each position of a random game, the last included.
fn random_game(rules: Rules, seed: u64, mut visit: impl FnMut(&mut Gomoku)) {
    let mut rng = Rng::with_seed(seed);
    let mut board = Gomoku::new(rules).unwrap();
    visit(&mut board);
    while !board.is_end_position() {
        board.do_move(close_move(&board, &mut rng));
        visit(&mut board);
    }
}

/// The same position, set up from nothing.
fn rebuilt(board: &Gomoku) -> Gomoku {
    let mut fresh = Gomoku::new(board.rules()).unwrap();
    let stones: Vec<_> = board.rules().points().map(|point| (point, board.stone_at(point))).collect();
    fresh.set_pairs(Player::BOTH.map(|player| board.pairs(player))).unwrap();
    fresh.set_stones(&stones, board.next_player()).unwrap();
    fresh
}
