//! What a grid's feasible lengths say about one T.

use super::feasible::FeasibleLengths;
use super::verdict::{Reason, Verdict};
use crate::maze::Maze;

/// Whether the feasible lengths could say more.
pub fn is_vague(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unknown | Verdict::No(Reason::NoPath | Reason::AboveBound { .. }))
}

/// A verdict that says more than a vague one, if the feasible lengths give one.
pub fn refine_reason(verdict: &Verdict, maze: &Maze, feasible: &FeasibleLengths) -> Option<Verdict> {
    if is_vague(verdict) { feasible.verdict(maze) } else { None }
}

/// The closest T on each side that is known to give YES.
pub fn nearest_yes(maze: &Maze, feasible: &FeasibleLengths) -> [Option<u32>; 2] {
    let below = feasible.lengths().take_while(|&steps| steps < maze.steps).last();
    let above = feasible.lengths().find(|&steps| steps > maze.steps);
    [below, above]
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

/// The closest other T that is known to give NO although it passes every plain proof, so that only a search refutes it.
pub fn nearest_hard_no(maze: &Maze, feasible: &FeasibleLengths) -> Option<u32> {
    let refuted = feasible.refuted_by_search();
    refuted.iter().filter(|&steps| steps != maze.steps).min_by_key(|steps| steps.abs_diff(maze.steps))
}
