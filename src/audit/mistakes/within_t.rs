//! The problem read as "by T" and not "at T".

use super::searches::is_within_t;
use super::{Mistake, Model};

pub const MISTAKE: Mistake = Mistake {
    name: "within-t",
    summary: "Searches breadth-first, and says YES if the door is at most T away.",
    diagnosis: "This behaves like a search that accepts any arrival up to T, as a breadth-first one does. \
        The door opens at T exactly, so search depth-first for a path of that very length.",
    is_stale: false,
    fewest_steps: 3,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, meter| is_within_t(context.maze, meter),
        sometimes: |maze, _, meter| is_within_t(maze, meter),
    },
};
