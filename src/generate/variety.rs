//! Keeps a short file varied. Nobody can list every wrong solution, but most go wrong on a simple class of cases,
//! such as a YES with S in a dead end. So of several drafts, the one in the most classes not yet seen is kept.

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use crate::maze::{Cell, Direction, Grid, Maze, SolvedCase, Tile};
use crate::search::prunes::{free_cells, passes_prunes};
use crate::solve::shortest_distance;

/// The weight of a class that no case is in yet. Each case in the class divides it by 4, so after four cases it is 0.
const NEW_CLASS_WEIGHT: u32 = 64;

/// An answer, a measure by its place in [`measures`], and its value.
type Class = (bool, usize, u32);

/// How many cases there are in each class.
#[derive(Default)]
pub struct Variety(FxHashMap<Class, u32>);

impl Variety {
    pub fn novelty(&self, case: &SolvedCase) -> u32 {
        let weight = |class: &Class| NEW_CLASS_WEIGHT / 4u32.saturating_pow(self.0.get(class).copied().unwrap_or(0));
        classes(case).iter().map(weight).sum()
    }

    pub fn add(&mut self, case: &SolvedCase) {
        for class in classes(case) {
            *self.0.entry(class).or_default() += 1;
        }
    }
}

fn classes(case: &SolvedCase) -> Vec<Class> {
    // A case that a prune settles tests nothing else.
    if !passes_prunes(&case.maze) {
        return Vec::new();
    }
    measures(&case.maze).into_iter().enumerate().map(|(measure, value)| (case.yes, measure, value)).collect()
}

/// Each is coarse, so that it has only a handful of values.
fn measures(maze: &Maze) -> Vec<u32> {
    let Maze { grid, steps } = maze;
    let cells = grid.tiles().len() as u32;
    let shortest = shortest_distance(grid).unwrap_or(u32::MAX);
    let magnitude = |number: u32| (number + 1).ilog2();

    let time_and_parity = magnitude(*steps) * 2 + steps % 2;
    let spare_cells = magnitude(free_cells(maze) - steps - 1);
    let spare_steps = magnitude(steps.saturating_sub(shortest));
    let detour = (shortest - grid.manhattan()).min(8);
    let distance_and_has_spare_steps = grid.manhattan().min(3) * 2 + u32::from(*steps > shortest);
    let wall_share_in_fifths = ((cells - free_cells(maze)) * 5).div_ceil(cells);
    let direction_to_door =
        compass_point(grid.start().row.cmp(&grid.door().row), grid.start().column.cmp(&grid.door().column));
    vec![
        grid.rows(),
        grid.columns(),
        time_and_parity,
        spare_cells,
        spare_steps,
        detour,
        distance_and_has_spare_steps,
        wall_share_in_fifths,
        direction_to_door,
        region(grid, grid.start()),
        region(grid, grid.door()),
        exits(grid, grid.start()),
        exits(grid, grid.door()),
    ]
}

/// One of the eight points of the compass, or none.
fn compass_point(down: Ordering, across: Ordering) -> u32 {
    ((down as i32 + 1) * 3 + across as i32 + 1) as u32
}

/// One of the four corners, the four edges and the middle.
fn region(grid: &Grid, cell: Cell) -> u32 {
    let part = |at: u32, side: u32| (at + 1 == side).cmp(&(at == 0));
    compass_point(part(cell.row, grid.rows()), part(cell.column, grid.columns()))
}

fn exits(grid: &Grid, cell: Cell) -> u32 {
    Direction::ALL.into_iter().filter(|&way| grid.tile(cell.step(way)) != Tile::Wall).count() as u32
}
