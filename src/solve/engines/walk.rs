//! Depth-first search that takes no step from which the door is too far. It settles the lengths just above the
//! shortest, where that leaves little choice, on a block of any size.

use smallvec::SmallVec;

use super::Task;
use crate::maze::Direction;
use crate::solve::board::Board;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::{Route, opposite};

pub fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    while let Some(steps) = task.wanted().min() {
        match Walker::new(task.board).search(steps as usize, meter)? {
            Some(route) => task.add(route, meter)?,
            None => task.facts.refute(steps, steps),
        }
    }
    Ok(())
}

struct Walker<'a> {
    board: &'a Board,
    /// Open, and not on the path so far.
    free: Vec<bool>,
    /// The cells that the flood from the door has reached.
    flooded: Vec<u32>,
}

impl<'a> Walker<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, free: board.open.clone(), flooded: Vec::new() }
    }

    fn search(mut self, steps: usize, meter: &mut WorkMeter) -> Result<Option<Route>, Stopped> {
        meter.spend(self.free.len() / 16)?;
        let (mut cell, mut route) = (self.board.start, Route::new());
        // The moves still to try, each with the length of the route that it extends.
        let mut untried: Vec<(u32, Direction)> = Vec::new();
        while cell != self.board.door {
            self.free[cell] = false;
            let moves = self.moves(cell, steps - route.len(), meter)?;
            untried.extend(moves.into_iter().map(|direction| (route.len() as u32, direction)));
            let Some((kept, direction)) = untried.pop() else { return Ok(None) };
            for undone in route.drain(kept as usize..).rev() {
                self.free[cell] = true;
                cell = self.board.step(cell, opposite(undone));
            }
            route.push(direction);
            cell = self.board.step(cell, direction);
        }
        Ok(Some(route))
    }

    /// The moves from `cell` that could begin a way to the door of exactly `left` steps.
    fn moves(&mut self, cell: usize, left: usize, meter: &mut WorkMeter) -> Result<SmallVec<[Direction; 4]>, Stopped> {
        meter.spend(4)?;
        let board = self.board;
        let exits = board.exits(cell).filter(|&(_, next)| self.free[next] && (next == board.door) == (left == 1));
        let mut moves: SmallVec<[Direction; 4]> = exits.map(|(direction, _)| direction).collect();
        if moves.len() > 1 {
            self.flood(left - 1, meter)?;
            moves.retain(|direction| self.flooded.len() >= left && !self.free[board.step(cell, *direction)]);
            self.flooded.iter().for_each(|&cell| self.free[cell as usize] = true);
        }
        Ok(moves)
    }

    /// Takes from the free cells all those within `steps` of the door.
    fn flood(&mut self, steps: usize, meter: &mut WorkMeter) -> Result<(), Stopped> {
        self.flooded.clear();
        self.flooded.push(self.board.door as u32);
        self.free[self.board.door] = false;
        let mut ring = 0..1;
        for _ in 0..steps {
            for index in ring.clone() {
                meter.spend(2)?;
                for next in Direction::ALL.map(|direction| self.board.step(self.flooded[index] as usize, direction)) {
                    if std::mem::take(&mut self.free[next]) {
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
