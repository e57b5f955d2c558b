//! The shorter routes that one route holds.
//!
//! A winding route gives paths of many lengths. Split it anywhere. Before the split, take every shortcut between its
//! own cells. After it, flatten any number of bumps, each of which saves two steps.

use super::lengths::LengthSet;
use super::padded_grid::{step, stride};
use super::route::Route;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Cell, Direction};

/// Every length that [`shorten`] can give.
pub fn lengths_within(route: &[Direction], meter: &mut WorkMeter) -> Result<LengthSet, Stopped> {
    let mut split = Split::new(route, meter)?;
    let mut intervals = vec![split.range()];
    while split.advance() {
        meter.spend(2)?;
        let (low, high) = split.range();
        match intervals.last_mut() {
            Some((first, _)) if high + 2 >= *first => *first = low.min(*first),
            _ => intervals.push((low, high)),
        }
    }
    intervals.sort_unstable();
    Ok(LengthSet::from_intervals(intervals))
}

/// A route of `steps` between the same ends, over cells of `route`. `steps` has the parity of its length.
pub fn shorten(route: &[Direction], steps: u32, meter: &mut WorkMeter) -> Option<Route> {
    let mut split = Split::new(route, meter).ok()?;
    while !split.gives(steps) {
        meter.spend(2).ok()?;
        if !split.advance() {
            return None;
        }
    }
    let (_, longest) = split.range();
    let mut bumps = (longest - steps) / 2;
    let mut tail = Route::new();
    for &direction in route[split.index..].iter().rev() {
        meter.spend(1).ok()?;
        tail.push(direction);
        while bumps > 0 && flatten_last(&mut tail) {
            bumps -= 1;
        }
    }
    let mut shorter = split.head();
    shorter.extend(tail.iter().rev());
    Some(shorter)
}

/// If the last three moves are a bump (out, along and back), leaves only the one along.
fn flatten_last(moves: &mut Route) -> bool {
    match moves[..] {
        [.., out, along, back] if back == out.opposite() => {
            moves.truncate(moves.len() - 3);
            moves.push(along);
            true
        }
        _ => false,
    }
}

/// The first move of each bump that flattening finds as it works back from the end.
fn bumps(route: &[Direction], meter: &mut WorkMeter) -> Result<Vec<u32>, Stopped> {
    let mut tail = Route::new();
    let mut bumps = Vec::new();
    for (index, &direction) in route.iter().enumerate().rev() {
        meter.spend(1)?;
        tail.push(direction);
        while flatten_last(&mut tail) {
            bumps.push(index as u32);
        }
    }
    Ok(bumps)
}

/// A place to split a route, moving from its start to its end.
struct Split<'a> {
    route: &'a [Direction],
    index: usize,
    cell: usize,
    stride: usize,
    /// For each cell so far, how many cells the quickest way to it has. 0 for the others.
    reach: Vec<u32>,
    /// The bumps from here on, last first.
    bumps: Vec<u32>,
}

impl<'a> Split<'a> {
    fn new(route: &'a [Direction], meter: &mut WorkMeter) -> Result<Self, Stopped> {
        // Far enough from the limits of `u32` for any route.
        let origin = Cell::new(1 << 30, 1 << 30);
        let mut at = origin;
        // The corners of the box that holds the route.
        let mut low = origin;
        let mut high = origin;
        for &direction in route {
            meter.spend(1)?;
            at = at.step(direction);
            low = Cell::new(low.row.min(at.row), low.column.min(at.column));
            high = Cell::new(high.row.max(at.row), high.column.max(at.column));
        }
        let stride = stride((high.column - low.column + 1) as usize);
        let cell = (origin.row - low.row + 1) as usize * stride + (origin.column - low.column) as usize;
        let mut reach = vec![0; (high.row - low.row + 3) as usize * stride];
        reach[cell] = 1;
        Ok(Self { route, index: 0, cell, stride, reach, bumps: bumps(route, meter)? })
    }

    /// The least and greatest length that a split here gives.
    fn range(&self) -> (u32, u32) {
        let longest = self.reach[self.cell] - 1 + (self.route.len() - self.index) as u32;
        (longest - 2 * self.bumps.len() as u32, longest)
    }

    fn gives(&self, steps: u32) -> bool {
        let (shortest, longest) = self.range();
        (shortest..=longest).contains(&steps)
    }

    /// Moves the split one step on, unless it is at the end.
    fn advance(&mut self) -> bool {
        let Some(&direction) = self.route.get(self.index) else { return false };
        while self.bumps.pop_if(|bump| *bump as usize == self.index).is_some() {}
        self.index += 1;
        self.cell = step(self.cell, direction, self.stride);
        // A cell that is not reached yet holds 0, which wraps round to the greatest distance.
        let before = Direction::ALL.map(|back| self.reach[step(self.cell, back, self.stride)].wrapping_sub(1));
        self.reach[self.cell] = before.into_iter().fold(u32::MAX, u32::min) + 2;
        true
    }

    /// The quickest way from the start to the split.
    fn head(&self) -> Route {
        let mut head = Route::with_capacity(self.route.len());
        let mut cell = self.cell;
        for reach in (1..self.reach[cell]).rev() {
            let back = Direction::ALL.into_iter().find(|&back| self.reach[step(cell, back, self.stride)] == reach);
            let Some(back) = back else { break };
            head.push(back.opposite());
            cell = step(cell, back, self.stride);
        }
        head.reverse();
        head
    }
}
