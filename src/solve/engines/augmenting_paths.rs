//! Paths that add an edge, remove one, add one and so on. Both ends gain an edge, and the cells between keep their
//! count.

use super::edge_set::EdgeSet;
use crate::budget::{Stopped, WorkMeter};
use crate::maze::Direction;

/// A breadth-first search for alternating paths. It does not enter a cell twice until told to [`Self::forget`].
pub struct AugmentingPaths {
    /// The move that reached each cell.
    came_by: Vec<Option<Direction>>,
    /// The cells reached by the last search, in order.
    seen: Vec<u32>,
}

impl AugmentingPaths {
    pub fn new(edges: &EdgeSet) -> Self {
        Self { came_by: vec![None; edges.grid.open.len()], seen: Vec::new() }
    }

    /// The nearest cell of the other colour that `accepts` an edge from `source`, looking at about `limit` cells.
    pub fn search(
        &mut self,
        edges: &EdgeSet,
        source: usize,
        limit: usize,
        mut accepts: impl FnMut(usize) -> bool,
        meter: &mut WorkMeter,
    ) -> Result<Option<usize>, Stopped> {
        self.seen.clear();
        self.reach(source, Direction::Up);
        for index in 0..limit {
            let Some(&cell) = self.seen.get(index) else { break };
            let cell = cell as usize;
            meter.spend(3)?;
            let adds_edge = cell % 2 == source % 2;
            let directions = if adds_edge { edges.absent_at(cell) } else { edges.at(cell) };
            for direction in directions {
                let next = edges.grid.step(cell, direction);
                let is_new = edges.grid.open[next] && self.reach(next, direction);
                if is_new && adds_edge && accepts(next) {
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }

    /// Notes how a cell was reached, and says whether this is the first time.
    #[inline]
    fn reach(&mut self, cell: usize, by: Direction) -> bool {
        let is_new = self.came_by[cell].is_none();
        if is_new {
            self.came_by[cell] = Some(by);
            self.seen.push(cell as u32);
        }
        is_new
    }

    /// Toggles the edges from `end` back to the source of the last search, and tells `log` of each.
    pub fn apply(&self, edges: &mut EdgeSet, mut end: usize, mut log: impl FnMut(usize, Direction)) {
        let source = self.seen[0] as usize;
        while end != source
            && let Some(by) = self.came_by[end]
        {
            log(end, by.opposite());
            end = edges.toggle(end, by.opposite());
        }
    }

    /// Keeps searches out of a cell, by marking it as reached.
    pub fn exclude(&mut self, cell: usize) {
        self.came_by[cell] = Some(Direction::Up);
    }

    /// Undoes [`Self::exclude`].
    pub fn include(&mut self, cell: usize) {
        self.came_by[cell] = None;
    }

    /// Lets later searches enter the cells that the last one did.
    pub fn forget(&mut self) {
        for &cell in &self.seen {
            self.came_by[cell as usize] = None;
        }
    }
}
