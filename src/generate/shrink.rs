//! Makes an input smaller for as long as it keeps some property: by cases, rows, columns, walls and T.

use std::ops::Range;

use super::enumerate::Size;
use crate::audit::SolvedCase;
use crate::audit::meter::easy_case;
use crate::audit::mistakes::free_cells;
use crate::maze::{Cell, Direction, Limits, Maze, Tile};
use crate::solve::Budget;

/// Shrinks until no single change keeps the property, or the budget is spent. No change takes a value below the
/// limits or repeats a case. The result is the last input that `holds` accepted, or else the one given.
pub fn shrink<E>(
    mut input: Vec<SolvedCase>,
    limits: &Limits,
    budget: &Budget,
    mut holds: impl FnMut(&[SolvedCase]) -> Result<bool, E>,
) -> Result<Vec<SolvedCase>, E> {
    loop {
        let before = input.clone();
        for length in halvings(input.len() as u32).map(|length| length as usize) {
            let mut first = 0;
            while first + length <= input.len() && length < input.len() && !budget.is_spent() {
                let fewer = [&input[..first], &input[first + length..]].concat();
                if holds(&fewer)? { input = fewer } else { first += length }
            }
        }
        for index in (0..input.len()).rev() {
            while let Some(smaller) = shrink_one(&input, index, limits, budget, &mut holds)? {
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
    holds: &mut impl FnMut(&[SolvedCase]) -> Result<bool, E>,
) -> Result<Option<Vec<SolvedCase>>, E> {
    let candidates = simpler(&input[index].maze, limits).take_while(|_| !budget.is_spent());
    let fresh = candidates.filter(|maze| input.iter().all(|case| case.maze != *maze));
    for case in fresh.filter_map(|maze| easy_case(maze, budget)) {
        let mut smaller = input.to_vec();
        smaller[index] = case;
        if holds(&smaller)? {
            return Ok(Some(smaller));
        }
    }
    Ok(None)
}

/// Half of `whole`, a quarter, and so on down to 1.
fn halvings(whole: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(whole.div_ceil(2).max(1)), |&part| (part > 1).then(|| part.div_ceil(2)))
}

/// Runs of `0..whole` that are at most `spare` long, longest first.
fn runs(whole: u32, spare: u32) -> impl Iterator<Item = Range<u32>> {
    let lengths = halvings(whole).filter(move |&length| length <= spare);
    lengths.flat_map(move |length| (0..whole / length).rev().map(move |run| run * length..(run + 1) * length))
}

/// Mazes with fewer cells, else fewer walls, else a smaller T.
fn simpler<'a>(maze: &'a Maze, limits: &Limits) -> impl Iterator<Item = Maze> + use<'a> {
    let Size { rows, columns } = Size::of(maze);
    let fewest = (*limits.steps.start()).max(1);
    let shortened = move |maze: &Maze, by: u32| {
        let steps = maze.steps.checked_sub(by).filter(|&steps| by == 0 || steps >= fewest)?;
        Some(Maze { grid: maze.grid.clone(), steps })
    };

    let cuts = (runs(rows, rows.saturating_sub(*limits.rows.start())).map(|rows| (rows, 0..0)))
        .chain(runs(columns, columns.saturating_sub(*limits.columns.start())).map(|columns| (0..0, columns)));
    let cropped = cuts.filter_map(move |(rows, columns)| without(maze, &rows, &columns)).flat_map(move |smaller| {
        // A path loses anything from none of the cells that went to all of them.
        let lost = free_cells(maze) - free_cells(&smaller);
        let mut savings: Vec<u32> = (0..=lost.min(6)).chain([lost / 2, lost]).collect();
        savings.sort_unstable();
        savings.dedup();
        savings.into_iter().filter_map(move |by| shortened(&smaller, by))
    });

    let cells = rows * columns;
    let opened = runs(cells, cells).filter_map(move |run| {
        maze.grid.tiles()[run.start as usize..run.end as usize].contains(&Tile::Wall).then_some(())?;
        redrawn(maze, |cell, tile| match run.contains(&(cell.row * columns + cell.column)) {
            true if tile == Tile::Wall => Tile::Open,
            _ => tile,
        })
    });

    let sooner = halvings(maze.steps / 2).map(|pairs| pairs * 2).chain([1]).filter_map(move |by| shortened(maze, by));
    let nearer = nudged(maze).filter_map(move |moved| shortened(&moved, 1));
    cropped.chain(opened).chain(sooner).chain(nearer)
}

fn without(maze: &Maze, rows: &Range<u32>, columns: &Range<u32>) -> Option<Maze> {
    let skip = |at: u32, gone: &Range<u32>| if at < gone.start { at } else { at + gone.end - gone.start };
    let size = Size::of(maze);
    let size = Size { rows: size.rows - rows.len() as u32, columns: size.columns - columns.len() as u32 };
    let grid = size.grid(|cell| maze.grid.tile(Cell::new(skip(cell.row, rows), skip(cell.column, columns))))?;
    Some(Maze { grid, steps: maze.steps })
}

fn redrawn(maze: &Maze, change: impl Fn(Cell, Tile) -> Tile) -> Option<Maze> {
    Some(Maze { grid: Size::of(maze).grid(|cell| change(cell, maze.grid.tile(cell)))?, steps: maze.steps })
}

/// The maze with S or D moved by one cell, which can free the row or column that held it.
fn nudged(maze: &Maze) -> impl Iterator<Item = Maze> {
    let ends = [maze.grid.start(), maze.grid.door()];
    let moves = ends.into_iter().flat_map(|from| Direction::ALL.map(|way| (from, from.step(way))));
    moves.filter(|&(_, to)| maze.grid.tile(to) == Tile::Open).filter_map(|(from, to)| {
        redrawn(maze, |cell, tile| match cell {
            _ if cell == from => Tile::Open,
            _ if cell == to => maze.grid.tile(from),
            _ => tile,
        })
    })
}
