//! Marks that are set, as in a flood fill, and never cleared.

use super::{Mistake, Model, SaysYes};
use crate::audit::limits::allow_cycles;
use crate::budget::WorkMeter;
use crate::search::marked_grid::{MarkedGrid, ORDERS};

pub const MISTAKE: Mistake = Mistake {
    name: "no-backtrack",
    summary: "Leaves a cell marked as visited when it goes back from it.",
    diagnosis: "It behaves like a search that leaves a cell marked as visited when it goes back. Remove the mark \
        after the recursive call, so that other paths can use the cell.",
    is_stale: false,
    fewest_steps: 4,
    needs: allow_cycles,
    model: Model::WrongNo { variants: STYLES.len() * ORDERS.len(), says_yes, is_predictable: |_| true },
};

/// Where a search turns back, apart from the door.
#[derive(Clone, Copy)]
enum TurnsBack {
    TooFar,
    OutOfTime,
    Never,
}

/// Which of the cells that it turns back from are still marked.
#[derive(Clone, Copy)]
enum AlsoMarks {
    Nothing,
    AllButDoor,
    All,
}

/// Marks that are never cleared make these details of style matter. The hardest to catch comes first.
const STYLES: [(TurnsBack, AlsoMarks); 8] = [
    (TurnsBack::TooFar, AlsoMarks::Nothing),
    (TurnsBack::TooFar, AlsoMarks::AllButDoor),
    (TurnsBack::TooFar, AlsoMarks::All),
    (TurnsBack::OutOfTime, AlsoMarks::Nothing),
    (TurnsBack::OutOfTime, AlsoMarks::AllButDoor),
    (TurnsBack::OutOfTime, AlsoMarks::All),
    (TurnsBack::Never, AlsoMarks::Nothing),
    (TurnsBack::Never, AlsoMarks::All),
];

fn says_yes(grid: &mut MarkedGrid, variant: usize, meter: &mut WorkMeter) -> SaysYes {
    let (turns_back, also_marks) = STYLES[variant / ORDERS.len()];
    let order = ORDERS[variant % ORDERS.len()];
    let steps = grid.maze.steps;
    // The cells still to try, each with the time of getting there. A grid of HDU's size needs no more room.
    let mut pending: Vec<(usize, u32)> = Vec::with_capacity(64);
    pending.push((grid.start, 0));
    while let Some((cell, time)) = pending.pop() {
        if !grid.is_open(cell) {
            continue;
        }
        meter.spend(1)?;
        let is_door = cell == grid.door;
        if is_door && time == steps {
            return Ok(true);
        }
        let is_late = match turns_back {
            TurnsBack::TooFar => time + grid.manhattan_to_door(cell) > steps,
            TurnsBack::OutOfTime => time == steps,
            TurnsBack::Never => false,
        };
        if is_door || is_late {
            match also_marks {
                AlsoMarks::All => grid.mark(cell),
                AlsoMarks::AllButDoor if !is_door => grid.mark(cell),
                _ => {}
            }
        } else {
            grid.mark(cell);
            let exits = grid.neighbours(cell);
            for way in order.into_iter().rev() {
                // Adding every exit and taking back the closed ones needs no branch, which makes it far quicker.
                pending.push((exits[way], time + 1));
                pending.truncate(pending.len() - usize::from(!grid.is_open(exits[way])));
            }
        }
    }
    Ok(false)
}
