//! Mazes built round a walk, which may hold one illegal move.

use std::collections::VecDeque;

use super::dice::Dice;
use crate::generate::enumerate::Size;
use crate::maze::{Cell, Direction, Maze, Tile};

/// A move that some wrong solution allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cheat {
    ThroughWall,
    /// Out over this edge, along it and back in.
    OffEdge(Direction),
    /// Out over this edge, and in at the opposite one.
    RoundEdge(Direction),
    /// From the end of a row to the start of the next, or back, as in a flat array.
    NextRow,
    PreviousRow,
    /// Both of those, because one alone breaks parity where the width is even.
    ThereAndBack,
    Diagonal,
    /// One diagonal move breaks parity, so a solution that tests it first needs two to go wrong.
    TwoDiagonals,
}

/// A walk that enters no cell twice. It may leave the grid.
pub struct Trail {
    size: Size,
    cells: VecDeque<Cell>,
    used: Vec<bool>,
    /// A cell of the walk to wall up.
    wall: Option<Cell>,
}

impl Trail {
    pub fn at(cell: Cell, size: Size) -> Option<Self> {
        Self::over(&[cell], size)
    }

    /// Just the illegal move, somewhere. `None` if it does not fit there.
    pub fn cheating(cheat: Cheat, size: Size, dice: &mut Dice) -> Option<Self> {
        let cell = dice.cell(size);
        let (last_row, last_column) = (size.rows - 1, size.columns - 1);
        let edge = |way: Direction| match way {
            Direction::Up => Cell::new(0, cell.column),
            Direction::Down => Cell::new(last_row, cell.column),
            Direction::Left => Cell::new(cell.row, 0),
            Direction::Right => Cell::new(cell.row, last_column),
        };
        let mut diagonal =
            |from: Cell| Some(from.step(across(Direction::Left, dice)?).step(across(Direction::Up, dice)?));
        let cells = match cheat {
            Cheat::ThroughWall => {
                let ends = [cell.step(dice.pick(&Direction::ALL)?), cell.step(dice.pick(&Direction::ALL)?)];
                return Some(Self { wall: Some(cell), ..Self::over(&[ends[0], cell, ends[1]], size)? });
            }
            Cheat::OffEdge(way) => {
                let (from, along) = (edge(way), across(way, dice)?);
                vec![from, from.step(way), from.step(way).step(along), from.step(along)]
            }
            Cheat::RoundEdge(way) => vec![edge(way), edge(opposite(way))],
            Cheat::NextRow => vec![edge(Direction::Right), edge(Direction::Left).step(Direction::Down)],
            Cheat::PreviousRow => vec![edge(Direction::Left), edge(Direction::Right).step(Direction::Up)],
            Cheat::ThereAndBack => {
                (cell.row + 2 < size.rows).then_some(())?;
                let (right, left) = (edge(Direction::Right), edge(Direction::Left).step(Direction::Down));
                vec![right, left, left.step(Direction::Down), right.step(Direction::Down)]
            }
            Cheat::Diagonal => vec![cell, diagonal(cell)?],
            Cheat::TwoDiagonals => vec![diagonal(cell)?, cell, diagonal(cell)?],
        };
        Self::over(&cells, size)
    }

    /// `None` unless the two ends are on the grid, and no cell comes twice.
    fn over(cells: &[Cell], size: Size) -> Option<Self> {
        let mut trail = Self { size, cells: VecDeque::new(), used: vec![false; size.cells() as usize], wall: None };
        trail.index(*cells.first()?).and(trail.index(*cells.last()?))?;
        for &cell in cells {
            (!trail.cells.contains(&cell)).then_some(())?;
            trail.cells.push_back(cell);
            trail.claim(cell);
        }
        Some(trail)
    }

    fn index(&self, Cell { row, column }: Cell) -> Option<usize> {
        (row < self.size.rows && column < self.size.columns).then(|| (row * self.size.columns + column) as usize)
    }

    fn claim(&mut self, cell: Cell) {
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

    /// Lengthens the walk at both ends until it has this many steps or is stuck. `care` is how often, in percent, it
    /// takes the exit with the fewest exits of its own, which is what lets a walk get long.
    pub fn grow(&mut self, steps: u32, care: u32, dice: &mut Dice) {
        let turn = dice.below(steps.max(1));
        while self.steps() < turn.min(steps) && self.extend(false, care, dice) {}
        while self.steps() < steps && (self.extend(true, care, dice) || self.extend(false, care, dice)) {}
    }

    fn extend(&mut self, at_front: bool, care: u32, dice: &mut Dice) -> bool {
        let end = self.cells[if at_front { 0 } else { self.cells.len() - 1 }];
        let mut exits: Vec<Cell> = self.exits(end).collect();
        dice.shuffle(&mut exits);
        if dice.chance(care) {
            // A dead end is the last resort.
            exits.sort_by_key(|&next| self.exits(next).count().wrapping_sub(1));
        }
        let Some(&next) = exits.first() else { return false };
        if at_front {
            self.cells.push_front(next)
        } else {
            self.cells.push_back(next)
        }
        self.claim(next);
        true
    }

    /// Whether a search that prunes by the Manhattan distance would follow the walk to its end.
    pub fn passes_distance_prune(&self) -> bool {
        // The shift brings cells above and left of the grid back from the far end of the numbers.
        let shifted = |cell: &Cell| cell.step(Direction::Down).step(Direction::Right);
        let door = shifted(&self.cells[self.cells.len() - 1]);
        self.cells.iter().rev().zip(0..).all(|(cell, left)| shifted(cell).manhattan(door) <= left)
    }

    /// The maze whose T is the walk's length. Each cell off the walk is a wall with this chance in percent.
    pub fn maze(&self, walls: u32, dice: &mut Dice) -> Option<Maze> {
        let grid = self.size.grid(|cell| match cell {
            _ if Some(&cell) == self.cells.front() => Tile::Start,
            _ if Some(&cell) == self.cells.back() => Tile::Door,
            _ if Some(cell) == self.wall => Tile::Wall,
            _ if self.index(cell).is_some_and(|index| self.used[index]) || !dice.chance(walls) => Tile::Open,
            _ => Tile::Wall,
        })?;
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
fn across(way: Direction, dice: &mut Dice) -> Option<Direction> {
    match way {
        Direction::Up | Direction::Down => dice.pick(&[Direction::Left, Direction::Right]),
        Direction::Left | Direction::Right => dice.pick(&[Direction::Up, Direction::Down]),
    }
}
