//! A path as the engines hold it: a list of moves, which nobody has checked yet.

use super::bug::Bug;
use crate::maze::{Direction, Grid, Path};

pub type Route = Vec<Direction>;

/// The route as a path on `grid`. It is an internal error if it is not a legal one of exactly `steps`.
pub fn checked(grid: &Grid, route: &[Direction], steps: u32) -> Result<Path, Bug> {
    let mut cell = grid.start();
    let mut cells = Vec::with_capacity(route.len() + 1);
    cells.push(cell);
    for &direction in route {
        cell = cell.step(direction);
        cells.push(cell);
    }
    let path = Path::checked(grid, cells).filter(|path| path.steps() == steps);
    path.ok_or_else(|| Bug::logged("the solver", "gave an illegal path"))
}
