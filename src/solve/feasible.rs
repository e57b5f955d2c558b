//! What a search has learned about a grid, kept so that any T can be answered without another.

use std::time::Duration;

use super::block_lengths::BlockLengths;
use super::blocks::Blocks;
use super::bounds::Bounds;
use super::bug::catch_panic;
use super::chain::Chain;
use super::engines::{Goal, LOCAL_DETOURS, Task};
use super::lengths::LengthSet;
use super::padded_grid::PaddedGrid;
use super::route::Route;
use super::search_result::SearchResult;
use super::sums::Sums;
use super::verdict::{Reason, Verdict};
use crate::budget::{Budget, WorkMeter};
use crate::maze::{Grid, Maze, Path};

/// The work of finding the blocks that is done even on a spent budget: a few milliseconds, or 200 by 200 cells.
const GRACE: u64 = 1 << 18;
/// The work of growing a path when there was no time to find the blocks: about as much again.
const PARTIAL_ALLOWANCE: u64 = 1 << 18;

/// Every feasible T, as far as the budget allows. It never panics: after an internal error, the result is empty.
pub fn feasible_lengths(grid: &Grid, budget: &Budget) -> FeasibleLengths {
    let nothing = Knowledge::Nothing { bound: grid.tiles().len() as u32 - 1 };
    let learned = catch_panic(|| Ok(learn(PaddedGrid::new(grid), budget)));
    FeasibleLengths(learned.ok().flatten().unwrap_or(nothing))
}

/// `None` if it is stopped before it knows anything, or after an internal error.
fn learn(grid: PaddedGrid, budget: &Budget) -> Option<Knowledge> {
    let mut meter = WorkMeter::with_grace(budget, GRACE);
    let Some(shortest_route) = grid.shortest_route(&mut meter).ok()? else { return Some(Knowledge::Unreachable) };
    let Ok(blocks) = Blocks::find(&grid, &mut meter) else {
        let result = partial_lengths(&grid, shortest_route, meter.untimed())?;
        return Some(Knowledge::Partial(Box::new(result)));
    };
    let chain = Chain::new(grid, blocks, shortest_route, &mut meter.untimed()).ok()?;
    let result = chain.search(None, budget).ok()?;
    if let Some(engine) = result.last_engine
        && result.is_complete()
    {
        tracing::debug!(engine, "settled every length");
    }
    Some(Knowledge::Searched(Box::new(result)))
}

/// Treats the whole grid as one block, and grows its shortest route a little. `None` after an internal error.
fn partial_lengths(grid: &PaddedGrid, shortest_route: Route, mut meter: WorkMeter) -> Option<SearchResult> {
    // The colours are not counted, so claim enough of each for a path through every open cell.
    let half = grid.cells as u32 / 2 + 1;
    let bounds = Bounds { shortest: shortest_route.len() as u32, like_start: half, unlike_start: half };
    let mut known = BlockLengths::new(bounds);
    known.refute(grid.cells as u32, u32::MAX);
    let goal = Goal::all(known.possible());
    meter.allow(PARTIAL_ALLOWANCE);
    LOCAL_DETOURS.take_turn(Task::new(grid, &shortest_route, &mut known, &goal, 0), &mut meter).ok()?;
    let known = vec![known];
    let sums = Sums::new(&known, &mut meter.untimed());
    Some(SearchResult { bounds, shortest_route, offsets: vec![0], known, sums, last_engine: None })
}

#[derive(Debug)]
pub struct FeasibleLengths(Knowledge);

#[derive(Debug)]
enum Knowledge {
    Nothing {
        bound: u32,
    },
    Unreachable,
    /// There was no time to find the blocks. Its paths and its bound are true, but its counts of cells are not.
    Partial(Box<SearchResult>),
    Searched(Box<SearchResult>),
}

impl FeasibleLengths {
    /// Every T known to be feasible, ascending.
    pub fn lengths(&self) -> impl Iterator<Item = u32> + '_ {
        self.result()
            .into_iter()
            .flat_map(|result| result.sums.found.iter().map(|extra| result.bounds.shortest + extra))
    }

    /// Whether every other T is known to be infeasible.
    pub fn is_complete(&self) -> bool {
        match &self.0 {
            Knowledge::Nothing { .. } | Knowledge::Partial(_) => false,
            Knowledge::Unreachable => true,
            Knowledge::Searched(result) => result.is_complete(),
        }
    }

    /// No path is longer.
    pub fn upper_bound(&self) -> u32 {
        match &self.0 {
            Knowledge::Nothing { bound } => *bound,
            Knowledge::Unreachable => 0,
            Knowledge::Partial(result) | Knowledge::Searched(result) => {
                result.bounds.shortest + result.sums.possible.max().unwrap_or(0)
            }
        }
    }

    /// The verdict for any T on the same grid, without a search. `None` if that T is still open.
    pub fn verdict(&self, maze: &Maze) -> Option<Verdict> {
        if !maze.parity_ok() {
            return Some(Verdict::No(Reason::Parity));
        }
        let recall = |result: &SearchResult| {
            catch_panic(|| result.verdict(maze, &Budget::new(Duration::MAX))).unwrap_or(Verdict::InternalError)
        };
        match &self.0 {
            Knowledge::Nothing { .. } => None,
            Knowledge::Unreachable => Some(Verdict::No(Reason::Unreachable)),
            Knowledge::Partial(result) => match recall(result) {
                verdict @ Verdict::No(Reason::TooShort { .. }) => Some(verdict),
                Verdict::No(_) | Verdict::Unknown => None,
                verdict => Some(verdict),
            },
            Knowledge::Searched(result) => match recall(result) {
                Verdict::Unknown => None,
                verdict => Some(verdict),
            },
        }
    }

    /// A path for one of [`Self::lengths`], on the same grid.
    pub fn path(&self, grid: &Grid, steps: u32) -> Option<Path> {
        match self.verdict(&Maze { grid: grid.clone(), steps })? {
            Verdict::Yes(path) => Some(path),
            Verdict::No(_) | Verdict::Unknown | Verdict::InternalError => None,
        }
    }

    /// Each T that passes the plain proofs and is known to be infeasible.
    pub(super) fn refuted_by_search(&self) -> LengthSet {
        let Knowledge::Searched(result) = &self.0 else { return LengthSet::default() };
        let shortest = result.bounds.shortest;
        let plausible = LengthSet::span(0, result.bounds.colour_bound() - shortest);
        plausible.without(&result.sums.possible).raised(shortest)
    }

    pub fn heap_bytes(&self) -> usize {
        self.result().map_or(0, SearchResult::heap_bytes)
    }

    fn result(&self) -> Option<&SearchResult> {
        match &self.0 {
            Knowledge::Nothing { .. } | Knowledge::Unreachable => None,
            Knowledge::Partial(result) | Knowledge::Searched(result) => Some(result),
        }
    }
}
