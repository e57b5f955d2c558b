//! Makes cases by recipe, never the same one twice. It gives up after a fixed amount of work, not of time, so a seed
//! always gives the same cases.

mod climb;
mod draft;
mod pairs;
mod trap;

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

pub(super) use climb::{Goal, Measure};

use super::enumerate::Size;
use super::error::GenerateError;
use super::recipe::{Extreme, PLAN, Recipe, WalkKind};
use super::rng::Rng;
use super::variety::Variety;
use crate::audit::limits::is_within_hdu_size;
use crate::audit::slow::is_cheap;
use crate::audit::strong_search::{example_work, example_work_in_time};
use crate::audit::{easy_case, limits};
use crate::budget::Budget;
use crate::maze::{Limits, MAX_CELLS, Maze, SolvedCase};

/// The work after which a recipe counts as impossible within the limits.
const WORK_PER_RECIPE: u64 = 150_000;
/// The longest path of the largest grid gets this many times as much work. Few such cases are fast enough, and no other
/// case shows that a solution's arrays are too small.
const LARGEST_WALK_WORK_FACTOR: u64 = 8;
/// On a huge grid one attempt uses up all the work, and one alone fails too often.
const MIN_ATTEMPTS: u32 = 2;
/// What an attempt costs beyond its cells, and the work that is counted when the solver gives up.
const WORK_PER_ATTEMPT: u64 = 20;
const WORK_PER_UNKNOWN: u64 = 20_000;
/// The textbook search enters about this many cells in the time of one unit of work here.
const CELLS_ENTERED_PER_WORK: u64 = 50;
/// Up to this size, limits are meant for the textbook search, so it must be able to finish every case.
const SMALL_CELLS: u32 = 64;
/// The cells that the textbook search may enter on an ordinary case, and on the few others of a file.
const ORDINARY_COST: u64 = 30_000;
const SPECIAL_COST: u64 = 600_000;
/// If the example solution has to pass, one case may take its time limit divided by this. Nearly all take far less.
const CASES_PER_EXAMPLE_RUN: u64 = 400;
/// A planned case is the most unusual of this many drafts.
const DRAFTS: usize = 12;
/// When nearly every possible case has been made, a new one is hard to find. This many tries find even the last one.
const LAST_RESORT_TRIES: usize = 32;
/// Parity answers half of all random cases, and those test little. This share of them gets another T.
const PARITY_FIXED_PERCENT: u32 = 80;
/// Every 3rd spread case is purely random, which mostly gives a NO.
const RANDOM_SPREAD_EVERY: u32 = 3;
/// 2^32 divided by the golden ratio. Steps of this size around a range cover it evenly, however many there are.
const GOLDEN_STEP: u32 = 2_654_435_769;
/// Every 8th mixed case is purely random.
const RANDOM_EVERY: usize = 8;

pub struct Generator<'a> {
    pub(super) rng: Rng,
    /// The given limits, without the values that no case can have.
    limits: Limits,
    work: u64,
    budget: &'a Budget,
    taken: FxHashSet<Maze>,
    /// The ordinary recipes, next first.
    recipe_queue: VecDeque<Recipe>,
    impossible: Vec<Recipe>,
    variety: Variety,
    /// How many spread cases have been asked for.
    spread_count: u32,
    /// Every grid has a side at one end of the limits.
    is_edges_only: bool,
    /// The example solution answers every case quickly.
    example_must_pass: bool,
}

impl<'a> Generator<'a> {
    pub fn new(seed: u64, limits: &Limits, budget: &'a Budget) -> Result<Self, GenerateError> {
        let limits = limits::usable(limits);
        if limits.rows.start().saturating_mul(*limits.columns.start()) as usize > MAX_CELLS {
            return Err(GenerateError::GridTooLarge);
        }
        let generator = Self {
            rng: Rng::new(seed),
            limits,
            work: 0,
            budget,
            taken: FxHashSet::default(),
            recipe_queue: PLAN.iter().copied().filter(|recipe| recipe.is_ordinary()).collect(),
            impossible: Vec::new(),
            variety: Variety::default(),
            spread_count: 0,
            is_edges_only: false,
            example_must_pass: false,
        };
        if generator.capacity() == 0 { Err(GenerateError::TooNarrow { possible: 0 }) } else { Ok(generator) }
    }

    /// How many different cases the limits allow, if that is below `u64::MAX`.
    pub(super) fn capacity(&self) -> u64 {
        let mut grids: u64 = 0;
        // A side of 64 gives more layouts than can be counted, so longer ones add nothing.
        for rows in self.limits.rows.clone().take(64) {
            for columns in self.limits.columns.clone().take(64) {
                let cells = Size { rows, columns }.cells();
                let ends = u64::from(cells) * u64::from(cells - 1);
                let layouts = 2u64.saturating_pow(cells) / 4;
                grids = grids.saturating_add(ends.saturating_mul(layouts));
            }
        }
        let steps = &self.limits.steps;
        grids.saturating_mul((u64::from(*steps.end()) + 1).saturating_sub((*steps.start()).into()))
    }

    fn is_small(&self) -> bool {
        limits::most_cells(&self.limits) <= SMALL_CELLS
    }

    pub(super) fn make_only_edge_cases(&mut self) {
        self.is_edges_only = true;
    }

    pub(super) fn make_only_solvable_cases(&mut self) {
        self.example_must_pass = true;
    }

    pub(super) fn example_must_pass(&self) -> bool {
        self.example_must_pass
    }

    pub(super) fn budget(&self) -> &'a Budget {
        self.budget
    }

    /// All the work so far. One unit is about one cell of a generated grid.
    pub(super) fn work(&self) -> u64 {
        self.work
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.budget.is_spent()
    }

    /// Keeps this maze from being made. False if it was taken already.
    pub(super) fn reserve(&mut self, maze: &Maze) -> bool {
        self.taken.insert(maze.clone())
    }

    fn solve(&mut self, maze: Maze) -> Option<SolvedCase> {
        let case = easy_case(maze, self.budget);
        self.work += if case.is_some() { WORK_PER_ATTEMPT } else { WORK_PER_UNKNOWN };
        case
    }

    /// The maze with its answer, if it is new and within the limits.
    fn solve_if_new(&mut self, maze: Maze) -> Option<SolvedCase> {
        if !limits::allow(&self.limits, &maze) || self.taken.contains(&maze) {
            return None;
        }
        self.solve(maze)
    }

    /// False if the example solution has to pass, and would take long on this case. Within 6x6 it never does.
    fn is_fast_for_example(&mut self, case: &SolvedCase) -> bool {
        if !self.example_must_pass || is_within_hdu_size(&self.limits) {
            return true;
        }
        let max_work = example_work_in_time(&self.limits) / CASES_PER_EXAMPLE_RUN;
        let is_quick = example_work(&case.maze, max_work, self.budget).is_some();
        if !is_quick {
            self.work += max_work / CELLS_ENTERED_PER_WORK;
        }
        is_quick
    }

    /// Whether the textbook search answers the case as quickly as the recipe wants.
    fn is_fast_for_textbook_search(&mut self, case: &SolvedCase, recipe: Recipe) -> bool {
        let cap = match recipe {
            _ if !self.is_small() => return true,
            Recipe::Spread { .. } | Recipe::Longest(_) if !is_within_hdu_size(&self.limits) => return true,
            Recipe::Deep { .. } => SPECIAL_COST,
            Recipe::Walk(WalkKind::At(Extreme::Largest | Extreme::MostSteps)) => SPECIAL_COST,
            _ => ORDINARY_COST,
        };
        let is_cheap = is_cheap(&case.maze, case.yes, cap);
        if !is_cheap {
            self.work += cap / CELLS_ENTERED_PER_WORK;
        }
        is_cheap
    }

    /// `None` if the limits do not seem to allow such a case.
    pub(super) fn make(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let case = self.drafts(recipe, 1).pop()?;
        self.reserve(&case.maze);
        Some(case)
    }

    /// Like [`Self::make`], but it picks the draft that differs most from the earlier cases.
    fn make_varied(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let wanted = if recipe.is_ordinary() { DRAFTS } else { 1 };
        let case = self.drafts(recipe, wanted).into_iter().max_by_key(|case| self.variety.novelty(case))?;
        self.variety.add(&case);
        self.reserve(&case.maze);
        Some(case)
    }

    /// Up to `wanted` candidates for the recipe. There are fewer if its work runs out.
    fn drafts(&mut self, recipe: Recipe, wanted: usize) -> Vec<SolvedCase> {
        let mut drafts = Vec::new();
        if self.impossible.contains(&recipe) {
            return drafts;
        }
        let is_largest_walk = recipe == Recipe::Walk(WalkKind::At(Extreme::Largest));
        let factor = if is_largest_walk && self.is_small() { LARGEST_WALK_WORK_FACTOR } else { 1 };
        let max_work = self.work + factor * WORK_PER_RECIPE;
        let mut attempts = 0;
        while drafts.len() < wanted && (self.work < max_work || attempts < MIN_ATTEMPTS) && !self.budget.is_spent() {
            attempts += 1;
            self.work += WORK_PER_ATTEMPT;
            if let Some(case) = self.draft(recipe)
                && self.is_fast_for_textbook_search(&case, recipe)
                && self.is_fast_for_example(&case)
            {
                drafts.push(case);
            }
        }
        // The last recipe to fall back on is never marked as impossible.
        if drafts.is_empty() && recipe != Recipe::Any(Extreme::None) {
            self.impossible.push(recipe);
        }
        drafts
    }

    /// A case of the recipe, or else of a similar one. `None` only if the budget is spent or hardly any new case is
    /// left.
    pub(super) fn make_or_replace(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let mut case = self.make_varied(recipe);
        if case.is_none()
            && let Recipe::Walk(WalkKind::At(extreme)) = recipe
        {
            case = self.make(Recipe::Any(extreme));
        }
        case.or_else(|| self.ordinary())
    }

    /// The next of an endless mix of cheap cases. `None` as for [`Self::make_or_replace`].
    pub fn ordinary(&mut self) -> Option<SolvedCase> {
        while let Some(recipe) = self.recipe_queue.pop_front() {
            if let Some(case) = self.make(recipe) {
                self.recipe_queue.push_back(recipe);
                return Some(case);
            }
        }
        (0..LAST_RESORT_TRIES).find_map(|_| self.purely_random())
    }

    /// Mostly [`Self::ordinary`] cases, and some purely random ones, in case all the recipes overlook something.
    pub fn mixed(&mut self) -> Option<SolvedCase> {
        let random = if self.taken.len().is_multiple_of(RANDOM_EVERY) { self.purely_random() } else { None };
        random.or_else(|| self.ordinary())
    }

    /// The next of a series of cases whose sizes and T cover the whole of the limits. `None` if this one fails.
    pub(super) fn spread(&mut self) -> Option<SolvedCase> {
        self.spread_count = self.spread_count.wrapping_add(1);
        let is_walk = !self.spread_count.is_multiple_of(RANDOM_SPREAD_EVERY);
        let random_count = self.spread_count / RANDOM_SPREAD_EVERY;
        let index = if is_walk { self.spread_count - random_count } else { random_count };
        let fewest = *self.limits.steps.start();
        let most = if is_walk { limits::longest_path(&self.limits) } else { *self.limits.steps.end() };
        let choices = u64::from(most.checked_sub(fewest)?) + 1;
        let steps = fewest + ((u64::from(index.wrapping_mul(GOLDEN_STEP)) * choices) >> u32::BITS) as u32;
        self.make(Recipe::Spread { steps, is_walk })
    }

    /// The cases with the smallest and largest N, M and T, and then those that need a long search.
    pub fn extreme_cases(&mut self) -> Vec<Vec<SolvedCase>> {
        let recipes = PLAN.iter().copied().filter(|recipe| !recipe.is_ordinary());
        let (corners, deep): (Vec<Recipe>, Vec<Recipe>) = recipes.partition(|recipe| matches!(recipe, Recipe::Walk(_)));
        let groups = std::iter::once(&corners[..]).chain(deep.chunks(1));
        groups.map(|group| group.iter().filter_map(|&recipe| self.make_or_replace(recipe)).collect()).collect()
    }

    /// A cheap, purely random case with any T.
    fn purely_random(&mut self) -> Option<SolvedCase> {
        self.make(Recipe::Any(Extreme::None))
    }

    /// A case of one of these sizes, with a T near those of its paths where the limits allow. It may be a repeat.
    pub fn random_of_sizes(&mut self, sizes: &[Size]) -> Option<SolvedCase> {
        let size = self.rng.pick(sizes)?;
        let wall_percent = self.rng.below(40);
        let mut maze = self.with_random_walls(size, wall_percent)?;
        let fewest = *self.limits.steps.start();
        maze.steps = self.rng.within(fewest..=size.cells().clamp(fewest, *self.limits.steps.end()))?;
        if !maze.parity_ok() && maze.steps > fewest && self.rng.chance(PARITY_FIXED_PERCENT) {
            maze.steps -= 1;
        }
        self.solve(maze)
    }
}
