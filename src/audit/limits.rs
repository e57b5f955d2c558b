//! The ends of the judge's limits, each of which a good file reaches.

use std::fmt;
use std::ops::RangeInclusive;

use super::FileCase;
use crate::maze::{Limits, MAX_CELLS, Maze};

/// One end of the range of N, M or T.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    pub letter: char,
    pub value: u32,
}

/// As in `T = 49`.
impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.letter, self.value)
    }
}

fn header(maze: &Maze) -> [u32; 3] {
    [maze.grid.rows(), maze.grid.columns(), maze.steps]
}

/// The limits without the values that no case can have: T = 0, a grid of one cell, or one of too many.
pub fn usable(limits: &Limits) -> Limits {
    let Limits { rows, columns, steps, .. } = limits;
    let side = |this: &RangeInclusive<u32>, other: &RangeInclusive<u32>| {
        let fewest = if *other.end() < 2 { 2 } else { 1 };
        (*this.start()).max(fewest)..=(*this.end()).min(MAX_CELLS as u32 / (*other.start()).max(1))
    };
    Limits {
        rows: side(rows, columns),
        columns: side(columns, rows),
        steps: (*steps.start()).max(1)..=*steps.end(),
        ..limits.clone()
    }
}

pub fn unreached(file: &[FileCase], limits: &Limits) -> Vec<Bound> {
    let (mut bounds, limits) = (Vec::new(), usable(limits));
    let ranges = [('N', &limits.rows), ('M', &limits.columns), ('T', &limits.steps)];
    for (field, (letter, range)) in ranges.into_iter().enumerate() {
        let is_unreached = |&value: &u32| file.iter().all(|entry| header(&entry.maze)[field] != value);
        let ends = [*range.start(), *range.end()];
        bounds.extend(ends.into_iter().filter(is_unreached).map(|value| Bound { letter, value }));
    }
    bounds.dedup();
    bounds
}

/// T = 0 is never allowed, because some accepted solutions stop reading there.
pub fn allow(limits: &Limits, maze: &Maze) -> bool {
    let [rows, columns, steps] = header(maze);
    limits.rows.contains(&rows) && limits.columns.contains(&columns) && limits.steps.contains(&steps) && steps > 0
}
