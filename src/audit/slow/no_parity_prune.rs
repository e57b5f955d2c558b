//! The textbook search without its parity test.

use super::{Search, SlowSolution, TEXTBOOK, Trap};

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "no-parity-prune",
    summary: "Searches even when T has the wrong parity (even or odd).",
    diagnosis: "It behaves like a search that does not check whether T is even or odd. Count the fewest steps from S \
        to D as if there were no walls. If that number and T are not both even or both odd, say NO without searching.",
    guess: None,
    traps: &[Trap::WrongParity],
    search: Search { tests_parity: false, ..TEXTBOOK },
    should_be_rejected: |_| true,
};
