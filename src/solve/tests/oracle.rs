//! The truth about small grids, by trying every path, and grids to try it on.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;

use crate::budget::Budget;
use crate::maze::{Cell, Direction, Grid, Maze, Tile};
use crate::solve::{Reason, Verdict};

pub fn unlimited() -> Budget {
    Budget::new(Duration::MAX)
}

/// A grid with `percent` of walls, and S and D anywhere. It needs two cells or more.
pub fn random_grid(random: &mut Rng, rows: u32, columns: u32, percent: u32) -> Grid {
    let count = rows * columns;
    let mut tiles: Vec<_> =
        (0..count).map(|_| if random.u32(..100) < percent { Tile::Wall } else { Tile::Open }).collect();
    let start = random.u32(..count);
    tiles[start as usize] = Tile::Start;
    tiles[((start + random.u32(1..count)) % count) as usize] = Tile::Door;
    Grid::new(columns, &tiles).unwrap()
}

/// Grids of many shapes, with as many open cells as the brute force can take.
pub fn small_grids(seed: u64, count: usize) -> impl Iterator<Item = Grid> {
    let mut random = Rng::with_seed(seed);
    let shapes = [(5, 5, 8), (6, 6, 20), (7, 7, 28), (9, 9, 36), (3, 11, 12), (12, 3, 12), (2, 14, 4), (4, 18, 28)];
    let grids =
        shapes.into_iter().cycle().map(move |(rows, columns, walls)| random_grid(&mut random, rows, columns, walls));
    grids.filter(is_quick_to_enumerate).take(count)
}

/// A grid drawn by a rule, with S and D at those rows and columns.
pub fn drawn(side: u32, ends: [(u32, u32); 2], mut is_wall: impl FnMut(u32, u32) -> bool) -> Grid {
    let tile = |at: u32| match (at / side, at % side) {
        place if place == ends[0] => Tile::Start,
        place if place == ends[1] => Tile::Door,
        (row, column) if is_wall(row, column) => Tile::Wall,
        _ => Tile::Open,
    };
    Grid::new(side, &(0..side * side).map(tile).collect::<Vec<_>>()).unwrap()
}

/// Small nets of corridors two or three steps apart, some of them blocked. S and D are at crossings or between them.
pub fn lattices(seed: u64, count: usize) -> impl Iterator<Item = Grid> {
    let mut random = Rng::with_seed(seed);
    let lattice = move |pitch: u32| {
        let side = 3 * pitch + 1;
        let mut place = |row| (row * pitch, if random.bool() { random.u32(..side) } else { random.u32(..4) * pitch });
        let ends = [place(1), place(2 + pitch % 2)];
        drawn(side, ends, |row, column| row % pitch > 0 && column % pitch > 0 || random.u32(..100) < 5)
    };
    [2, 3].into_iter().cycle().map(lattice).take(count)
}

/// The number of paths grows with the number of loops, which is about the edges less the cells.
pub fn is_quick_to_enumerate(grid: &Grid) -> bool {
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| Cell::new(row, column)));
    let is_open = |cell: &Cell| grid.tile(*cell) != Tile::Wall;
    let edges =
        |cell: Cell| [Direction::Right, Direction::Down].iter().filter(|&&way| is_open(&cell.step(way))).count();
    cells.filter(is_open).map(|cell| edges(cell) as i32 - 1).sum::<i32>() < 11
}

pub struct Truth {
    pub lengths: BTreeSet<u32>,
    /// The cells that some path passes through.
    pub on_routes: Vec<bool>,
    grid: Grid,
}

impl Truth {
    pub fn of(grid: &Grid) -> Self {
        let mut truth =
            Self { lengths: BTreeSet::new(), on_routes: vec![false; grid.tiles().len()], grid: grid.clone() };
        truth.explore(grid.start(), 0, &mut vec![false; grid.tiles().len()]);
        truth
    }

    fn explore(&mut self, cell: Cell, steps: u32, visited: &mut [bool]) -> bool {
        if self.grid.tile(cell) == Tile::Wall || visited[self.grid.index(cell)] {
            return false;
        }
        let index = self.grid.index(cell);
        let mut arrives = cell == self.grid.door();
        if arrives {
            self.lengths.insert(steps);
        } else {
            visited[index] = true;
            for way in Direction::ALL {
                arrives |= self.explore(cell.step(way), steps + 1, visited);
            }
            visited[index] = false;
        }
        self.on_routes[index] |= arrives;
        arrives
    }

    /// The reason that needs no search, if one holds.
    fn plain_reason(&self, steps: u32) -> Option<Reason> {
        let columns = self.grid.columns();
        let cells =
            (0..).zip(&self.on_routes).filter(|(_, on)| **on).map(|(at, _)| Cell::new(at / columns, at % columns));
        let colours: Vec<bool> = cells.map(|cell| cell.manhattan(self.grid.start()) % 2 == 0).collect();
        let lacks = |like_start: bool| {
            let have = colours.iter().filter(|&&colour| colour == like_start).count() as u32;
            let need = (0..=steps).filter(|second| (second % 2 == 0) == like_start).count() as u32;
            if have < need { Some(Reason::TooFewOfColour { like_start, have, need }) } else { None }
        };
        match self.lengths.first() {
            _ if steps % 2 != self.grid.manhattan() % 2 => Some(Reason::Parity),
            None => Some(Reason::Unreachable),
            Some(&shortest) if steps < shortest => Some(Reason::TooShort { shortest }),
            _ if steps as usize >= colours.len() => Some(Reason::TooFewCells { cells: colours.len() as u32 }),
            _ => lacks(true).or(lacks(false)),
        }
    }

    /// The plainest reason, given full knowledge. `None` for a YES.
    pub fn best_reason(&self, steps: u32) -> Option<Reason> {
        self.plain_reason(steps).or_else(|| {
            let below = *self.lengths.range(..=steps).next_back().filter(|&&below| below < steps)?;
            Some(match self.lengths.range(steps..).next() {
                Some(&above) => Reason::Gap { below, above },
                None => Reason::AboveLongest { longest: below },
            })
        })
    }

    /// Asserts that the verdict is right, and that its reason is true and plain wherever a plain one holds.
    pub fn check(&self, maze: &Maze, verdict: &Verdict) {
        let plain = self.plain_reason(maze.steps);
        let best = self.best_reason(maze.steps);
        let is_right = match verdict {
            Verdict::Yes(path) => best.is_none() && path.steps() == maze.steps,
            Verdict::No(Reason::NoPath) => plain.is_none() && best.is_some(),
            Verdict::No(Reason::AboveBound { bound }) => {
                plain.is_none() && *bound < maze.steps && self.lengths.last() <= Some(bound)
            }
            Verdict::No(reason) => Some(*reason) == best,
            Verdict::Unknown | Verdict::InternalError => false,
        };
        assert!(is_right, "{verdict:?}, but the truth is {best:?} with {:?} on\n{maze}", self.lengths);
    }
}
