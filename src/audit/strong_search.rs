//! A model of `examples/strong.cpp`: at every fork it counts the colours of each block on the way to the door.
//!
//! It gives two measures of a case. Its work is the time of the example, which remembers the dead ends that it has
//! searched. Its forks are those of the same search without that memory. A search with fewer prunes meets all of those
//! forks too, so a case with many is hard for every common solution.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use crate::budget::{Budget, Stopped, WorkMeter};
use crate::maze::{Cell, Limits, Maze, Tile};
use crate::search::Ending;
use crate::search::marked_grid::{DirectionOrder, ORDERS};

/// The work that the example does in a millisecond, on a slow machine.
const WORK_PER_MILLISECOND: u64 = 30_000;
/// The model stops if a fork leads to more cells, or a path has more forks. Both are recursive, and the example needs
/// a large part of a second for a long path there.
const MAX_DEPTH: u32 = 1_500;

/// How a search chooses its next cell.
#[derive(Clone, Copy)]
pub struct Style {
    preference: Preference,
    /// This decides between cells that the preference finds equal.
    order: DirectionOrder,
}

#[derive(Clone, Copy)]
enum Preference {
    FewestExits,
    FarthestFromDoor,
    None,
}

const PREFERENCES: [Preference; 3] = [Preference::FewestExits, Preference::FarthestFromDoor, Preference::None];

impl Style {
    pub const COUNT: usize = PREFERENCES.len() * ORDERS.len();
    pub const OF_EXAMPLE: Self = Self::numbered(0);

    /// The hardest to mislead come first.
    pub const fn numbered(number: usize) -> Self {
        Self { preference: PREFERENCES[number / ORDERS.len()], order: ORDERS[number % ORDERS.len()] }
    }
}

/// The blocks between a cell and the door. A block is a part of the grid that no single cell cuts in two.
#[derive(Clone, Copy, Default)]
struct Chain {
    /// No path is longer.
    longest: u32,
    /// The sum of the codes of its cells.
    code: u64,
    first_cell: usize,
}

/// The cells that Tarjan's algorithm has reached through one cell, and that are in no finished block.
struct Branch {
    lowest_number: u32,
    colours: [u32; 2],
    code: u64,
}

pub struct StrongSearch {
    /// The grid has walls all around. Its width is odd, so `cell % 2` is a cell's checkerboard colour.
    is_free: Box<[bool]>,
    width: usize,
    start: usize,
    door: usize,
    /// The order in which Tarjan's algorithm reached the cells. Those up to `old_numbers` are from earlier runs.
    numbers: Box<[u32]>,
    last_number: u32,
    old_numbers: u32,
    chain: Chain,
    /// The forks in each dead end. They are the same in every style, so runs on one grid share them.
    dead_ends: FxHashMap<u64, u64>,
    path: Vec<usize>,
    style: Style,
    forks: u64,
    max_forks: u64,
}

impl StrongSearch {
    pub fn new(Maze { grid, .. }: &Maze) -> Self {
        let columns = grid.columns() as usize;
        let width = (columns + 1) | 1;
        let mut is_free = vec![false; (grid.rows() as usize + 2) * width];
        for (free, row) in is_free[width..].chunks_mut(width).zip(grid.tiles().chunks(columns)) {
            free.iter_mut().zip(row).for_each(|(free, &tile)| *free = tile != Tile::Wall);
        }
        let index = |cell: Cell| (cell.row as usize + 1) * width + cell.column as usize;
        Self {
            numbers: vec![0; is_free.len()].into(),
            is_free: is_free.into(),
            width,
            start: index(grid.start()),
            door: index(grid.door()),
            last_number: 0,
            old_numbers: 0,
            chain: Chain::default(),
            dead_ends: FxHashMap::default(),
            path: Vec::new(),
            style: Style::OF_EXAMPLE,
            forks: 0,
            max_forks: 0,
        }
    }

    /// The best bound on T that needs no search. It is 0 if the door cannot be reached.
    pub fn longest_bound(&mut self, meter: &mut WorkMeter) -> Result<u32, Stopped> {
        Ok(self.chain_from(self.start, meter)?.longest)
    }

    /// Looks for a path of `steps`. Returns how that ends, and after how many forks. It gives up at `max_forks`.
    pub fn run(
        &mut self,
        steps: u32,
        style: Style,
        max_forks: u64,
        meter: &mut WorkMeter,
    ) -> Result<(Ending, u64), Stopped> {
        (self.style, self.forks, self.max_forks) = (style, 0, max_forks);
        let is_parity_right = self.to_door(self.start) % 2 == steps % 2;
        let ending = if is_parity_right { self.enter(self.start, steps, 0, meter)? } else { Ending::NoEscape };
        Ok((ending, self.forks.min(max_forks)))
    }

    /// Follows a corridor from `cell`, and searches from the fork at its end.
    fn enter(&mut self, mut cell: usize, mut steps: u32, depth: u32, meter: &mut WorkMeter) -> Result<Ending, Stopped> {
        let path_before = self.path.len();
        let ending = loop {
            if cell == self.door || self.to_door(cell) > steps {
                break Ok(if cell == self.door && steps == 0 { Ending::Escaped } else { Ending::NoEscape });
            }
            self.is_free[cell] = false;
            self.path.push(cell);
            match self.exits(cell) {
                0 => break Ok(Ending::NoEscape),
                1 => (cell, steps) = (self.only_exit(cell), steps - 1),
                _ => break self.fork(cell, steps, depth, meter),
            }
        };
        for used in self.path.drain(path_before..) {
            self.is_free[used] = true;
        }
        ending
    }

    fn fork(&mut self, cell: usize, steps: u32, depth: u32, meter: &mut WorkMeter) -> Result<Ending, Stopped> {
        self.forks += 1;
        if self.forks >= self.max_forks {
            return Ok(Ending::GaveUp);
        } else if depth > MAX_DEPTH {
            return Err(Stopped);
        }
        let chain = self.chain_from(cell, meter)?;
        if chain.longest < steps {
            return Ok(Ending::NoEscape);
        }
        let state = chain.code.wrapping_add(code(cell).wrapping_mul(2 * u64::from(steps) + 1));
        if let Some(&forks) = self.dead_ends.get(&state) {
            self.forks = self.forks.saturating_add(forks).min(u64::MAX - 1);
            return Ok(Ending::NoEscape);
        }
        let forks_before = self.forks;
        for next in self.moves(cell) {
            if self.is_free[next] {
                let ending = self.enter(next, steps - 1, depth + 1, meter)?;
                if ending != Ending::NoEscape {
                    return Ok(ending);
                }
            }
        }
        self.dead_ends.insert(state, self.forks - forks_before);
        Ok(Ending::NoEscape)
    }

    /// The four neighbours, in the order of the style.
    fn moves(&self, cell: usize) -> [usize; 4] {
        let neighbours = self.neighbours(cell);
        let mut moves = self.style.order.map(|way| neighbours[way]);
        match self.style.preference {
            Preference::FewestExits => moves.sort_by_key(|&next| if self.is_free[next] { self.exits(next) } else { 0 }),
            Preference::FarthestFromDoor => moves.sort_by_key(|&next| Reverse(self.to_door(next))),
            Preference::None => {}
        }
        moves
    }

    fn chain_from(&mut self, cell: usize, meter: &mut WorkMeter) -> Result<Chain, Stopped> {
        self.old_numbers = self.last_number;
        self.chain = Chain { longest: 0, code: 0, first_cell: self.door };
        self.find_blocks(cell);
        let reached = self.last_number - self.old_numbers;
        meter.spend(reached as usize)?;
        if reached < MAX_DEPTH { Ok(self.chain) } else { Err(Stopped) }
    }

    /// Tarjan's algorithm. It adds the blocks to the chain from the door backwards.
    fn find_blocks(&mut self, cell: usize) -> Branch {
        self.last_number += 1;
        let number = self.last_number;
        self.numbers[cell] = number;
        let colour = cell % 2;
        let mut branch = Branch { lowest_number: number, colours: [0; 2], code: code(cell) };
        branch.colours[colour] = 1;
        let mut ways = &self.neighbours(cell)[..];
        while let &[next, ref other_ways @ ..] = ways {
            ways = other_ways;
            if self.numbers[next] > self.old_numbers {
                branch.lowest_number = branch.lowest_number.min(self.numbers[next]);
            } else if self.is_free[next] && self.last_number - self.old_numbers < MAX_DEPTH {
                let beyond = self.find_blocks(next);
                if beyond.lowest_number < number {
                    branch.lowest_number = branch.lowest_number.min(beyond.lowest_number);
                    branch.colours = [branch.colours[0] + beyond.colours[0], branch.colours[1] + beyond.colours[1]];
                    branch.code = branch.code.wrapping_add(beyond.code);
                } else if self.numbers[self.door] >= self.numbers[next] {
                    // A path changes colour at every step, so the rarer colour limits its length in this block.
                    let odd = (cell + self.chain.first_cell) as u32 % 2;
                    self.chain.longest += 2 * beyond.colours[colour].min(beyond.colours[1 - colour] - odd) + odd;
                    self.chain.code = self.chain.code.wrapping_add(beyond.code);
                    self.chain.first_cell = cell;
                }
            }
        }
        branch
    }

    /// Up, down, left and right.
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell - self.width, cell + self.width, cell - 1, cell + 1]
    }

    fn exits(&self, cell: usize) -> u8 {
        let [up, down, left, right] = self.neighbours(cell);
        self.is_free[up] as u8 + self.is_free[down] as u8 + self.is_free[left] as u8 + self.is_free[right] as u8
    }

    fn only_exit(&self, cell: usize) -> usize {
        self.neighbours(cell).into_iter().find(|&next| self.is_free[next]).unwrap_or(cell)
    }

    /// The Manhattan distance.
    fn to_door(&self, cell: usize) -> u32 {
        let rows = (cell / self.width).abs_diff(self.door / self.width);
        (rows + (cell % self.width).abs_diff(self.door % self.width)) as u32
    }
}

/// A number that looks random. The sum over a set of cells stands for that set.
pub(super) fn code(cell: usize) -> u64 {
    let mixed = (cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mixed = (mixed ^ mixed >> 31).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed ^ mixed >> 29
}

/// The work that the example needs for this maze. `None` if that is more than `max_work`.
pub fn example_work(maze: &Maze, max_work: u64, budget: &Budget) -> Option<u64> {
    let mut meter = WorkMeter::with_allowance(budget, max_work);
    let (ending, _) = StrongSearch::new(maze).run(maze.steps, Style::OF_EXAMPLE, u64::MAX, &mut meter).ok()?;
    (ending != Ending::GaveUp).then_some(meter.used())
}

/// The work that the example does within the time limit. No more than a second counts, to keep `gen` fast.
pub fn example_work_in_time(limits: &Limits) -> u64 {
    WORK_PER_MILLISECOND * limits.time_limit().as_millis().min(1_000) as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audit::{easy_case, unlimited};
    use crate::maze::Grid;

    #[test]
    fn every_style_gives_the_solvers_answer() {
        let (mut rng, budget) = (fastrand::Rng::with_seed(1), unlimited());
        for number in 0..600 {
            let (rows, columns) = (rng.usize(1..=6), rng.usize(2..=6));
            let tile = |_| if rng.u32(..100) < 15 { Tile::Wall } else { Tile::Open };
            let mut tiles: Vec<Tile> = (0..rows * columns).map(tile).collect();
            tiles[..2].copy_from_slice(&[Tile::Start, Tile::Door]);
            rng.shuffle(&mut tiles);
            let maze = Maze { grid: Grid::new(columns as u32, &tiles).unwrap(), steps: 0 };
            let (mut search, meter) = (StrongSearch::new(&maze), &mut WorkMeter::new(&budget));
            let bound = search.longest_bound(meter).unwrap();
            for steps in 1..tiles.len() as u32 {
                let yes = easy_case(Maze { steps, ..maze.clone() }, &budget).unwrap().yes;
                let (ending, _) = search.run(steps, Style::numbered(number % Style::COUNT), u64::MAX, meter).unwrap();
                assert_eq!(ending == Ending::Escaped, yes, "T = {steps} on {maze}");
                assert!(!yes || steps <= bound, "T = {steps} on {maze}");
            }
        }
    }

    #[test]
    fn the_bound_counts_the_colours_of_each_block() {
        // Each room of 2x2 loses one cell, and the two have different colours. A count over both would allow T = 7.
        let mut search = StrongSearch::new(&Maze::sketch("S.XX/..../XX.D", 0));
        assert_eq!(search.longest_bound(&mut WorkMeter::new(&unlimited())), Ok(5));
    }

    #[test]
    fn a_long_corridor_costs_the_example_nothing_and_a_huge_room_too_much() {
        let corridor = Maze::sketch(&format!("S{}D", ".".repeat(100_000)), 100_001);
        assert_eq!(example_work(&corridor, 1_000, &unlimited()), Some(0));
        let room = Maze::sketch(&format!("S{0}/{0}D", ".".repeat(100_000)), 100_001);
        assert_eq!(example_work(&room, u64::MAX, &unlimited()), None);
    }
}
