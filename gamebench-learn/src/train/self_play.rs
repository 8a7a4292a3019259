//! Games of a network against itself, and the targets that they give.

use gamebench_core::host::{AnyEngine, AnyMove, Spec};
use gamebench_core::rules::{MAX_HEURISTIC, roll};
use gamebench_core::{
    AnyBoard, Board, Engine, EngineError, Limits, Outcome, Player, Position, Rng, Value, Variant,
};

use super::model::{Example, HEURISTIC, Observer};

/// λ, the share of a position's target that comes from the next position's rather than from its own search.
/// Within these bounds it lets a target look this part of the game ahead. With less, the opening of a long game
/// learns nothing, and with more the network learns the games by heart.
const HINDSIGHT: (f32, f32) = (0.7, 0.92);
const HORIZON: f32 = 1.0 / 6.0;
/// Each ply takes a result this much nearer to a draw, so that whoever is ahead makes progress.
const DISCOUNT: f32 = 0.003;
/// The chance of a random move.
const EXPLORATION: f32 = 0.04;
/// A game begins with up to so many random plies.
const OPENING_PLIES: u32 = 8;
const MAX_PLIES: usize = 1_000;
const SURVEYED_GAMES: u32 = 16;
/// What a win by the least margin is worth, where the greatest is worth 1.
const NARROW_WIN: f32 = 0.3;
/// The solver has this many times a move's nodes to find the final margin.
const SOLVER_FACTOR: u64 = 4;

/// What random games show of a game.
#[derive(Clone, Copy, Debug)]
pub struct Survey {
    /// Their mean length.
    pub plies: usize,
    /// The mean size of their final scores, if those are margins.
    margin: Option<f32>,
}

fn random_move(board: &AnyBoard, rng: &mut Rng) -> Option<AnyMove> {
    // Where a guide calls most moves useless, they would only waste the game.
    let mut moves = Vec::new();
    board.search_moves(&mut moves);
    moves.get(rng.u32(..moves.len().max(1) as u32) as usize).copied().or_else(|| board.random_move(rng))
}

impl Survey {
    pub fn new(variant: &Variant) -> Self {
        let mut rng = Rng::with_seed(0);
        let play = |_| {
            let (mut board, mut plies) = (variant.start().clone(), 0);
            while plies < MAX_PLIES
                && let Some(mv) = board.random_move(&mut rng)
            {
                board.do_move(mv);
                plies += 1;
            }
            let is_scored = board.is_end_position() && board.is_result_certain();
            (plies, if is_scored { board.final_score().abs() } else { 0 })
        };
        let mut games = Vec::from_iter((0..SURVEYED_GAMES).map(play));
        let plies = (games.iter().map(|game| game.0).sum::<usize>() / games.len()).max(1);
        let mean = games.iter().map(|game| game.1).sum::<Value>() as f32 / games.len() as f32;
        // A score that only tells how soon the game was won, as in Connect Four, says nothing of how surely.
        games.sort_unstable();
        let is_margin =
            mean > 1.0 && games.windows(2).any(|two| two[1].1 > two[0].1) && !variant.has_chance();
        Self { plies, margin: is_margin.then_some(mean) }
    }

    /// What a final score is worth, from -1 to 1.
    fn worth(&self, score: Value) -> f32 {
        let size = self.margin.map_or(1.0, |mean| libm::tanhf(score.abs() as f32 / mean));
        score.signum() as f32 * (NARROW_WIN + (1.0 - NARROW_WIN) * size)
    }
}

/// A position of a game. Its values are from -1 to 1, for First.
struct Ply {
    numbers: Option<Vec<u16>>,
    player: Player,
    searched: Option<f32>,
    /// Whether the game went on as well as the player knew how.
    is_earnest: bool,
}

pub struct SelfPlay {
    start: AnyBoard,
    survey: Survey,
    engine: AnyEngine,
    /// Alpha-beta is content with any win, so the solver plays the end of a game with margins.
    solver: Option<AnyEngine>,
    observer: Box<dyn Observer>,
}

pub fn small_engine(name: &str, heuristic: Option<&str>) -> Spec {
    let mut spec = Spec { name: name.into(), ..Spec::default() };
    spec.options.set("table-mb", 1);
    heuristic.into_iter().for_each(|name| spec.options.set("heuristic", name));
    spec
}

impl SelfPlay {
    /// `variant` has the network.
    pub fn new(variant: &Variant, survey: Survey, observer: Box<dyn Observer>) -> Result<Self, EngineError> {
        let engine = variant.engine(&small_engine("alphabeta", Some(HEURISTIC)), &[])?;
        let solver = survey.margin.map(|_| variant.engine(&small_engine("solver", None), &[])).transpose()?;
        Ok(Self { start: variant.start().clone(), survey, engine, solver, observer })
    }

    /// The move to play, its value for the mover if that is known, and whether the move is worth imitating.
    fn search(
        &mut self,
        game: &Position<AnyBoard>,
        nodes: u64,
    ) -> Result<(Option<AnyMove>, Option<f32>, bool), EngineError> {
        let analysis = self.engine.think(game, Limits::nodes(nodes).into())?;
        let (best, value) = (analysis.best_move(), analysis.value().unwrap_or_default());
        if analysis.win_in().is_some_and(|plies| plies > 0) {
            // Else it would make good its claim at the next move, whatever that costs.
            self.engine.new_game(0);
        }
        match self.solver.as_mut().filter(|_| value.abs() >= MAX_HEURISTIC) {
            None => Ok((
                best,
                analysis.expected().map(|chance| 2.0 * chance as f32 - 1.0),
                value > -MAX_HEURISTIC,
            )),
            Some(solver) => {
                let exact = solver.think(game, Limits::nodes(SOLVER_FACTOR * nodes).into())?;
                let score = exact.value().filter(|_| exact.statistics.nodes < SOLVER_FACTOR * nodes);
                Ok(score.map_or((best, None, value > 0), |score| {
                    (exact.best_move(), Some(self.survey.worth(score)), true)
                }))
            }
        }
    }

    /// The examples of one game, or `None` if `is_wanted` has turned false before its end.
    pub fn play(
        &mut self,
        seed: u64,
        nodes: u64,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<Example>>, EngineError> {
        let (mut rng, mut game, mut plies) =
            (Rng::with_seed(seed), Position::new(self.start.clone()), Vec::new());
        let mut board = self.start.clone();
        self.solver.iter_mut().chain([&mut self.engine]).for_each(|engine| engine.new_game(seed));
        let opening = rng.u32(..=OPENING_PLIES.min(self.survey.plies as u32 / 3)) as usize;
        while !board.is_end_position() && game.moves().len() < MAX_PLIES.min(3 * self.survey.plies) {
            if !is_wanted() {
                return Ok(None);
            }
            let mv = if let Some(outcome) = roll(&board, &mut rng) {
                let numbers = self.observer.observe(&mut board, None, &mut rng)?;
                plies.push(Ply { numbers, player: board.next_player(), searched: None, is_earnest: true });
                Some(outcome)
            } else if game.moves().len() < opening {
                // What came before a random move learns nothing from what follows it.
                plies.clear();
                random_move(&board, &mut rng)
            } else {
                let ((best, value, is_telling), player) = (self.search(&game, nodes)?, board.next_player());
                let numbers = self.observer.observe(&mut board, best.filter(|_| is_telling), &mut rng)?;
                let is_earnest = value.is_none() || rng.f32() >= EXPLORATION;
                plies.push(Ply {
                    numbers,
                    player,
                    searched: value.map(|value| value * player.sign() as f32),
                    is_earnest,
                });
                if is_earnest { best } else { random_move(&board, &mut rng) }
            };
            let Some(mv) = mv else { break };
            game.play_unchecked(mv);
            board.do_move(mv);
        }
        let score = |outcome| match outcome {
            Outcome::Win(winner) if self.survey.margin.is_none() => winner.sign(),
            Outcome::Draw => 0,
            _ => board.final_score(),
        };
        Ok(Some(examples(plies, board.outcome().map(|outcome| self.survey.worth(score(outcome))))))
    }
}

/// Gives each position its TD(λ) return. A game that was cut short has no `result`.
fn examples(plies: Vec<Ply>, result: Option<f32>) -> Vec<Example> {
    let (mut examples, mut target) = (Vec::with_capacity(plies.len()), result);
    let hindsight = (1.0 - 1.0 / (HORIZON * plies.len() as f32)).clamp(HINDSIGHT.0, HINDSIGHT.1);
    for Ply { numbers, player, searched, is_earnest } in plies.into_iter().rev() {
        target = match (searched, target.filter(|_| is_earnest)) {
            (Some(own), Some(next)) => Some(own + hindsight * (next - own)),
            (own, next) => own.or(next),
        };
        target = target.map(|target| target * (1.0 - DISCOUNT));
        examples.extend(numbers.zip(target).map(|(numbers, target)| Example {
            numbers: numbers.into(),
            target: 0.5 + 0.5 * target * player.sign() as f32,
        }));
    }
    examples
}
