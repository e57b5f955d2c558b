//! Maze to verdict. Knows no text, no I/O and no async.

mod budget;
mod verdict;

use std::collections::{BTreeMap, VecDeque};

pub use budget::{Budget, Cancel};
pub use verdict::{Reason, Verdict};

use crate::maze::{Cell, Direction, Grid, Maze, Path, Tile};

pub fn solve(maze: &Maze, budget: &Budget) -> Verdict {
    let distances = distances(&maze.grid);
    plain_reason(maze, &distances).map_or_else(|| search(maze, &distances, budget), Verdict::No)
}

pub fn shortest_distance(grid: &Grid) -> Option<u32> {
    distances(grid)[grid.index(grid.start())]
}

/// Every feasible T, as far as the budget allows.
pub fn survey(grid: &Grid, budget: &Budget) -> Survey {
    let distances = distances(grid);
    let mut survey = Survey { paths: BTreeMap::new(), settled: u32::MAX, bound: 0 };
    let Some(shortest) = distances[grid.index(grid.start())] else { return survey };
    for steps in (shortest..distances.iter().flatten().count() as u32).step_by(2) {
        match search(&Maze { grid: grid.clone(), steps }, &distances, budget) {
            Verdict::Yes(path) => {
                survey.paths.insert(steps, path);
                survey.bound = steps;
            }
            Verdict::No(_) => {}
            Verdict::Unknown => return Survey { settled: steps, bound: grid.tiles().len() as u32, ..survey },
        }
    }
    survey
}

#[derive(Debug)]
pub struct Survey {
    paths: BTreeMap<u32, Path>,
    settled: u32,
    bound: u32,
}

impl Survey {
    /// Every T known to be feasible, ascending.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + '_ {
        self.paths.keys().copied()
    }

    pub fn is_complete(&self) -> bool {
        self.settled == u32::MAX
    }

    /// No path is longer.
    pub fn upper_bound(&self) -> u32 {
        self.bound
    }

    /// The verdict for any T on the surveyed grid, without a search. Always `Some` when complete.
    pub fn verdict(&self, maze: &Maze) -> Option<Verdict> {
        if let Some(path) = self.paths.get(&maze.steps) {
            return Some(Verdict::Yes(path.clone()));
        }
        let reason = plain_reason(maze, &distances(&maze.grid)).or_else(|| {
            let below = self.lengths().take_while(|&length| length < maze.steps).last()?;
            match self.lengths().find(|&length| length > maze.steps) {
                Some(above) => Some(Reason::Gap { below, above }),
                None => self.is_complete().then_some(Reason::AboveLongest { longest: below }),
            }
        });
        reason.map(Verdict::No)
    }

    pub fn heap_bytes(&self) -> usize {
        self.paths.values().map(|path| size_of_val(path.cells())).sum()
    }
}

fn distances(grid: &Grid) -> Vec<Option<u32>> {
    let mut distances = vec![None; grid.tiles().len()];
    let mut queue = VecDeque::from([(grid.door(), 0)]);
    while let Some((cell, distance)) = queue.pop_front() {
        if grid.tile(cell) != Tile::Wall && distances[grid.index(cell)].is_none() {
            distances[grid.index(cell)] = Some(distance);
            queue.extend(Direction::ALL.map(|direction| (cell.step(direction), distance + 1)));
        }
    }
    distances
}

fn plain_reason(maze: &Maze, distances: &[Option<u32>]) -> Option<Reason> {
    match distances[maze.grid.index(maze.grid.start())] {
        _ if !maze.parity_ok() => Some(Reason::Parity),
        None => Some(Reason::Unreachable),
        Some(shortest) if maze.steps < shortest => Some(Reason::TooShort { shortest }),
        Some(_) => {
            let bound = distances.iter().flatten().count() as u32 - 1;
            (maze.steps > bound).then_some(Reason::AboveBound { bound })
        }
    }
}

fn search(Maze { grid, steps }: &Maze, distances: &[Option<u32>], budget: &Budget) -> Verdict {
    let mut left = distances.to_vec();
    left[grid.index(grid.start())] = None;
    let mut stack: Vec<(Cell, usize)> = vec![(grid.start(), 0)];
    for work in 1u64.. {
        let taken = stack.len() as u32;
        let Some((cell, tried)) = stack.last_mut() else { break };
        if work % 4096 == 0 && budget.is_spent() {
            return Verdict::Unknown;
        } else if *cell == grid.door() && taken == steps + 1 {
            let cells = stack.iter().map(|&(cell, _)| cell).collect();
            return Path::checked(grid, cells).map_or(Verdict::Unknown, Verdict::Yes);
        } else if *tried == 4 || *cell == grid.door() {
            left[grid.index(*cell)] = distances[grid.index(*cell)];
            stack.pop();
        } else {
            let next = cell.step(Direction::ALL[*tried]);
            *tried += 1;
            if grid.tile(next) != Tile::Wall && left[grid.index(next)].is_some_and(|rest| taken + rest <= *steps) {
                left[grid.index(next)] = None;
                stack.push((next, 0));
            }
        }
    }
    Verdict::No(Reason::NoPath)
}
