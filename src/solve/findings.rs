//! Turns what is known of each block into a verdict.

use super::facts::Facts;
use super::meter::WorkMeter;
use super::outline::Outline;
use super::route::{self, Route};
use super::sums::Sums;
use super::{Budget, Reason, Verdict};
use crate::maze::Maze;

/// What is left of a chain after its search.
#[derive(Debug)]
pub struct Findings {
    pub outline: Outline,
    pub spine: Route,
    pub offsets: Vec<u32>,
    pub facts: Vec<Facts>,
    pub sums: Sums,
}

impl Findings {
    /// The verdict for a T of the right parity. Only a cancel of `budget` stops the making of its path.
    pub fn verdict(&self, maze: &Maze, budget: &Budget) -> Option<Verdict> {
        if let Some(reason) = self.outline.reason(maze.steps) {
            return Some(Verdict::No(reason));
        }
        let extra = maze.steps - self.outline.shortest;
        if self.sums.found.contains(extra) {
            let route = self.route(extra, &mut WorkMeter::new(budget).untimed())?;
            return route::checked(&maze.grid, &route, maze.steps).map(Verdict::Yes);
        }
        (!self.sums.possible.contains(extra)).then(|| Verdict::No(self.reason(extra)))
    }

    /// The spine, with a longer way through some of its blocks.
    fn route(&self, extra: u32, meter: &mut WorkMeter) -> Option<Route> {
        let (mut route, mut rest) = (Route::new(), 0);
        for ((facts, &offset), steps) in self.facts.iter().zip(&self.offsets).zip(self.sums.share(&self.facts, extra)?)
        {
            if steps > facts.shortest {
                route.extend(&self.spine[rest..offset as usize]);
                route.extend(facts.route(steps, meter)?);
                rest = (offset + facts.shortest) as usize;
            }
        }
        route.extend(&self.spine[rest..]);
        Some(route)
    }

    /// The most that can be said of a total that is not possible.
    fn reason(&self, extra: u32) -> Reason {
        let Sums { found, possible, .. } = &self.sums;
        let below = possible.within(0, extra).max().unwrap_or(0);
        let steps = |extra| self.outline.shortest + extra;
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
        let blocks = self.facts.iter().map(|facts| size_of::<Facts>() + size_of::<u32>() + facts.heap_bytes());
        size_of::<Self>() + self.spine.capacity() + self.sums.heap_bytes() + blocks.sum::<usize>()
    }
}
