//! Solutions that are right but too slow. They are judged by the cells that their search enters, not by the clock.

use super::board::{Board, ORDERS, Order};
use super::free_cells;
use crate::audit::Entry;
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

pub static SLOW_SOLUTIONS: &[SlowSolution] = &[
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

impl SlowSolution {
    /// The cells entered on the whole file in the luckiest order. Counting stops just above [`CELLS_PER_FILE`].
    pub fn cells_entered(&self, file: &[Entry]) -> u64 {
        let searched = file.iter().filter(|entry| self.search.starts(&entry.maze));
        // A search that runs to its end costs the same in every order.
        let (exhausted, cut_short): (Vec<&Entry>, Vec<&Entry>) =
            searched.partition(|entry| entry.yes == Some(false) || !self.search.exits_early);
        let total = |entries: &[&Entry], order: Order, cap: u64| {
            entries.iter().fold(0, |sum, entry| match cap - sum {
                0 => sum,
                rest => sum + self.search.cells_entered(&mut Board::new(&entry.maze), order, rest),
            })
        };
        let fixed = total(&exhausted, ORDERS[0], CELLS_PER_FILE + 1);
        fixed + ORDERS.iter().fold(CELLS_PER_FILE + 1 - fixed, |least, &order| total(&cut_short, order, least))
    }
}

/// Whether a search with only the distance prune enters fewer than `cap` cells, in every order.
pub fn is_cheap(maze: &Maze, yes: bool, cap: u64) -> bool {
    let orders = if yes { &ORDERS[..] } else { &ORDERS[..1] };
    let mut board = Board::new(maze);
    orders.iter().all(|&order| TEXTBOOK.cells_entered(board.reset(), order, cap) < cap)
}

impl Search {
    fn starts(self, maze: &Maze) -> bool {
        (maze.parity_ok() || !self.tests_parity) && (maze.steps < free_cells(maze) || !self.counts_cells)
    }

    /// At most `cap`. A cell counts as entered even if the search turns back from it at once.
    fn cells_entered(self, board: &mut Board, order: Order, cap: u64) -> u64 {
        // Cells to enter with the steps left on getting there, or `None` to back out of one.
        let mut pending: Vec<Option<(usize, u32)>> = vec![Some((board.start, board.maze.steps))];
        let mut entered = 0;
        while let Some(next) = pending.pop().filter(|_| entered < cap) {
            let Some((cell, left)) = next else {
                board.unmark();
                continue;
            };
            entered += 1;
            if cell == board.door {
                if left == 0 && self.exits_early {
                    break;
                }
            } else if board.manhattan_to_door(cell) <= left {
                board.mark(cell);
                pending.push(None);
                let exits = board.neighbours(cell);
                for &way in order.iter().rev() {
                    if board.is_open(exits[way]) {
                        pending.push(Some((exits[way], left - 1)));
                    }
                }
            }
        }
        entered
    }
}
