//! The column compared with N.

use super::{Mistake, Model, SaysYes};
use crate::audit::case::right_answer;
use crate::budget::WorkMeter;
use crate::maze::{Grid, Maze, Tile};
use crate::search::marked_grid::MarkedGrid;

pub const MISTAKE: Mistake = Mistake {
    name: "rows-columns-swapped",
    summary: "Compares the column with N instead of M, so it never enters the right part of a wide grid.",
    diagnosis: "It behaves like a search that mixes up N and M. When you check that a cell is inside the grid, \
        compare the row with N, and the column with M.",
    is_stale: false,
    fewest_steps: 1,
    needs: |limits| limits.columns.end() > limits.rows.start(),
    model: Model::WrongNo {
        variants: 1,
        says_yes,
        // On a tall grid the outcome depends on what lies beyond the rows in memory.
        is_predictable: |maze| maze.grid.rows() <= maze.grid.columns(),
    },
};

/// The right answer for the square at the left of the grid.
fn says_yes(marked: &mut MarkedGrid, _: usize, meter: &mut WorkMeter) -> SaysYes {
    let Maze { grid, steps } = marked.maze;
    let side = grid.rows();
    if grid.columns() == side {
        return Ok(true);
    }
    let mut tiles: Vec<Tile> = Vec::new();
    for row in grid.tiles().chunks(grid.columns() as usize) {
        // S itself is never tested, so the dog can start one column outside and step in.
        let (inside, outside) = row.split_at(side as usize);
        tiles.extend(inside);
        tiles.push(if outside[0] == Tile::Start { Tile::Start } else { Tile::Wall });
    }
    match Grid::new(side + 1, &tiles) {
        Some(grid) => right_answer(&Maze { grid, steps: *steps }, meter),
        None => Ok(false),
    }
}
