//! Mazes with their answers.

use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::{Maze, SolvedCase};
use crate::solve::solve;

/// The work within which a case counts as easy: a few milliseconds, and a hundred passes over a large grid.
const EASY_WORK: u64 = 1_000_000;
const EASY_WORK_PER_CELL: u64 = 100;

/// A case of somebody's file, whose answer the solver may not have found.
#[derive(Clone, Debug)]
pub struct FileCase {
    pub maze: Maze,
    pub yes: Option<bool>,
}

impl From<&SolvedCase> for FileCase {
    fn from(case: &SolvedCase) -> Self {
        Self { maze: case.maze.clone(), yes: Some(case.yes) }
    }
}

#[cfg(test)]
impl SolvedCase {
    pub fn sketch(rows: &str, steps: u32) -> Self {
        easy_case(Maze::sketch(rows, steps), &Budget::new(std::time::Duration::MAX)).unwrap()
    }
}

pub fn file_cases(cases: &[SolvedCase]) -> Vec<FileCase> {
    cases.iter().map(FileCase::from).collect()
}

/// The maze with its answer, if the solver finds that easily: any case we offer must get a verdict at once.
pub fn easy_case(maze: Maze, budget: &Budget) -> Option<SolvedCase> {
    let work = EASY_WORK + EASY_WORK_PER_CELL * maze.grid.tiles().len() as u64;
    let yes = right_answer(&maze, &mut WorkMeter::with_allowance(budget, work)).ok()?;
    Some(SolvedCase { maze, yes })
}

/// The solver may use all the work that is left, but the meter is charged only for reading the grid.
pub(super) fn right_answer(maze: &Maze, meter: &mut WorkMeter) -> Result<bool, Stopped> {
    meter.spend(maze.grid.tiles().len())?;
    solve(maze, &meter.remaining_budget()).answer().ok_or(Stopped)
}
