//! What a search has learnt about a grid, kept so that any T can be answered without another.

use super::board::Board;
use super::chain::Chain;
use super::facts::Facts;
use super::meter::{Meter, Stopped};
use super::outline::Outline;
use super::route::{self, Route};
use super::sums::Sums;
use super::{Budget, Reason, Verdict};
use crate::maze::{Grid, Maze};

/// Every feasible T, as far as the budget allows.
pub fn survey(grid: &Grid, budget: &Budget) -> Survey {
    let mut meter = Meter::new(budget).untimed();
    let board = Board::new(grid);
    let chain = board.shortest_route(&mut meter).and_then(|spine| {
        let chain = spine.map(|spine| Chain::new(board, spine, &mut meter));
        chain.transpose()
    });
    Survey(match chain {
        Ok(Some(chain)) => Knowledge::Searched(Box::new(chain.search(None, budget))),
        Ok(None) => Knowledge::Unreachable,
        Err(Stopped) => Knowledge::Nothing { bound: grid.tiles().len() as u32 - 1 },
    })
}

#[derive(Debug)]
pub struct Survey(Knowledge);

#[derive(Debug)]
enum Knowledge {
    Nothing { bound: u32 },
    Unreachable,
    Searched(Box<Findings>),
}

impl Survey {
    /// Every T known to be feasible, ascending.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + '_ {
        self.findings().into_iter().flat_map(|all| all.sums.found.iter().map(|extra| all.outline.shortest + extra))
    }

    /// Whether every other T is known to be infeasible.
    pub fn is_complete(&self) -> bool {
        match &self.0 {
            Knowledge::Nothing { .. } => false,
            Knowledge::Unreachable => true,
            Knowledge::Searched(findings) => findings.sums.found == findings.sums.possible,
        }
    }

    /// No path is longer.
    pub fn upper_bound(&self) -> u32 {
        match &self.0 {
            Knowledge::Nothing { bound } => *bound,
            Knowledge::Unreachable => 0,
            Knowledge::Searched(findings) => findings.outline.shortest + findings.sums.possible.max().unwrap_or(0),
        }
    }

    /// The verdict for any T on the surveyed grid, without a search. Always `Some` when complete.
    pub fn verdict(&self, maze: &Maze) -> Option<Verdict> {
        match &self.0 {
            _ if !maze.parity_ok() => Some(Verdict::No(Reason::Parity)),
            Knowledge::Nothing { .. } => None,
            Knowledge::Unreachable => Some(Verdict::No(Reason::Unreachable)),
            Knowledge::Searched(findings) => findings.verdict(maze, &Budget::new(std::time::Duration::MAX)),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.findings().map_or(0, Findings::heap_bytes)
    }

    fn findings(&self) -> Option<&Findings> {
        if let Knowledge::Searched(findings) = &self.0 { Some(findings) } else { None }
    }
}

/// What is left of a [`Chain`] after its search.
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
            let route = self.route(extra, &mut Meter::new(budget).untimed())?;
            return route::checked(&maze.grid, &route, maze.steps).map(Verdict::Yes);
        }
        (!self.sums.possible.contains(extra)).then(|| Verdict::No(self.reason(extra)))
    }

    /// The spine, with a longer way through some of its blocks.
    fn route(&self, extra: u32, meter: &mut Meter) -> Option<Route> {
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

    fn heap_bytes(&self) -> usize {
        let blocks = self.facts.iter().map(|facts| size_of::<Facts>() + size_of::<u32>() + facts.heap_bytes());
        size_of::<Self>() + self.spine.capacity() + self.sums.heap_bytes() + blocks.sum::<usize>()
    }
}
