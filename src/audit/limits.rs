//! The ends of the judge's limits, each of which a good file reaches.

use std::fmt;
use std::ops::RangeInclusive;

use crate::maze::{Limits, MAX_CELLS, Maze};

/// One end of the range of N, M or T.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitEnd {
    pub letter: char,
    pub value: u32,
}

/// As in `T = 49`.
impl fmt::Display for LimitEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = {}", self.letter, self.value)
    }
}

/// The limits without the values that no case can have: T = 0, a grid of one cell, or one of too many.
pub fn usable(limits: &Limits) -> Limits {
    Limits {
        rows: usable_side(&limits.rows, &limits.columns),
        columns: usable_side(&limits.columns, &limits.rows),
        steps: (*limits.steps.start()).max(1)..=*limits.steps.end(),
        ..limits.clone()
    }
}

fn usable_side(side: &RangeInclusive<u32>, other_side: &RangeInclusive<u32>) -> RangeInclusive<u32> {
    let shortest = if *other_side.end() < 2 { 2 } else { 1 };
    let longest = MAX_CELLS as u32 / (*other_side.start()).max(1);
    (*side.start()).max(shortest)..=(*side.end()).min(longest)
}

/// The smallest and largest N, M and T that none of the mazes has.
pub fn unreached<'a>(mazes: impl IntoIterator<Item = &'a Maze>, limits: &Limits) -> Vec<LimitEnd> {
    let limits = usable(limits);
    let mut ends = Vec::new();
    for (letter, range) in [('N', limits.rows), ('M', limits.columns), ('T', limits.steps)] {
        ends.push(LimitEnd { letter, value: *range.start() });
        ends.push(LimitEnd { letter, value: *range.end() });
    }
    ends.dedup();
    for maze in mazes {
        let header = [('N', maze.grid.rows()), ('M', maze.grid.columns()), ('T', maze.steps)];
        ends.retain(|end| !header.contains(&(end.letter, end.value)));
    }
    ends
}

/// T = 0 is never allowed, because some accepted solutions stop reading there.
pub fn allow(limits: &Limits, maze: &Maze) -> bool {
    limits.admit(maze) && maze.steps > 0
}

pub fn most_cells(limits: &Limits) -> u32 {
    limits.rows.end().saturating_mul(*limits.columns.end())
}

/// Whether a grid can offer two ways from S to D, which a single row or column cannot.
pub(super) fn allow_cycles(limits: &Limits) -> bool {
    *limits.rows.end() > 1 && *limits.columns.end() > 1
}

pub(super) fn heights_differ(limits: &Limits) -> bool {
    limits.rows.start() < limits.rows.end()
}

pub(super) fn sizes_differ(limits: &Limits) -> bool {
    heights_differ(limits) || limits.columns.start() < limits.columns.end()
}
