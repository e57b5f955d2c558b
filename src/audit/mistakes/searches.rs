//! What each faulty search answers. Every function returns whether it says YES.

use super::CaseContext;
use super::board::{Board, ORDERS};
use crate::audit::meter::{Meter, Spent};
use crate::maze::{Direction, Grid, Maze, Tile};
use crate::solve::shortest_distance;

fn shortest(maze: &Maze, meter: &mut Meter) -> Result<Option<u32>, Spent> {
    meter.spend(maze.grid.tiles().len())?;
    Ok(shortest_distance(&maze.grid))
}

pub fn within_t(scene: &CaseContext, meter: &mut Meter) -> Result<bool, Spent> {
    Ok(shortest(scene.maze, meter)?.is_some_and(|distance| distance <= scene.maze.steps))
}

pub fn shortest_only(board: &mut Board, _: usize, meter: &mut Meter) -> Result<bool, Spent> {
    Ok(shortest(board.maze, meter)? == Some(board.maze.steps))
}

/// Any even amount of spare time can be paced away beside S, if there is a cell to pace on.
pub fn revisits_cells(scene: &CaseContext, meter: &mut Meter) -> Result<bool, Spent> {
    let grid = &scene.maze.grid;
    let can_pace = Direction::ALL.into_iter().any(|way| grid.tile(grid.start().step(way)) == Tile::Open);
    Ok(can_pace && within_t(scene, meter)?)
}

pub fn start_unmarked(scene: &CaseContext, meter: &mut Meter) -> Result<bool, Spent> {
    let mut board = Board::metered(scene.maze, meter)?;
    let (from, to) = (board.start, board.door);
    returns_once(&mut board, from, to, meter)
}

/// Walked backwards, passing over the door is returning to where one began.
pub fn through_the_door(scene: &CaseContext, meter: &mut Meter) -> Result<bool, Spent> {
    let mut board = Board::metered(scene.maze, meter)?;
    let (from, to) = (board.door, board.start);
    returns_once(&mut board, from, to, meter)
}

/// Is there a walk of T steps that enters `from` once more, and no other cell twice? Solutions that can return more
/// often find every such walk too. The case is a NO, so a walk that does not return cannot succeed.
fn returns_once(board: &mut Board, from: usize, to: usize, meter: &mut Meter) -> Result<bool, Spent> {
    // Cells still to enter, each with the steps left on getting there.
    let mut pending: Vec<(usize, u32)> = vec![(from, board.maze.steps)];
    let mut taken = 0;
    while let Some((cell, left)) = pending.pop() {
        if cell == to && left == 0 {
            return Ok(true);
        } else if cell == to || left == 0 {
            continue;
        }
        if left < board.maze.steps {
            (board.maze.steps - left - 1..taken).for_each(|_| board.unmark());
            board.mark(cell);
            taken = board.maze.steps - left;
        }
        let [like_goal, unlike_goal] = board.flood(to, left - 1, meter)?;
        let can_return = !board.is_open(from) || board.is_flooded(from);
        if can_return && like_goal >= left.div_ceil(2) && unlike_goal >= left / 2 {
            let mut exits = board.neighbours(cell);
            exits.sort_by_key(|&next| next == from);
            pending.extend(exits.into_iter().filter(|&next| board.is_flooded(next)).map(|next| (next, left - 1)));
        }
    }
    Ok(false)
}

/// The first arrival at the door decides, so follow the search straight to it: a branch from which the door cannot be
/// reached in time leaves no trace, whether it is pruned or not.
pub fn door_erased(board: &mut Board, order: usize, meter: &mut Meter) -> Result<bool, Spent> {
    let (mut cell, mut left) = (board.start, board.maze.steps);
    while cell != board.door {
        board.mark(cell);
        left -= 1;
        board.flood(board.door, left, meter)?;
        let exits = ORDERS[order].map(|way| board.neighbours(cell)[way]);
        let Some(next) = exits.into_iter().find(|&next| board.is_flooded(next)) else { return Ok(false) };
        cell = next;
    }
    Ok(left == 0)
}

/// Where a search turns back.
#[derive(Clone, Copy)]
enum Cut {
    Distance,
    OutOfTime,
    Never,
}

/// Which of the cells that it turns back from are marked all the same.
#[derive(Clone, Copy, PartialEq)]
enum Marks {
    None,
    AllButDoor,
    All,
}

/// Marks that are never cleared make these details of style matter. The hardest to catch comes first.
const STYLES: [(Cut, Marks); 8] = [
    (Cut::Distance, Marks::None),
    (Cut::Distance, Marks::AllButDoor),
    (Cut::Distance, Marks::All),
    (Cut::OutOfTime, Marks::None),
    (Cut::OutOfTime, Marks::AllButDoor),
    (Cut::OutOfTime, Marks::All),
    (Cut::Never, Marks::None),
    (Cut::Never, Marks::All),
];

pub const NO_BACKTRACK_VARIANTS: usize = STYLES.len() * ORDERS.len();

pub fn no_backtrack(board: &mut Board, variant: usize, meter: &mut Meter) -> Result<bool, Spent> {
    let ((cut, marks), order) = (STYLES[variant / ORDERS.len()], ORDERS[variant % ORDERS.len()]);
    let steps = board.maze.steps;
    let mut pending: Vec<(usize, u32)> = Vec::with_capacity(64);
    pending.push((board.start, 0));
    while let Some((cell, time)) = pending.pop() {
        if !board.is_open(cell) {
            continue;
        }
        meter.spend(1)?;
        let is_door = cell == board.door;
        if is_door && time == steps {
            return Ok(true);
        }
        let turns_back = is_door
            || match cut {
                Cut::Distance => time + board.manhattan_to_door(cell) > steps,
                Cut::OutOfTime => time == steps,
                Cut::Never => false,
            };
        if !turns_back || marks == Marks::All || (marks == Marks::AllButDoor && !is_door) {
            board.mark(cell);
        }
        if !turns_back {
            let exits = board.neighbours(cell);
            pending.extend(order.iter().rev().map(|&way| (exits[way], time + 1)));
        }
    }
    Ok(false)
}

/// On a tall grid the outcome depends on what lies beyond the rows in memory, so only wide grids count.
pub fn rows_columns_swapped(board: &mut Board, _: usize, meter: &mut Meter) -> Result<bool, Spent> {
    let Maze { grid, steps } = board.maze;
    let side = grid.rows();
    if grid.columns() <= side {
        return Ok(true);
    }
    let mut tiles: Vec<Tile> = Vec::new();
    for row in grid.tiles().chunks(grid.columns() as usize) {
        // S itself is never tested, so the dog can start one column outside and step in.
        let (inside, outside) = row.split_at(side as usize);
        tiles.extend(inside);
        tiles.push(if outside[0] == Tile::Start { Tile::Start } else { Tile::Wall });
    }
    Grid::new(side + 1, &tiles).map_or(Ok(false), |grid| meter.solve(&Maze { grid, steps: *steps }))
}
