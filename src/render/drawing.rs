//! A path in box-drawing characters.

use crate::maze::{Cell, Direction, Grid, Path, Tile};

pub struct Drawing<'a> {
    grid: &'a Grid,
    /// For each cell, one bit for each direction in which the path leaves it.
    links: Vec<u8>,
}

const fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}

impl<'a> Drawing<'a> {
    /// The most columns that still fit beside the text, at two characters a cell.
    pub const MAX_COLUMNS: u32 = 40;

    pub fn new(grid: &'a Grid, path: &Path) -> Self {
        let mut links = vec![0; grid.tiles().len()];
        for pair in path.cells().windows(2) {
            for (from, to) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                links[grid.index(from)] |= from.direction_to(to).map_or(0, bit);
            }
        }
        Self { grid, links }
    }

    pub fn leaves(&self, cell: Cell, direction: Direction) -> bool {
        self.links[self.grid.index(cell)] & bit(direction) != 0
    }

    /// The line through a cell that the path crosses. S and D have none.
    pub fn line(&self, cell: Cell) -> Option<char> {
        match Direction::ALL.map(|direction| self.leaves(cell, direction)) {
            // up, down, left, right
            [true, true, _, _] => Some('│'),
            [_, _, true, true] => Some('─'),
            [true, _, true, _] => Some('┘'),
            [true, _, _, true] => Some('└'),
            [_, true, true, _] => Some('┐'),
            [_, true, _, true] => Some('┌'),
            _ => None,
        }
    }

    /// One row, two characters a cell so that the maze looks square.
    pub fn row(&self, row: u32) -> String {
        let mut text = String::new();
        for cell in (0..self.grid.columns()).map(|column| Cell::new(row, column)) {
            let tile = self.grid.tile(cell);
            text.push(self.line(cell).unwrap_or(if tile == Tile::Open { '·' } else { tile.symbol() }));
            text.push(if self.leaves(cell, Direction::Right) { '─' } else { ' ' });
        }
        text.pop();
        text
    }
}
