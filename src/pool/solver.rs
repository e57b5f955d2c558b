//! Solving in the background, each maze once.

use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::Slot;
use super::lanes::{Job, Lane, Lanes};
use super::registry::Registry;
use super::surveys::Surveys;
use crate::maze::{Grid, Maze};
use crate::solve::{self, Budget, FeasibleLengths, Verdict};
use crate::solve::{is_vague, refine_reason};

const SHORT_TRY: Duration = Duration::from_millis(20);
const LONG_SURVEY: Duration = Duration::from_secs(2);
const CACHE_BYTES: usize = 32 << 20;
/// Each may take a few hundred MiB on a hard case.
const MAX_SLOW_THREADS: usize = 3;

pub struct Solver {
    registry: Mutex<Registry>,
    surveys: Surveys,
    lanes: Lanes,
    budget: Mutex<Duration>,
    progress: (Mutex<()>, Condvar),
    on_progress: Box<dyn Fn() + Send + Sync>,
}

/// Which cases are worth waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    UntilTried,
    UntilDone,
}

fn job(slot: &Arc<Slot>) -> Job {
    Job::Solve(Arc::downgrade(slot))
}

impl Solver {
    /// Starts the threads, leaving a core to the editor. `on_progress` is called whenever a slot changes.
    pub fn start(budget: Duration, on_progress: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        let solver = Arc::new(Self {
            registry: Mutex::new(Registry::new(CACHE_BYTES)),
            surveys: Surveys::new(CACHE_BYTES),
            lanes: Lanes::default(),
            budget: Mutex::new(budget),
            progress: Default::default(),
            on_progress: Box::new(on_progress),
        });
        let slow_threads =
            thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MAX_SLOW_THREADS);
        for lane in iter::repeat_n(Lane::Slow, slow_threads).chain([Lane::Quick, Lane::Extra]) {
            let solver = solver.clone();
            thread::spawn(move || solver.work(lane));
        }
        solver
    }

    pub fn set_budget(&self, budget: Duration) {
        *self.budget.lock() = budget;
    }

    /// A slot for each maze. Those never seen before are queued: first if `is_urgent`, else last.
    pub fn slots<'a>(&self, mazes: impl Iterator<Item = Option<&'a Maze>>, is_urgent: bool) -> Vec<Option<Arc<Slot>>> {
        let mut jobs = Vec::new();
        let slot = |maze: Option<&Maze>| {
            let (slot, needs_solving) = self.registry.lock().slot(maze?);
            jobs.extend(needs_solving.then(|| job(&slot)));
            Some(slot)
        };
        let slots = mazes.map(slot).collect();
        self.lanes.push(Lane::Quick, jobs.into_iter(), is_urgent);
        slots
    }

    /// Moves cases that the user is looking at to the front.
    pub fn hurry<'a>(&self, slots: impl DoubleEndedIterator<Item = &'a Arc<Slot>> + Clone) {
        slots.clone().for_each(|slot| slot.is_visible.store(true, Ordering::Relaxed));
        for lane in [Lane::Quick, Lane::Slow] {
            self.lanes.push(lane, slots.clone().filter(|slot| slot.lane() == Some(lane)).map(job), true);
        }
    }

    /// Solves an UNKNOWN case again, if `budget` is more than it had.
    pub fn retry(&self, slot: &Arc<Slot>, budget: Duration) {
        if slot.gave_up_after().is_some_and(|had| had < budget) {
            let lane = if budget > *self.budget.lock() { Lane::Extra } else { Lane::Slow };
            self.defer(slot, lane, budget);
        }
    }

    /// Blocks until the slots are ready, or `limit` has passed.
    pub fn wait<'a>(&self, slots: impl Iterator<Item = &'a Arc<Slot>>, patience: Patience, limit: Duration) {
        let (deadline, (lock, progress)) = (Instant::now() + limit, &self.progress);
        let is_pending =
            |slot: &Slot| slot.lane().is_some_and(|lane| lane == Lane::Quick || patience == Patience::UntilDone);
        for slot in slots.filter(|slot| is_pending(slot)) {
            if progress.wait_while_until(&mut lock.lock(), |()| is_pending(slot), deadline).timed_out() {
                return;
            }
        }
    }

    /// The grid's feasible lengths, as far as they are known or a short try finds them.
    /// It goes on in the background, so that a later call knows more.
    pub fn survey(&self, grid: &Grid) -> Arc<FeasibleLengths> {
        let survey = self.surveys.at_once(grid, SHORT_TRY);
        if self.surveys.want_more(grid) {
            self.lanes.push(Lane::Extra, iter::once(Job::Survey), true);
        }
        survey
    }

    /// Lets a slot learn from a survey of its grid.
    pub fn improve(&self, slot: &Slot, survey: &FeasibleLengths) {
        let known = slot.verdict().unwrap_or_else(|| Arc::new(Verdict::Unknown));
        if let Some(better) = refine_reason(&known, &slot.maze, survey).filter(|better| better != &*known) {
            self.decide(slot, better);
            slot.cancel.cancel();
        }
    }

    fn work(&self, lane: Lane) {
        #[cfg(target_os = "linux")]
        if lane != Lane::Quick {
            // Linux gives each thread its own priority.
            _ = rustix::process::nice(10);
        }
        loop {
            match self.lanes.pop(lane) {
                Job::Solve(slot) => _ = self.solve(&slot, lane),
                Job::Survey => _ = catch_unwind(AssertUnwindSafe(|| self.surveys.learn_more(LONG_SURVEY))),
            }
        }
    }

    /// Holds the slot only before and after the search, so that it can be dropped meanwhile.
    fn solve(&self, weak: &Weak<Slot>, lane: Lane) -> Option<()> {
        let slot = weak.upgrade()?;
        let time = slot.take(lane)?.max(*self.budget.lock());
        let time = if lane == Lane::Quick { time.min(SHORT_TRY) } else { time };
        let (maze, budget) = (slot.maze.clone(), Budget::new(time).with_cancel(slot.cancel.clone()));
        drop(slot);
        let verdict = catch_unwind(AssertUnwindSafe(|| self.verdict(&maze, &budget))).unwrap_or(Verdict::Unknown);
        let slot = weak.upgrade().filter(|slot| !slot.cancel.is_cancelled())?;
        // Read again, for the setting may have grown meanwhile.
        let whole_budget = *self.budget.lock();
        match verdict {
            Verdict::Unknown if time < whole_budget => self.defer(&slot, Lane::Slow, Duration::ZERO),
            Verdict::Unknown => {
                slot.give_up(time);
                self.announce();
            }
            verdict => self.decide(&slot, verdict),
        }
        Some(())
    }

    fn verdict(&self, maze: &Maze, budget: &Budget) -> Verdict {
        if let Some(verdict) = self.surveys.known(&maze.grid).and_then(|survey| survey.verdict(maze)) {
            return verdict;
        }
        let verdict = solve::solve(maze, budget);
        let deserves_reason = verdict != Verdict::Unknown && is_vague(&verdict);
        let sharper = || refine_reason(&verdict, maze, &self.surveys.at_once(&maze.grid, SHORT_TRY));
        deserves_reason.then(sharper).flatten().unwrap_or(verdict)
    }

    fn defer(&self, slot: &Arc<Slot>, lane: Lane, least_budget: Duration) {
        slot.wait_in(lane, least_budget);
        self.lanes.push(lane, iter::once(job(slot)), slot.is_visible.load(Ordering::Relaxed));
        self.announce();
    }

    fn decide(&self, slot: &Slot, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        self.registry.lock().remember(&slot.maze, verdict.clone());
        slot.decide(verdict);
        self.announce();
    }

    fn announce(&self) {
        let (lock, progress) = &self.progress;
        // Taking the lock keeps a waiter from missing this between its check and its sleep.
        drop(lock.lock());
        progress.notify_all();
        (self.on_progress)();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(solver: &Solver, maze: &Maze) -> Arc<Slot> {
        let slot = solver.slots([Some(maze)].into_iter(), true).remove(0).unwrap();
        solver.wait([&slot].into_iter(), Patience::UntilDone, Duration::from_secs(60));
        slot
    }

    #[test]
    fn a_maze_is_solved_once_even_after_it_was_gone() {
        let solver = Solver::start(Duration::from_secs(60), || ());
        let maze = Maze::sketch("S../..D", 5);
        let first = solved(&solver, &maze);
        assert!(Arc::ptr_eq(&first, &solved(&solver, &maze)));
        let verdict = first.verdict().unwrap();
        drop(first);
        assert!(Arc::ptr_eq(&verdict, &solved(&solver, &maze).verdict().unwrap()));
    }

    #[test]
    fn once_its_lengths_are_known_a_grid_needs_no_time_for_any_t() {
        let (solver, grid) = (Solver::start(Duration::ZERO, || ()), Maze::sketch("S.D/.X./...", 2).grid);
        solver.surveys.at_once(&grid, Duration::MAX);
        let answers = [2, 4, 6, 8].map(|steps| solved(&solver, &Maze { grid: grid.clone(), steps }).answer());
        assert_eq!(answers, [true, false, true, false].map(Some));
    }
}
