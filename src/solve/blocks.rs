//! Finds the biconnected blocks between start and door. No path enters any other cell.

use std::ops::Range;

use super::board::Board;
use super::meter::{Stopped, WorkMeter};
use super::outline::Outline;
use crate::maze::Direction;

/// A part of the grid with a loop in it, which every path enters at one cell and leaves at one other.
#[derive(Debug)]
pub struct Block {
    /// Where its cells are in [`Blocks::cells`].
    pub cells: Range<usize>,
    pub ends: [u32; 2],
}

pub struct Blocks {
    /// From start to door. Between them lie corridors, which leave no choice.
    pub chain: Vec<Block>,
    pub cells: Vec<u32>,
    /// How many cells lie on some route, by the parity of their index.
    colours: [u32; 2],
}

/// A cell on the stack of the depth-first search.
struct Visit {
    cell: u32,
    /// The earliest cell that an edge from this cell's subtree reaches.
    low: u32,
    tried: u8,
}

impl Blocks {
    /// Hopcroft and Tarjan's search, from the start. The door must be reachable.
    pub fn find(board: &Board, meter: &mut WorkMeter) -> Result<Self, Stopped> {
        let mut blocks = Self { chain: Vec::new(), cells: Vec::new(), colours: [0; 2] };
        blocks.colours[board.start % 2] = 1;
        let mut number = vec![0; board.open.len()];
        let mut count = 1;
        number[board.start] = count;
        let mut stack = vec![Visit { cell: board.start as u32, low: count, tried: 0 }];
        let mut unplaced = Vec::new();
        let mut exit = board.door as u32;
        while let Some(visit) = stack.last_mut() {
            meter.spend(2)?;
            if let Some(next) = visit.advance(board, &number) {
                count += 1;
                number[next] = count;
                unplaced.push(next as u32);
                stack.push(Visit { cell: next as u32, low: count, tried: 0 });
                continue;
            }
            let (Some(child), Some(parent)) = (stack.pop(), stack.last_mut()) else { break };
            parent.low = parent.low.min(child.low);
            if child.low >= number[parent.cell as usize] {
                let first = unplaced.iter().rposition(|&cell| cell == child.cell).unwrap_or(0);
                // All that was numbered since the child is in its subtree.
                if number[board.door] >= number[child.cell as usize] {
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

    /// The measures of the whole board.
    pub fn outline(&self, board: &Board, shortest: u32) -> Outline {
        outline(self.colours, board.start, shortest)
    }

    /// The measures of one block, between its ends.
    pub fn outline_of(&self, block: &Block, shortest: u32) -> Outline {
        outline(colours(&self.cells[block.cells.clone()]), block.ends[0] as usize, shortest)
    }
}

impl Visit {
    /// The next neighbour that the search has not numbered yet.
    fn advance(&mut self, board: &Board, number: &[u32]) -> Option<usize> {
        while let Some(&direction) = Direction::ALL.get(usize::from(self.tried)) {
            self.tried += 1;
            // Along rows first, which is kinder to the cache.
            let next = board.step(self.cell as usize, Direction::ALL[direction as usize ^ 2]);
            if board.open[next] {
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

fn outline(colours: [u32; 2], start: usize, shortest: u32) -> Outline {
    Outline { shortest, like_start: colours[start % 2], unlike_start: colours[1 - start % 2] }
}
