//! Finds a case that is hard for a search with strong prunes, by hill climbing: it changes one thing in the hardest grid
//! so far, and keeps the change if the grid is harder.

use super::Generator;
use crate::audit::FileCase;
use crate::audit::slow::{Room, SlowSolution};
use crate::audit::strong_search::{StrongSearch, Style, example_work};
use crate::budget::WorkMeter;
use crate::maze::{Cell, Maze, SolvedCase};
use crate::search::Ending;

/// The climb starts from the hardest of this many random grids that have the right answer.
const RANDOM_GRIDS: u32 = 12;
/// It ends after this many grids at the latest.
const MAX_GRIDS: u32 = 1_500;
/// A random grid has between these shares of walls, in percent. With fewer, the count of colours is nearly always exact.
const WALL_PERCENT: std::ops::RangeInclusive<u32> = 4..=12;
/// Most grids are answered within this many forks. The solver is asked about the others.
const QUICK_FORKS: u64 = 300;

/// The case that a climb looks for. No cheap bound settles it.
#[derive(Clone, Copy)]
pub struct Goal {
    pub yes: bool,
    /// How far T is below the bound on the longest path.
    pub spare_steps: u32,
    pub measure: Measure,
    /// The climb ends when the measure reaches this.
    pub enough: u64,
    /// Or after this much work of the strong search.
    pub max_work: u64,
    /// The work that the example solution may need, if it has to pass.
    pub max_example_work: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Measure {
    /// The forks that the strong search meets.
    Forks(Style),
    /// The cells that the textbook search enters, in its luckiest order.
    TextbookCells,
}

#[derive(Clone)]
struct Layout {
    start: Cell,
    door: Cell,
    walls: Vec<Cell>,
}

impl Generator<'_> {
    /// The hardest case that was found in the room. It is not reserved.
    pub(in crate::generate) fn climb(&mut self, room: Room, goal: Goal) -> Option<SolvedCase> {
        let meter = &mut WorkMeter::with_allowance(self.budget, goal.max_work);
        let mut best: Option<(u64, Layout, Maze)> = None;
        let mut measured = 0;
        for _ in 0..MAX_GRIDS {
            let layout = match &best {
                Some((hardness, ..)) if *hardness >= goal.enough => break,
                _ if meter.left() == 0 || self.is_stopped() => break,
                Some((_, layout, _)) if measured >= RANDOM_GRIDS => self.changed(layout.clone(), room),
                _ => self.random_layout(room)?,
            };
            let Some((hardness, maze)) = self.measure(&layout, room, goal, meter) else { continue };
            measured += 1;
            let is_harder = best.as_ref().is_none_or(|(hardest, ..)| hardness > *hardest);
            if is_harder && (hardness < goal.enough || self.passes_example(&maze, goal)) {
                best = Some((hardness, layout, maze));
            }
        }
        self.padded(&best?.2)
    }

    fn passes_example(&self, maze: &Maze, goal: Goal) -> bool {
        goal.max_example_work.is_none_or(|max_work| example_work(maze, max_work, self.budget).is_some())
    }

    fn random_layout(&mut self, room: Room) -> Option<Layout> {
        let wall_count = (room.cells() * self.rng.within(WALL_PERCENT)?).div_ceil(100);
        let walls = (0..wall_count).map(|_| self.cell_in(room)).collect();
        Some(Layout { start: self.cell_in(room), door: self.cell_in(room), walls })
    }

    /// Moves S or D, or adds, removes or moves a wall.
    fn changed(&mut self, mut layout: Layout, room: Room) -> Layout {
        let cell = self.cell_in(room);
        let wall = self.rng.below(layout.walls.len().max(1) as u32) as usize;
        match self.rng.below(6) {
            0 => layout.start = cell,
            1 => layout.door = cell,
            _ if layout.walls.is_empty() => layout.walls.push(cell),
            2 => layout.walls.push(cell),
            3 => _ = layout.walls.swap_remove(wall),
            _ => layout.walls[wall] = cell,
        }
        layout
    }

    /// The layout with the goal's T, and how hard that is. `None` if it has the other answer.
    fn measure(&mut self, layout: &Layout, room: Room, goal: Goal, meter: &mut WorkMeter) -> Option<(u64, Maze)> {
        let mut maze = room.maze(layout.start, layout.door, &layout.walls)?;
        let mut search = StrongSearch::new(&maze);
        maze.steps = search.longest_bound(meter).ok()?.checked_sub(goal.spare_steps)?;
        if !self.limits.steps.contains(&maze.steps) {
            return None;
        }
        let yes = match search.run(maze.steps, Style::OF_EXAMPLE, QUICK_FORKS, meter).ok()?.0 {
            Ending::GaveUp => self.solve(maze.clone())?.yes,
            ending => ending == Ending::Escaped,
        };
        if yes != goal.yes {
            return None;
        }
        let hardness = match goal.measure {
            Measure::Forks(style) => search.run(maze.steps, style, goal.enough, meter).ok()?.1,
            Measure::TextbookCells => {
                let case = FileCase { maze: maze.clone(), yes: Some(yes) };
                SlowSolution::textbook().rough_cost(&case, goal.enough).least()
            }
        };
        Some((hardness, maze))
    }
}
