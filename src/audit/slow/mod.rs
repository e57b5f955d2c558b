//! Solutions that are right but too slow. They are judged by the cells that their search enters, not by the clock.

mod cost;
mod count;
mod no_count_prune;
mod no_early_exit;
mod no_parity_prune;
mod room;
mod textbook_search;

use std::time::Duration;

pub use cost::Cost;
pub use count::{is_cheap, is_expensive};
pub use room::Room;
pub use textbook_search::is_within_judges_size;

use super::case::FileCase;
use super::prunes::passes_count;
use crate::maze::{Limits, Maze};
use count::Counter;

/// The time limit of HDU 1010, for limits that set none.
const JUDGES_TIME: Duration = Duration::from_secs(1);
/// What a plain search in optimised C++ enters. Such programs differ by a factor of two, and so do machines.
const CELLS_PER_MILLISECOND: u64 = 90_000;
/// A solution is caught only at this many times the limit, so that a quick program on a quick machine is late too.
pub const MARGIN: u64 = 3;

static SLOW_SOLUTIONS: &[SlowSolution] =
    &[no_parity_prune::SOLUTION, no_count_prune::SOLUTION, no_early_exit::SOLUTION, textbook_search::SOLUTION];

#[derive(Debug)]
pub struct SlowSolution {
    pub name: &'static str,
    /// One plain sentence on what the solution does.
    pub summary: &'static str,
    /// What to tell the author of a program that is slow like this: the cause, and then the remedy.
    pub diagnosis: &'static str,
    /// The kinds of case that make it slow. A strong file has enough of each.
    pub traps: &'static [Trap],
    search: Search,
    /// False where it is a solution that the limits mean to accept.
    is_unwanted: fn(&Limits) -> bool,
}

/// A kind of case that costs some search dearly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// A NO by parity alone.
    WrongParity,
    /// A NO by the count of free cells alone.
    TooFewCells,
    /// A YES with a great many paths, one of which is found at once.
    ManyPaths,
    /// A NO that gets past all three prunes.
    HiddenNo,
    /// A YES in which one of the first steps shuts the door, and no prune notices.
    WrongTurn,
}

/// Depth-first search with the distance prune. A variant without that prune enters every cell that this one does.
#[derive(Clone, Copy, Debug)]
struct Search {
    tests_parity: bool,
    counts_cells: bool,
    exits_early: bool,
}

const TEXTBOOK: Search = Search { tests_parity: true, counts_cells: true, exits_early: true };

impl Search {
    fn starts_on(self, maze: &Maze) -> bool {
        (maze.parity_ok() || !self.tests_parity) && (passes_count(maze) || !self.counts_cells)
    }

    fn cost(self, case: &FileCase, counter: &mut Counter) -> Cost {
        if !self.starts_on(&case.maze) {
            Cost::ZERO
        } else if self.exits_early && case.yes != Some(false) {
            counter.until_first_path()
        } else {
            Cost::in_every_order(counter.until_the_end())
        }
    }
}

impl SlowSolution {
    /// The search with every prune, which is the intended solution of HDU 1010.
    pub fn textbook() -> &'static Self {
        &textbook_search::SOLUTION
    }

    /// Those that a file within these limits should reject.
    pub fn unwanted(limits: &Limits) -> Vec<&'static Self> {
        SLOW_SOLUTIONS.iter().filter(|solution| (solution.is_unwanted)(limits)).collect()
    }

    /// The cells that it enters on one case. Counting stops at `cap`.
    pub fn cost(&self, case: &FileCase, cap: u64) -> Cost {
        self.search.cost(case, &mut Counter::new(&case.maze, cap))
    }

    /// A quicker [`Self::cost`], which is good enough to rank cases by.
    pub fn rough_cost(&self, case: &FileCase, cap: u64) -> Cost {
        self.search.cost(case, &mut Counter::rough(&case.maze, cap))
    }
}

impl PartialEq for SlowSolution {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The CPU time that a solution has for one file.
pub fn time_limit(limits: &Limits) -> Duration {
    limits.time.unwrap_or(JUDGES_TIME)
}

/// The cells that a compiled search enters within the time limit.
pub fn cells_in_time(limits: &Limits) -> u64 {
    let milliseconds = u32::try_from(time_limit(limits).as_millis()).unwrap_or(u32::MAX);
    u64::from(milliseconds.max(1)) * CELLS_PER_MILLISECOND
}

/// A file catches a solution that enters this many cells on it.
pub fn cells_to_catch(limits: &Limits) -> u64 {
    MARGIN * cells_in_time(limits)
}

/// What a file, or a set of files, does to one slow solution.
#[derive(Clone, Copy, Debug)]
pub struct SlowResult {
    pub solution: &'static SlowSolution,
    /// In the luckiest order of directions. Counting stops once the solution is caught.
    pub cells: u64,
    /// For each order, whether some one file catches it.
    catches: [bool; Cost::ORDERS],
}

impl SlowResult {
    pub fn is_caught(&self) -> bool {
        !self.catches.contains(&false)
    }
}

/// What one file does to each of these solutions.
pub fn audit_speed(file: &[FileCase], solutions: &[&'static SlowSolution], limits: &Limits) -> Vec<SlowResult> {
    let enough = cells_to_catch(limits);
    let mut totals = vec![Cost::ZERO; solutions.len()];
    for case in file {
        // The solutions share a counter, because on most cases they do the same.
        let mut counter = Counter::new(&case.maze, enough);
        for (solution, total) in solutions.iter().zip(&mut totals) {
            if total.least() < enough {
                *total = total.plus(&solution.search.cost(case, &mut counter), enough);
            }
        }
    }
    let result =
        |(&solution, total): (_, Cost)| SlowResult { solution, cells: total.least(), catches: total.reaches(enough) };
    solutions.iter().zip(totals).map(result).collect()
}

/// The results of several files as those of one set. Each file is a run of its own, so their times do not add up.
pub fn combine(results: impl IntoIterator<Item = SlowResult>) -> Vec<SlowResult> {
    let mut combined: Vec<SlowResult> = Vec::new();
    for result in results {
        let Some(so_far) = combined.iter_mut().find(|so_far| so_far.solution == result.solution) else {
            combined.push(result);
            continue;
        };
        so_far.cells = so_far.cells.max(result.cells);
        for (is_caught, is_caught_here) in so_far.catches.iter_mut().zip(result.catches) {
            *is_caught |= is_caught_here;
        }
    }
    combined
}

#[cfg(test)]
mod tests;
