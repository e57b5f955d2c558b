//! Cases that guessing cannot pass: a NO that gets past every cheap bound and is too costly to search, and YES cases whose
//! paths are hard to find. An honest solution must still pass them all in time.

use super::costly::wrong_turns_for_guessers;
use super::generator::{Generator, Goal, Measure};
use crate::audit::slow::guessing::{Guesser, HARD_FORKS, styles_that_give_up};
use crate::audit::slow::{self, Cost, Room, SlowSolution};
use crate::audit::strong_search::{Style, example_work, example_work_in_time};
use crate::audit::{FileCase, limits};
use crate::maze::{Grid, Limits, Maze, SolvedCase, Tile};

/// The room that the example solution can search: 8x8.
pub const EXAMPLE_CELLS: u32 = 64;
/// A room has about this many cells more than its longest path, for its walls.
const WALL_CELLS: u32 = 4;
/// Each NO is this far below the bound on the longest path, so that no rule on that distance guesses right.
const NO_SPARE_STEPS: [u32; 3] = [0, 2, 0];
/// The forks that a climb aims at. They are well above [`HARD_FORKS`], since real programs search for longer.
const NO_FORKS: u64 = 200_000;
const YES_FORKS: u64 = 60_000;
/// Each YES misleads about a third of the styles that are left.
const MAX_YES_CASES: usize = 12;
/// The styles of the YES cases in a room that is too large for the example. Any search that goes wrong there never ends.
const LARGE_ROOM_STYLES: [usize; 6] = [0, 7, 14, 21, 27, 40];
/// One case may take this part of the example's time, and all of them that part.
const CASES_IN_EXAMPLES_TIME: u64 = 10;
const SETS_IN_EXAMPLES_TIME: u64 = 2;
/// Where the textbook search is the intended solution, these cases take at most this part of its time.
const SETS_IN_TEXTBOOKS_TIME: u64 = 3;
/// And a NO takes about this part.
const NO_CASES_IN_TEXTBOOKS_TIME: u64 = 30;

#[derive(Default)]
pub struct GuessingCases {
    /// The most useful first.
    pub cases: Vec<SolvedCase>,
    /// Those cases with S and D swapped, for a search that starts at the door.
    pub reversed: Vec<SolvedCase>,
}

impl GuessingCases {
    /// They are not reserved.
    pub fn find(generator: &mut Generator, limits: &Limits) -> Self {
        let is_textbook_wanted = !SlowSolution::unwanted(limits).contains(&SlowSolution::textbook());
        let mut finder = Finder {
            generator,
            limits,
            textbook_cells: is_textbook_wanted.then_some(Cost::ZERO),
            example_work_left: example_work_in_time(limits) / SETS_IN_EXAMPLES_TIME,
            kept: Vec::new(),
        };
        if is_textbook_wanted {
            finder.against_textbook_search();
        } else {
            finder.against_strong_search();
        }
        let count = finder.kept.len();
        for index in 0..count {
            let case = reversed(&finder.kept[index]);
            finder.keep(case);
        }
        let reversed = finder.kept.split_off(count);
        if !is_textbook_wanted && !finder.generator.keeps_to_example() {
            finder.beyond_the_example();
        }
        Self { cases: finder.kept, reversed }
    }

    pub fn all(self) -> Vec<SolvedCase> {
        [self.cases, self.reversed].concat()
    }
}

struct Finder<'a, 'b> {
    generator: &'a mut Generator<'b>,
    limits: &'a Limits,
    /// What the kept cases cost the textbook search, if that has to pass.
    textbook_cells: Option<Cost>,
    example_work_left: u64,
    kept: Vec<SolvedCase>,
}

impl Finder<'_, '_> {
    fn against_textbook_search(&mut self) {
        let enough = slow::cells_in_time(self.limits).min(slow::cells_in_time(&Limits::default()));
        let enough = enough / NO_CASES_IN_TEXTBOOKS_TIME;
        let goal = Goal { yes: false, spare_steps: 0, measure: Measure::TextbookCells, enough, max_example_work: None };
        let no = self.generator.climb(self.room(EXAMPLE_CELLS), goal);
        self.keep(no);
        if SlowSolution::unwanted(self.limits).contains(&SlowSolution::guessing(false)) {
            for case in wrong_turns_for_guessers(self.generator, self.limits) {
                self.keep(Some(case));
            }
        }
    }

    fn against_strong_search(&mut self) {
        let room = self.room(EXAMPLE_CELLS);
        let max_example_work = Some(example_work_in_time(self.limits) / CASES_IN_EXAMPLES_TIME);
        let no = |spare_steps| {
            let measure = Measure::Forks(Style::OF_EXAMPLE);
            Goal { yes: false, spare_steps, measure, enough: NO_FORKS, max_example_work }
        };
        let first = self.generator.climb(room, no(NO_SPARE_STEPS[0]));
        self.keep(first);

        let mut styles_left = Guesser::Strong.variants();
        for turn in 0..MAX_YES_CASES {
            // In a small room no case is hard enough to remove a style, so each turn starts to look at another one.
            let numbers = (0..Style::COUNT).map(|number| (number + turn * 7) % Style::COUNT);
            let Some(style) = numbers.into_iter().find(|style| styles_left >> style & 1 == 1) else { break };
            let measure = Measure::Forks(Style::numbered(style));
            let goal = Goal { yes: true, spare_steps: 0, measure, enough: YES_FORKS, max_example_work };
            let yes = self.generator.climb(room, goal);
            if let Some(SolvedCase { maze, .. }) = self.keep(yes) {
                styles_left &= !styles_that_give_up(maze, styles_left, 2 * HARD_FORKS);
            }
        }
        for &spare_steps in &NO_SPARE_STEPS[1..] {
            let case = self.generator.climb(room, no(spare_steps));
            self.keep(case);
        }
    }

    fn beyond_the_example(&mut self) {
        let room = self.room(u32::MAX);
        if room.cells() <= EXAMPLE_CELLS {
            return;
        }
        let styles = LARGE_ROOM_STYLES.map(|style| (true, style));
        for (yes, style) in [(false, 0)].into_iter().chain(styles) {
            let measure = Measure::Forks(Style::numbered(style));
            let goal = Goal { yes, spare_steps: 0, measure, enough: HARD_FORKS / 2, max_example_work: None };
            let case = self.generator.climb(room, goal);
            self.kept.extend(case.filter(|case| !self.kept.contains(case)));
        }
    }

    /// The largest room of up to so many cells whose longest path the limits allow.
    fn room(&self, max_cells: u32) -> Room {
        Room::within(self.limits).shrunk_to(max_cells.min(limits::longest_path(self.limits) + WALL_CELLS))
    }

    /// Keeps the case if it is new, and the honest solutions still have time for it.
    fn keep(&mut self, case: Option<SolvedCase>) -> Option<&SolvedCase> {
        let case = case.filter(|case| !self.kept.contains(case))?;
        let work = example_work(&case.maze, self.example_work_left, self.generator.budget())?;
        if let Some(total) = &mut self.textbook_cells {
            let allowed = slow::cells_in_time(self.limits) / SETS_IN_TEXTBOOKS_TIME;
            let with_case = total.plus(&SlowSolution::textbook().cost(&FileCase::from(&case), allowed), allowed);
            if with_case.most() == allowed {
                return None;
            }
            *total = with_case;
        }
        self.example_work_left = self.example_work_left.saturating_sub(work);
        self.kept.push(case);
        self.kept.last()
    }
}

/// The case with S and D swapped, which has the same answer.
fn reversed(SolvedCase { maze, yes }: &SolvedCase) -> Option<SolvedCase> {
    let mut tiles: Vec<Tile> = maze.grid.tiles().to_vec();
    tiles.swap(maze.grid.index(maze.grid.start()), maze.grid.index(maze.grid.door()));
    Some(SolvedCase { maze: Maze { grid: Grid::new(maze.grid.columns(), &tiles)?, steps: maze.steps }, yes: *yes })
}
