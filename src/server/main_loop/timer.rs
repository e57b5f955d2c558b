//! When a job that comes again and again may start.

use std::time::Instant;

/// At most one run of the job is under way. A wish for another during it is kept until that run has ended.
#[derive(Default)]
pub struct JobTimer {
    due: Option<Instant>,
    is_running: bool,
}

impl JobTimer {
    /// Has the job start by this time at the latest.
    pub fn start_by(&mut self, time: Instant) {
        self.due = Some(self.due.map_or(time, |due| due.min(time)));
    }

    pub fn start_now(&mut self) {
        self.start_by(Instant::now());
    }

    pub fn cancel(&mut self) {
        self.due = None;
    }

    /// When the job is next to start. `None` while it runs, or if it is not wanted.
    pub fn deadline(&self) -> Option<Instant> {
        self.due.filter(|_| !self.is_running)
    }

    /// Whether the job is to start now. If so, it counts as running until [`Self::finish`].
    pub fn starts(&mut self, now: Instant) -> bool {
        let is_due = self.deadline().is_some_and(|deadline| deadline <= now);
        if is_due {
            self.due = None;
            self.is_running = true;
        }
        is_due
    }

    pub fn finish(&mut self) {
        self.is_running = false;
    }

    pub fn is_idle(&self) -> bool {
        self.due.is_none() && !self.is_running
    }
}
