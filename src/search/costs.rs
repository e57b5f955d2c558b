//! What each prune saves on one case.

use super::marked_grid::MarkedGrid;
use super::prunes::Prunes;
use super::{Outcome, Search};
use crate::maze::Maze;

/// Above what a search enters on any of the judge's 6 by 6 grids. Counting this far takes a few tenths of a second.
pub const MAX_COUNTED: u64 = 30_000_000;

/// Only the distance prune acts during a search, so two searches give the cost of every choice of prunes.
pub struct Costs<'a> {
    maze: &'a Maze,
    plain: Outcome,
    with_distance: Outcome,
}

impl<'a> Costs<'a> {
    pub fn count(maze: &'a Maze, max_cells: u64) -> Self {
        let mut grid = MarkedGrid::new(maze);
        let [plain, with_distance] =
            [false, true].map(|distance| Search::in_usual_order(distance, max_cells).run(&mut grid));
        Self { maze, plain, with_distance }
    }

    /// `None` if one of the prunes answers NO before the search starts.
    pub fn with(&self, prunes: Prunes) -> Option<Outcome> {
        let outcome = if prunes.distance { self.with_distance } else { self.plain };
        prunes.first_to_reject(self.maze).is_none().then_some(outcome)
    }
}
