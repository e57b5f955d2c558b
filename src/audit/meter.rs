//! Counted work, so that giving up happens at the same point on every machine.

use super::SolvedCase;
use crate::maze::Maze;
use crate::solve::{Budget, solve};

/// The work allowed, or the caller's budget, ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A unit of work is about one cell visited.
pub struct Meter<'a> {
    left: u64,
    until_clock: u64,
    budget: &'a Budget,
}

/// Reading the clock costs more than a unit, so it is done once in this many.
const CLOCK_INTERVAL: u64 = 1 << 14;

impl<'a> Meter<'a> {
    pub fn new(work: u64, budget: &'a Budget) -> Self {
        Self { left: work, until_clock: CLOCK_INTERVAL, budget }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Spent> {
        self.left = self.left.checked_sub(work as u64).ok_or(Spent)?;
        self.until_clock = self.until_clock.saturating_sub(work as u64);
        if self.until_clock == 0 {
            if self.budget.is_spent() {
                return Err(Spent);
            }
            self.until_clock = CLOCK_INTERVAL;
        }
        Ok(())
    }

    /// The right answer. The solver may use all the work that is left, and is charged for reading the grid.
    pub fn solve(&mut self, maze: &Maze) -> Result<bool, Spent> {
        self.spend(maze.grid.tiles().len())?;
        solve(maze, &self.budget.clone().with_work(self.left)).answer().ok_or(Spent)
    }

    pub fn case(&mut self, maze: Maze) -> Result<SolvedCase, Spent> {
        Ok(SolvedCase { yes: self.solve(&maze)?, maze })
    }
}

/// The maze with its answer, if the solver finds that easily: any case we offer must get a verdict at once.
pub fn easy_case(maze: Maze, budget: &Budget) -> Option<SolvedCase> {
    Meter::new(1_000_000 + 100 * maze.grid.tiles().len() as u64, budget).case(maze).ok()
}
