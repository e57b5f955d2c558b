//! Work-done progress.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::*;

use super::outbox::Outbox;
use super::session::Session;

/// Shown until it is dropped.
pub struct Progress(watch::Sender<Report>);

#[derive(Clone, PartialEq)]
pub struct Report {
    pub percentage: u32,
    pub message: String,
}

impl Progress {
    /// Without a token of the client's, it asks for one.
    pub fn begin(session: &Session, token: Option<ProgressToken>, title: &'static str, first: Report) -> Self {
        let (sender, reports) = watch::channel(first);
        if token.is_some() || session.abilities.shows_progress {
            tokio::spawn(show(session.outbox.clone(), token, title, reports));
        }
        Self(sender)
    }

    pub fn report(&self, report: Report) {
        self.0.send_if_modified(|shown| std::mem::replace(shown, report) != *shown);
    }
}

async fn show(outbox: Outbox, token: Option<ProgressToken>, title: &str, mut reports: watch::Receiver<Report>) {
    let Some(token) = (if token.is_some() { token } else { new_token(&outbox).await }) else { return };
    let send = |step: WorkDoneProgress| {
        let params = ProgressParams { token: token.clone(), value: ProgressParamsValue::WorkDone(step) };
        outbox.notify::<notification::Progress>(params);
    };
    let fields = |report: &Report| (Some(report.percentage), Some(report.message.clone()));
    let (percentage, message) = fields(&reports.borrow_and_update());
    send(WorkDoneProgress::Begin(WorkDoneProgressBegin {
        title: title.into(),
        percentage,
        message,
        cancellable: None,
    }));
    while reports.changed().await.is_ok() {
        let (percentage, message) = fields(&reports.borrow_and_update());
        send(WorkDoneProgress::Report(WorkDoneProgressReport { percentage, message, cancellable: None }));
    }
    send(WorkDoneProgress::End(WorkDoneProgressEnd::default()));
}

async fn new_token(outbox: &Outbox) -> Option<ProgressToken> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let token = ProgressToken::String(format!("maze-lsp/{}", COUNT.fetch_add(1, Ordering::Relaxed)));
    outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: token.clone() }).await.ok()?;
    Some(token)
}
