//! How long a search may run, and the way to stop it sooner.

mod meter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use meter::{Stopped, WorkMeter};

/// A flag that its clones share. Once it is set, it stays set.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Debug)]
pub struct Budget {
    /// `None` for a time too long for the clock to count.
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
    work: u64,
}

impl Budget {
    /// Starts the clock.
    pub fn new(time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), cancel: None, work: u64::MAX }
    }

    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Also stops each search after about `units` visits to a cell, which is the same point on every machine.
    pub fn with_work(self, units: u64) -> Self {
        Self { work: units, ..self }
    }

    /// The same budget with no time limit. A cancel still stops it.
    pub fn without_deadline(&self) -> Self {
        Self { deadline: None, ..self.clone() }
    }

    /// Whether it is cancelled or out of time.
    pub fn is_spent(&self) -> bool {
        self.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}
