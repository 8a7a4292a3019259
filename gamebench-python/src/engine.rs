//! Searching and solving.

use std::sync::Arc;
use std::time::Duration;

use gamebench_app::embedded::EngineChoice;
use gamebench_core::engines::{SolveRequest, SolverConfig, StopHandle};
use gamebench_core::host::{AnyEngine, AnyMove, AnySolver, Evaluator};
use gamebench_core::rules::MAX_PLY;
use gamebench_core::{Analysis, AnyBoard, Board, Choice, EngineError, Limits, Request, Value, Variant};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};

use crate::board::PyBoard;
use crate::call::{self, Gate};
use crate::error::{invalid, of_command, of_engine};
use crate::game::{PyGame, Rules};
use crate::heuristic::{Callback, Cast};

fn limits(time: Option<f64>, depth: Option<i64>, nodes: Option<i64>) -> PyResult<Limits> {
    fn checked<T, U>(limit: Option<T>, rule: &str, read: impl Fn(T) -> Option<U>) -> PyResult<Option<U>> {
        limit.map(|limit| read(limit).ok_or_else(|| invalid(rule))).transpose()
    }
    let depths = format!("depth must be from 1 to {MAX_PLY}");
    Ok(Limits {
        time: checked(time, "time must be 0 or more seconds", |time| Duration::try_from_secs_f64(time).ok())?,
        depth: checked(depth, &depths, |depth| {
            (1..=MAX_PLY as i64).contains(&depth).then_some(depth as u32)
        })?,
        nodes: checked(nodes, "nodes must be 1 or more", |nodes| (nodes > 0).then_some(nodes as u64))?,
        ..Limits::default()
    })
}

/// A copy, so that other threads may play on while it is searched.
fn snapshot(rules: &Rules, board: &Bound<'_, PyBoard>) -> PyResult<AnyBoard> {
    let board = board.try_borrow()?;
    rules.require(&board).map(|()| board.board.clone())
}

/// What only one thread uses at a time. A class's `&mut self` sees to that, but the class must be `Sync`.
struct Exclusive<T>(std::sync::Mutex<Option<T>>);

impl<T> Exclusive<T> {
    fn empty() -> Self {
        Self(None.into())
    }

    /// Runs `work` on what is kept, or else on what `make` makes. If `work` unwinds, nothing is kept.
    fn with<R>(
        &mut self,
        make: impl FnOnce() -> PyResult<T>,
        work: impl FnOnce(&mut T) -> Result<R, EngineError>,
    ) -> PyResult<R> {
        let slot = self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
        let mut own = slot.take().map_or_else(make, Ok)?;
        let result = work(&mut own);
        *slot = Some(own);
        result.map_err(of_engine)
    }
}

/// One ENGINE in one game.
#[pyclass(module = "gamebench._native")]
pub struct Searcher {
    rules: Arc<Rules>,
    /// With the callbacks among its heuristics.
    variant: Variant,
    gates: Vec<Gate>,
    choice: EngineChoice,
    engine: Exclusive<AnyEngine>,
    evaluator: Exclusive<Evaluator>,
}

#[derive(IntoPyObject)]
struct Answer {
    best_move: Option<String>,
    resigns: bool,
    value: Option<Value>,
    expected: Option<f64>,
    win_in: Option<i32>,
    depth: u32,
    nodes: u64,
    seconds: f64,
    lines: Vec<Line>,
}

#[derive(IntoPyObject)]
struct Line {
    moves: Vec<String>,
    value: Value,
    expected: f64,
    win_in: Option<i32>,
    playouts: u64,
}

impl Answer {
    fn of(analysis: &Analysis<AnyMove>) -> Self {
        let lines = analysis.lines.iter().map(|line| Line {
            moves: line.moves.iter().map(ToString::to_string).collect(),
            value: line.value,
            expected: line.expected,
            win_in: line.win_in,
            playouts: line.playouts,
        });
        Self {
            best_move: analysis.best_move().map(|mv| mv.to_string()),
            resigns: analysis.choice == Choice::Resign,
            value: analysis.value(),
            expected: analysis.expected(),
            win_in: analysis.win_in(),
            depth: analysis.statistics.depth,
            nodes: analysis.statistics.nodes,
            seconds: analysis.statistics.elapsed.as_secs_f64(),
            lines: lines.collect(),
        }
    }
}

impl Searcher {
    fn with_engine<R: Send>(
        &mut self,
        py: Python<'_>,
        work: impl FnOnce(&mut AnyEngine, &StopHandle) -> Result<R, EngineError> + Send,
    ) -> PyResult<R> {
        let make = || self.choice.build(&self.variant).map_err(of_command);
        call::long(py, &self.gates, |stop| self.engine.with(make, |engine| work(engine, stop)))
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(game: &PyGame, text: &str, callbacks: Vec<Py<Callback>>) -> PyResult<Self> {
        let Cast { games, gates } = Cast::new(std::slice::from_ref(&game.0), callbacks)?;
        let variant = games[0].variant(&game.0.variant.spec().options).map_err(invalid)?;
        let choice = EngineChoice::parse(text, &variant, &games).map_err(of_command)?;
        let (engine, evaluator) = (Exclusive::empty(), Exclusive::empty());
        Ok(Self { rules: game.0.clone(), variant, gates, choice, engine, evaluator })
    }

    fn search(
        &mut self,
        board: &Bound<'_, PyBoard>,
        budget: (Option<f64>, Option<i64>, Option<i64>),
        lines: i64,
    ) -> PyResult<Answer> {
        let limits = limits(budget.0, budget.1, budget.2)?.or(self.choice.limits).or_usual_time();
        let lines = usize::try_from(lines).ok().filter(|&lines| lines > 0);
        let lines = lines.ok_or_else(|| invalid("lines must be 1 or more"))?;
        let (py, board) = (board.py(), snapshot(&self.rules, board)?);
        self.with_engine(py, |engine, stop| {
            let request = Request::new(limits).lines(lines).stop(stop);
            engine.think(&board.to_position(), request).map(|analysis| Answer::of(&analysis))
        })
    }

    fn new_game(&mut self, py: Python<'_>, seed: u64) -> PyResult<()> {
        self.with_engine(py, |engine, _| {
            engine.new_game(seed);
            Ok(())
        })
    }

    fn value(&mut self, board: &Bound<'_, PyBoard>) -> PyResult<Value> {
        let (py, board) = (board.py(), snapshot(&self.rules, board)?);
        let make = || self.choice.evaluator(&self.variant).map_err(of_command);
        let judge = |evaluator: &mut Evaluator| match board.is_end_position() {
            true => Err(EngineError::GameOver),
            false => Ok(evaluator(&board)?.saturating_mul(board.next_player().sign())),
        };
        call::short(py, || self.evaluator.with(make, judge))
    }
}

#[pyclass(module = "gamebench")]
pub struct Solver {
    rules: Arc<Rules>,
    config: SolverConfig,
    solver: Exclusive<AnySolver>,
}

impl Solver {
    /// Runs `work`, which gets the solver, the board and a maker of requests.
    fn run<R: Send>(
        &mut self,
        board: &Bound<'_, PyBoard>,
        limits: Limits,
        work: impl FnOnce(&mut AnySolver, &AnyBoard, &dyn Fn() -> SolveRequest<'static>) -> Result<R, EngineError>
        + Send,
    ) -> PyResult<R> {
        let (py, board) = (board.py(), snapshot(&self.rules, board)?);
        let make = || self.rules.variant.solver(self.config).map_err(of_engine);
        call::long(py, self.rules.gate.as_slice(), |stop| {
            let request = || SolveRequest { limits, stop: Some(stop.clone()), ..SolveRequest::default() };
            self.solver.with(make, |solver| work(solver, &board, &request))
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (game, *, table_mb = 64, threads = 1))]
    fn new(game: &PyGame, table_mb: usize, threads: usize) -> PyResult<Self> {
        let config = SolverConfig { table_mb, threads, ..SolverConfig::default() };
        let solver = game.0.variant.solver(config).map_err(of_engine)?;
        Ok(Self { rules: game.0.clone(), config, solver: Exclusive(Some(solver).into()) })
    }

    #[pyo3(signature = (board, *, time = None, nodes = None))]
    fn solve(
        &mut self,
        board: &Bound<'_, PyBoard>,
        time: Option<f64>,
        nodes: Option<i64>,
    ) -> PyResult<Value> {
        self.run(board, limits(time, None, nodes)?, |solver, board, request| {
            solver.solve_with(board, request()).map(|solution| solution.score)
        })
    }

    #[pyo3(signature = (board, *, time = None, nodes = None))]
    fn expected(
        &mut self,
        board: &Bound<'_, PyBoard>,
        time: Option<f64>,
        nodes: Option<i64>,
    ) -> PyResult<f64> {
        self.run(board, limits(time, None, nodes)?, |solver, board, request| {
            solver.solve_with(board, request()).map(|solution| solution.expected)
        })
    }

    #[pyo3(signature = (board, *, time = None, nodes = None))]
    fn solve_moves<'py>(
        &mut self,
        board: &Bound<'py, PyBoard>,
        time: Option<f64>,
        nodes: Option<i64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let scores: Vec<_> = self.run(board, limits(time, None, nodes)?, |solver, board, request| {
            let solve = |mv: AnyMove| Ok((mv.to_string(), solver.solve_move(board, mv, request())?.score));
            board.valid_moves().into_iter().map(solve).collect()
        })?;
        scores.into_py_dict(board.py())
    }
}
