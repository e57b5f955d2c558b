//! Solutions whose search is too slow: some time out, and some give up and guess. They are judged by the cells that
//! their search enters, not by the clock.

mod cost;
mod count;
pub mod guessing;
mod memo;
mod no_count_prune;
mod no_early_exit;
mod no_parity_prune;
mod room;
mod textbook_search;

use std::time::Duration;

pub use cost::Cost;
pub use count::{is_cheap, is_expensive};
pub use memo::SpeedMemo;
pub use room::Room;

use super::case::FileCase;
use crate::budget::Budget;
use crate::maze::{Limits, Maze};
use crate::search::prunes::passes_count;
use guessing::Guesser;
use memo::CaseCosts;

/// What a plain search in optimised C++ enters. Such programs differ by a factor of two, and so do machines.
const CELLS_PER_MILLISECOND: u64 = 90_000;
/// A solution is caught only at this many times the limit, so that a quick program on a quick machine times out too.
pub const MARGIN: u64 = 3;

static SLOW_SOLUTIONS: &[SlowSolution] = &[
    no_parity_prune::SOLUTION,
    no_count_prune::SOLUTION,
    no_early_exit::SOLUTION,
    textbook_search::SOLUTION,
    guessing::SAYS_YES,
    guessing::SAYS_NO,
];

#[derive(Debug)]
pub struct SlowSolution {
    pub name: &'static str,
    /// One plain sentence on what the solution does.
    pub summary: &'static str,
    /// What to tell the author of a program that is slow like this: the cause, and then the fix.
    pub diagnosis: &'static str,
    /// What it says when it gives up. `None` if it never does.
    pub guess: Option<bool>,
    /// The kinds of case that make it slow. A strong file has enough of each.
    pub traps: &'static [Trap],
    search: Search,
    /// False if it is an intended solution for these limits.
    should_be_rejected: fn(&Limits) -> bool,
}

/// A kind of case that is slow for some search.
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

    fn cost(self, case: &FileCase, costs: &mut CaseCosts) -> Cost {
        if !self.starts_on(&case.maze) {
            Cost::ZERO
        } else if self.exits_early && case.yes != Some(false) {
            costs.until_first_path(&case.maze)
        } else {
            Cost::in_every_order(costs.until_the_end(&case.maze))
        }
    }
}

impl SlowSolution {
    /// The search with every prune, which is the intended solution of HDU 1010.
    pub fn textbook() -> &'static Self {
        &textbook_search::SOLUTION
    }

    /// The search that gives up and says this.
    pub fn guessing(yes: bool) -> &'static Self {
        if yes { &guessing::SAYS_YES } else { &guessing::SAYS_NO }
    }

    /// Those that a file within these limits should reject.
    pub fn unwanted(limits: &Limits) -> Vec<&'static Self> {
        SLOW_SOLUTIONS.iter().filter(|solution| solution.should_be_rejected(limits)).collect()
    }

    pub fn should_be_rejected(&self, limits: &Limits) -> bool {
        (self.should_be_rejected)(limits)
    }

    /// The cells that it enters on one case. Counting stops at `cap`.
    pub fn cost(&self, case: &FileCase, cap: u64) -> Cost {
        self.search.cost(case, &mut CaseCosts::new(cap))
    }

    /// A quicker [`Self::cost`], which is good enough to rank cases by.
    pub fn rough_cost(&self, case: &FileCase, cap: u64) -> Cost {
        self.search.cost(case, &mut CaseCosts::rough(cap))
    }
}

impl PartialEq for SlowSolution {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

/// The cells that a compiled search enters within the time limit.
pub fn visits_in_time_limit(limits: &Limits) -> u64 {
    let milliseconds = u32::try_from(limits.time_limit().as_millis()).unwrap_or(u32::MAX);
    u64::from(milliseconds.max(1)) * CELLS_PER_MILLISECOND
}

/// A file catches a solution that enters this many cells on it.
pub fn visits_to_time_out(limits: &Limits) -> u64 {
    MARGIN * visits_in_time_limit(limits)
}

/// What a file, or a set of files, does to one slow solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SlowResult {
    pub solution: &'static SlowSolution,
    /// In the luckiest order of directions. Counting stops once the solution is caught. It is 0 for one that guesses.
    pub cells: u64,
    /// One bit for each of its variants that passes every file.
    survivors: u128,
}

impl SlowResult {
    pub fn is_caught(&self) -> bool {
        self.survivors == 0
    }

    /// About what a compiled search takes on the file that costs it most.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.cells / CELLS_PER_MILLISECOND)
    }
}

/// What one file does to each of these solutions.
pub fn audit_speed(file: &[FileCase], solutions: &[&'static SlowSolution], limits: &Limits) -> Vec<SlowResult> {
    let no_deadline = Budget::new(Duration::MAX);
    audit_speed_within(file, solutions, limits, &mut SpeedMemo::default(), &no_deadline).unwrap_or_default()
}

/// Like [`audit_speed`], but `None` if the budget runs out. Another call with the same memo always gets further.
pub fn audit_speed_within(
    file: &[FileCase],
    solutions: &[&'static SlowSolution],
    limits: &Limits,
    memo: &mut SpeedMemo,
    budget: &Budget,
) -> Option<Vec<SlowResult>> {
    let enough = visits_to_time_out(limits);
    let guesser = Guesser::within(limits);
    memo.trim_to(file, enough);
    // Small grids are the quickest to examine, and may make the others needless.
    let mut cases: Vec<&FileCase> = file.iter().collect();
    cases.sort_by_key(|case| case.maze.grid.tiles().len());

    let untested = |&solution: &&'static SlowSolution| {
        let survivors = if solution.guess.is_some() { guesser.variants() } else { Cost::ALL_ORDERS };
        (SlowResult { solution, cells: 0, survivors }, Cost::ZERO)
    };
    let mut results: Vec<(SlowResult, Cost)> = solutions.iter().map(untested).collect();
    for case in cases {
        // The solutions share the counts, because on most cases they do the same.
        let costs = memo.costs(case, enough);
        let counts_before = costs.counts_made;
        for (result, total) in results.iter_mut().filter(|(result, _)| !result.is_caught()) {
            match result.solution.guess {
                None => {
                    *total = total.plus(&result.solution.search.cost(case, costs), enough);
                    result.cells = total.least();
                    result.survivors &= !total.orders_that_reach(enough);
                }
                Some(guess) if case.yes == Some(!guess) => {
                    result.survivors &= !guesser.gives_up(case, result.survivors, costs);
                }
                Some(_) => {}
            }
        }
        if costs.counts_made > counts_before && budget.is_spent() {
            return None;
        }
    }
    Some(results.into_iter().map(|(result, _)| result).collect())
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
        so_far.survivors &= result.survivors;
    }
    combined
}

#[cfg(test)]
mod tests;
