//! The search with the parity, distance and free-cell prunes. It solves HDU 1010, and is brute force on larger grids.

use super::count;
use super::room::Room;
use super::{SlowSolution, TEXTBOOK, Trap, visits_in_time_limit};
use crate::audit::limits;
use crate::maze::{Cell, Direction, Limits, Maze};
use crate::search::prunes::free_cells;

/// The costliest case of a room takes about this many times as long as the one with a walled-in door that is tried
/// here.
const WORST_CASE_FACTOR: u64 = 2;

pub const SOLUTION: SlowSolution = SlowSolution {
    name: "textbook-search",
    summary: "Checks only distance, even or odd T, and free cells, which is too slow for these limits.",
    diagnosis: "It behaves like a search that checks only distance, even or odd T, and free cells. For grids this \
        large, also go back when D can no longer be reached, or when too few cells can. Count those cells by their \
        colours on a chessboard, as examples/strong.cpp does.",
    guess: None,
    traps: &[Trap::HiddenNo, Trap::WrongTurn],
    search: TEXTBOOK,
    should_be_rejected: |limits| {
        !limits::is_within_hdu_size(limits) && one_case_can_cost(visits_in_time_limit(limits), limits)
    },
};

/// Whether the limits allow a case on which the search enters this many cells.
pub(super) fn one_case_can_cost(cells: u64, limits: &Limits) -> bool {
    let room = Room::within(limits);
    let enough = cells / WORST_CASE_FACTOR;
    let is_costly = |maze: Maze| count::until_the_end(&maze, enough, false) >= enough;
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
