//! Where the positions of an evaluation come from.

use std::collections::HashSet;
use std::path::Path;

use gamebench_core::engines::StopHandle;
use gamebench_core::host::{AnyEngine, Spec};
use gamebench_core::rules::roll;
use gamebench_core::{AnyBoard, Board, Key, Limits, Outcome, Position, Rng, Variant};

use crate::error::require;
use crate::experiment::{full_spec, in_game_code};
use crate::log::sample_games;
use crate::openings::{Opening, exact_key};
use crate::{ArenaError, Rules};

/// The most positions in one evaluation.
pub const MAX_SAMPLES: usize = 1_000_000;

/// Self-play begins with this many random moves.
const RANDOM_PLIES: usize = 4;

/// The playouts for each later move: enough to take a win, and owing nothing to any heuristic.
const PLAYOUTS: u64 = 100;

/// The positions that are taken from one game of self-play, since they share its course.
const FROM_ONE_GAME: usize = 8;

/// Positions have run out after this many games in a row bring no new one.
const PATIENCE: u32 = 200;

/// A position to be evaluated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// The moves that lead to it, or `fen TEXT [moves MOVES]`.
    pub position: String,
    /// The number of those moves.
    pub ply: u32,
    /// How the game that it comes from ended.
    pub result: Option<Outcome>,
}

impl Sample {
    /// The position that a move list or a `fen` describes.
    ///
    /// # Errors
    ///
    /// If `text` is wrong, or the game is over there.
    pub fn parse(variant: &Variant, text: &str) -> Result<Self, ArenaError> {
        let (opening, _) = Opening::parse(variant.start(), text).map_err(ArenaError::Invalid)?;
        Ok(Self { position: opening.to_string(), ply: opening.moves.len() as u32, result: None })
    }

    /// Up to `count` distinct positions from quick games of MCTS against itself.
    ///
    /// # Errors
    ///
    /// If `count` is above [`MAX_SAMPLES`], or the game's own code is at fault.
    pub fn from_self_play(
        variant: &Variant,
        count: usize,
        seed: u64,
        stop: &StopHandle,
    ) -> Result<Vec<Self>, ArenaError> {
        let mut sampler = Sampler::new(count, seed)?;
        let mcts = Spec { name: "mcts".into(), ..Spec::default() };
        let (mut engine, mut fruitless) = (variant.engine(&mcts, &[]).map_err(ArenaError::invalid)?, 0);
        while sampler.samples.len() < count && fruitless < PATIENCE && !stop.is_stopped() {
            let taken = in_game_code(&full_spec("the game", variant), || {
                let game = self_play(variant.start(), &mut engine, &mut sampler.rng, stop);
                let result = game.board().outcome();
                sampler.take(None, game, result, FROM_ONE_GAME)
            })?;
            fruitless = if taken == 0 { fruitless + 1 } else { 0 };
        }
        Ok(sampler.samples)
    }

    /// Up to `count` distinct positions, spread evenly over the games of this variant in match logs.
    /// Forfeits are left out.
    ///
    /// # Errors
    ///
    /// If `count` is above [`MAX_SAMPLES`], or a log is damaged or has no such game.
    pub fn from_logs(
        variant: &Variant,
        logs: &[impl AsRef<Path>],
        count: usize,
        seed: u64,
    ) -> Result<Vec<Self>, ArenaError> {
        let (mut sampler, spec) = (Sampler::new(count, seed)?, full_spec("game", variant));
        let games = sample_games(logs, &spec, count)?;
        require(!games.is_empty(), format_args!("the logs hold no finished game of {spec}"))?;
        for (left, record) in (1..=games.len()).rev().zip(games.into_values()) {
            let share = (count - sampler.samples.len()).div_ceil(left);
            in_game_code(&spec, || {
                let game = Position::parse(variant.start().clone(), &record.position(record.moves.len()));
                let wrong =
                    |cause| ArenaError::Invalid(format!("pair {} of {}: {cause}", record.pair, record.game));
                game.map(|game| sampler.take(record.fen.clone(), game, Some(record.result), share))
                    .map_err(wrong)
            })??;
        }
        Ok(sampler.samples)
    }
}

struct Sampler {
    samples: Vec<Sample>,
    count: usize,
    seen: HashSet<Key>,
    rng: Rng,
}

impl Sampler {
    fn new(count: usize, seed: u64) -> Result<Self, ArenaError> {
        require(count <= MAX_SAMPLES, format_args!("an evaluation has at most {MAX_SAMPLES} positions"))?;
        Ok(Self { samples: Vec::new(), count, seen: HashSet::new(), rng: Rng::with_seed(seed) })
    }

    /// Takes up to `share` new positions of `game` at random, and says how many.
    fn take(
        &mut self,
        fen: Option<String>,
        mut game: Position<AnyBoard>,
        result: Option<Outcome>,
        share: usize,
    ) -> usize {
        let (moves, mut unfinished) = (game.moves().to_vec(), Vec::new());
        while game.undo().is_some() {
            if game.board().chances().is_some() {
                continue;
            }
            unfinished.push((self.rng.u32(..), game.moves().len(), exact_key(game.board(), game.moves())));
        }
        unfinished.sort_unstable();
        let before = self.samples.len();
        let new = unfinished.into_iter().filter(|&(.., key)| self.seen.insert(key));
        for (_, ply, _) in new.take(share.min(self.count - before)) {
            let position = Opening { fen: fen.clone(), moves: moves[..ply].into() }.to_string();
            self.samples.push(Sample { position, ply: ply as u32, result });
        }
        self.samples.len() - before
    }
}

fn self_play(
    start: &AnyBoard,
    engine: &mut AnyEngine,
    rng: &mut Rng,
    stop: &StopHandle,
) -> Position<AnyBoard> {
    let (mut game, max_plies) = (Position::new(start.clone()), Rules::default().max_plies as usize);
    engine.new_game(rng.u64(..));
    while !game.board().is_end_position() && game.moves().len() < max_plies && !stop.is_stopped() {
        if let Some(mv) = roll(game.board(), rng) {
            game.play_unchecked(mv);
            continue;
        }
        let analysis =
            (game.moves().len() >= RANDOM_PLIES).then(|| engine.think(&game, Limits::nodes(PLAYOUTS).into()));
        let at_random = || {
            let moves = game.board().valid_moves();
            moves.get(rng.u32(..moves.len().max(1) as u32) as usize).copied()
        };
        let Some(mv) = analysis.and_then(|analysis| analysis.ok()?.best_move()).or_else(at_random) else {
            break;
        };
        game.play_unchecked(mv);
    }
    game
}
