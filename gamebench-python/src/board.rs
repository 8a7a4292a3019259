//! `Board`

use std::sync::{Arc, Mutex};

use gamebench_app::embedded::{board_text, status_text};
use gamebench_core::host::AnyMove;
use gamebench_core::rules::roll;
use gamebench_core::{AnyBoard, Appearance, Board, Key, Notation, Outcome, Player, Rng, Value};
use numpy::PyArray3;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyList, PyString, PyTuple};

use crate::drawing;
use crate::error::invalid;
use crate::game::{PyGame, Rules};
use crate::state::Cursor;

/// The Python string of each move that a game has listed, by its [`Notation::text_index`]. Writing the moves
/// anew in each position would take many times as long as finding them.
#[derive(Default)]
pub struct MoveNames(Mutex<Names>);

#[derive(Default)]
struct Names {
    known: Vec<Option<Py<PyString>>>,
    indices: Vec<u16>,
}

impl MoveNames {
    fn list<'py>(&self, py: Python<'py>, board: &AnyBoard) -> PyResult<Bound<'py, PyList>> {
        // To wait for the lock while holding the GIL could deadlock.
        if let Ok(mut names) = self.0.try_lock()
            && board.text_indices(&mut names.indices)
        {
            let Names { known, indices } = &mut *names;
            let mut written = None;
            let name = |(place, &index): (usize, &u16)| match known.get(usize::from(index)) {
                Some(Some(name)) => name.clone_ref(py),
                _ => learn(py, known, index, &mut written, board, place),
            };
            return PyList::new(py, indices.iter().enumerate().map(name));
        }
        PyList::new(py, board.valid_moves().iter().map(AnyMove::as_str))
    }
}

/// Writes the move at `place` among those of `board`, and keeps it under `index`.
#[cold]
fn learn(
    py: Python<'_>,
    known: &mut Vec<Option<Py<PyString>>>,
    index: u16,
    written: &mut Option<Vec<AnyMove>>,
    board: &AnyBoard,
    place: usize,
) -> Py<PyString> {
    let name =
        PyString::intern(py, written.get_or_insert_with(|| board.valid_moves().into_vec())[place].as_str());
    known.resize_with(known.len().max(usize::from(index) + 1), || None);
    known[usize::from(index)].insert(name.unbind()).clone_ref(py)
}

#[pyclass(name = "Board", module = "gamebench")]
pub struct PyBoard {
    pub rules: Arc<Rules>,
    pub board: AnyBoard,
}

impl PyBoard {
    pub fn new(rules: Arc<Rules>, board: AnyBoard) -> Self {
        Self { rules, board }
    }

    pub fn play_list(&mut self, py: Python<'_>, text: &str) -> PyResult<()> {
        self.rules.run(py, || self.board.play_list(text).map_err(invalid))
    }
}

#[pymethods]
impl PyBoard {
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.rules.run(py, || self.rules.names.list(py, &self.board))
    }

    #[pyo3(signature = (r#move, /))]
    pub fn play(&mut self, py: Python<'_>, r#move: &str) -> PyResult<()> {
        self.rules.run(py, || {
            self.board.play_text(r#move).map_err(|cause| invalid(format!("{:.60}: {cause}", r#move)))
        })
    }

    fn chances<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        let chances = self.rules.run(py, || Ok(self.board.chances()))?;
        chances.map(|all| all.iter().map(|(mv, chance)| (mv.as_str(), chance)).into_py_dict(py)).transpose()
    }

    #[pyo3(signature = (rng = None))]
    fn roll(&mut self, py: Python<'_>, rng: Option<Bound<'_, PyAny>>) -> PyResult<String> {
        let rng = rng.map_or_else(|| py.import("random").map(Bound::into_any), Ok)?;
        let mut rng = Rng::with_seed(rng.call_method0("random")?.extract::<f64>()?.to_bits());
        let outcome = self.rules.run(py, || Ok(roll(&self.board, &mut rng)))?;
        let outcome = outcome.ok_or_else(|| invalid("chance does not move here"))?;
        self.play(py, outcome.as_str()).map(|()| outcome.to_string())
    }

    fn undo(&mut self) -> PyResult<()> {
        self.board.undo().then_some(()).ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    #[pyo3(signature = (r#move, /))]
    fn child(&self, py: Python<'_>, r#move: &str) -> PyResult<Self> {
        let mut child = self.copy();
        child.play(py, r#move).map(|()| child)
    }

    fn copy(&self) -> Self {
        Self::new(self.rules.clone(), self.board.clone())
    }

    #[getter]
    fn game(&self) -> PyGame {
        PyGame(self.rules.clone())
    }

    #[getter]
    fn next_player(&self) -> usize {
        self.board.next_player().index()
    }

    #[getter]
    fn is_over(&self) -> bool {
        self.board.is_end_position()
    }

    #[getter]
    fn winner(&self) -> Option<usize> {
        self.board.winner().filter(|_| self.is_over()).map(Player::index)
    }

    #[getter]
    fn score(&self) -> Option<Value> {
        self.is_over().then(|| self.board.final_score())
    }

    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.rules.run(py, || Ok(self.board.move_names()))
    }

    #[getter]
    fn fen(&self) -> Option<String> {
        self.board.format_position()
    }

    #[getter]
    fn key(&self, py: Python<'_>) -> PyResult<Option<Key>> {
        self.rules.run(py, || Ok(self.board.key()))
    }

    #[getter]
    fn state(&self) -> Option<&Py<PyAny>> {
        Cursor::of(&self.board).map(Cursor::object)
    }

    #[getter]
    fn position(&self, py: Python<'_>) -> PyResult<String> {
        self.rules.run(py, || {
            let (start, usual) = (self.board.to_position().start().clone(), self.rules.variant.start());
            let moves = self.board.move_names().join(" ");
            let fen = start.format_position().filter(|fen| usual.format_position().as_ref() != Some(fen));
            if let Some(fen) = fen {
                return Ok(format!("fen {fen} moves {moves}").trim_end_matches(" moves ").into());
            }
            // A heuristic's board keeps no moves, but the states behind it do.
            Ok(Cursor::of(&self.board).map_or(moves, |cursor| cursor.line().join(" ")))
        })
    }

    fn planes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray3<f32>>> {
        self.rules.run(py, || self.rules.encoder()?.single(py, &self.board))
    }

    fn to_svg(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.rules.run(py, || Ok(drawing::svg(&self.board)))
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        self.to_svg(py)
    }

    fn _repr_pretty_(&self, printer: &Bound<'_, PyAny>, _cycle: bool) -> PyResult<()> {
        printer.call_method1("text", (self.__str__(printer.py())?,)).map(drop)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<String> {
        self.rules.run(py, || {
            let look = self.board.look();
            Ok(board_text(&look) + &status_text(&look, self.board.next_player(), Outcome::of(&self.board)))
        })
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        Ok(format!("Game({:?}).board({:?})", self.rules.text, self.position(py)?))
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        (Bound::new(py, self.game())?.getattr("board")?, (self.position(py)?,)).into_pyobject(py)
    }
}
