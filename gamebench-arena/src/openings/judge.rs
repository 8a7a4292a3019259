//! Tells level positions from lopsided ones, by short searches.
//!
//! Values have no common scale across games, so a position is level if it is nearer to zero than most
//! others. Alpha-beta says so where its heuristic tells positions apart, and playouts do elsewhere.

use std::collections::BTreeMap;

use gamebench_core::host::{AnyEngine, AnyMove, Spec};
use gamebench_core::{Analysis, AnyBoard, Board, Limits, Position, Request, Rng, Variant};

use super::walks::Walks;
use crate::play::caught;

const NODES: u64 = 500;

/// The search that need only find forced results, for [`OpeningsPlan::RandomPlies`](crate::OpeningsPlan).
const UNDECIDED_NODES: u64 = 1000;

/// The playouts for one position list about this many moves in all, so that a wide game costs no more.
const PLAYOUT_MOVES: usize = 4_000_000;

/// With fewer playouts than the least, their mean would be noise.
const PLAYOUTS: std::ops::RangeInclusive<usize> = 100..=500;

/// The positions from which the limits are taken.
const SAMPLE: usize = 24;

/// One position in so many is level.
const ONE_IN: usize = 4;

pub(super) struct Judge {
    search: Gauge,
    playouts: Option<Gauge>,
}

impl Judge {
    /// A judge that takes its limits from `sample`. Without one, any undecided position will do.
    pub fn new(variant: &Variant, sample: Option<Walks>) -> Self {
        let Some(sample) = sample else {
            return Self { search: Gauge::new(variant, "alphabeta", UNDECIDED_NODES), playouts: None };
        };
        let mut boards: Vec<AnyBoard> = sample.take(SAMPLE).map(|(board, _)| board).collect();
        let mut search = Gauge::new(variant, "alphabeta", NODES);
        if variant.default_engine() != "mcts" {
            search.calibrate(&mut boards);
        }
        let playouts = playouts_for(variant.start()).filter(|_| 2 * boards.len() > SAMPLE).map(|playouts| {
            let mut gauge = Gauge::new(variant, "mcts", playouts);
            gauge.calibrate(&mut boards);
            gauge
        });
        Self { search, playouts }
    }

    pub fn is_level(&mut self, board: &AnyBoard) -> bool {
        self.search.admits(board) && self.playouts.as_mut().is_none_or(|playouts| playouts.admits(board))
    }

    /// How far `board` is from level, unless it is decided.
    pub fn tilt(&mut self, board: &AnyBoard) -> Option<[u32; 2]> {
        let tilt = self.search.tilt(board)?;
        Some([tilt, self.playouts.as_mut().map_or(Some(0), |playouts| playouts.tilt(board))?])
    }
}

/// An engine, and how far from zero its value for a level position may be.
struct Gauge {
    variant: Variant,
    spec: Spec,
    nodes: u64,
    limit: u32,
    engine: Option<AnyEngine>,
}

impl Gauge {
    fn new(variant: &Variant, engine: &str, nodes: u64) -> Self {
        let spec = Spec { name: engine.into(), ..Spec::default() };
        Self { variant: variant.clone(), spec, nodes, limit: u32::MAX, engine: None }
    }

    /// Sets the limit, and keeps those of `boards` that are within it.
    fn calibrate(&mut self, boards: &mut Vec<AnyBoard>) {
        let tilts: Vec<Option<u32>> = boards.iter().map(|board| self.tilt(board)).collect();
        let mut undecided: Vec<u32> = tilts.iter().flatten().copied().collect();
        undecided.sort_unstable();
        self.limit = undecided.get(tilts.len() / ONE_IN).copied().unwrap_or(u32::MAX);
        let mut is_within = tilts.into_iter().map(|tilt| tilt.is_some_and(|tilt| tilt <= self.limit));
        boards.retain(|_| is_within.next() == Some(true));
    }

    fn admits(&mut self, board: &AnyBoard) -> bool {
        self.tilt(board).is_some_and(|tilt| tilt <= self.limit)
    }

    /// The size of the value, or `None` for a forced result. An engine that fails objects to nothing: its
    /// heuristic may be the faulty one under test.
    fn tilt(&mut self, board: &AnyBoard) -> Option<u32> {
        let Some(mut engine) = self.engine.take().or_else(|| self.variant.engine(&self.spec, &[]).ok())
        else {
            return Some(0);
        };
        let mut by_depth = BTreeMap::new();
        let verdict = caught(|| {
            let mut note = |analysis: &Analysis<AnyMove>| {
                by_depth.extend(analysis.value().map(|value| (analysis.statistics.depth, value)));
            };
            let request = Request::new(Limits::nodes(self.nodes));
            let request = if self.spec.name == "mcts" {
                request.lines(usize::MAX)
            } else {
                request.progress(&mut note)
            };
            engine.new_game(0);
            engine.think(&Position::new(board.clone()), request)
        });
        self.engine = verdict.is_ok().then_some(engine);
        let Ok(Ok(analysis)) = verdict else { return Some(0) };
        // Whoever moved last looks better than it is, and that cancels between two depths. Likewise the best
        // move's few playouts flatter it, and all moves' together do not.
        let values: Vec<(f64, f64)> = if self.spec.name == "mcts" {
            analysis.lines.iter().map(|line| (1e4 * (line.expected - 0.5), line.playouts as f64)).collect()
        } else {
            by_depth.into_values().rev().take(2).map(|value| (value.into(), 1.0)).collect()
        };
        let sum: f64 = values.iter().map(|(value, weight)| value * weight).sum();
        let weight: f64 = values.iter().map(|(_, weight)| weight).sum();
        analysis.win_in().is_none().then(|| (sum / weight.max(1.0)).abs() as u32)
    }
}

/// The playouts that a position may have, going by one random game. `None` if that is very long or wide.
fn playouts_for(start: &AnyBoard) -> Option<u64> {
    let (mut board, mut rng, mut listed) = (start.clone(), Rng::with_seed(0), 0);
    while !board.is_end_position() {
        let moves = board.valid_moves();
        // Playing a move costs about as much as listing some dozens.
        listed += moves.len() + 30;
        if listed > PLAYOUT_MOVES / PLAYOUTS.start() {
            return None;
        }
        board.do_move(*moves.get(rng.u32(..moves.len().max(1) as u32) as usize)?);
    }
    Some(PLAYOUT_MOVES.checked_div(listed)?.min(*PLAYOUTS.end()) as u64)
}
