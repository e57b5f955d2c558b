//! A progress bar on standard error, for long work on a terminal only.

use std::io::{self, IsTerminal};
use std::ops::Deref;
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

/// Work that ends sooner shows no bar at all.
const DELAY: Duration = Duration::from_millis(400);
/// Often enough for the spinner to look alive.
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Disappears when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(message: &'static str, len: usize) -> Self {
        let bar = ProgressBar::with_draw_target(Some(len as u64), ProgressDrawTarget::hidden()).with_message(message);
        if io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{spinner} {msg} {wide_bar} {pos}/{len} {elapsed}");
            bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            let bar = bar.downgrade();
            thread::spawn(move || {
                thread::sleep(DELAY);
                if let Some(bar) = bar.upgrade().filter(|bar| !bar.is_finished()) {
                    bar.set_draw_target(ProgressDrawTarget::stderr());
                    bar.enable_steady_tick(REDRAW_INTERVAL);
                }
            });
        }
        Self(bar)
    }
}

impl Deref for Progress {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
