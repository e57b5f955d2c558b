//! The test for `D` comes before the bounds test, and so finds the door of an earlier case just outside the grid.
//!
//! A search that prunes by the distance to the true door never gets that far, so no variant has that prune.

use super::searches::follows_larger_grid;
use super::{Mistake, Model, SaysYes};
use crate::audit::case::right_answer;
use crate::audit::limits::{heights_differ, sizes_differ};
use crate::audit::stale_state::CaseContext;
use crate::budget::WorkMeter;
use crate::maze::{Cell, Grid, Limits, Maze, Tile};

pub const MISTAKE: Mistake = Mistake {
    name: "stale-door",
    summary: "Looks for D outside the grid, and finds the door of an earlier case there.",
    diagnosis: "It behaves like a search that finds the door of an earlier case, just outside the grid. Check that a \
        cell is inside the grid before you check whether it is D.",
    is_stale: true,
    fewest_steps: 1,
    needs: has_room_for_stale_door,
    model: Model::WrongYes { always: says_yes, sometimes: |maze, earlier, _| Ok(follows_larger_grid(maze, earlier)) },
};

/// Whether a grid that is one line short of the largest can hold a NO that needs a search.
fn has_room_for_stale_door(limits: &Limits) -> bool {
    let mut rows = *limits.rows.end();
    let mut columns = *limits.columns.end();
    if heights_differ(limits) {
        rows -= 1;
    } else {
        columns = columns.saturating_sub(1);
    }
    // Parity and the count settle every NO on a grid of 2x2, or of three cells.
    let has_searched_no = rows.max(columns) > 2 && rows.saturating_mul(columns) > 3;
    sizes_differ(limits) && has_searched_no && rows.saturating_mul(columns) > *limits.steps.start()
}

fn says_yes(context: &CaseContext, meter: &mut WorkMeter) -> SaysYes {
    for &door in &context.stale_doors {
        meter.spend(context.maze.grid.tiles().len())?;
        if let Some(maze) = with_door_outside(context.maze, door)
            && right_answer(&maze, meter)?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The maze with this door in place of its own, where the search still turns back.
fn with_door_outside(Maze { grid, steps }: &Maze, door: Cell) -> Option<Maze> {
    let rows = grid.rows().max(door.row + 1);
    let columns = grid.columns().max(door.column + 1);
    let mut tiles = Vec::new();
    for row in 0..rows {
        tiles.extend((0..columns).map(|column| match Cell::new(row, column) {
            cell if cell == door => Tile::Door,
            cell if cell == grid.door() => Tile::Wall,
            cell => grid.tile(cell),
        }));
    }
    Some(Maze { grid: Grid::new(columns, &tiles)?, steps: *steps })
}
