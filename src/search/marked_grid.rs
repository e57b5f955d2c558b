//! A grid as a solution holds it: a flat array with a wall all round, and marks that it sets and clears.

use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Cell, Maze, Tile};

/// The order in which a search tries the four directions, as indices into [`MarkedGrid::neighbours`].
pub type DirectionOrder = [usize; 4];

/// Every such order.
#[rustfmt::skip]
pub const ORDERS: [DirectionOrder; 24] = [
    [0, 1, 2, 3], [0, 1, 3, 2], [0, 2, 1, 3], [0, 2, 3, 1], [0, 3, 1, 2], [0, 3, 2, 1],
    [1, 0, 2, 3], [1, 0, 3, 2], [1, 2, 0, 3], [1, 2, 3, 0], [1, 3, 0, 2], [1, 3, 2, 0],
    [2, 0, 1, 3], [2, 0, 3, 1], [2, 1, 0, 3], [2, 1, 3, 0], [2, 3, 0, 1], [2, 3, 1, 0],
    [3, 0, 1, 2], [3, 0, 2, 1], [3, 1, 0, 2], [3, 1, 2, 0], [3, 2, 0, 1], [3, 2, 1, 0],
];

const NOT_FLOODED: u32 = u32::MAX;

/// Cells are indices into the flat array.
pub struct MarkedGrid<'a> {
    pub maze: &'a Maze,
    pub start: usize,
    pub door: usize,
    width: usize,
    open: Vec<bool>,
    /// The Manhattan distance from each cell to the door.
    to_door: Vec<u32>,
    /// The cells marked so far, oldest first.
    marked: Vec<usize>,
    /// The cells that the last flood reached.
    flooded: Vec<usize>,
    /// How far each of those is from where the flood began.
    distance: Vec<u32>,
}

impl<'a> MarkedGrid<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        let grid = &maze.grid;
        let width = grid.columns() as usize + 2;
        let size = width * (grid.rows() as usize + 2);
        let index = |cell: Cell| (cell.row as usize + 1) * width + cell.column as usize + 1;
        let mut open = vec![false; size];
        let mut to_door = vec![0; size];
        for row in 0..grid.rows() {
            for column in 0..grid.columns() {
                let cell = Cell::new(row, column);
                open[index(cell)] = grid.tile(cell) != Tile::Wall;
                to_door[index(cell)] = cell.manhattan(grid.door());
            }
        }
        Self {
            maze,
            start: index(grid.start()),
            door: index(grid.door()),
            width,
            open,
            to_door,
            marked: Vec::with_capacity(size),
            flooded: Vec::with_capacity(size),
            distance: vec![NOT_FLOODED; size],
        }
    }

    /// Like [`Self::new`], but it charges for reading the grid.
    pub fn metered(maze: &'a Maze, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        meter.spend(maze.grid.tiles().len())?;
        Ok(Self::new(maze))
    }

    /// The wall all round included.
    pub fn cell_count(&self) -> usize {
        self.open.len()
    }

    /// Up, down, left and right.
    pub fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell + self.width, cell - 1, cell + 1]
    }

    /// Neither a wall nor marked.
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

    /// Clears all marks but the `count` oldest.
    pub fn keep_marks(&mut self, count: usize) {
        while self.marked.len() > count {
            self.unmark();
        }
    }

    /// Clears every mark.
    pub fn reset(&mut self) -> &mut Self {
        self.keep_marks(0);
        self
    }

    /// Finds the open cells within `reach` steps of `goal`. Returns how many lie an even and an odd way off.
    pub fn flood(&mut self, goal: usize, reach: u32, meter: &mut WorkMeter) -> Result<[u32; 2], Stopped> {
        for cell in self.flooded.drain(..) {
            self.distance[cell] = NOT_FLOODED;
        }
        self.distance[goal] = 0;
        self.flooded.push(goal);
        let mut colours = [0; 2];
        let mut done = 0;
        while let Some(&cell) = self.flooded.get(done) {
            meter.spend(1)?;
            done += 1;
            let distance = self.distance[cell];
            colours[distance as usize % 2] += 1;
            for next in self.neighbours(cell) {
                if distance < reach && self.open[next] && !self.is_flooded(next) {
                    self.distance[next] = distance + 1;
                    self.flooded.push(next);
                }
            }
        }
        Ok(colours)
    }

    /// Floods from `goal`, and says whether it finds enough cells of each colour for a walk of `steps` that ends there.
    pub fn has_room(&mut self, goal: usize, steps: u32, meter: &mut WorkMeter) -> Result<bool, Stopped> {
        let [like_goal, unlike_goal] = self.flood(goal, steps - 1, meter)?;
        Ok(like_goal >= steps.div_ceil(2) && unlike_goal >= steps / 2)
    }

    pub fn is_flooded(&self, cell: usize) -> bool {
        self.distance[cell] != NOT_FLOODED
    }
}
