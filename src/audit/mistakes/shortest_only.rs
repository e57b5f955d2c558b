//! A breadth-first search whose distance is compared with T.

use super::searches::shortest;
use super::{Mistake, Model};
use crate::audit::limits::allow_cycles;

pub const MISTAKE: Mistake = Mistake {
    name: "shortest-only",
    summary: "Says YES only if the shortest path takes exactly T.",
    diagnosis: "This behaves like a search that accepts only a shortest path, as a breadth-first one does. \
        A longer path counts too, so search depth-first and backtrack.",
    is_stale: false,
    fewest_steps: 3,
    needs: allow_cycles,
    model: Model::WrongNo {
        variants: 1,
        says_yes: |grid, _, meter| Ok(shortest(grid.maze, meter)? == Some(grid.maze.steps)),
        is_predictable: |_| true,
    },
};
