//! The depth-first search that students write, with a count of the cells that it enters.
//!
//! The audit uses it to judge slow solutions, and the page plays it step by step. Verdicts come from `solve`, not from
//! here.

pub mod marked_grid;
pub mod prunes;
mod recording;
#[cfg(test)]
mod tests;

pub use recording::{Obstacle, Recording, Recordings, Step};

use crate::budget::Stopped;
use crate::maze::Direction;
use marked_grid::{DirectionOrder, MarkedGrid};

/// A search from S that stops at its first escape.
#[derive(Clone, Copy)]
pub struct Search {
    pub order: DirectionOrder,
    /// Whether it turns back when the Manhattan distance to D is more than the steps left.
    pub prunes_by_distance: bool,
    /// It gives up when it would enter more cells than this.
    pub max_cells: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// A cell counts each time, even if the search turns back from it at once. S counts too.
    pub cells_entered: u64,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Escaped,
    NoEscape,
    GaveUp,
}

/// What the search finds in a cell that it enters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    GoesOn,
    DoorTooEarly,
    OutOfTime,
    /// The distance prune.
    TooFar,
    Escaped,
}

/// Follows a search as it runs. `()` follows nothing, and costs nothing.
pub trait Watcher {
    /// Blocked moves make the search slower, so only a watcher that asks is told of them.
    const SEES_BLOCKED_MOVES: bool = false;

    /// A wall, the edge or its own trail is in the way.
    fn blocked(&mut self, _: Direction) {}

    fn entered(&mut self, _: Direction, _: Arrival) {}

    /// The search has tried all four directions from a cell other than S, and leaves it.
    fn went_back(&mut self) {}

    /// May give the number of cells that the search would enter after `cell`, which is marked. They are then skipped.
    fn skip(&mut self, _: &mut MarkedGrid, _cell: usize, _steps_left: u32) -> Result<Option<u64>, Stopped> {
        Ok(None)
    }
}

impl Watcher for () {}

impl Search {
    /// The search with the distance prune.
    pub fn pruned(order: DirectionOrder, max_cells: u64) -> Self {
        Self { order, prunes_by_distance: true, max_cells }
    }

    pub fn run(self, grid: &mut MarkedGrid) -> Outcome {
        self.run_watched(grid, &mut ())
    }

    pub fn run_watched<W: Watcher>(self, grid: &mut MarkedGrid, watcher: &mut W) -> Outcome {
        let mut cells_entered = 1;
        let mut cell = grid.start;
        let mut steps_left = grid.maze.steps;
        if self.arrival(grid, cell, steps_left) != Arrival::GoesOn {
            return Outcome { cells_entered, ending: Ending::NoEscape };
        }
        let offsets = self.order.map(|way| grid.neighbours(cell)[way].wrapping_sub(cell));
        let ways_from =
            |grid: &MarkedGrid, cell| if W::SEES_BLOCKED_MOVES { 0b1111 } else { open_ways(grid, cell, offsets) };
        grid.reset().mark(cell);
        // One bit for each way that is still to be tried from this cell. `trail` has the same for the cells before it.
        let mut untried = ways_from(grid, cell);
        let mut trail: Vec<(usize, u8)> = Vec::new();
        let ending = loop {
            if untried == 0 {
                let Some(previous) = trail.pop() else { break Ending::NoEscape };
                grid.unmark();
                (cell, untried) = previous;
                steps_left += 1;
                watcher.went_back();
                continue;
            }
            let way = untried.trailing_zeros() as usize % 4;
            untried &= untried - 1;
            let direction = Direction::ALL[self.order[way] % 4];
            let next = cell.wrapping_add(offsets[way]);
            if W::SEES_BLOCKED_MOVES && !grid.is_open(next) {
                watcher.blocked(direction);
                continue;
            }
            if cells_entered >= self.max_cells {
                break Ending::GaveUp;
            }
            cells_entered += 1;
            let arrival = self.arrival(grid, next, steps_left - 1);
            watcher.entered(direction, arrival);
            match arrival {
                Arrival::GoesOn => grid.mark(next),
                Arrival::Escaped => break Ending::Escaped,
                _ => continue,
            }
            match watcher.skip(grid, next, steps_left - 1) {
                Ok(None) => {
                    trail.push((cell, untried));
                    cell = next;
                    untried = ways_from(grid, cell);
                    steps_left -= 1;
                }
                Ok(Some(skipped)) => {
                    cells_entered += skipped;
                    grid.unmark();
                }
                Err(Stopped) => break Ending::GaveUp,
            }
        };
        Outcome { cells_entered: cells_entered.min(self.max_cells), ending }
    }

    #[inline]
    fn arrival(self, grid: &MarkedGrid, cell: usize, steps_left: u32) -> Arrival {
        if cell == grid.door {
            if steps_left == 0 { Arrival::Escaped } else { Arrival::DoorTooEarly }
        } else if steps_left == 0 {
            Arrival::OutOfTime
        } else if self.prunes_by_distance && grid.manhattan_to_door(cell) > steps_left {
            Arrival::TooFar
        } else {
            Arrival::GoesOn
        }
    }
}

/// One bit for each offset that leads to an open cell. Testing all four at once avoids mispredicted branches.
#[inline]
fn open_ways(grid: &MarkedGrid, cell: usize, offsets: [usize; 4]) -> u8 {
    (0..offsets.len()).map(|way| u8::from(grid.is_open(cell.wrapping_add(offsets[way]))) << way).sum()
}
