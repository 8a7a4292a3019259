//! Takes over the terminal, and gives it back however the program ends.

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// The terminal is restored when this is dropped, on a panic in any thread, and on a fatal signal.
pub struct Taken(pub Terminal<CrosstermBackend<Stdout>>);

impl Taken {
    pub fn new() -> io::Result<Self> {
        let taken = Self(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        #[cfg(unix)]
        restore_on_signal()?;
        IS_TAKEN.store(true, SeqCst);
        enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(taken)
    }

    /// Whether a panic in another thread has already given the terminal back.
    pub fn is_lost(&self) -> bool {
        !IS_TAKEN.load(SeqCst)
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are dropped: they mean that the terminal has gone.
fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, Show);
        let _ = disable_raw_mode();
    }
}

#[cfg(unix)]
fn restore_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            // Holding the lock keeps a last frame off the restored screen.
            let _screen = io::stdout().lock();
            restore();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}
