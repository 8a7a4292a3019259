//! An engine as a person would like to meet it: at a chosen level, and not the same in every game.

use rustc_hash::FxHashSet;

use super::engine::{Analysis, Choice, Engine, Line, Request};
use super::game_guide::{GameGuide, search_moves};
use super::limits::Limits;
use crate::guides::Order;
use crate::rules::{Board, Position};
use crate::{EngineError, Rng};

/// More lines cost depth, and after so many plies the games have parted anyway.
const OPENING_PLIES: usize = 12;
const OPENING_LINES: usize = 4;
const NODES_PER_PLAYOUT: u64 = 5;

/// How far an [`Opponent`] is held back. Change the fields of one of the five to make your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// Its name in a menu.
    pub name: &'static str,
    /// The most nodes that it searches for a move.
    pub nodes: Option<u64>,
    /// The share of moves in which it plays any of its `candidates` rather than the best.
    pub carelessness: f64,
    /// The share of the sensible moves, from the best down, that a careless move is drawn from. They are at least two.
    pub candidates: f64,
    /// How far below the best a move's [expected result](Line::expected) may lie to count as about as good.
    /// Only the first 12 plies vary by it.
    pub variety: f64,
}

impl Level {
    /// Looks a move or two ahead, and most often plays any move that it has not seen lose.
    pub const BEGINNER: Self = Self::new("beginner", 20, 0.7, 1.0);
    /// Sees short threats, and errs every third move.
    pub const EASY: Self = Self::new("easy", 150, 0.35, 0.6);
    /// Sees combinations, and slips now and then.
    pub const MEDIUM: Self = Self::new("medium", 1_000, 0.12, 0.4);
    /// Never careless, but it does not look far.
    pub const HARD: Self = Self::new("hard", 8_000, 0.0, 0.0);
    /// Only the request limits it.
    pub const FULL: Self = Self { name: "full", nodes: None, variety: 0.02, ..Self::HARD };
    /// The five, from the weakest.
    pub const ALL: [Self; 5] = [Self::BEGINNER, Self::EASY, Self::MEDIUM, Self::HARD, Self::FULL];

    const fn new(name: &'static str, nodes: u64, carelessness: f64, candidates: f64) -> Self {
        Self { name, nodes: Some(nodes), carelessness, candidates, variety: 0.04 }
    }

    /// This level for [`Mcts`](crate::Mcts), whose playouts each tell much more than a node of alpha-beta.
    #[must_use]
    pub fn in_playouts(self) -> Self {
        Self { nodes: self.nodes.map(|nodes| nodes.div_ceil(NODES_PER_PLAYOUT)), ..self }
    }

    /// `limits`, lowered to this level's. An [`Opponent`] does that to each request, but a
    /// [`SlicedSearch`](super::SlicedSearch) needs it for all of its slices together.
    #[must_use]
    pub fn restrict(&self, limits: Limits) -> Limits {
        limits.least(Limits { nodes: self.nodes, ..Limits::default() })
    }
}

/// Makes any engine play at a [`Level`], and choose by the game's seed among moves that are about as good.
///
/// It takes every forced win that the engine finds, and never prefers a move that the engine has seen lose.
/// The line of the move chosen comes first in its answer, which has no lines if the engine did not get to that move.
///
/// ```
/// use gamebench_core::engines::{Level, Opponent};
/// use gamebench_core::{AlphaBeta, Board, Engine, EngineError, Limits};
///
/// fn reply<B: Board + Send>(board: &B, seed: u64) -> Result<Option<B::Move>, EngineError> {
///     let mut opponent = Opponent::new(AlphaBeta::new(), Level::EASY);
///     opponent.new_game(seed);
///     Ok(opponent.search(board, Limits::default().or_usual_time())?.best_move())
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Opponent<E> {
    engine: E,
    level: Level,
    seed: u64,
}

impl<E> Opponent<E> {
    /// `engine` at `level`.
    pub fn new(engine: E, level: Level) -> Self {
        Self { engine, level, seed: 0 }
    }

    fn answer<'a, B: Board>(
        &mut self,
        position: &Position<B>,
        request: Request<'a, B::Move>,
        think: impl FnOnce(&mut E, &Position<B>, Request<'a, B::Move>) -> Result<Analysis<B::Move>, EngineError>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let wanted = request.lines.max(1);
        let is_varied = self.level.variety > 0.0 && position.moves().len() < OPENING_PLIES;
        // Every slice of one search must draw alike.
        let mut rng = Rng::with_seed(self.seed ^ position.moves().len() as u64).fork();
        let mut sensible = Vec::new();
        if rng.f64() < self.level.carelessness && !position.board().is_end_position() {
            search_moves(&GameGuide, position.board(), Order::Any, &mut sensible);
        }
        let share = (self.level.candidates * sensible.len() as f64).ceil() as usize;
        let candidates = share.max(2).min(sensible.len()).max(1);
        let lines = wanted.max(candidates).max(if is_varied { OPENING_LINES } else { 1 });
        let (limits, variety) =
            (self.level.restrict(request.limits), if is_varied { self.level.variety } else { 0.0 });
        let mut analysis = think(&mut self.engine, position, Request { limits, lines, ..request })?;
        if analysis.choice != Choice::Resign
            && analysis.lines.first().is_some_and(|best| best.win_in.is_none())
        {
            // A short search does not get to every move of a wide game. The others are candidates unseen.
            let seen = FxHashSet::from_iter(analysis.lines.iter().filter_map(|line| line.moves.first()));
            sensible.retain(|mv| !seen.contains(mv));
            let (places, unseen) = (
                choices(&analysis.lines, candidates, variety),
                candidates.saturating_sub(analysis.lines.len()),
            );
            match places.get(rng.usize(..places.len() + unseen)) {
                Some(&place) => analysis.lines[..=place].rotate_right(1),
                None => analysis.lines.clear(),
            }
            let first = analysis.lines.first().and_then(|line| line.moves.first().copied());
            analysis.choice = first.or_else(|| rng.choice(sensible)).map_or(analysis.choice, Choice::Play);
        }
        analysis.lines.truncate(wanted);
        Ok(analysis)
    }
}

/// The places of the lines that may be played: the first `candidates`, and those within `variety` of the best.
fn choices<M>(lines: &[Line<M>], candidates: usize, variety: f64) -> Vec<usize> {
    let best = &lines[0];
    // The mean of a few playouts may be high by luck.
    let is_close =
        |line: &Line<M>| best.expected - line.expected < variety && line.playouts >= best.playouts / 2;
    let is_candidate =
        |&place: &usize| lines[place].win_in.is_none() && (place < candidates || is_close(&lines[place]));
    (0..lines.len()).filter(is_candidate).collect()
}

impl<B: Board, E: Engine<B>> Engine<B> for Opponent<E> {
    fn new_game(&mut self, seed: u64) {
        self.engine.new_game(seed);
        self.seed = Rng::with_seed(seed).u64(..);
    }

    fn think(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        self.answer(position, request, E::think)
    }

    fn think_on(
        &mut self,
        position: &Position<B>,
        request: Request<'_, B::Move>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        self.answer(position, request, E::think_on)
    }
}
