//! The value of T that makes the best NO for a test, which the actions and completion both offer.

use crate::audit::prunes::passes_prunes;
use crate::maze::Maze;
use crate::solve::{FeasibleLengths, nearest_hard_no, nearest_no};

/// A T that the textbook solution cannot answer without searching to the end.
pub struct HardNo {
    pub steps: u32,
    /// It follows "gives".
    pub effect: &'static str,
}

/// The nearest other T that no plain proof refutes, or else one that at least passes the textbook's prunes.
pub fn hard_no(maze: &Maze, feasible: &FeasibleLengths) -> Option<HardNo> {
    if let Some(steps) = nearest_hard_no(maze, feasible) {
        return Some(HardNo { steps, effect: "NO only after a full search" });
    }
    let with_steps = |steps: u32| Maze { grid: maze.grid.clone(), steps };
    let shortest = feasible.lengths().next()?;
    let [too_short, too_long] = nearest_no(&with_steps(shortest), feasible);
    let is_hard = |&steps: &u32| steps != maze.steps && passes_prunes(&with_steps(steps));
    let steps = too_long.filter(is_hard).or(too_short.filter(is_hard))?;
    Some(HardNo { steps, effect: "NO, though it passes the usual prunes" })
}
