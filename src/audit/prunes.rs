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
    maze.parity_ok() && passes_distance(maze) && passes_count(maze)
}
