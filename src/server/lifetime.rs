//! When the server is ready, when it ends, and with what exit code.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

/// For the answers to requests that came just before the end.
const LAST_WORDS: Duration = Duration::from_millis(500);

#[derive(Clone, Default)]
pub struct Lifetime(Arc<Shared>);

#[derive(Default)]
struct Shared {
    start: Notify,
    end: Notify,
    was_shut_down: AtomicBool,
}

impl Lifetime {
    pub fn begin() -> Self {
        let lifetime = Self::default();
        let on_signal = lifetime.clone();
        // Without the handler a signal still ends the server, only without ending a running solution first.
        _ = ctrlc::set_handler(move || on_signal.end());
        lifetime
    }

    pub fn initialize(&self) {
        self.0.start.notify_one();
    }

    /// Or a while has passed, as it does when `initialize` is refused.
    pub async fn initialized(&self) {
        _ = timeout(Duration::from_secs(2), self.0.start.notified()).await;
    }

    pub fn shut_down(&self) {
        self.0.was_shut_down.store(true, Ordering::Relaxed);
    }

    pub fn end(&self) {
        self.0.end.notify_one();
    }

    pub async fn over(&self) {
        self.0.end.notified().await;
        sleep(LAST_WORDS).await;
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.0.was_shut_down.load(Ordering::Relaxed) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// A dead editor's children may keep our input open, so its end alone is not enough to go by.
    pub async fn end_with(self, editor: u32) {
        // An editor in another container is never seen alive.
        if is_alive(editor) {
            while is_alive(editor) {
                sleep(Duration::from_secs(1)).await;
            }
            self.end();
        }
    }
}

#[cfg(unix)]
fn is_alive(process: u32) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let pid = i32::try_from(process).ok().and_then(Pid::from_raw);
    pid.is_some_and(|pid| test_kill_process(pid) != Err(rustix::io::Errno::SRCH))
}

#[cfg(not(unix))]
fn is_alive(_: u32) -> bool {
    false
}
