//! The door is lost the first time that the search reaches it too early.

use super::{Mistake, Model, SaysYes};
use crate::audit::limits::allow_cycles;
use crate::budget::WorkMeter;
use crate::search::marked_grid::{MarkedGrid, ORDERS};

pub const MISTAKE: Mistake = Mistake {
    name: "door-erased",
    summary: "Marks D as visited when it gets there too early, and never removes the mark.",
    diagnosis: "It behaves like a search that marks D as visited when it gets there too early. Then no other path can \
        end at D. Do not mark D, or remove the mark when you go back.",
    is_stale: false,
    fewest_steps: 3,
    needs: allow_cycles,
    model: Model::WrongNo { variants: ORDERS.len(), says_yes, is_predictable: |_| true },
};

/// The first arrival at the door decides, so follow the search straight to it: a branch from which the door cannot be
/// reached in time leaves no marks, whether it is pruned or not.
fn says_yes(grid: &mut MarkedGrid, order: usize, meter: &mut WorkMeter) -> SaysYes {
    let mut cell = grid.start;
    let mut steps_left = grid.maze.steps;
    while cell != grid.door {
        grid.mark(cell);
        steps_left -= 1;
        grid.flood(grid.door, steps_left, meter)?;
        let exits = ORDERS[order].map(|way| grid.neighbours(cell)[way]);
        let Some(next) = exits.into_iter().find(|&next| grid.is_flooded(next)) else { return Ok(false) };
        cell = next;
    }
    Ok(steps_left == 0)
}
