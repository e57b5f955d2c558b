//! Parity, made finer. On a lattice of corridors, such as a maze with pillars, the lengths of the paths may differ only
//! by multiples of 4 or 6.
//!
//! Give each junction the length of any one way to it. A corridor then takes some steps more or less than the difference
//! between its ends. Along a path the differences add up to the door's figure, so whatever divides every corridor's
//! excess divides the path's.

use super::Task;
use crate::solve::lengths::gcd;
use crate::solve::meter::{Stopped, WorkMeter};

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let board = task.board;
    // They count from 1, which leaves 0 for a junction not reached yet.
    let mut figures = vec![0; board.open.len()];
    figures[board.start] = 1;
    let (mut todo, mut period) = (vec![board.start], 0);
    while let Some(junction) = todo.pop() {
        for (direction, _) in board.exits(junction) {
            let (steps, end) = board.corridor_end(junction, direction);
            meter.spend(4 * steps as usize)?;
            let figure = figures[junction] + steps;
            // No path goes on from the door, or returns to the start.
            if figures[end] == 0 {
                figures[end] = figure;
                todo.extend((end != board.door).then_some(end));
            } else if end != board.start {
                period = gcd(period, figure.abs_diff(figures[end]));
            }
            if period == 2 {
                return Ok(());
            }
        }
    }
    task.facts.refute_all_but_every(period);
    Ok(())
}
