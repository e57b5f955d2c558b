//! The free-cell prune, off by one.

use super::{Mistake, Model};
use crate::search::prunes::free_cells;

pub const MISTAKE: Mistake = Mistake {
    name: "count-too-tight",
    summary: "Counts one free cell too few, so it misses a path that uses them all.",
    diagnosis: "It behaves like a search that counts one free cell too few. A path of T steps needs T + 1 cells that \
        are not walls, including S and D. Say NO early only if there are fewer.",
    is_stale: false,
    fewest_steps: 1,
    needs: |_| true,
    model: Model::WrongNo {
        variants: 1,
        says_yes: |grid, _, _| Ok(grid.maze.steps + 1 < free_cells(grid.maze)),
        is_predictable: |_| true,
    },
};
