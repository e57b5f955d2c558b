//! The solver's threads, queues and caches. Each maze is solved once, and its verdict is left in a [`VerdictCell`].

mod attempt;
mod lengths_cache;
mod queues;
mod registry;
mod verdict_cell;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

pub use attempt::Priority;
pub use verdict_cell::VerdictCell;

use crate::maze::{Grid, Maze};
use crate::solve::{FeasibleLengths, Verdict, refine_reason};
use attempt::{Attempt, Lane, SHORT_ATTEMPT};
use lengths_cache::LengthsCache;
use queues::{Queues, Work};
use registry::Registry;

/// The search for every feasible T of the grid under the cursor. Few grids learn more from a longer one.
const LENGTHS_ATTEMPT: Attempt = Attempt { lane: Lane::Extra, time: Duration::from_secs(2) };

pub struct SolverPool {
    registry: Mutex<Registry>,
    lengths: LengthsCache,
    queues: Queues,
    /// The longest that a case is tried, unless the user asks for more.
    budget: Mutex<Duration>,
    /// Wakes the callers of [`Self::wait`], which hold `budget` while they look at their cells.
    cell_changed: Condvar,
    announce: Box<dyn Fn() + Send + Sync>,
    is_announced: AtomicBool,
}

/// How far a case must have got for [`SolverPool::wait`] to go on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WaitFor {
    ShortAttempt,
    Verdict,
}

impl SolverPool {
    /// Starts the threads. `announce` is called when a cell changes, and then not again until [`Self::listen_again`].
    pub fn start(budget: Duration, announce: impl Fn() + Send + Sync + 'static) -> Arc<Self> {
        let pool = Arc::new(Self {
            registry: Mutex::new(Registry::new()),
            lengths: LengthsCache::new(),
            queues: Queues::default(),
            budget: Mutex::new(budget),
            cell_changed: Condvar::new(),
            announce: Box::new(announce),
            is_announced: AtomicBool::new(false),
        });
        worker::start(&pool);
        pool
    }

    /// To be called just before the cells are looked at, so that no later verdict goes unannounced.
    pub fn listen_again(&self) {
        self.is_announced.store(false, Ordering::SeqCst);
    }

    pub fn set_budget(&self, budget: Duration) {
        *self.budget.lock() = budget;
    }

    fn budget(&self) -> Duration {
        *self.budget.lock()
    }

    /// A cell for each maze. Those that were never solved are queued.
    pub fn cells<'a>(
        &self,
        mazes: impl Iterator<Item = Option<&'a Maze>>,
        priority: Priority,
    ) -> Vec<Option<Arc<VerdictCell>>> {
        let budget = self.budget();
        let first_attempt = Attempt::after(Duration::ZERO, priority, budget);
        let mut new_work = Vec::new();
        let mut cell_of = |maze: &Maze| {
            let mut registry = self.registry.lock();
            if let Some(cell) = registry.live(maze) {
                self.promote(&cell, priority, budget);
                return cell;
            }
            if let Some(verdict) = registry.recall(maze) {
                return registry.register(VerdictCell::settled(maze.clone(), priority, verdict));
            }
            let cell = registry.register(VerdictCell::waiting(maze.clone(), priority, first_attempt));
            new_work.push(Work::Solve(Arc::downgrade(&cell)));
            cell
        };
        let cells = mazes.map(|maze| maze.map(&mut cell_of)).collect();
        self.queues.push_front(priority, first_attempt, new_work);
        cells
    }

    /// Moves the cases that the user is looking at to the front of the queue, from the top.
    pub fn prioritize<'a>(&self, cells: impl DoubleEndedIterator<Item = &'a Arc<VerdictCell>>) {
        let budget = self.budget();
        for cell in cells.rev() {
            self.promote(cell, Priority::OnScreen, budget);
        }
    }

    fn promote(&self, cell: &Arc<VerdictCell>, priority: Priority, budget: Duration) {
        if let Some(attempt) = cell.promote(priority, budget) {
            self.queues.push_front(priority, attempt, vec![Work::Solve(Arc::downgrade(cell))]);
        }
    }

    /// Solves an UNKNOWN case again, if `time` is more than it had.
    pub fn retry(&self, cell: &Arc<VerdictCell>, time: Duration) {
        if let Some(tried) = cell.gave_up_after()
            && tried < time
        {
            let lane = if time > self.budget() { Lane::Extra } else { Lane::Slow };
            self.try_again(cell, tried, |_| Attempt { lane, time });
        }
    }

    /// Blocks until the cells have got that far, or `limit` has passed.
    pub fn wait<'a>(&self, cells: impl Iterator<Item = &'a Arc<VerdictCell>>, wait_for: WaitFor, limit: Duration) {
        let deadline = Instant::now() + limit;
        let is_pending = |cell: &VerdictCell| match wait_for {
            WaitFor::ShortAttempt => cell.lane() == Some(Lane::Quick),
            WaitFor::Verdict => cell.lane().is_some(),
        };
        for cell in cells.filter(|cell| is_pending(cell)) {
            if self.cell_changed.wait_while_until(&mut self.budget.lock(), |_| is_pending(cell), deadline).timed_out() {
                return;
            }
        }
    }

    /// The grid's feasible lengths, as far as they are known or a short search finds them.
    /// The search goes on in the background, so that a later call knows more.
    pub fn feasible_lengths(&self, grid: &Grid) -> Arc<FeasibleLengths> {
        let feasible = self.lengths.known_or_found(grid, SHORT_ATTEMPT);
        if self.lengths.want_more(grid) {
            self.queues.push_front(Priority::OnScreen, LENGTHS_ATTEMPT, vec![Work::FindLengths]);
        }
        feasible
    }

    /// Whether that search in the background is waiting or running.
    pub fn is_finding_lengths(&self, grid: &Grid) -> bool {
        self.lengths.is_wanted(grid)
    }

    /// The feasible lengths, with no search in the background. That has room for one grid, not for every case in view.
    pub fn known_lengths(&self, grid: &Grid) -> Arc<FeasibleLengths> {
        self.lengths.known_or_found(grid, SHORT_ATTEMPT)
    }

    /// Settles the case, or gives its NO a better reason, if the feasible lengths of its grid can.
    pub fn refine(&self, cell: &VerdictCell, feasible: &FeasibleLengths) {
        let known = cell.verdict().unwrap_or_else(|| Arc::new(Verdict::Unknown));
        if let Some(better) = refine_reason(&known, &cell.maze, feasible)
            && better != *known
        {
            self.settle(cell, better);
            cell.cancel.cancel();
        }
    }

    fn try_again(&self, cell: &Arc<VerdictCell>, tried: Duration, plan: impl FnOnce(Priority) -> Attempt) {
        if let Some((priority, attempt)) = cell.try_again(tried, plan) {
            self.queues.push_back(priority, attempt, Work::Solve(Arc::downgrade(cell)));
            self.announce_change();
        }
    }

    fn settle(&self, cell: &VerdictCell, verdict: Verdict) {
        let verdict = Arc::new(verdict);
        self.registry.lock().remember(&cell.maze, verdict.clone());
        cell.settle(verdict);
        self.announce_change();
    }

    fn announce_change(&self) {
        // Taking the lock keeps a waiter from missing this between its look and its sleep.
        drop(self.budget.lock());
        self.cell_changed.notify_all();
        if !self.is_announced.swap(true, Ordering::SeqCst) {
            (self.announce)();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solved(pool: &SolverPool, maze: &Maze) -> Arc<VerdictCell> {
        let cell = pool.cells([Some(maze)].into_iter(), Priority::OpenFile).remove(0).unwrap();
        pool.wait([&cell].into_iter(), WaitFor::Verdict, Duration::from_secs(60));
        cell
    }

    #[test]
    fn a_maze_is_solved_once_even_after_it_was_gone() {
        let pool = SolverPool::start(Duration::from_secs(60), || ());
        let maze = Maze::sketch("S../..D", 5);
        let first = solved(&pool, &maze);
        assert!(Arc::ptr_eq(&first, &solved(&pool, &maze)));
        let verdict = first.verdict().unwrap();
        drop(first);
        assert!(Arc::ptr_eq(&verdict, &solved(&pool, &maze).verdict().unwrap()));
    }

    #[test]
    fn once_its_lengths_are_known_a_grid_needs_no_time_for_any_t() {
        let pool = SolverPool::start(Duration::ZERO, || ());
        let grid = Maze::sketch("S.D/.X./...", 2).grid;
        pool.lengths.known_or_found(&grid, Duration::MAX);
        let answers = [2, 4, 6, 8].map(|steps| solved(&pool, &Maze { grid: grid.clone(), steps }).answer());
        assert_eq!(answers, [true, false, true, false].map(Some));
    }
}
