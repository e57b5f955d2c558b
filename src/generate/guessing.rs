//! Cases that guessing cannot pass: a NO that gets past every cheap bound and is too costly to search, and YES cases
//! whose paths are hard to find. An honest solution must still pass them all in time.

use super::costly::{costliest_no, wrong_turns_for_guessers};
use super::generator::{Generator, Goal, Measure};
use crate::audit::slow::guessing::{HARD_FORKS, forks_by_style};
use crate::audit::slow::{self, Cost, Room, SlowSolution};
use crate::audit::strong_search::{Style, example_work, example_work_in_time};
use crate::audit::{FileCase, limits};
use crate::maze::{Grid, Limits, Maze, SolvedCase, Tile};

/// The largest open room that the example solution can search: 8x8.
pub const EXAMPLE_CELLS: u32 = 64;
/// A room has about this many cells more than its longest path, for its walls.
const WALL_CELLS: u32 = 4;
/// This many cases are enough to reject the searches that the audit knows, with those that time out the textbook
/// search.
pub const ENOUGH_CASES: usize = 10;
const MAX_YES_CASES: usize = 12;
/// The styles that wrong turns may not mislead, by their numbers: farthest from the door, and fewest exits.
const SMALL_ROOM_STYLES: [usize; 6] = [24, 47, 0, 23, 31, 38];
/// The styles of the YES cases in a room that is too large for the example.
const LARGE_ROOM_STYLES: [usize; 6] = [0, 7, 14, 21, 27, 40];
/// The example's time is divided by these to give the share of one case, and of all cases against guessing.
const EXAMPLE_CASE_DIVISOR: u64 = 8;
const EXAMPLE_TOTAL_DIVISOR: u64 = 2;
/// The same for the textbook search, where that is the intended solution.
const TEXTBOOK_CASE_DIVISOR: u64 = 10;
const TEXTBOOK_TOTAL_DIVISOR: u64 = 3;

/// How hard a climb tries: it ends at this many forks, or after this much work.
#[derive(Clone, Copy)]
struct Effort {
    forks: u64,
    work: u64,
}

/// For the hardest cases of a set. They are well above [`HARD_FORKS`], since real programs search for longer.
const HARDEST_NO: Effort = Effort { forks: 50 * HARD_FORKS, work: 7_000_000 };
const HARDEST_YES: Effort = Effort { forks: 7 * HARD_FORKS, work: 2_000_000 };
/// Enough for the audit.
const MODERATE: Effort = Effort { forks: 3 * HARD_FORKS, work: 2_000_000 };
/// In a small room no case is much harder. In a large one, a search that has gone this far wrong hardly ever ends.
const LIGHT: Effort = Effort { forks: HARD_FORKS / 2, work: 500_000 };

/// Up to `max_cases` cases against guessing, the most useful first. They are not reserved.
pub fn find(generator: &mut Generator, max_cases: usize, limits: &Limits) -> Vec<SolvedCase> {
    let mut finder = Finder::new(generator, max_cases, limits);
    finder.find();
    for index in 0..finder.kept.len() {
        let case = with_ends_swapped(&finder.kept[index]);
        finder.keep(case);
    }
    finder.kept
}

/// For a file that already has the textbook search's slowest cases. It finds only cases that are even harder, or that a
/// formula gets wrong.
pub fn find_hardest(generator: &mut Generator, max_cases: usize, limits: &Limits) -> Vec<SolvedCase> {
    let mut finder = Finder::new(generator, max_cases, limits);
    if finder.textbook_cells.is_some() {
        finder.no_for_textbook_search();
    } else {
        finder.find();
    }
    finder.kept
}

struct Finder<'a, 'b> {
    generator: &'a mut Generator<'b>,
    limits: &'a Limits,
    max_cases: usize,
    /// What the kept cases cost the textbook search, if that has to pass.
    textbook_cells: Option<Cost>,
    /// `None` if the example need not pass the next cases.
    example_work_left: Option<u64>,
    room: Room,
    kept: Vec<SolvedCase>,
}

impl<'a, 'b> Finder<'a, 'b> {
    fn new(generator: &'a mut Generator<'b>, max_cases: usize, limits: &'a Limits) -> Self {
        Self {
            generator,
            limits,
            max_cases,
            textbook_cells: (!SlowSolution::textbook().should_be_rejected(limits)).then_some(Cost::ZERO),
            example_work_left: Some(example_work_in_time(limits) / EXAMPLE_TOTAL_DIVISOR),
            room: room(EXAMPLE_CELLS, limits),
            kept: Vec::new(),
        }
    }

    fn find(&mut self) {
        let large_room = room(u32::MAX, self.limits);
        if self.textbook_cells.is_some() {
            self.against_textbook_search();
        } else if self.generator.example_must_pass() || large_room.cells() <= EXAMPLE_CELLS {
            self.climb(self.no_goal(0, HARDEST_NO));
            self.yes_for_every_style(HARDEST_YES);
            // A NO below the bound too, so that no rule on the distance to the bound guesses right.
            self.climb(self.no_goal(2, MODERATE));
            self.climb(self.no_goal(0, HARDEST_NO));
        } else {
            self.climb(self.no_goal(0, MODERATE));
            self.yes_for_every_style(MODERATE);
            (self.room, self.example_work_left) = (large_room, None);
            self.climb(self.no_goal(0, LIGHT));
            for style in LARGE_ROOM_STYLES {
                self.climb(self.yes_goal(style, LIGHT));
            }
            self.climb(self.no_goal(2, LIGHT));
        }
    }

    /// The NO that gets past every bound and costs the textbook search most.
    fn no_for_textbook_search(&mut self) {
        let enough = slow::visits_in_time_limit(self.limits) / TEXTBOOK_CASE_DIVISOR / 2;
        self.climb(Goal { measure: Measure::TextbookCells, enough, ..self.no_goal(0, MODERATE) });
    }

    fn against_textbook_search(&mut self) {
        let max_cells = slow::visits_in_time_limit(self.limits) / TEXTBOOK_CASE_DIVISOR;
        self.no_for_textbook_search();
        if self.is_full() || !SlowSolution::guessing(false).should_be_rejected(self.limits) {
            return;
        }
        let no = costliest_no(self.generator, max_cells);
        self.keep(no);
        if self.is_full() {
            return;
        }
        for case in wrong_turns_for_guessers(self.generator, max_cells) {
            self.keep(Some(case));
        }
        for style in SMALL_ROOM_STYLES {
            self.climb(self.yes_goal(style, LIGHT));
        }
    }

    /// Adds cases until each style meets at least half the forks of the effort on one of them.
    fn yes_for_every_style(&mut self, effort: Effort) {
        let enough = effort.forks / 2;
        let mut most_forks = [0; Style::COUNT];
        for _ in 0..MAX_YES_CASES {
            let mut styles: Vec<usize> = (0..Style::COUNT).filter(|&style| most_forks[style] < enough).collect();
            styles.sort_by_key(|&style| most_forks[style]);
            let Some(&luckiest) = styles.first() else { break };
            if let Some(SolvedCase { maze, .. }) = self.climb(self.yes_goal(luckiest, effort)) {
                for (style, forks) in forks_by_style(maze, styles.into_iter(), enough) {
                    most_forks[style] = most_forks[style].max(forks);
                }
            }
        }
    }

    fn no_goal(&self, spare_steps: u32, effort: Effort) -> Goal {
        Goal { yes: false, spare_steps, ..self.yes_goal(0, effort) }
    }

    fn yes_goal(&self, style: usize, effort: Effort) -> Goal {
        let share = example_work_in_time(self.limits) / EXAMPLE_CASE_DIVISOR;
        Goal {
            yes: true,
            spare_steps: 0,
            measure: Measure::Forks(Style::numbered(style)),
            enough: effort.forks,
            max_work: effort.work,
            max_example_work: self.example_work_left.map(|left| left.min(share)),
        }
    }

    fn is_full(&self) -> bool {
        self.kept.len() >= self.max_cases
    }

    /// Returns the case, if one is found and kept.
    fn climb(&mut self, goal: Goal) -> Option<&SolvedCase> {
        let case = if self.is_full() { None } else { self.generator.climb(self.room, goal) };
        self.keep(case)
    }

    /// Keeps the case if it is new, and the honest solutions still have time for it.
    fn keep(&mut self, case: Option<SolvedCase>) -> Option<&SolvedCase> {
        let case = case.filter(|case| !self.is_full() && !self.kept.contains(case))?;
        if let Some(total) = &mut self.textbook_cells {
            let allowed = slow::visits_in_time_limit(self.limits) / TEXTBOOK_TOTAL_DIVISOR;
            let with_case = total.plus(&SlowSolution::textbook().cost(&FileCase::from(&case), allowed), allowed);
            if with_case.most() == allowed {
                return None;
            }
            *total = with_case;
        }
        if let Some(left) = &mut self.example_work_left {
            *left = left.saturating_sub(example_work(&case.maze, *left, self.generator.budget())?);
        }
        self.kept.push(case);
        self.kept.last()
    }
}

/// The largest room of up to this many cells whose longest path the limits allow.
fn room(max_cells: u32, limits: &Limits) -> Room {
    Room::within(limits).shrunk_to(max_cells.min(limits::longest_path(limits) + WALL_CELLS))
}

/// The case with S and D swapped. It has the same answer, and is hard for a search that starts at the door.
fn with_ends_swapped(SolvedCase { maze, yes }: &SolvedCase) -> Option<SolvedCase> {
    let mut tiles: Vec<Tile> = maze.grid.tiles().to_vec();
    tiles.swap(maze.grid.index(maze.grid.start()), maze.grid.index(maze.grid.door()));
    Some(SolvedCase { maze: Maze { grid: Grid::new(maze.grid.columns(), &tiles)?, steps: maze.steps }, yes: *yes })
}
