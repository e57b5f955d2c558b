//! The textbook search without its count of the free cells.

use super::{Search, SlowSolution, TEXTBOOK, Trap};

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "no-count-prune",
    summary: "Searches even when T needs more cells than are free.",
    diagnosis: "This behaves like a search that lacks the free-cell prune. \
        Say NO at once if fewer than T + 1 cells are free, S and D included.",
    guess: None,
    traps: &[Trap::TooFewCells],
    search: Search { counts_cells: false, ..TEXTBOOK },
    is_unwanted: |_| true,
};
