//! Our errors as Python's exceptions.

use std::fmt::Display;
use std::io;
use std::path::Path;

use gamebench_arena::ArenaError;
use pyo3::create_exception;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

create_exception!(gamebench, EngineError, PyRuntimeError, "An engine or a game's own code failed.");
create_exception!(gamebench, Unsolved, EngineError, "A solve reached its limit: see `lower` and `upper`.");

/// Something wrong with an argument.
pub fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_engine(error: gamebench_core::EngineError) -> PyErr {
    let gamebench_core::EngineError::Unsolved { lower, upper } = error else { return of_command(error) };
    Python::attach(|py| {
        let unsolved = Unsolved::new_err(error.to_string());
        let bounds = [("lower", lower), ("upper", upper)];
        let described =
            bounds.into_iter().try_for_each(|(name, bound)| unsolved.value(py).setattr(name, bound));
        described.err().unwrap_or(unsolved)
    })
}

pub fn of_arena(error: ArenaError) -> PyErr {
    match error {
        ArenaError::Io { path, cause } => of_file(&path, &cause),
        error => of_command(error),
    }
}

pub fn of_file(path: &Path, cause: &io::Error) -> PyErr {
    io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
}

pub fn of_command(error: impl Into<gamebench_app::Error>) -> PyErr {
    match error.into() {
        gamebench_app::Error::Input(cause) => invalid(cause),
        gamebench_app::Error::Output(cause) => cause.into(),
        error => EngineError::new_err(error.to_string()),
    }
}
