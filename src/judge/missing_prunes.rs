//! Finds the prunes that a slow search lacks, by running it on cases that are costly only without them.

use std::time::Duration;

use super::JudgeError;
use super::examine::Examiner;
use super::runner::Runner;
use crate::audit::easy_case;
use crate::audit::slow::SlowSolution;
use crate::budget::Budget;
use crate::generate::slow_files;
use crate::maze::{Grid, Maze, SolvedCase, Tile};
use crate::search::prunes::passes_prunes;

/// Without the prune, even a compiled search needs seconds for each file. With it, even Python needs far less than
/// this.
const MISSING_PRUNE_TIMEOUT: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct MissingPrune {
    pub solution: &'static SlowSolution,
    /// A file that is costly without it.
    pub cases: Vec<SolvedCase>,
}

impl MissingPrune {
    pub fn is_parity(&self) -> bool {
        self.cases.iter().all(|case| !case.maze.parity_ok())
    }
}

/// The parity prune comes first.
pub fn missing_prunes(examiner: &Examiner, budget: &Budget) -> Result<Vec<MissingPrune>, JudgeError> {
    let runner = examiner.runner.with_timeout(MISSING_PRUNE_TIMEOUT + examiner.start_up.unwrap_or_default());
    let mut missing = Vec::new();
    for (solution, cases) in slow_files(runner.limits, budget) {
        // A search that lacks a simple prune is slow on the textbook search's file too, but is not that search.
        if solution == SlowSolution::textbook() && !missing.is_empty() {
            break;
        }
        let easy_versions: Vec<SolvedCase> =
            cases.iter().filter_map(|case| easy_version(&case.maze, runner, budget)).collect();
        if runner.try_cases(&cases)?.is_time_out() && !runner.try_cases(&easy_versions)?.is_time_out() {
            missing.push(MissingPrune { solution, cases });
        }
    }
    Ok(missing)
}

/// A similar case with little to search. A program that is slow on this too is slow for another reason.
fn easy_version(maze: &Maze, runner: Runner, budget: &Budget) -> Option<SolvedCase> {
    let Maze { grid, steps } = maze;
    let easy_version = if passes_prunes(maze) {
        // A search that does not even stop at T is slow here whatever else it does, so it proves nothing.
        let shortest_time = (*runner.limits.steps.start()).max(1);
        Maze { grid: grid.clone(), steps: shortest_time + (shortest_time + steps) % 2 }
    } else {
        let walls: Vec<Tile> = grid.tiles().iter().map(|&it| if it == Tile::Open { Tile::Wall } else { it }).collect();
        Maze { grid: Grid::new(grid.columns(), &walls)?, steps: *steps }
    };
    easy_case(easy_version, budget)
}
