//! Mazes with their answers, and the input that a judge makes of them.

use super::{Limits, Maze};

/// A maze with its right answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvedCase {
    pub maze: Maze,
    pub yes: bool,
}

pub fn total_cells(cases: &[SolvedCase]) -> u64 {
    cases.iter().map(|case| case.maze.grid.tiles().len() as u64).sum()
}

/// A whole input in the judge's exact form, with its terminator.
pub fn judge_input<'a>(mazes: impl IntoIterator<Item = &'a Maze>) -> String {
    mazes.into_iter().map(Maze::to_string).chain(["0 0 0\n".to_owned()]).collect()
}

/// The same, but without the terminator where the limits ask for one case a file.
pub fn input_within(cases: &[SolvedCase], limits: &Limits) -> String {
    let mazes = cases.iter().map(|case| &case.maze);
    if limits.one_case { mazes.map(Maze::to_string).collect() } else { judge_input(mazes) }
}
