//! What earlier cases leave behind in a solution that resets nothing.

use super::limits::heights_differ;
use crate::maze::{Cell, Grid, Limits, Maze, Tile};
use crate::search::prunes::passes_count;

/// How far beyond a grid stale cells are followed. It is the whole of the judge's largest grid.
const MARGIN: u32 = 6;

/// All that a model may know of one case. What is stale is filled in only where a wrong YES is possible, so that an
/// edit changes the context of few other cases.
#[derive(Hash)]
pub struct CaseContext<'a> {
    pub maze: &'a Maze,
    pub yes: bool,
    pub is_after_a_yes: bool,
    /// The maze with the stale open cells around it, if any touches it.
    pub widened: Option<Maze>,
    /// The doors of earlier cases that touch the grid from outside.
    pub stale_doors: Vec<Cell>,
}

#[derive(Clone)]
pub struct StaleState {
    has_seen_yes: bool,
    /// The solution's array, row by row. A cell is a wall here unless it is open, or a door, however the solution is
    /// written.
    tiles: Vec<Vec<Tile>>,
    /// Reading a row as a string closes the cell after it. Where all grids are equally tall, such a solution is
    /// right, and only those that read cell by cell are left to catch.
    closes_row_ends: bool,
    /// A solution that is started again for each case keeps nothing.
    is_restarted: bool,
}

impl StaleState {
    pub fn new(limits: &Limits) -> Self {
        Self {
            has_seen_yes: false,
            tiles: Vec::new(),
            closes_row_ends: heights_differ(limits),
            is_restarted: limits.one_case,
        }
    }

    /// The context of a case that comes next.
    pub fn context<'a>(&self, maze: &'a Maze, yes: bool) -> CaseContext<'a> {
        let mut context = CaseContext { maze, yes, is_after_a_yes: false, widened: None, stale_doors: Vec::new() };
        if !yes && maze.parity_ok() && passes_count(maze) {
            context.is_after_a_yes = self.has_seen_yes;
            context.widened = self.widen(maze);
            context.stale_doors = self.touching(&maze.grid, Tile::Door).collect();
        }
        context
    }

    /// Moves on past a case.
    pub fn read(&mut self, maze: &Maze, yes: Option<bool>) {
        if self.is_restarted {
            return;
        }
        let rows = maze.grid.rows() as usize;
        let columns = maze.grid.columns() as usize;
        self.tiles.resize(self.tiles.len().max(rows), Vec::new());
        for (kept, row) in self.tiles.iter_mut().zip(maze.grid.tiles().chunks(columns)) {
            kept.resize(kept.len().max(columns), Tile::Wall);
            kept[..columns].copy_from_slice(row);
            if self.closes_row_ends && columns < kept.len() {
                kept[columns] = Tile::Wall;
            }
        }
        let start = maze.grid.start();
        self.tiles[start.row as usize][start.column as usize] = Tile::Wall;
        self.has_seen_yes |= yes == Some(true);
        if yes != Some(false) {
            self.close_any_path(maze);
        }
    }

    /// Many solutions leave the path that they found marked, and which path that is depends on their order.
    fn close_any_path(&mut self, Maze { grid, steps }: &Maze) {
        let slack = steps.saturating_sub(grid.manhattan()) / 2;
        let last_row = grid.start().row.max(grid.door().row).saturating_add(slack);
        let last_column = grid.start().column.max(grid.door().column).saturating_add(slack);
        for (row, tiles) in (0..=last_row).zip(&mut self.tiles) {
            for (column, tile) in (0..=last_column).zip(tiles) {
                let cell = Cell::new(row, column);
                let may_be_on_path = grid.start().manhattan(cell) + cell.manhattan(grid.door()) <= *steps;
                if may_be_on_path && *tile == Tile::Open {
                    *tile = Tile::Wall;
                }
            }
        }
    }

    /// What a cell outside the grid holds once that grid has been read.
    fn stale_tile(&self, grid: &Grid, Cell { row, column }: Cell) -> Tile {
        if self.closes_row_ends && row < grid.rows() && column == grid.columns() {
            return Tile::Wall;
        }
        let tile = self.tiles.get(row as usize).and_then(|tiles| tiles.get(column as usize));
        tile.copied().unwrap_or(Tile::Wall)
    }

    /// The cells just below and beside the grid that hold this tile.
    fn touching(&self, grid: &Grid, tile: Tile) -> impl Iterator<Item = Cell> {
        let below = (0..grid.columns()).map(|column| Cell::new(grid.rows(), column));
        let beside = (0..grid.rows()).map(|row| Cell::new(row, grid.columns()));
        below.chain(beside).filter(move |&cell| self.stale_tile(grid, cell) == tile)
    }

    fn widen(&self, Maze { grid, steps }: &Maze) -> Option<Maze> {
        self.touching(grid, Tile::Open).next()?;
        let height = (self.tiles.len() as u32).clamp(grid.rows(), grid.rows() + MARGIN);
        let widest = self.tiles.iter().take(height as usize).map(Vec::len).max()?;
        let width = (widest as u32).clamp(grid.columns(), grid.columns() + MARGIN);
        let mut tiles = Vec::new();
        for row in 0..height {
            for column in 0..width {
                let cell = Cell::new(row, column);
                let is_outside = row >= grid.rows() || column >= grid.columns();
                let is_left_open = is_outside && self.stale_tile(grid, cell) == Tile::Open;
                tiles.push(if is_left_open { Tile::Open } else { grid.tile(cell) });
            }
        }
        Some(Maze { grid: Grid::new(width, &tiles)?, steps: *steps })
    }
}
