//! A set of edges between neighbouring cells: a path, and at times cycles or loose ends beside it.

use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;
use crate::solve::padded_grid::PaddedGrid;
use crate::solve::route::Route;

/// The low four bits of a cell are its edges, and this one says that it can have none.
const WALL: u8 = 1 << 4;

/// A set of directions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
    }

    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }
}

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}

pub struct EdgeSet<'a> {
    pub grid: &'a PaddedGrid,
    cells: Vec<u8>,
    /// How many edges there are.
    pub size: u32,
}

impl<'a> EdgeSet<'a> {
    pub fn new(grid: &'a PaddedGrid, route: &[Direction], meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let cells = grid.open.iter().map(|&open| if open { 0 } else { WALL }).collect();
        let mut edges = Self { grid, cells, size: 0 };
        meter.spend(grid.open.len() / 64)?;
        let mut cell = grid.start;
        for &direction in route {
            meter.spend(1)?;
            cell = edges.toggle(cell, direction);
        }
        Ok(edges)
    }

    #[inline]
    pub fn at(&self, cell: usize) -> Directions {
        Directions(self.cells[cell] & !WALL)
    }

    /// The directions in which `cell` has no edge, walls or not.
    #[inline]
    pub fn absent_at(&self, cell: usize) -> Directions {
        Directions(!self.cells[cell] & (WALL - 1))
    }

    /// Open, and without an edge.
    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        self.cells[cell] == 0
    }

    #[inline]
    pub fn is_used(&self, cell: usize) -> bool {
        self.at(cell) != Directions(0)
    }

    /// The directions in which `cell` has a free neighbour.
    #[inline]
    pub fn free_sides(&self, cell: usize) -> Directions {
        let bit = |side: Direction| u8::from(self.is_free(self.grid.step(cell, side))) << side as u8;
        Directions(Direction::ALL.into_iter().map(bit).sum())
    }

    /// Makes or breaks the edge that way, and gives the cell at its other end.
    #[inline]
    pub fn toggle(&mut self, cell: usize, direction: Direction) -> usize {
        let next = self.grid.step(cell, direction);
        self.size = if self.at(cell).contains(direction) { self.size - 1 } else { self.size + 1 };
        self.cells[cell] ^= 1 << direction as u8;
        self.cells[next] ^= 1 << direction.opposite() as u8;
        next
    }

    /// Toggles the four sides of a square. That raises a bump on an edge, or splices two parallel edges.
    pub fn flip(&mut self, cell: usize, along: Direction, side: Direction) {
        let mut corner = cell;
        for direction in [along, side, along.opposite(), side.opposite()] {
            corner = self.toggle(corner, direction);
        }
    }

    /// Follows edges from `cell`, setting out by `first`. It gives each move and the cell that it leads to, and on a
    /// cycle it never ends.
    #[inline]
    pub fn follow(&self, mut cell: usize, first: Option<Direction>) -> impl Iterator<Item = (Direction, usize)> + '_ {
        let mut onward = first;
        std::iter::from_fn(move || {
            let direction = onward?;
            cell = self.grid.step(cell, direction);
            onward = self.at(cell).without(direction.opposite()).next();
            Some((direction, cell))
        })
    }

    /// Follows the edges from the start.
    #[inline]
    pub fn follow_path(&self) -> impl Iterator<Item = (Direction, usize)> + '_ {
        self.follow(self.grid.start, self.at(self.grid.start).next())
    }

    /// The moves of the path that begins at the start.
    pub fn route(&self, meter: &mut WorkMeter) -> Result<Route, Stopped> {
        let mut route = Route::with_capacity(self.size as usize);
        for (direction, _) in self.follow_path() {
            meter.spend(1)?;
            route.push(direction);
        }
        Ok(route)
    }
}
