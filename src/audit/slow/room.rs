//! The open room in which a search is slowest.

use crate::audit::limits;
use crate::maze::{Cell, Grid, Limits, MAX_CELLS, Maze, Tile};

/// A room of 12x12 keeps a search busy for years, and is still solved and read at once.
const LARGE_ROOM_CELLS: u32 = 144;

#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub rows: u32,
    pub columns: u32,
}

impl Room {
    /// As square as the limits allow, and no larger than it needs to be. It may be smaller than they allow, and is then
    /// padded.
    pub fn within(limits: &Limits) -> Self {
        let limits = limits::usable(limits);
        // Twice the shortest walk leaves a search room to go wrong.
        let cells = limits.steps.start().saturating_mul(2).clamp(LARGE_ROOM_CELLS, MAX_CELLS as u32);
        let square_columns = cells.isqrt().min(*limits.columns.end()).max(1);
        let rows = (cells / square_columns).min(*limits.rows.end()).max(1);
        Self { rows, columns: (cells / rows).min(*limits.columns.end()).max(1) }
    }

    pub fn cells(self) -> u32 {
        self.rows * self.columns
    }

    /// The room cut down, along its longer side, to at most this many cells.
    pub fn shrunk_to(mut self, cells: u32) -> Self {
        while self.cells() > cells.max(1) {
            if self.rows > self.columns {
                self.rows -= 1;
            } else {
                self.columns -= 1;
            }
        }
        self
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    pub fn centre(self) -> Cell {
        Cell::new(self.rows / 2, self.columns / 2)
    }

    /// The room with these walls, and T = 0. `None` unless S and D are two cells of it.
    pub fn maze(self, start: Cell, door: Cell, walls: &[Cell]) -> Option<Maze> {
        let mut tiles = vec![Tile::Open; self.cells() as usize];
        let walls = walls.iter().map(|&wall| (wall, Tile::Wall));
        for (cell, tile) in walls.chain([(start, Tile::Start), (door, Tile::Door)]) {
            if self.contains(cell) {
                tiles[(cell.row * self.columns + cell.column) as usize] = tile;
            }
        }
        Some(Maze { grid: Grid::new(self.columns, &tiles)?, steps: 0 })
    }
}
