//! The three tests with which the textbook solution answers NO before it searches: parity, distance and free cells.

use crate::maze::{Maze, Tile};

/// S and D included.
pub fn free_cells(maze: &Maze) -> u32 {
    maze.grid.tiles().iter().filter(|&&tile| tile != Tile::Wall).count() as u32
}

pub fn passes_distance(maze: &Maze) -> bool {
    maze.grid.manhattan() <= maze.steps
}

pub fn passes_count(maze: &Maze) -> bool {
    maze.steps < free_cells(maze)
}

/// Whether a solution with all three has to search at all.
pub fn passes_prunes(maze: &Maze) -> bool {
    Prunes::ALL.first_to_reject(maze).is_none()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prune {
    Parity,
    Distance,
    FreeCells,
}

/// The prunes that a solution has.
#[derive(Clone, Copy, Debug)]
pub struct Prunes {
    pub parity: bool,
    pub distance: bool,
    pub free_cells: bool,
}

impl Prunes {
    pub const NONE: Self = Self { parity: false, distance: false, free_cells: false };
    pub const ALL: Self = Self { parity: true, distance: true, free_cells: true };

    /// The prune that answers NO before the search starts, if any does.
    pub fn first_to_reject(self, maze: &Maze) -> Option<Prune> {
        if self.parity && !maze.parity_ok() {
            Some(Prune::Parity)
        } else if self.distance && !passes_distance(maze) {
            Some(Prune::Distance)
        } else if self.free_cells && !passes_count(maze) {
            Some(Prune::FreeCells)
        } else {
            None
        }
    }
}
