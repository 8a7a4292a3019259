//! Random openings for a game of which nothing is known but its hooks.

use std::collections::HashSet;

use gamebench_core::host::{AnyEngine, AnyMove, Spec, StoneBoard};
use gamebench_core::{AnyBoard, Board, Key, Limits, Rng, Variant};

use super::{digest, identity};
use crate::play::caught;

const USUAL_PLIES: std::ops::RangeInclusive<u32> = 4..=40;

/// An opening is decided if a search of this many nodes finds a forced result.
const JUDGE_NODES: u64 = 1000;

/// Openings have run out after this many draws in a row bring no new one.
const PATIENCE: u32 = 5000;

/// On a board of stones, openings keep this many lines from the edge.
const EDGE_LINES: u8 = 2;

pub(crate) struct Generator {
    pub plies: u32,
    variant: Variant,
    rng: Rng,
    seen: HashSet<Key>,
    judge: Option<AnyEngine>,
}

impl Generator {
    pub fn new(variant: &Variant, plies: u32, seed: u64) -> Self {
        Self { plies, variant: variant.clone(), rng: Rng::with_seed(seed), seen: HashSet::new(), judge: None }
    }

    /// With the digest that a log has for this opening, no judge is needed to tell which draw it was.
    pub fn next(&mut self, logged: Option<u64>) -> Option<Vec<AnyMove>> {
        for _ in 0..PATIENCE {
            if let Some((board, moves)) = walk(self.variant.start(), self.plies, &mut self.rng)
                && self.seen.insert(identity::up_to_symmetry(&board, &moves))
                && match logged {
                    Some(logged) => digest(&moves) == logged,
                    None => moves.is_empty() || !self.is_decided(&board),
                }
            {
                return Some(moves);
            }
        }
        None
    }

    /// A judge that fails decides nothing: its heuristic may be the faulty one under test.
    fn is_decided(&mut self, board: &AnyBoard) -> bool {
        let spec = || Spec { name: "alphabeta".into(), ..Spec::default() };
        let Some(mut judge) = self.judge.take().or_else(|| self.variant.engine(&spec(), &[]).ok()) else {
            return false;
        };
        let verdict = caught(|| {
            judge.new_game(0);
            judge.search(board, Limits::nodes(JUDGE_NODES))
        });
        self.judge = verdict.is_ok().then_some(judge);
        matches!(verdict, Ok(Ok(analysis)) if analysis.win_in().is_some())
    }
}

/// Plays random moves from among those that the game thinks worth searching. `None` if the game ends.
fn walk(start: &AnyBoard, plies: u32, rng: &mut Rng) -> Option<(AnyBoard, Vec<AnyMove>)> {
    let (mut board, mut moves, mut candidates) = (start.clone(), Vec::new(), Vec::new());
    for _ in 0..plies {
        if board.is_end_position() {
            return None;
        }
        candidates.clear();
        board.search_moves(&mut candidates);
        if candidates.is_empty() {
            candidates.extend(board.valid_moves());
        }
        if board.has_stones() && candidates.iter().any(|&mv| is_inland(&board, mv)) {
            candidates.retain(|&mv| is_inland(&board, mv));
        }
        // Drawn as a u32, which gives the same number on machines of any word size.
        let mv = *candidates.get(rng.u32(..candidates.len().max(1) as u32) as usize)?;
        board.do_move(mv);
        moves.push(mv);
    }
    (!board.is_end_position()).then_some((board, moves))
}

/// Whether `mv` is neither a pass nor near the edge, where nobody opens in Go or Gomoku.
fn is_inland(board: &AnyBoard, mv: AnyMove) -> bool {
    let (width, height) = board.dimensions();
    let is_inside = |place: u8, size: u8| place.min(size - 1 - place) >= EDGE_LINES.min(size / 4);
    board.point_of(mv).is_some_and(|point| is_inside(point.x, width) && is_inside(point.y, height))
}

/// The shortest length that offers several times `wanted` positions or, in a small game, the most.
pub(super) fn fitting_length(start: &AnyBoard, wanted: u32) -> u32 {
    // As with birthdays, n draws from m positions repeat about n² / 2m times.
    const TOLERATED_REPEATS: u64 = 32;
    let plenty = 4.0 * f64::from(wanted.max(100));
    let draws = (2.0 * plenty * TOLERATED_REPEATS as f64).sqrt() as u64;
    let mut rng = Rng::with_seed(0);
    let mut best = (0, 0);
    for plies in USUAL_PLIES.chain(1..*USUAL_PLIES.start()) {
        let walks = (0..draws).filter_map(|_| walk(start, plies, &mut rng));
        let keys = Vec::from_iter(walks.map(|(board, moves)| identity::up_to_symmetry(&board, &moves)));
        // A walk that ends the game is no repeat: it only makes the sample smaller.
        let (sample, distinct) = (keys.len() as u64, HashSet::<Key>::from_iter(keys).len() as u64);
        let (repeats, is_usually_open) = (sample - distinct, 2 * sample >= draws);
        if is_usually_open && repeats * draws * draws <= TOLERATED_REPEATS * sample * sample {
            return plies;
        }
        // This grows with the number of positions even when the sample shows few of them.
        let offered = if is_usually_open { distinct * sample / repeats } else { distinct };
        // Late positions are mostly decided, so a longer opening must offer clearly more.
        if offered > best.0 + best.0 / 8 {
            best = (offered, plies);
        }
    }
    best.1
}
