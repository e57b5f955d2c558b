//! The order in which cases are solved. Each gets a short attempt before any gets a long one.

use std::time::Duration;

/// Nearly every case is decided within this, and it is too short for anyone to notice.
pub const SHORT_ATTEMPT: Duration = Duration::from_millis(20);
/// A closed file's case starts lower, so that a folder of hard cases delays the easy ones as little as possible.
const FIRST_CLOSED_ATTEMPT: Duration = Duration::from_millis(1);
/// Each attempt at a closed file's case is this many times the last, so failed ones add about a quarter to its time.
const GROWTH: u32 = 5;

/// Who waits for a case, the most urgent first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    OnScreen,
    OpenFile,
    ClosedFile,
}

/// A queue with threads of its own, so that long work never stands in front of short work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    /// Every attempt of at most [`SHORT_ATTEMPT`].
    Quick,
    /// The whole budget, for open files.
    Slow,
    /// The longer attempts for closed files.
    Background,
    /// What the user asked for beyond the budget: a longer attempt, or every feasible T.
    Extra,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub lane: Lane,
    pub time: Duration,
}

impl Attempt {
    /// The attempt that follows one of `tried`, which is zero for a new case.
    pub fn after(tried: Duration, priority: Priority, budget: Duration) -> Self {
        let wanted = match priority {
            Priority::ClosedFile => tried.saturating_mul(GROWTH).max(FIRST_CLOSED_ATTEMPT),
            _ if tried < SHORT_ATTEMPT => SHORT_ATTEMPT,
            _ => budget,
        };
        let time = wanted.min(budget);
        let lane = match priority {
            _ if time <= SHORT_ATTEMPT => Lane::Quick,
            Priority::ClosedFile => Lane::Background,
            _ => Lane::Slow,
        };
        Self { lane, time }
    }
}
