//! What pruning saves on one case: the cells that a depth-first search enters without the textbook's prunes, and with.

use super::marked_grid::MarkedGrid;
use super::prunes::{free_cells, passes_prunes};
use crate::maze::Maze;
use crate::render::SearchCosts;

/// An open grid of 8 by 8. With more free cells, both searches nearly always run into the cap.
const MAX_FREE_CELLS: u32 = 64;
/// About what a plain search enters at most on the judge's 6 by 6 cells, and a few tenths of a second to count.
const MOST_COUNTED: u64 = 30_000_000;

/// `None` for a case that is too large. Each count stops just above [`MOST_COUNTED`].
pub fn search_costs(maze: &Maze) -> Option<SearchCosts> {
    search_costs_up_to(maze, MOST_COUNTED)
}

/// Both searches try up, down, left and right in that order, and stop at the first escape.
pub fn search_costs_up_to(maze: &Maze, cap: u64) -> Option<SearchCosts> {
    if free_cells(maze) > MAX_FREE_CELLS {
        return None;
    }
    let cells_entered = |prunes_by_distance: bool| {
        let mut search = CountingSearch { grid: MarkedGrid::new(maze), prunes_by_distance, entered: 0, cap };
        search.enter(search.grid.start, maze.steps);
        search.entered
    };
    let pruned = if passes_prunes(maze) { cells_entered(true) } else { 0 };
    Some(SearchCosts { plain: cells_entered(false), pruned, cap })
}

struct CountingSearch<'a> {
    grid: MarkedGrid<'a>,
    prunes_by_distance: bool,
    /// A cell counts even if the search turns back from it at once.
    entered: u64,
    cap: u64,
}

impl CountingSearch<'_> {
    /// Whether the search is over, because it has escaped or has passed the cap.
    fn enter(&mut self, cell: usize, steps_left: u32) -> bool {
        self.entered += 1;
        if self.entered > self.cap {
            return true;
        }
        if cell == self.grid.door {
            return steps_left == 0;
        }
        if steps_left == 0 || (self.prunes_by_distance && self.grid.manhattan_to_door(cell) > steps_left) {
            return false;
        }
        self.grid.mark(cell);
        for next in self.grid.neighbours(cell) {
            if self.grid.is_open(next) && self.enter(next, steps_left - 1) {
                return true;
            }
        }
        self.grid.unmark();
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counts(rows: &str, steps: u32, cap: u64) -> Option<[u64; 2]> {
        search_costs_up_to(&Maze::sketch(rows, steps), cap).map(|costs| [costs.plain, costs.pruned])
    }

    #[test]
    fn the_counts_are_those_of_a_search_followed_by_hand() {
        // S, then each way round to D.
        assert_eq!(counts("S./.D", 3, 100), Some([5, 0]), "parity");
        assert_eq!(counts("S./.D", 4, 100), Some([5, 0]), "count");
        assert_eq!(counts("S./.D", 2, 100), Some([3, 3]), "both stop at the first escape");
        // The plain search goes two cells to the left, and the pruned one turns back at the first.
        assert_eq!(counts("..S.D", 2, 100), Some([5, 4]), "distance");
    }

    #[test]
    fn counting_stops_above_the_cap_and_skips_a_large_case() {
        assert_eq!(counts("S.../..../..../...D", 13, 50), Some([51, 0]));
        assert_eq!(counts(&format!("SD{}", ".".repeat(63)), 1, 50), None);
    }
}
