//! The queues of work. Each has threads of its own, so long work never stands in front of short work.

use std::collections::VecDeque;
use std::sync::Weak;

use parking_lot::{Condvar, Mutex};

use super::Slot;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// A short try for every new case. Nearly all are decided here, within microseconds.
    Quick,
    /// The whole budget, for what the short try left.
    Slow,
    /// What the user asked for beyond that: a longer try, or every feasible T.
    Extra,
}

pub enum Job {
    Solve(Weak<Slot>),
    /// Of the grid that is wanted by then.
    Survey,
}

#[derive(Default)]
pub struct Lanes([(Mutex<VecDeque<Job>>, Condvar); 3]);

impl Lanes {
    /// Urgent jobs go first, in their order.
    pub fn push(&self, lane: Lane, jobs: impl DoubleEndedIterator<Item = Job>, is_urgent: bool) {
        let (queue, has_work) = &self.0[lane as usize];
        let mut queue = queue.lock();
        if is_urgent {
            jobs.rev().for_each(|job| queue.push_front(job));
        } else {
            queue.extend(jobs);
        }
        if !queue.is_empty() {
            has_work.notify_all();
        }
    }

    /// Blocks until there is one.
    pub fn pop(&self, lane: Lane) -> Job {
        let (queue, has_work) = &self.0[lane as usize];
        let mut queue = queue.lock();
        loop {
            match queue.pop_front() {
                Some(job) => return job,
                None => has_work.wait(&mut queue),
            }
        }
    }
}
