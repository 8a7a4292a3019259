//! Ctrl-C, and the signals that mean the same.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gamebench_core::engines::StopHandle;

use crate::error::INTERRUPTED;

static IS_WAITING: AtomicBool = AtomicBool::new(false);

/// A handle that the first Ctrl-C, SIGTERM or SIGHUP sets. The second ends the program.
pub fn stop_handle() -> &'static StopHandle {
    static STOP: OnceLock<StopHandle> = OnceLock::new();
    STOP.get_or_init(|| {
        let stop = StopHandle::new();
        let flag = stop.clone();
        // This fails only if the program has a handler of its own, which then decides.
        let _ = ctrlc::set_handler(move || interrupt(&flag));
        #[cfg(unix)]
        // Without it these signals end the program at once, which every file survives.
        let _ = watch_for_termination(stop.clone());
        stop
    })
}

fn interrupt(stop: &StopHandle) {
    if stop.is_stopped() || IS_WAITING.load(Relaxed) {
        std::process::exit(INTERRUPTED.into());
    }
    stop.stop();
}

#[cfg(unix)]
fn watch_for_termination(stop: StopHandle) -> std::io::Result<()> {
    use std::sync::mpsc;
    use std::time::{Duration, Instant};

    use signal_hook::consts::{SIGHUP, SIGTERM};
    use signal_hook::iterator::Signals;

    /// `timeout` and a closing terminal send their signal twice, which is no second request.
    const ECHO: Duration = Duration::from_secs(2);

    // `nohup` has SIGHUP ignored, and so it must stay. A system that does not tell keeps its own handling.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let may_hang_up = ignored.is_some_and(|mask| mask >> (SIGHUP - 1) & 1 == 0);
    let (ready, is_ready) = mpsc::channel();
    // The signals are taken over on the thread, so that they stay as they are if it cannot start.
    std::thread::Builder::new().spawn(move || {
        let signals = Signals::new([SIGTERM].into_iter().chain(may_hang_up.then_some(SIGHUP)));
        drop::<mpsc::Sender<()>>(ready);
        let (Ok(mut signals), mut first) = (signals, None::<Instant>) else { return };
        for _ in signals.forever() {
            if first.is_none_or(|first| first.elapsed() > ECHO) {
                first = Some(Instant::now());
                interrupt(&stop);
            }
        }
    })?;
    let _ = is_ready.recv();
    Ok(())
}

/// Runs `wait`, during which there is no work to finish, so that the first Ctrl-C ends the program.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    IS_WAITING.store(true, Relaxed);
    let result = wait();
    IS_WAITING.store(false, Relaxed);
    result
}
