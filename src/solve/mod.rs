//! Maze to verdict. Knows no text, no I/O and no async. `docs/solver.md` tells how it works.

mod blocks;
mod board;
mod budget;
mod chain;
mod engines;
mod facts;
mod feasible;
mod findings;
mod lengths;
mod meter;
mod nearest;
mod outline;
mod route;
mod sums;
#[cfg(test)]
mod tests;
mod verdict;

use std::time::Duration;

pub use budget::{Budget, Cancel};
pub use feasible::{FeasibleLengths, feasible_lengths};
pub use nearest::{is_vague, nearest_no, nearest_yes, refine_reason};
pub use verdict::{Reason, Verdict};

use crate::maze::{Grid, Maze};
use blocks::Blocks;
use board::Board;
use chain::Chain;
use engines::Bitboard;
pub use meter::{Stopped, WorkMeter};

/// The work that a small grid gets in a machine word before it is split into blocks like any other.
const SMALL_ALLOWANCE: u64 = 20_000;

/// Runs on the calling thread. The plain proofs run even on a spent budget, and a verdict does not depend on the clock
/// unless time runs out.
pub fn solve(maze: &Maze, budget: &Budget) -> Verdict {
    if !maze.parity_ok() {
        return Verdict::No(Reason::Parity);
    }
    let small = Bitboard::from_grid(&maze.grid).and_then(|bitboard| solve_small(maze, bitboard, budget).ok());
    small.or_else(|| solve_by_blocks(maze, budget).ok()).unwrap_or(Verdict::Unknown)
}

pub fn shortest_distance(grid: &Grid) -> Option<u32> {
    if let Some(bitboard) = Bitboard::from_grid(grid) {
        return bitboard.shortest();
    }
    let route = Board::new(grid).shortest_route(&mut WorkMeter::new(&Budget::new(Duration::MAX)));
    Some(route.ok()??.len() as u32)
}

/// The quick way for grids of the judge's size. It allocates only for a path.
fn solve_small(maze: &Maze, bitboard: Bitboard, budget: &Budget) -> Result<Verdict, Stopped> {
    let Some(shortest) = bitboard.shortest() else { return Ok(Verdict::No(Reason::Unreachable)) };
    if maze.steps < shortest {
        return Ok(Verdict::No(Reason::TooShort { shortest }));
    }
    let bitboard = bitboard.on_routes();
    if let Some(reason) = bitboard.outline(shortest).reason(maze.steps) {
        return Ok(Verdict::No(reason));
    }
    let mut meter = WorkMeter::with_allowance(budget, SMALL_ALLOWANCE);
    Ok(match bitboard.search(maze.steps, &mut meter)? {
        Some(route) => route::checked(&maze.grid, &route, maze.steps).map_or(Verdict::Unknown, Verdict::Yes),
        None => Verdict::No(Reason::NoPath),
    })
}

fn solve_by_blocks(maze: &Maze, budget: &Budget) -> Result<Verdict, Stopped> {
    let mut meter = WorkMeter::new(budget).untimed();
    let board = Board::new(&maze.grid);
    let Some(spine) = board.shortest_route(&mut meter)? else { return Ok(Verdict::No(Reason::Unreachable)) };
    let shortest = spine.len() as u32;
    if maze.steps < shortest {
        return Ok(Verdict::No(Reason::TooShort { shortest }));
    }
    let blocks = Blocks::find(&board, &mut meter)?;
    if let Some(reason) = blocks.outline(&board, shortest).reason(maze.steps) {
        return Ok(Verdict::No(reason));
    }
    Chain::new(board, blocks, spine, &mut meter)?.search(Some(maze.steps), budget).verdict(maze, budget).ok_or(Stopped)
}
