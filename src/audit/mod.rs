//! The known mistakes, and which of them a set of cases catches. Knows no text layout, no terminal and no async.

pub mod limits;
mod memo;
pub mod meter;
pub mod mistakes;
mod review;

pub use memo::Memo;
pub use mistakes::{CELLS_PER_FILE, Mistake, cells_entered};
pub use review::{Audit, Coverage, audit};

use crate::maze::Maze;

/// A maze with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvedCase {
    pub maze: Maze,
    pub yes: bool,
}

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

pub fn entries(cases: &[SolvedCase]) -> Vec<FileCase> {
    cases.iter().map(FileCase::from).collect()
}

pub fn cells(cases: &[SolvedCase]) -> u64 {
    cases.iter().map(|case| case.maze.grid.tiles().len() as u64).sum()
}

/// A whole input in the judge's exact form, with its terminator.
pub fn judge_input<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> String {
    mazes.into_iter().map(Maze::to_string).chain(["0 0 0\n".to_owned()]).collect()
}

#[cfg(test)]
impl SolvedCase {
    pub fn sketch(rows: &str, steps: u32) -> Self {
        meter::easy_case(Maze::sketch(rows, steps), &unlimited()).unwrap()
    }
}

#[cfg(test)]
pub fn unlimited() -> crate::solve::Budget {
    crate::solve::Budget::new(std::time::Duration::MAX)
}

#[cfg(test)]
pub fn audit_afresh(cases: &[SolvedCase], limits: &crate::maze::Limits) -> Audit {
    audit(&entries(cases), limits, &mut Memo::default(), &unlimited())
}
