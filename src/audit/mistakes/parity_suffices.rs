//! A solution that has only the prunes, and no search.

use super::{Mistake, Model};
use crate::search::prunes::passes_distance;

pub const MISTAKE: Mistake = Mistake {
    name: "parity-suffices",
    summary: "Never searches: says YES if D is near enough and T has the right parity (even or odd).",
    diagnosis: "It behaves like a program that never searches for a path. It says YES if D is near enough and T has \
        the right parity (even or odd). Those two checks can only prove a NO, so search for the path after them.",
    is_stale: false,
    fewest_steps: 2,
    needs: |_| true,
    model: Model::WrongYes {
        always: |context, _| Ok(passes_distance(context.maze)),
        sometimes: |maze, _, _| Ok(maze.parity_ok() && passes_distance(maze)),
    },
};
