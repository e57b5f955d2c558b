//! The place where one maze's verdict arrives.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;

use super::attempt::{Attempt, Lane, Priority};
use crate::budget::Cancel;
use crate::maze::Maze;
use crate::solve::Verdict;

/// Shared by every case with the same content, in every version of every document.
/// When the last of them is gone the cell is dropped, and that cancels its solve.
pub struct VerdictCell {
    pub maze: Maze,
    progress: Mutex<SolveProgress>,
    pub(super) cancel: Cancel,
}

struct SolveProgress {
    stage: Stage,
    /// The priority of the most urgent place where the case has been seen.
    priority: Priority,
}

enum Stage {
    Waiting { attempt: Attempt, tried: Duration },
    Solving(Lane),
    GaveUp { tried: Duration },
    Settled(Arc<Verdict>),
}

impl VerdictCell {
    pub(super) fn waiting(maze: Maze, priority: Priority, attempt: Attempt) -> Self {
        Self::new(maze, priority, Stage::Waiting { attempt, tried: Duration::ZERO })
    }

    pub(super) fn settled(maze: Maze, priority: Priority, verdict: Arc<Verdict>) -> Self {
        Self::new(maze, priority, Stage::Settled(verdict))
    }

    fn new(maze: Maze, priority: Priority, stage: Stage) -> Self {
        Self { maze, progress: Mutex::new(SolveProgress { stage, priority }), cancel: Cancel::default() }
    }

    /// `None` while it is being solved.
    pub fn verdict(&self) -> Option<Arc<Verdict>> {
        match &self.progress.lock().stage {
            Stage::Waiting { .. } | Stage::Solving(_) => None,
            Stage::GaveUp { .. } => Some(Arc::new(Verdict::Unknown)),
            Stage::Settled(verdict) => Some(verdict.clone()),
        }
    }

    /// Whether it is YES, once that is known.
    pub fn answer(&self) -> Option<bool> {
        self.verdict()?.answer()
    }

    /// How long the solver had before it gave up, if it did.
    pub fn gave_up_after(&self) -> Option<Duration> {
        match self.progress.lock().stage {
            Stage::GaveUp { tried } => Some(tried),
            _ => None,
        }
    }

    /// Where it waits or is being solved.
    pub(super) fn lane(&self) -> Option<Lane> {
        match self.progress.lock().stage {
            Stage::Waiting { attempt, .. } => Some(attempt.lane),
            Stage::Solving(lane) => Some(lane),
            Stage::GaveUp { .. } | Stage::Settled(_) => None,
        }
    }

    /// Makes the case as urgent as `priority`. Gives the attempt for which it must be queued again, if any.
    pub(super) fn promote(&self, priority: Priority, budget: Duration) -> Option<Attempt> {
        let mut progress = self.progress.lock();
        // What is on screen now goes ahead of what was on screen before.
        if priority >= progress.priority && priority != Priority::OnScreen {
            return None;
        }
        progress.priority = priority;
        match &mut progress.stage {
            Stage::Waiting { attempt, tried } if attempt.lane != Lane::Extra => {
                *attempt = Attempt::after(*tried, priority, budget);
                Some(*attempt)
            }
            _ => None,
        }
    }

    /// Gives a thread of that lane the time for its attempt. `None` if the case has moved on since it was queued.
    pub(super) fn claim(&self, lane: Lane) -> Option<Duration> {
        let mut progress = self.progress.lock();
        match progress.stage {
            Stage::Waiting { attempt, .. } if attempt.lane == lane => {
                progress.stage = Stage::Solving(lane);
                Some(attempt.time)
            }
            _ => None,
        }
    }

    /// Makes the case wait for the attempt that `plan` picks, and says how to queue it. `None` if it is settled.
    pub(super) fn try_again(
        &self,
        tried: Duration,
        plan: impl FnOnce(Priority) -> Attempt,
    ) -> Option<(Priority, Attempt)> {
        let mut progress = self.progress.lock();
        // The grid's feasible lengths may have settled the case while a thread was on it.
        if matches!(progress.stage, Stage::Settled(_)) {
            return None;
        }
        let attempt = plan(progress.priority);
        progress.stage = Stage::Waiting { attempt, tried };
        Some((progress.priority, attempt))
    }

    pub(super) fn give_up(&self, tried: Duration) {
        let mut progress = self.progress.lock();
        if !matches!(progress.stage, Stage::Settled(_)) {
            progress.stage = Stage::GaveUp { tried };
        }
    }

    pub(super) fn settle(&self, verdict: Arc<Verdict>) {
        self.progress.lock().stage = Stage::Settled(verdict);
    }
}

impl Drop for VerdictCell {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Reason;

    const QUICK: Attempt = Attempt { lane: Lane::Quick, time: Duration::ZERO };

    #[test]
    fn a_late_worker_cannot_undo_a_verdict() {
        let cell = VerdictCell::waiting(Maze::sketch("SD", 2), Priority::OpenFile, QUICK);
        assert_eq!(
            [cell.claim(Lane::Slow), cell.claim(Lane::Quick), cell.claim(Lane::Quick)],
            [None, Some(Duration::ZERO), None]
        );
        cell.settle(Arc::new(Verdict::No(Reason::Parity)));
        cell.try_again(Duration::ZERO, |_| QUICK);
        cell.give_up(Duration::ZERO);
        assert_eq!(cell.answer(), Some(false));
    }

    #[test]
    fn dropping_a_cell_cancels_its_solve() {
        let cell = VerdictCell::waiting(Maze::sketch("SD", 1), Priority::OpenFile, QUICK);
        let cancel = cell.cancel.clone();
        assert!(!cancel.is_cancelled());
        drop(cell);
        assert!(cancel.is_cancelled());
    }
}
