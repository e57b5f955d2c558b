//! Mazes built around a walk, which may hold one illegal move.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::enumerate::Size;
use super::rng::Rng;
use crate::maze::{Cell, Direction, Maze};

/// A move that some wrong solution allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    ThroughWall,
    /// Out over this edge, along it and back in.
    OffEdge(Direction),
    /// Out over this edge, and in at the opposite one.
    WrapAround(Direction),
    /// From the end of a row to the start of the next, or back, as in a flat array.
    NextRow,
    PreviousRow,
    /// Both of those, because one alone breaks parity where the width is even.
    NextRowAndBack,
    Diagonal,
    /// One diagonal move breaks parity, so a solution that tests it first needs two to go wrong.
    TwoDiagonals,
}

#[derive(Clone, Copy)]
enum End {
    Front,
    Back,
}

/// A walk that enters no cell twice. It may leave the grid.
pub struct RandomWalk {
    size: Size,
    cells: VecDeque<Cell>,
    used: Vec<bool>,
    /// A cell of the walk that becomes a wall.
    wall: Option<Cell>,
}

impl RandomWalk {
    pub fn at(cell: Cell, size: Size) -> Option<Self> {
        Self::of_cells(&[cell], size)
    }

    /// A walk that zigzags from a corner, of this many steps or as many as fit. As a corridor, it leaves a line of
    /// cells between its lanes. Unlike a random walk, it never gets stuck.
    pub fn snake(size: Size, steps: u32, is_corridor: bool, rng: &mut Rng) -> Option<Self> {
        let [is_vertical, is_upside_down, is_mirrored] = [(); 3].map(|()| rng.chance(50));
        let (lanes, length) = if is_vertical { (size.columns, size.rows) } else { (size.rows, size.columns) };
        let lanes_per_turn = if is_corridor { 2 } else { 1 };
        let cells_of_lane = |lane: u32| {
            let is_backwards = (lane / lanes_per_turn % 2 == 1) != is_mirrored;
            // Between two lanes of a corridor there is only the cell that joins them.
            let first = if lane.is_multiple_of(lanes_per_turn) { 0 } else { length - 1 };
            let lane = if is_upside_down { lanes - 1 - lane } else { lane };
            let places = (first..length).map(move |place| if is_backwards { length - 1 - place } else { place });
            places.map(move |place| if is_vertical { Cell::new(place, lane) } else { Cell::new(lane, place) })
        };
        let mut cells = (0..lanes).flat_map(cells_of_lane).take(steps as usize + 1);
        let mut walk = Self::at(cells.next()?, size)?;
        for cell in cells {
            walk.cells.push_back(cell);
            walk.mark_used(cell);
        }
        Some(walk)
    }

    /// Just the illegal move, somewhere. `None` if it does not fit there.
    pub fn of_illegal_move(illegal: IllegalMove, size: Size, rng: &mut Rng) -> Option<Self> {
        let cell = rng.cell(size);
        let edge = |way: Direction| match way {
            Direction::Up => Cell::new(0, cell.column),
            Direction::Down => Cell::new(size.rows - 1, cell.column),
            Direction::Left => Cell::new(cell.row, 0),
            Direction::Right => Cell::new(cell.row, size.columns - 1),
        };
        let mut diagonal =
            |from: Cell| Some(from.step(perpendicular(Direction::Left, rng)?).step(perpendicular(Direction::Up, rng)?));
        let cells = match illegal {
            IllegalMove::ThroughWall => {
                let ends = [cell.step(rng.pick(&Direction::ALL)?), cell.step(rng.pick(&Direction::ALL)?)];
                return Some(Self { wall: Some(cell), ..Self::of_cells(&[ends[0], cell, ends[1]], size)? });
            }
            IllegalMove::OffEdge(way) => {
                let from = edge(way);
                let along = perpendicular(way, rng)?;
                vec![from, from.step(way), from.step(way).step(along), from.step(along)]
            }
            IllegalMove::WrapAround(way) => vec![edge(way), edge(opposite(way))],
            IllegalMove::NextRow => vec![edge(Direction::Right), edge(Direction::Left).step(Direction::Down)],
            IllegalMove::PreviousRow => vec![edge(Direction::Left), edge(Direction::Right).step(Direction::Up)],
            IllegalMove::NextRowAndBack if cell.row + 2 >= size.rows => return None,
            IllegalMove::NextRowAndBack => {
                let right = edge(Direction::Right);
                let left = edge(Direction::Left).step(Direction::Down);
                vec![right, left, left.step(Direction::Down), right.step(Direction::Down)]
            }
            IllegalMove::Diagonal => vec![cell, diagonal(cell)?],
            IllegalMove::TwoDiagonals => vec![diagonal(cell)?, cell, diagonal(cell)?],
        };
        Self::of_cells(&cells, size)
    }

    /// `None` unless the two ends are on the grid, and no cell comes twice.
    fn of_cells(cells: &[Cell], size: Size) -> Option<Self> {
        let mut walk = Self { size, cells: VecDeque::new(), used: vec![false; size.cells() as usize], wall: None };
        if walk.index(*cells.first()?).is_none() || walk.index(*cells.last()?).is_none() {
            return None;
        }
        for &cell in cells {
            if walk.cells.contains(&cell) {
                return None;
            }
            walk.cells.push_back(cell);
            walk.mark_used(cell);
        }
        Some(walk)
    }

    fn index(&self, Cell { row, column }: Cell) -> Option<usize> {
        let is_on_grid = row < self.size.rows && column < self.size.columns;
        if is_on_grid { Some((row * self.size.columns + column) as usize) } else { None }
    }

    fn mark_used(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.used[index] = true;
        }
    }

    fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_free = |&next: &Cell| self.index(next).is_some_and(|index| !self.used[index]);
        Direction::ALL.map(|way| cell.step(way)).into_iter().filter(is_free)
    }

    fn steps(&self) -> u32 {
        self.cells.len() as u32 - 1
    }

    /// Lengthens the walk at both ends until it has this many steps or is stuck. `careful_percent` is how often it
    /// takes the exit with the fewest exits of its own, which is what lets a walk get long.
    pub fn grow(&mut self, steps: u32, careful_percent: u32, rng: &mut Rng) {
        // A random share grows at the back first, so that an illegal move may lie anywhere on the walk.
        let steps_at_back = rng.below(steps.max(1));
        while self.steps() < steps_at_back {
            if !self.extend(End::Back, careful_percent, rng) {
                break;
            }
        }
        while self.steps() < steps {
            if !self.extend(End::Front, careful_percent, rng) && !self.extend(End::Back, careful_percent, rng) {
                break;
            }
        }
    }

    /// False if that end is stuck.
    fn extend(&mut self, end: End, careful_percent: u32, rng: &mut Rng) -> bool {
        let from = match end {
            End::Front => self.cells[0],
            End::Back => self.cells[self.cells.len() - 1],
        };
        let mut exits: SmallVec<[Cell; 4]> = self.exits(from).collect();
        rng.shuffle(&mut exits);
        if rng.chance(careful_percent) {
            exits.sort_by_key(|&next| match self.exits(next).count() {
                // A dead end comes last.
                0 => usize::MAX,
                count => count,
            });
        }
        let Some(&next) = exits.first() else { return false };
        match end {
            End::Front => self.cells.push_front(next),
            End::Back => self.cells.push_back(next),
        }
        self.mark_used(next);
        true
    }

    /// Whether a search that prunes by the Manhattan distance would follow the walk to its end.
    pub fn passes_distance_prune(&self) -> bool {
        // Coordinates above or left of the grid have wrapped around to `u32::MAX`. The shift makes them 0.
        let shifted = |cell: &Cell| cell.step(Direction::Down).step(Direction::Right);
        let door = shifted(&self.cells[self.cells.len() - 1]);
        self.cells.iter().rev().zip(0..).all(|(cell, left)| shifted(cell).manhattan(door) <= left)
    }

    /// The maze whose T is the walk's length. Each cell off the walk is a wall with this chance.
    pub fn maze(&self, wall_percent: u32, rng: &mut Rng) -> Option<Maze> {
        let is_on_walk = |cell: Cell| self.index(cell).is_some_and(|index| self.used[index]);
        let is_wall = |cell: Cell| Some(cell) == self.wall || (!is_on_walk(cell) && rng.chance(wall_percent));
        let grid = self.size.grid_between(*self.cells.front()?, *self.cells.back()?, is_wall)?;
        Some(Maze { grid, steps: self.steps() })
    }
}

fn opposite(way: Direction) -> Direction {
    match way {
        Direction::Up => Direction::Down,
        Direction::Down => Direction::Up,
        Direction::Left => Direction::Right,
        Direction::Right => Direction::Left,
    }
}

/// One of the two directions at right angles to this one.
fn perpendicular(way: Direction, rng: &mut Rng) -> Option<Direction> {
    match way {
        Direction::Up | Direction::Down => rng.pick(&[Direction::Left, Direction::Right]),
        Direction::Left | Direction::Right => rng.pick(&[Direction::Up, Direction::Down]),
    }
}
