//! Alternating paths: make a link, break one, make one. Both ends gain a link, and the cells between keep their count.

use super::cover::Cover;
use crate::maze::Direction;
use crate::solve::meter::{Stopped, WorkMeter};
use crate::solve::route::opposite;

/// A breadth-first search for alternating paths. It does not enter a cell twice until told to [`Self::forget`].
pub struct Rewirer {
    /// The move that reached each cell.
    came_by: Vec<Option<Direction>>,
    /// The cells reached by the last search, in order.
    seen: Vec<u32>,
}

impl Rewirer {
    pub fn new(cover: &Cover) -> Self {
        Self { came_by: vec![None; cover.board.open.len()], seen: Vec::new() }
    }

    /// The nearest cell of the other colour that `accepts` a link from `source`, looking at about `limit` cells.
    pub fn search(
        &mut self,
        cover: &Cover,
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
            let makes_link = cell % 2 == source % 2;
            for direction in if makes_link { cover.unlinked(cell) } else { cover.links(cell) } {
                let next = cover.board.step(cell, direction);
                if cover.board.open[next] && self.reach(next, direction) && makes_link && accepts(next) {
                    return Ok(Some(next));
                }
            }
        }
        Ok(None)
    }

    #[inline]
    fn reach(&mut self, cell: usize, by: Direction) -> bool {
        let is_new = self.came_by[cell].is_none();
        if is_new {
            self.came_by[cell] = Some(by);
            self.seen.push(cell as u32);
        }
        is_new
    }

    /// Toggles the links from `end` back to the source of the last search, and tells `log` of each.
    pub fn apply(&self, cover: &mut Cover, mut end: usize, mut log: impl FnMut(usize, Direction)) {
        while let Some(by) = self.came_by[end].filter(|_| end != self.seen[0] as usize) {
            log(end, opposite(by));
            end = cover.toggle(end, opposite(by));
        }
    }

    /// Keeps searches out of a cell, or lets them in again.
    pub fn fence(&mut self, cell: usize, is_fenced: bool) {
        self.came_by[cell] = is_fenced.then_some(Direction::Up);
    }

    /// Lets later searches enter the cells that the last one did.
    pub fn forget(&mut self) {
        self.seen.iter().for_each(|&cell| self.came_by[cell as usize] = None);
    }
}
