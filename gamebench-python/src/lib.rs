//! `gamebench._native`, on which the Python package in `python/gamebench` is built.
//!
//! `_native.pyi` there has the types and the documentation of what this crate defines.

#![cfg(feature = "extension")]

mod board;
mod call;
mod commands;
mod drawing;
mod engine;
mod error;
mod game;
mod heuristic;
mod planes;
mod state;

#[pyo3::pymodule]
mod _native {
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        board::PyBoard,
        commands::{Summary, evaluate, learn, main, play_match, read_games, tune, write},
        engine::{Searcher, Solver},
        error::{EngineError, Unsolved},
        game::{PyGame, games},
        heuristic::Callback,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Match logs fingerprint the engines' code, which is in this library and not in the interpreter.
    #[pyfunction]
    fn set_program(path: PathBuf) {
        gamebench_arena::set_program(path);
    }
}
