//! Depth-first search with the whole grid in one machine word, where a flood fill takes a few instructions a step.

use super::{Engine, Task};
use crate::budget::{Stopped, WorkMeter};
use crate::maze::{Direction, Grid, Tile};
use crate::solve::bounds::Bounds;
use crate::solve::padded_grid::{PaddedGrid, stride};
use crate::solve::route::Route;

/// The cells of one checkerboard colour, since the stride is odd.
const EVEN: u64 = 0x5555_5555_5555_5555;

/// Most blocks that fit in a word are settled in its first turn.
pub const ENGINE: Engine = Engine { name: "bitboard", run, work_per_cell: 400, growth: 2 };

fn run(task: &mut Task, meter: &mut WorkMeter) -> Result<(), Stopped> {
    let Some(bitboard) = Bitboard::from_padded(task.grid) else { return Ok(()) };
    // Longest first, because a long route holds many shorter ones.
    while let Some(steps) = task.wanted().max() {
        match bitboard.search(steps, meter)? {
            Some(route) => task.add_exact(route, steps, meter)?,
            None => task.known.refute(steps, steps),
        }
    }
    Ok(())
}

/// Sets of cells, a bit for each.
#[derive(Clone, Copy)]
pub struct Bitboard {
    open: u64,
    start: u64,
    door: u64,
    stride: u32,
}

/// The search's place at one step of the path.
#[derive(Clone, Copy, Default)]
struct SearchLevel {
    cell: u64,
    /// The cells that the rest of the path may use.
    free: u64,
    untried: u64,
}

impl Bitboard {
    pub fn from_grid(grid: &Grid) -> Option<Self> {
        let columns = grid.columns() as usize;
        let stride = stride(columns);
        if stride >= 64 || (grid.rows() as usize - 1) * stride + columns > 64 {
            return None;
        }
        // Two flat loops, because the processor cannot guess where a short inner loop ends.
        let packed = grid.tiles().iter().rfold(0, |bits, &tile| bits << 1 | u64::from(tile != Tile::Wall));
        let row_bits = |row: usize| (packed >> (row * columns) & ((1 << columns) - 1)) << (row * stride);
        let open = (0..grid.rows() as usize).map(row_bits).sum();
        let [start, door] = [grid.start(), grid.door()].map(|at| 1 << (at.row * stride as u32 + at.column));
        Some(Self { open, start, door, stride: stride as u32 })
    }

    fn from_padded(grid: &PaddedGrid) -> Option<Self> {
        let first = grid.open.iter().position(|&open| open)?;
        let cells = &grid.open[first..=grid.open.iter().rposition(|&open| open)?];
        if grid.stride >= 64 || cells.len() > 64 {
            return None;
        }
        Some(Self {
            open: cells.iter().rfold(0, |bits, &open| bits << 1 | u64::from(open)),
            start: 1 << (grid.start - first),
            door: 1 << (grid.door - first),
            stride: grid.stride as u32,
        })
    }

    pub fn shortest(self) -> Option<u32> {
        let mut reached = self.start;
        let mut steps = 0;
        while reached & self.door == 0 {
            let next = reached | self.around(reached) & self.open;
            if next == reached {
                return None;
            }
            reached = next;
            steps += 1;
        }
        Some(steps)
    }

    /// Only the cells that lie on some route: those that no one cell cuts off from both start and door.
    pub fn on_routes(self) -> Self {
        let ends = self.start | self.door;
        let mut open = self.peel(self.flood(self.start, self.open), ends);
        for cut in bits(open & (self.possible_cuts(open) | ends)) {
            if open & cut != 0 {
                open = self.flood(ends & !cut, open & !cut) | cut;
            }
        }
        Self { open, ..self }
    }

    /// The forks that a pocket might hang from. None hangs from a fork whose neighbours meet around its corners.
    fn possible_cuts(self, open: u64) -> u64 {
        let [up, down, left, right] = self.sides(open);
        // The cells that form an open 2x2 square with their neighbours in that direction.
        let up_left = open & up & left & up << 1;
        let up_right = up_left >> 1;
        let down_left = up_left >> self.stride;
        let down_right = down_left >> 1;
        let beside_wall = !(up & down & left & right);
        let two_squares_adjoin = (up_left | down_right) & (up_right | down_left);
        let three_squares =
            up_left & down_right & (up_right | down_left) | up_right & down_left & (up_left | down_right);
        let neighbours_meet = two_squares_adjoin & beside_wall | three_squares;
        let forks = up & down & (left | right) | left & right & (up | down);
        forks & !neighbours_meet
    }

    /// The bounds that its open cells give. They are tightest after [`Self::on_routes`].
    pub fn bounds(self, shortest: u32) -> Bounds {
        let like = colour_of(self.start);
        Bounds { shortest, like_start: (self.open & like).count_ones(), unlike_start: (self.open & !like).count_ones() }
    }

    /// A route of exactly `steps`, which has the right parity and is less than 64.
    pub fn search(self, steps: u32, meter: &mut WorkMeter) -> Result<Option<Route>, Stopped> {
        let mut stack = [SearchLevel::default(); 64];
        stack[0] = self.enter(self.start, self.open, steps);
        let mut depth = 0;
        loop {
            let level = &mut stack[depth];
            if level.untried == 0 {
                let Some(back) = depth.checked_sub(1) else { return Ok(None) };
                depth = back;
                continue;
            }
            meter.spend(8)?;
            let cell = self.tightest(level.untried, level.free);
            level.untried &= !cell;
            depth += 1;
            stack[depth] = self.enter(cell, stack[depth - 1].free, steps - depth as u32);
            if cell == self.door {
                let moves = stack[..=depth].windows(2).map(|pair| direction(pair[0].cell, pair[1].cell));
                return Ok(Some(moves.collect()));
            }
        }
    }

    /// Stands on `cell` with `left` steps to go, and works out which moves could still succeed.
    #[inline]
    fn enter(self, cell: u64, free: u64, left: u32) -> SearchLevel {
        let free = free & !cell;
        let around = self.around(cell);
        if left <= 1 {
            return SearchLevel { cell, free, untried: around & free & self.door };
        }
        let untried = around & free & !self.door;
        let is_forced = untried & untried.wrapping_sub(1) == 0;
        if is_forced {
            return SearchLevel { cell, free, untried };
        }
        // Only the cells within reach of the door can be of use.
        let mut near = self.door;
        for _ in 1..left {
            let next = near | self.around(near) & free;
            if next == near {
                break;
            }
            near = next;
        }
        let free = self.peel(near | cell, cell | self.door) & !cell;
        let like = colour_of(cell);
        let has_room = (free & like).count_ones() >= left / 2 && (free & !like).count_ones() >= left.div_ceil(2);
        SearchLevel { cell, free, untried: if has_room { untried & free } else { 0 } }
    }

    /// The one of `cells` with the fewest exits, which is the likeliest to be stranded if left for later.
    #[inline]
    fn tightest(self, cells: u64, free: u64) -> u64 {
        let [up, down, left, right] = self.sides(free);
        let two_exits = (up | down) & (left | right) | up & down | left & right;
        let three_exits = up & down & (left | right) | left & right & (up | down);
        let best = [cells & !two_exits, cells & !three_exits].into_iter().find(|&some| some != 0).unwrap_or(cells);
        lowest_bit(best)
    }

    /// The cells that have one of `cells` above them, below them, to their left and to their right.
    #[inline]
    fn sides(self, cells: u64) -> [u64; 4] {
        [cells << self.stride, cells >> self.stride, cells << 1, cells >> 1]
    }

    #[inline]
    fn around(self, cells: u64) -> u64 {
        let [up, down, left, right] = self.sides(cells);
        up | down | left | right
    }

    fn flood(self, mut reached: u64, open: u64) -> u64 {
        loop {
            let next = reached | self.around(reached) & open;
            if next == reached {
                return reached;
            }
            reached = next;
        }
    }

    /// Removes dead ends, other than `ends`, until there are none.
    #[inline]
    fn peel(self, mut open: u64, ends: u64) -> u64 {
        loop {
            let [up, down, left, right] = self.sides(open);
            let kept = open & ((up | down) & (left | right) | up & down | left & right | ends);
            if kept == open {
                return open;
            }
            open = kept;
        }
    }
}

#[inline]
fn lowest_bit(set: u64) -> u64 {
    set & set.wrapping_neg()
}

/// Each cell of a set, as a set of its own.
fn bits(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let bit = lowest_bit(set);
        set ^= bit;
        if bit == 0 { None } else { Some(bit) }
    })
}

fn colour_of(cell: u64) -> u64 {
    if cell & EVEN == 0 { !EVEN } else { EVEN }
}

fn direction(from: u64, to: u64) -> Direction {
    let is_sideways = to == from << 1 || to == from >> 1;
    Direction::ALL[2 * usize::from(is_sideways) + usize::from(to > from)]
}
