//! The problem read as "by T" and not "at T".

use super::searches::is_within_t;
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "within-t",
    summary: "Says YES if D can be reached in T steps or fewer, as a breadth-first search does.",
    diagnosis: "It behaves like a breadth-first search (BFS) that accepts reaching D before time T. The door is open \
        only at time T, so use a depth-first search (DFS) to find a path of exactly T steps.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| is_within_t(context.maze, meter),
        sometimes: |maze, _, meter| is_within_t(maze, meter),
    },
};
