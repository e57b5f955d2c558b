//! A solution that assumes that any even number of spare steps can be used up.

use super::searches::is_within_t;
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "within-t-and-parity",
    summary: "Says YES if the door is at most T away and the parity matches.",
    diagnosis: "This behaves like a search that accepts a door at most T away if the parity matches. \
        Spare steps cannot always be used up, so search depth-first for a path of exactly T.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| is_within_t(context.maze, meter),
        sometimes: |maze, _, meter| Ok(maze.parity_ok() && is_within_t(maze, meter)?),
    },
};
