//! Solutions that are right but too slow. They are judged by the cells that their search enters, not by the clock.

use std::cell::LazyCell;

use super::marked_grid::{DirectionOrder, MarkedGrid, ORDERS};
use super::prunes::free_cells;
use crate::audit::FileCase;
use crate::maze::Maze;

/// A search that enters more cells than this in one file stands for one that breaks the judge's time limit.
pub const CELLS_PER_FILE: u64 = 30_000_000;

#[derive(Debug)]
pub struct SlowSolution {
    pub name: &'static str,
    /// One plain sentence on what the solution does.
    pub summary: &'static str,
    search: Search,
}

/// Depth-first search with the distance prune. A variant with fewer prunes enters every cell that this one does.
#[derive(Clone, Copy, Debug)]
struct Search {
    tests_parity: bool,
    counts_cells: bool,
    exits_early: bool,
}

const TEXTBOOK: Search = Search { tests_parity: true, counts_cells: true, exits_early: true };

static SLOW_SOLUTIONS: &[SlowSolution] = &[
    SlowSolution {
        name: "no-parity-prune",
        summary: "Searches even when the parity of T rules out every path.",
        search: Search { tests_parity: false, ..TEXTBOOK },
    },
    SlowSolution {
        name: "no-count-prune",
        summary: "Searches even when T needs more cells than are free.",
        search: Search { counts_cells: false, ..TEXTBOOK },
    },
    SlowSolution {
        name: "no-early-exit",
        summary: "Goes on searching after it has found a path.",
        search: Search { exits_early: false, ..TEXTBOOK },
    },
];

/// The cells that each slow solution enters on the whole file, in its luckiest order of directions. Counting stops
/// just above [`CELLS_PER_FILE`].
pub fn cells_entered(file: &[FileCase]) -> impl Iterator<Item = (&'static SlowSolution, u64)> {
    const CAP: u64 = CELLS_PER_FILE + 1;
    // No prune applies to a YES, so every solution that exits early spends the same on those.
    let may_be_yes = |entry: &FileCase| entry.yes != Some(false);
    let on_yes = LazyCell::new(move || {
        ORDERS.iter().fold(CAP, |least, &order| TEXTBOOK.total(file.iter().filter(|e| may_be_yes(e)), order, least))
    });
    SLOW_SOLUTIONS.iter().map(move |slow| {
        // A search that runs to its end costs the same in every order.
        let exhausted = file.iter().filter(|entry| !slow.search.exits_early || !may_be_yes(entry));
        let fixed = slow.search.total(exhausted, ORDERS[0], CAP);
        (slow, if slow.search.exits_early && fixed < CAP { CAP.min(fixed + *on_yes) } else { fixed })
    })
}

/// Whether a search with only the distance prune enters fewer than `cap` cells, in every order.
pub fn is_cheap(maze: &Maze, yes: bool, cap: u64) -> bool {
    costs(maze, yes, cap).all(|cells| cells < cap)
}

/// Whether it enters at least `floor` cells, in every order.
pub fn is_expensive(maze: &Maze, yes: bool, floor: u64) -> bool {
    costs(maze, yes, floor).all(|cells| cells == floor)
}

fn costs(maze: &Maze, yes: bool, cap: u64) -> impl Iterator<Item = u64> {
    let orders = if yes { &ORDERS[..] } else { &ORDERS[..1] };
    let mut grid = MarkedGrid::new(maze);
    orders.iter().map(move |&order| TEXTBOOK.cells_entered(grid.reset(), order, cap))
}

impl Search {
    /// At most `cap`.
    fn total<'a>(self, file_cases: impl Iterator<Item = &'a FileCase>, order: DirectionOrder, cap: u64) -> u64 {
        file_cases.filter(|entry| self.starts(&entry.maze)).fold(0, |sum, entry| match cap - sum {
            0 => sum,
            rest => sum + self.cells_entered(&mut MarkedGrid::new(&entry.maze), order, rest),
        })
    }

    fn starts(self, maze: &Maze) -> bool {
        (maze.parity_ok() || !self.tests_parity) && (maze.steps < free_cells(maze) || !self.counts_cells)
    }

    /// At most `cap`. A cell counts as entered even if the search turns back from it at once.
    fn cells_entered(self, grid: &mut MarkedGrid, order: DirectionOrder, cap: u64) -> u64 {
        let mut entered = 1;
        if grid.manhattan_to_door(grid.start) > grid.maze.steps {
            return entered;
        }
        // The path so far, and how many directions have been tried from each of its cells.
        let mut path: Vec<(usize, usize)> = Vec::new();
        let (mut cell, mut tried, mut left) = (grid.start, 0, grid.maze.steps);
        let offsets = order.map(|way| grid.neighbours(cell)[way].wrapping_sub(cell));
        grid.mark(cell);
        while entered < cap {
            let Some(offset) = offsets.get(tried) else {
                let Some(previous) = path.pop() else { break };
                grid.unmark();
                ((cell, tried), left) = (previous, left + 1);
                continue;
            };
            tried += 1;
            let next = cell.wrapping_add(*offset);
            if !grid.is_open(next) {
                continue;
            }
            entered += 1;
            if next != grid.door && grid.manhattan_to_door(next) < left {
                grid.mark(next);
                path.push((cell, tried));
                (cell, tried, left) = (next, 0, left - 1);
            } else if next == grid.door && left == 1 && self.exits_early {
                break;
            }
        }
        entered
    }
}
