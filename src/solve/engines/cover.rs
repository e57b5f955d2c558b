//! A set of links between neighbouring cells: a path, and at times loops or loose pieces beside it.

use crate::maze::Direction;
use crate::solve::board::Board;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::{Route, opposite};

/// The low four bits of a cell are its links, and this one says that it can have none.
const WALL: u8 = 1 << 4;

/// A set of directions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Ways(u8);

impl Ways {
    pub fn contains(self, direction: Direction) -> bool {
        self.0 & 1 << direction as u8 != 0
    }

    pub fn without(self, direction: Direction) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }
}

impl Iterator for Ways {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let direction = *Direction::ALL.get(self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}

pub struct Cover<'a> {
    pub board: &'a Board,
    cells: Vec<u8>,
    /// How many links there are.
    pub size: u32,
}

impl<'a> Cover<'a> {
    pub fn new(board: &'a Board, route: &[Direction], meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let cells = board.open.iter().map(|&open| if open { 0 } else { WALL }).collect();
        let mut cover = Self { board, cells, size: 0 };
        meter.spend(board.open.len() / 64)?;
        route
            .iter()
            .try_fold(board.start, |cell, &direction| meter.spend(1).map(|()| cover.toggle(cell, direction)))?;
        Ok(cover)
    }

    #[inline]
    pub fn links(&self, cell: usize) -> Ways {
        Ways(self.cells[cell] & !WALL)
    }

    /// The directions in which `cell` has no link, walls or not.
    #[inline]
    pub fn unlinked(&self, cell: usize) -> Ways {
        Ways(!self.cells[cell] & (WALL - 1))
    }

    /// Open, and without a link.
    #[inline]
    pub fn is_free(&self, cell: usize) -> bool {
        self.cells[cell] == 0
    }

    #[inline]
    pub fn is_linked(&self, cell: usize) -> bool {
        self.links(cell) != Ways(0)
    }

    /// The directions in which `cell` has a free neighbour.
    #[inline]
    pub fn free_sides(&self, cell: usize) -> Ways {
        let bit = |side: Direction| u8::from(self.is_free(self.board.step(cell, side))) << side as u8;
        Ways(Direction::ALL.into_iter().map(bit).sum())
    }

    /// Makes or breaks the link that way, and gives the cell at its other end.
    #[inline]
    pub fn toggle(&mut self, cell: usize, direction: Direction) -> usize {
        let next = self.board.step(cell, direction);
        self.size = if self.links(cell).contains(direction) { self.size - 1 } else { self.size + 1 };
        self.cells[cell] ^= 1 << direction as u8;
        self.cells[next] ^= 1 << opposite(direction) as u8;
        next
    }

    /// Toggles the four sides of a square. That raises a bump on a link, or splices two parallel links.
    pub fn flip(&mut self, cell: usize, along: Direction, side: Direction) {
        [along, side, opposite(along), opposite(side)]
            .into_iter()
            .fold(cell, |at, direction| self.toggle(at, direction));
    }

    /// Follows links from `cell`, setting out by `first`. It gives each move and the cell that it leads to, and on a
    /// loop it never ends.
    #[inline]
    pub fn follow(&self, cell: usize, first: Option<Direction>) -> impl Iterator<Item = (Direction, usize)> + '_ {
        let (mut cell, mut onward) = (cell, first);
        std::iter::from_fn(move || {
            let direction = onward?;
            cell = self.board.step(cell, direction);
            onward = self.links(cell).without(opposite(direction)).next();
            Some((direction, cell))
        })
    }

    /// The moves of the piece that begins at the start.
    pub fn route(&self, meter: &mut WorkMeter) -> Result<Route, Stopped> {
        let mut route = Route::with_capacity(self.size as usize);
        for (direction, _) in self.follow(self.board.start, self.links(self.board.start).next()) {
            meter.spend(1)?;
            route.push(direction);
        }
        Ok(route)
    }
}
