//! When the server is ready, when it ends, and with what exit code.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{sleep, timeout};

/// An `initialize` that is refused never succeeds, so the wait for it is given up after this long.
const INITIALIZE_TIME: Duration = Duration::from_secs(2);
/// For the answers to requests that came just before the end.
const LAST_ANSWERS_TIME: Duration = Duration::from_millis(500);
/// For the answers of a file that was saved just before the editor quit. It may have to be solved first.
pub const LAST_SAVE_TIME: Duration = Duration::from_secs(5);
/// A server that outlives its editor by this much does no harm.
const EDITOR_POLL_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub struct Lifecycle(Arc<Signals>);

#[derive(Default)]
struct Signals {
    initialized: Notify,
    end: Notify,
    was_shut_down: AtomicBool,
}

impl Lifecycle {
    pub fn begin() -> Self {
        let lifecycle = Self::default();
        let on_signal = lifecycle.clone();
        // Without the handler a signal still ends the server, only without ending a running solution first.
        _ = ctrlc::set_handler(move || on_signal.end());
        lifecycle
    }

    pub fn initialize(&self) {
        self.0.initialized.notify_one();
    }

    /// Waits until `initialize` has succeeded, or for [`INITIALIZE_TIME`].
    pub async fn initialized(&self) {
        _ = timeout(INITIALIZE_TIME, self.0.initialized.notified()).await;
    }

    pub fn shut_down(&self) {
        self.0.was_shut_down.store(true, Ordering::Relaxed);
    }

    pub fn end(&self) {
        self.0.end.notify_one();
    }

    /// Waits until [`Self::end`] is called, and then for the last answers to go out.
    pub async fn ended(&self) {
        self.0.end.notified().await;
        sleep(LAST_ANSWERS_TIME).await;
    }

    pub fn exit_code(&self) -> ExitCode {
        if self.0.was_shut_down.load(Ordering::Relaxed) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// Ends the server when the editor's process has gone. Its children may keep our input open after that.
    pub async fn end_with(self, editor: u32) {
        // An editor in another container is never seen alive, and must not be taken for dead.
        if is_alive(editor) {
            while is_alive(editor) {
                sleep(EDITOR_POLL_INTERVAL).await;
            }
            tracing::info!("the editor's process {editor} has gone");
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
