//! The place where one maze's verdict arrives.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parking_lot::Mutex;

use crate::maze::Maze;
use crate::solve::{Cancel, Verdict};

/// Shared by every case with the same content, in every version of every document.
/// When the last of them is gone the slot is dropped, and that cancels its solve.
pub struct Slot {
    pub maze: Maze,
    pub(super) state: Mutex<State>,
    /// Whether an editor has shown the case, which puts it first in the queue.
    pub(super) is_visible: AtomicBool,
    pub(super) cancel: Cancel,
}

pub(super) struct State {
    pub status: Status,
    /// Whether a worker has taken it.
    pub is_taken: bool,
    /// The time that the last long solve had, or that the next will have.
    pub budget: Duration,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// Not tried yet. Nearly every case leaves this state within microseconds.
    New,
    /// A short try was not enough.
    Slow,
    Done(Arc<Verdict>),
}

impl Slot {
    pub(super) fn new(maze: Maze, status: Status) -> Self {
        let state = Mutex::new(State { status, is_taken: false, budget: Duration::ZERO });
        Self { maze, state, is_visible: AtomicBool::new(false), cancel: Cancel::default() }
    }

    pub fn status(&self) -> Status {
        self.state.lock().status.clone()
    }

    pub fn verdict(&self) -> Option<Arc<Verdict>> {
        match self.status() {
            Status::Done(verdict) => Some(verdict),
            Status::New | Status::Slow => None,
        }
    }

    /// Whether it is YES, once that is known.
    pub fn answer(&self) -> Option<bool> {
        match *self.verdict()? {
            Verdict::Yes(_) => Some(true),
            Verdict::No(_) => Some(false),
            Verdict::Unknown => None,
        }
    }

    /// How long the solver had before it gave up, if it did.
    pub fn gave_up_after(&self) -> Option<Duration> {
        let state = self.state.lock();
        matches!(&state.status, Status::Done(verdict) if **verdict == Verdict::Unknown).then_some(state.budget)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
