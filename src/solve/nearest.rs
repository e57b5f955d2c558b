//! What a grid's feasible lengths say about one T.

use super::{FeasibleLengths, Reason, Verdict};
use crate::maze::Maze;

/// Whether a survey could say more.
pub fn is_vague(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unknown | Verdict::No(Reason::NoPath | Reason::AboveBound { .. }))
}

/// A verdict that says more than a vague one, if the survey has it.
pub fn refine_reason(verdict: &Verdict, maze: &Maze, feasible: &FeasibleLengths) -> Option<Verdict> {
    is_vague(verdict).then(|| feasible.verdict(maze))?
}

/// The closest T on each side that is known to give YES.
pub fn nearest_yes(maze: &Maze, feasible: &FeasibleLengths) -> [Option<u32>; 2] {
    [
        feasible.lengths().take_while(|&steps| steps < maze.steps).last(),
        feasible.lengths().find(|&steps| steps > maze.steps),
    ]
}

/// The closest T of the same parity on each side that is known to give NO.
pub fn nearest_no(maze: &Maze, feasible: &FeasibleLengths) -> [Option<u32>; 2] {
    let lengths: Vec<u32> = feasible.lengths().collect();
    let is_unlisted = |steps: &u32| lengths.binary_search(steps).is_err();
    let is_no =
        |&steps: &u32| matches!(feasible.verdict(&Maze { grid: maze.grid.clone(), steps }), Some(Verdict::No(_)));
    let below = (1..maze.steps.saturating_sub(1)).rev().step_by(2).find(is_unlisted);
    let above = (maze.steps + 2..).step_by(2).find(is_unlisted);
    [below.filter(is_no), above.filter(is_no)]
}
