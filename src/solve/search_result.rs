//! Turns what is known of each block into a verdict.

use super::block_lengths::BlockLengths;
use super::bounds::Bounds;
use super::bug::Bug;
use super::route::{self, Route};
use super::sums::Sums;
use super::verdict::{Reason, Verdict};
use crate::budget::{Budget, WorkMeter};
use crate::maze::Maze;

/// What a search found out about a chain.
#[derive(Debug)]
pub struct SearchResult {
    pub bounds: Bounds,
    pub shortest_route: Route,
    /// For each block, how many moves of the shortest route come before it.
    pub offsets: Vec<u32>,
    pub known: Vec<BlockLengths>,
    pub sums: Sums,
    /// The last engine to have a turn, which is the one that settled the question if any did.
    pub last_engine: Option<&'static str>,
}

impl SearchResult {
    /// Whether no length is left open.
    pub fn is_complete(&self) -> bool {
        self.sums.found == self.sums.possible
    }

    /// The verdict for a T of the right parity. Only a cancel of `budget` stops the making of its path.
    pub fn verdict(&self, maze: &Maze, budget: &Budget) -> Result<Verdict, Bug> {
        if let Some(reason) = self.bounds.reason(maze.steps) {
            return Ok(Verdict::No(reason));
        }
        let extra = maze.steps - self.bounds.shortest;
        if !self.sums.possible.contains(extra) {
            return Ok(Verdict::No(self.reason(extra)));
        }
        if !self.sums.found.contains(extra) {
            return Ok(Verdict::Unknown);
        }
        match self.route(extra, &mut WorkMeter::new(budget).untimed()) {
            Some(route) => route::checked(&maze.grid, &route, maze.steps).map(Verdict::Yes),
            None if budget.is_cancelled() => Ok(Verdict::Unknown),
            None => Err(Bug::logged("the solver", "lost the route of a length that it had found")),
        }
    }

    /// The shortest route, with a longer way through some of its blocks.
    fn route(&self, extra: u32, meter: &mut WorkMeter) -> Option<Route> {
        let lengths = self.sums.share(&self.known, extra)?;
        let mut route = Route::new();
        // Where the part of the shortest route that is not copied yet begins.
        let mut rest = 0;
        for ((known, &offset), steps) in self.known.iter().zip(&self.offsets).zip(lengths) {
            if steps > known.shortest {
                route.extend(&self.shortest_route[rest..offset as usize]);
                route.extend(known.route(steps, meter)?);
                rest = (offset + known.shortest) as usize;
            }
        }
        route.extend(&self.shortest_route[rest..]);
        Some(route)
    }

    /// The best reason for a total that is not possible.
    fn reason(&self, extra: u32) -> Reason {
        let Sums { found, possible, .. } = &self.sums;
        let below = possible.within(0, extra).max().unwrap_or(0);
        let steps = |extra| self.bounds.shortest + extra;
        match possible.within(extra, u32::MAX).min() {
            None if found.contains(below) => Reason::AboveLongest { longest: steps(below) },
            None => Reason::AboveBound { bound: steps(below) },
            Some(above) if found.contains(below) && found.contains(above) => {
                Reason::Gap { below: steps(below), above: steps(above) }
            }
            Some(_) => Reason::NoPath,
        }
    }

    pub fn heap_bytes(&self) -> usize {
        let blocks = self.known.iter().map(|known| size_of::<BlockLengths>() + size_of::<u32>() + known.heap_bytes());
        size_of::<Self>() + self.shortest_route.capacity() + self.sums.heap_bytes() + blocks.sum::<usize>()
    }
}
