//! The place where one maze's verdict arrives.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use parking_lot::Mutex;

use super::lanes::Lane;
use crate::maze::Maze;
use crate::solve::{Cancel, Verdict};

/// Shared by every case with the same content, in every version of every document.
/// When the last of them is gone the slot is dropped, and that cancels its solve.
pub struct Slot {
    pub maze: Maze,
    state: Mutex<State>,
    /// Whether an editor has shown the case, which puts it first in the queue.
    pub(super) is_visible: AtomicBool,
    pub(super) cancel: Cancel,
}

enum State {
    Waiting { lane: Lane, least_budget: Duration },
    Solving(Lane),
    GaveUp { after: Duration },
    Decided(Arc<Verdict>),
}

impl Slot {
    pub(super) fn new(maze: Maze, verdict: Option<Arc<Verdict>>) -> Self {
        let state = verdict.map_or(State::Waiting { lane: Lane::Quick, least_budget: Duration::ZERO }, State::Decided);
        Self { maze, state: Mutex::new(state), is_visible: AtomicBool::new(false), cancel: Cancel::default() }
    }

    /// `None` while it is being solved.
    pub fn verdict(&self) -> Option<Arc<Verdict>> {
        match &*self.state.lock() {
            State::Waiting { .. } | State::Solving(_) => None,
            State::GaveUp { .. } => Some(Arc::new(Verdict::Unknown)),
            State::Decided(verdict) => Some(verdict.clone()),
        }
    }

    /// Whether it is YES, once that is known.
    pub fn answer(&self) -> Option<bool> {
        self.verdict()?.answer()
    }

    /// How long the solver had before it gave up, if it did.
    pub fn gave_up_after(&self) -> Option<Duration> {
        if let State::GaveUp { after } = *self.state.lock() { Some(after) } else { None }
    }

    /// Where it waits or is being solved.
    pub(super) fn lane(&self) -> Option<Lane> {
        if let State::Waiting { lane, .. } | State::Solving(lane) = *self.state.lock() { Some(lane) } else { None }
    }

    /// Claims it for a worker of that lane, and gives the least time that it is owed.
    pub(super) fn take(&self, by: Lane) -> Option<Duration> {
        let mut state = self.state.lock();
        match *state {
            State::Waiting { lane, least_budget } if lane == by => {
                *state = State::Solving(lane);
                Some(least_budget)
            }
            _ => None,
        }
    }

    pub(super) fn wait_in(&self, lane: Lane, least_budget: Duration) {
        self.unless_decided(State::Waiting { lane, least_budget });
    }

    pub(super) fn give_up(&self, after: Duration) {
        self.unless_decided(State::GaveUp { after });
    }

    pub(super) fn decide(&self, verdict: Arc<Verdict>) {
        *self.state.lock() = State::Decided(verdict);
    }

    /// A survey may decide the case while a worker is on it.
    fn unless_decided(&self, next: State) {
        let mut state = self.state.lock();
        if !matches!(*state, State::Decided(_)) {
            *state = next;
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Reason;

    #[test]
    fn a_late_worker_cannot_undo_a_verdict() {
        let slot = Slot::new(Maze::sketch("SD", 2), None);
        assert_eq!(
            [slot.take(Lane::Slow), slot.take(Lane::Quick), slot.take(Lane::Quick)],
            [None, Some(Duration::ZERO), None]
        );
        slot.decide(Arc::new(Verdict::No(Reason::Parity)));
        slot.wait_in(Lane::Slow, Duration::ZERO);
        slot.give_up(Duration::ZERO);
        assert_eq!(slot.answer(), Some(false));
    }

    #[test]
    fn dropping_a_slot_cancels_its_solve() {
        let slot = Slot::new(Maze::sketch("SD", 1), None);
        let cancel = slot.cancel.clone();
        assert!(!cancel.is_cancelled());
        drop(slot);
        assert!(cancel.is_cancelled());
    }
}
