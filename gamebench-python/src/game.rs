//! `Game`

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use gamebench_core::host::Spec;
use gamebench_core::{Appearance, Game, Variant};
use pyo3::exceptions::{PyAssertionError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};

use crate::board::{MoveNames, PyBoard};
use crate::call::{self, Gate};
use crate::error::invalid;
use crate::planes::Encoder;
use crate::state::Cursor;

pub static BUILT_IN: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let games = [gamebench_connect4::game(), gamebench_gomoku::game(), gamebench_go::game()];
    games.into_iter().chain(gamebench_classics::games()).map(with_all_engines).collect()
});

fn with_all_engines(game: Game) -> Game {
    gamebench_protocol::outside_engines().fold(gamebench_learn::with_networks(game), Game::engine)
}

/// Games and heuristics have static names. Each distinct one is kept once, for good.
pub fn kept(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}

/// A game with its options settled, which all its boards share.
pub struct Rules {
    pub game: Game,
    pub variant: Variant,
    /// GAME, as it was given.
    pub text: String,
    pub names: MoveNames,
    encoder: Option<Encoder>,
    /// Only in a game that is written in Python.
    pub gate: Option<Gate>,
}

impl Rules {
    pub fn new(game: Game, variant: Variant, text: String, gate: Option<Gate>) -> Arc<Self> {
        let encoder = Encoder::of(&variant);
        Arc::new(Self { game, variant, text, names: MoveNames::default(), encoder, gate })
    }

    /// Runs quick `work` on the game's boards.
    #[inline]
    pub fn run<T>(&self, py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
        if self.gate.is_some() { call::short(py, work) } else { work() }
    }

    pub fn encoder(&self) -> PyResult<&Encoder> {
        self.encoder.as_ref().ok_or_else(|| invalid(format!("{} has no planes", self.text)))
    }

    /// The start, if the game is written in Python.
    fn state(&self) -> Option<&Cursor> {
        Cursor::of(self.variant.start())
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.variant.spec() == other.variant.spec()
            && self.state().zip(other.state()).is_none_or(|(own, other)| own.has_same_game(other))
    }

    /// Refuses a board of any other game.
    pub fn require(&self, board: &PyBoard) -> PyResult<()> {
        let refusal = || invalid(format!("the board is of {}, not of this {}", board.rules.text, self.text));
        self.is_same(&board.rules).then_some(()).ok_or_else(refusal)
    }
}

#[pyclass(name = "Game", module = "gamebench", frozen)]
pub struct PyGame(pub Arc<Rules>);

impl PyGame {
    fn built_in(text: &str) -> PyResult<Self> {
        let spec: Spec = text.parse().map_err(invalid)?;
        let game = Game::find(&BUILT_IN, &spec.name).map_err(invalid)?;
        let variant = game.variant(&spec.options).map_err(invalid)?;
        Ok(Self(Rules::new(game.clone(), variant, spec.to_string(), None)))
    }

    fn of_state(state: &Bound<'_, PyAny>, name: &str) -> PyResult<Self> {
        let name = name.to_ascii_lowercase();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
            return Err(invalid(format!("a game's name has letters, digits, _ and -, unlike `{name}`")));
        }
        let (start, gate) = Cursor::start(state)?;
        call::short(state.py(), || {
            let variant = start.variant();
            let game = with_all_engines(Game::with_variants(kept(&name), move |_| Ok(variant.clone())));
            let variant = game.variant(&Default::default()).map_err(invalid)?;
            Ok(Self(Rules::new(game, variant, name, Some(gate))))
        })
    }
}

#[pymethods]
impl PyGame {
    #[new]
    #[pyo3(signature = (game, /, **options))]
    fn new(game: &Bound<'_, PyAny>, options: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let py = game.py();
        if let Ok(text) = game.cast::<PyString>() {
            let spec = py.import("gamebench._arguments")?.call_method("spec", (text,), options)?;
            return Self::built_in(spec.extract()?);
        }
        if !game.is_instance(&py.import("gamebench")?.getattr("State")?)? {
            return Err(PyTypeError::new_err(format!("a game is a name or a gamebench.State, not {game:?}")));
        }
        let name = options.map(|options| options.get_item("name")).transpose()?.flatten();
        if options.is_some_and(|options| options.len() > usize::from(name.is_some())) {
            return Err(PyTypeError::new_err("a game written in Python takes only the option `name`"));
        }
        Self::of_state(game, name.map_or_else(|| game.get_type().name().map(Bound::into_any), Ok)?.extract()?)
    }

    #[pyo3(signature = (position = None))]
    fn board(&self, py: Python<'_>, position: Option<&Bound<'_, PyAny>>) -> PyResult<PyBoard> {
        let mut board = PyBoard::new(self.0.clone(), self.0.variant.start().clone());
        match position {
            Some(text) if text.is_instance_of::<PyString>() => board.play_list(py, text.extract()?)?,
            Some(moves) => moves.try_iter()?.try_for_each(|mv| board.play(py, mv?.extract()?))?,
            None => {}
        }
        Ok(board)
    }

    #[getter]
    fn name(&self) -> &str {
        self.0.game.name()
    }

    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict(py, self.0.variant.spec().options.iter())
    }

    #[getter]
    fn rules(&self) -> Option<String> {
        self.0.variant.start().rules_text()
    }

    #[getter]
    fn has_chance(&self) -> bool {
        self.0.variant.has_chance()
    }

    #[getter]
    fn engines<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict(py, self.0.variant.engines().iter().map(|kind| (kind.name, kind.about)))
    }

    #[getter]
    fn default_engine(&self) -> &str {
        self.0.variant.default_engine()
    }

    #[getter]
    fn heuristics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        dict(py, self.0.variant.heuristics().iter().map(|info| (info.name, info.about)))
    }

    #[getter]
    fn planes_shape(&self) -> Option<(usize, usize, usize)> {
        self.0.encoder.as_ref().map(|encoder| encoder.shape().into())
    }

    fn planes<'py>(&self, boards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, numpy::PyArray4<f32>>> {
        let (py, encoder, mut cells) = (boards.py(), self.0.encoder()?, Vec::new());
        for board in boards.try_iter()? {
            let board: PyRef<'_, PyBoard> = board?.extract()?;
            self.0.require(&board)?;
            self.0.run(py, || encoder.append(&board.board, &mut cells))?;
        }
        encoder.batch(py, cells)
    }

    #[pyo3(signature = (*, positions = 4000, seed = 0))]
    fn check(&self, py: Python<'_>, positions: usize, seed: u64) -> PyResult<Vec<String>> {
        let start = self.0.state().ok_or_else(|| invalid("check is for a game written in Python"))?;
        call::long(py, self.0.gate.as_slice(), |_| {
            let report = start.clone().check(positions, seed);
            report
                .map(|report| report.warnings)
                .map_err(|failure| PyAssertionError::new_err(failure.to_string()))
        })
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }

    fn __hash__(&self, py: Python<'_>) -> PyResult<isize> {
        PyString::new(py, self.name()).hash()
    }

    fn __str__(&self) -> &str {
        &self.0.text
    }

    fn __repr__(&self) -> String {
        format!("Game({:?})", self.0.text)
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        match self.0.state() {
            Some(start) => ((start.object(),), dict(py, [("name", self.name())])?).into_pyobject(py),
            None => ((&self.0.text,), PyDict::new(py)).into_pyobject(py),
        }
    }
}

fn dict<'a>(
    py: Python<'_>,
    items: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> PyResult<Bound<'_, PyDict>> {
    pyo3::types::IntoPyDict::into_py_dict(items, py)
}

#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Bound<'_, PyDict>> {
    dict(py, BUILT_IN.iter().map(|game| (game.name(), game.about())))
}
