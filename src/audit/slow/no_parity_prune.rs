//! The textbook search without its parity test.

use super::{Search, SlowSolution, TEXTBOOK, Trap};

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "no-parity-prune",
    summary: "Searches even when T has the wrong parity (even or odd).",
    diagnosis: "This behaves like a search that lacks the parity prune. \
        Say NO at once if T and the Manhattan distance from S to D are not both even or both odd.",
    guess: None,
    traps: &[Trap::WrongParity],
    search: Search { tests_parity: false, ..TEXTBOOK },
    is_unwanted: |_| true,
};
