//! Parity, made finer. On a lattice of corridors, such as a maze with pillars, the lengths of the paths may differ only
//! by multiples of 4 or 6.
//!
//! Label each junction with the length of any one way to it. A corridor's excess is how far its length is from the
//! difference between the labels of its ends. Along a path the differences add up to the door's label, so the path's
//! length is that label plus some excesses, and whatever divides every excess divides the gap between two lengths.

use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::solve::lengths::gcd;

/// One pass over the corridors is all that it needs.
pub const ENGINE: Engine = Engine { name: "period", run, work_per_cell: 20, growth: 2 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let grid = task.grid;
    // Labels count from 1, which leaves 0 for a junction not reached yet.
    let mut labels = vec![0; grid.open.len()];
    labels[grid.start] = 1;
    let mut todo = vec![grid.start];
    let mut period = 0;
    while let Some(junction) = todo.pop() {
        for (direction, _) in grid.exits(junction) {
            let (steps, end) = grid.corridor_end(junction, direction);
            meter.spend(4 * steps as usize)?;
            let label = labels[junction] + steps;
            // No path goes on from the door, or returns to the start.
            if labels[end] == 0 {
                labels[end] = label;
                if end != grid.door {
                    todo.push(end);
                }
            } else if end != grid.start {
                period = gcd(period, label.abs_diff(labels[end]));
            }
            if period == 2 {
                return Ok(());
            }
        }
    }
    task.known.refute_all_but_every(period);
    Ok(())
}
