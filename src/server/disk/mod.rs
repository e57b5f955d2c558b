//! Reports on the files of the workspace that are not open, and follows changes on disk.

mod monitor;
mod reports;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;
use tower_lsp::lsp_types::notification::{DidChangeWatchedFiles, Notification};
use tower_lsp::lsp_types::request::RegisterCapability;
use tower_lsp::lsp_types::*;

use super::session::Session;
use monitor::Monitor;

pub enum Event {
    /// Something at or below this path was made, changed or deleted.
    Changed(PathBuf),
    /// Anything may have changed.
    Missed,
    Closed(PathBuf),
    Roots {
        added: Vec<PathBuf>,
        removed: Vec<PathBuf>,
    },
    /// The client will not tell of changes.
    WatchYourself,
}

/// The way to the thread that does this work.
pub struct Disk {
    events: mpsc::Sender<Event>,
    /// Until the thread takes it.
    inbox: Mutex<Option<mpsc::Receiver<Event>>>,
}

impl Disk {
    pub fn new(roots: Vec<PathBuf>) -> Self {
        let (events, inbox) = mpsc::channel();
        let disk = Self { events, inbox: Mutex::new(Some(inbox)) };
        disk.tell(Event::Roots { added: roots, removed: Vec::new() });
        disk
    }

    pub fn tell(&self, event: Event) {
        _ = self.events.send(event);
    }

    /// Not before `initialized`, for the client would not hear of it.
    pub fn start(&self, session: &Arc<Session>) {
        let Some(inbox) = self.inbox.lock().take() else { return };
        if session.abilities.watches_files {
            let (answer, events) = (session.outbox.request::<RegisterCapability>(registration()), self.events.clone());
            tokio::spawn(async move { answer.await.is_err().then(|| events.send(Event::WatchYourself)) });
        } else {
            self.tell(Event::WatchYourself);
        }
        let monitor = Monitor::new(session.clone(), self.events.clone());
        std::thread::spawn(move || monitor.run(&inbox));
    }
}

fn registration() -> RegistrationParams {
    let files = ["**/*.maze", "**/*.ans", "**/maze.toml", "**/.gitignore", "**/.ignore"].map(|glob| (glob, None));
    // A folder that is moved or deleted is reported under its own name alone.
    let folders = ("**/*", Some(WatchKind::Create | WatchKind::Delete));
    let watcher = |(glob, kind): (&str, _)| FileSystemWatcher { glob_pattern: glob.to_owned().into(), kind };
    let watchers = files.into_iter().chain([folders]).map(watcher).collect();
    let register_options = serde_json::to_value(DidChangeWatchedFilesRegistrationOptions { watchers }).ok();
    let method = DidChangeWatchedFiles::METHOD.into();
    RegistrationParams { registrations: vec![Registration { id: "maze-files".into(), method, register_options }] }
}
