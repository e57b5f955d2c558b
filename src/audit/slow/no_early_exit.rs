//! The textbook search without its stop at the first path.

use super::{Search, SlowSolution, TEXTBOOK, Trap};

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "no-early-exit",
    summary: "Goes on searching after it has found a path.",
    diagnosis: "It behaves like a search that keeps going after it has found a path. Return from every level of the \
        recursion as soon as you have one.",
    guess: None,
    traps: &[Trap::ManyPaths],
    search: Search { exits_early: false, ..TEXTBOOK },
    should_be_rejected: |_| true,
};
