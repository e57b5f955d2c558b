//! A finer parity check. On a lattice of corridors, such as a street plan, the lengths of the paths may leave only a
//! few remainders when divided by 4 or 6.
//!
//! Take S and D away, and label each junction with the length of any one way to it. A corridor's excess is how far its
//! length is from the difference between the labels of its ends. The period is the greatest divisor of every excess.
//! Between two junctions, every path then has the difference of their labels as its length, modulo the period.
//!
//! S and D are left out because they may lie inside a corridor, where they would break the pattern. A path uses one
//! corridor at each of them, and each such pair gives one remainder.

use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::solve::lengths::gcd;
use crate::solve::padded_grid::PaddedGrid;

/// It needs one pass over the corridors for each exit of S.
pub const ENGINE: Engine = Engine { name: "period", run, work_per_cell: 30, growth: 2 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let grid = task.grid;
    let mut labels = Labels { grid, of_junction: vec![0; grid.open.len()], period: 0 };
    // The lengths of the corridors that join S to D with no junction between.
    let mut direct = Vec::new();
    let mut remainders = Vec::new();
    for (first_steps, first) in corridors(grid, grid.start) {
        if first == grid.door {
            direct.push(first_steps);
            continue;
        }
        labels.spread_from(first, meter)?;
        if labels.period == 2 {
            return Ok(());
        }
        for (last_steps, last) in corridors(grid, grid.door) {
            if let Some(between) = labels.of_junction[last].checked_sub(1) {
                remainders.push(first_steps + between + last_steps);
            }
        }
    }
    let has_remainder = |steps: u32| remainders.iter().any(|other| other.abs_diff(steps).is_multiple_of(labels.period));
    task.known.refute_unless(|steps| direct.contains(&steps) || has_remainder(steps));
    Ok(())
}

/// The length of each corridor at a junction, and the junction at its other end.
fn corridors(grid: &PaddedGrid, junction: usize) -> impl Iterator<Item = (u32, usize)> {
    grid.exits(junction).map(move |(direction, _)| grid.corridor_end(junction, direction))
}

struct Labels<'a> {
    grid: &'a PaddedGrid,
    /// One more than the length of a way to each junction, or 0 if none is known.
    of_junction: Vec<u32>,
    /// It divides every excess seen so far.
    period: u32,
}

impl Labels<'_> {
    /// Labels the junctions that `first` reaches without passing S or D. Stops early once the period is only parity.
    fn spread_from(&mut self, first: usize, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.of_junction.fill(0);
        self.of_junction[first] = 1;
        let mut todo = vec![first];
        while self.period != 2
            && let Some(junction) = todo.pop()
        {
            for (steps, end) in corridors(self.grid, junction).filter(|&(_, end)| !self.grid.is_end(end)) {
                meter.spend(2 * steps as usize)?;
                let label = self.of_junction[junction] + steps;
                if self.of_junction[end] == 0 {
                    self.of_junction[end] = label;
                    todo.push(end);
                } else {
                    self.period = gcd(self.period, label.abs_diff(self.of_junction[end]));
                }
            }
        }
        Ok(())
    }
}
