//! Audits one open document in the background, once typing has paused and the verdicts are in.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Notify, watch};
use tokio::time::{sleep, timeout};
use tower_lsp::jsonrpc::Result;

use super::buffer::Buffer;
use super::features::lens;
use super::protocol::Tally;
use super::session::Session;
use super::snapshot::Snapshot;
use super::tasks::CancelOnDrop;
use crate::audit::{Audit, Memo, audit};
use crate::solve::Budget;

const TYPING_PAUSE: Duration = Duration::from_millis(200);
const AUDIT_TIME: Duration = Duration::from_secs(5);

pub struct Review {
    serial: u64,
    pub audit: Audit,
    pub tally: Tally,
}

impl Review {
    pub fn is_of(&self, snapshot: &Snapshot) -> bool {
        self.serial == snapshot.serial
    }
}

#[derive(Default)]
pub struct Reviews {
    latest: watch::Sender<Option<Arc<Review>>>,
    is_wanted: Notify,
}

impl Reviews {
    /// It may be of an older snapshot.
    pub fn latest(&self) -> Option<Arc<Review>> {
        self.latest.borrow().clone()
    }

    /// The review of this very snapshot, if it comes within `limit`.
    pub async fn of(&self, snapshot: &Snapshot, limit: Duration) -> Option<Arc<Review>> {
        let is_due = |latest: &Option<Arc<Review>>| latest.as_ref().is_some_and(|it| it.serial >= snapshot.serial);
        if !is_due(&self.latest()) {
            self.is_wanted.notify_one();
            _ = timeout(limit, self.latest.subscribe().wait_for(is_due)).await;
        }
        self.latest().filter(|review| review.is_of(snapshot))
    }
}

pub async fn follow(session: Arc<Session>, buffer: Arc<Buffer>) {
    let (mut changes, memo) = (buffer.changes(), Arc::default());
    loop {
        let snapshot = changes.borrow_and_update().clone();
        let review = tokio::select! {
            _ = changes.changed() => continue,
            review = review(&session, &buffer, &snapshot, &memo) => review,
        };
        let Ok(review) = review else {
            _ = changes.changed().await;
            continue;
        };
        let (title, tally) = (lens::title(&review), review.tally);
        let old = buffer.reviews.latest.send_replace(Some(Arc::new(review)));
        if old.is_none_or(|old| lens::title(&old) != title) {
            session.refresh_lenses();
        }
        tokio::select! {
            _ = changes.changed() => {}
            // An UNKNOWN case may be decided later.
            Ok(()) = until_tally(&session, &buffer, &snapshot, |now| now != tally), if tally.unknown > 0 => {}
        }
    }
}

async fn until_tally(
    session: &Session,
    buffer: &Buffer,
    snapshot: &Snapshot,
    is_wanted: impl Fn(Tally) -> bool,
) -> Result<()> {
    let (mut arrivals, mut pause) = (session.arrivals.clone(), Duration::from_millis(1));
    arrivals.mark_unchanged();
    while !is_wanted(buffer.read(snapshot, Snapshot::tally).await?) {
        _ = arrivals.changed().await;
        sleep(pause).await;
        pause = TYPING_PAUSE.min(2 * pause);
    }
    Ok(())
}

async fn review(session: &Session, buffer: &Buffer, snapshot: &Snapshot, memo: &Arc<Mutex<Memo>>) -> Result<Review> {
    _ = timeout(TYPING_PAUSE, buffer.reviews.is_wanted.notified()).await;
    until_tally(session, buffer, snapshot, |tally| tally.solving == 0).await?;
    let (guard, memo) = (CancelOnDrop::default(), memo.clone());
    let budget = Budget::new(AUDIT_TIME).with_cancel(guard.0.clone());
    let job = move |snapshot: &Snapshot| {
        let tally = snapshot.tally();
        let audit = audit(&snapshot.entries(), &snapshot.context().config.limits, &mut memo.lock(), &budget);
        Review { serial: snapshot.serial, audit, tally }
    };
    buffer.read(snapshot, job).await
}
