//! The puzzle's values. Each is valid by construction.

mod cell;
mod grid;
mod path;
mod solved_case;

use std::fmt;
use std::time::Duration;

pub use cell::{Cell, Direction};
pub use grid::{Grid, MAX_CELLS, Tile};
pub use path::Path;
pub use solved_case::{SolvedCase, input_within, judge_input, total_cells};

/// One test case: can the dog cross `grid` in exactly `steps` seconds?
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Maze {
    pub grid: Grid,
    pub steps: u32,
}

impl Maze {
    /// Every step changes the checkerboard colour, so without this no path has the right length.
    pub fn parity_ok(&self) -> bool {
        self.grid.manhattan() % 2 == self.steps % 2
    }

    /// A maze from the short form that tests use: `Maze::sketch("SD./X..", 3)`.
    #[cfg(test)]
    pub fn sketch(rows: &str, steps: u32) -> Self {
        let grid = Grid::sketch(rows).expect("the sketch is a valid grid");
        Self { grid, steps }
    }
}

/// The judge's exact form, with a newline after the last row.
impl fmt::Display for Maze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { grid, steps } = self;
        write!(f, "{} {} {steps}\n{grid}", grid.rows(), grid.columns())
    }
}

/// What a judge allows: the ranges of N, M and T, the form of a file, and what a solution may use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    pub rows: std::ops::RangeInclusive<u32>,
    pub columns: std::ops::RangeInclusive<u32>,
    pub steps: std::ops::RangeInclusive<u32>,
    /// Each file holds one case and no `0 0 0`.
    pub one_case: bool,
    /// The CPU time for one file, if the user has set it.
    pub time: Option<Duration>,
    /// The memory of one run, if the user has set it.
    pub memory_mib: Option<u32>,
}

impl Limits {
    pub const HDU_TIME: Duration = Duration::from_secs(1);

    /// The CPU time that a judge allows for one file.
    pub fn time_limit(&self) -> Duration {
        self.time.unwrap_or(Self::HDU_TIME)
    }

    pub fn admit(&self, maze: &Maze) -> bool {
        self.rows.contains(&maze.grid.rows())
            && self.columns.contains(&maze.grid.columns())
            && self.steps.contains(&maze.steps)
    }
}

/// Those of HDU 1010.
impl Default for Limits {
    fn default() -> Self {
        Self { rows: 2..=6, columns: 2..=6, steps: 1..=49, one_case: false, time: None, memory_mib: None }
    }
}
