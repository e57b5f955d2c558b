//! Makes an input smaller for as long as it keeps some property: by cases, rows, columns, walls and T.

use std::ops::Range;

use super::enumerate::Size;
use crate::audit::easy_case;
use crate::budget::Budget;
use crate::maze::{Cell, Direction, Grid, Limits, Maze, SolvedCase, Tile};
use crate::search::prunes::free_cells;

/// After rows or columns are removed, T is lowered by each amount up to this, which is a whole row of the judge's
/// largest grid.
const MAX_SMALL_REDUCTION: u32 = 6;

/// Shrinks until no single change keeps the property, or the budget is spent. No change takes a value below the
/// limits or repeats a case. The result is the last input that `has_property` accepted, or else the one given.
pub fn shrink<E>(
    mut input: Vec<SolvedCase>,
    limits: &Limits,
    budget: &Budget,
    mut has_property: impl FnMut(&[SolvedCase]) -> Result<bool, E>,
) -> Result<Vec<SolvedCase>, E> {
    loop {
        let before = input.clone();
        for length in halvings(input.len() as u32).map(|length| length as usize) {
            let mut first = 0;
            while first + length <= input.len() && length < input.len() && !budget.is_spent() {
                let fewer = [&input[..first], &input[first + length..]].concat();
                if has_property(&fewer)? {
                    input = fewer;
                } else {
                    first += length;
                }
            }
        }
        for index in (0..input.len()).rev() {
            while let Some(smaller) = shrink_one(&input, index, limits, budget, &mut has_property)? {
                input = smaller;
            }
        }
        if input == before {
            return Ok(input);
        }
    }
}

fn shrink_one<E>(
    input: &[SolvedCase],
    index: usize,
    limits: &Limits,
    budget: &Budget,
    has_property: &mut impl FnMut(&[SolvedCase]) -> Result<bool, E>,
) -> Result<Option<Vec<SolvedCase>>, E> {
    let candidates = simpler(&input[index].maze, limits).take_while(|_| !budget.is_spent());
    let fresh = candidates.filter(|maze| input.iter().all(|case| case.maze != *maze));
    for case in fresh.filter_map(|maze| easy_case(maze, budget)) {
        let mut smaller = input.to_vec();
        smaller[index] = case;
        if has_property(&smaller)? {
            return Ok(Some(smaller));
        }
    }
    Ok(None)
}

/// Half of `whole`, a quarter, and so on down to 1.
fn halvings(whole: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(whole.div_ceil(2).max(1)), |&part| if part > 1 { Some(part.div_ceil(2)) } else { None })
}

/// Parts of `0..whole` that are at most `spare` long, longest first.
fn ranges(whole: u32, spare: u32) -> impl Iterator<Item = Range<u32>> {
    let lengths = halvings(whole).filter(move |&length| length <= spare);
    lengths.flat_map(move |length| (0..whole / length).rev().map(move |range| range * length..(range + 1) * length))
}

/// Mazes with fewer cells, else fewer walls, else a smaller T.
fn simpler<'a>(maze: &'a Maze, limits: &'a Limits) -> impl Iterator<Item = Maze> {
    // An even change keeps the parity, and with it most answers.
    let reductions = halvings(maze.steps / 2).map(|pairs| pairs * 2).chain([1]);
    let sooner = reductions.filter_map(|reduction| with_lower_t(maze, reduction, limits));
    let nearer = with_an_end_moved(maze).filter_map(|moved| with_lower_t(&moved, 1, limits));
    cropped(maze, limits).chain(with_fewer_walls(maze)).chain(sooner).chain(nearer)
}

/// `None` if that takes T below the limits.
fn with_lower_t(maze: &Maze, reduction: u32, limits: &Limits) -> Option<Maze> {
    let steps = maze.steps.checked_sub(reduction)?;
    if reduction > 0 && steps < (*limits.steps.start()).max(1) {
        return None;
    }
    Some(Maze { grid: maze.grid.clone(), steps })
}

/// The maze without a range of its rows or columns, and with T lowered to match.
fn cropped<'a>(maze: &'a Maze, limits: &'a Limits) -> impl Iterator<Item = Maze> {
    let Size { rows, columns } = Size::of(maze);
    let row_ranges = ranges(rows, rows.saturating_sub(*limits.rows.start()));
    let column_ranges = ranges(columns, columns.saturating_sub(*limits.columns.start()));
    let lower = row_ranges.filter_map(|range| without(maze, &range, &(0..0)));
    let narrower = column_ranges.filter_map(|range| without(maze, &(0..0), &range));
    lower.chain(narrower).flat_map(move |smaller| {
        // The path may have used any number of the removed cells.
        let lost = free_cells(maze) - free_cells(&smaller);
        let mut reductions: Vec<u32> = (0..=lost.min(MAX_SMALL_REDUCTION)).chain([lost / 2, lost]).collect();
        reductions.sort_unstable();
        reductions.dedup();
        reductions.into_iter().filter_map(move |reduction| with_lower_t(&smaller, reduction, limits))
    })
}

/// The maze without the walls in a range of its cells.
fn with_fewer_walls(maze: &Maze) -> impl Iterator<Item = Maze> {
    let tiles = maze.grid.tiles();
    let cells = tiles.len() as u32;
    let ranges = ranges(cells, cells).map(|range| range.start as usize..range.end as usize);
    ranges.filter(|range| tiles[range.clone()].contains(&Tile::Wall)).filter_map(|range| {
        let mut tiles = tiles.to_vec();
        for tile in tiles[range].iter_mut().filter(|tile| **tile == Tile::Wall) {
            *tile = Tile::Open;
        }
        with_tiles(maze, &tiles)
    })
}

/// The maze with S or D moved by one cell, which can free the row or column that held it.
fn with_an_end_moved(maze: &Maze) -> impl Iterator<Item = Maze> {
    let grid = &maze.grid;
    let ends = [grid.start(), grid.door()];
    let moves = ends.into_iter().flat_map(|from| Direction::ALL.map(|way| (from, from.step(way))));
    moves.filter(|&(_, to)| grid.tile(to) == Tile::Open).filter_map(|(from, to)| {
        let mut tiles = grid.tiles().to_vec();
        tiles.swap(grid.index(from), grid.index(to));
        with_tiles(maze, &tiles)
    })
}

fn without(maze: &Maze, rows: &Range<u32>, columns: &Range<u32>) -> Option<Maze> {
    let skip = |at: u32, gone: &Range<u32>| if at < gone.start { at } else { at + gone.end - gone.start };
    let size = Size::of(maze);
    let size = Size { rows: size.rows - rows.len() as u32, columns: size.columns - columns.len() as u32 };
    let grid = size.grid(|cell| maze.grid.tile(Cell::new(skip(cell.row, rows), skip(cell.column, columns))))?;
    Some(Maze { grid, steps: maze.steps })
}

fn with_tiles(maze: &Maze, tiles: &[Tile]) -> Option<Maze> {
    Some(Maze { grid: Grid::new(maze.grid.columns(), tiles)?, steps: maze.steps })
}
