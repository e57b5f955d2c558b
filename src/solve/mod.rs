//! Finds the verdict of a maze. It uses no text, I/O or async code. `docs/dev/solver.md` explains how it works.

mod block_lengths;
mod blocks;
mod bounds;
mod bug;
mod cell_sets;
mod chain;
mod engines;
mod feasible;
mod lengths;
mod nearest;
mod padded_grid;
mod route;
mod search_result;
mod shorten;
mod sums;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

pub use cell_sets::{cells_on_routes, reachable_cells};
pub use feasible::{FeasibleLengths, feasible_lengths};
pub use nearest::nearest_hard_no;
pub use nearest::{is_vague, nearest_no, nearest_yes, refine_reason};
pub use verdict::{Reason, Verdict};

use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::{Cell, Grid, Maze, Path, Tile};
use blocks::Blocks;
use bug::{Bug, catch_panic};
use chain::Chain;
use engines::{BITBOARD, Bitboard};
use padded_grid::PaddedGrid;
use route::Route;

/// The work that a small grid gets in a machine word before it is split into blocks like any other.
const SMALL_ALLOWANCE: u64 = 20_000;

/// What the log calls the proofs that need no engine.
const PLAIN_PROOFS: &str = "plain proofs";

/// Runs on the calling thread, and never panics. The plain proofs run even on a spent budget, and a verdict does not
/// depend on the clock unless time runs out.
pub fn solve(maze: &Maze, budget: &Budget) -> Verdict {
    let Ok(Attempt { verdict, engine }) = catch_panic(|| attempt(maze, budget)) else { return Verdict::InternalError };
    if let Some(yes) = verdict.answer() {
        tracing::debug!(engine, rows = maze.grid.rows(), columns = maze.grid.columns(), maze.steps, yes, "settled");
    }
    verdict
}

/// [`solve`] on the mirror image of the grid, where the engines make other choices. On a hard case the time depends
/// much on luck, so this is a useful second try.
pub fn solve_mirrored(maze: &Maze, budget: &Budget) -> Verdict {
    let grid = &maze.grid;
    let column = |column| (0..grid.rows()).map(move |row| grid.tile(Cell::new(row, column)));
    let tiles: Vec<Tile> = (0..grid.columns()).flat_map(column).collect();
    let mirrored = Grid::new(grid.rows(), &tiles).expect("it has the tiles of a valid grid");
    match solve(&Maze { grid: mirrored, steps: maze.steps }, budget) {
        Verdict::Yes(path) => {
            let cells = path.cells().iter().map(|cell| Cell::new(cell.column, cell.row)).collect();
            let path = Path::checked(grid, cells).ok_or_else(|| Bug::logged("the solver", "gave an illegal path"));
            path.map_or(Verdict::InternalError, Verdict::Yes)
        }
        verdict => verdict,
    }
}

pub fn shortest_distance(grid: &Grid) -> Option<u32> {
    match Bitboard::from_grid(grid) {
        Some(bitboard) => bitboard.shortest(),
        None => shortest_route(grid).map(|route| route.len() as u32),
    }
}

pub fn shortest_path(grid: &Grid) -> Option<Path> {
    let route = shortest_route(grid)?;
    route::checked(grid, &route, route.len() as u32).ok()
}

fn shortest_route(grid: &Grid) -> Option<Route> {
    let budget = Budget::new(Duration::MAX);
    PaddedGrid::new(grid).shortest_route(&mut WorkMeter::new(&budget)).ok().flatten()
}

/// A verdict, and what gave it.
struct Attempt {
    verdict: Verdict,
    engine: &'static str,
}

impl Attempt {
    const STOPPED: Self = Self { verdict: Verdict::Unknown, engine: PLAIN_PROOFS };

    fn plain_no(reason: Reason) -> Self {
        Self { verdict: Verdict::No(reason), engine: PLAIN_PROOFS }
    }
}

fn attempt(maze: &Maze, budget: &Budget) -> Result<Attempt, Bug> {
    if !maze.parity_ok() {
        return Ok(Attempt::plain_no(Reason::Parity));
    }
    if let Some(bitboard) = Bitboard::from_grid(&maze.grid) {
        let attempt = solve_small(maze, bitboard, budget)?;
        if attempt.verdict != Verdict::Unknown {
            return Ok(attempt);
        }
    }
    solve_by_blocks(maze, budget)
}

/// The quick way for grids of the judge's size. It allocates only for a path.
fn solve_small(maze: &Maze, bitboard: Bitboard, budget: &Budget) -> Result<Attempt, Bug> {
    let Some(shortest) = bitboard.shortest() else { return Ok(Attempt::plain_no(Reason::Unreachable)) };
    if maze.steps < shortest {
        return Ok(Attempt::plain_no(Reason::TooShort { shortest }));
    }
    let searched = match bitboard.bounds(shortest).reason(maze.steps) {
        Some(_) => Ok(None),
        None => bitboard.search(maze.steps, &mut WorkMeter::with_allowance(budget, SMALL_ALLOWANCE)),
    };
    // Finding the cells on routes costs about as much as the search, and only the reason for a NO needs them.
    let verdict = if let Ok(Some(route)) = searched {
        Verdict::Yes(route::checked(&maze.grid, &route, maze.steps)?)
    } else if let Some(reason) = bitboard.on_routes().bounds(shortest).reason(maze.steps) {
        return Ok(Attempt::plain_no(reason));
    } else if searched.is_ok() {
        Verdict::No(Reason::NoPath)
    } else {
        Verdict::Unknown
    };
    Ok(Attempt { verdict, engine: BITBOARD.name })
}

fn solve_by_blocks(maze: &Maze, budget: &Budget) -> Result<Attempt, Bug> {
    let chain = match chain_of(maze, &mut WorkMeter::new(budget).untimed()) {
        Ok(Ok(chain)) => chain,
        Ok(Err(reason)) => return Ok(Attempt::plain_no(reason)),
        Err(Stopped) => return Ok(Attempt::STOPPED),
    };
    let result = chain.search(Some(maze.steps), budget)?;
    Ok(Attempt { verdict: result.verdict(maze, budget)?, engine: result.last_engine.unwrap_or(PLAIN_PROOFS) })
}

/// The blocks to search, or the plain proof that makes a search unnecessary.
fn chain_of(maze: &Maze, meter: &mut WorkMeter) -> Result<Result<Chain, Reason>, Stopped> {
    let padded = PaddedGrid::new(&maze.grid);
    let Some(shortest_route) = padded.shortest_route(meter)? else { return Ok(Err(Reason::Unreachable)) };
    let shortest = shortest_route.len() as u32;
    if maze.steps < shortest {
        return Ok(Err(Reason::TooShort { shortest }));
    }
    let blocks = Blocks::find(&padded, meter)?;
    if let Some(reason) = blocks.bounds(&padded, shortest).reason(maze.steps) {
        return Ok(Err(reason));
    }
    Chain::new(padded, blocks, shortest_route, meter).map(Ok)
}
