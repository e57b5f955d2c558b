//! What a grid's feasible lengths say about one T.

use crate::maze::Maze;
use crate::solve::{Reason, Survey, Verdict};

/// Whether a survey could say more.
pub fn is_vague(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Unknown | Verdict::No(Reason::NoPath | Reason::AboveBound { .. }))
}

/// A verdict that says more than a vague one, if the survey has it.
pub fn sharpen(verdict: &Verdict, maze: &Maze, survey: &Survey) -> Option<Verdict> {
    is_vague(verdict).then(|| survey.verdict(maze))?
}

/// The closest T on each side that is known to give YES.
pub fn nearest_yes(maze: &Maze, survey: &Survey) -> [Option<u32>; 2] {
    [
        survey.lengths().take_while(|&steps| steps < maze.steps).last(),
        survey.lengths().find(|&steps| steps > maze.steps),
    ]
}

/// The closest T of the same parity on each side that is known to give NO.
pub fn nearest_no(maze: &Maze, survey: &Survey) -> [Option<u32>; 2] {
    let feasible: Vec<u32> = survey.lengths().collect();
    let is_unlisted = |steps: &u32| feasible.binary_search(steps).is_err();
    let is_no = |&steps: &u32| matches!(survey.verdict(&Maze { grid: maze.grid.clone(), steps }), Some(Verdict::No(_)));
    let below = (1..maze.steps.saturating_sub(1)).rev().step_by(2).find(is_unlisted);
    let above = (maze.steps + 2..).step_by(2).find(is_unlisted);
    [below.filter(is_no), above.filter(is_no)]
}
