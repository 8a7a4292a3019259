//! A line on the terminal that shows that long work is going on.

use std::io::IsTerminal;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A spinner with the time taken and a message. It shows only if standard error is a terminal, and
/// clears itself when dropped.
#[derive(Debug)]
pub struct Spinner(Option<ProgressBar>);

impl Spinner {
    pub fn new() -> Self {
        Self::with_template("{spinner} {elapsed} {prefix}{wide_msg}")
    }

    /// A bar for work that [`set_count`](Self::set_count) measures.
    pub fn bar() -> Self {
        Self::with_template("{bar:16} {pos}/{len} {elapsed}  {wide_msg}")
    }

    fn with_template(template: &str) -> Self {
        Self(std::io::stderr().is_terminal().then(|| {
            let style = ProgressStyle::with_template(template);
            let bar = ProgressBar::new_spinner()
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
                .with_finish(ProgressFinish::AndClear);
            bar.enable_steady_tick(Duration::from_millis(120));
            bar
        }))
    }

    pub fn set_count(&self, done: u64, planned: u64) {
        if let Some(bar) = &self.0 {
            bar.set_length(planned);
            bar.set_position(done);
        }
    }

    /// Names the item that is being worked on.
    pub fn set_item(&self, item: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_prefix(item());
        }
    }

    pub fn set_message(&self, message: impl FnOnce() -> String) {
        if let Some(bar) = &self.0 {
            bar.set_message(message());
        }
    }

    /// Runs `print` with the spinner out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
