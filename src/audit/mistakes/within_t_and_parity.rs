//! A solution that assumes that any even number of spare steps can be used up.

use super::searches::is_within_t;
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "within-t-and-parity",
    summary: "Says YES if D can be reached in time with an even number of steps left over.",
    diagnosis: "It behaves like a search that accepts reaching D early, with an even number of steps left. The dog \
        cannot always use up those steps, so use a depth-first search (DFS) to find a path of exactly T steps.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| is_within_t(context.maze, meter),
        sometimes: |maze, _, meter| Ok(maze.parity_ok() && is_within_t(maze, meter)?),
    },
};
