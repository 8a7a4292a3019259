//! Calls from Python into the engines, and back.
//!
//! A game or a heuristic cannot return an error to a search. So an exception is put aside for the call that
//! waits for it, that call is stopped, and the failing thread unwinds.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use gamebench_core::engines::StopHandle;
use pyo3::prelude::*;

/// How soon Ctrl-C is noticed.
const SIGNAL_PERIOD: Duration = Duration::from_millis(20);

/// Searches recurse up to a thousand plies, and Python's frames come on top.
const STACK_BYTES: usize = 32 << 20;

thread_local! {
    /// The call that this thread works for. The threads that an engine or the arena starts know of none.
    static CURRENT: RefCell<Option<Arc<Call>>> = const { RefCell::new(None) };
}

/// One call from Python.
#[derive(Default)]
struct Call {
    stop: StopHandle,
    exception: OnceLock<PyErr>,
}

impl Call {
    fn fail(&self, exception: PyErr) {
        self.exception.get_or_init(|| exception);
        self.stop.stop();
    }

    fn run<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> thread::Result<T> {
        let outer = CURRENT.replace(Some(self.clone()));
        let result = catch_unwind(AssertUnwindSafe(work));
        CURRENT.set(outer);
        result
    }

    /// An exception outranks whatever the work made of being stopped.
    fn conclude<T>(&self, py: Python<'_>, result: thread::Result<PyResult<T>>) -> PyResult<T> {
        match self.exception.get() {
            Some(exception) => Err(exception.clone_ref(py)),
            None => result.unwrap_or_else(|panic| resume_unwind(panic)),
        }
    }
}

/// The way into one game's or heuristic's Python code. It knows the calls that are using that code.
#[derive(Clone, Default)]
pub struct Gate(Arc<Mutex<Vec<Weak<Call>>>>);

impl Gate {
    /// Runs Python code for a search. It unwinds if the code raises, or if its call has already failed.
    pub fn enter<T>(&self, code: impl FnOnce(Python<'_>) -> PyResult<T>) -> T {
        let has_failed = CURRENT.with_borrow(|call| call.as_ref().is_some_and(|call| call.stop.is_stopped()));
        let attempt = |py: Python<'_>| code(py).map_err(|exception| self.report(py, &exception)).ok();
        let answer = if has_failed { None } else { Python::try_attach(attempt).flatten() };
        // Unlike a panic, this prints nothing.
        answer.unwrap_or_else(|| resume_unwind(Box::new("Python raised an exception")))
    }

    fn report(&self, py: Python<'_>, exception: &PyErr) {
        let own = CURRENT.with_borrow(|call| call.clone().map(|call| vec![call]));
        let calls = own.unwrap_or_else(|| self.calls().iter().filter_map(Weak::upgrade).collect());
        calls.iter().for_each(|call| call.fail(exception.clone_ref(py)));
    }

    fn calls(&self) -> MutexGuard<'_, Vec<Weak<Call>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs quick `work` that may call Python code, on this thread.
pub fn short<T>(py: Python<'_>, work: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    let call = Arc::new(Call::default());
    call.conclude(py, call.run(work))
}

/// Runs `work` without the GIL, until it ends, Ctrl-C comes or the code behind one of `gates` raises.
///
/// Python handles signals only on its main thread, so that waits while another works.
pub fn long<T: Send>(
    py: Python<'_>,
    gates: &[Gate],
    work: impl FnOnce(&StopHandle) -> PyResult<T> + Send,
) -> PyResult<T> {
    let call = Arc::new(Call::default());
    for gate in gates {
        let mut calls = gate.calls();
        calls.retain(|other| other.strong_count() > 0);
        calls.push(Arc::downgrade(&call));
    }
    let result = py.detach(|| {
        let (working, ended) = channel::<()>();
        let work = || {
            let _working = working;
            let work = || work(&call.stop);
            call.run(|| if gates.is_empty() { work() } else { with_thread_state(work) })
        };
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            while ended.recv_timeout(SIGNAL_PERIOD) == Err(RecvTimeoutError::Timeout) {
                if let Some(Err(exception)) = Python::try_attach(check_interrupts) {
                    call.fail(exception);
                }
            }
            PyResult::Ok(worker.join().flatten())
        })
    })?;
    call.conclude(py, result)
}

/// Fails after Ctrl-C, also in a search that a heuristic has started on another thread.
fn check_interrupts(py: Python<'_>) -> PyResult<()> {
    let outer = CURRENT.with_borrow(|call| Some(call.as_ref()?.exception.get()?.clone_ref(py)));
    outer.map_or_else(|| py.check_signals(), Err)
}

/// Runs `work` on a thread that Python knows throughout. Otherwise each callback would register it anew.
pub fn with_thread_state<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    Python::attach(|py| py.detach(work))
}
