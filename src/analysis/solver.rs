//! Solving in the background, each maze once.
//!
//! One thread gives every new case a short try, and only what that leaves goes to the slow threads.
//! So a file full of hard cases never delays an easy one.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Weak};
use std::thread;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cache::Cache;
use super::lengths::{is_vague, sharpen};
use super::surveys::Surveys;
use super::{Slot, Status};
use crate::maze::{Grid, Maze};
use crate::solve::{self, Budget, Survey, Verdict};

const SHORT_TRY: Duration = Duration::from_millis(20);
/// Nothing cancels a survey, so it must end by itself.
const LONGEST_SURVEY: Duration = Duration::from_secs(3);
const CACHE_BYTES: usize = 32 << 20;
/// Each may take a few hundred MiB on a hard case.
const MAX_SLOW_THREADS: usize = 3;

pub struct Solver {
    /// By the maze's hash, so that a dead entry does not keep a grid alive.
    slots: Mutex<Slots>,
    verdicts: Mutex<Cache<Maze, Arc<Verdict>>>,
    surveys: Surveys,
    queues: Mutex<Queues>,
    has_work: [Condvar; 2],
    has_progress: Condvar,
    on_progress: Box<dyn Fn() + Send + Sync>,
}

#[derive(Default)]
struct Slots {
    live: FxHashMap<u64, Weak<Slot>>,
    sweep_at: usize,
}

struct Queues {
    lanes: [VecDeque<Job>; 2],
    budget: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lane {
    Quick,
    Slow,
}

enum Job {
    Solve(Weak<Slot>),
    Survey(Grid),
}

/// Which cases are worth waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    UntilTried,
    UntilDone,
}

impl Solver {
    /// Starts the threads, leaving a core to the editor. `on_progress` is called whenever a slot changes.
    pub fn start(budget: Duration, on_progress: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        let solver = Arc::new(Self {
            slots: Mutex::default(),
            verdicts: Mutex::new(Cache::new(CACHE_BYTES)),
            surveys: Surveys::new(CACHE_BYTES),
            queues: Mutex::new(Queues { lanes: Default::default(), budget }),
            has_work: Default::default(),
            has_progress: Condvar::new(),
            on_progress: Box::new(on_progress),
        });
        let slow_threads =
            thread::available_parallelism().map_or(1, |cores| cores.get() - 1).clamp(1, MAX_SLOW_THREADS);
        for lane in std::iter::repeat_n(Lane::Slow, slow_threads).chain([Lane::Quick]) {
            let solver = solver.clone();
            thread::spawn(move || solver.work(lane));
        }
        solver
    }

    pub fn set_budget(&self, budget: Duration) {
        self.queues.lock().budget = budget;
    }

    /// A slot for each maze. Those never seen before are queued: first if `is_urgent`, else last.
    pub fn slots<'a>(&self, mazes: impl Iterator<Item = Option<&'a Maze>>, is_urgent: bool) -> Vec<Option<Arc<Slot>>> {
        let mut jobs = Vec::new();
        let slots = mazes.map(|maze| Some(self.slot(maze?, &mut jobs))).collect();
        self.enqueue(Lane::Quick, jobs, is_urgent);
        slots
    }

    fn slot(&self, maze: &Maze, jobs: &mut Vec<Job>) -> Arc<Slot> {
        let hash = FxBuildHasher.hash_one(maze);
        let mut slots = self.slots.lock();
        if let Some(slot) = slots.live.get(&hash).and_then(Weak::upgrade).filter(|slot| slot.maze == *maze) {
            return slot;
        }
        let status = self.verdicts.lock().get(maze).map_or(Status::New, Status::Done);
        let slot = Arc::new(Slot::new(maze.clone(), status));
        jobs.extend((slot.status() == Status::New).then(|| Job::Solve(Arc::downgrade(&slot))));
        if slots.live.len() >= slots.sweep_at {
            slots.live.retain(|_, slot| slot.strong_count() > 0);
            slots.sweep_at = 2 * slots.live.len() + 1024;
        }
        slots.live.insert(hash, Arc::downgrade(&slot));
        slot
    }

    /// Moves cases that the user is looking at to the front.
    pub fn hurry<'a>(&self, slots: impl Iterator<Item = &'a Arc<Slot>>) {
        let mut jobs = [Vec::new(), Vec::new()];
        for slot in slots {
            slot.is_visible.store(true, Ordering::Relaxed);
            if let Some(lane) = lane_of(&slot.status()) {
                jobs[lane as usize].push(Job::Solve(Arc::downgrade(slot)));
            }
        }
        for (lane, jobs) in [Lane::Quick, Lane::Slow].into_iter().zip(jobs) {
            self.enqueue(lane, jobs, true);
        }
    }

    /// Solves an UNKNOWN case again, if `budget` is more than it had.
    pub fn retry(&self, slot: &Arc<Slot>, budget: Duration) {
        if slot.gave_up_after().is_some_and(|had| had < budget) {
            let mut state = slot.state.lock();
            (state.status, state.budget) = (Status::Slow, budget);
            drop(state);
            self.enqueue(Lane::Slow, vec![Job::Solve(Arc::downgrade(slot))], true);
            self.announce();
        }
    }

    /// Blocks until the slots are ready, or `limit` has passed.
    pub fn wait<'a>(&self, slots: impl Iterator<Item = &'a Arc<Slot>>, patience: Patience, limit: Duration) {
        let deadline = Instant::now() + limit;
        let is_pending = |slot: &Slot| match slot.status() {
            Status::New => true,
            Status::Slow => patience == Patience::UntilDone,
            Status::Done(_) => false,
        };
        for slot in slots.filter(|slot| is_pending(slot)) {
            let mut queues = self.queues.lock();
            if self.has_progress.wait_while_until(&mut queues, |_| is_pending(slot), deadline).timed_out() {
                return;
            }
        }
    }

    /// The grid's feasible lengths, as far as they are known or a short try finds them.
    pub fn survey(&self, grid: &Grid) -> Arc<Survey> {
        self.surveys.known(grid).unwrap_or_else(|| self.surveys.make(grid, SHORT_TRY))
    }

    /// Like [`Self::survey`], and goes on in the background so that a later call knows more.
    pub fn survey_further(&self, grid: &Grid) -> Arc<Survey> {
        let survey = self.survey(grid);
        if self.surveys.claim_long_try(grid) {
            self.enqueue(Lane::Slow, vec![Job::Survey(grid.clone())], true);
        }
        survey
    }

    /// Lets a slot learn from a survey of its grid.
    pub fn improve(&self, slot: &Slot, survey: &Survey) {
        let known = slot.verdict().unwrap_or_else(|| Arc::new(Verdict::Unknown));
        if let Some(better) = sharpen(&known, &slot.maze, survey).filter(|better| better != &*known) {
            slot.cancel.cancel();
            self.settle(slot, better);
        }
    }

    fn enqueue(&self, lane: Lane, jobs: Vec<Job>, is_urgent: bool) {
        if jobs.is_empty() {
            return;
        }
        let queue = &mut self.queues.lock().lanes[lane as usize];
        if is_urgent {
            jobs.into_iter().rev().for_each(|job| queue.push_front(job));
        } else {
            queue.extend(jobs);
        }
        self.has_work[lane as usize].notify_all();
    }

    fn work(&self, lane: Lane) {
        #[cfg(target_os = "linux")]
        if lane == Lane::Slow {
            // Linux gives each thread its own priority.
            _ = rustix::process::nice(5);
        }
        loop {
            let mut queues = self.queues.lock();
            let Some(job) = queues.lanes[lane as usize].pop_front() else {
                self.has_work[lane as usize].wait(&mut queues);
                continue;
            };
            let budget = queues.budget;
            drop(queues);
            match job {
                Job::Solve(slot) => _ = self.solve(&slot, lane, budget),
                Job::Survey(grid) => {
                    _ = catch_unwind(AssertUnwindSafe(|| self.surveys.make(&grid, budget.min(LONGEST_SURVEY))))
                }
            }
        }
    }

    /// Holds the slot only before and after the search, so that it can be dropped meanwhile.
    fn solve(&self, weak: &Weak<Slot>, lane: Lane, budget: Duration) -> Option<()> {
        let slot = weak.upgrade()?;
        let mut state = slot.state.lock();
        if lane_of(&state.status) != Some(lane) || std::mem::replace(&mut state.is_taken, true) {
            return None;
        }
        state.budget = if lane == Lane::Quick { SHORT_TRY.min(budget) } else { state.budget.max(budget) };
        let (maze, budget) = (slot.maze.clone(), Budget::new(state.budget).with_cancel(slot.cancel.clone()));
        drop(state);
        drop(slot);
        let verdict = catch_unwind(AssertUnwindSafe(|| self.verdict(&maze, &budget))).unwrap_or(Verdict::Unknown);
        let slot = weak.upgrade().filter(|slot| !slot.cancel.is_cancelled())?;
        if verdict == Verdict::Unknown && lane == Lane::Quick {
            let mut state = slot.state.lock();
            (state.status, state.is_taken) = (Status::Slow, false);
            drop(state);
            self.enqueue(Lane::Slow, vec![Job::Solve(weak.clone())], slot.is_visible.load(Ordering::Relaxed));
            self.announce();
        } else {
            self.settle(&slot, verdict);
        }
        Some(())
    }

    fn verdict(&self, maze: &Maze, budget: &Budget) -> Verdict {
        if let Some(verdict) = self.surveys.known(&maze.grid).and_then(|survey| survey.verdict(maze)) {
            return verdict;
        }
        let verdict = solve::solve(maze, budget);
        let deserves_reason = verdict != Verdict::Unknown && is_vague(&verdict);
        deserves_reason.then(|| sharpen(&verdict, maze, &self.survey(&maze.grid))).flatten().unwrap_or(verdict)
    }

    fn settle(&self, slot: &Slot, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        if *verdict != Verdict::Unknown {
            let path_bytes = if let Verdict::Yes(path) = &*verdict { size_of_val(path.cells()) } else { 0 };
            self.verdicts.lock().insert(slot.maze.clone(), verdict.clone(), slot.maze.grid.tiles().len() + path_bytes);
        }
        let mut state = slot.state.lock();
        (state.status, state.is_taken) = (Status::Done(verdict), false);
        drop(state);
        self.announce();
    }

    fn announce(&self) {
        // Taking the lock keeps a waiter from missing this between its check and its sleep.
        drop(self.queues.lock());
        self.has_progress.notify_all();
        (self.on_progress)();
    }
}

fn lane_of(status: &Status) -> Option<Lane> {
    match status {
        Status::New => Some(Lane::Quick),
        Status::Slow => Some(Lane::Slow),
        Status::Done(_) => None,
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
    fn a_solve_is_cancelled_only_when_its_last_case_is_gone() {
        let first = Arc::new(Slot::new(Maze::sketch("SD", 1), Status::New));
        let (second, cancel) = (first.clone(), first.cancel.clone());
        drop(first);
        assert!(!cancel.is_cancelled());
        drop(second);
        assert!(cancel.is_cancelled());
    }
}
