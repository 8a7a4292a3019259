//! Ctrl-C.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gamebench_core::engines::StopHandle;

use crate::error::INTERRUPTED;

static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// A handle that the first Ctrl-C sets. The second ends the program.
pub fn stop_handle() -> &'static StopHandle {
    static STOP: OnceLock<StopHandle> = OnceLock::new();
    STOP.get_or_init(|| {
        let stop = StopHandle::new();
        let flag = stop.clone();
        // This fails only if the program has a handler of its own, which then decides.
        let _ = ctrlc::set_handler(move || {
            if flag.is_stopped() || IS_WAITING.load(Relaxed) {
                std::process::exit(INTERRUPTED.into());
            }
            flag.stop();
        });
        stop
    })
}

/// Runs `wait`, during which there is no work to finish, so that the first Ctrl-C ends the program.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Relaxed);
    let result = wait();
    IS_WAITING.store(false, Relaxed);
    result
}
