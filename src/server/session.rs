//! All that the server holds between `initialize` and its end.

use std::sync::Arc;

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use tokio::sync::watch;
use tokio::task::JoinSet;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::notification::PublishDiagnostics;
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest};
use tower_lsp::lsp_types::{Diagnostic, MessageType, PublishDiagnosticsParams, Url};

use super::abilities::Abilities;
use super::buffer::Buffer;
use super::errors::refusal;
use super::outbox::Outbox;
use super::protocol::Settings;
use crate::pool::Solver;

pub struct Session {
    pub outbox: Outbox,
    pub abilities: Abilities,
    pub solver: Arc<Solver>,
    /// Changes whenever the solver has learnt something.
    pub arrivals: watch::Receiver<()>,
    settings: Mutex<Settings>,
    files: Mutex<Files>,
}

/// By [`key`]. One lock holds both, so that the disk's diagnostics can never overtake a buffer's.
#[derive(Default)]
struct Files {
    /// With the tasks that follow each. Dropping them stops them.
    open: FxHashMap<Url, (Arc<Buffer>, JoinSet<()>)>,
    /// The other files that have diagnostics in the client.
    reported: FxHashSet<Url>,
}

/// One spelling for each file, for clients differ in what they percent-encode.
fn key(uri: &Url) -> Url {
    path_of(uri).and_then(|path| Url::from_file_path(path).ok()).unwrap_or_else(|| uri.clone())
}

pub fn path_of(uri: &Url) -> Option<std::path::PathBuf> {
    (uri.scheme() == "file").then(|| uri.to_file_path().ok())?
}

impl Session {
    pub fn new(outbox: Outbox, abilities: Abilities) -> Arc<Self> {
        let (announce, arrivals) = watch::channel(());
        let solver = Solver::start(Settings::default().budget(), move || announce.send_replace(()));
        Arc::new(Self { outbox, abilities, solver, arrivals, settings: Mutex::default(), files: Mutex::default() })
    }

    pub fn settings(&self) -> Settings {
        *self.settings.lock()
    }

    pub fn configure(&self, settings: Value) {
        // Lua writes an empty table as a list, which serde reads too.
        match serde_path_to_error::deserialize::<_, Option<Settings>>(settings) {
            Ok(settings) => *self.settings.lock() = settings.unwrap_or_default(),
            Err(error) => self.outbox.show(
                MessageType::WARNING,
                format!("maze-lsp keeps its old settings, for a new one is wrong. {error}. Correct it."),
            ),
        }
        self.solver.set_budget(self.settings().budget());
    }

    pub fn open(&self, uri: &Url, buffer: Arc<Buffer>, tasks: JoinSet<()>) {
        let (key, mut files) = (key(uri), self.files.lock());
        if files.reported.remove(&key) && key != *uri {
            self.publish(key.clone(), None, Vec::new());
        }
        files.open.insert(key, (buffer, tasks));
    }

    /// A file's diagnostics stay until [`Self::publish_closed`] replaces them.
    pub fn close(&self, uri: &Url) {
        let (key, mut files) = (key(uri), self.files.lock());
        files.open.remove(&key);
        if path_of(uri).is_some() && key == *uri {
            files.reported.insert(key);
        } else {
            self.publish(uri.clone(), None, Vec::new());
        }
    }

    pub fn buffer(&self, uri: &Url) -> Option<Arc<Buffer>> {
        self.files.lock().open.get(&key(uri)).map(|(buffer, _)| buffer.clone())
    }

    /// For what the user asked for, where silence would be a puzzle.
    pub fn require(&self, uri: &Url) -> Result<Arc<Buffer>> {
        let buffer = self.buffer(uri).ok_or_else(|| refusal("that .maze file is not open. Open it first"))?;
        buffer
            .snapshot()
            .why_unreadable()
            .map_or(Ok(buffer), |why| Err(refusal(format!("cannot read this file: {why}"))))
    }

    pub fn buffers(&self) -> Vec<Arc<Buffer>> {
        self.files.lock().open.values().map(|(buffer, _)| buffer.clone()).collect()
    }

    pub fn publish(&self, uri: Url, version: Option<i32>, diagnostics: Vec<Diagnostic>) {
        self.outbox.notify::<PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version });
    }

    /// Does nothing if the file is open, or if it was clean and still is.
    pub fn publish_closed(&self, uri: &Url, diagnostics: Vec<Diagnostic>) {
        let (key, mut files) = (key(uri), self.files.lock());
        if files.open.contains_key(&key) {
            return;
        }
        if !diagnostics.is_empty() {
            files.reported.insert(key.clone());
        } else if !files.reported.remove(&key) {
            return;
        }
        self.publish(key, None, diagnostics);
    }

    pub fn refresh_hints(&self) {
        if self.abilities.refreshes_hints {
            drop(self.outbox.request::<InlayHintRefreshRequest>(()));
        }
    }

    pub fn refresh_lenses(&self) {
        if self.abilities.refreshes_lenses {
            drop(self.outbox.request::<CodeLensRefresh>(()));
        }
    }
}
