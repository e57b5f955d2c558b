//! Keeps a short file varied. Nobody can list every wrong solution, but most go wrong on a simple class of cases,
//! such as a YES with S in a dead end. So of several drafts, the one in the most classes not yet seen is kept.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::audit::SolvedCase;
use crate::audit::mistakes::{free_cells, passes_prunes};
use crate::maze::{Cell, Direction, Grid, Tile};
use crate::solve::shortest_distance;

/// An answer, a measure by its place in [`measures`], and its value.
type Class = (bool, usize, u32);

/// How many cases there are in each class.
#[derive(Default)]
pub struct Variety(FxHashMap<Class, u32>);

impl Variety {
    /// Each class counts a quarter as much for every case that it has already.
    pub fn novelty(&self, case: &SolvedCase) -> u32 {
        classes(case).map(|class| 64 >> (2 * self.0.get(&class).map_or(0, |&seen| seen.min(4)))).sum()
    }

    pub fn add(&mut self, case: &SolvedCase) {
        classes(case).for_each(|class| *self.0.entry(class).or_default() += 1);
    }
}

/// None for a case that a prune settles, because it tests nothing else.
fn classes(case: &SolvedCase) -> impl Iterator<Item = Class> {
    let values = passes_prunes(&case.maze).then(|| measures(case)).into_iter().flatten();
    values.enumerate().map(|(measure, value)| (case.yes, measure, value))
}

fn measures(SolvedCase { maze, .. }: &SolvedCase) -> [u32; 13] {
    let (grid, steps) = (&maze.grid, maze.steps);
    let (start, door, cells) = (grid.start(), grid.door(), grid.tiles().len() as u32);
    let shortest = shortest_distance(grid).unwrap_or(u32::MAX);
    let magnitude = |number: u32| (number + 1).ilog2();
    [
        grid.rows(),
        grid.columns(),
        magnitude(steps) * 2 + steps % 2,
        magnitude(free_cells(maze) - steps - 1),
        magnitude(steps.saturating_sub(shortest)),
        (shortest - grid.manhattan()).min(8),
        grid.manhattan().min(3) * 2 + u32::from(steps > shortest),
        ((cells - free_cells(maze)) * 5).div_ceil(cells),
        bearing(start.row.cmp(&door.row), start.column.cmp(&door.column)),
        region(grid, start),
        region(grid, door),
        exits(grid, start),
        exits(grid, door),
    ]
}

fn bearing(down: Ordering, across: Ordering) -> u32 {
    ((down as i32 + 1) * 3 + across as i32 + 1) as u32
}

/// One of the four corners, the four edges and the middle.
fn region(grid: &Grid, cell: Cell) -> u32 {
    let part = |at: u32, side: u32| (at + 1 == side).cmp(&(at == 0));
    bearing(part(cell.row, grid.rows()), part(cell.column, grid.columns()))
}

fn exits(grid: &Grid, cell: Cell) -> u32 {
    Direction::ALL.into_iter().filter(|&way| grid.tile(cell.step(way)) != Tile::Wall).count() as u32
}
