//! The ends of the judge's limits, each of which a good file reaches.

use std::fmt;
use std::ops::RangeInclusive;

use super::case::FileCase;
use crate::maze::{Limits, MAX_CELLS, Maze};

/// A YES is long if its T is at least this share of the longest path that the limits allow, in percent.
const LONG_YES_PERCENT: u64 = 90;

/// Something at the edge of the limits, which a good set has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LimitEnd {
    /// The smallest or largest N, M or T.
    Value { letter: char, value: u32 },
    /// A YES with at least this T. A NO with a large T is often found without a search, so it does not show that a
    /// solution's numbers, arrays and stack are large enough.
    LongYes { steps: u32 },
}

impl LimitEnd {
    fn is_reached_by(self, FileCase { maze, yes }: &FileCase) -> bool {
        match self {
            Self::Value { letter, value } => {
                [('N', maze.grid.rows()), ('M', maze.grid.columns()), ('T', maze.steps)].contains(&(letter, value))
            }
            Self::LongYes { steps } => *yes == Some(true) && maze.steps >= steps,
        }
    }
}

/// As in `T = 49`.
impl fmt::Display for LimitEnd {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value { letter, value } => write!(f, "{letter} = {value}"),
            Self::LongYes { steps } => write!(f, "a YES with T >= {steps}"),
        }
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

/// The ends of the limits that none of the cases reaches.
pub fn unreached<'a>(cases: impl IntoIterator<Item = &'a FileCase>, limits: &Limits) -> Vec<LimitEnd> {
    let limits = usable(limits);
    let mut ends = Vec::new();
    for (letter, range) in [('N', &limits.rows), ('M', &limits.columns), ('T', &limits.steps)] {
        ends.push(LimitEnd::Value { letter, value: *range.start() });
        ends.push(LimitEnd::Value { letter, value: *range.end() });
    }
    ends.dedup();
    let longest = longest_path(&limits);
    if !is_within_hdu_size(&limits) && longest >= *limits.steps.start() {
        ends.push(LimitEnd::LongYes { steps: (u64::from(longest) * LONG_YES_PERCENT).div_ceil(100) as u32 });
    }
    for case in cases {
        ends.retain(|end| !end.is_reached_by(case));
    }
    ends
}

/// Whether every grid fits into the largest of HDU 1010.
pub fn is_within_hdu_size(limits: &Limits) -> bool {
    let judges = Limits::default();
    limits.rows.end() <= judges.rows.end() && limits.columns.end() <= judges.columns.end()
}

/// The most steps that a YES can have.
pub fn longest_path(limits: &Limits) -> u32 {
    most_cells(limits).min(MAX_CELLS as u32).saturating_sub(1).min(*limits.steps.end())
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
