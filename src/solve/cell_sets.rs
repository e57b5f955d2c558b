//! The cells that the plain proofs count, for drawing them. Each set has a flag for each of [`Grid::tiles`].

use std::time::Duration;

use super::blocks::Blocks;
use super::padded_grid::PaddedGrid;
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Direction, Grid, Tile};

/// The cells that the dog can get to, S included. It cannot go on from the door.
pub fn reachable_cells(grid: &Grid) -> Vec<bool> {
    let mut is_reached = vec![false; grid.tiles().len()];
    is_reached[grid.index(grid.start())] = true;
    let mut todo = vec![grid.start()];
    while let Some(cell) = todo.pop() {
        for next in Direction::ALL.map(|direction| cell.step(direction)) {
            if grid.tile(next) != Tile::Wall && !is_reached[grid.index(next)] {
                is_reached[grid.index(next)] = true;
                if next != grid.door() {
                    todo.push(next);
                }
            }
        }
    }
    is_reached
}

/// The cells that some path from S to D passes through, both included. None, if the door is walled off.
pub fn cells_on_routes(grid: &Grid) -> Vec<bool> {
    let mut is_on_route = vec![false; grid.tiles().len()];
    let padded = PaddedGrid::new(grid);
    let budget = Budget::new(Duration::MAX);
    let meter = &mut WorkMeter::new(&budget);
    let Ok(Some(shortest_route)) = padded.shortest_route(meter) else { return is_on_route };
    let Ok(blocks) = Blocks::find(&padded, meter) else { return is_on_route };
    for cell in blocks.cells {
        is_on_route[grid.index(padded.unpadded(cell as usize))] = true;
    }
    // The corridors between the blocks are on every route.
    let mut cell = grid.start();
    is_on_route[grid.index(cell)] = true;
    for direction in shortest_route {
        cell = cell.step(direction);
        is_on_route[grid.index(cell)] = true;
    }
    is_on_route
}
