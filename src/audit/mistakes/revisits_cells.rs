//! A search with no marks at all.

use super::searches::is_within_t;
use super::{Mistake, Model, SaysYes};
use crate::budget::WorkMeter;
use crate::maze::{Direction, Maze, Tile};

pub const MISTAKE: Mistake = Mistake {
    name: "revisits-cells",
    summary: "Marks nothing as visited, so it can walk back and forth.",
    diagnosis: "It behaves like a search that steps on a cell more than once. Mark each cell as visited when you \
        enter it, and remove the mark when you go back.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| says_yes(context.maze, meter),
        sometimes: |maze, _, meter| says_yes(maze, meter),
    },
};

/// Any even amount of spare time can be spent going back and forth beside S, if a cell there is open.
fn says_yes(maze: &Maze, meter: &mut WorkMeter) -> SaysYes {
    let grid = &maze.grid;
    let can_step_back = Direction::ALL.into_iter().any(|way| grid.tile(grid.start().step(way)) == Tile::Open);
    Ok(can_step_back && maze.parity_ok() && is_within_t(maze, meter)?)
}
