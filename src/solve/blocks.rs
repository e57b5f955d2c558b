//! Finds the biconnected blocks between start and door. No path enters any other cell.

use std::ops::Range;

use super::bounds::Bounds;
use super::padded_grid::PaddedGrid;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// A part of the grid with a loop in it, which every path enters at one cell and leaves at one other.
#[derive(Debug)]
pub struct Block {
    /// Where its cells are in [`Blocks::cells`].
    pub cells: Range<usize>,
    /// Its entry and its exit.
    pub ends: [u32; 2],
}

pub struct Blocks {
    /// From start to door. Between them lie corridors, which leave no choice.
    pub chain: Vec<Block>,
    pub cells: Vec<u32>,
    /// How many cells lie on some route, by the parity of their index.
    colours: [u32; 2],
}

/// The directions in the order that the search tries them. Along rows first makes better use of the cache.
const SEARCH_ORDER: [Direction; 4] = [Direction::Left, Direction::Right, Direction::Up, Direction::Down];

/// A cell on the stack of the depth-first search.
struct Visit {
    cell: u32,
    /// The earliest cell that an edge from this cell's subtree reaches.
    low: u32,
    /// How many of [`SEARCH_ORDER`] have been tried.
    tried: u8,
}

impl Blocks {
    /// Hopcroft and Tarjan's search, from the start. The door must be reachable.
    pub fn find(grid: &PaddedGrid, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut blocks = Self { chain: Vec::new(), cells: Vec::new(), colours: [0; 2] };
        blocks.colours[grid.start % 2] = 1;
        // The order in which the search reaches each cell, from 1.
        let mut number = vec![0; grid.open.len()];
        let mut count = 1;
        number[grid.start] = count;
        let mut stack = vec![Visit { cell: grid.start as u32, low: count, tried: 0 }];
        // The cells that have been reached and are not in a block yet.
        let mut unplaced = Vec::new();
        let mut exit = grid.door as u32;
        while let Some(visit) = stack.last_mut() {
            meter.spend(2)?;
            if let Some(next) = visit.advance(grid, &number) {
                count += 1;
                number[next] = count;
                unplaced.push(next as u32);
                stack.push(Visit { cell: next as u32, low: count, tried: 0 });
                continue;
            }
            let Some(child) = stack.pop() else { break };
            let Some(parent) = stack.last_mut() else { break };
            parent.low = parent.low.min(child.low);
            if child.low >= number[parent.cell as usize] {
                let first = unplaced.iter().rposition(|&cell| cell == child.cell).unwrap_or(0);
                // Only a block that leads to the door counts. Every cell numbered since the child is in its subtree.
                if number[grid.door] >= number[child.cell as usize] {
                    blocks.add(&unplaced[first..], [parent.cell, exit]);
                    exit = parent.cell;
                }
                unplaced.truncate(first);
            }
        }
        blocks.chain.reverse();
        Ok(blocks)
    }

    /// Adds a block, given all its cells but the entry.
    fn add(&mut self, cells: &[u32], ends: [u32; 2]) {
        let [even, odd] = colours(cells);
        self.colours = [self.colours[0] + even, self.colours[1] + odd];
        if cells.len() > 1 {
            let first = self.cells.len();
            self.cells.push(ends[0]);
            self.cells.extend(cells);
            self.chain.push(Block { cells: first..self.cells.len(), ends });
        }
    }

    /// The bounds of the whole grid.
    pub fn bounds(&self, grid: &PaddedGrid, shortest: u32) -> Bounds {
        bounds(self.colours, grid.start, shortest)
    }

    /// The bounds of one block, between its ends.
    pub fn bounds_of(&self, block: &Block, shortest: u32) -> Bounds {
        bounds(colours(&self.cells[block.cells.clone()]), block.ends[0] as usize, shortest)
    }
}

impl Visit {
    /// The next neighbour that the search has not numbered yet.
    fn advance(&mut self, grid: &PaddedGrid, number: &[u32]) -> Option<usize> {
        while let Some(&direction) = SEARCH_ORDER.get(usize::from(self.tried)) {
            self.tried += 1;
            let next = grid.step(self.cell as usize, direction);
            if grid.open[next] {
                if number[next] == 0 {
                    return Some(next);
                }
                self.low = self.low.min(number[next]);
            }
        }
        None
    }
}

fn colours(cells: &[u32]) -> [u32; 2] {
    let odd = cells.iter().map(|cell| cell % 2).sum();
    [cells.len() as u32 - odd, odd]
}

fn bounds(colours: [u32; 2], start: usize, shortest: u32) -> Bounds {
    Bounds { shortest, like_start: colours[start % 2], unlike_start: colours[1 - start % 2] }
}
