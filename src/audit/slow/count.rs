//! Counts the cells that a depth-first search with the distance prune enters. A cell counts even if the search turns
//! back from it at once.
//!
//! To count a slow search by running it would take as long as that search. So small counts are exact, and large ones
//! are estimated from a seeded sample of the search's paths, which gives the same figure on every machine.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::cost::Cost;
use crate::audit::strong_search::code;
use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::{Direction, Maze};
use crate::search::marked_grid::{DirectionOrder, MarkedGrid, ORDERS};
use crate::search::{Arrival, Search, Watcher};

/// A search for the first path is run in full up to this many cells. Beyond them, an estimate is quicker.
const MAX_EXACT_CELLS: u64 = 10_000;
/// The paths that an estimate follows at a time. A rough one is usually within a fifth of the true count.
const ROUGH_SAMPLE: usize = 100;
const FINE_SAMPLE: usize = 1_500;
/// A case gets a fine estimate if it costs at least the cap divided by this.
const FINE_ESTIMATE_DIVISOR: u64 = 100;
/// The work for each path of a sample, and one more for each cell. If it runs out, the count so far stands.
const WORK_PER_PATH: u64 = 3_000;
/// The work of flooding the grid on the way to the first path, in one order. A huge grid uses it up in a step or two.
const FLOOD_WORK: u64 = 200_000;

/// The count of a search that runs to its end, up to `cap`. It is the same in every order.
pub fn until_the_end(maze: &Maze, cap: u64, is_rough: bool) -> u64 {
    let rough = estimate_until_the_end(maze, ROUGH_SAMPLE, cap);
    let matters = (cap / FINE_ESTIMATE_DIVISOR..cap).contains(&rough);
    if matters && !is_rough { estimate_until_the_end(maze, FINE_SAMPLE, cap) } else { rough }
}

/// The count of a search that stops at its first path, up to `cap`.
pub fn until_first_path(maze: &Maze, cap: u64) -> Cost {
    let mut grid = MarkedGrid::new(maze);
    let mut dead_ends = DeadEnds::default();
    Cost::by_order(|order| match run_in_full(&mut grid, order, MAX_EXACT_CELLS) {
        MAX_EXACT_CELLS => {
            estimate_until_first_path(&mut grid, order, cap, &mut dead_ends).max(MAX_EXACT_CELLS).min(cap)
        }
        cells => cells.min(cap),
    })
}

/// Whether the search enters fewer than `cap` cells, in every order.
pub fn is_cheap(maze: &Maze, yes: bool, cap: u64) -> bool {
    exact_counts(maze, yes, cap).all(|cells| cells < cap)
}

/// Whether it enters at least `floor` cells, in every order.
pub fn is_expensive(maze: &Maze, yes: bool, floor: u64) -> bool {
    exact_counts(maze, yes, floor).all(|cells| cells == floor)
}

pub(super) fn exact_counts(maze: &Maze, yes: bool, cap: u64) -> impl Iterator<Item = u64> {
    let orders = if yes { &ORDERS[..] } else { &ORDERS[..1] };
    let mut grid = MarkedGrid::new(maze);
    orders.iter().map(move |&order| run_in_full(&mut grid, order, cap))
}

fn meter<'a>(maze: &Maze, sample_size: usize, budget: &'a Budget) -> WorkMeter<'a> {
    WorkMeter::with_allowance(budget, sample_size as u64 * (WORK_PER_PATH + maze.grid.tiles().len() as u64))
}

fn run_in_full(grid: &mut MarkedGrid, order: DirectionOrder, cap: u64) -> u64 {
    Search::pruned(order, cap).run(grid).cells_entered
}

fn estimate_until_the_end(maze: &Maze, sample_size: usize, cap: u64) -> u64 {
    let budget = Budget::new(Duration::MAX);
    let mut meter = meter(maze, sample_size, &budget);
    let mut grid = MarkedGrid::new(maze);
    if !can_continue_from(&grid, grid.start, maze.steps) {
        return 1;
    }
    grid.mark(grid.start);
    cap.min(1 + estimate_below(&grid, grid.start, maze.steps, sample_size, cap, &mut meter))
}

fn estimate_until_first_path(grid: &mut MarkedGrid, order: DirectionOrder, cap: u64, dead_ends: &mut DeadEnds) -> u64 {
    let budget = Budget::new(Duration::MAX);
    let mut estimator = DeadEndEstimator {
        cap,
        flood_meter: WorkMeter::with_allowance(&budget, FLOOD_WORK),
        meter: meter(grid.maze, ROUGH_SAMPLE, &budget),
        dead_ends,
        cells: 0,
        branches: Vec::new(),
    };
    Search::pruned(order, cap).run_watched(grid, &mut estimator).cells_entered
}

/// The cells in each branch that has no path, by [`Branch::key`]. They are the same in every order.
type DeadEnds = FxHashMap<u64, u64>;

/// Lets the search run, but skips each known dead end, and estimates each branch from which the door is clearly out of
/// reach.
struct DeadEndEstimator<'a> {
    cap: u64,
    flood_meter: WorkMeter<'a>,
    meter: WorkMeter<'a>,
    dead_ends: &'a mut DeadEnds,
    /// Those entered or skipped so far.
    cells: u64,
    /// One for each cell of the path after S.
    branches: Vec<Branch>,
}

struct Branch {
    /// Stands for the set of the path's cells.
    path_code: u64,
    /// Stands for that set and the path's last cell.
    key: u64,
    cells_before: u64,
}

impl DeadEndEstimator<'_> {
    /// `None` if the branch may have a path.
    fn dead_end(
        &mut self,
        grid: &mut MarkedGrid,
        cell: usize,
        steps_left: u32,
        key: u64,
    ) -> Result<Option<u64>, Stopped> {
        if let Some(&cells) = self.dead_ends.get(&key) {
            return Ok(Some(cells));
        }
        let has_room = grid.has_room(grid.door, steps_left, &mut self.flood_meter)?;
        if has_room && grid.neighbours(cell).into_iter().any(|next| grid.is_flooded(next)) {
            return Ok(None);
        }
        let cells = estimate_below(grid, cell, steps_left, ROUGH_SAMPLE, self.cap, &mut self.meter);
        // An estimate that ran out of work is too low for the other orders.
        if self.meter.spend(0).is_ok() {
            self.dead_ends.insert(key, cells);
        }
        Ok(Some(cells))
    }
}

impl Watcher for DeadEndEstimator<'_> {
    fn entered(&mut self, _: Direction, _: Arrival) {
        self.cells += 1;
    }

    fn went_back(&mut self) {
        if let Some(Branch { key, cells_before, .. }) = self.branches.pop() {
            self.dead_ends.insert(key, self.cells - cells_before);
        }
    }

    fn skip(&mut self, grid: &mut MarkedGrid, cell: usize, steps_left: u32) -> Result<Option<u64>, Stopped> {
        self.meter.spend(1)?;
        let path_code = self.branches.last().map_or(0, |branch| branch.path_code).wrapping_add(code(cell));
        let key = path_code.wrapping_add(code(cell).rotate_left(u64::BITS / 2));
        let skipped = self.dead_end(grid, cell, steps_left, key)?;
        match skipped {
            Some(cells) => self.cells += cells,
            None => self.branches.push(Branch { path_code, key, cells_before: self.cells }),
        }
        Ok(skipped)
    }
}

fn can_continue_from(grid: &MarkedGrid, cell: usize, steps_left: u32) -> bool {
    (cell != grid.door) & (grid.manhattan_to_door(cell) <= steps_left)
}

/// The cells that a search which runs to its end enters after `from`, up to `cap`.
///
/// This is Knuth's estimate of a tree's size, with many paths at once. All paths grow a step at a time. Whenever there
/// are too many, an evenly spaced sample stands for them all. While there never are, the count is exact.
fn estimate_below(
    grid: &MarkedGrid,
    from: usize,
    steps: u32,
    sample_size: usize,
    cap: u64,
    meter: &mut WorkMeter,
) -> u64 {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut sample = Paths::new(grid.cell_count());
    let mut longer = Paths::new(grid.cell_count());
    sample.push(&vec![0; sample.words], from);
    // How many paths of this length the search has, of which `sample` holds some.
    let mut paths: u64 = 1;
    let mut entered: u64 = 0;
    // The ways to go on: a path of the sample, and its next cell.
    let mut moves: Vec<(usize, usize)> = Vec::new();
    for steps_left in (0..steps).rev() {
        let (mut entries, mut move_count) = (0, 0);
        moves.resize(Direction::ALL.len() * sample.ends.len(), (0, 0));
        // This loop has no branches, since the processor cannot guess which moves are possible.
        for (path, &end) in sample.ends.iter().enumerate() {
            for next in grid.neighbours(end) {
                let is_entered = grid.is_open(next) & !sample.contains(path, next);
                entries += usize::from(is_entered);
                moves[move_count] = (path, next);
                move_count += usize::from(is_entered & can_continue_from(grid, next, steps_left));
            }
        }
        let moves = &moves[..move_count];
        let scaled = |count: usize| (u128::from(paths) * count as u128 / sample.ends.len() as u128) as u64;
        entered += scaled(entries);
        paths = scaled(moves.len());
        let kept = moves.len().min(sample_size);
        if kept == 0 || entered >= cap || meter.spend(entries + kept * sample.words).is_err() {
            break;
        }
        let shift = rng.u32(..moves.len() as u32) as usize;
        longer.clear();
        for index in 0..kept {
            let (path, next) = moves[(index * moves.len() + shift) / kept];
            longer.push(sample.cells(path), next);
        }
        std::mem::swap(&mut sample, &mut longer);
    }
    entered.min(cap)
}

/// Paths by their last cells and their sets of cells. The sets share one array, since each is copied at every step.
struct Paths {
    /// For each set.
    words: usize,
    sets: Vec<u64>,
    ends: Vec<usize>,
}

impl Paths {
    fn new(cell_count: usize) -> Self {
        Self { words: cell_count.div_ceil(64), sets: Vec::new(), ends: Vec::new() }
    }

    fn clear(&mut self) {
        self.sets.clear();
        self.ends.clear();
    }

    /// Adds the path that has these cells and then `end`.
    fn push(&mut self, cells: &[u64], end: usize) {
        self.sets.extend(cells.iter().enumerate().map(|(word, bits)| bits | u64::from(word == end / 64) << (end % 64)));
        self.ends.push(end);
    }

    fn cells(&self, path: usize) -> &[u64] {
        &self.sets[path * self.words..][..self.words]
    }

    fn contains(&self, path: usize, cell: usize) -> bool {
        self.sets[path * self.words + cell / 64] >> (cell % 64) & 1 == 1
    }
}
