//! The search with the parity, distance and free-cell prunes. It solves HDU 1010, and is brute force on larger grids.

use super::count::Counter;
use super::room::Room;
use super::{SlowSolution, TEXTBOOK, Trap, cells_in_time};
use crate::audit::limits;
use crate::audit::prunes::free_cells;
use crate::maze::{Cell, Direction, Limits, Maze};

/// The costliest case of a room takes about this many times as long as the one with a walled-in door that is tried here.
const WORST_TO_WALLED_IN: u64 = 2;

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "textbook-search",
    summary: "Has only the parity, distance and free-cell prunes, which are too few for these limits.",
    diagnosis: "This behaves like a search that has only the parity, distance and free-cell prunes. \
        At these limits, also turn back when D is cut off, or too few cells of each colour are still within reach.",
    traps: &[Trap::HiddenNo, Trap::WrongTurn],
    search: TEXTBOOK,
    is_unwanted: |limits| !is_within_judges_size(limits) && one_case_can_time_it_out(limits),
};

/// Whether every grid fits into the largest of HDU 1010.
pub fn is_within_judges_size(limits: &Limits) -> bool {
    let judges = Limits::default();
    limits.rows.end() <= judges.rows.end() && limits.columns.end() <= judges.columns.end()
}

fn one_case_can_time_it_out(limits: &Limits) -> bool {
    let room = Room::within(limits);
    let enough = cells_in_time(limits) / WORST_TO_WALLED_IN;
    let is_costly = |maze: Maze| Counter::new(&maze, enough).until_the_end() >= enough;
    // A long T is costliest from corner to corner, and a short one in the middle, with S close to D.
    let middle = room.centre();
    let ends = [
        (Cell::new(room.rows - 1, room.columns - 1), Cell::new(0, 0)),
        (middle.step(Direction::Up).step(Direction::Left), middle),
    ];
    ends.into_iter().filter_map(|(start, door)| walled_in(room, start, door, limits)).any(is_costly)
}

/// A NO with the longest T that gets past the prunes, or one more, which costs about the same.
fn walled_in(room: Room, start: Cell, door: Cell, limits: &Limits) -> Option<Maze> {
    let mut maze = room.maze(start, door, &Direction::ALL.map(|way| door.step(way)))?;
    let allowed = limits::usable(limits).steps;
    maze.steps = (free_cells(&maze) - 1).min(*allowed.end());
    if allowed.contains(&maze.steps) { Some(maze) } else { None }
}
