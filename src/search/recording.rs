//! A search kept for showing: its first steps, its size and its end.

use super::marked_grid::{MarkedGrid, ORDERS};
use super::prunes::{Prune, Prunes};
use super::{Arrival, Ending, Outcome, Search, Watcher};
use crate::maze::{Cell, Direction, Grid, Maze, Tile};

/// More than a search enters on any of the judge's 6 by 6 grids. Counting this far takes a few tenths of a second.
const MAX_COUNTED_CELLS: u64 = 30_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The dog tries to go that way, and cannot.
    Blocked(Direction, Obstacle),
    Entered(Direction, Arrival),
    /// All four directions were tried.
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    Wall,
    Edge,
    Trail,
}

/// One search, which tries up, down, left and right in that order.
pub struct Recording {
    pub outcome: Outcome,
    pub first_steps: Vec<Step>,
    /// `None` if the search gave up.
    pub total_steps: Option<u64>,
    /// The moves from S to D, if it escaped.
    pub escape: Option<Vec<Direction>>,
}

/// Only the distance prune acts during a search, so two searches cover every choice of prunes.
pub struct Recordings<'a> {
    maze: &'a Maze,
    /// Without the distance prune, and with it.
    pub both: [Recording; 2],
}

impl<'a> Recordings<'a> {
    /// Keeps at most `max_steps` steps of each search.
    pub fn new(maze: &'a Maze, max_steps: usize) -> Self {
        Self::with_max_cells(maze, max_steps, MAX_COUNTED_CELLS)
    }

    pub(super) fn with_max_cells(maze: &'a Maze, max_steps: usize, max_cells: u64) -> Self {
        let mut grid = MarkedGrid::new(maze);
        let search = |prunes_by_distance| Search { order: ORDERS[0], prunes_by_distance, max_cells };
        Self { maze, both: [false, true].map(|distance| record(search(distance), &mut grid, max_steps)) }
    }

    /// The index in [`Self::both`] of the search with these prunes, or the prune that answers NO before it starts.
    pub fn with(&self, prunes: Prunes) -> Result<usize, Prune> {
        prunes.first_to_reject(self.maze).map_or(Ok(usize::from(prunes.distance)), Err)
    }
}

/// Seeing every step is slow, so one short run records the first steps, and one quick run finds the end.
fn record(search: Search, grid: &mut MarkedGrid, max_steps: usize) -> Recording {
    let maze = grid.maze;
    let mut recorder = Recorder { grid: &maze.grid, trail: vec![maze.grid.start()], steps: Vec::new() };
    // Each cell after S takes a step.
    Search { max_cells: search.max_cells.min(max_steps as u64 + 1), ..search }.run_watched(grid, &mut recorder);
    recorder.steps.truncate(max_steps);

    let mut tracker = Tracker::default();
    let outcome = search.run_watched(grid, &mut tracker);
    // A cell that the dog has gone back from took four tries and the step back.
    let finished_steps = 5 * tracker.steps_back;
    let total_steps = match outcome.ending {
        Ending::Escaped => Some(finished_steps + tracker.moves.iter().map(|&way| way as u64 + 1).sum::<u64>()),
        Ending::NoEscape if search.arrival(grid, grid.start, maze.steps) == Arrival::GoesOn => Some(finished_steps + 4),
        Ending::NoEscape => Some(0),
        Ending::GaveUp => None,
    };
    let escape = (outcome.ending == Ending::Escaped).then_some(tracker.moves);
    Recording { outcome, first_steps: recorder.steps, total_steps, escape }
}

struct Recorder<'a> {
    grid: &'a Grid,
    trail: Vec<Cell>,
    steps: Vec<Step>,
}

impl Watcher for Recorder<'_> {
    const SEES_BLOCKED_MOVES: bool = true;

    fn blocked(&mut self, direction: Direction) {
        let cell = self.next_cell(direction);
        let obstacle = if cell.row >= self.grid.rows() || cell.column >= self.grid.columns() {
            Obstacle::Edge
        } else if self.grid.tile(cell) == Tile::Wall {
            Obstacle::Wall
        } else {
            Obstacle::Trail
        };
        self.steps.push(Step::Blocked(direction, obstacle));
    }

    fn entered(&mut self, direction: Direction, arrival: Arrival) {
        if arrival == Arrival::GoesOn {
            self.trail.push(self.next_cell(direction));
        }
        self.steps.push(Step::Entered(direction, arrival));
    }

    fn went_back(&mut self) {
        self.trail.pop();
        self.steps.push(Step::Back);
    }
}

impl Recorder<'_> {
    fn next_cell(&self, direction: Direction) -> Cell {
        self.trail[self.trail.len() - 1].step(direction)
    }
}

/// Keeps the moves from S to the dog.
#[derive(Default)]
struct Tracker {
    moves: Vec<Direction>,
    steps_back: u64,
}

impl Watcher for Tracker {
    fn entered(&mut self, direction: Direction, arrival: Arrival) {
        if matches!(arrival, Arrival::GoesOn | Arrival::Escaped) {
            self.moves.push(direction);
        }
    }

    fn went_back(&mut self) {
        self.moves.pop();
        self.steps_back += 1;
    }
}
