//! A breadth-first search whose distance is compared with T.

use super::searches::shortest;
use super::{Mistake, Model};
use crate::audit::limits::allow_cycles;

pub const MISTAKE: Mistake = Mistake {
    name: "shortest-only",
    summary: "Says YES only if the shortest path has exactly T steps.",
    diagnosis: "It behaves like a breadth-first search (BFS), which finds only shortest paths. A longer path of \
        exactly T steps also means YES. Use a depth-first search (DFS), and remove each visited mark when you go back.",
    is_stale: false,
    fewest_steps: 3,
    needs: allow_cycles,
    model: Model::WrongNo {
        variants: 1,
        says_yes: |grid, _, meter| Ok(shortest(grid.maze, meter)? == Some(grid.maze.steps)),
        is_predictable: |_| true,
    },
};
