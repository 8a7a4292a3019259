//! One worker's engines, and the guard around every call into them.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use gamebench_core::engines::StopHandle;
use gamebench_core::host::AnyEngine;
use gamebench_core::{EngineError, Limits};

use crate::entrant::Competitor;
use crate::{ArenaError, Reason, Rules};

/// How long an engine may take to return once it has been told to stop.
pub(super) const GRACE: Duration = Duration::from_secs(2);

/// Ctrl-C reaches an outside program too. Its end is a crash only if the match goes on after this long.
const CRASH_DELAY: Duration = Duration::from_millis(50);

/// What an engine did wrong.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub reason: Reason,
    pub detail: String,
}

/// Why a call into an engine gave no answer.
pub(crate) enum Failure {
    /// The engine loses.
    Fault(Fault),
    /// The whole run must end.
    Fatal(ArenaError),
    /// Nobody waits for the answer any more.
    Dismissed,
}

impl Failure {
    pub fn fault(reason: Reason, detail: impl Into<String>) -> Self {
        Self::Fault(Fault { reason, detail: detail.into() })
    }
}

/// How long one call may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    time: Duration,
    /// Whether the time is the engine's budget, rather than a guard against hangs.
    is_budget: bool,
}

impl Allowance {
    /// For starting an engine or a game, which is off the clock.
    pub fn for_setup(rules: &Rules) -> Self {
        Self { time: Duration::from_secs_f64(rules.timeout.unwrap_or(0.0).max(60.0)), is_budget: false }
    }

    /// For a move. `clock` is what the engine's clock still allows, its margin included.
    pub fn for_move(limits: &Limits, clock: Option<Duration>, rules: &Rules) -> Self {
        let move_time = limits.time.map(|time| time.saturating_add(Duration::from_secs_f64(rules.margin)));
        let budget = move_time.into_iter().chain(clock).min();
        let timeout =
            || rules.timeout.or(limits.nodes.map(|nodes| 20.0 + nodes as f64 / 1e3)).unwrap_or(60.0);
        Self {
            time: budget.unwrap_or_else(|| Duration::from_secs_f64(timeout())),
            is_budget: budget.is_some(),
        }
    }

    fn hang(self) -> Fault {
        Fault { reason: Reason::Hang, detail: format!("no answer within {:.3} s", self.time.as_secs_f64()) }
    }
}

struct Call {
    started: Instant,
    allowance: Allowance,
    stop: StopHandle,
    stopped: Option<Instant>,
}

/// Idle engines stay here and not on the worker's stack, so that they can be ended while another hangs.
#[derive(Default)]
struct State {
    idle: Vec<(Arc<Competitor>, AnyEngine)>,
    call: Option<Call>,
    stop: StopHandle,
    is_closed: bool,
    ran_out_of_time: bool,
}

/// What a worker shares with its supervisor.
#[derive(Default)]
pub(crate) struct Desk(Mutex<State>);

impl Desk {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Starts a new game on `competitor`'s engine, which is made only if this desk has none.
    pub fn new_game(&self, competitor: &Arc<Competitor>, seed: u64, rules: &Rules) -> Result<(), Failure> {
        let reset = |engine: &mut AnyEngine, _: &StopHandle| {
            engine.new_game(seed);
            Ok(())
        };
        self.call(competitor, Allowance::for_setup(rules), reset).map(drop)
    }

    /// Runs `action` on `competitor`'s engine and times it. An engine that fails is dropped.
    pub fn call<T>(
        &self,
        competitor: &Arc<Competitor>,
        allowance: Allowance,
        action: impl FnOnce(&mut AnyEngine, &StopHandle) -> Result<T, EngineError>,
    ) -> Result<(T, Duration), Failure> {
        let mut state = self.state();
        if state.is_closed {
            return Err(Failure::Dismissed);
        }
        let place = state.idle.iter().position(|(owner, _)| Arc::ptr_eq(owner, competitor));
        let mut kept = place.map(|place| state.idle.swap_remove(place));
        let (started, stop) = (Instant::now(), state.stop.clone());
        state.call = Some(Call { started, allowance, stop: stop.clone(), stopped: None });
        drop(state);

        let answer = caught(|| match &mut kept {
            Some((_, engine)) => action(engine, &stop),
            None => action(&mut kept.insert((competitor.clone(), competitor.setup.engine()?)).1, &stop),
        });
        let elapsed = started.elapsed();

        let mut state = self.state();
        state.call = None;
        if state.is_closed {
            return Err(Failure::Dismissed);
        }
        if stop.is_stopped() || elapsed > allowance.time {
            (state.stop, state.ran_out_of_time) = (StopHandle::new(), true);
            return Err(Failure::Fault(match answer {
                Ok(Ok(_)) if allowance.is_budget => {
                    let (taken, allowed) = (elapsed.as_secs_f64(), allowance.time.as_secs_f64());
                    let detail = format!("took {taken:.3} s of {allowed:.3} s, the margin included");
                    Fault { reason: Reason::Overrun, detail }
                }
                _ => allowance.hang(),
            }));
        }
        state.ran_out_of_time |= matches!(answer, Ok(Err(EngineError::Unresponsive(_))));
        if let Ok(Ok(_)) = answer {
            state.idle.extend(kept);
        }
        drop(state);
        match answer {
            Ok(Ok(value)) => Ok((value, elapsed)),
            Ok(Err(error)) => Err(failure(competitor, error)),
            Err(message) => Err(Failure::fault(Reason::Panic, message)),
        }
    }

    /// Ends the idle engines that `keep` rejects.
    pub fn retain(&self, keep: impl Fn(&Arc<Competitor>) -> bool) {
        let ended: Vec<_> = self.state().idle.extract_if(.., |(owner, _)| !keep(owner)).collect();
        // After the lock is released: an outside program may take a while to end.
        drop(ended);
    }

    /// Whether an engine has run out of time since this was last asked.
    pub(super) fn take_timeout(&self) -> bool {
        std::mem::take(&mut self.state().ran_out_of_time)
    }

    /// Stops an overdue call. If that does not help, closes the desk and returns the fault.
    pub(super) fn police(&self) -> Option<Fault> {
        let mut state = self.state();
        let call = state.call.as_mut().filter(|call| call.started.elapsed() > call.allowance.time)?;
        call.stop.stop();
        let fault =
            (call.stopped.get_or_insert_with(Instant::now).elapsed() > GRACE).then(|| call.allowance.hang());
        state.is_closed |= fault.is_some();
        fault
    }

    /// Stops the current call and refuses all others.
    pub(super) fn close(&self) {
        let mut state = self.state();
        state.is_closed = true;
        state.stop.stop();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.state().is_closed
    }

    pub(super) fn is_in_call(&self) -> bool {
        self.state().call.is_some()
    }
}

fn failure(competitor: &Competitor, error: EngineError) -> Failure {
    match error {
        EngineError::Crashed(detail) => {
            std::thread::sleep(CRASH_DELAY);
            Failure::fault(Reason::Crash, detail)
        }
        EngineError::Unresponsive(detail) => Failure::fault(Reason::Hang, detail),
        EngineError::IllegalMove(detail) => Failure::fault(Reason::IllegalMove, detail),
        EngineError::Protocol(detail) => Failure::fault(Reason::Protocol, detail),
        // These say nothing of the engine's play, so no game is lost for them.
        EngineError::Contract(_) => {
            Failure::Fatal(ArenaError::BrokenGame(format!("{}: {error}", competitor.game)))
        }
        EngineError::Unsupported(cause) => Failure::Fatal(competitor.refusal(cause)),
        EngineError::Resources(cause) => Failure::Fatal(ArenaError::Resources(cause)),
        _ => Failure::fault(Reason::Error, error.to_string()),
    }
}

/// The result of `action`, or the message of its panic.
pub(crate) fn caught<T>(action: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(action)).map_err(|panic| match panic.downcast::<String>() {
        Ok(message) => *message,
        Err(panic) => panic.downcast_ref::<&str>().copied().unwrap_or("no message").into(),
    })
}
