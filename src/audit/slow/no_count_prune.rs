//! The textbook search without its count of the free cells.

use super::{Search, SlowSolution, TEXTBOOK, Trap};

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "no-count-prune",
    summary: "Searches even when T needs more cells than are free.",
    diagnosis: "It behaves like a search that does not count the free cells first. If fewer than T + 1 cells are not \
        walls (including S and D), say NO without searching.",
    guess: None,
    traps: &[Trap::TooFewCells],
    search: Search { counts_cells: false, ..TEXTBOOK },
    should_be_rejected: |_| true,
};
