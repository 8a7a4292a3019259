//! An engine as a person would like to meet it: at a chosen level, and not the same in every game.

use super::engine::{Analysis, Choice, Engine, Line, Request};
use super::limits::Limits;
use crate::rules::{Board, Position};
use crate::{EngineError, Rng};

/// More lines cost depth, and after so many plies the games have parted anyway.
const OPENING_PLIES: usize = 12;
const OPENING_LINES: usize = 4;

/// How far an [`Opponent`] is held back. Change the fields of one of the five to make your own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    /// Its name in a menu.
    pub name: &'static str,
    /// The most plies that it searches.
    pub depth: Option<u32>,
    /// The most nodes or playouts.
    pub nodes: Option<u64>,
    /// The share of moves in which it plays any of its `candidates` rather than the best.
    pub carelessness: f64,
    /// How many of its best moves a careless move is drawn from.
    pub candidates: usize,
    /// How far below the best a move's [expected result](Line::expected) may lie to count as about as good.
    /// With one candidate only the first 12 plies vary, and with 0 none do.
    pub variety: f64,
}

impl Level {
    /// Looks one move ahead, and often ignores the best that it finds.
    pub const BEGINNER: Self = Self::new("beginner", 1, 200, 0.6, 8);
    /// Looks at the reply too.
    pub const EASY: Self = Self::new("easy", 2, 1_500, 0.4, 5);
    /// Sees short combinations, and slips now and then.
    pub const MEDIUM: Self = Self::new("medium", 3, 15_000, 0.2, 3);
    /// Never careless, but it does not look far.
    pub const HARD: Self = Self::new("hard", 6, 150_000, 0.0, 1);
    /// Only the request limits it.
    pub const FULL: Self = Self { name: "full", depth: None, nodes: None, variety: 0.02, ..Self::HARD };
    /// The five, from the weakest.
    pub const ALL: [Self; 5] = [Self::BEGINNER, Self::EASY, Self::MEDIUM, Self::HARD, Self::FULL];

    const fn new(name: &'static str, depth: u32, nodes: u64, carelessness: f64, candidates: usize) -> Self {
        Self { name, depth: Some(depth), nodes: Some(nodes), carelessness, candidates, variety: 0.04 }
    }

    /// `limits`, lowered to this level's. An [`Opponent`] does that to each request, but a
    /// [`SlicedSearch`](super::SlicedSearch) needs it for all of its slices together.
    #[must_use]
    pub fn restrict(&self, limits: Limits) -> Limits {
        limits.least(Limits { depth: self.depth, nodes: self.nodes, ..Limits::default() })
    }
}

/// Makes any engine play at a [`Level`], and choose by the game's seed among moves that are about as good.
///
/// It takes every forced win that the engine finds, and never prefers a move that the engine has seen lose.
/// The line of the move chosen comes first in its answer.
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
    rng: Rng,
}

impl<E> Opponent<E> {
    /// `engine` at `level`.
    pub fn new(engine: E, level: Level) -> Self {
        Self { engine, level, rng: Rng::with_seed(0) }
    }

    fn answer<'a, B: Board>(
        &mut self,
        position: &Position<B>,
        request: Request<'a, B::Move>,
        think: impl FnOnce(&mut E, &Position<B>, Request<'a, B::Move>) -> Result<Analysis<B::Move>, EngineError>,
    ) -> Result<Analysis<B::Move>, EngineError> {
        let wanted = request.lines.max(1);
        let is_varied = self.level.variety > 0.0 && position.moves().len() < OPENING_PLIES;
        let lines = wanted.max(self.level.candidates).max(if is_varied { OPENING_LINES } else { 1 });
        let limits = self.level.restrict(request.limits);
        let mut analysis = think(&mut self.engine, position, Request { limits, lines, ..request })?;
        if analysis.choice != Choice::Resign
            && let Some(place) = self.choose(&analysis.lines)
            && let Some(&mv) = analysis.lines[place].moves.first()
        {
            analysis.lines[..=place].rotate_right(1);
            analysis.choice = Choice::Play(mv);
        }
        analysis.lines.truncate(wanted);
        Ok(analysis)
    }

    /// The place of the line to play.
    fn choose<M>(&mut self, lines: &[Line<M>]) -> Option<usize> {
        let best = lines.first().filter(|best| best.win_in.is_none())?;
        let is_careless = self.rng.f64() < self.level.carelessness;
        // The mean of a few playouts may be high by luck.
        let is_close = |line: &Line<M>| {
            best.expected - line.expected < self.level.variety && line.playouts >= best.playouts / 2
        };
        let is_candidate = |&place: &usize| {
            lines[place].win_in.is_none()
                && (is_close(&lines[place]) || (is_careless && place < self.level.candidates))
        };
        self.rng.choice(Vec::from_iter((0..lines.len()).filter(is_candidate)))
    }
}

impl<B: Board, E: Engine<B>> Engine<B> for Opponent<E> {
    fn new_game(&mut self, seed: u64) {
        self.engine.new_game(seed);
        self.rng = Rng::with_seed(seed).fork();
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
