//! Refutes the gaps just above the shortest path. A path never turns straight back, and the lengths of the walks that
//! never do are easy to list. On a street plan, a search would have to try every shortest path.

use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;
use crate::solve::padded_grid::PaddedGrid;

/// How many lengths it looks at, from the shortest up. Longer walks can go round a loop, and then prove little.
const LENGTHS: u32 = u16::BITS;

/// It needs one pass over the block for each length.
pub const ENGINE: Engine = Engine { name: "walks", run, work_per_cell: 100, growth: 2 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let grid = task.grid;
    let shortest = task.known.shortest;
    let Some(most) = task.wanted().within(0, shortest + 2 * (LENGTHS - 1)).max() else { return Ok(()) };
    let passes = (most - shortest) / 2 + 1;
    let (nearest_first, distances) = distances_to_door(grid, meter)?;
    // For each cell and first move, bit k says that some walk to the door makes k moves away from it.
    let mut walks = vec![[0u16; 4]; grid.open.len()];
    for _ in 0..passes {
        for cell in nearest_first[1..].iter().map(|&cell| cell as usize) {
            meter.spend(4)?;
            for (direction, next) in grid.exits(cell).filter(|&(_, next)| next != grid.start) {
                let onward = Direction::ALL.into_iter().filter(|&onward| onward != direction.opposite());
                let rest =
                    onward.fold(u16::from(next == grid.door), |rest, onward| rest | walks[next][onward as usize]);
                walks[cell][direction as usize] = rest << u8::from(distances[next] > distances[cell]);
            }
        }
    }
    // Each pass settles one more bit, and each move away from the door makes a walk two steps longer.
    let from_start = walks[grid.start].into_iter().fold(0, |all, bits| all | bits);
    for steps in (0..passes).filter(|bit| from_start >> bit & 1 == 0).map(|bit| shortest + 2 * bit) {
        task.known.refute(steps, steps);
    }
    Ok(())
}

/// The cells in order of their distance from the door, and that distance for each cell.
fn distances_to_door(grid: &PaddedGrid, meter: &mut WorkMeter) -> Result<(Vec<u32>, Vec<u32>), Stopped> {
    let mut distances = vec![u32::MAX; grid.open.len()];
    distances[grid.door] = 0;
    let mut cells = vec![grid.door as u32];
    let mut index = 0;
    while let Some(&cell) = cells.get(index) {
        meter.spend(2)?;
        index += 1;
        for (_, next) in grid.exits(cell as usize) {
            if distances[next] == u32::MAX {
                distances[next] = distances[cell as usize] + 1;
                cells.push(next as u32);
            }
        }
    }
    Ok((cells, distances))
}
