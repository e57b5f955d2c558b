//! Tells the client about one open document. Being the only one to do so, it cannot get out of order.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::sleep;
use tower_lsp::lsp_types::Diagnostic;

use super::buffer::Buffer;
use super::features::diagnostics;
use super::progress::{Progress, Report};
use super::protocol::{Status, Tally};
use super::session::Session;
use super::snapshot::{REQUEST_WAIT, Slots, Snapshot};
use crate::pool::Patience;
use crate::text::counted;

/// Time for the edited case to get its verdict, so that nothing shows "solving" for a blink.
const SETTLE_TIME: Duration = Duration::from_millis(30);
/// The least time between two reports of new verdicts.
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

struct Publisher {
    session: Arc<Session>,
    buffer: Arc<Buffer>,
    published: Option<(Option<i32>, Vec<Diagnostic>)>,
    /// Keeps slow solves going until a newer snapshot has taken them over.
    solving: Option<Slots>,
    progress: Option<Progress>,
}

pub async fn follow(session: Arc<Session>, buffer: Arc<Buffer>) {
    let mut changes = buffer.changes();
    let mut publisher = Publisher { session, buffer, published: None, solving: None, progress: None };
    loop {
        let snapshot = changes.borrow_and_update().clone();
        publisher.publish(&snapshot).await;
        tokio::select! {
            biased;
            _ = changes.changed() => {}
            () = publisher.follow_verdicts(&snapshot) => drop(changes.changed().await),
        }
    }
}

impl Publisher {
    async fn publish(&mut self, snapshot: &Snapshot) {
        let job = |snapshot: &Snapshot| {
            if snapshot.expects_answers() {
                snapshot.wait_for_verdicts(Patience::UntilTried, SETTLE_TIME.saturating_sub(snapshot.age()));
            }
            diagnostics::of_maze(snapshot)
        };
        let Ok(diagnostics) = self.buffer.read(snapshot, job).await else { return };
        let news = (snapshot.version, diagnostics);
        if self.buffer.is_at(snapshot) && self.published.as_ref() != Some(&news) {
            self.session.publish(snapshot.uri.clone(), news.0, news.1.clone());
            self.published = Some(news);
        }
    }

    /// Ends only on a failure.
    async fn follow_verdicts(&mut self, snapshot: &Snapshot) {
        let (mut arrivals, mut reported) = (self.session.arrivals.clone(), None);
        let count = |snapshot: &Snapshot| {
            snapshot.wait_for_verdicts(Patience::UntilDone, SETTLE_TIME.saturating_sub(snapshot.age()));
            (snapshot.tally(), snapshot.expects_answers())
        };
        loop {
            arrivals.mark_unchanged();
            let Ok((tally, expects_answers)) = self.buffer.read(snapshot, count).await else { return };
            self.solving = Some(snapshot.slots().clone());
            if reported != Some(tally) {
                if expects_answers {
                    self.publish(snapshot).await;
                }
                self.report(snapshot, tally);
                // A request for hints waits that long, so until then it has missed nothing.
                if reported.replace(tally).is_some() || snapshot.age() >= REQUEST_WAIT {
                    self.session.refresh_hints();
                }
            }
            _ = arrivals.changed().await;
            sleep(REPORT_INTERVAL).await;
        }
    }

    fn report(&mut self, snapshot: &Snapshot, tally: Tally) {
        if self.session.abilities.wants_status {
            let status = Status { uri: snapshot.uri.clone(), version: snapshot.version, tally };
            self.session.outbox.notify::<Status>(status);
        }
        if tally.solving == 0 {
            self.progress = None;
            return;
        }
        let solved = tally.yes + tally.no + tally.unknown;
        let percentage = (100 * solved / (solved + tally.solving)) as u32;
        let report = Report { percentage, message: format!("{} left", counted(tally.solving, "case")) };
        match &self.progress {
            Some(progress) => progress.report(report),
            None => self.progress = Some(Progress::begin(&self.session, None, "Solving", report)),
        }
    }
}
