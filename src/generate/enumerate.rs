//! Every small maze, smallest first, and the padding that brings one up to the limits.

use std::ops::RangeInclusive;

use crate::maze::{Cell, Grid, Limits, MAX_CELLS, Maze, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub rows: u32,
    pub columns: u32,
}

impl Size {
    pub fn of(maze: &Maze) -> Self {
        Self { rows: maze.grid.rows(), columns: maze.grid.columns() }
    }

    pub fn cells(self) -> u32 {
        self.rows.saturating_mul(self.columns)
    }

    /// Row by row.
    pub fn all_cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell::new(row, column)))
    }

    /// `None` unless the tiles hold one start and one door.
    pub fn grid(self, tile: impl FnMut(Cell) -> Tile) -> Option<Grid> {
        if self.cells() as usize > MAX_CELLS {
            return None;
        }
        Grid::new(self.columns, &self.all_cells().map(tile).collect::<Vec<Tile>>())
    }

    /// `is_wall` is asked of every other cell, row by row. `None` if the start and the door are the same cell.
    pub fn grid_between(self, start: Cell, door: Cell, mut is_wall: impl FnMut(Cell) -> bool) -> Option<Grid> {
        self.grid(|cell| {
            if cell == start {
                Tile::Start
            } else if cell == door {
                Tile::Door
            } else if is_wall(cell) {
                Tile::Wall
            } else {
                Tile::Open
            }
        })
    }
}

/// The sizes in these ranges that have at most `most` cells, smallest first.
pub fn sizes(rows: &RangeInclusive<u32>, columns: &RangeInclusive<u32>, most: u32) -> Vec<Size> {
    let all =
        Size { rows: most, columns: most }.all_cells().map(|at| Size { rows: at.row + 1, columns: at.column + 1 });
    let fits = |size: &Size| rows.contains(&size.rows) && columns.contains(&size.columns);
    let mut sizes: Vec<Size> = all.filter(|size| fits(size) && (2..=most).contains(&size.cells())).collect();
    sizes.sort_by_key(|size| size.cells());
    sizes
}

/// The mazes of a size of at most 16 cells, fewest walls first, with each allowed T below the count of free cells.
pub fn mazes(size: Size, steps: &RangeInclusive<u32>) -> impl Iterator<Item = Maze> + use<> {
    let steps = (*steps.start()).max(1)..=*steps.end();
    // A layout has one bit for each cell, which is set for a wall.
    let mut layouts: Vec<u32> = (0..1 << size.cells()).collect();
    layouts.sort_by_key(|layout| layout.count_ones());
    layouts.into_iter().flat_map(move |layout| mazes_of_layout(size, layout, &steps))
}

fn mazes_of_layout(size: Size, layout: u32, steps: &RangeInclusive<u32>) -> Vec<Maze> {
    let is_wall = |cell: Cell| layout >> (cell.row * size.columns + cell.column) & 1 == 1;
    let free: Vec<Cell> = size.all_cells().filter(|&cell| !is_wall(cell)).collect();
    let steps = *steps.start()..(free.len() as u32).min(steps.end().saturating_add(1));
    let mut mazes = Vec::new();
    for &start in &free {
        for grid in free.iter().filter_map(|&door| size.grid_between(start, door, is_wall)) {
            mazes.extend(steps.clone().map(|steps| Maze { grid: grid.clone(), steps }));
        }
    }
    mazes
}

/// The maze with rows of wall above it and columns of wall to its left, which changes no answer.
pub fn pad(maze: &Maze, by: Size) -> Option<Maze> {
    let size = Size::of(maze);
    let size = Size { rows: size.rows.checked_add(by.rows)?, columns: size.columns.checked_add(by.columns)? };
    let inner = |cell: Cell| Cell::new(cell.row.wrapping_sub(by.rows), cell.column.wrapping_sub(by.columns));
    Some(Maze { grid: size.grid(|cell| maze.grid.tile(inner(cell)))?, steps: maze.steps })
}

/// The padding that a grid of this size needs to reach the smallest allowed.
pub fn padding_needed(size: Size, limits: &Limits) -> Size {
    let rows = limits.rows.start().saturating_sub(size.rows);
    let columns = limits.columns.start().saturating_sub(size.columns);
    Size { rows, columns }
}
