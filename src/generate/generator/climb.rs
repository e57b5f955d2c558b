//! Finds a case that is hard for a search with strong prunes, by hill climbing: it changes one thing in the hardest
//! grid so far, and keeps the change if the grid is harder.

use super::Generator;
use crate::audit::FileCase;
use crate::audit::slow::{Room, SlowSolution};
use crate::audit::strong_search::{StrongSearch, Style, example_work};
use crate::budget::WorkMeter;
use crate::maze::{Cell, Maze, SolvedCase};
use crate::search::Ending;

/// The climb starts from the hardest of this many random grids that have the right answer.
const RANDOM_GRIDS: u32 = 12;
/// It starts again if this many changes in a row make nothing harder.
const MAX_USELESS_CHANGES: u32 = 200;
/// The work of drawing one grid.
const WORK_PER_GRID: usize = 300;
/// A random grid has between these shares of walls, in percent. With fewer, the count of colours is nearly always
/// exact.
const WALL_PERCENT: std::ops::RangeInclusive<u32> = 4..=12;
/// Most grids are answered within this many forks. The solver is asked about the others.
const QUICK_FORKS: u64 = 300;

/// The case that a climb looks for. No quick bound on the path's length may answer it.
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

struct Candidate {
    layout: Layout,
    maze: Maze,
    hardness: u64,
}

impl Generator<'_> {
    /// The hardest case that was found in the room. It is not reserved.
    pub(in crate::generate) fn climb(&mut self, room: Room, goal: Goal) -> Option<SolvedCase> {
        if room.cells() <= *self.limits.steps.start() {
            return None;
        }
        let meter = &mut WorkMeter::with_allowance(self.budget, goal.max_work);
        let mut best: Option<Candidate> = None;
        while best.as_ref().is_none_or(|best| best.hardness < goal.enough)
            && let Some(top) = self.climb_once(room, goal, meter)
        {
            best = best.into_iter().chain([top]).max_by_key(|candidate| candidate.hardness);
        }
        self.padded(&best?.maze)
    }

    /// `None` if the work runs out before any grid has the right answer.
    fn climb_once(&mut self, room: Room, goal: Goal, meter: &mut WorkMeter) -> Option<Candidate> {
        let mut best: Option<Candidate> = None;
        let (mut measured, mut useless_changes) = (0, 0);
        while useless_changes < MAX_USELESS_CHANGES && meter.spend(WORK_PER_GRID).is_ok() {
            let layout = match &best {
                Some(best) if best.hardness >= goal.enough => break,
                Some(best) if measured >= RANDOM_GRIDS => {
                    useless_changes += 1;
                    self.changed(best.layout.clone(), room)
                }
                _ => self.random_layout(room)?,
            };
            let Some(next) = self.measure(layout, room, goal, meter) else { continue };
            measured += 1;
            let is_harder = best.as_ref().is_none_or(|best| next.hardness > best.hardness);
            if is_harder && (next.hardness < goal.enough || self.passes_example(&next.maze, goal)) {
                best = Some(next);
                useless_changes = 0;
            }
        }
        best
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
    fn measure(&mut self, layout: Layout, room: Room, goal: Goal, meter: &mut WorkMeter) -> Option<Candidate> {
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
        Some(Candidate { layout, maze, hardness })
    }
}
