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
    pub fn places(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| Cell::new(row, column)))
    }

    /// `None` unless the tiles hold one start and one door.
    pub fn grid(self, tile: impl FnMut(Cell) -> Tile) -> Option<Grid> {
        (self.cells() as usize <= MAX_CELLS).then_some(())?;
        Grid::new(self.columns, &self.places().map(tile).collect::<Vec<Tile>>())
    }
}

/// The sizes in these ranges that have at most `most` cells, smallest first.
pub fn sizes(rows: &RangeInclusive<u32>, columns: &RangeInclusive<u32>, most: u32) -> Vec<Size> {
    let all = Size { rows: most, columns: most }.places().map(|at| Size { rows: at.row + 1, columns: at.column + 1 });
    let fits = |size: &Size| rows.contains(&size.rows) && columns.contains(&size.columns);
    let mut sizes: Vec<Size> = all.filter(|size| fits(size) && (2..=most).contains(&size.cells())).collect();
    sizes.sort_by_key(|size| size.cells());
    sizes
}

/// The mazes of a size of at most 16 cells, fewest walls first, with each allowed T below the count of free cells.
pub fn mazes(size: Size, steps: &RangeInclusive<u32>) -> impl Iterator<Item = Maze> + use<> {
    let (cells, fewest, most) = (size.cells(), (*steps.start()).max(1), *steps.end());
    let mut layouts: Vec<u32> = (0..1 << cells).collect();
    layouts.sort_by_key(|walls| walls.count_ones());
    layouts.into_iter().flat_map(move |walls| {
        let ends = (0..cells).flat_map(move |start| (0..cells).map(move |door| (start, door)));
        let free = ends.filter(move |&(start, door)| start != door && walls & (1 << start | 1 << door) == 0);
        let grids = free.filter_map(move |(start, door)| {
            size.grid(|cell| match cell.row * size.columns + cell.column {
                place if place == start => Tile::Start,
                place if place == door => Tile::Door,
                place if walls >> place & 1 == 1 => Tile::Wall,
                _ => Tile::Open,
            })
        });
        let steps = fewest..=most.min((cells - walls.count_ones()).saturating_sub(1));
        grids.flat_map(move |grid| steps.clone().map(move |steps| Maze { grid: grid.clone(), steps }))
    })
}

/// The maze with rows of wall above it and columns of wall to its left, which changes no answer.
pub fn pad(maze: &Maze, by: Size) -> Option<Maze> {
    let size = Size::of(maze);
    let size = Size { rows: size.rows.checked_add(by.rows)?, columns: size.columns.checked_add(by.columns)? };
    let inner = |cell: Cell| Cell::new(cell.row.wrapping_sub(by.rows), cell.column.wrapping_sub(by.columns));
    Some(Maze { grid: size.grid(|cell| maze.grid.tile(inner(cell)))?, steps: maze.steps })
}

/// The padding that a grid of this size needs to reach the smallest allowed.
pub fn shortfall(size: Size, limits: &Limits) -> Size {
    let (rows, columns) = (limits.rows.start(), limits.columns.start());
    Size { rows: rows.saturating_sub(size.rows), columns: columns.saturating_sub(size.columns) }
}
