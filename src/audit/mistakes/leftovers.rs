//! What earlier cases leave behind in a solution that resets nothing.

use super::passes_prunes;
use crate::maze::{Cell, Grid, Limits, Maze, Tile};

/// How far beyond a grid stale cells are followed. It is the whole of the judge's largest grid.
const MARGIN: u32 = 6;

/// All that a model may know of one case. The last two fields are filled in only where a wrong YES is possible.
#[derive(Hash)]
pub struct CaseContext<'a> {
    pub maze: &'a Maze,
    pub yes: bool,
    pub after_a_yes: bool,
    /// The maze with the stale cells round it, if any touches it.
    pub widened: Option<Maze>,
}

#[derive(Clone)]
pub struct StaleState {
    found: bool,
    /// The cells that are open however the solution is written.
    open: Vec<Vec<bool>>,
    /// Reading a row as a string closes the cell after it. Where all grids are equally tall, such a solution is
    /// right, and only those that read cell by cell are left to catch.
    closes_row_ends: bool,
}

impl StaleState {
    pub fn new(limits: &Limits) -> Self {
        Self { found: false, open: Vec::new(), closes_row_ends: limits.rows.start() < limits.rows.end() }
    }

    pub fn scene<'a>(&self, maze: &'a Maze, yes: bool) -> CaseContext<'a> {
        let matters = !yes && passes_prunes(maze);
        let widened = if matters { self.widen(maze) } else { None };
        CaseContext { maze, yes, after_a_yes: matters && self.found, widened }
    }

    /// Moves on past a case.
    pub fn read(&mut self, maze: &Maze, yes: Option<bool>) {
        let (rows, columns) = (maze.grid.rows() as usize, maze.grid.columns() as usize);
        self.open.resize(self.open.len().max(rows), Vec::new());
        for (open, tiles) in self.open.iter_mut().zip(maze.grid.tiles().chunks(columns)) {
            open.resize(open.len().max(columns), false);
            open.iter_mut().zip(tiles).for_each(|(open, &tile)| *open = tile == Tile::Open);
            if let Some(row_end) = open.get_mut(columns).filter(|_| self.closes_row_ends) {
                *row_end = false;
            }
        }
        self.found |= yes == Some(true);
        if yes != Some(false) {
            self.close_any_path(maze);
        }
    }

    /// Many solutions leave the path that they found marked, and which path that is depends on their order.
    fn close_any_path(&mut self, Maze { grid, steps }: &Maze) {
        let (start, door) = (grid.start(), grid.door());
        let slack = steps.saturating_sub(grid.manhattan()) / 2;
        for (row, open) in (0..=start.row.max(door.row).saturating_add(slack)).zip(&mut self.open) {
            for (column, open) in (0..=start.column.max(door.column).saturating_add(slack)).zip(open) {
                let cell = Cell::new(row, column);
                *open &= start.manhattan(cell) + cell.manhattan(door) > *steps;
            }
        }
    }

    fn is_stale(&self, grid: &Grid, Cell { row, column }: Cell) -> bool {
        let is_row_end = self.closes_row_ends && row < grid.rows() && column == grid.columns();
        !is_row_end && self.open.get(row as usize).and_then(|open| open.get(column as usize)) == Some(&true)
    }

    fn widen(&self, Maze { grid, steps }: &Maze) -> Option<Maze> {
        let (rows, columns) = (grid.rows(), grid.columns());
        let below = (0..columns).map(|column| Cell::new(rows, column));
        let beside = (0..rows).map(|row| Cell::new(row, columns));
        below.chain(beside).find(|&cell| self.is_stale(grid, cell))?;

        let height = (self.open.len() as u32).clamp(rows, rows + MARGIN);
        let widest = self.open.iter().take(height as usize).map(Vec::len).max()?;
        let width = (widest as u32).clamp(columns, columns + MARGIN);
        let tile = |cell: Cell| match cell.row < rows && cell.column < columns {
            false if self.is_stale(grid, cell) => Tile::Open,
            _ => grid.tile(cell),
        };
        let cells = (0..height).flat_map(|row| (0..width).map(move |column| Cell::new(row, column)));
        Some(Maze { grid: Grid::new(width, &cells.map(tile).collect::<Vec<Tile>>())?, steps: *steps })
    }
}
