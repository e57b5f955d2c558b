//! The searches that more than one mistake is modelled with.

use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Maze, SolvedCase};
use crate::search::marked_grid::MarkedGrid;
use crate::solve::shortest_distance;

pub fn shortest(maze: &Maze, meter: &mut WorkMeter) -> Result<Option<u32>, Stopped> {
    meter.spend(maze.grid.tiles().len())?;
    Ok(shortest_distance(&maze.grid))
}

pub fn is_within_t(maze: &Maze, meter: &mut WorkMeter) -> Result<bool, Stopped> {
    Ok(shortest(maze, meter)?.is_some_and(|distance| distance <= maze.steps))
}

/// Whether an earlier case has written anything outside this grid.
pub fn follows_larger_grid(Maze { grid, .. }: &Maze, earlier: &[SolvedCase]) -> bool {
    earlier.iter().any(|case| case.maze.grid.rows() > grid.rows() || case.maze.grid.columns() > grid.columns())
}

/// One end of a walk.
#[derive(Clone, Copy)]
pub enum End {
    Start,
    Door,
}

/// How often a walk may come back to a cell. Whatever is found with one return is found with more.
#[derive(Clone, Copy, PartialEq)]
pub enum Returns {
    Once,
    Freely,
}

/// Whether a NO has a walk of T steps that enters this end again, and no other cell twice.
pub fn walks_back_over(end: End, returns: Returns, maze: &Maze, meter: &mut WorkMeter) -> Result<bool, Stopped> {
    let mut grid = MarkedGrid::metered(maze, meter)?;
    // Walked backwards, passing over the door is returning to where one began.
    let (from, to) = match end {
        End::Start => (grid.start, grid.door),
        End::Door => (grid.door, grid.start),
    };
    // The cells still to enter, each with the steps left on getting there, and the number of marked cells at that time.
    let mut pending: Vec<(usize, u32, usize)> = vec![(from, maze.steps, 0)];
    while let Some((cell, steps_left, mut marks)) = pending.pop() {
        if cell == to && steps_left == 0 {
            return Ok(true);
        } else if cell == to || steps_left == 0 {
            continue;
        }
        grid.keep_marks(marks);
        let stays_open = cell == from && (returns == Returns::Freely || steps_left == maze.steps);
        if !stays_open {
            grid.mark(cell);
            marks += 1;
        }
        let has_room = grid.has_room(to, steps_left, meter)?;
        // The case is a NO, so a walk that never returns cannot succeed.
        let can_return = !grid.is_open(from) || grid.is_flooded(from);
        if returns == Returns::Freely || (has_room && can_return) {
            let mut exits = grid.neighbours(cell);
            exits.sort_by_key(|&next| next == from);
            let exits = exits.into_iter().filter(|&next| grid.is_flooded(next));
            pending.extend(exits.map(|next| (next, steps_left - 1, marks)));
        }
    }
    Ok(false)
}
