//! The search for a smallest input that catches one mistake.

use rustc_hash::FxHashSet;

use super::survivors::Survivors;
use crate::audit::{FileCase, StaleState, easy_case, limits};
use crate::budget::{Budget, Stopped};
use crate::generate::enumerate::{self, Size};
use crate::generate::generator::Generator;
use crate::generate::shrink::shrink;
use crate::maze::{Limits, Maze, SolvedCase, total_cells};
use crate::search::prunes::{free_cells, passes_count, passes_distance, passes_prunes};

/// Every maze of up to this many cells is tried before any larger one. On a 2x5 grid each mistake can show.
const SMALL_CELLS: u32 = 10;
/// Pairs are too many for that: the first needs at most 3x3 cells, and the second 2x3.
const FIRST_OF_PAIR_CELLS: u32 = 9;
const SECOND_OF_PAIR_CELLS: u32 = 6;
/// How many cells of padded or random candidates are tried, and how many candidates however large they are.
const CELLS_TRIED: u64 = 200_000;
const MIN_INPUTS_TRIED: u64 = 16;

/// Cases that follow each other in a file.
type Input = Vec<SolvedCase>;

pub struct CaseSearch<'a> {
    limits: &'a Limits,
    budget: &'a Budget,
    taken: FxHashSet<Maze>,
    /// What a solution that resets nothing has left over at the end of the file.
    pub stale: StaleState,
}

impl<'a> CaseSearch<'a> {
    pub fn after(file: &[FileCase], limits: &'a Limits, budget: &'a Budget) -> Self {
        let mut search = Self { limits, budget, taken: FxHashSet::default(), stale: StaleState::new(limits) };
        for case in file {
            search.append(case);
        }
        search
    }

    pub fn append(&mut self, case: &FileCase) {
        self.taken.insert(case.maze.clone());
        self.stale.read(&case.maze, case.yes);
    }

    /// What to append to the file, so that it catches these too.
    pub fn find(&self, survivors: &Survivors) -> Option<Input> {
        if !survivors.mistake.can_be_caught(self.limits) {
            return None;
        }
        self.small_case(survivors)
            .or_else(|| self.small_pair(survivors, passes_prunes))
            .or_else(|| self.random_input(survivors))
            .or_else(|| self.small_pair(survivors, passes_all_but_distance))
            .or_else(|| self.one_by_one(survivors.clone()))
    }

    /// They may be smaller than the limits allow. The caller pads them.
    fn small_cases(&self, most_cells: u32, is_wanted: fn(&Maze) -> bool) -> impl Iterator<Item = SolvedCase> {
        let Limits { rows, columns, steps, .. } = self.limits;
        let rows = (*rows.start()).min(2)..=*rows.end();
        let columns = (*columns.start()).min(2)..=*columns.end();
        let sizes = enumerate::sizes(&rows, &columns, most_cells);
        let mazes = sizes.into_iter().flat_map(|size| enumerate::mazes(size, steps)).filter(is_wanted);
        mazes.take_while(|_| !self.budget.is_spent()).filter_map(|maze| easy_case(maze, self.budget))
    }

    fn small_case(&self, survivors: &Survivors) -> Option<Input> {
        let most_cells = if survivors.mistake.is_stale { SECOND_OF_PAIR_CELLS } else { SMALL_CELLS };
        let inputs = self.small_cases(most_cells, passes_prunes).map(|case| vec![case]);
        self.first_that_fits(inputs, &self.stale, survivors)
    }

    /// A grid without walls to leave something behind, and a NO that then gets a wrong answer.
    fn small_pair(&self, survivors: &Survivors, is_wanted: fn(&Maze) -> bool) -> Option<Input> {
        if !survivors.mistake.is_stale {
            return None;
        }
        let is_open = |case: &SolvedCase| free_cells(&case.maze) == Size::of(&case.maze).cells();
        let firsts = self.small_cases(FIRST_OF_PAIR_CELLS, passes_prunes).filter(is_open);
        let seconds: Vec<SolvedCase> =
            self.small_cases(SECOND_OF_PAIR_CELLS, is_wanted).filter(|case| !case.yes).collect();
        let pairs = firsts.flat_map(|first| seconds.iter().map(move |second| vec![first.clone(), second.clone()]));
        self.first_that_fits(pairs.take_while(|_| !self.budget.is_spent()), &StaleState::new(self.limits), survivors)
    }

    /// The first of these inputs that catches the survivors once it is padded to the limits.
    fn first_that_fits(
        &self,
        inputs: impl Iterator<Item = Input>,
        before: &StaleState,
        survivors: &Survivors,
    ) -> Option<Input> {
        let catches = |input: &Input| survivors.are_caught_by(input, before, self.budget);
        let padded = inputs.filter(catches).flat_map(|input| self.paddings(&input));
        up_to_cell_limit(padded.filter(|input| self.is_allowed(input))).find(catches)
    }

    /// Padded just enough, and padded so that a wide grid stays wide. All cases of an input move together.
    fn paddings(&self, input: &[SolvedCase]) -> Vec<Input> {
        let needed = || input.iter().map(|case| enumerate::padding_needed(Size::of(&case.maze), self.limits));
        let rows = needed().map(|padding| padding.rows).max().unwrap_or(0);
        let columns = needed().map(|padding| padding.columns).max().unwrap_or(0);
        let mut paddings = vec![Size { rows, columns }];
        if rows > columns {
            paddings.push(Size { rows, columns: rows });
        }
        paddings.into_iter().filter_map(|by| input.iter().map(|case| self.padded(case, by)).collect()).collect()
    }

    /// `None` if that is beyond the limits.
    fn padded(&self, case: &SolvedCase, by: Size) -> Option<SolvedCase> {
        let Size { rows, columns } = Size::of(&case.maze);
        if !self.limits.rows.contains(&(rows + by.rows)) || !self.limits.columns.contains(&(columns + by.columns)) {
            return None;
        }
        Some(SolvedCase { maze: enumerate::pad(&case.maze, by)?, yes: case.yes })
    }

    /// For limits that rule out every small maze, as when T must be large.
    fn random_input(&self, survivors: &Survivors) -> Option<Input> {
        if !survivors.mistake.is_stale {
            return self.first_drafted(survivors, |generator| Some(vec![generator.ordinary()?]));
        }
        self.first_drafted(survivors, |generator| generator.larger_then_smaller())
            .or_else(|| self.first_drafted(survivors, |generator| generator.door_then_path_to_it()))
    }

    /// The first draft that catches the survivors, made as small as it can be.
    fn first_drafted(&self, survivors: &Survivors, draft: fn(&mut Generator) -> Option<Input>) -> Option<Input> {
        let mut generator = Generator::new(0, self.limits, self.budget).ok()?;
        let inputs = std::iter::from_fn(|| draft(&mut generator));
        let catches =
            |input: &[SolvedCase]| self.is_allowed(input) && survivors.are_caught_by(input, &self.stale, self.budget);
        let mut smallest = up_to_cell_limit(inputs).find(|input| catches(input))?;
        // Shrinking is bounded by a count, like everything that `gen` depends on.
        let mut cells_left = CELLS_TRIED;
        let shrunk: Result<Input, Stopped> = shrink(smallest.clone(), self.limits, self.budget, |input| {
            cells_left = cells_left.checked_sub(total_cells(input)).ok_or(Stopped)?;
            let still_catches = catches(input);
            if still_catches {
                smallest = input.to_vec();
            }
            Ok(still_catches)
        });
        Some(shrunk.unwrap_or(smallest))
    }

    /// For limits within which no single case fails every variant.
    fn one_by_one(&self, mut survivors: Survivors) -> Option<Input> {
        let mut cases = Vec::new();
        let inputs = self.small_cases(SMALL_CELLS, passes_prunes).flat_map(|case| self.paddings(&[case]));
        for input in up_to_cell_limit(inputs.filter(|input| self.is_allowed(input))) {
            let fewer = survivors.after(&input, &self.stale, self.budget);
            if fewer != survivors.variants {
                survivors.variants = fewer;
                cases.extend(input);
            }
            if survivors.variants.is_empty() {
                return Some(cases);
            }
        }
        None
    }

    fn is_allowed(&self, input: &[SolvedCase]) -> bool {
        input.iter().all(|case| limits::allow(self.limits, &case.maze) && !self.taken.contains(&case.maze))
            && input.windows(2).all(|pair| pair[0].maze != pair[1].maze)
    }
}

/// With T = 1, this is the only kind of NO that a search ever sees.
fn passes_all_but_distance(maze: &Maze) -> bool {
    maze.parity_ok() && passes_count(maze) && !passes_distance(maze)
}

/// Inputs up to [`CELLS_TRIED`] cells in all.
fn up_to_cell_limit(inputs: impl Iterator<Item = Input>) -> impl Iterator<Item = Input> {
    let mut used = 0;
    inputs.take_while(move |input| {
        used += total_cells(input).min(CELLS_TRIED / MIN_INPUTS_TRIED);
        used <= CELLS_TRIED
    })
}
