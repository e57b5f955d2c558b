//! Work-done progress.

use std::sync::atomic::{AtomicU64, Ordering};

use tokio::sync::watch;
use tower_lsp::lsp_types::request::WorkDoneProgressCreate;
use tower_lsp::lsp_types::{
    ProgressToken, WorkDoneProgress, WorkDoneProgressBegin, WorkDoneProgressCreateParams, WorkDoneProgressEnd,
    WorkDoneProgressReport,
};

use super::outbox::Outbox;

/// Shown until it is dropped.
pub struct Progress(watch::Sender<ProgressReport>);

#[derive(Clone, PartialEq)]
pub struct ProgressReport {
    pub percentage: u32,
    pub message: String,
}

impl Progress {
    /// Without a token of the client's, it asks for one.
    pub fn begin(outbox: Outbox, token: Option<ProgressToken>, title: &'static str, first: ProgressReport) -> Self {
        let (sender, reports) = watch::channel(first);
        tokio::spawn(async move {
            let token = match token {
                Some(token) => Some(token),
                None => new_token(&outbox).await,
            };
            if let Some(token) = token {
                show(&outbox, token, title, reports).await;
            }
        });
        Self(sender)
    }

    /// For a client that shows no progress.
    pub fn hidden(first: ProgressReport) -> Self {
        Self(watch::Sender::new(first))
    }

    pub fn report(&self, report: ProgressReport) {
        if *self.0.borrow() != report {
            self.0.send_replace(report);
        }
    }
}

async fn show(outbox: &Outbox, token: ProgressToken, title: &str, mut reports: watch::Receiver<ProgressReport>) {
    let first = reports.borrow_and_update().clone();
    let begin = WorkDoneProgressBegin {
        title: title.into(),
        percentage: Some(first.percentage),
        message: Some(first.message),
        cancellable: None,
    };
    outbox.progress(token.clone(), WorkDoneProgress::Begin(begin));
    while reports.changed().await.is_ok() {
        let ProgressReport { percentage, message } = reports.borrow_and_update().clone();
        let report = WorkDoneProgressReport { percentage: Some(percentage), message: Some(message), cancellable: None };
        outbox.progress(token.clone(), WorkDoneProgress::Report(report));
    }
    outbox.progress(token, WorkDoneProgress::End(WorkDoneProgressEnd::default()));
}

async fn new_token(outbox: &Outbox) -> Option<ProgressToken> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let token = ProgressToken::String(format!("maze-lsp/{}", COUNT.fetch_add(1, Ordering::Relaxed)));
    outbox.request::<WorkDoneProgressCreate>(WorkDoneProgressCreateParams { token: token.clone() }).await.ok()?;
    Some(token)
}
