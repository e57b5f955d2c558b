//! The work that waits for the solver's threads.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Weak;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};
use rustc_hash::FxHashMap;

use super::attempt::{Attempt, Lane, Priority};
use super::verdict_cell::VerdictCell;

pub enum Work {
    /// A case that has left every document is dropped, and is then skipped.
    Solve(Weak<VerdictCell>),
    /// Finds the feasible lengths of the grid that was looked at last.
    FindLengths,
}

/// The most urgent work comes first, and among that the shortest attempts.
type Queue = BTreeMap<(Priority, Duration), VecDeque<Work>>;

#[derive(Default)]
pub struct Queues {
    by_lane: Mutex<FxHashMap<Lane, Queue>>,
    has_work: Condvar,
}

impl Queues {
    /// Queues the work in its order, ahead of its equals. So the newest edit is served first.
    pub fn push_front(&self, priority: Priority, attempt: Attempt, work: Vec<Work>) {
        self.push(priority, attempt, |equals| work.into_iter().rev().for_each(|work| equals.push_front(work)));
    }

    pub fn push_back(&self, priority: Priority, attempt: Attempt, work: Work) {
        self.push(priority, attempt, |equals| equals.push_back(work));
    }

    fn push(&self, priority: Priority, attempt: Attempt, add: impl FnOnce(&mut VecDeque<Work>)) {
        let mut by_lane = self.by_lane.lock();
        let queue = by_lane.entry(attempt.lane).or_default();
        let was_idle = queue.is_empty();
        add(queue.entry((priority, attempt.time)).or_default());
        // A thread sleeps only while its queue is empty.
        if was_idle {
            self.has_work.notify_all();
        }
    }

    pub fn is_empty(&self, lane: Lane) -> bool {
        self.by_lane.lock().get(&lane).is_none_or(|queue| queue.values().all(VecDeque::is_empty))
    }

    /// Blocks until there is work.
    pub fn pop(&self, lane: Lane) -> Work {
        let mut by_lane = self.by_lane.lock();
        loop {
            let Some(mut first) = by_lane.entry(lane).or_default().first_entry() else {
                self.has_work.wait(&mut by_lane);
                continue;
            };
            match first.get_mut().pop_front() {
                Some(work) => return work,
                None => drop(first.remove()),
            }
        }
    }
}
