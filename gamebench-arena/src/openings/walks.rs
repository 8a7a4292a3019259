//! Distinct positions after a few random moves, in a game of which nothing is known but its hooks.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use gamebench_core::host::{AnyMove, StoneBoard};
use gamebench_core::{AnyBoard, Board, Key, Rng};

use super::identity;

const USUAL_PLIES: RangeInclusive<u32> = 4..=40;

/// Positions have run out after this many walks in a row reach no new one.
const PATIENCE: u32 = 5000;

/// A length that may grow does so after this many.
const PATIENCE_WITH_A_LENGTH: u32 = 20;

/// On a board of stones, openings keep this many lines from the edge.
const EDGE_LINES: u8 = 2;

#[derive(Clone)]
pub(super) struct Walks {
    start: AnyBoard,
    plies: u32,
    is_length_free: bool,
    rng: Rng,
    seen: HashSet<Key>,
    is_exhausted: bool,
}

impl Walks {
    /// Walks of `plies`, or else as long as it takes to have plenty.
    pub fn new(start: &AnyBoard, plies: Option<u32>, seed: u64) -> Self {
        Self {
            start: start.clone(),
            plies: plies.unwrap_or_else(|| fitting_length(start)),
            is_length_free: plies.is_none(),
            rng: Rng::with_seed(seed),
            seen: HashSet::new(),
            is_exhausted: false,
        }
    }

    pub fn reseeded(&self, seed: u64) -> Self {
        Self { rng: Rng::with_seed(seed), ..self.clone() }
    }

    fn length(&mut self) -> u32 {
        match self.plies {
            plies if !self.is_length_free => plies,
            // Where the side to move is ahead, positions of one length would all favour the same player.
            plies if plies < *USUAL_PLIES.end() => plies + self.rng.u32(0..2),
            plies => self.rng.u32(1..=plies),
        }
    }
}

impl Iterator for Walks {
    type Item = (AnyBoard, Vec<AnyMove>);

    fn next(&mut self) -> Option<Self::Item> {
        for tries in 1..=if self.is_exhausted { 0 } else { PATIENCE } {
            let plies = self.length();
            if let Some((board, moves)) = walk(&self.start, plies, &mut self.rng)
                && self.seen.insert(identity::up_to_symmetry(&board, &moves))
            {
                return Some((board, moves));
            }
            if self.is_length_free && tries % PATIENCE_WITH_A_LENGTH == 0 {
                self.plies = (self.plies + 1).min(*USUAL_PLIES.end());
            }
        }
        self.is_exhausted = true;
        None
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

/// The shortest length that offers plenty of positions or, in a small game, the most.
fn fitting_length(start: &AnyBoard) -> u32 {
    // As with birthdays, n draws from m positions repeat about n² / 2m times.
    const TOLERATED_REPEATS: u64 = 32;
    const PLENTY: f64 = 400.0;
    let draws = (2.0 * PLENTY * TOLERATED_REPEATS as f64).sqrt() as u64;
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
