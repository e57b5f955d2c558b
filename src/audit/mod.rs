//! How good a test file is, and how to make it better. Knows no text layout, no terminal and no async.
//!
//! - `known` models the wrong solutions, and `review` asks which of them a file catches.
//! - `repair` finds the smallest cases that catch the rest, and `generate` writes whole files.
//! - `solution` runs a real program, and shrinks what it fails.

mod catalogue;
mod generate;
mod known;
mod limits;
mod memo;
mod meter;
mod repair;
mod review;
mod shrink;
mod solution;

pub use generate::{GenerateError, generate, random_yes, tricky_no};
pub use known::{CELLS_PER_FILE, Mistake, cells_entered};
pub use memo::Memo;
pub use repair::{Repair, repair};
pub use review::{Audit, Status, audit};
pub use solution::{Failure, Fault, Outcome, Progress, Solution, Wrong};

use crate::maze::Maze;

/// A maze with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub maze: Maze,
    pub yes: bool,
}

/// A case of somebody's file, whose answer the solver may not have found.
#[derive(Clone, Debug)]
pub struct Entry {
    pub maze: Maze,
    pub yes: Option<bool>,
}

impl From<&Case> for Entry {
    fn from(case: &Case) -> Self {
        Self { maze: case.maze.clone(), yes: Some(case.yes) }
    }
}

fn entries(cases: &[Case]) -> Vec<Entry> {
    cases.iter().map(Entry::from).collect()
}

fn cells(cases: &[Case]) -> u64 {
    cases.iter().map(|case| case.maze.grid.tiles().len() as u64).sum()
}

/// A whole input in the judge's exact form, with its terminator.
pub fn judge_input<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> String {
    mazes.into_iter().map(Maze::to_string).chain(["0 0 0\n".to_owned()]).collect()
}

#[cfg(test)]
impl Case {
    fn sketch(rows: &str, steps: u32) -> Self {
        meter::easy_case(Maze::sketch(rows, steps), &unlimited()).unwrap()
    }
}

#[cfg(test)]
fn unlimited() -> crate::solve::Budget {
    crate::solve::Budget::new(std::time::Duration::MAX)
}

#[cfg(test)]
fn audit_afresh(cases: &[Case], limits: &crate::maze::Limits) -> Audit {
    audit(&entries(cases), limits, &mut Memo::default(), &unlimited())
}
