//! A solution that has only the prunes, and no search.

use super::{Mistake, Model};
use crate::search::prunes::passes_distance;

pub const MISTAKE: Mistake = Mistake {
    name: "parity-suffices",
    summary: "Never searches: says YES if D is near enough and T has the right parity (even or odd).",
    diagnosis: "This behaves like a search that says YES whenever parity and distance allow it. \
        Those tests can only prove a NO, so search for the path after them.",
    is_stale: false,
    fewest_steps: 2,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, _| Ok(passes_distance(context.maze)),
        sometimes: |maze, _, _| Ok(maze.parity_ok() && passes_distance(maze)),
    },
};
