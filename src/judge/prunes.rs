//! Finds the prunes that a slow search lacks, by running it on cases that are costly only without them.

use std::time::Duration;

use super::JudgeError;
use super::examine::Examiner;
use super::runner::Runner;
use crate::audit::easy_case;
use crate::audit::slow::SlowSolution;
use crate::budget::Budget;
use crate::generate::slow_files;
use crate::maze::{Maze, SolvedCase};

/// Each file takes a compiled search seconds without its prune, and an interpreted one far less than this with it.
const TELLING_TIME: Duration = Duration::from_millis(500);
/// Each further prune costs a wait, and a report names no more causes than this.
const MOST_PRUNES: usize = 2;

pub struct MissingPrune {
    pub solution: &'static SlowSolution,
    /// A file that is costly for want of it.
    pub cases: Vec<SolvedCase>,
}

/// A prune counts as missing only if its file takes at least `least_time`.
pub fn missing(examiner: &Examiner, least_time: Duration, budget: &Budget) -> Result<Vec<MissingPrune>, JudgeError> {
    let time = least_time.max(TELLING_TIME) + examiner.start_up.unwrap_or_default();
    let runner = examiner.runner.hurried(time);
    let mut missing = Vec::new();
    for (solution, cases) in slow_files(runner.limits, budget) {
        // A search that lacks a simple prune is late on the textbook search's file too, and is not that search.
        let is_explained = solution == SlowSolution::textbook() && !missing.is_empty();
        if is_explained || missing.len() == MOST_PRUNES {
            break;
        }
        if is_late(runner, &cases)? && !is_late(runner, &with_shortest_time(&cases, runner, budget))? {
            missing.push(MissingPrune { solution, cases });
        }
    }
    Ok(missing)
}

fn is_late(runner: Runner, cases: &[SolvedCase]) -> Result<bool, JudgeError> {
    Ok(runner.try_cases(cases)?.is_time_out())
}

/// The same grids, with little to search. A program that is late on these too has some other fault.
fn with_shortest_time(cases: &[SolvedCase], runner: Runner, budget: &Budget) -> Vec<SolvedCase> {
    let steps = *runner.limits.steps.start().max(&1);
    let shortened = cases.iter().map(|case| Maze { grid: case.maze.grid.clone(), steps });
    shortened.filter_map(|maze| easy_case(maze, budget)).collect()
}
