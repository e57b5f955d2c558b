//! An open document.

use std::sync::Arc;

use tokio::sync::{Semaphore, watch};
use tower_lsp::jsonrpc::{Error, Result};

use super::auditor::Reviews;
use super::snapshot::Snapshot;
use super::tasks::blocking;

/// An outdated text of more bytes than this is not worth parsing.
const LARGE: usize = 1 << 20;

pub struct Buffer {
    current: watch::Sender<Snapshot>,
    /// One parse at a time, or fast typing in a huge file would fill the memory with its versions.
    turn_to_parse: Arc<Semaphore>,
    pub reviews: Reviews,
}

impl Buffer {
    pub fn new(snapshot: Snapshot) -> Arc<Self> {
        let (current, turn_to_parse) = (watch::Sender::new(snapshot), Arc::new(Semaphore::new(1)));
        Arc::new(Self { current, turn_to_parse, reviews: Reviews::default() })
    }

    pub fn snapshot(&self) -> Snapshot {
        self.current.borrow().clone()
    }

    pub fn changes(&self) -> watch::Receiver<Snapshot> {
        self.current.subscribe()
    }

    pub fn is_at(&self, snapshot: &Snapshot) -> bool {
        self.current.borrow().serial == snapshot.serial
    }

    /// Everything that is shown of the document follows.
    pub fn update(&self, change: impl FnOnce(&mut Snapshot)) {
        self.current.send_modify(|snapshot| {
            change(snapshot);
            snapshot.serial += 1;
        });
    }

    pub fn reload_neighbours(&self) {
        self.update(|snapshot| snapshot.neighbours = Arc::new(snapshot.neighbours.afresh()));
    }

    /// Runs `job` on one of this buffer's snapshots, off the async loop.
    pub async fn read<T: Send + 'static>(
        &self,
        snapshot: &Snapshot,
        job: impl FnOnce(&Snapshot) -> T + Send + 'static,
    ) -> Result<T> {
        let turn = if snapshot.is_parsed() { None } else { self.turn_to_parse.clone().acquire_owned().await.ok() };
        if !snapshot.is_parsed() && snapshot.text.bytes() > LARGE && !self.is_at(snapshot) {
            return Err(Error::content_modified());
        }
        let snapshot = snapshot.clone();
        blocking(move || {
            snapshot.document();
            drop(turn);
            job(&snapshot)
        })
        .await
    }
}
