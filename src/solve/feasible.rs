//! What a search has learnt about a grid, kept so that any T can be answered without another.

use std::time::Duration;

use super::blocks::Blocks;
use super::board::Board;
use super::chain::Chain;
use super::engines::{GROW, Goal, Task};
use super::facts::Facts;
use super::findings::Findings;
use super::meter::{Stopped, WorkMeter};
use super::outline::Outline;
use super::route::Route;
use super::sums::Sums;
use super::{Budget, Reason, Verdict};
use crate::maze::{Grid, Maze};

/// The work of finding the blocks that is done even on a spent budget: a few milliseconds, or 200 by 200 cells.
const GRACE: u64 = 1 << 18;
/// The work of growing a path when there was no time to find the blocks.
const GLIMPSE: u64 = 1 << 18;

/// Every feasible T, as far as the budget allows.
pub fn feasible_lengths(grid: &Grid, budget: &Budget) -> FeasibleLengths {
    FeasibleLengths(learn(grid, budget).unwrap_or(Knowledge::Nothing { bound: grid.tiles().len() as u32 - 1 }))
}

fn learn(grid: &Grid, budget: &Budget) -> Result<Knowledge, Stopped> {
    let (board, mut meter) = (Board::new(grid), WorkMeter::with_grace(budget, GRACE));
    let Some(spine) = board.shortest_route(&mut meter)? else { return Ok(Knowledge::Unreachable) };
    let Ok(blocks) = Blocks::find(&board, &mut meter) else {
        return Ok(Knowledge::Glimpsed(Box::new(glimpse(&board, spine, meter.untimed()))));
    };
    let chain = Chain::new(board, blocks, spine, &mut meter.untimed())?;
    Ok(Knowledge::Searched(Box::new(chain.search(None, budget))))
}

/// Treats the whole board as one block, and grows its shortest route a little.
fn glimpse(board: &Board, spine: Route, mut meter: WorkMeter) -> Findings {
    let half = board.cells as u32 / 2 + 1;
    let outline = Outline { shortest: spine.len() as u32, like_start: half, unlike_start: half };
    let mut facts = Facts::new(outline);
    facts.refute(board.cells as u32, u32::MAX);
    let goal = Goal::all(facts.possible());
    meter.allow(GLIMPSE);
    // Whatever it found before it stopped is in the facts.
    _ = (GROW.run)(&mut Task { board, shortest: &spine, facts: &mut facts, goal: &goal, round: 0 }, &mut meter);
    let facts = vec![facts];
    Findings { outline, spine, offsets: vec![0], sums: Sums::new(&facts, &mut meter.untimed()), facts }
}

#[derive(Debug)]
pub struct FeasibleLengths(Knowledge);

#[derive(Debug)]
enum Knowledge {
    Nothing {
        bound: u32,
    },
    Unreachable,
    /// Its paths and its bound are true, but its counts of cells are not those of the routes.
    Glimpsed(Box<Findings>),
    Searched(Box<Findings>),
}

impl FeasibleLengths {
    /// Every T known to be feasible, ascending.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + '_ {
        self.findings().into_iter().flat_map(|all| all.sums.found.iter().map(|extra| all.outline.shortest + extra))
    }

    /// Whether every other T is known to be infeasible.
    pub fn is_complete(&self) -> bool {
        match &self.0 {
            Knowledge::Nothing { .. } | Knowledge::Glimpsed(_) => false,
            Knowledge::Unreachable => true,
            Knowledge::Searched(findings) => findings.sums.found == findings.sums.possible,
        }
    }

    /// No path is longer.
    pub fn upper_bound(&self) -> u32 {
        match &self.0 {
            Knowledge::Nothing { bound } => *bound,
            Knowledge::Unreachable => 0,
            Knowledge::Glimpsed(findings) | Knowledge::Searched(findings) => {
                findings.outline.shortest + findings.sums.possible.max().unwrap_or(0)
            }
        }
    }

    /// The verdict for any T on the surveyed grid, without a search. Always `Some` when complete.
    pub fn verdict(&self, maze: &Maze) -> Option<Verdict> {
        match &self.0 {
            _ if !maze.parity_ok() => Some(Verdict::No(Reason::Parity)),
            Knowledge::Nothing { .. } => None,
            Knowledge::Unreachable => Some(Verdict::No(Reason::Unreachable)),
            Knowledge::Glimpsed(findings) => findings
                .verdict(maze, &Budget::new(Duration::MAX))
                .filter(|verdict| matches!(verdict, Verdict::Yes(_) | Verdict::No(Reason::TooShort { .. }))),
            Knowledge::Searched(findings) => findings.verdict(maze, &Budget::new(Duration::MAX)),
        }
    }

    pub fn heap_bytes(&self) -> usize {
        self.findings().map_or(0, Findings::heap_bytes)
    }

    fn findings(&self) -> Option<&Findings> {
        if let Knowledge::Glimpsed(findings) | Knowledge::Searched(findings) = &self.0 { Some(findings) } else { None }
    }
}
