//! One attempt at a recipe. Most attempts fail, and the generator tries again.

use std::ops::RangeInclusive;

use super::Generator;
use super::recipe::{Extreme, Fit, Missing, Recipe, Walk};
use super::trail::{Cheat, Trail};
use crate::audit::SolvedCase;
use crate::audit::mistakes::{free_cells, is_dear, passes_prunes};
use crate::generate::enumerate::{self, Size};
use crate::maze::{Cell, Direction, MAX_CELLS, Maze, Tile};
use crate::solve::shortest_distance;

/// The side of the open room that exhausts a search which lacks a prune, and no other.
const COSTLY_SIDE: u32 = 6;
/// The cells that the textbook search enters on a deep case at least, even in its luckiest order.
const DEEP_YES_COST: u64 = 2_000;
const DEEP_NO_COST: u64 = 30_000;

impl Generator<'_> {
    pub(super) fn draft(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        match recipe {
            Recipe::Walk(walk) => self.walk(walk),
            Recipe::Terrain(fit) => self.terrain(fit),
            Recipe::Cheat(cheat) => {
                let size = self.size(Extreme::None);
                self.cheat(cheat, self.at_memory_edge(cheat, size))
            }
            Recipe::Deep { yes } => self.deep(yes),
            Recipe::Costly(missing) => self.costly(missing),
            Recipe::Any(extreme) => self.any(extreme),
        }
    }

    /// Mostly the larger of the small sizes: they hold the most ways to go wrong, and are still read at a glance.
    fn side(&mut self, range: RangeInclusive<u32>) -> u32 {
        let reach = if self.dice.chance(80) { 6 } else { 24 };
        let span = (range.end() - range.start()).min(reach);
        range.start() + self.dice.below(span + 1).max(self.dice.below(span + 1))
    }

    pub(super) fn size(&mut self, extreme: Extreme) -> Size {
        let (rows, columns) = (self.limits.rows.clone(), self.limits.columns.clone());
        let (rows, columns) = match extreme {
            Extreme::Smallest => (*rows.start(), *columns.start()),
            Extreme::Largest => (*rows.end(), *columns.end()),
            Extreme::Tall => (*rows.end(), *columns.start()),
            Extreme::Wide => (*rows.start(), *columns.end()),
            _ => {
                // Large enough for the shortest walk that the limits allow, where they leave room for one.
                let side = (*self.limits.steps.start()).isqrt();
                let from = |range: RangeInclusive<u32>| side.clamp(*range.start(), *range.end())..=*range.end();
                (self.side(from(rows)), self.side(from(columns)))
            }
        };
        let rows = rows.min(MAX_CELLS as u32 / columns).max(*self.limits.rows.start());
        let size = Size { rows, columns: columns.min(MAX_CELLS as u32 / rows) };
        self.work += u64::from(size.cells());
        size
    }

    /// A test that is off by one reads beyond the grid. Only beyond the largest has no earlier case put a wall there,
    /// and only the widest fills the rows of a flat array.
    fn at_memory_edge(&self, cheat: Cheat, size: Size) -> Size {
        match cheat {
            _ if !self.is_small() => size,
            Cheat::OffEdge(Direction::Down) => Size { rows: *self.limits.rows.end(), ..size },
            Cheat::OffEdge(Direction::Right) | Cheat::ThereAndBack => {
                Size { columns: *self.limits.columns.end(), ..size }
            }
            _ => size,
        }
    }

    /// An allowed T in this range.
    fn steps(&mut self, fewest: u32, most: u32) -> Option<u32> {
        self.dice.within(fewest.max(*self.limits.steps.start())..=most.min(*self.limits.steps.end()))
    }

    fn walk(&mut self, walk: Walk) -> Option<SolvedCase> {
        let extreme = if let Walk::At(extreme) = walk { extreme } else { Extreme::None };
        let size = self.size(extreme);
        let room = (size.cells() - 1).min(*self.limits.steps.end());
        let steps = match extreme {
            Extreme::FewestSteps => *self.limits.steps.start(),
            Extreme::MostSteps => *self.limits.steps.end(),
            Extreme::Largest => room,
            _ => self.steps(room / 3, room)?,
        };
        (steps <= room).then_some(())?;
        let mut trail = Trail::at(self.dice.cell(size), size)?;
        let care = if steps > size.cells() / 2 || steps > 40 { 90 + self.dice.below(11) } else { self.dice.below(80) };
        trail.grow(steps, care, &mut self.dice);
        let walls = if walk == Walk::EveryCell { 100 } else { self.dice.below(80) };
        let maze = trail.maze(walls, &mut self.dice)?;
        let must_be_exact = self.is_small() || matches!(extreme, Extreme::FewestSteps | Extreme::MostSteps);
        (maze.steps == steps || !must_be_exact).then_some(())?;
        // Where a solution that mixes up N and M cannot get to.
        let (door, side) = (maze.grid.door(), size.rows.min(size.columns));
        let is_beyond_square = door.row.max(door.column) >= side || size.rows == size.columns;
        (is_beyond_square || !matches!(extreme, Extreme::Tall | Extreme::Wide)).then_some(())?;
        self.solved(maze)
    }

    pub(super) fn cheat(&mut self, cheat: Cheat, size: Size) -> Option<SolvedCase> {
        let mut trail = Trail::cheating(cheat, size, &mut self.dice)?;
        let steps = self.steps(1, (size.cells() * 2 / 3).max(*self.limits.steps.start()))?;
        trail.grow(steps, self.dice.below(100), &mut self.dice);
        let maze = trail.maze(30 + self.dice.below(65), &mut self.dice)?;
        let is_searched = if cheat == Cheat::Diagonal { maze.steps < free_cells(&maze) } else { passes_prunes(&maze) };
        (is_searched && trail.passes_distance_prune()).then_some(())?;
        self.solved(maze).filter(|case| !case.yes)
    }

    /// Walls with this chance in percent, S and D anywhere, and T = 0.
    pub(super) fn scatter(&mut self, size: Size, walls: u32) -> Option<Maze> {
        let (start, door) = (self.dice.cell(size), self.dice.cell(size));
        let grid = size.grid(|cell| match cell {
            _ if cell == start => Tile::Start,
            _ if cell == door => Tile::Door,
            _ if self.dice.chance(walls) => Tile::Wall,
            _ => Tile::Open,
        })?;
        Some(Maze { grid, steps: 0 })
    }

    fn terrain(&mut self, fit: Fit) -> Option<SolvedCase> {
        let (size, walls) = (self.size(Extreme::None), if fit == Fit::Bare { 0 } else { 5 + self.dice.below(35) });
        let maze = self.scatter(size, walls)?;
        let (manhattan, shortest, free) = (maze.grid.manhattan(), shortest_distance(&maze.grid), free_cells(&maze));
        let steps = match (fit, shortest) {
            (Fit::Direct, Some(shortest)) if shortest == manhattan && shortest > 1 => shortest,
            (Fit::Detour, Some(shortest)) if shortest > manhattan => shortest,
            (Fit::Winding, Some(shortest)) if shortest >= manhattan + 6 => shortest,
            (Fit::TooFar, Some(_)) if manhattan > *self.limits.steps.start() => *self.limits.steps.start(),
            (Fit::Bare, _) => self.steps(free.saturating_sub(2), free - 1)?,
            (Fit::JustTooShort, Some(shortest)) if shortest > manhattan => shortest - 2,
            (Fit::Unreachable, None) => self.steps(manhattan, free - 1)?,
            (Fit::Longest | Fit::JustTooLong | Fit::Gap | Fit::OffByOne, Some(shortest)) => {
                self.steps(shortest + 1, free - 1)?
            }
            _ => return None,
        };
        let maze = Maze { steps, ..maze };
        (maze.parity_ok() != (fit == Fit::OffByOne)).then_some(())?;
        let case = self.solved(maze)?;
        let mut is_yes = |steps: u32| Some(self.answer(Maze { grid: case.maze.grid.clone(), steps })?.yes);
        let fits = match fit {
            Fit::Direct | Fit::Detour | Fit::Winding | Fit::JustTooShort | Fit::Unreachable => true,
            Fit::Bare | Fit::TooFar => !case.yes,
            Fit::Longest => case.yes && !is_yes(steps + 2)?,
            Fit::JustTooLong => !case.yes && is_yes(steps - 2)?,
            Fit::Gap => !case.yes && (is_yes(steps + 2)? || is_yes(steps + 4)?),
            Fit::OffByOne => is_yes(steps - 1)? && is_yes(steps + 1)?,
        };
        fits.then_some(case)
    }

    fn costly_size(&self) -> Size {
        Size { rows: COSTLY_SIDE.min(*self.limits.rows.end()), columns: COSTLY_SIDE.min(*self.limits.columns.end()) }
    }

    fn padded(&mut self, maze: &Maze) -> Option<SolvedCase> {
        let padded = enumerate::pad(maze, enumerate::shortfall(Size::of(maze), &self.limits))?;
        self.work += padded.grid.tiles().len() as u64;
        self.solved(padded)
    }

    fn deep(&mut self, yes: bool) -> Option<SolvedCase> {
        let maze = self.scatter(self.costly_size(), 10)?;
        let free = free_cells(&maze);
        let maze = Maze { steps: self.steps(free.saturating_sub(6), free - 1)?, ..maze };
        passes_prunes(&maze).then_some(())?;
        let cost = if yes { DEEP_YES_COST } else { DEEP_NO_COST };
        self.padded(&maze).filter(|case| case.yes == yes && is_dear(&maze, yes, cost))
    }

    /// S and D in opposite corners, and T as long as the missing prune allows.
    fn costly(&mut self, missing: Missing) -> Option<SolvedCase> {
        let size @ Size { rows, columns } = self.costly_size();
        let start = Cell::new(self.dice.below(2) * (rows - 1), self.dice.below(2) * (columns - 1));
        let door = Cell::new(rows - 1 - start.row, columns - 1 - start.column);
        let grid = size.grid(|cell| match cell {
            _ if cell == start => Tile::Start,
            _ if cell == door => Tile::Door,
            _ => Tile::Open,
        })?;
        let longest = (size.cells() - 1).min(*self.limits.steps.end());
        let steps = match missing {
            Missing::Parity | Missing::EarlyExit => self.steps(longest.saturating_sub(1), longest)?,
            // Well above the count, so that a count that is loose by one or two is still fast enough.
            Missing::Count => self.steps(size.cells() + 2, u32::MAX).or_else(|| self.steps(size.cells(), u32::MAX))?,
        };
        let maze = Maze { grid, steps };
        (maze.parity_ok() != (missing == Missing::Parity)).then_some(())?;
        self.padded(&maze)
    }

    /// Every maze within the limits can come out of this, if they are small.
    fn any(&mut self, extreme: Extreme) -> Option<SolvedCase> {
        let size = self.size(extreme);
        let steps = match extreme {
            Extreme::FewestSteps => *self.limits.steps.start(),
            Extreme::MostSteps => *self.limits.steps.end(),
            _ => self.steps(0, u32::MAX)?,
        };
        let maze = self.scatter(size, if extreme == Extreme::None { 50 } else { 30 })?;
        self.solved(Maze { steps, ..maze })
    }
}
