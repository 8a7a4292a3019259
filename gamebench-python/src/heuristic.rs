//! Python code as a heuristic.

use std::sync::Arc;

use gamebench_core::host::BatchHeuristic;
use gamebench_core::rules::MAX_HEURISTIC;
use gamebench_core::{AnyBoard, Board, Game, Value};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::board::PyBoard;
use crate::call::Gate;
use crate::error::invalid;
use crate::game::{BUILT_IN, Rules, kept};

/// A function of a board or, with a `batch_size`, one of many boards' planes.
#[pyclass(module = "gamebench._native", frozen)]
pub struct Callback {
    name: &'static str,
    function: Py<PyAny>,
    factor: f64,
    batch_size: Option<usize>,
    gate: Gate,
}

#[pymethods]
impl Callback {
    #[new]
    fn new(name: &str, function: Py<PyAny>, factor: f64, batch_size: Option<usize>) -> Self {
        Self { name: kept(name), function, factor, batch_size, gate: Gate::default() }
    }
}

impl Callback {
    fn values(&self, rules: &Arc<Rules>, boards: Vec<AnyBoard>) -> Vec<Value> {
        let signs = Vec::from_iter(boards.iter().map(|board| board.next_player().sign()));
        let mut cells = Vec::new();
        // Before the GIL is taken, so that other games' models can run meanwhile.
        let encoded = self.batch_size.map(|_| {
            let encoder = rules.encoder()?;
            boards.iter().try_for_each(|board| encoder.append(board, &mut cells)).map(|()| encoder)
        });
        self.gate.enter(|py| {
            let function = self.function.bind(py);
            let numbers: Vec<f64> = match encoded.transpose()? {
                Some(encoder) => function.call1((encoder.batch(py, cells)?,))?.extract()?,
                None => {
                    let judge = |board| number(&function.call1((PyBoard::new(rules.clone(), board),))?);
                    boards.into_iter().map(judge).collect::<PyResult<_>>()?
                }
            };
            if numbers.len() != signs.len() {
                return Err(invalid(format!(
                    "a model gave {} values for {} boards",
                    numbers.len(),
                    signs.len()
                )));
            }
            numbers
                .into_iter()
                .zip(signs)
                .map(|(number, sign)| Ok(sign * scaled(number, self.factor)?))
                .collect()
        })
    }
}

pub fn number(answer: &Bound<'_, PyAny>) -> PyResult<f64> {
    answer
        .extract()
        .map_err(|_| PyTypeError::new_err(format!("a heuristic returned {answer:?}, not a number")))
}

/// A finite number that is out of range is refused, since clamping would make all such positions equal.
pub fn scaled(number: f64, factor: f64) -> PyResult<Value> {
    let value = (number * factor).round();
    if value.abs() <= MAX_HEURISTIC.into() || number.is_infinite() {
        return Ok((value as Value).clamp(-MAX_HEURISTIC, MAX_HEURISTIC));
    }
    Err(invalid(match number.is_nan() {
        true => "a heuristic returned NaN".into(),
        false => format!(
            "a heuristic returned {number}, which times its factor of {factor} is beyond {MAX_HEURISTIC}; \
             return less, or give a smaller factor to gamebench.Heuristic"
        ),
    }))
}

/// The games that a command may name, and the ways into their and their heuristics' Python code.
pub struct Cast {
    pub games: Vec<Game>,
    pub gates: Vec<Gate>,
}

impl Cast {
    /// The games of `chosen`, each with `callbacks` among its heuristics, and then the built-in ones.
    pub fn new(chosen: &[Arc<Rules>], callbacks: Vec<Py<Callback>>) -> PyResult<Self> {
        for (index, rules) in chosen.iter().enumerate() {
            let is_namesake = |other: &Arc<Rules>| {
                other.game.name() == rules.game.name()
                    && other.gate.as_ref().or(rules.gate.as_ref()).is_some()
            };
            if chosen[..index].iter().any(is_namesake) {
                return Err(invalid(format!(
                    "two games are called {}; give one a `name`",
                    rules.game.name()
                )));
            }
        }
        let gates = callbacks.iter().map(|callback| callback.get().gate.clone());
        let gates = gates.chain(chosen.iter().filter_map(|rules| rules.gate.clone())).collect();
        let callbacks = Vec::from_iter(callbacks.into_iter().map(Arc::new));
        let games = chosen.iter().map(|rules| with_callbacks(rules, chosen, callbacks.clone()));
        Ok(Self { games: games.chain(BUILT_IN.iter().cloned()).collect(), gates })
    }
}

fn with_callbacks(rules: &Rules, chosen: &[Arc<Rules>], callbacks: Vec<Arc<Py<Callback>>>) -> Game {
    // One game may have been chosen with several sets of options.
    let chosen = chosen.to_vec();
    rules.game.clone().map_variants(move |variant| {
        let Some(rules) = chosen.iter().find(|rules| rules.variant.spec() == variant.spec()) else {
            return variant;
        };
        callbacks.iter().fold(rules.variant.clone(), |variant, callback| {
            let (rules, shared, own) = (rules.clone(), callback.clone(), callback.get());
            let values = Arc::new(move |boards| shared.get().values(&rules, boards));
            variant
                .with_heuristic(own.name, BatchHeuristic { batch_size: own.batch_size.unwrap_or(1), values })
        })
    })
}
