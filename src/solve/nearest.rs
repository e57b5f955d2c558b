//! What a grid's feasible lengths say about one T.

use std::ops::RangeInclusive;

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

/// The closest of the ascending `lengths` on each side of `steps`.
pub fn nearest_yes(steps: u32, lengths: impl Iterator<Item = u32>) -> [Option<u32>; 2] {
    let mut lengths = lengths.peekable();
    let below = std::iter::from_fn(|| lengths.next_if(|&length| length < steps)).last();
    [below, lengths.find(|&length| length > steps)]
}

/// The closest `allowed` T on each side that is known to give NO although its parity is right.
pub fn nearest_no(maze: &Maze, feasible: &FeasibleLengths, allowed: &RangeInclusive<u32>) -> [Option<u32>; 2] {
    let lengths: Vec<u32> = feasible.lengths().collect();
    let parity = maze.grid.manhattan() % 2;
    let is_candidate =
        |steps: &u32| *steps != maze.steps && steps % 2 == parity && lengths.binary_search(steps).is_err();
    let is_no =
        |&steps: &u32| matches!(feasible.verdict(&Maze { grid: maze.grid.clone(), steps }), Some(Verdict::No(_)));
    let below = (*allowed.start()..=maze.steps.min(*allowed.end())).rev().find(is_candidate);
    let above = (maze.steps.max(*allowed.start())..=*allowed.end()).find(is_candidate);
    [below.filter(is_no), above.filter(is_no)]
}

/// The closest other `allowed` T that is known to give NO, and that only a search can show to be NO.
pub fn nearest_hard_no(maze: &Maze, feasible: &FeasibleLengths, allowed: &RangeInclusive<u32>) -> Option<u32> {
    let refuted = feasible.refuted_by_search();
    let candidates = refuted.iter().filter(|steps| *steps != maze.steps && allowed.contains(steps));
    candidates.min_by_key(|steps| steps.abs_diff(maze.steps))
}
