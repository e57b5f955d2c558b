//! No bounds test, and an array that is not cleared between cases.

use super::searches::follows_larger_grid;
use super::{Mistake, Model, SaysYes};
use crate::audit::case::right_answer;
use crate::audit::limits::{allow_cycles, sizes_differ};
use crate::audit::stale_state::CaseContext;
use crate::budget::WorkMeter;

pub const MISTAKE: Mistake = Mistake {
    name: "stale-grid",
    summary: "Walks outside the grid, on cells that are left over from an earlier, larger case.",
    diagnosis: "It behaves like a search that walks on cells left over from an earlier, larger case. Check that each \
        cell is inside the grid, or fill the whole array with walls before each case.",
    is_stale: true,
    fewest_steps: 3,
    needs: |limits| allow_cycles(limits) && sizes_differ(limits),
    model: Model::WrongYes { always: says_yes, sometimes: |maze, earlier, _| Ok(follows_larger_grid(maze, earlier)) },
};

fn says_yes(context: &CaseContext, meter: &mut WorkMeter) -> SaysYes {
    match &context.widened {
        Some(maze) => right_answer(maze, meter),
        None => Ok(false),
    }
}
