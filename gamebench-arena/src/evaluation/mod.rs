//! Judges heuristics without playing: by their static values beside the solver's exact ones.

mod agreement;
mod positions;
mod report;

use std::ops::RangeInclusive;

use gamebench_core::engines::{SolveRequest, SolverConfig, StopHandle};
use gamebench_core::host::{AnyMove, AnySolver, Evaluator};
use gamebench_core::{
    AnyBoard, Board, EngineError, Limits, Notation, Outcome, Player, Value, Variant, Weight,
};

use crate::ArenaError;
use crate::error::require;
use crate::experiment::{full_spec, in_game_code};
use crate::record::half_points;
pub use agreement::Agreement;
pub use positions::{MAX_SAMPLES, Sample};

/// A heuristic under examination.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    /// Its name in the results.
    pub name: String,
    /// The name that the game gives it.
    pub heuristic: String,
    /// The weights that replace its own.
    pub weights: Vec<Weight>,
}

impl Candidate {
    /// The game's `heuristic` with its own weights.
    pub fn new(heuristic: &str) -> Self {
        Self { name: heuristic.into(), heuristic: heuristic.into(), weights: Vec::new() }
    }
}

/// Heuristics of one game, and how they are examined.
///
/// ```
/// use gamebench_arena::{Candidate, Examiner, Sample};
///
/// let variant = gamebench_connect4::game().variant(&"width=5,height=4".parse()?)?;
/// let samples = Sample::from_self_play(&variant, 50, 0, &Default::default())?;
/// let examiner = Examiner::new(variant, ["threats", "zero"].map(Candidate::new));
/// let evaluation = examiner.run(samples, &mut || ())?;
/// println!("{evaluation}");
/// assert_eq!(evaluation.agreements().last().unwrap().sign_accuracy, Some(0.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Examiner {
    /// The game.
    pub variant: Variant,
    /// The heuristics.
    pub candidates: Vec<Candidate>,
    /// The most nodes that the solver may spend on a position, and on each of its moves. `None` solves nothing.
    pub solver_nodes: Option<u64>,
    /// Ends the run early.
    pub stop: StopHandle,
}

/// Positions with their static and exact values. It prints as a table of [`agreements`](Self::agreements).
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// The candidates' names.
    pub heuristics: Vec<String>,
    /// The positions.
    pub positions: Vec<Evaluated>,
}

/// One position of an [`Evaluation`]. Every value is for the side to move.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluated {
    /// The position and where it came from.
    pub sample: Sample,
    /// The position as text, if the game writes that.
    pub fen: Option<String>,
    /// The side to move.
    pub mover: Player,
    /// Each heuristic's static value.
    pub values: Vec<Value>,
    /// The exact score, if the solver found it.
    pub score: Option<Value>,
    /// Every move that keeps that score, if the solver found the scores of all.
    pub best_moves: Vec<AnyMove>,
    /// For each heuristic, the share of the moves that it values highest that give away a win or a draw.
    /// Empty if no move does, or a move is unsolved.
    pub blunders: Vec<f64>,
}

impl Examiner {
    /// The solver's budget unless another is set.
    pub const SOLVER_NODES: u64 = 1_000_000;

    /// An examiner that solves within [`SOLVER_NODES`](Self::SOLVER_NODES).
    pub fn new(variant: Variant, candidates: impl IntoIterator<Item = Candidate>) -> Self {
        let candidates = candidates.into_iter().collect();
        Self { variant, candidates, solver_nodes: Some(Self::SOLVER_NODES), stop: StopHandle::new() }
    }

    /// A function that gives each candidate's static value of a board, for the side to move.
    ///
    /// # Errors
    ///
    /// If a heuristic or a weight is unknown. The function fails on a finished game, or one of another kind.
    pub fn values(
        &self,
    ) -> Result<impl FnMut(&AnyBoard) -> Result<Vec<Value>, EngineError> + use<>, ArenaError> {
        let evaluator = |it: &Candidate| self.variant.evaluator(Some(&it.heuristic), &it.weights);
        let evaluators = self.candidates.iter().map(evaluator).collect::<Result<_, _>>();
        let mut evaluators: Vec<Evaluator> = evaluators.map_err(ArenaError::invalid)?;
        Ok(move |board: &AnyBoard| {
            if board.is_end_position() {
                return Err(EngineError::GameOver);
            }
            let sign = if board.next_player() == Player::First { 1 } else { -1 };
            evaluators.iter_mut().map(|value| Ok(value(board)?.saturating_mul(sign))).collect()
        })
    }

    /// Evaluates `samples`, and calls `on_position` after each.
    ///
    /// # Errors
    ///
    /// If a heuristic or a weight is unknown, a sample is no unfinished position of this game, the solver
    /// does not take the game or it is one of chance, or the game's own code is at fault.
    pub fn run(&self, samples: Vec<Sample>, on_position: &mut dyn FnMut()) -> Result<Evaluation, ArenaError> {
        require(
            self.solver_nodes.is_none() || !self.variant.has_chance(),
            "a game of chance has no exact scores to compare with",
        )?;
        let solver = self.solver_nodes.map(|_| self.variant.solver(SolverConfig::default())).transpose();
        let mut bench =
            Bench { examiner: self, values: self.values()?, solver: solver.map_err(ArenaError::invalid)? };
        let (game, mut positions) = (full_spec("the game", &self.variant), Vec::new());
        for sample in samples {
            let mut board = self.variant.start().clone();
            let evaluated = in_game_code(&game, || {
                board.play_list(&sample.position).map_err(ArenaError::invalid)?;
                bench.evaluate(sample, board).map_err(|error| match error {
                    EngineError::Contract(_) => ArenaError::BrokenGame(format!("{game}: {error}")),
                    _ => ArenaError::invalid(error),
                })
            })??;
            if self.stop.is_stopped() {
                break;
            }
            positions.push(evaluated);
            on_position();
        }
        Ok(Evaluation { heuristics: self.candidates.iter().map(|it| it.name.clone()).collect(), positions })
    }
}

/// One run of an examiner.
struct Bench<'a, V> {
    examiner: &'a Examiner,
    values: V,
    solver: Option<AnySolver>,
}

impl<V: FnMut(&AnyBoard) -> Result<Vec<Value>, EngineError>> Bench<'_, V> {
    fn evaluate(&mut self, sample: Sample, mut board: AnyBoard) -> Result<Evaluated, EngineError> {
        let (values, mover) = ((self.values)(&board)?, board.next_player());
        let (score, fen) = (self.solve(&board, None)?, board.format_position());
        let (best_moves, blunders) = Default::default();
        let unsolved = Evaluated { sample, fen, mover, values, score, best_moves, blunders };
        let Some(score) = score else { return Ok(unsolved) };
        let mut moves = Vec::new();
        for mv in board.valid_moves() {
            let Some(exact) = self.solve(&board, Some(mv))? else { return Ok(unsolved) };
            board.do_move(mv);
            moves.push((mv, exact, self.values_for(mover, &board)?));
            board.undo_move(mv);
        }
        let is_blunder = |exact: Value| exact.signum() < score.signum();
        let blunder_share = |heuristic: usize| {
            let highest = moves.iter().map(|(.., values)| values[heuristic]).max();
            let chosen = || moves.iter().filter(|(.., values)| Some(values[heuristic]) == highest);
            chosen().filter(|&&(_, exact, _)| is_blunder(exact)).count() as f64 / chosen().count() as f64
        };
        let can_go_wrong = moves.iter().any(|&(_, exact, _)| is_blunder(exact));
        Ok(Evaluated {
            best_moves: moves.iter().filter(|&&(_, exact, _)| exact == score).map(|&(mv, ..)| mv).collect(),
            blunders: (0..unsolved.values.len()).filter(|_| can_go_wrong).map(blunder_share).collect(),
            ..unsolved
        })
    }

    /// What a search of one ply would see in `board`, for `player`.
    fn values_for(&mut self, player: Player, board: &AnyBoard) -> Result<Vec<i64>, EngineError> {
        let won = |outcome: Outcome| (half_points(outcome, player) as i64 - 1) * i64::MAX;
        let sign = if board.next_player() == player { 1 } else { -1 };
        Ok(match board.outcome() {
            Some(outcome) => vec![won(outcome); self.examiner.candidates.len()],
            None => (self.values)(board)?.into_iter().map(|value| sign * i64::from(value)).collect(),
        })
    }

    /// The score of `board` or of a move on it, if it is within the solver's reach.
    fn solve(&mut self, board: &AnyBoard, mv: Option<AnyMove>) -> Result<Option<Value>, EngineError> {
        let Some(solver) = &mut self.solver else { return Ok(None) };
        let limits = Limits { nodes: self.examiner.solver_nodes, ..Limits::default() };
        let request =
            SolveRequest { limits, stop: Some(self.examiner.stop.clone()), ..SolveRequest::default() };
        let solution = match mv {
            Some(mv) => solver.solve_move(board, mv, request),
            None => solver.solve_with(board, request),
        };
        match solution {
            Ok(solution) => Ok(Some(solution.score)),
            Err(EngineError::Unsolved { .. } | EngineError::Endless) => Ok(None),
            Err(error) => Err(error),
        }
    }
}

impl Evaluation {
    /// The thirds of the plies that its positions span, without those that are empty.
    fn phases(&self) -> Vec<(&'static str, RangeInclusive<u32>)> {
        let plies = || self.positions.iter().map(|position| position.sample.ply);
        let (first, last) = (plies().min().unwrap_or(0), plies().max().unwrap_or(0));
        let start = |third: u32| first + ((last - first + 1) * third).div_ceil(3);
        let phases = ["early", "middle", "late"].into_iter().zip(0..);
        phases
            .map(|(name, third)| (name, start(third)..=start(third + 1) - 1))
            .filter(|(_, it)| !it.is_empty())
            .collect()
    }
}
