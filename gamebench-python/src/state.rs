//! A game written in Python, as a [`Board`].

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use gamebench_core::host::AnyMove;
use gamebench_core::rules::{BitPlanes, Layout, MAX_HEURISTIC, Planes, Symmetry};
use gamebench_core::testkit::{Failure, Report, TestKit};
use gamebench_core::{
    AnyBoard, Appearance, Board, Key, Look, MoveError, MoveList, Notation, Player, Value, Variant,
};
use numpy::{AllowTypeChange, PyArrayLike3, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::call::Gate;
use crate::error::invalid;
use crate::heuristic::{number, scaled};

/// What `heuristic_value` is multiplied by, as in `gamebench.Heuristic`.
const VALUE_FACTOR: f64 = 100.0;

const SYMMETRIES: [(&str, Symmetry); 4] = [
    ("flip_x", Symmetry::FLIP_X),
    ("flip_y", Symmetry::FLIP_Y),
    ("transpose", Symmetry::TRANSPOSE),
    ("swap_players", Symmetry::SWAP_PLAYERS),
];

/// What all the positions of one game share.
struct Shared {
    gate: Gate,
    /// Engines need a move to be a small value that is the same in every position, so each gets a number.
    numbers: Py<PyDict>,
    moves: Py<PyList>,
    has_keys: bool,
    has_chance: bool,
    layout: Option<Layout>,
}

/// A `State` with the answers that it has given.
struct Node {
    state: Py<PyAny>,
    next: Player,
    score: Option<Value>,
    /// The legal moves, with their probabilities where chance moves.
    moves: OnceLock<(Vec<u32>, Vec<f64>)>,
    names: OnceLock<Vec<String>>,
    key: OnceLock<Key>,
    /// The position before, and the move played in it.
    earlier: Option<(Arc<Node>, u32)>,
}

impl Node {
    fn new(state: Bound<'_, PyAny>, earlier: Option<(Arc<Self>, u32)>) -> PyResult<Arc<Self>> {
        let py = state.py();
        let result = state.call_method0(intern!(py, "result"))?;
        let is_score = |score: &f64| score.fract() == 0.0 && score.abs() <= MAX_HEURISTIC.into();
        let score = result.extract().ok().filter(is_score).map(|score| score as Value);
        if score.is_none() && !result.is_none() {
            return Err(invalid(format!(
                "result() gave {result:?}; it is None, or a whole number such as 1, 0 or -1 for player 0"
            )));
        }
        let player = state.call_method0(intern!(py, "next_player"))?;
        let next = player.extract::<usize>().ok().and_then(|index| Player::BOTH.get(index).copied());
        let next = next.ok_or_else(|| invalid(format!("next_player() gave {player:?}, not 0 or 1")))?;
        let (moves, names, key) = Default::default();
        Ok(Arc::new(Self { state: state.unbind(), next, score, moves, names, key, earlier }))
    }
}

/// Without recursion, which a long game would overflow.
impl Drop for Node {
    fn drop(&mut self) {
        while let Some(mut node) = self.earlier.take().and_then(|(node, _)| Arc::into_inner(node)) {
            self.earlier = node.earlier.take();
        }
    }
}

/// `get_or_init` would block a thread that holds the GIL while another waits for it inside.
fn cached<T>(cell: &OnceLock<T>, find: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let found = find();
        cell.get_or_init(|| found)
    })
}

/// A position of a game.
#[derive(Clone)]
pub struct Cursor {
    shared: Arc<Shared>,
    node: Arc<Node>,
}

/// Engines search otherwise in a game of chance, and know of it by the board's type.
#[derive(Clone)]
struct StateBoard<const HAS_CHANCE: bool>(Cursor);

impl<const HAS_CHANCE: bool> Deref for StateBoard<HAS_CHANCE> {
    type Target = Cursor;

    fn deref(&self) -> &Cursor {
        &self.0
    }
}

impl<const HAS_CHANCE: bool> StateBoard<HAS_CHANCE> {
    fn variant(self) -> Variant {
        let has_planes = self.shared.layout.is_some();
        let builder = Variant::builder(self);
        if has_planes { builder.planes() } else { builder }.build()
    }

    fn check(self, positions: usize, seed: u64) -> Result<Report, Failure> {
        TestKit::for_game(self).positions(positions).seed(seed).run()
    }
}

impl Cursor {
    /// The position on `board`, if its game is written in Python.
    pub fn of(board: &AnyBoard) -> Option<&Self> {
        let plain = board.downcast::<StateBoard<false>>().map(|position| &position.board().0);
        plain.or_else(|| board.downcast::<StateBoard<true>>().map(|position| &position.board().0))
    }

    pub fn start(state: &Bound<'_, PyAny>) -> PyResult<(Self, Gate)> {
        let (py, gate) = (state.py(), Gate::default());
        let shared = Arc::new(Shared {
            gate: gate.clone(),
            numbers: PyDict::new(py).unbind(),
            moves: PyList::empty(py).unbind(),
            has_keys: !state.call_method0("position_key")?.is_none(),
            has_chance: state.getattr("has_chance")?.is_truthy()?,
            layout: layout(state)?,
        });
        Ok((Self { shared, node: Node::new(state.clone(), None)? }, gate))
    }

    pub fn variant(self) -> Variant {
        if self.shared.has_chance {
            StateBoard::<true>(self).variant()
        } else {
            StateBoard::<false>(self).variant()
        }
    }

    /// Runs the test kit from this position.
    pub fn check(self, positions: usize, seed: u64) -> Result<Report, Failure> {
        match self.shared.has_chance {
            true => StateBoard::<true>(self).check(positions, seed),
            false => StateBoard::<false>(self).check(positions, seed),
        }
    }

    pub fn object(&self) -> &Py<PyAny> {
        &self.node.state
    }

    pub fn has_same_game(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    /// The moves since the start of the game.
    pub fn line(&self) -> Vec<String> {
        let (mut board, mut line) = (self.clone(), Vec::new());
        while let Some((node, mv)) = board.node.earlier.clone() {
            board.node = node;
            line.push(board.name(mv));
        }
        line.reverse();
        line
    }

    fn ask<T>(&self, question: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>) -> T {
        self.shared.gate.enter(|py| question(self.node.state.bind(py)))
    }

    fn number_of(&self, mv: &Bound<'_, PyAny>) -> PyResult<u32> {
        let (numbers, moves) = (self.shared.numbers.bind(mv.py()), self.shared.moves.bind(mv.py()));
        if let Some(number) = numbers.get_item(mv)? {
            return number.extract();
        }
        // Another thread may number moves in between, and the first to number this one decides.
        moves.append(mv)?;
        let place = (0..moves.len()).rev().find(|&place| moves.get_item(place).is_ok_and(|it| it.is(mv)));
        numbers.call_method1(intern!(mv.py(), "setdefault"), (mv, place))?.extract()
    }

    fn numbered<'py>(&self, py: Python<'py>, mv: u32) -> PyResult<Bound<'py, PyAny>> {
        self.shared.moves.bind(py).get_item(mv as usize)
    }

    fn choices(&self) -> &(Vec<u32>, Vec<f64>) {
        let list = |state: &Bound<'_, PyAny>| {
            let chances = self.shared.has_chance.then(|| state.call_method0(intern!(state.py(), "chances")));
            if let Some(chances) = chances.transpose()?.filter(|chances| !chances.is_none()) {
                return self.outcomes(&chances);
            }
            let moves = state.call_method0(intern!(state.py(), "legal_moves"))?;
            Ok((moves.try_iter()?.map(|mv| self.number_of(&mv?)).collect::<PyResult<_>>()?, Vec::new()))
        };
        cached(
            &self.node.moves,
            || if self.node.score.is_some() { Default::default() } else { self.ask(list) },
        )
    }

    fn outcomes(&self, chances: &Bound<'_, PyAny>) -> PyResult<(Vec<u32>, Vec<f64>)> {
        let outcome = |(mv, chance): (Bound<'_, PyAny>, Bound<'_, PyAny>)| {
            Ok((self.number_of(&mv)?, chance.extract::<f64>()?))
        };
        let (moves, odds): (_, Vec<f64>) =
            chances.cast::<PyDict>()?.iter().map(outcome).collect::<PyResult<_>>()?;
        if odds.iter().all(|&chance| chance > 0.0) && (odds.iter().sum::<f64>() - 1.0).abs() < 1e-6 {
            return Ok((moves, odds));
        }
        Err(invalid(format!("chances() gave {chances:?}; each probability must be above 0, and their sum 1")))
    }

    fn moves(&self) -> &[u32] {
        &self.choices().0
    }

    fn name(&self, mv: u32) -> String {
        let place = self.moves().iter().position(|&legal| legal == mv);
        place.map_or_else(|| "?".into(), |place| self.names()[place].clone())
    }

    /// The names of [`moves`](Self::moves).
    fn names(&self) -> &[String] {
        let (moves, mut taken) = (self.moves(), HashSet::new());
        let mut name = |state: &Bound<'_, PyAny>, mv: u32| {
            let mv = self.numbered(state.py(), mv)?;
            let name: String = state.call_method1(intern!(state.py(), "move_name"), (&mv,))?.extract()?;
            let is_one_word = !name.contains(|c: char| c.is_whitespace() || ",;\"".contains(c));
            if is_one_word && (1..=AnyMove::MAX_LENGTH).contains(&name.len()) && taken.insert(name.clone()) {
                return Ok(name);
            }
            Err(invalid(format!(
                "the move {mv:?} is named {name:?}; each legal move needs a name of its own, of 1 to {} bytes \
                 without white space, commas, semicolons or quotes",
                AnyMove::MAX_LENGTH
            )))
        };
        cached::<Vec<_>>(&self.node.names, || {
            self.ask(|state| moves.iter().map(|&mv| name(state, mv)).collect())
        })
    }
}

impl<const HAS_CHANCE: bool> Board for StateBoard<HAS_CHANCE> {
    type Move = u32;

    const HAS_CHANCE: bool = HAS_CHANCE;

    fn chances(&self) -> Option<MoveList<(u32, f64)>> {
        let (moves, odds) = HAS_CHANCE.then(|| self.choices()).filter(|(_, odds)| !odds.is_empty())?;
        Some(moves.iter().copied().zip(odds.iter().copied()).collect())
    }

    fn next_player(&self) -> Player {
        self.node.next
    }

    fn valid_moves(&self) -> MoveList<u32> {
        self.moves().into()
    }

    fn is_valid_move(&self, mv: u32) -> bool {
        self.moves().contains(&mv)
    }

    fn do_move(&mut self, mv: u32) {
        self.0.node = self.ask(|state| {
            let child =
                state.call_method1(intern!(state.py(), "child"), (self.numbered(state.py(), mv)?,))?;
            if child.is_none() || child.is(state) {
                return Err(PyTypeError::new_err(
                    "child() must return a new state, and leave its own as it is",
                ));
            }
            Node::new(child, Some((self.node.clone(), mv)))
        });
    }

    fn undo_move(&mut self, _mv: u32) {
        if let Some((earlier, _)) = &self.0.node.earlier {
            self.0.node = earlier.clone();
        }
    }

    fn winner(&self) -> Option<Player> {
        Player::BOTH.into_iter().find(|player| player.sign() == self.final_score().signum())
    }

    fn is_end_position(&self) -> bool {
        self.node.score.is_some()
    }

    fn final_score(&self) -> Value {
        self.node.score.unwrap_or(0)
    }

    fn heuristic_value(&self) -> Value {
        let judge = |state: &Bound<'_, PyAny>| {
            scaled(number(&state.call_method0(intern!(state.py(), "heuristic_value"))?)?, VALUE_FACTOR)
        };
        if self.is_end_position() { 0 } else { self.node.next.sign() * self.ask(judge) }
    }

    fn key(&self) -> Option<Key> {
        let digest = |state: &Bound<'_, PyAny>| {
            let mut hasher = DefaultHasher::new();
            self.node.next.hash(&mut hasher);
            hash(&state.call_method0(intern!(state.py(), "position_key"))?, &mut hasher)?;
            let low = hasher.finish();
            hasher.write_u8(0);
            Ok(Key::from(hasher.finish()) << 64 | Key::from(low))
        };
        self.shared.has_keys.then(|| *cached(&self.node.key, || self.ask(digest)))
    }
}

/// Python's own `hash` will not do: it makes -1 and -2 equal, and changes from run to run.
fn hash(key: &Bound<'_, PyAny>, hasher: &mut DefaultHasher) -> PyResult<()> {
    if let Ok(number) = key.extract::<i64>() {
        (0u8, number).hash(hasher);
    } else if let Ok(items) = key.cast::<PyTuple>() {
        (1u8, items.len()).hash(hasher);
        items.iter().try_for_each(|item| hash(&item, hasher))?;
    } else if let Ok(bytes) = key.cast::<PyBytes>() {
        (2u8, bytes.as_bytes()).hash(hasher);
    } else if let Ok(text) = key.cast::<PyString>() {
        (3u8, text.to_str()?).hash(hasher);
    } else if key.is_none() || key.is_instance_of::<PyInt>() || key.is_instance_of::<PyFloat>() {
        (4u8, key.repr()?.to_str()?).hash(hasher);
    } else {
        return Err(PyTypeError::new_err(format!(
            "position_key() gave {key:?}; a key is a number, a string, bytes or a tuple of them"
        )));
    }
    Ok(())
}

impl<const HAS_CHANCE: bool> Notation for StateBoard<HAS_CHANCE> {
    fn format_move(&self, mv: u32) -> String {
        self.name(mv)
    }

    fn parse_move(&self, text: &str) -> Result<u32, MoveError> {
        let names = || self.names().iter();
        let place = names().position(|name| name == text);
        let place = place.or_else(|| names().position(|name| name.eq_ignore_ascii_case(text)));
        place
            .map(|place| self.moves()[place])
            .ok_or_else(|| MoveError::Illegal("not a legal move here".into()))
    }
}

impl<const HAS_CHANCE: bool> Appearance for StateBoard<HAS_CHANCE> {
    fn look(&self) -> Look {
        let text = self.ask(|state| state.call_method0(intern!(state.py(), "drawing"))?.extract());
        Look { text, ..Look::default() }
    }
}

type Array<'py> = PyArrayLike3<'py, bool, AllowTypeChange>;

fn layout(state: &Bound<'_, PyAny>) -> PyResult<Option<Layout>> {
    let planes = state.call_method0("planes")?;
    if planes.is_none() {
        return Ok(None);
    }
    let wrong_shape = |_| invalid("planes() must give an array of planes, rows and columns");
    let (planes, height, width) = planes.extract::<Array<'_>>().map_err(wrong_shape)?.as_array().dim();
    let shared: usize = state.getattr("shared_planes")?.extract()?;
    let own = planes.checked_sub(shared).filter(|own| own % 2 == 0).ok_or_else(|| {
        invalid(format!(
            "of {planes} planes, all but the {shared} shared_planes must be pairs, one for each player"
        ))
    })?;
    let part = |whole: Symmetry, name: &str| match SYMMETRIES.iter().find(|(known, _)| *known == name) {
        Some(&(_, part)) => Ok(whole.then(part)),
        None => Err(invalid(format!(
            "a symmetry joins flip_x, flip_y, transpose and swap_players by +, not `{name}`"
        ))),
    };
    let names: Vec<String> = state.getattr("symmetries")?.extract()?;
    let symmetries = names.iter().map(|name| name.split('+').try_fold(Symmetry::IDENTITY, part));
    let layout = Layout::new(width, height, own / 2).with_shared(shared);
    layout.symmetric(&symmetries.collect::<PyResult<Vec<_>>>()?).check().map(Some).map_err(invalid)
}

impl<const HAS_CHANCE: bool> Planes for StateBoard<HAS_CHANCE> {
    fn layout(&self) -> Layout {
        self.shared.layout.clone().unwrap_or_else(|| Layout::new(1, 1, 1))
    }

    fn planes(&self, planes: &mut BitPlanes) {
        let Some(layout) = &self.shared.layout else { return };
        self.ask(|state| {
            let array = state.call_method0(intern!(state.py(), "planes"))?;
            let array: Array<'_> = array.extract()?;
            if array.shape() != [layout.planes(), layout.height(), layout.width()] {
                return Err(invalid("planes() must give the same shape in every position"));
            }
            for ((plane, y, x), _) in array.as_array().indexed_iter().filter(|&(_, &is_set)| is_set) {
                match plane.checked_sub(2 * layout.kinds()) {
                    Some(shared) => planes.shared(shared).set(x, y),
                    None => planes.own(Player::BOTH[plane % 2], plane / 2).set(x, y),
                }
            }
            Ok(())
        });
    }
}
