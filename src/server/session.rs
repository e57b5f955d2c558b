//! The ways to the client and to the main loop, from `initialize` on. It holds nothing that changes.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::oneshot;
use tokio::time::timeout;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::request::{CodeLensRefresh, InlayHintRefreshRequest};
use tower_lsp::lsp_types::{MessageType, ProgressToken, Url};

use super::audit_result::AuditResult;
use super::event::{DocumentEvent, Event, Events};
use super::lsp::capabilities::ClientCapabilities;
use super::lsp::errors::request_failed;
use super::lsp::lifecycle::LAST_SAVE_TIME;
use super::lsp::outbox::Outbox;
use super::lsp::progress::{Progress, ProgressReport};
use super::snapshot::Snapshot;
use super::tasks::blocking;

#[derive(Clone)]
pub struct Session {
    pub events: Events,
    pub outbox: Outbox,
    pub client: ClientCapabilities,
}

impl Session {
    pub fn tell(&self, uri: &Url, event: DocumentEvent) {
        self.events.send(Event::Document(uri.clone(), event));
    }

    /// The document as it is after every message so far. `None` if it is not open.
    pub async fn snapshot(&self, uri: &Url) -> Result<Option<Snapshot>> {
        let (reply, answer) = oneshot::channel();
        self.tell(uri, DocumentEvent::SnapshotWanted(reply));
        // The main loop drops the question if a large text is edited again before it has been parsed.
        let mut snapshot = answer.await.map_err(|_| Error::content_modified())?;
        snapshot.iter_mut().for_each(|snapshot| snapshot.asked_at = Instant::now());
        Ok(snapshot)
    }

    /// The same for what the user asked for, where silence would be a puzzle.
    pub async fn required_snapshot(&self, uri: &Url) -> Result<Snapshot> {
        let snapshot = self.snapshot(uri).await?;
        let snapshot = snapshot.ok_or_else(|| request_failed("that .maze file is not open. Open it first"))?;
        match snapshot.why_unsolved() {
            Some(why) => Err(request_failed(format!("cannot work on this file: {why}"))),
            None => Ok(snapshot),
        }
    }

    pub async fn open_snapshots(&self) -> Result<Vec<Snapshot>> {
        let (reply, answer) = oneshot::channel();
        self.events.send(Event::OpenUrisWanted(reply));
        let mut snapshots = Vec::new();
        for uri in answer.await.unwrap_or_default() {
            snapshots.extend(self.snapshot(&uri).await?);
        }
        Ok(snapshots)
    }

    /// Refuses if the editor has unsaved changes to this maze.toml or answers file, which a write would conflict with.
    pub async fn require_saved(&self, path: &Path) -> Result<()> {
        let (reply, answer) = oneshot::channel();
        self.events.send(Event::OtherTextsWanted(reply));
        let (texts, path) = (answer.await.unwrap_or_default(), path.to_owned());
        let saved = blocking(move || texts.require_saved(&path)).await?;
        saved.map_err(|why| request_failed(format!("nothing was written, because {why}")))
    }

    /// The audit of this snapshot or of a later one, if it comes within `limit`.
    pub async fn audit(&self, snapshot: &Snapshot, limit: Duration) -> Option<Arc<AuditResult>> {
        if let Some(audit) = snapshot.current_audit().filter(|audit| audit.is_finished) {
            return Some(audit.clone());
        }
        let (reply, answer) = oneshot::channel();
        self.tell(&snapshot.uri, DocumentEvent::AuditWanted(reply));
        timeout(limit, answer).await.ok()?.ok()
    }

    /// Waits until every answers file has followed the last save of its document.
    pub async fn finish_last_saves(&self) {
        let (reply, answer) = oneshot::channel();
        self.events.send(Event::LastSavesWanted(reply));
        _ = timeout(LAST_SAVE_TIME, answer).await;
    }

    pub fn inform(&self, message: impl Into<String>) {
        self.outbox.show(MessageType::INFO, message);
    }

    pub fn refresh_hints(&self) {
        if self.client.refreshes_hints {
            self.outbox.refresh::<InlayHintRefreshRequest>();
        }
    }

    pub fn refresh_lenses(&self) {
        if self.client.refreshes_lenses {
            self.outbox.refresh::<CodeLensRefresh>();
        }
    }

    /// Without a token of the client's own, progress is shown only by a client that offers to.
    pub fn begin_progress(&self, token: Option<ProgressToken>, title: &'static str, first: ProgressReport) -> Progress {
        if token.is_none() && !self.client.shows_progress {
            return Progress::hidden(first);
        }
        Progress::begin(self.outbox.clone(), token, title, first)
    }
}
