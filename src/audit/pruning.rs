//! What pruning saves on one case: the cells that a depth-first search enters without the textbook's prunes, and with.

use crate::maze::Maze;
use crate::render::SearchCosts;
use crate::search::prunes::{Prunes, free_cells};
use crate::search::{Costs, MAX_COUNTED};

/// An open grid of 8 by 8. With more free cells, both searches nearly always run into the cap.
const MAX_FREE_CELLS: u32 = 64;

/// `None` for a case that is too large. Each count stops just above [`MAX_COUNTED`].
pub fn search_costs(maze: &Maze) -> Option<SearchCosts> {
    search_costs_up_to(maze, MAX_COUNTED)
}

pub fn search_costs_up_to(maze: &Maze, cap: u64) -> Option<SearchCosts> {
    if free_cells(maze) > MAX_FREE_CELLS {
        return None;
    }
    let costs = Costs::count(maze, cap + 1);
    let cells = |prunes| costs.with(prunes).map_or(0, |outcome| outcome.cells_entered);
    Some(SearchCosts { plain: cells(Prunes::NONE), pruned: cells(Prunes::ALL), cap })
}
