//! A grid laid out for search: one flat array with a border of wall, so that no move needs a bounds test.

use super::route::Route;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Cell, Direction, Grid, Tile};

/// The distance between rows of `columns` cells. It leaves a wall between them, and it is odd, so that the parity of a
/// cell's index is its checkerboard colour.
pub fn stride(columns: usize) -> usize {
    (columns + 1) | 1
}

/// The index of the next cell that way, where rows are `stride` apart.
#[inline]
pub fn step(cell: usize, direction: Direction, stride: usize) -> usize {
    cell.wrapping_add([stride.wrapping_neg(), stride, usize::MAX, 1][direction as usize])
}

pub struct PaddedGrid {
    pub open: Vec<bool>,
    pub stride: usize,
    pub start: usize,
    pub door: usize,
    /// How many cells are open.
    pub cells: usize,
}

impl PaddedGrid {
    pub fn new(grid: &Grid) -> Self {
        let columns = grid.columns() as usize;
        let stride = stride(columns);
        let mut open = vec![false; (grid.rows() as usize + 2) * stride];
        for (row, tiles) in open.chunks_mut(stride).skip(1).zip(grid.tiles().chunks(columns)) {
            for (open, &tile) in row.iter_mut().zip(tiles) {
                *open = tile != Tile::Wall;
            }
        }
        let [start, door] = [grid.start(), grid.door()].map(|at| (at.row as usize + 1) * stride + at.column as usize);
        let cells = grid.tiles().iter().filter(|&&tile| tile != Tile::Wall).count();
        Self { open, stride, start, door, cells }
    }

    /// Where an open cell is on the grid that this one was made from by [`Self::new`].
    pub fn unpadded(&self, cell: usize) -> Cell {
        Cell::new((cell / self.stride - 1) as u32, (cell % self.stride) as u32)
    }

    /// The smallest grid that holds `cells` of this one, with `ends` as its start and door.
    pub fn crop(&self, cells: &[u32], ends: [u32; 2], meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let place = |cell: u32| ((cell / self.stride as u32) as usize, (cell % self.stride as u32) as usize);
        let mut top = usize::MAX;
        let mut left = usize::MAX;
        let mut bottom = 0;
        let mut right = 0;
        for &cell in cells {
            meter.spend(1)?;
            let (row, column) = place(cell);
            top = top.min(row);
            left = left.min(column);
            bottom = bottom.max(row);
            right = right.max(column);
        }
        let stride = stride(right - left + 1);
        let moved = |cell| {
            let (row, column) = place(cell);
            (row - top + 1) * stride + column - left
        };
        let mut open = vec![false; (bottom - top + 3) * stride];
        for &cell in cells {
            meter.spend(1)?;
            open[moved(cell)] = true;
        }
        Ok(Self { open, stride, start: moved(ends[0]), door: moved(ends[1]), cells: cells.len() })
    }

    #[inline]
    pub fn step(&self, cell: usize, direction: Direction) -> usize {
        step(cell, direction, self.stride)
    }

    /// The open neighbours of `cell`, and the move to each.
    #[inline]
    pub fn exits(&self, cell: usize) -> impl Iterator<Item = (Direction, usize)> + '_ {
        let neighbours = Direction::ALL.into_iter().map(move |direction| (direction, self.step(cell, direction)));
        neighbours.filter(|&(_, next)| self.open[next])
    }

    pub fn is_end(&self, cell: usize) -> bool {
        cell == self.start || cell == self.door
    }

    /// A fork, the start or the door.
    pub fn is_junction(&self, cell: usize) -> bool {
        self.is_end(cell) || self.exits(cell).count() > 2
    }

    /// Each move down a corridor and the cell that it leads to, as far as the next junction.
    pub fn corridor(&self, from: usize, first: Direction) -> impl Iterator<Item = (Direction, usize)> + '_ {
        std::iter::successors(Some((first, self.step(from, first))), |&(came_by, cell)| {
            if self.is_junction(cell) {
                None
            } else {
                self.exits(cell).find(|&(onward, _)| onward != came_by.opposite())
            }
        })
    }

    /// The steps down a corridor, and the junction that they lead to.
    pub fn corridor_end(&self, from: usize, first: Direction) -> (u32, usize) {
        self.corridor(from, first).fold((0, from), |(steps, _), (_, cell)| (steps + 1, cell))
    }

    /// Whether the moves lead from start to door over open cells, none of them twice.
    pub fn is_route(&self, route: &[Direction], meter: &mut WorkMeter) -> Result<bool, Stopped> {
        let mut free = self.open.clone();
        let mut cell = self.start;
        for &direction in route {
            meter.spend(1)?;
            free[cell] = false;
            cell = self.step(cell, direction);
            if !free[cell] {
                return Ok(false);
            }
        }
        Ok(cell == self.door)
    }

    /// A shortest route from start to door, by breadth-first search.
    pub fn shortest_route(&self, meter: &mut WorkMeter) -> Result<Option<Route>, Stopped> {
        let mut towards_door = vec![None; self.open.len()];
        let mut queue = std::collections::VecDeque::from([self.door]);
        while towards_door[self.start].is_none() {
            meter.spend(2)?;
            let Some(cell) = queue.pop_front() else { return Ok(None) };
            for (direction, next) in self.exits(cell) {
                if towards_door[next].is_none() && next != self.door {
                    towards_door[next] = Some(direction.opposite());
                    queue.push_back(next);
                }
            }
        }
        let mut route = Route::new();
        let mut cell = self.start;
        while let Some(direction) = towards_door[cell] {
            meter.spend(1)?;
            route.push(direction);
            cell = self.step(cell, direction);
        }
        Ok(Some(route))
    }
}
