//! One attempt at a recipe. Most attempts fail, and the generator tries again.

use std::ops::RangeInclusive;

use super::Generator;
use crate::audit::limits::longest_path;
use crate::audit::slow::is_expensive;
use crate::generate::enumerate::{self, Size};
use crate::generate::random_walk::{IllegalMove, RandomWalk};
use crate::generate::recipe::{Extreme, LongCase, Recipe, StepsRule, WalkKind};
use crate::maze::{Direction, Limits, MAX_CELLS, Maze, SolvedCase};
use crate::search::prunes::{free_cells, passes_count, passes_prunes};
use crate::solve::shortest_distance;

/// The side of a deep case. On a larger grid, the textbook search could finish few of them.
const DEEP_SIDE: u32 = 6;
/// The cells that the textbook search enters on a deep case at least, even in its luckiest order.
const DEEP_YES_COST: u64 = 2_000;
const DEEP_NO_COST: u64 = 30_000;
/// A deep case has this share of walls, in percent, and leaves at most this many cells unused. So most paths nearly
/// succeed.
const DEEP_WALL_PERCENT: u32 = 10;
const DEEP_SPARE_CELLS: u32 = 6;
/// This share of sides is within the small range of the shortest allowed, and the rest within the large range. Small
/// grids show the most mistakes, and are easy to read.
const SMALL_SIDE_PERCENT: u32 = 80;
const SMALL_SIDE_RANGE: u32 = 6;
const LARGE_SIDE_RANGE: u32 = 24;
/// A purely random walk is usually stuck before it has this many steps.
const LONG_WALK: u32 = 40;
/// Even a walk that avoids dead ends is often stuck before this, so a longer one is a [`RandomWalk::snake`].
const LONGEST_RANDOM_WALK: u32 = 300;
/// A winding path is this much longer than the Manhattan distance, which one wall in the way does not explain.
const WINDING_DETOUR: u32 = 6;
/// On a large grid a walk rarely gets to the exact length that is wanted, so this share of it is enough.
const MIN_PERCENT_OF_WANTED_STEPS: u64 = 90;

impl Generator<'_> {
    pub(super) fn draft(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        match recipe {
            Recipe::Walk(kind) => self.walk(kind),
            Recipe::RandomWalls(rule) => self.random_walls_case(rule),
            Recipe::IllegalMove(illegal) => {
                let size = self.size(Extreme::None);
                self.illegal_move(illegal, self.size_for_off_by_one(illegal, size))
            }
            Recipe::Deep { yes } => self.deep(yes),
            Recipe::Spread { steps, is_walk } => self.spread_case(steps, is_walk),
            Recipe::Longest(kind) => self.longest(kind),
            Recipe::Any(extreme) => self.any(extreme),
        }
    }

    /// Mostly the larger of the small sides, but long enough for the shortest walk that the limits allow.
    fn side(&mut self, allowed: RangeInclusive<u32>) -> u32 {
        let shortest = self.limits.steps.start().isqrt().clamp(*allowed.start(), *allowed.end());
        let reach = if self.rng.chance(SMALL_SIDE_PERCENT) { SMALL_SIDE_RANGE } else { LARGE_SIDE_RANGE };
        let span = (allowed.end() - shortest).min(reach);
        shortest + self.rng.below(span + 1).max(self.rng.below(span + 1))
    }

    fn size(&mut self, extreme: Extreme) -> Size {
        let rows = self.limits.rows.clone();
        let columns = self.limits.columns.clone();
        let wanted = match extreme {
            Extreme::Smallest => Size { rows: *rows.start(), columns: *columns.start() },
            Extreme::Largest => Size { rows: *rows.end(), columns: *columns.end() },
            Extreme::Tall => Size { rows: *rows.end(), columns: *columns.start() },
            Extreme::Wide => Size { rows: *rows.start(), columns: *columns.end() },
            _ => {
                let size = Size { rows: self.side(rows), columns: self.side(columns) };
                self.moved_to_edge(size)
            }
        };
        self.trimmed(wanted)
    }

    /// The size with one side at an end of the limits, if only edge cases are wanted.
    fn moved_to_edge(&mut self, size: Size) -> Size {
        if !self.is_edges_only {
            return size;
        }
        match self.rng.below(4) {
            0 => Size { rows: *self.limits.rows.start(), ..size },
            1 => Size { rows: *self.limits.rows.end(), ..size },
            2 => Size { columns: *self.limits.columns.start(), ..size },
            _ => Size { columns: *self.limits.columns.end(), ..size },
        }
    }

    /// The size cut down to what a grid can hold. Drawing that grid counts as work.
    fn trimmed(&mut self, wanted: Size) -> Size {
        let rows = wanted.rows.min(MAX_CELLS as u32 / wanted.columns).max(*self.limits.rows.start());
        let size = Size { rows, columns: wanted.columns.min(MAX_CELLS as u32 / rows) };
        self.work += u64::from(size.cells());
        size
    }

    /// A bounds check that is off by one reads outside the grid. That needs the largest grid: outside a smaller one an
    /// earlier case may have left a wall, and only the widest fills the rows of a flat array.
    fn size_for_off_by_one(&self, illegal: IllegalMove, size: Size) -> Size {
        if !self.is_small() {
            return size;
        }
        match illegal {
            IllegalMove::OffEdge(Direction::Down) => Size { rows: *self.limits.rows.end(), ..size },
            IllegalMove::OffEdge(Direction::Right) | IllegalMove::NextRowAndBack => {
                Size { columns: *self.limits.columns.end(), ..size }
            }
            _ => size,
        }
    }

    /// An allowed T in this range.
    pub(super) fn steps(&mut self, fewest: u32, most: u32) -> Option<u32> {
        self.rng.within(fewest.max(*self.limits.steps.start())..=most.min(*self.limits.steps.end()))
    }

    fn walk(&mut self, kind: WalkKind) -> Option<SolvedCase> {
        let extreme = if let WalkKind::At(extreme) = kind { extreme } else { Extreme::None };
        let size = self.size(extreme);
        let longest = (size.cells() - 1).min(*self.limits.steps.end());
        let steps = match extreme {
            Extreme::FewestSteps => *self.limits.steps.start(),
            Extreme::MostSteps => *self.limits.steps.end(),
            Extreme::Largest => longest,
            _ => self.steps(longest / 3, longest)?,
        };
        if steps > longest {
            return None;
        }
        let walk = self.random_walk(size, steps)?;
        let wall_percent = if kind == WalkKind::EveryCell { 100 } else { self.rng.below(80) };
        let maze = walk.maze(wall_percent, &mut self.rng)?;

        let must_be_exact = self.is_small() || matches!(extreme, Extreme::FewestSteps | Extreme::MostSteps);
        if must_be_exact && maze.steps != steps {
            return None;
        }
        // The door of a tall or wide grid must lie where a solution that mixes up N and M cannot get to.
        let door = maze.grid.door();
        let is_in_square = size.rows != size.columns && door.row.max(door.column) < size.rows.min(size.columns);
        if is_in_square && matches!(extreme, Extreme::Tall | Extreme::Wide) {
            return None;
        }
        self.solve_if_new(maze)
    }

    /// A walk of this many steps, or fewer if it gets stuck.
    fn random_walk(&mut self, size: Size, steps: u32) -> Option<RandomWalk> {
        let mut walk = RandomWalk::at(self.rng.cell(size), size)?;
        let is_long = steps > size.cells() / 2 || steps > LONG_WALK;
        let careful_percent = if is_long { self.rng.within(90..=100)? } else { self.rng.below(80) };
        walk.grow(steps, careful_percent, &mut self.rng);
        Some(walk)
    }

    pub(super) fn illegal_move(&mut self, illegal: IllegalMove, size: Size) -> Option<SolvedCase> {
        let mut walk = RandomWalk::of_illegal_move(illegal, size, &mut self.rng)?;
        let steps = self.steps(1, (size.cells() * 2 / 3).max(*self.limits.steps.start()))?;
        let careful_percent = self.rng.below(100);
        walk.grow(steps, careful_percent, &mut self.rng);
        // Many walls, so that few legal paths of the same length are left.
        let wall_percent = self.rng.within(30..=94)?;
        let maze = walk.maze(wall_percent, &mut self.rng)?;
        let is_searched = if illegal == IllegalMove::Diagonal { passes_count(&maze) } else { passes_prunes(&maze) };
        if !is_searched || !walk.passes_distance_prune() {
            return None;
        }
        self.solve_if_new(maze).filter(|case| !case.yes)
    }

    /// Random walls, S and D anywhere, and T = 0.
    pub(super) fn with_random_walls(&mut self, size: Size, wall_percent: u32) -> Option<Maze> {
        let start = self.rng.cell(size);
        let door = self.rng.cell(size);
        let grid = size.grid_between(start, door, |_| self.rng.chance(wall_percent))?;
        Some(Maze { grid, steps: 0 })
    }

    fn random_walls_case(&mut self, rule: StepsRule) -> Option<SolvedCase> {
        let size = self.size(Extreme::None);
        // With more walls than this, S and D are rarely joined.
        let wall_percent = if rule == StepsRule::NoWalls { 0 } else { self.rng.within(5..=39)? };
        let mut maze = self.with_random_walls(size, wall_percent)?;
        maze.steps = self.candidate_steps(rule, &maze)?;
        if maze.parity_ok() == (rule == StepsRule::OffByOne) {
            return None;
        }
        let case = self.solve_if_new(maze)?;
        if self.follows_rule(rule, &case)? { Some(case) } else { None }
    }

    fn candidate_steps(&mut self, rule: StepsRule, maze: &Maze) -> Option<u32> {
        let manhattan = maze.grid.manhattan();
        let free = free_cells(maze);
        let fewest = *self.limits.steps.start();
        match (rule, shortest_distance(&maze.grid)) {
            (StepsRule::Direct, Some(shortest)) if shortest == manhattan && shortest > 1 => Some(shortest),
            (StepsRule::Detour, Some(shortest)) if shortest > manhattan => Some(shortest),
            (StepsRule::Winding, Some(shortest)) if shortest >= manhattan + WINDING_DETOUR => Some(shortest),
            (StepsRule::TooFar, Some(_)) if manhattan > fewest => Some(fewest),
            (StepsRule::TooFewCells, Some(_)) => self.steps(free + 1, (free + 2).min(Size::of(maze).cells() - 1)),
            (StepsRule::NoWalls, _) => self.steps(free.saturating_sub(2), free - 1),
            (StepsRule::JustTooShort, Some(shortest)) if shortest > manhattan => Some(shortest - 2),
            (StepsRule::Unreachable, None) => self.steps(manhattan, free - 1),
            (StepsRule::Longest | StepsRule::JustTooLong | StepsRule::Gap | StepsRule::OffByOne, Some(shortest)) => {
                self.steps(shortest + 1, free - 1)
            }
            _ => None,
        }
    }

    /// `None` if the solver cannot tell at once.
    fn follows_rule(&mut self, rule: StepsRule, case: &SolvedCase) -> Option<bool> {
        let steps = case.maze.steps;
        let mut is_yes = |steps: u32| Some(self.solve(Maze { grid: case.maze.grid.clone(), steps })?.yes);
        Some(match rule {
            StepsRule::Direct
            | StepsRule::Detour
            | StepsRule::Winding
            | StepsRule::JustTooShort
            | StepsRule::Unreachable => true,
            StepsRule::NoWalls | StepsRule::TooFar | StepsRule::TooFewCells => !case.yes,
            StepsRule::Longest => case.yes && !is_yes(steps + 2)?,
            StepsRule::JustTooLong => !case.yes && is_yes(steps - 2)?,
            StepsRule::Gap => !case.yes && (is_yes(steps + 2)? || is_yes(steps + 4)?),
            StepsRule::OffByOne => is_yes(steps - 1)? && is_yes(steps + 1)?,
        })
    }

    fn deep_size(&self) -> Size {
        Size { rows: DEEP_SIDE.min(*self.limits.rows.end()), columns: DEEP_SIDE.min(*self.limits.columns.end()) }
    }

    pub(super) fn padded(&mut self, maze: &Maze) -> Option<SolvedCase> {
        let padded = enumerate::pad(maze, enumerate::padding_needed(Size::of(maze), &self.limits))?;
        self.work += padded.grid.tiles().len() as u64;
        self.solve_if_new(padded)
    }

    fn deep(&mut self, yes: bool) -> Option<SolvedCase> {
        let mut maze = self.with_random_walls(self.deep_size(), DEEP_WALL_PERCENT)?;
        let free = free_cells(&maze);
        maze.steps = self.steps(free.saturating_sub(DEEP_SPARE_CELLS), free - 1)?;
        if !passes_prunes(&maze) {
            return None;
        }
        let cost = if yes { DEEP_YES_COST } else { DEEP_NO_COST };
        self.padded(&maze).filter(|case| case.yes == yes && is_expensive(&maze, yes, cost))
    }

    /// Any size that has at least this many cells, or else the largest.
    pub(super) fn size_with(&mut self, cells: u32) -> Size {
        let Limits { rows, columns, .. } = self.limits.clone();
        let mut side = |allowed: RangeInclusive<u32>, shortest: u32| {
            self.rng.within(shortest.max(*allowed.start())..=*allowed.end()).unwrap_or(*allowed.end())
        };
        let rows = side(rows, cells.div_ceil(*columns.end()));
        let columns = side(columns, cells.div_ceil(rows));
        let wanted = self.moved_to_edge(Size { rows, columns });
        self.trimmed(wanted)
    }

    fn longest(&mut self, kind: LongCase) -> Option<SolvedCase> {
        let steps = longest_path(&self.limits);
        let is_corridor = kind == LongCase::Corridor;
        let size = if is_corridor { self.size_with(2 * (steps + 1)) } else { self.size(Extreme::Largest) };
        let snake = RandomWalk::snake(size, steps, is_corridor, &mut self.rng)?;
        let mut maze = snake.maze(if is_corridor { 100 } else { 0 }, &mut self.rng)?;
        if kind == LongCase::WalledIn {
            // S is in a corner, so this takes two cells at most.
            let (start, door) = (maze.grid.start(), maze.grid.door());
            maze.grid = size.grid_between(start, door, |cell| cell.manhattan(start) == 1)?;
            if !passes_count(&maze) {
                maze.steps = maze.steps.checked_sub(2)?;
            }
        }
        self.solve_if_new(maze)
    }

    fn spread_case(&mut self, steps: u32, is_walk: bool) -> Option<SolvedCase> {
        let size = self.size_with(if is_walk { steps + 1 } else { 2 });
        if !is_walk {
            let wall_percent = self.rng.below(40);
            let maze = self.with_random_walls(size, wall_percent)?;
            return self.solve_if_new(Maze { steps, ..maze });
        }
        let (walk, wall_percent) = if steps <= LONGEST_RANDOM_WALK {
            (self.random_walk(size, steps)?, self.rng.below(100))
        } else {
            // Many walls beside a corridor, or the solver would need long to find a path of exactly this length.
            let is_corridor = steps < size.cells() / 2;
            let wall_percent = self.rng.within(if is_corridor { 90..=100 } else { 0..=100 })?;
            (RandomWalk::snake(size, steps, is_corridor, &mut self.rng)?, wall_percent)
        };
        let maze = walk.maze(wall_percent, &mut self.rng)?;
        let percent_needed = if self.is_small() { 100 } else { MIN_PERCENT_OF_WANTED_STEPS };
        if u64::from(maze.steps) * 100 < u64::from(steps) * percent_needed {
            return None;
        }
        self.solve_if_new(maze)
    }

    /// If the limits are small, this can make every maze within them.
    fn any(&mut self, extreme: Extreme) -> Option<SolvedCase> {
        let size = self.size(extreme);
        let steps = match extreme {
            Extreme::FewestSteps => *self.limits.steps.start(),
            Extreme::MostSteps => *self.limits.steps.end(),
            _ => self.steps(0, u32::MAX)?,
        };
        // At one half, every layout of walls is as likely as any other.
        let wall_percent = if extreme == Extreme::None { 50 } else { 30 };
        let maze = self.with_random_walls(size, wall_percent)?;
        self.solve_if_new(Maze { steps, ..maze })
    }
}
