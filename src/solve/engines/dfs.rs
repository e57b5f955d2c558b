//! Depth-first search that takes no step from which the door is too far. It settles the lengths just above the
//! shortest, where that leaves little choice, on a block of any size.

use smallvec::SmallVec;

use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;
use crate::solve::padded_grid::PaddedGrid;
use crate::solve::route::Route;

/// It either ends soon or takes far too long, so it gets little work.
pub const ENGINE: Engine = Engine { name: "dfs", run, work_per_cell: 20, growth: 3 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    while let Some(steps) = task.wanted().min() {
        match DepthFirst::new(task.grid).search(steps as usize, meter)? {
            Some(route) => task.add_exact(route, steps, meter)?,
            None => task.known.refute(steps, steps),
        }
    }
    Ok(())
}

struct DepthFirst<'a> {
    grid: &'a PaddedGrid,
    /// Open, and not on the path so far.
    free: Vec<bool>,
    /// The cells that the flood from the door has reached.
    flooded: Vec<u32>,
}

impl<'a> DepthFirst<'a> {
    fn new(grid: &'a PaddedGrid) -> Self {
        Self { grid, free: grid.open.clone(), flooded: Vec::new() }
    }

    fn search(mut self, steps: usize, meter: &mut WorkMeter) -> Result<Option<Route>, Stopped> {
        meter.spend(self.free.len() / 16)?;
        let mut cell = self.grid.start;
        let mut route = Route::new();
        // The moves still to try, each with the length of the route that it extends.
        let mut untried: Vec<(u32, Direction)> = Vec::new();
        while cell != self.grid.door {
            self.free[cell] = false;
            let moves = self.moves(cell, steps - route.len(), meter)?;
            untried.extend(moves.into_iter().map(|direction| (route.len() as u32, direction)));
            let Some((kept, direction)) = untried.pop() else { return Ok(None) };
            for undone in route.drain(kept as usize..).rev() {
                self.free[cell] = true;
                cell = self.grid.step(cell, undone.opposite());
            }
            route.push(direction);
            cell = self.grid.step(cell, direction);
        }
        Ok(Some(route))
    }

    /// The moves from `cell` that could begin a way to the door of exactly `left` steps.
    fn moves(&mut self, cell: usize, left: usize, meter: &mut WorkMeter) -> Result<SmallVec<[Direction; 4]>, Stopped> {
        meter.spend(4)?;
        let grid = self.grid;
        let exits = grid.exits(cell).filter(|&(_, next)| self.free[next] && (next == grid.door) == (left == 1));
        let mut moves: SmallVec<[Direction; 4]> = exits.map(|(direction, _)| direction).collect();
        if moves.len() > 1 {
            self.flood(left - 1, meter)?;
            let has_room = self.flooded.len() >= left;
            let is_near_door = |direction| !self.free[grid.step(cell, direction)];
            moves.retain(|direction| has_room && is_near_door(*direction));
            for &cell in &self.flooded {
                self.free[cell as usize] = true;
            }
        }
        Ok(moves)
    }

    /// Takes from the free cells all those within `steps` of the door.
    fn flood(&mut self, steps: usize, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.flooded.clear();
        self.flooded.push(self.grid.door as u32);
        self.free[self.grid.door] = false;
        let mut ring = 0..1;
        for _ in 0..steps {
            for index in ring.clone() {
                meter.spend(2)?;
                for next in Direction::ALL.map(|direction| self.grid.step(self.flooded[index] as usize, direction)) {
                    if self.free[next] {
                        self.free[next] = false;
                        self.flooded.push(next as u32);
                    }
                }
            }
            ring = ring.end..self.flooded.len();
            if ring.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
