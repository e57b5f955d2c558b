//! Makes distinct cases to order. Only counted work decides when it gives up, so a seed always gives the same cases.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::GenerateError;
use super::dice::Dice;
use super::recipe::{Extreme, Missing, PLAN, Recipe, Walk};
use super::trail::Cheat;
use super::variety::Variety;
use crate::audit::meter::easy_case;
use crate::audit::mistakes::is_cheap;
use crate::audit::{SolvedCase, limits};
use crate::generate::enumerate::Size;
use crate::maze::{Direction, Limits, MAX_CELLS, Maze};
use crate::solve::Budget;

/// The work after which a recipe is taken to be impossible within the limits.
const WORK_PER_RECIPE: u64 = 150_000;
/// What an attempt costs beyond its cells, and what the solver is taken to have used when it gives up.
const WORK_PER_ATTEMPT: u64 = 20;
const WORK_PER_UNKNOWN: u64 = 20_000;
/// Up to this size, limits are meant for the textbook search, and cases are kept within its reach.
const SMALL_CELLS: u32 = 64;
/// The cells that the textbook search may enter on an ordinary case, and on the few others of a file.
const ORDINARY_COST: u64 = 30_000;
const SPECIAL_COST: u64 = 600_000;
/// A planned case is the most novel of this many drafts.
const DRAFTS: usize = 12;

pub struct Generator<'a> {
    pub(super) dice: Dice,
    /// The given limits, less what no grid or file can hold.
    pub(super) limits: Limits,
    pub(super) work: u64,
    budget: &'a Budget,
    taken: FxHashSet<Maze>,
    /// The ordinary recipes, next first.
    rota: VecDeque<Recipe>,
    impossible: Vec<Recipe>,
    variety: Variety,
}

impl<'a> Generator<'a> {
    pub fn new(seed: u64, limits: &Limits, budget: &'a Budget) -> Result<Self, GenerateError> {
        let limits = limits::usable(limits);
        if limits.rows.start().saturating_mul(*limits.columns.start()) as usize > MAX_CELLS {
            return Err(GenerateError::GridTooLarge);
        }
        let rota = PLAN.into_iter().filter(|recipe| recipe.is_ordinary()).collect();
        let generator = Self {
            dice: Dice::new(seed),
            limits,
            work: 0,
            budget,
            taken: FxHashSet::default(),
            rota,
            impossible: Vec::new(),
            variety: Variety::default(),
        };
        if generator.capacity() == 0 { Err(GenerateError::TooNarrow { possible: 0 }) } else { Ok(generator) }
    }

    /// How many different cases the limits allow, if that is below `u64::MAX`.
    pub(super) fn capacity(&self) -> u64 {
        let Limits { rows, columns, steps, .. } = &self.limits;
        let layouts = |cells: u64| (cells * (cells - 1)).saturating_mul(2u64.saturating_pow(cells as u32) / 4);
        let sizes =
            rows.clone().take(64).flat_map(|rows| columns.clone().take(64).map(move |columns| Size { rows, columns }));
        let grids = sizes.map(|size| layouts(size.cells().into())).fold(0, u64::saturating_add);
        grids.saturating_mul((u64::from(*steps.end()) + 1).saturating_sub((*steps.start()).into()))
    }

    pub(super) fn is_small(&self) -> bool {
        self.limits.rows.end().saturating_mul(*self.limits.columns.end()) <= SMALL_CELLS
    }

    /// Keeps this maze from being made.
    pub fn reserve(&mut self, maze: &Maze) {
        self.taken.insert(maze.clone());
    }

    pub(super) fn answer(&mut self, maze: Maze) -> Option<SolvedCase> {
        let case = easy_case(maze, self.budget);
        self.work += if case.is_some() { WORK_PER_ATTEMPT } else { WORK_PER_UNKNOWN };
        case
    }

    /// The maze with its answer, if it is new and within the limits.
    pub(super) fn solved(&mut self, maze: Maze) -> Option<SolvedCase> {
        (limits::allow(&self.limits, &maze) && !self.taken.contains(&maze)).then_some(())?;
        self.answer(maze)
    }

    fn is_affordable(&mut self, case: &SolvedCase, recipe: Recipe) -> bool {
        let cap = match recipe {
            _ if !self.is_small() => return true,
            Recipe::Costly(Missing::Parity | Missing::Count) => return true,
            Recipe::Costly(_) | Recipe::Deep { .. } | Recipe::Walk(Walk::At(Extreme::Largest | Extreme::MostSteps)) => {
                SPECIAL_COST
            }
            _ => ORDINARY_COST,
        };
        let is_cheap = is_cheap(&case.maze, case.yes, cap);
        self.work += if is_cheap { 0 } else { cap / 50 };
        is_cheap
    }

    /// `None` if the limits do not seem to allow such a case.
    pub(super) fn make(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let case = self.drafts(recipe, 1).pop()?;
        self.reserve(&case.maze);
        Some(case)
    }

    /// Like [`Self::make`], but unlike the cases that this has made before.
    fn make_novel(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let wanted = if recipe.is_ordinary() { DRAFTS } else { 1 };
        let case = self.drafts(recipe, wanted).into_iter().max_by_key(|case| self.variety.novelty(case))?;
        self.variety.add(&case);
        self.reserve(&case.maze);
        Some(case)
    }

    /// As many of the `wanted` as the work for one recipe gives.
    fn drafts(&mut self, recipe: Recipe, wanted: usize) -> Vec<SolvedCase> {
        let mut drafts = Vec::new();
        if self.impossible.contains(&recipe) {
            return drafts;
        }
        // Few paths through every cell are affordable, and no other case shows that a solution's arrays are too small.
        let shares = if recipe == Recipe::Walk(Walk::At(Extreme::Largest)) && self.is_small() { 8 } else { 1 };
        let (most, mut attempts) = (self.work + shares * WORK_PER_RECIPE, 0);
        while drafts.len() < wanted && (self.work < most || attempts < 2) && !self.budget.is_spent() {
            attempts += 1;
            self.work += WORK_PER_ATTEMPT;
            drafts.extend(self.draft(recipe).filter(|case| self.is_affordable(case, recipe)));
        }
        // The last resort is never given up: near the end of what the limits allow, it takes luck.
        if drafts.is_empty() && recipe != Recipe::Any(Extreme::None) {
            self.impossible.push(recipe);
        }
        drafts
    }

    /// The nearest thing to the recipe. `None` only if the budget is spent or hardly any new case is left.
    pub(super) fn make_or_settle(&mut self, recipe: Recipe) -> Option<SolvedCase> {
        let fallback = if let Recipe::Walk(Walk::At(extreme)) = recipe { Some(Recipe::Any(extreme)) } else { None };
        self.make_novel(recipe).or_else(|| self.make(fallback?)).or_else(|| self.ordinary())
    }

    /// The next of an endless mix of cheap cases. `None` as for [`Self::make_or_settle`].
    pub fn ordinary(&mut self) -> Option<SolvedCase> {
        while let Some(recipe) = self.rota.pop_front() {
            if let Some(case) = self.make(recipe) {
                self.rota.push_back(recipe);
                return Some(case);
            }
        }
        (0..32).find_map(|_| self.aimless())
    }

    /// The corners of the limits, the deep searches, and then for each prune the cases that are costly without it.
    pub fn special(&mut self) -> Vec<Vec<SolvedCase>> {
        let mut recipes: Vec<Recipe> = PLAN.into_iter().filter(|recipe| !recipe.is_ordinary()).collect();
        recipes.sort_by_key(|recipe| (matches!(recipe, Recipe::Costly(_)), matches!(recipe, Recipe::Deep { .. })));
        let is_corner = |recipe: &Recipe| matches!(recipe, Recipe::Walk(_));
        let groups = recipes.chunk_by(|a, b| a == b || (is_corner(a) && is_corner(b)));
        groups.map(|group| group.iter().filter_map(|&recipe| self.make_or_settle(recipe)).collect()).collect()
    }

    /// A cheap case with no design to it, and any T.
    pub fn aimless(&mut self) -> Option<SolvedCase> {
        self.make(Recipe::Any(Extreme::None))
    }

    /// A case of one of these sizes, with a T near those of its paths where the limits allow. It may be a repeat.
    pub fn of_any_size(&mut self, sizes: &[Size]) -> Option<SolvedCase> {
        let (size, walls) = (self.dice.pick(sizes)?, self.dice.below(40));
        let maze = self.scatter(size, walls)?;
        let (fewest, most) = (*self.limits.steps.start(), *self.limits.steps.end());
        let steps = self.dice.within(fewest..=size.cells().clamp(fewest, most))?;
        let mut maze = Maze { steps, ..maze };
        // Parity settles half of all cases, and those show little.
        if !maze.parity_ok() && steps > fewest && self.dice.chance(80) {
            maze.steps -= 1;
        }
        self.answer(maze)
    }

    /// An input that may well catch a mistake: one case, or one that leaves cells behind and one that could use them.
    pub fn suspects(&mut self, as_pair: bool) -> Option<Vec<SolvedCase>> {
        let first = self.ordinary()?;
        if !as_pair {
            return Some(vec![first]);
        }
        let size = Size::of(&first.maze);
        let (way, size) = match size {
            Size { rows, .. } if rows > *self.limits.rows.start() => (Direction::Down, Size { rows: rows - 1, ..size }),
            Size { columns, .. } => (Direction::Right, Size { columns: (columns - 1).max(1), ..size }),
        };
        let second = (0..20).find_map(|_| self.cheat(Cheat::OffEdge(way), size)).or_else(|| self.ordinary())?;
        Some(vec![first, second])
    }
}
