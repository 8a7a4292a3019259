//! The program's commands, which take its flags and return their results in place of printing them.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use gamebench_app::embedded;
use gamebench_arena::{LogEntry, LogReader, Progress, Runner};
use gamebench_records::output;
use pyo3::prelude::*;
use serde_json::json;

use crate::call::{self, Gate};
use crate::error::{invalid, of_arena, of_command, of_file};
use crate::game::{BUILT_IN, PyGame, Rules};
use crate::heuristic::{Callback, Cast};

fn cast(games: &[Py<PyGame>], callbacks: Vec<Py<Callback>>) -> PyResult<Cast> {
    let chosen: Vec<Arc<Rules>> = games.iter().map(|game| game.get().0.clone()).collect();
    Cast::new(&chosen, callbacks)
}

fn text_of(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> PyResult<String> {
    let mut bytes = Vec::new();
    write(&mut bytes)?;
    String::from_utf8(bytes).map_err(invalid)
}

#[pyclass(module = "gamebench._native", frozen)]
pub struct Summary(gamebench_arena::Summary);

#[pymethods]
impl Summary {
    #[staticmethod]
    fn read(py: Python<'_>, logs: Vec<PathBuf>) -> PyResult<Self> {
        py.detach(|| gamebench_arena::Summary::read(logs).map(Self).map_err(of_arena))
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn json(&self) -> String {
        json!(self.0).to_string()
    }

    fn csv(&self) -> PyResult<String> {
        text_of(|bytes| self.0.write_csv(bytes))
    }

    fn html(&self) -> String {
        self.0.to_html()
    }

    fn svg(&self) -> String {
        self.0.to_svg()
    }
}

/// Returns the results, and each game whose openings ran out. `on_game` gets each record as JSON.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    games: Vec<Py<PyGame>>,
    callbacks: Vec<Py<Callback>>,
    flags: Vec<OsString>,
    on_game: Py<PyAny>,
) -> PyResult<(Summary, Vec<(String, u32)>)> {
    let (Cast { games, gates }, observer) = (cast(&games, callbacks)?, Gate::default());
    call::long(py, &gates, |stop| {
        let tell = |&Progress { record, played, planned, .. }: &Progress<'_>| {
            observer.enter(|py| on_game.call1(py, (json!(record).to_string(), played, planned)).map(drop));
        };
        let mut runner = Runner::new().stop(stop).on_game(tell);
        if !gates.is_empty() {
            runner = runner.around_jobs(|job| call::with_thread_state(job));
        }
        let run = embedded::play_match(&games, flags, runner).map_err(of_command)?;
        Ok((Summary(run.summary), run.out_of_openings))
    })
}

/// Every game in `log`, as JSON.
#[pyfunction]
pub fn read_games(py: Python<'_>, log: PathBuf) -> PyResult<Vec<String>> {
    py.detach(|| {
        let (mut reader, mut games) = (LogReader::open(log).map_err(of_arena)?, Vec::new());
        while let Some(entry) = reader.read().map_err(of_arena)? {
            if let LogEntry::Game(record) = entry {
                games.push(json!(record).to_string());
            }
        }
        Ok(games)
    })
}

/// Returns the table, the agreements as JSON, and the positions as CSV.
#[pyfunction]
pub fn evaluate(
    py: Python<'_>,
    game: Py<PyGame>,
    callbacks: Vec<Py<Callback>>,
    flags: Vec<OsString>,
    positions: Option<Vec<String>>,
) -> PyResult<(String, String, String)> {
    let Cast { games, gates } = cast(&[game], callbacks)?;
    call::long(py, &gates, |stop| {
        let evaluation = embedded::evaluate(&games, flags, positions, stop).map_err(of_command)?;
        let csv = text_of(|bytes| evaluation.write_csv(bytes))?;
        Ok((evaluation.to_string(), json!(evaluation.agreements()).to_string(), csv))
    })
}

/// Returns what `tune --json` prints.
#[pyfunction]
pub fn tune(py: Python<'_>, game: Py<PyGame>, flags: Vec<OsString>) -> PyResult<String> {
    let Cast { games, gates } = cast(&[game], Vec::new())?;
    call::long(py, &gates, |stop| Ok(embedded::tune(&games, flags, stop).map_err(of_command)?.to_string()))
}

/// Returns what `learn --json` prints.
#[pyfunction]
pub fn learn(py: Python<'_>, game: Py<PyGame>, flags: Vec<OsString>) -> PyResult<String> {
    let Cast { games, gates } = cast(&[game], Vec::new())?;
    call::long(py, &gates, |stop| Ok(embedded::learn(&games, flags, stop).map_err(of_command)?.to_string()))
}

/// Replaces the file at `path` whole or not at all, unless it is a match log.
#[pyfunction]
pub fn write(path: PathBuf, text: &str) -> PyResult<()> {
    embedded::spare_log(&path).map_err(of_command)?;
    output::write(&path, text).map_err(|cause| of_file(&path, &cause))
}

/// Runs the program, and returns its exit code.
#[pyfunction]
pub fn main(py: Python<'_>, arguments: Vec<OsString>) -> Option<u8> {
    let code = py.detach(|| gamebench_app::run_with_args(BUILT_IN.iter().cloned(), arguments));
    (0..=u8::MAX).find(|&number| ExitCode::from(number) == code)
}
