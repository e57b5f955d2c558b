//! A grid as a solution holds it: a flat array with a wall all round, and marks that it sets and clears.

use crate::audit::meter::{Meter, Spent};
use crate::maze::{Cell, Maze, Tile};

/// A sequence of indices into [`Board::neighbours`].
pub type Order = [usize; 4];

/// Every order in which a solution can try the four directions.
pub const ORDERS: [Order; 24] = {
    let mut orders = [[0; 4]; 24];
    let (mut found, mut code) = (0, 0);
    while code < 256 {
        let order = [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3];
        if 1 << order[0] | 1 << order[1] | 1 << order[2] | 1 << order[3] == 0b1111 {
            orders[found] = order;
            found += 1;
        }
        code += 1;
    }
    orders
};

pub struct Board<'a> {
    pub maze: &'a Maze,
    pub start: usize,
    pub door: usize,
    width: usize,
    open: Vec<bool>,
    /// The Manhattan distance from each cell to the door.
    to_door: Vec<u32>,
    /// The cells marked so far, oldest first.
    marked: Vec<usize>,
    /// What the last flood reached, and at what distance. Other cells hold `u32::MAX`.
    flooded: Vec<usize>,
    distance: Vec<u32>,
}

impl<'a> Board<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let grid = &maze.grid;
        let width = grid.columns() as usize + 2;
        let size = width * (grid.rows() as usize + 2);
        let place = |cell: Cell| (cell.row as usize + 1) * width + cell.column as usize + 1;
        let (mut open, mut to_door) = (vec![false; size], vec![0; size]);
        for cell in (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| Cell::new(row, column))) {
            open[place(cell)] = grid.tile(cell) != Tile::Wall;
            to_door[place(cell)] = cell.manhattan(grid.door());
        }
        let (start, door, distance) = (place(grid.start()), place(grid.door()), vec![u32::MAX; size]);
        Self { maze, start, door, width, open, to_door, marked: Vec::new(), flooded: Vec::new(), distance }
    }

    pub fn metered(maze: &'a Maze, meter: &mut Meter) -> Result<Self, Spent> {
        meter.spend(maze.grid.tiles().len())?;
        Ok(Self::new(maze))
    }

    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell + self.width, cell - 1, cell + 1]
    }

    pub fn is_open(&self, cell: usize) -> bool {
        self.open[cell]
    }

    pub fn manhattan_to_door(&self, cell: usize) -> u32 {
        self.to_door[cell]
    }

    pub fn mark(&mut self, cell: usize) {
        self.open[cell] = false;
        self.marked.push(cell);
    }

    /// Clears the latest mark.
    pub fn unmark(&mut self) {
        if let Some(cell) = self.marked.pop() {
            self.open[cell] = true;
        }
    }

    pub fn reset(&mut self) -> &mut Self {
        while !self.marked.is_empty() {
            self.unmark();
        }
        self
    }

    /// Finds how far each open cell is from `goal`, up to `reach`. Returns how many lie an even and an odd way off.
    pub fn flood(&mut self, goal: usize, reach: u32, meter: &mut Meter) -> Result<[u32; 2], Spent> {
        for cell in self.flooded.drain(..) {
            self.distance[cell] = u32::MAX;
        }
        self.distance[goal] = 0;
        self.flooded.push(goal);
        let (mut colours, mut done) = ([0; 2], 0);
        while let Some(&cell) = self.flooded.get(done) {
            meter.spend(1)?;
            done += 1;
            let distance = self.distance[cell];
            colours[distance as usize % 2] += 1;
            for next in self.neighbours(cell) {
                if distance < reach && self.open[next] && self.distance[next] == u32::MAX {
                    self.distance[next] = distance + 1;
                    self.flooded.push(next);
                }
            }
        }
        Ok(colours)
    }

    pub fn is_flooded(&self, cell: usize) -> bool {
        self.distance[cell] != u32::MAX
    }
}
